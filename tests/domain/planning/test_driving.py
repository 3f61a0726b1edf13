"""A traveller who comes by car drives in town too."""

import pytest

from tests.support.briefs import in_town, plan_of
from tests.support.planning_tasks import at, named, options_of, task_of
from tripwright.domain.brief.build_day import TimedStop
from tripwright.domain.places.legs import RoutedLeg
from tripwright.domain.planning.legs_by_taxi import legs_that_leave_the_car_behind

BY_CAR = {"travel_by": ["car"]}


def ride(task):
    return task.brief.travel.legs(named(task, "Hotel"), named(task, "Abbey"))["taxi"]


def test_a_drive_has_fuel_and_parking_in_place_of_a_fare():
    drive, taxi = ride(task_of(**BY_CAR)), ride(task_of())
    assert (drive.mode, drive.is_in_town, drive.minutes) == ("car", True, taxi.minutes + 5)
    assert float(drive.cost) == pytest.approx(20 * (0.3 + 0.012 * drive.meters / 1000), abs=0.1)


def test_a_services_taxi_fare_is_not_charged_for_a_drive():
    task = task_of(**BY_CAR)
    leg = task.brief.travel.leg_from(RoutedLeg("amap", seconds=600, meters=9000, fare=99), ride(task))
    assert (leg.mode, leg.minutes, leg.cost, leg.is_in_town) == ("car", 20, ride(task).cost, True)


def test_one_who_prefers_transit_leaves_the_car_at_the_hotel():
    assert ride(task_of(**BY_CAR, prefer_mode="transit")).mode == "taxi"


def test_a_far_sight_is_driven_to():
    (day,) = plan_of(in_town(**BY_CAR, must_visit=["Abbey"])).days
    assert {leg.mode for leg in day.legs if leg.meters > 5000} == {"car"}


def test_the_luggage_stays_in_the_car():
    leaving = {"days": 2, "departure": {"place": "Station", "time": "19:00"}}
    assert options_of(task_of(**leaving), "Hotel", 1, "lodging")
    assert not options_of(task_of(**leaving, **BY_CAR), "Hotel", 1, "lodging")


@pytest.mark.parametrize(("back_at_the_car", "walks_to_drive"), [(False, 1), (True, 0)])
def test_nobody_drives_off_from_where_the_car_is_not(back_at_the_car, walks_to_drive):
    task = task_of(**BY_CAR)
    ways = [("Gallery", "walk"), *[("Hotel", "walk")] * back_at_the_car, ("Abbey", "taxi"), ("Hotel", "taxi")]
    entries = [TimedStop("lodging", named(task, "Hotel"), at("09:00"), at("09:00"))]
    for name, mode in ways:
        leg = task.brief.travel.legs(entries[-1].place, named(task, name))[mode]
        entries.append(TimedStop("visit", named(task, name), at("09:00"), at("09:00"), leg))
    assert len(list(legs_that_leave_the_car_behind(entries, task.frames[0], task))) == walks_to_drive
