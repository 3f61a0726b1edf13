"""Everyday edits in one preview with others, and on a trip that is under way."""

from datetime import datetime

import pytest

from tests.domain.changes.test_everyday_edits import NEARBY, meal_id, visits
from tests.support.briefs import TOWN, TUESDAY, WEDNESDAY
from tests.support.routes import Route, visits_in
from tests.support.saved_trips import DAYS, Refused, SavedTrip, timetable
from tests.support.solved_once import solved_once

SWAP = {"op": "swap_days", "date": TUESDAY, "with_date": WEDNESDAY}
IN_EITHER_ORDER = pytest.mark.parametrize("order", [1, -1])


@pytest.fixture
@solved_once
def trip(tools):
    return SavedTrip(tools, [*TOWN, *NEARBY], DAYS)


def hotpot(trip):
    return {"op": "change_meal", "item_id": meal_id(trip, 0, "dinner"), "prefer": ["hotpot"]}


def dinner(day):
    return next((item["name"], item["start"][11:]) for item in day["items"] if item.get("meals") == ["dinner"])


@IN_EITHER_ORDER
def test_another_meal_is_at_the_time_that_another_edit_gives_it(trip, order):
    later = {"op": "retime", "item_id": hotpot(trip)["item_id"], "start": "19:30"}
    assert dinner(trip.edit(*[later, hotpot(trip)][::order])["days"][0]) == ("Pot", "19:30")


@IN_EITHER_ORDER
@pytest.mark.parametrize(("other", "day"), [(SWAP, 1), ({"op": "shift_dates", "date": "2027-03-16"}, 0)])
def test_another_meal_and_its_wish_go_along_with_their_day(trip, order, other, day):
    plan = trip.edit(*[other, hotpot(trip)][::order])
    assert (dinner(plan["days"][day])[0], dinner(plan["days"][1 - day])[0]) == ("Pot", "Greens")
    assert [wish["status"] for wish in plan["wishes"]] == ["met"]


def test_a_meal_is_not_both_removed_and_changed(trip):
    with pytest.raises(Refused, match="Leave out one of the two"):
        trip.preview({"op": "remove", "item_id": hotpot(trip)["item_id"]}, hotpot(trip))


@IN_EITHER_ORDER
def test_a_stop_that_is_retimed_still_moves_with_its_day(trip, order):
    plan = trip.edit(*[SWAP, {"op": "retime", "item_id": trip.id_of("Museum"), "minutes": 60}][::order])
    assert visits(plan["days"][1]) == ["Castle", "Museum"]


def test_two_swaps_turn_three_days_round(tools):
    trip = SavedTrip(tools, days=3)
    a, b, c = map(visits, trip.plan()["days"])
    plan = trip.edit(SWAP, {"op": "swap_days", "date": WEDNESDAY, "with_date": "2027-03-11"})
    assert list(map(visits, plan["days"])) == [b, c, a]


@pytest.mark.parametrize("op", ["remove", "lighten_day"])
def test_free_hours_do_not_bring_back_what_another_edit_takes_out(trip, op):
    other = {"op": op} | ({"item_id": trip.id_of("Museum")} if op == "remove" else {"date": TUESDAY})
    day = trip.edit(other, {"op": "fill", "date": TUESDAY, "start": "14:30", "minutes": 150})["days"][0]
    assert "Museum" not in visits(day) and len(visits(day)) >= 2


@pytest.mark.parametrize(
    ("now", "edit"),
    [
        ("18:40", {"op": "change_meal", "prefer": ["hotpot"]}),
        ("16:00", {"op": "fill", "date": TUESDAY, "start": "10:00", "minutes": 480}),
        ("19:30", {"op": "fill", "date": TUESDAY, "start": "19:30", "minutes": 120, "prefer": ["viewpoint"]}),
        ("16:40", {"op": "add", "place": "Museum", "date": TUESDAY, "minutes": 45, "again": True}),
    ],
)
def test_nothing_new_starts_before_now_and_the_sights_so_far_stay(trip, tools, now, edit):
    before, meal = trip.plan()["days"][0], {"item_id": hotpot(trip)["item_id"]} if edit["op"] == "change_meal" else {}
    tools.now = datetime.fromisoformat(f"{TUESDAY}T{now}+00:00")
    after = trip.edit(edit | meal)["days"][0]
    new = set(timetable(after)) - set(timetable(before))
    assert new and min(start for _, start, _ in new) >= now and timetable(after)[:3] == timetable(before)[:3]


def test_free_hours_that_are_over_are_refused(trip, tools):
    tools.now = datetime.fromisoformat(f"{TUESDAY}T17:40+00:00")
    with pytest.raises(Refused, match="has passed"):
        trip.preview({"op": "fill", "date": TUESDAY, "start": "15:30", "minutes": 120})


@pytest.mark.slow
def test_a_second_stay_in_a_city_takes_a_sight_of_the_first_only_when_asked(tools):
    route = Route(tools, route=["上海", "杭州", "上海"], days=7, typical_costs=None, start_date="2027-03-11").saved()
    plan = route.plan()
    # The shortest visit of the first stay is the surest to fit the last day.
    of_the_first_stay = (item for item in visits_in("上海", plan) if item["start"] < plan["journeys"][0]["departure"])
    first = min(of_the_first_stay, key=lambda i: datetime.fromisoformat(i["end"]) - datetime.fromisoformat(i["start"]))
    last_day = plan["days"][-1]["date"]
    for edit in ({"op": "seen"}, {"op": "add", "date": last_day, "again": True}):
        assert route.preview(edit | {"place": first["name"]})["status"] == "pending"


def test_a_new_day_is_planned_before_it_is_lightened_and_is_not_swapped(tools):
    trip, longer = (
        SavedTrip(tools, places=(), destination="Rome", start_date=TUESDAY, days=1),
        {"op": "change_requirement", "fields": {"days": 2}},
    )
    with pytest.raises(Refused, match="yet to be planned"):
        trip.preview(longer, SWAP)
    assert visits(trip.edit(longer, {"op": "lighten_day", "date": WEDNESDAY})["days"][1])
