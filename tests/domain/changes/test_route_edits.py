"""Changing a saved route, and all else that is done with one."""

import anyio
import pytest

from tests.support.routes import Route, between_cities, nights_of, saved_route, town_in, visits_in
from tests.support.saved_trips import Refused, Tools, items_of, requiring, timetable


@pytest.fixture
def route(tmp_path):
    return saved_route(tmp_path / "route")


def with_nights(lisbon):
    return requiring(route=[{"city": "Lisbon", "nights": lisbon}, "Porto"])


def train_on(day, leaves="14:09", arrives="16:58", **more):
    times = {"start": f"{day}T{leaves}", "end": f"{day}T{arrives}"}
    return {"kind": "train", "name": "AP 125", "from": "Station", "to": "Porto Station", "cost": 70} | times | more


def travel_day(route):
    return route.plan()["journeys"][0]["departure"][:10]


def passes_with_its_first_way_out(route, *edits):
    blocked = route.preview(*edits)
    assert (
        blocked["status"] == "blocked"
        and route.preview(*edits, *blocked["relaxations"][0]["edits"])["status"] != "blocked"
    )
    return blocked


def test_an_edit_in_one_city_leaves_the_other_as_it_was(route):
    before = route.plan()
    gone = visits_in("Porto", before)[-1]
    after = route.edit({"op": "remove", "item_id": gone["item_id"]})
    assert gone["name"] not in [item["name"] for item in items_of(after)] and after["journeys"] == before["journeys"]
    assert [i for i in items_of(after) if i["city"] == "Lisbon"] == [
        i for i in items_of(before) if i["city"] == "Lisbon"
    ]


def test_an_added_place_goes_to_its_own_city(route):
    route("add_places", places=[{"name": "Bridge", "lat": 41.151, "lon": -8.611, "visit_minutes": 30}])
    assert route.item("Bridge", route.edit({"op": "add", "place": "Bridge"}))["city"] == "Porto"


def test_a_stop_cannot_move_to_a_day_in_another_city(route):
    move = {"op": "move", "item_id": visits_in("Lisbon", route.plan())[0]["item_id"], "date": "2027-03-13"}
    assert [violation["code"] for violation in passes_with_its_first_way_out(route, move)["violations"]] == [
        "wrong_city"
    ]


def test_a_night_moves_from_one_city_to_the_other_and_the_journey_keeps_its_hour(route):
    before = route.plan()
    nights = nights_of(before)
    after = route.edit(with_nights(nights["Lisbon"] + 1))
    assert nights_of(after) == {"Lisbon": nights["Lisbon"] + 1, "Porto": nights["Porto"] - 1}
    assert after["journeys"][0]["departure"][11:] == before["journeys"][0]["departure"][11:]
    assert after["days"][0] == before["days"][0] and route("validate_plan", plan_id="v2")["valid"]


def test_a_day_more_is_a_night_in_one_city(route):
    before, after = nights_of(route.plan()), nights_of(route.edit(requiring(days=6)))
    assert sorted(after[city] - before[city] for city in before) == [0, 1]


def test_a_week_later_takes_every_day_along(route):
    before, after = route.plan(), route.edit(requiring(start_date="2027-03-16"))
    assert [(i["name"], i["start"][11:]) for i in items_of(after)] == [
        (i["name"], i["start"][11:]) for i in items_of(before)
    ]


def test_nights_that_do_not_add_up_are_blocked_with_a_way_out(route):
    blocked = passes_with_its_first_way_out(route, with_nights(7))
    assert "7 nights in Lisbon" in blocked["violations"][0]["message"]


@pytest.mark.slow
def test_a_city_joins_and_leaves_a_route(tools):
    route = Route(tools, route=["苏州", "杭州"], typical_costs=None).saved()
    longer = route.edit(requiring(route=["苏州", "杭州", "上海"], days=6))
    assert list(nights_of(longer)) == ["苏州", "杭州", "上海"] and visits_in("上海", longer)
    assert list(nights_of(route.edit(requiring(route=["苏州", "上海"])))) == ["苏州", "上海"]
    with pytest.raises(Refused, match="parse_requirement"):
        route.preview(requiring(route=["苏州"]))


@pytest.mark.slow
def test_a_lower_budget_is_met_across_the_cities_or_says_what_it_takes(route):
    budget = round(0.85 * route.plan()["cost"]["total"])
    assert route.edit(requiring(budget=budget))["cost"]["total"] <= budget
    blocked = passes_with_its_first_way_out(route, requiring(budget=50))
    assert blocked["violations"][0]["code"] == "budget_exceeded" and "50 EUR" in blocked["violations"][0]["message"]


