"""The first and last days: margins at the airport, the day of landing, and a last day with no departure."""

import pytest

from tests.support.briefs import TOWN
from tests.support.planning_tasks import clock, named, options_of, sight, task_of
from tripwright.domain.brief.first_and_last_days import share_of_the_pace
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.order_of_the_days import toll_for_coming_too_soon
from tripwright.domain.planning.search_modes import Margins

FLIGHTS = {
    "days": 3,
    "arrival": {"place": "Airport", "time": "13:00"},
    "departure": {"place": "Airport", "time": "21:00"},
}


def offered(task, day):
    return {place["name"] for place in TOWN[3:] if options_of(task, place["name"], day)}


@pytest.mark.parametrize(
    ("fields", "out_at", "there_by"),
    [
        ({"origin": "London"}, "14:20", "18:00"),
        ({"language": "zh"}, "14:20", "18:00"),
        ({"origin": "Paris"}, "13:45", "19:00"),
        ({"origin": "London", "margins": Margins.NONE}, "13:45", "19:30"),
    ],
)
def test_a_flight_through_passport_control_gets_more_time_but_needs_no_more(fields, out_at, there_by):
    task = task_of(**FLIGHTS | fields)
    first, *_, last = (DayHours.of(frame, task) for frame in task.frames)
    assert (clock(first.opens), clock(last.closes)) == (out_at, there_by)


def test_the_day_of_landing_after_a_long_flight_has_only_a_stroll_and_meals_nearby():
    assert {"Museum", "Tower"} <= offered(task_of(**FLIGHTS, origin="Paris"), 0)
    after_a_long_flight = offered(task_of(**FLIGHTS, origin="Beijing"), 0)
    assert {"Garden", "Grill"} <= after_a_long_flight and not after_a_long_flight & {"Museum", "Tower", "Abbey"}
    assert "Tower" in offered(task_of(**FLIGHTS, origin="Beijing", must_visit=["Tower"]), 0)


def test_with_no_departure_the_last_day_is_over_in_time_for_an_evening_one():
    task = task_of(days=3)
    assert clock(DayHours.of(task.frames[-1], task).home_by) == "17:30"
    dinners = [o for name in (None, "Grill") for o in options_of(task, name, 2) if "dinner" in o.meals]
    assert [(option.minutes, option.prize) for option in dinners] == [(0, 0)]


@pytest.mark.parametrize(
    "fields", [{"day_end": "22:00"}, {"meal_wishes": [{"date": "2027-04-15", "meal": "dinner", "cuisine": "barbecue"}]}]
)
def test_a_last_evening_that_is_asked_for_keeps_its_dinner(fields):
    task = task_of(days=3, start_date="2027-04-13", **fields)
    assert any("dinner" in option.meals for option in options_of(task, "Grill", 2))


def test_a_headline_sight_is_worth_less_on_the_last_day():
    task = task_of(days=3)
    middle, last = (max(option.prize for option in options_of(task, "Castle", day)) for day in (1, 2))
    assert 0 < last < middle


def test_a_chinese_trip_to_europe_with_no_flights_stated_is_gentle_at_both_ends():
    brief = task_of(days=5, language="zh").brief
    assert [share_of_the_pace(day, brief) < 1 for day in brief.requirement.dates] == [True, False, False, False, True]


def test_an_outing_keeps_off_the_day_after_a_long_flight():
    for origin, is_too_soon in (("Beijing", True), ("Paris", False)):
        task = task_of([*TOWN, sight("Palace", 40)], **FLIGHTS | {"days": 5}, origin=origin)
        assert (toll_for_coming_too_soon(named(task, "Palace"), task.frames[1], task) > 0) == is_too_soon
