from datetime import date
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from tests.support.briefs import ATLAS, TUESDAY, WEDNESDAY
from tests.support.saved_trips import Refused, SavedTrip
from tripwright.domain.packing.climate import expected_weather

OWN_RULES = """
skip = ["sleepwear"]

[[items]]
name = "氧气罐"
reason = "over 2,000 m: it is {altitude} m"
category = "health"
per = "party"
count = 2
when = { altitude_over = 2000 }
"""


@pytest.fixture
def pack(tools):
    def pack(told=None, **fields):
        usual = {"destination": "Beijing", "start_date": "2027-05-10", "days": 3, "language": "en"}
        trip_id = tools("parse_requirement", fields=usual | fields)["trip_id"]
        return tools("make_packing_list", trip_id=trip_id, **told or {})

    return pack


def things(packing):
    return {item["name"]: item for category in packing["categories"] for item in category["items"]}


@pytest.mark.parametrize(
    ("name", "fields", "told"),
    [
        ("Down jacket", {"start_date": "2027-01-10"}, {}),
        ("Sunscreen", {"start_date": "2027-07-10"}, {}),
        ("Umbrella", {"start_date": "2027-07-10"}, {}),
        ("Sunscreen", {"destination": "Lhasa"}, {}),
        ("Sunscreen", {}, {"altitude_meters": 2001}),
        ("Formal wear and shoes", {"purpose": "business"}, {}),
        ("Laundry bag", {"days": 6}, {}),
        ("Nappies", {"travelers": 3, "child_ages": [2]}, {}),
        ("Daily medicines, with two days spare", {"seniors": 1}, {}),
        ("Swimwear and sandals", {}, {"activities": ["泡温泉"]}),
        ("ID card", {"origin": "Shanghai"}, {}),
    ],
)
def test_each_circumstance_adds_its_things(pack, name, fields, told):
    assert name not in things(pack()) and things(pack(told, **fields))[name]["reason"]


@pytest.mark.parametrize(("days", "laundry", "each"), [(3, False, 4), (20, False, 8), (20, True, 5)])
def test_clothes_follow_the_days_the_party_and_the_laundry(pack, days, laundry, each):
    underwear = things(pack({"laundry": laundry}, days=days, travelers=3))["Underwear"]
    assert (underwear["each"], underwear["quantity"]) == (each, 3 * each)


def test_a_day_trip_packs_no_change_of_clothes(pack):
    assert not {"Underwear", "Sleepwear", "Toothbrush and toothpaste"} & set(things(pack(days=1)))


def test_the_limits_are_those_of_the_way_of_travel(pack):
    def ways(told=None, **fields):
        return {warning["code"].split("_")[0] for warning in pack(told, origin="Shanghai", **fields)["warnings"]}

    assert ways(arrival={"place": "Beijing South"}) == {"rail"}
    assert ways({"travel_by": ["air"]}) == ways(destination="Paris") == {"air"}
    assert ways() == {"air", "rail"} and ways({"travel_by": ["car"]}) == set() == ways(travel_by=["car"])


def test_the_forecast_replaces_the_season_and_it_says_which(trip):
    before = trip("make_packing_list")
    frost = [{"date": day, "condition": "snow", "low": -8, "high": -1} for day in (TUESDAY, WEDNESDAY)]
    trip("refresh_weather", forecast=frost)
    after = trip("make_packing_list")
    assert (before["basis"], after["basis"]) == ("season", "forecast") and "rough guess" in before["weather"]
    assert things(after)["Thermal underwear"]["reason"] == "Down to -8°C" and "Thermal underwear" not in things(before)


def test_the_southern_winter_is_in_july():
    july, january = (expected_weather([date(2027, m, 15)], (), ZoneInfo("UTC"), None, -38, 0) for m in (7, 1))
    assert july.high < january.low


def test_every_climate_is_of_a_known_city_and_every_guide_has_one():
    climates = {city.city_id: city.climate for city in ATLAS.gazetteer.cities}
    assert all(climates[city.city_id] for city in ATLAS.gazetteer.cities if ATLAS.has_guide(city))
    assert all(low < high for c in climates.values() if c for low, high in zip(c.lows, c.highs, strict=True))


@pytest.mark.slow
def test_the_list_has_the_plans_bookings_and_is_in_its_exports(tools):
    trip = SavedTrip(tools, (), destination="Beijing", start_date="2027-05-11", days=1, must_visit=["故宫"])
    with pytest.raises(Refused, match="wrong_state"):
        trip("export_plan", format="csv", document="packing")
    assert {"place": "Forbidden City", "date": "2027-05-11", "book_by": "2027-05-04"} in trip("make_packing_list")[
        "book_ahead"
    ]
    for format_, document in (
        ("html", "itinerary"),
        ("markdown", "itinerary"),
        ("json", "itinerary"),
        ("csv", "packing"),
        ("html", "packing"),
    ):
        text = Path(trip("export_plan", format=format_, document=document)["path"]).read_text(encoding="utf-8")
        assert "Power bank" in text and "earlier plan" not in text
    trip.edit({"op": "change_requirement", "fields": {"travelers": 4}})
    assert "earlier plan" in trip("export_plan", format="markdown")["content"]


@pytest.mark.parametrize(
    "content",
    [
        OWN_RULES.encode(),
        OWN_RULES.replace("\n", "\r\n").encode("utf-8-sig"),
        OWN_RULES.encode("utf-16"),
        OWN_RULES.encode("gbk"),
        OWN_RULES.replace('"氧气罐"', "“氧气罐”").encode(),
    ],
)
def test_the_users_own_rules_apply_however_they_were_saved(pack, tmp_path, content):
    assert "Sleepwear" in things(pack())
    (tmp_path / "home" / "packing.toml").write_bytes(content)
    high = things(pack(destination="Lhasa"))
    assert high["氧气罐"] == {"name": "氧气罐", "quantity": 2, "reason": "over 2,000 m: it is 3,650 m"}
    assert not {"氧气罐", "Sleepwear"} & set(things(pack()))


@pytest.mark.parametrize(
    ("old", "new", "named"), [("altitude_over", "height", r"items\[1\].when.height"), ("= 2\n", "=\n", "line 9")]
)
def test_a_broken_rule_is_named(pack, tmp_path, old, new, named):
    pack()
    (tmp_path / "home" / "packing.toml").write_text(OWN_RULES.replace(old, new), encoding="utf-8")
    with pytest.raises(Refused, match=f"packing.toml.*{named}"):
        pack()
