import json
import re

import pytest
from mcp import MCPError
from mcp.client import advertise
from mcp.types import ElicitResult, PromptReference

from tests.support.business import TO_HANGZHOU
from tripwright.server.protocol.tool_list import TOOLS

pytestmark = pytest.mark.anyio

APPS = [advertise("io.modelcontextprotocol/ui", {"mimeTypes": ["text/html;profile=mcp-app"]})]
OFFER = {"id": "a", "mode": "train", "departure": "2027-01-12T08:00", "arrival": "2027-01-12T09:00", "price": 70}
OFFER_BACK = OFFER | {"id": "b", "departure": "2027-01-13T18:00", "arrival": "2027-01-13T19:00"}
PRICEY = TO_HANGZHOU | {"lodging": [{"place": "钱江新城", "price_per_night": 900}]}


async def selected(host, **fields):
    trip_id = await host.trip(**fields)
    solved = await host.call("solve_itinerary", trip_id=trip_id, effort="quick", styles=["balanced"])
    return trip_id, await host.call("select_candidate", trip_id=trip_id, plan_id=solved["recommended"])


def yes(**more):
    async def person(context, params):
        return ElicitResult(action="accept", content={"approve": True} | more)

    return person


@pytest.mark.slow
@pytest.mark.parametrize(("owner", "other", "mode"), [("cat", "bob", "auto"), ("dan", "boss", "legacy")])
async def test_a_second_user_reaches_nothing_of_the_first_through_any_tool_or_resource(team, owner, other, mode):
    """They know every id, token and secret. Being an approver does not help with what was not submitted."""
    async with team.connected(team.tokens[owner], extensions=APPS) as first:
        await first.call("manage_preferences", action="remember", fields={"origin": "Xanadu"}, request_id="r")
        trip_id, _ = await selected(first, **TO_HANGZHOU | {"origin": None})
        await first.call("make_packing_list", trip_id=trip_id)
        preview = await first.call("preview_edit", trip_id=trip_id, base_version=1, edits=[{"op": "cancel_trip"}])
        view = await first.client.call_tool("show_view", {"trip_id": trip_id, "plan_id": preview["preview_id"]})
        banquet_id = (await first.call("plan_banquet", fields={"name": "Xanadu"}))["banquet_id"]
        before = await first.call("get_trip", trip_id=trip_id)

        its, decision = {"trip_id": trip_id}, {"preview_id": preview["preview_id"]}
        refused = [
            ("parse_requirement", its | {"fields": {"days": 5}}),
            ("parse_requirement", {"copy_of": trip_id}),
            ("add_offers", its | {"journeys": [OFFER]}),
            ("add_places", its | {"places": [{"name": "X", "lat": 30.2, "lon": 120.1}]}),
            ("validate_plan", its | {"plan_id": "v1"}),
            ("select_candidate", its | {"plan_id": "c1"}),
            ("lock_items", its | {"dates": ["2027-01-12"]}),
            ("preview_edit", its | {"base_version": 1, "edits": [{"op": "cancel_trip"}]}),
            ("approve_preview", decision | {"approval_token": preview["approval_token"]}),
            ("reject_preview", decision),
            ("decide_in_view", decision | {"secret": view.meta["tripwright/secret"], "approve": True}),
            ("export_plan", its | {"format": "json"}),
            ("export_plan", {"banquet_id": banquet_id, "format": "csv"}),
            ("plan_banquet", {"banquet_id": banquet_id}),
            ("plan_banquet", its),
            ("plan_roundtrip", its | {"outbound": [OFFER], "inbound": [OFFER_BACK]}),
            ("list_trips", {"cursor": trip_id}),
            *((tool, its) for tool in ("search_places", "solve_itinerary", "get_plan", "get_trip", "delete_trip")),
            *((tool, its) for tool in ("refresh_weather", "review_plan", "make_packing_list", "check_policy")),
            ("show_view", its),
        ]
        answered = [
            ("list_trips", {}),
            ("list_trips", {"status": "submitted"}),
            ("manage_preferences", {"action": "forget", "request_id": "r"}),
            ("parse_requirement", {"fields": TO_HANGZHOU | {"origin": None}}),
            ("quote_ticket_change", {"action": "refund", "ticket": {"fare": 100, "departure": "2027-01-12T09:00"}}),
        ]
        assert {tool for tool, _ in refused + answered} == set(TOOLS)

        async with team.connected(team.tokens[other], mode, {"X-User": owner}, extensions=APPS) as second:
            for tool, arguments in refused:
                assert (await second.fails(tool, **arguments))["code"] == "not_found", tool
            seen = [await second.call(tool, **arguments) for tool, arguments in answered]
            seen.append(await second.call("check_policy", trip_id=seen[3]["trip_id"]))
            ghost = its | {"status": "deleted", "candidates": ["c1"], "plan_id": preview["preview_id"]}
            seen.append((await second.client.call_tool("show_view", ghost)).meta)
            assert "data-show" not in seen[-1]["tripwright/html"] and "tripwright/secret" not in seen[-1]

            values = its | {"version": 1, "run_id": view.meta["run_id"], "subject_id": trip_id, "document": "itinerary"}
            for template in (await second.client.list_resource_templates()).resource_templates:
                if "{country}" in template.uri_template:
                    continue  # The same for everyone.
                uri = template.uri_template.format(**values)
                assert (await first.client.read_resource(uri)).contents[0].text
                with pytest.raises(MCPError, match="There is no"):
                    await second.client.read_resource(uri)
            for resource in (await second.client.list_resources()).resources:
                seen.append((await second.client.read_resource(resource.uri)).contents[0].text)
            prompt = PromptReference(type="ref/prompt", name="change_trip")
            seen.append((await second.client.complete(prompt, {"name": "trip_id", "value": ""})).completion.values)
        assert not re.search(f"Xanadu|{trip_id}|{view.meta['run_id']}", json.dumps(seen))

        after = await first.call("get_trip", trip_id=trip_id)
        assert [p["preview_id"] for p in after.pop("previews")] == [p["preview_id"] for p in before.pop("previews")]
        assert after == before and "Xanadu" in json.dumps(await first.call("manage_preferences", action="list"))


