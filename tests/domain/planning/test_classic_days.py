import pytest

from tests.support.briefs import brief_of, plan_of, visits
from tripwright.domain.planning.classic_days import classic_days_of
from tripwright.domain.planning.classic_routes import classic_routes
from tripwright.domain.planning.compile_task import compile_task
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.taste import Taste
from tripwright.domain.plans.plan_places import PlanPlaces


def trip(city="Shanghai", **fields):
    return brief_of(**{"destination": city, "start_date": "2027-04-13", "days": 3, "travelers": 2} | fields)


def expected(brief):
    return [{stop.place_id for stop in day.stops} for day in classic_days_of(brief, Taste(brief))]


def of_a_first_visit(brief, length):
    days = brief.catalog.guide.classic_days
    return [set(day.place_ids) for day in days if not day.themes and day.from_days <= length <= day.until_days]


def is_themed(stops, theme, brief):
    return any(theme in day.themes and stops <= set(day.place_ids) for day in brief.catalog.guide.classic_days)


def test_a_first_visit_expects_the_days_of_its_length_and_travel_days_count_by_their_hours():
    travelling = trip(days=4, arrival={"time": "12:00"}, departure={"time": "15:00"})
    assert expected(trip(days=4, arrival={"time": "21:00"}, departure={"time": "09:00"})) == expected(trip(days=2))
    assert expected(trip()) == expected(travelling) == of_a_first_visit(travelling, 3)


@pytest.mark.parametrize(
    ("fields", "theme"), [({"interests": ["art"]}, "art"), ({"children": 1, "child_ages": [8]}, "family")]
)
def test_the_days_for_a_wish_come_first_and_a_first_visit_fills_the_rest(fields, theme):
    brief = trip(days=7, **fields)
    days = expected(brief)
    assert is_themed(days[0], theme, brief) and not is_themed(days[-1], theme, brief) and len(days) <= 7
    assert sum(map(len, days)) == len(set().union(*days))


def test_a_second_visit_expects_no_day_of_a_first():
    brief = trip(seen=["外滩"])
    assert expected(brief) and all(is_themed(day, "local_life", brief) for day in expected(brief))


def test_what_is_disliked_is_in_no_day():
    brief = trip(dislikes=["museum"])
    assert all("museum" not in brief.place(place_id).tags[:1] for day in expected(brief) for place_id in day)


def test_the_routes_to_start_from_keep_each_days_order_on_a_date_when_it_is_open():
    compiled = compile_task(Task.of(trip("Beijing", start_date="2027-04-12", language="zh")))
    days = [
        [options[step.stop].place.name_in(compiled.task.brief.language) for step in route[:-1]]
        for options, route in zip(compiled.options, classic_routes(compiled), strict=True)
    ]
    monday, *others = days
    (palace_day,) = [day for day in others if "故宫" in day]
    assert monday and palace_day.index("天安门广场") < palace_day.index("故宫") < palace_day.index("景山公园")


@pytest.mark.slow
@pytest.mark.parametrize("city", ["Hangzhou", "London", "Tokyo"])
def test_a_first_visit_has_most_of_each_classic_day_on_one_date(city):
    brief = trip(city)
    dates = [{stop.place_id for stop in day.stops} for day in plan_of(brief).days]
    assert all(max(len(day & date) for date in dates) >= 0.6 * len(day) for day in expected(brief))


def test_with_no_departure_the_last_day_checks_out_and_has_no_evening_or_hotel_rest():
    brief = trip()
    plan = plan_of(brief)
    *earlier, last = PlanPlaces({"": brief.catalog}).with_tips_and_local_names(plan.days, brief.requirement.dates)
    assert "Check out" in last.items[0].tip and "no room is counted" in last.items[-1].tip
    assert not any(day.items[n].tip for day in earlier[1:] for n in (0, -1)) and visits(plan)
    assert "are not counted" in earlier[0].items[0].tip and "Airport: " in last.items[-1].tip
    assert all(f"{item.end:%H:%M}" <= "17:30" for item in last.items if item.kind == "visit")
    assert not any(item.kind == "rest" and item.place_id for item in last.items)


@pytest.mark.parametrize(
    ("fields", "earns_points"), [({}, False), ({"needs_rest": True}, True), ({"start_date": "2027-07-20"}, True)]
)
def test_going_back_to_the_hotel_earns_points_only_for_those_who_need_a_rest_or_in_the_heat(fields, earns_points):
    (rest,) = [o for o in compile_task(Task.of(trip(**fields))).options[1].values() if o.variant == "hotel"]
    assert (rest.prize > 0) is earns_points
