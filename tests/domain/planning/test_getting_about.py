from collections import Counter
from dataclasses import replace

import pytest

from tests.support.briefs import PLANNER, brief_of, plan_of
from tests.support.planning_tasks import ENDS, at, sight, task_of
from tripwright.domain.planning.search_task import Task
from tripwright.domain.weather.risks import Risk

TRIP = {"start_date": "2027-04-13", "days": 2, "travelers": 2}


def planned(city, **fields):
    return plan_of(brief_of(destination=city, **TRIP | fields))


def legs_of(plan):
    return [leg for day in plan.days for leg in day.legs]


def share_by_taxi(plan):
    modes = Counter(leg.mode for leg in legs_of(plan))
    return modes["taxi"] / (modes["taxi"] + modes["transit"])


@pytest.mark.slow
@pytest.mark.parametrize("city", ["Tokyo", "Paris", "London", "New York"])
def test_two_adults_mostly_take_the_metro_where_taxis_are_dear(city):
    plan = planned(city, days=3, arrival={"place": "airport", "time": "11:00"})
    assert share_by_taxi(plan) <= 0.25 and any(step.line for step in legs_of(plan)[0].steps)


@pytest.mark.slow
def test_taxis_go_with_tired_legs_and_with_money():
    parties = ({"spending": "thrifty"}, {}, {"travelers": 4, "seniors": 2}, {"spending": "luxury"})
    thrifty, usual, with_parents, luxury = (share_by_taxi(planned("Shanghai", days=3, **party)) for party in parties)
    assert thrifty <= usual < with_parents <= luxury


@pytest.mark.parametrize(("city", "mode", "share"), [("Tokyo", "taxi", 1), ("Hangzhou", "transit", 0)])
def test_a_preferred_mode_wins_against_the_citys_habit(city, mode, share):
    plan = planned(city, prefer_mode=mode)
    assert share_by_taxi(plan) == pytest.approx(share, abs=0.2) and plan.wishes[0].status == "met"


def test_a_preferred_mode_that_is_ruled_out_is_unmet():
    (wish,) = planned("Paris", prefer_mode="taxi", modes=["walk", "transit"]).wishes
    assert (wish.status, wish.why) == ("unmet", "The request rules that mode out.")


def test_every_leg_beyond_the_distance_is_by_taxi():
    plan = planned("London", taxi_beyond_meters=2500)
    assert {leg.mode for leg in legs_of(plan) if leg.meters > 2500} == {"taxi"} and plan.wishes[0].status == "met"


LATE = {"events": [{"name": "Gig", "place": "Tokyo Skytree", "start": "2027-04-13T22:00", "end": "2027-04-14T01:00"}]}


def test_the_way_home_after_the_last_train_is_a_taxi():
    plan = planned("Tokyo", **LATE)
    assert plan.days[0].legs[-1].mode == "taxi" and "last_train" not in [warning.code for warning in plan.warnings]


@pytest.mark.parametrize("fields", [{"modes": ["walk", "transit"]}, {"budget_caps": {"local_transport": 4000}}])
def test_with_no_taxi_to_be_had_there_is_a_warning(fields):
    plan = planned("Tokyo", **LATE | fields)
    assert [w.item_id for w in plan.warnings if w.code == "last_train"] == [plan.days[0].items[-1].item_id]


def test_the_way_to_a_sunrise_before_the_first_train_is_not_by_transit():
    plan = planned(
        "Beijing", start_date="2027-06-15", days=1, must_visit=["升旗"], lodging=["三里屯"], spending="thrifty"
    )
    assert plan.days[0].legs[0].mode == "taxi"


def test_a_long_walk_in_forecast_rain_is_a_cheap_taxi():
    costs = {"meal": 40, "taxi_per_km": 2, "transit": 2}
    task = task_of([*ENDS, sight(north_km=0.85, exposure="indoor")], typical_costs=costs, meals=[], spending="moderate")
    rain = Risk("rain", at("00:00"), at("23:59"))

    def first_mode(task: Task):
        return PLANNER.attempt(task, 1_000_000).plan.days[0].legs[0].mode

    assert (first_mode(task), first_mode(replace(task, risks=(rain,)))) == ("walk", "taxi")


def test_nobody_drags_luggage_across_town_after_the_last_metro():
    late = {"arrival": {"place": "Kyoto Station", "time": "22:40"}, "lodging": [{"place": "Shijo-Kawaramachi"}]}
    plan = plan_of(brief_of(destination="Kyoto", start_date="2027-05-11", days=2, travelers=1, **late))
    assert [leg.mode for leg in plan.days[0].legs] == ["taxi"]
