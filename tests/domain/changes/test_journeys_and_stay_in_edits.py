"""A saved plan keeps its journeys and stay, until a change or a booking calls for others."""

import pytest

from tests.support.saved_trips import SavedTrip, requiring
from tests.support.solved_once import solved_once

TRIP = {
    "destination": "杭州",
    "origin": "上海",
    "start_date": "2027-04-13",
    "days": 2,
    "travelers": 2,
    "language": "zh",
}


@pytest.fixture
@solved_once
def trip(tools):
    return SavedTrip(tools, places=(), **TRIP)


def ways(plan):
    return [(j["source"], j["departure"]) for j in plan["journeys"]], plan["stays"][0]["name"]


def test_an_edit_of_a_stop_or_a_wish_changes_neither(trip):
    before = trip.plan()
    visit = next(item for item in before["days"][0]["items"] if item["kind"] == "visit")
    assert ways(trip.edit({"op": "remove", "item_id": visit["item_id"]})) == ways(before)
    assert ways(trip.edit(requiring(interests=["nature"], spending="thrifty"))) == ways(before)
    assert trip("validate_plan", plan_id="v3")["valid"]


def test_they_move_with_the_dates_and_are_priced_for_the_new_party(trip):
    before, after = trip.plan(), trip.edit(requiring(start_date="2027-04-20", days=3, travelers=4))
    was, now = ([journey["departure"] for journey in plan["journeys"]] for plan in (before, after))
    assert now == ["2027-04-20" + was[0][10:], "2027-04-22" + was[1][10:]]
    assert after["cost"]["all_in"]["intercity"] == 2 * before["cost"]["all_in"]["intercity"]
    assert after["cost"]["all_in"]["lodging"] == 4 * before["cost"]["all_in"]["lodging"]


def test_a_typical_train_home_gives_way_to_an_evening_stop_and_the_preview_shows_it(trip):
    preview = trip.preview({"op": "add", "place": "武林夜市", "date": "2027-04-14", "start": "20:30"})
    assert preview["status"] == "pending"
    (back,) = preview["diff"]["journeys"]
    assert back["departure"] > "2027-04-14T22:00"


def test_a_booking_replaces_a_journey_or_the_stay_and_leaves_the_rest(trip):
    before = trip.plan()
    ticket = {"kind": "train", "name": "G7301", "from": "上海虹桥", "to": "杭州东", "cost": 146}
    ticket |= {"start": "2027-04-13T09:00", "end": "2027-04-13T09:50"}
    room = {"kind": "hotel", "name": "湖边小住", "start": "2027-04-13", "end": "2027-04-14", "cost": 500}
    plan = trip.edit(*({"op": "add_booking", "booking": booking} for booking in (ticket, room)))
    there, back = plan["journeys"]
    assert (there["source"], there["name"], there["minutes"], there["cost"]) == ("booking", "G7301", 50, 146)
    assert back == before["journeys"][1] and plan["stays"][0]["source"] == "booking"
    assert plan["cost"]["all_in"]["total"] == plan["cost"]["total"] + back["cost"]


def test_a_new_solve_keeps_the_journeys_and_area_of_a_locked_day(trip):
    before = trip.plan()
    trip("lock_items", dates=["2027-04-13"])
    trip("parse_requirement", fields={"spending": "thrifty"})
    assert ways(trip("solve_itinerary", effort="quick", styles=["balanced"])["plan"]) == ways(before)


def test_a_default_exchange_rate_is_saved_with_the_plan(tools):
    trip = SavedTrip(tools, places=(), **TRIP, budget=900, budget_currency="GBP")
    plan, rate = trip.plan(), trip("get_trip")["requirement"]["exchange_rate"]
    assert plan["cost"]["all_in"]["in_budget_currency"] == pytest.approx(
        plan["cost"]["all_in"]["total"] / rate, abs=0.01
    )
    assert trip.preview(requiring(budget=950))["diff"]["requirement"] == [{"field": "budget", "was": 900, "now": 950}]


def test_a_night_before_that_the_plan_needed_stays_through_other_changes(tools):
    dawn = {"place": "西湖", "date": "2027-04-13", "latest": "07:00"}
    trip = SavedTrip(tools, places=(), **TRIP, must_visit=[dawn])
    before = trip.plan()
    assert before["stays"][0]["check_in"] == "2027-04-12"
    assert ways(trip.edit(requiring(interests=["nature"]))) == ways(before)


@pytest.mark.slow
def test_a_day_less_gives_up_the_offered_train_of_the_old_last_day(trip):
    train = {"id": "b", "mode": "train", "from": "杭州东", "price": 73}
    trip("add_offers", journeys=[train | {"departure": "2027-04-14T19:00", "arrival": "2027-04-14T20:00"}])
    trip.approve(trip("select_candidate", plan_id=trip("solve_itinerary", effort="quick")["recommended"])["preview"])
    assert trip.plan()["journeys"][-1]["source"] == "offer"
    home = trip.edit(requiring(days=1))["journeys"][-1]
    assert (home["source"], home["departure"][:10]) == ("typical", "2027-04-13")
