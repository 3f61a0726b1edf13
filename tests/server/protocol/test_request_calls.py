import json

import pytest

from tests.support.briefs import MONDAY, TUESDAY, place

pytestmark = pytest.mark.anyio


async def test_a_question_is_answered_by_a_patch(host):
    asked = await host.call("parse_requirement", text="想去杭州")
    assert (asked["status"], [q["field"] for q in asked["questions"]]) == ("needs_clarification", ["days"])
    assert (await host.fails("solve_itinerary", trip_id=asked["trip_id"]))["code"] == "wrong_state"
    answered = await host.call("parse_requirement", trip_id=asked["trip_id"], text="3天")
    assert (answered["status"], answered["requirement"]["destination"]) == ("ready", "杭州")


async def test_fields_win_over_text_and_say_so(host):
    parsed = await host.call("parse_requirement", text="3 days in Beijing", fields={"days": 4})
    assert parsed["requirement"]["days"] == 4
    assert any(note["field"] == "days" and "3" in note["message"] for note in parsed["assumptions"])


async def test_text_adds_to_a_list_and_fields_report_what_they_drop(host):
    trip_id = await host.trip("杭州两天，灵隐寺必须去")
    more = await host.call("parse_requirement", trip_id=trip_id, text="雷峰塔也必须去")
    assert more["requirement"]["must_visit"] == [{"place": "灵隐寺"}, {"place": "雷峰塔"}]
    fewer = await host.call("parse_requirement", trip_id=trip_id, fields={"must_visit": ["雷峰塔"]})
    assert any("灵隐寺" in note["message"] for note in fewer["assumptions"])
    assert (
        "must_visit" not in (await host.call("parse_requirement", trip_id=trip_id, clear=["must_visit"]))["requirement"]
    )


async def test_a_choice_of_cities_gets_a_question_that_one_city_answers(host):
    asked = await host.call("parse_requirement", text="去杭州或者上海玩5天")
    assert [question["field"] for question in asked["questions"]] == ["destination"]
    assert (await host.call("parse_requirement", trip_id=asked["trip_id"], fields={"destination": "杭州"}))[
        "status"
    ] == "ready"


async def test_another_city_voids_what_belonged_to_the_first(host):
    trip_id = await host.trip("杭州两天，灵隐寺必须去，预算2000")
    moved = await host.call("parse_requirement", trip_id=trip_id, fields={"destination": "北京"})
    assert (
        moved["status"] == "ready"
        and moved["requirement"]["budget"] == 2000
        and "must_visit" not in moved["requirement"]
    )


async def test_arguments_are_taken_as_hosts_send_them(host):
    fields = {
        "destination": "杭州",
        "days": "2",
        "budget": None,
        "arrival": '{"time": "10:00"}',
        "must_visit": ["西湖"],
    }
    parsed = await host.call("parse_requirement", fields=json.dumps(fields), text=None, task_progress="- [ ] plan")
    assert parsed["status"] == "ready" and parsed["requirement"]["arrival"]["time"].endswith("T10:00")


async def test_a_repeated_request_is_replayed_and_a_reused_id_refused(host):
    first = await host.call("parse_requirement", text="杭州两天", request_id="r1")
    assert await host.call("parse_requirement", text="杭州两天", request_id="r1") == first
    assert (await host.fails("parse_requirement", text="北京两天", request_id="r1"))["code"] == "request_conflict"
    solve = {"trip_id": first["trip_id"], "effort": "quick", "request_id": "r2"}
    solved = await host.call("solve_itinerary", **solve)
    await host.call("parse_requirement", trip_id=first["trip_id"], fields={"days": 1})
    assert await host.call("solve_itinerary", **solve) == solved
    assert len((await host.call("list_trips"))["trips"]) == 1