def test_a_typical_journey_gives_way_to_an_edit_that_needs_its_hour(route):
    journey, visit = route.plan()["journeys"][0], visits_in("Lisbon", route.plan())[0]
    day, clock = journey["departure"].split("T")
    after = route.edit({"op": "move", "item_id": visit["item_id"], "date": day, "start": min(clock, "14:00")})
    assert after["journeys"][0]["departure"] > route.item(visit["name"], after)["end"]


def test_a_booked_journey_sets_its_day_and_counts_and_a_rebooking_moves_the_night(route):
    booked = route.edit({"op": "add_booking", "booking": train_on("2027-03-10")})
    ((leaves, arrives),), (journey,) = between_cities(booked), booked["journeys"]
    assert (leaves["end"], arrives["start"], arrives["leg"]["cost"]) == ("2027-03-10T14:09", "2027-03-10T16:58", 70)
    assert (journey["source"], journey["name"], booked["cost"]["intercity"]) == ("booking", "AP 125", 70)
    rebooked = route.edit(
        {"op": "rebook_ticket", "booking_id": "b1", "fee": 5, "booking": train_on("2027-03-12", cost=60)}
    )
    assert (nights_of(rebooked), rebooked["cost"]["intercity"]) == ({"Lisbon": 3, "Porto": 1}, 65)
    cancelled = route.edit({"op": "cancel_booking", "booking_id": "b1"})
    assert (cancelled["journeys"][0]["source"], cancelled["cost"]["intercity"], nights_of(cancelled)["Porto"]) == (
        "user",
        5,
        1,
    )


def test_a_booked_journey_outlasts_a_restated_route_and_a_revert(route):
    route.edit({"op": "add_booking", "booking": train_on("2027-03-10")})
    assert route.edit(with_nights(1))["journeys"][0]["source"] == "booking"
    assert route.edit({"op": "revert", "version": 1})["journeys"][0]["departure"] == "2027-03-10T14:09"
    ways = passes_with_its_first_way_out(route, with_nights(3))["relaxations"]
    assert any("cancel_booking" in [edit["op"] for edit in way["edits"]] for way in ways)


@pytest.mark.slow
def test_a_china_railway_ticket_between_two_cities_is_refunded_with_its_fee(tools):
    route = Route(tools, route=["苏州", "杭州"], typical_costs=None).saved()
    ticket = train_on(travel_day(route), **{"from": "苏州", "to": "杭州东", "cost": 240})
    route.edit({"op": "add_booking", "booking": ticket})
    tools.now = tools.now.replace(year=2027, month=3, day=6)
    assert route.edit({"op": "refund_ticket", "booking_id": "b1"})["cost"]["intercity"] == 12


def test_a_hotel_booked_for_other_nights_draws_its_city_there(route):
    hotel = {"kind": "hotel", "name": "Porto Hotel", "start": "2027-03-10", "end": "2027-03-13", "cost": 300}
    plan = route.edit({"op": "add_booking", "booking": hotel})
    assert (nights_of(plan)["Porto"], plan["stays"][-1]["source"], plan["cost"]["lodging"]) == (3, "booking", 300)


def test_a_locked_travel_day_holds_against_edits_and_a_new_solve(route):
    day = travel_day(route)
    route("lock_items", dates=[day])
    locked = route("get_plan", date=day)["days"][0]
    assert passes_with_its_first_way_out(route, requiring(start_date="2027-03-16"))["violations"][0]["code"] == "locked"
    again = route.solved(styles=["relaxed"])
    times = [
        [(i["name"], i["start"]) for i in each["items"]] for each in (locked, *again["days"]) if each["date"] == day
    ]
    assert times[0] == times[1]
    assert route("select_candidate", plan_id=again["plan_id"])["status"] in ("pending", "no_change")


def test_what_is_past_in_an_earlier_city_stays_as_it_was(route):
    before = route.plan()
    route.tools.now = route.tools.now.fromisoformat("2027-03-13T07:00Z")
    after = route.edit({"op": "replan_day", "date": "2027-03-13"}, requiring(travelers=3))
    assert [(i["name"], i["start"]) for i in items_of(after) if i["city"] == "Lisbon"] == [
        (i["name"], i["start"]) for i in items_of(before) if i["city"] == "Lisbon"
    ]


def test_rain_in_one_city_moves_only_its_stops(route):
    before = route.plan()
    wet = next(visit for visit in visits_in("Porto", before) if visit["name"] in ("Porto Garden", "Porto Tower"))
    day = wet["start"][:10]
    elsewhere = [{"date": each["date"], "condition": "sunny", "city": "Lisbon"} for each in before["days"]]
    result = route("refresh_weather", forecast=[{"date": day, "condition": "heavy rain", "city": "Porto"}, *elsewhere])
    levels = {(each["city"], each["date"]): each["level"] for each in result["days"]}
    assert levels["Porto", day] != "ok" and {level for (city, _), level in levels.items() if city == "Lisbon"} == {"ok"}
    assert {stop["item_id"] for stop in result["affected"]} <= {
        visit["item_id"] for visit in visits_in("Porto", before)
    }
    assert wet["item_id"] in [stop["item_id"] for stop in result["affected"]]
    assert visits_in("Lisbon", route.plan(result["preview"]["preview_id"])) == visits_in("Lisbon", before)


