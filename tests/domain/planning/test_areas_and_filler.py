"""Which sights a trip has, and how they fall into days."""

import pytest

from tests.support.briefs import brief_of
from tripwright.domain.planning import weights
from tripwright.domain.planning.areas import counters_for_areas
from tripwright.domain.planning.classic_days import days_to_follow
from tripwright.domain.planning.compile_task import compile_task
from tripwright.domain.planning.filler import main_sights, tolls_for_filler
from tripwright.domain.planning.priority_sights import priority_sights
from tripwright.domain.planning.search_task import Task

LANES = {"name": "lanes", "places": ["五道营胡同", "南锣鼓巷", "杨梅竹斜街", "什刹海", "东交民巷"]}


def compiled_for(city, days=3, **fields):
    return compile_task(Task.of(brief_of(destination=city, start_date="2027-04-13", days=days, travelers=2, **fields)))


def place(compiled, name):
    return compiled.task.brief.catalog.find(name)


def visits_to(compiled, name, day):
    return [option for option in compiled.options[day].values() if option.place == place(compiled, name)]


def area_of(compiled, name):
    return next(area for area in compiled.areas if place(compiled, name) in area.sights)


def filler_toll(compiled, name):
    sights = [sight for area in compiled.areas for sight in area.sights]
    assert place(compiled, name) in sights
    tolls = tolls_for_filler(sights, main_sights(sights, compiled.task), compiled.task, compiled.leg_matrix)
    return tolls.get(place(compiled, name).place_id, 0)


def area_points(compiled, *days):
    """For visits to the named places on the first day, the second, and so on."""
    dates, points = compiled.task.brief.requirement.dates, 0
    stops = [(place(compiled, name).place_id, date) for date, names in zip(dates, days, strict=False) for name in names]
    for counter in counters_for_areas(compiled.areas, compiled.task):
        counted = sum(place_id in counter.place_ids and counter.on in (None, date) for place_id, date in stops)
        points += sum(counter.points[min(n, len(counter.points) - 1)] for n in range(counted))
    return points


@pytest.fixture(scope="module")
def lanes():
    return compiled_for("Beijing", themes=[LANES | {"amount": "mostly"}], seen=[])


def test_neighbours_share_an_area_with_no_classic_day_and_each_sight_has_one():
    places = ["Ryoan-ji", "Ninna-ji", "Tofuku-ji"]
    compiled = compiled_for("Kyoto", 1, themes=[{"name": "gravel", "amount": "mostly", "places": places}])
    assert not days_to_follow(compiled.task)
    assert area_of(compiled, "Ryoan-ji") is area_of(compiled, "Ninna-ji") is not area_of(compiled, "Tofuku-ji")
    sights = [sight for area in compiled.areas for sight in area.sights]
    assert len(sights) == len(set(sights))


def test_an_area_costs_nothing_on_one_day_with_a_main_sight_and_pays_otherwise(lanes):
    assert area_points(lanes, ["南锣鼓巷", "什刹海"]) == 0
    assert area_points(lanes, ["南锣鼓巷"], ["什刹海"]) <= -weights.AREA_TOLL
    assert area_points(lanes, ["三里屯"]) == -weights.AREA_TOLL


def test_a_leg_across_town_costs_more_than_the_same_leg_towards_the_lodging(lanes):
    near, far = place(lanes, "东交民巷"), place(lanes, "798")
    assert lanes.leg_matrix.toll(near, far) > lanes.leg_matrix.toll(far, near) + 3 * weights.ACROSS_TOWN_TOLL_A_KM


def test_filler_is_a_stroll_sooner_than_another_kind_and_least_of_all_a_standard_sight_on_a_return(lanes):
    wished, stroll, museum, standard = (
        filler_toll(lanes, name) for name in ("南锣鼓巷", "三里屯", "首都博物馆", "天坛")
    )
    assert wished == 0 < stroll < museum < standard


@pytest.mark.parametrize(("fields", "pays"), [({}, True), ({"must_visit": ["镰仓高校前"]}, False)])
def test_a_short_far_stop_pays_for_its_ride_unless_it_was_asked_for(fields, pays):
    assert bool(filler_toll(compiled_for("Tokyo", interests=["anime"], **fields), "镰仓高校前")) == pays


def test_a_long_list_leaves_fewer_days_to_a_first_visit():
    places = ["798", "首钢园", "三里屯", "亮马河", "潘家园", "模式口", "奥林匹克森林公园"]
    few, many = (compiled_for("Beijing", 4, themes=[{"name": "odd", "places": places[:n]}]) for n in (2, len(places)))
    assert len(days_to_follow(many.task)) < len(days_to_follow(few.task))


def test_a_named_place_is_offered_for_longer_too_and_filler_is_not(lanes):
    usual, longer = sorted({(option.minutes, option.prize) for option in visits_to(lanes, "五道营胡同", 1)})
    assert longer[0] >= 1.5 * usual[0] and longer[1] > usual[1]
    assert len({option.minutes for option in visits_to(lanes, "首都博物馆", 1)}) == 1


def test_a_short_must_visit_gets_time_and_is_worth_most_early_in_the_trip():
    compiled = compiled_for("Guangzhou", 5, must_visit=["怀圣寺"])
    first, late, last = (max(visits_to(compiled, "怀圣寺", day), key=lambda o: o.prize) for day in (0, 3, 4))
    assert first.minutes >= 45 > first.place.usual_minutes
    assert first.prize > late.prize > last.prize and last.late_toll > first.late_toll


def test_a_return_came_for_the_first_place_of_its_theme_and_a_first_visit_for_the_most_famous_too(lanes):
    assert priority_sights(lanes.task) == {place(lanes, "五道营胡同").place_id}
    assert priority_sights(compiled_for("Beijing", themes=[LANES]).task) > priority_sights(lanes.task)


def test_the_places_of_a_wish_for_one_stop_exclude_each_other():
    names = ["景山", "北海公园"]
    compiled = compiled_for("Beijing", themes=[{"name": "a picnic", "amount": "once", "places": names}])
    places = [place(compiled, name) for name in names]
    stops = {stop: option.place for stop, option in compiled.options[1].items() if option.place in places}
    assert set(stops.values()) == set(places) and len({compiled.problem.stops.group[1, stop] for stop in stops}) == 1


def test_an_area_that_takes_two_days_is_not_split_between_sights_next_door():
    compiled = compiled_for("Xi'an", must_visit=["Bell Tower", "Drum Tower", "Xi'an City Wall"])
    assert area_of(compiled, "Bell Tower") is area_of(compiled, "Xi'an City Wall")
    together = area_points(compiled, ["Bell Tower", "Drum Tower"], ["Xi'an City Wall"])
    assert together - area_points(compiled, ["Bell Tower"], ["Drum Tower", "Xi'an City Wall"]) > 0