@pytest.mark.slow
async def test_scopes_separate_reading_planning_and_approving(team):
    async with (
        team.connected(team.tokens["ann"]) as ann,
        team.connected(team.tokens["ann_planning"], "legacy") as planning,
        team.connected(team.tokens["ann_reading"]) as reading,
    ):
        trip_id, _ = await selected(planning, destination="杭州", days=1)
        preview = await planning.call("delete_trip", trip_id=trip_id)
        approval = {name: preview[name] for name in ("preview_id", "approval_token")}
        assert (await reading.call("get_plan", trip_id=trip_id))["version"] == 1
        assert (await reading.fails("reject_preview", preview_id=preview["preview_id"]))["code"] == "forbidden"
        assert (await reading.fails("solve_itinerary", trip_id=trip_id))["code"] == "forbidden"
        assert (await planning.fails("approve_preview", **approval))["code"] == "forbidden"
        assert (await ann.call("approve_preview", **approval))["status"] == "committed"


async def test_an_export_comes_back_as_a_resource_and_leaves_no_file(team):
    async with team.connected(team.tokens["ann"]) as ann:
        trip_id, _ = await selected(ann, destination="杭州", days=1)
        result = await ann.client.call_tool("export_plan", {"trip_id": trip_id, "format": "csv"})
        exported, link = result.structured_content, result.content[1]
        (content,) = (await ann.client.read_resource(link.uri)).contents
    assert exported["path"] == exported["uri"] == link.uri == f"tripwright://exports/{trip_id}/itinerary-v1.csv"
    assert (content.text, content.mime_type) == (exported["content"], "text/csv")
    assert not (team.home / "exports").exists()


@pytest.mark.slow
async def test_an_approver_decides_a_submitted_trip_and_then_no_longer_sees_it(team):
    async with (
        team.connected(team.tokens["ann"], elicitation_callback=yes(reason="I say so")) as ann,
        team.connected(team.tokens["bob"]) as bob,
        team.connected(team.tokens["boss"], elicitation_callback=yes(reason="A trade fair")) as boss,
    ):
        await ann.trip(**TO_HANGZHOU | {"destination": "北京", "events": None})
        trip_id, chosen = await selected(ann, **PRICEY)
        own = {name: chosen["preview"][name] for name in ("preview_id", "approval_token")}
        assert (await ann.fails("approve_preview", **own, reason="Mine"))["code"] == "forbidden"
        assert (await bob.fails("approve_preview", **own))["code"] == "not_found"
        assert (await bob.call("list_trips", status="submitted"))["trips"] == []
        private = await ann.call("delete_trip", trip_id=trip_id)

        listed = (await boss.call("list_trips", status="submitted"))["trips"]
        assert [trip["owner"] for trip in listed if trip["trip_id"] == trip_id] == ["ann"]
        (preview,) = (await boss.call("get_trip", trip_id=trip_id))["previews"]
        assert (await boss.call("get_plan", trip_id=trip_id, plan_id=preview["preview_id"]))["days"]
        assert (await ann.call("check_policy", trip_id=trip_id))["clashes"]
        judged = await boss.call("check_policy", trip_id=trip_id)
        assert judged["findings"] and "clashes" not in judged
        assert (await boss.fails("solve_itinerary", trip_id=trip_id))["code"] == "not_found"
        assert (await boss.fails("reject_preview", preview_id=private["preview_id"]))["code"] == "not_found"

        approval = {name: preview[name] for name in ("preview_id", "approval_token")}
        assert (await boss.call("approve_preview", **approval))["version"] == 1
        assert (await boss.call("approve_preview", **approval))["replayed"]
        assert (await boss.fails("get_trip", trip_id=trip_id))["code"] == "not_found"
        (version,) = (await ann.call("get_trip", trip_id=trip_id))["versions"]
        assert (version["approved_by"], version["reason"], version["channel"]) == ("boss", "A trade fair", "form")


async def test_a_rejection_reaches_the_traveller_with_its_reason(team):
    async with team.connected(team.tokens["ann"]) as ann, team.connected(team.tokens["boss"]) as boss:
        trip_id, chosen = await selected(ann, **PRICEY)
        await boss.call("reject_preview", preview_id=chosen["preview"]["preview_id"], reason="Too dear")
        state = await ann.call("get_trip", trip_id=trip_id)
    assert (state["status"], state["rejection"]["by"], state["rejection"]["reason"]) == ("draft", "boss", "Too dear")


async def test_an_approver_never_approves_their_own_by_any_channel(team):
    async with team.connected(team.tokens["boss"], elicitation_callback=yes(reason="Mine"), extensions=APPS) as boss:
        trip_id, chosen = await selected(boss, **PRICEY)
        preview_id, token = chosen["preview"]["preview_id"], chosen["preview"]["approval_token"]
        assert (await boss.fails("approve_preview", preview_id=preview_id, approval_token=token))["code"] == "forbidden"
        view = (await boss.client.call_tool("show_view", {"trip_id": trip_id, "plan_id": preview_id})).meta
        click = {"preview_id": preview_id, "secret": view["tripwright/secret"], "approve": True, "reason": "Mine"}
        assert "data-decide" not in view["tripwright/html"]
        assert (await boss.fails("decide_in_view", **click))["code"] == "forbidden"
