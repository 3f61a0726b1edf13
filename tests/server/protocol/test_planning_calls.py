from contextlib import contextmanager

import anyio
import pytest

from tests.support.briefs import MONDAY, TOWN, TUESDAY
from tests.support.host import BEIJING, HANGZHOU, SHANGHAI
from tripwright.domain.planning import planner
from tripwright.domain.planning.search.run import Search

pytestmark = pytest.mark.anyio


async def test_the_hangzhou_sentence_gives_three_valid_candidates(host):
    parsed = await host.call("parse_requirement", text=HANGZHOU)
    assert (parsed["status"], parsed["unread"]) == ("ready", [])
    result = await host.call("solve_itinerary", trip_id=parsed["trip_id"])
    assert len(result["candidates"]) == 3 and result["plan"]["plan_id"] == result["recommended"]
    for candidate in result["candidates"]:
        plan = await host.whole_plan(parsed["trip_id"], plan_id=candidate["plan_id"])
        items = [item for day in plan["days"] for item in day["items"]]
        assert (items[0]["name"], items[0]["start"]) == ("杭州东站", "2026-10-02T10:30")
        assert (items[-1]["name"], items[-1]["end"]) == ("杭州东站", "2026-10-04T19:00")
        assert "灵隐寺" in [item["name"] for item in items] and sum(len(item.get("meals", [])) for item in items) >= 5
        assert candidate["cost"] == plan["cost"]["total"] <= 1500 and plan["version"] is None
        assert (await host.call("validate_plan", trip_id=parsed["trip_id"], plan_id=candidate["plan_id"]))["valid"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"), [(BEIJING, ("zh", "2027-01-01", 2)), (SHANGHAI, ("en", "2027-01-01", 3))]
)
async def test_a_loose_sentence_is_enough(host, text, expected):
    parsed = await host.call("parse_requirement", text=text)
    assert tuple(parsed["requirement"][field] for field in ("language", "start_date", "travelers")) == expected
    result = await host.call("solve_itinerary", trip_id=parsed["trip_id"], effort="quick")
    assert [len(candidate["days"]) for candidate in result["candidates"]] == [3, 3, 3]


async def test_a_city_with_no_data_needs_places_and_then_plans(host):
    trip_id = await host.trip("2 days in Lisbon")
    assert (await host.call("solve_itinerary", trip_id=trip_id))["status"] == "needs_places"
    added = await host.call("add_places", trip_id=trip_id, places=TOWN)
    assert (added["added"], added["updated"]) == (len(TOWN), 0)
    again = await host.call("add_places", trip_id=trip_id, places=TOWN)
    assert (again["added"], again["updated"]) == (0, len(TOWN))
    plan = (await host.call("solve_itinerary", trip_id=trip_id, effort="quick"))["plan"]
    assert (plan["timezone"], plan["currency"]) == ("Europe/Lisbon", "EUR")


async def test_an_unheard_of_town_is_asked_for_its_zone_and_currency(host):
    parsed = await host.call("parse_requirement", fields={"destination": "Smallville", "days": 1})
    trip_id = parsed["trip_id"]
    assert (await host.call("solve_itinerary", trip_id=trip_id))["status"] == "needs_places"
    await host.call("add_places", trip_id=trip_id, places=TOWN[3:6])
    assert "time zone" in (await host.fails("solve_itinerary", trip_id=trip_id))["message"]
    await host.call("parse_requirement", trip_id=trip_id, fields={"timezone": "Europe/Lisbon", "currency": "eur"})
    plan = (await host.call("solve_itinerary", trip_id=trip_id, effort="quick"))["plan"]
    assert "meals" in plan["cost"]["unpriced"]


@pytest.mark.slow
async def test_infeasible_is_an_answer_and_its_relaxation_solves(host):
    trip_id = await host.trip(destination="北京", start_date=MONDAY, days=1, must_visit=["故宫"])
    result = await host.call("solve_itinerary", trip_id=trip_id)
    assert result["status"] == "infeasible" and "不开放" in result["conflict"]["constraints"][0]["message"]
    for relaxation in result["relaxations"]:
        copy = await host.call("parse_requirement", copy_of=trip_id, fields=relaxation["fields"])
        assert (await host.call("solve_itinerary", trip_id=copy["trip_id"], effort="quick"))["status"] == "solved"


async def test_an_itinerary_is_judged_and_then_repaired(host):
    trip_id = await host.trip(destination="北京", start_date=MONDAY, days=2, must_visit=["故宫"])
    days = [{"date": MONDAY, "items": [{"place": "故宫", "start": "09:00", "end": "12:00"}]}]
    verdict = await host.call("validate_plan", trip_id=trip_id, days=days)
    assert [fault["code"] for fault in verdict["violations"]] == ["closed"] and not verdict["valid"]
    result = await host.call("solve_itinerary", trip_id=trip_id, draft=days)
    assert {"change": "moved", "name": "故宫", "date": TUESDAY}.items() <= result["changes"][0].items()


@pytest.mark.slow
async def test_an_id_always_names_one_plan(host):
    trip_id = await host.trip("2 days in Hangzhou")
    first = await host.call("solve_itinerary", trip_id=trip_id, effort="quick")
    assert await host.call("solve_itinerary", trip_id=trip_id, effort="quick") == first
    await host.call("parse_requirement", trip_id=trip_id, fields={"avoid": ["West Lake"]})
    assert "changed" in (await host.call("get_plan", trip_id=trip_id))["next"]
    assert not (await host.call("validate_plan", trip_id=trip_id, plan_id=first["recommended"]))["valid"]
    second = await host.call("solve_itinerary", trip_id=trip_id, effort="quick")
    assert not {c["plan_id"] for c in first["candidates"]} & {c["plan_id"] for c in second["candidates"]}


@pytest.mark.slow
async def test_a_month_long_trip_is_paged_by_day(host):
    trip_id = await host.trip("去北京玩30天")
    result = await host.call("solve_itinerary", trip_id=trip_id, effort="quick")
    assert len(result["plan"]["days"]) + len(result["plan"]["more_dates"]) == 30
    assert len({day["date"] for day in (await host.whole_plan(trip_id))["days"]}) == 30


@pytest.mark.slow
async def test_progress_only_rises(host):
    seen = []

    async def watch(done, total, message):
        seen.append(done / total)

    await host.client.call_tool("solve_itinerary", {"trip_id": await host.trip(BEIJING)}, progress_callback=watch)
    assert len(seen) > 5 and seen == sorted(set(seen)) and seen[-1] <= 1


async def test_other_calls_are_answered_during_a_solve_and_cancelling_stops_it(host, monkeypatch):
    trip_id, searching, stopped = await host.trip(BEIJING), anyio.Event(), anyio.Event()

    @contextmanager
    def endless(problem, **options):
        try:
            with Search(problem, **options | {"work": 10**14}) as search:
                anyio.from_thread.run_sync(searching.set)
                yield search
        finally:
            anyio.from_thread.run_sync(stopped.set)

    def endless_unless_a_skeleton(problem, **options):
        return Search(problem, **options) if options["until_sound"] else endless(problem, **options)

    monkeypatch.setattr(planner, "Search", endless_unless_a_skeleton)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(host.client.call_tool, "solve_itinerary", {"trip_id": trip_id})
        await searching.wait()
        assert len((await host.call("list_trips"))["trips"]) == 1
        tasks.cancel_scope.cancel()
    await stopped.wait()
    assert (await host.fails("get_plan", trip_id=trip_id))["code"] == "not_found"