def test_each_city_has_its_own_limits_and_a_travel_day_one_allowance(tools):
    lodging = [{"city": city, "price_per_night": 380} for city in ("上海", "苏州")]
    route = Route(
        tools, route=["上海", "苏州"], typical_costs=None, purpose="business", lodging=lodging, travelers=1
    ).saved()
    result = route("check_policy")
    assert [finding["rule"] for finding in result["findings"]] == ["hotel_cap"]
    assert result["findings"][0]["place"] == route.plan()["stays"][1]["name"]
    sheet = result["expenses"]
    assert sum(each["days"] for each in sheet["allowances"] if each["category"] == "meals") == 4
    assert sheet["spent"] == route.plan()["cost"]["total"] and "上海 → 苏州" in [
        line["name"] for line in sheet["lines"]
    ]


def test_one_suitcase_does_for_the_coldest_and_the_hottest_city(tools):
    def degrees(**fields):
        trip_id = tools("parse_requirement", fields={"start_date": "2027-01-10", "days": 6} | fields)["trip_id"]
        return (
            tools("make_packing_list", trip_id=trip_id)["weather"].rpartition("：")[2].removesuffix("°C。").split("~")
        )

    assert degrees(route=["北京", "深圳"]) == [degrees(destination="北京")[0], degrees(destination="深圳")[1]]


def test_a_review_scores_it_as_the_solve_did(tools):
    route = Route(tools)
    assert route.solve()["candidates"][0]["score"] == route("review_plan")["scores"]


def test_newer_facts_in_a_later_city_are_warned_of(route):
    visit = visits_in("Porto", route.plan())[0]
    route("add_places", places=[{"name": visit["name"], "hours": "Mo 10:00-11:00"}])
    assert (
        route.plan()["warnings"][0]["item_id"] == visit["item_id"] and not route("validate_plan", plan_id="v1")["valid"]
    )


def test_a_trip_to_one_city_becomes_a_route_by_a_solve_and_goes_back_by_a_revert(saved):
    trip = saved()
    one_city = trip.plan()["days"]
    trip("parse_requirement", fields={"route": ["Lisbon", "Porto"], "days": 4})
    trip("add_places", places=town_in("Porto"))
    solved = trip("solve_itinerary", effort="quick", styles=["balanced"])
    trip.approve(trip("select_candidate", plan_id=solved["recommended"])["preview"])
    assert between_cities(trip.plan())
    assert trip.edit({"op": "revert", "version": 1})["days"] == one_city
    assert between_cities(trip.edit({"op": "revert", "version": 2}))


def test_a_route_is_read_back_from_postgresql(postgres, tmp_path):
    route = Route(Tools(tmp_path, database_url=postgres.new_database())).saved()
    assert nights_of(route.edit(with_nights(1)))["Lisbon"] == 1
    anyio.run(route.tools.app.store.close)


def test_a_week_later_moves_every_city_and_journey(route):
    before, after = route.plan(), route.edit({"op": "shift_dates", "date": "2027-03-16"})
    assert [timetable(day) for day in after["days"]] == [timetable(day) for day in before["days"]]
    assert nights_of(after) == nights_of(before) and after["journeys"][0]["departure"] > "2027-03-16"


def test_a_lock_blocks_new_dates_and_does_not_bend_the_route_to_keep_its_day(route):
    route("lock_items", item_ids=[visits_in("Porto", route.plan())[0]["item_id"]])
    blocked = passes_with_its_first_way_out(route, {"op": "shift_dates", "date": "2027-03-08"})
    assert blocked["violations"][0]["code"] == "locked"


def test_days_in_two_cities_can_not_be_swapped_but_two_in_one_can(route):
    days = route.plan()["days"]
    swap = {"op": "swap_days", "date": days[0]["date"], "with_date": days[-1]["date"]}
    preview = route.preview(swap)
    assert (preview["status"], preview["violations"][0]["code"]) == ("blocked", "wrong_city")
    assert {route.preview(swap, *way["edits"])["status"] for way in preview["relaxations"]} == {"pending"}


def test_what_is_shut_in_one_city_leaves_the_other_as_it_was(route):
    before = route.plan()
    shut = visits_in("Porto", before)[-1]
    after = route.edit({"op": "closed", "place": shut["name"], "date": shut["start"][:10]})
    assert visits_in("Lisbon", after) == visits_in("Lisbon", before)
    assert (shut["name"], shut["start"][:10]) not in [(v["name"], v["start"][:10]) for v in visits_in("Porto", after)]
