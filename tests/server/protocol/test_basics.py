import json
from urllib.parse import quote

import pytest
from mcp import MCPError
from mcp.types import ResourceTemplateReference

pytestmark = pytest.mark.anyio


async def read(host, uri):
    return (await host.client.read_resource(uri)).contents[0].text


@pytest.mark.slow
async def test_a_country_is_listed_completed_and_read_in_the_language_of_its_name(host):
    listed = json.loads(await read(host, "tripwright://basics"))
    assert {"country": "JP", "zh": "日本", "en": "Japan", "uri": "tripwright://basics/JP"} in listed
    template = ResourceTemplateReference(type="ref/resource", uri="tripwright://basics/{country}")
    for typed, name in (("uk", "United Kingdom"), ("意", "意大利"), ("prc", "Mainland China")):
        assert (await host.client.complete(template, {"name": "country", "value": typed})).completion.values == [name]
    titles = {"ca": "Canada: the basics", "Kyoto": "Japan: the basics", "意大利": "意大利须知"}
    titles |= {each["en"]: f"{each['en']}: the basics" for each in listed} | {e["zh"]: f"{e['zh']}须知" for e in listed}
    for name, title in titles.items():
        assert (await read(host, f"tripwright://basics/{quote(name)}")).startswith(f"# {title}\n")


async def test_no_page_is_invented(host):
    assert "Tripwright has no basics for Kenya." in await read(host, "tripwright://basics/KE")
    with pytest.raises(MCPError, match="lists the countries"):
        await read(host, "tripwright://basics/Atlantis")


@pytest.mark.slow
@pytest.mark.parametrize(("origin", "is_told"), [("Tokyo", True), ("Shanghai", False)])
async def test_only_a_visitor_is_told_of_the_basics_and_anyone_can_ask(host, origin, is_told):
    trip_id = await host.trip(destination="Hangzhou", origin=origin, start_date="2027-04-04", days=2, language="en")
    uri = f"tripwright://trips/{trip_id}/basics"
    assert "Public holiday, Sun 4 Apr – Mon 5 Apr: Tomb-Sweeping Day." in await read(host, uri)
    solved = await host.call("solve_itinerary", trip_id=trip_id, effort="quick", styles=["balanced"])
    saved = await host.call("select_candidate", trip_id=trip_id, plan_id=solved["recommended"])
    assert solved.get("basics") == saved.get("basics") == (uri if is_told else None)
    assert ("basics" in saved["next"]) == is_told
    itinerary = await host.call("export_plan", trip_id=trip_id, format="markdown")
    assert ("Alipay" in itinerary["content"]) == is_told
    asked = await host.call("export_plan", trip_id=trip_id, format="markdown", document="basics")
    assert asked["content"] == await read(host, uri)