@pytest.mark.parametrize(
    ("tool", "arguments", "code", "named"),
    [
        ("parse_requirement", {}, "invalid_argument", "nothing"),
        ("parse_requirement", {"txt": "杭州"}, "invalid_argument", '"text"'),
        (
            "parse_requirement",
            {"fields": {"destination": "杭州", "travellers": 2}},
            "invalid_argument",
            "fields.travelers",
        ),
        ("parse_requirement", {"fields": {"start_date": "2027-02-30"}}, "invalid_argument", "start_date"),
        ("parse_requirement", {"fields": {"start_date": "2100-12-31", "days": 2}}, "invalid_argument", "2100"),
        ("parse_requirement", {"fields": {"exchange_rate": 1e-9}}, "invalid_argument", "exchange_rate"),
        ("parse_requirement", {"fields": {"budget": -1}}, "invalid_argument", "budget"),
        ("parse_requirement", {"fields": {"budget": "NaN"}}, "invalid_argument", "budget"),
        ("parse_requirement", {"fields": {"timezone": "../../etc"}}, "invalid_argument", "timezone"),
        ("parse_requirement", {"fields": {"must_visit": [{"date": MONDAY}]}}, "invalid_argument", "must_visit[0]"),
        ("parse_requirement", {"fields": "{not json"}, "invalid_argument", "fields"),
        ("parse_requirement", {"text": "杭州两天", "clear": ["budgett"]}, "invalid_argument", "budgett"),
        ("parse_requirement", {"fields": {"days": 31}}, "limit_exceeded", "30 days"),
        (
            "parse_requirement",
            {"fields": {"start_date": "2027-01-01", "end_date": "2027-06-01"}},
            "limit_exceeded",
            "30",
        ),
        ("parse_requirement", {"text": "500个人去杭州玩两天"}, "limit_exceeded", "200"),
        ("parse_requirement", {"text": "去" * 8001}, "limit_exceeded", "8,000"),
        ("add_places", {"trip_id": "t", "places": [place("A")] * 2001}, "limit_exceeded", "2,000"),
        ("add_places", {"trip_id": "t", "places": [place("A", lat=120)]}, "invalid_argument", "places[0].lat"),
        ("search_places", {}, "invalid_argument", "city"),
        ("search_places", {"city": "北京", "near": "长城"}, "ambiguous_place", "八达岭"),
        ("solve_itinerary", {"trip_id": "t_none"}, "not_found", "t_none"),
        ("validate_plan", {"trip_id": "t"}, "invalid_argument", "days"),
        ("list_trips", {"status": "lost"}, "invalid_argument", "status"),
        ("plan_everything", {}, "not_found", "tool"),
    ],
)
async def test_bad_input_is_named_and_nothing_is_stored(host, tool, arguments, code, named):
    failure = await host.fails(tool, **arguments)
    assert failure["code"] == code and named in failure["message"]
    assert (await host.call("list_trips"))["trips"] == []


async def test_one_bad_leg_stores_none_of_the_places(host):
    trip_id = await host.trip("2 days in Lisbon")
    leg = {"from": "Castle", "to": "Nowhere", "mode": "walk", "minutes": 5}
    assert (await host.fails("add_places", trip_id=trip_id, places=[place("Castle")], legs=[leg]))[
        "code"
    ] == "not_found"
    assert (await host.call("search_places", trip_id=trip_id))["places"] == []


async def test_windows_are_empty_when_closed_and_null_when_unknown(host):
    trip_id = await host.trip("北京两天")
    await host.call(
        "add_places", trip_id=trip_id, places=[{"name": "小院", "lat": 39.9, "lon": 116.4, "hours": "看心情"}]
    )

    async def windows(query, date):
        return (await host.call("search_places", trip_id=trip_id, query=query, date=date))["places"][0]["windows"]

    assert await windows("故宫", MONDAY) == []
    assert await windows("故宫", TUESDAY) == [{"open": "08:30", "close": "16:30", "last_entry": "15:30"}]
    assert await windows("小院", TUESDAY) is None


@pytest.mark.slow
async def test_long_lists_are_paged_without_loss(host):
    for _ in range(45):
        await host.trip(destination="杭州", days=1)
    for tool, key, arguments, least in (
        ("list_trips", "trips", {}, 45),
        ("search_places", "places", {"city": "北京", "limit": 500}, 100),
    ):
        rows, page = [], {"next_cursor": None}
        while "next_cursor" in page:
            page = await host.call(tool, **arguments, cursor=page["next_cursor"])
            rows += map(json.dumps, page[key])
        assert len(rows) == len(set(rows)) >= least


@pytest.mark.slow
async def test_huge_input_still_gets_a_small_result(host):
    parsed = await host.call(
        "parse_requirement",
        text="杭州两天。" + "嗯啊哦，" * 1900,
        fields={"must_visit": [f"{n}{'地' * 100}" for n in range(100)]},
    )
    assert parsed["cut_short"]
    nested = {"must_visit": [{"any_of": [f"{n}{'地' * 100}" for n in range(100)]}]}
    assert (await host.call("parse_requirement", trip_id=parsed["trip_id"], fields=nested))["cut_short"]
    many = [{"name": f"景点{n}", "lat": 30.2 + n / 10**4, "lon": 120.1, "address": "路" * 400} for n in range(2000)]
    added = await host.call("add_places", trip_id=parsed["trip_id"], places=many)
    assert len(added["places"]) + added["more_places"] == added["added"] == 2000
