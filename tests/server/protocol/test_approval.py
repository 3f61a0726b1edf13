import json
import shlex
import subprocess

import anyio
import pytest
from mcp import MCPError
from mcp.types import ElicitResult

from tests.support.host import connected
from tripwright.server.protocol import forms

pytestmark = pytest.mark.anyio

YES, NO = (ElicitResult(action="accept", content={"approve": value}) for value in (True, False))
NO_ANSWERS = {
    "declined": ElicitResult(action="decline"),
    "dismissed": ElicitResult(action="cancel"),
    "accepted empty": ElicitResult(action="accept", content={}),
    "not a boolean": ElicitResult(action="accept", content={"approve": "true"}),
}


async def pending(host):
    trip_id = await host.trip(destination="杭州", days=1, language="zh")
    solved = await host.call("solve_itinerary", trip_id=trip_id, effort="quick", styles=["relaxed"])
    await host.call("select_candidate", trip_id=trip_id, plan_id=solved["recommended"])
    visit = next(item for item in solved["plan"]["days"][0]["items"] if item["kind"] == "visit")
    edits = [{"op": "remove", "item_id": visit["item_id"]}]
    preview = await host.call("preview_edit", trip_id=trip_id, base_version=1, edits=edits)
    return {key: preview[key] for key in ("preview_id", "approval_token")}, trip_id, visit["name"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize(
    ("setting", "answer", "outcomes", "forms_shown"),
    [
        ("auto", YES, ["committed by form"] * 2, 1),
        ("auto", NO, ["rejected by form"] * 2, 1),
        *(("auto", answer, ["pending", "committed by token"], 1) for answer in NO_ANSWERS.values()),
        ("auto", None, ["committed by token"] * 2, 0),
        ("human", YES, ["committed by form"] * 2, 1),
        ("human", NO, ["rejected by form"] * 2, 1),
        ("human", NO_ANSWERS["declined"], ["pending"] * 2, 2),
        ("human", None, ["pending"] * 2, 0),
        ("token", NO, ["committed by token"] * 2, 0),
    ],
)
async def test_each_setting_and_answer_ends_as_the_contract_says(
    monkeypatch, mode, setting, answer, outcomes, forms_shown
):
    monkeypatch.setenv("TRIPWRIGHT_APPROVAL", setting)
    questions = []

    async def person(context, form):
        questions.append(form)
        return answer

    async with connected(mode, elicitation_callback=person if answer else None) as host:
        approval, trip_id, removed = await pending(host)
        results = [await host.call("approve_preview", **approval) for _ in range(2)]
        version = (await host.call("get_trip", trip_id=trip_id))["version"]
    assert [" by ".join(filter(None, (r["status"], r.get("channel")))) for r in results] == outcomes
    assert version == 1 + outcomes[-1].startswith("committed") and len(questions) == forms_shown
    assert all(result["command"] for result in results if result["status"] == "pending")
    for form in questions:
        assert f"去掉：{removed}" in form.message and form.requested_schema["required"] == ["approve"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("first_reason", [None, "Tidying up"])
async def test_after_a_declined_form_only_a_new_reason_deletes_a_trip(mode, first_reason):
    async def person(context, form):
        return NO_ANSWERS["declined"]

    async with connected(mode, elicitation_callback=person) as host:
        preview = await host.call("delete_trip", trip_id=await host.trip(destination="杭州", days=1))
        approval = {key: preview[key] for key in ("preview_id", "approval_token")}
        repeats = [await host.call("approve_preview", **approval, reason=first_reason) for _ in range(3)]
        assert [result["status"] for result in repeats] == ["pending"] * 3 and "as reason" in repeats[0]["next"]
        assert (await host.call("approve_preview", **approval, reason="Yes, delete it"))["status"] == "committed"
        assert (await host.call("list_trips"))["trips"] == []


async def test_a_form_that_never_appears_is_given_up_on(monkeypatch):
    monkeypatch.setattr(forms, "ANSWER_TIMEOUT_SECONDS", 0)

    async def nobody(context, form):
        await anyio.Event().wait()

    async with connected("legacy", elicitation_callback=nobody) as host:
        approval, _, _ = await pending(host)
        assert [(await host.call("approve_preview", **approval))["status"] for _ in range(2)] == [
            "pending",
            "committed",
        ]


@pytest.mark.slow
async def test_the_command_in_a_pending_result_approves_from_any_terminal(monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_APPROVAL", "human")
    async with connected() as host:
        approval, trip_id, removed = await pending(host)
        command = shlex.split((await host.call("approve_preview", **approval))["command"])
        environment = {"TRIPWRIGHT_NOW": "2026-12-25T11:00+08:00"}
        done = subprocess.run(command, input="y\n", capture_output=True, encoding="utf-8", cwd="/", env=environment)
        assert done.returncode == 0 and removed in done.stdout
        assert (await host.call("get_trip", trip_id=trip_id))["versions"][-1]["channel"] == "cli"


@pytest.mark.slow
async def test_the_other_tools_and_the_resources_follow_a_trip_to_its_deletion(host):
    async def read(path):
        return json.loads((await host.client.read_resource(f"tripwright://{path}")).contents[0].text)

    approval, trip_id, _ = await pending(host)
    await host.call("approve_preview", **approval)
    assert [(await read(f"trips/{trip_id}{path}"))["version"] for path in ("", "/versions/1")] == [2, 1]
    day = (await read(f"trips/{trip_id}"))["days"][0]["date"]
    event_id = (await host.call("refresh_weather", trip_id=trip_id, forecast=[{"date": day, "condition": "雾"}]))[
        "event_id"
    ]
    assert [event["event_id"] for event in (await read(f"trips/{trip_id}/weather"))["events"]] == [event_id]
    assert (await host.call("lock_items", trip_id=trip_id, item_ids=["i1"]))["locks"]["item_ids"] == ["i1"]
    replacement = (await host.call("select_candidate", trip_id=trip_id, plan_id="c1"))["preview"]
    failure = await host.fails("approve_preview", preview_id=approval["preview_id"], approval_token="wrong")
    assert (await read(f"runs/{failure['run_id']}"))["reason"] == "invalid_token"
    assert failure["run_id"] in str(await read("runs")) and replacement["base_version"] == 2
    unwanted, wanted = [await host.call("delete_trip", trip_id=trip_id) for _ in range(2)]
    await host.call("reject_preview", preview_id=unwanted["preview_id"])
    await host.call("approve_preview", preview_id=wanted["preview_id"], approval_token=wanted["approval_token"])
    with pytest.raises(MCPError, match="no trip"):
        await read(f"trips/{trip_id}")
