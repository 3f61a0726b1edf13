"""A route with no plan gets its conflict, and ways out that really solve."""

import pytest

from tests.support.routes import Route

THREE_AND_THREE = [{"city": "Lisbon", "nights": 3}, {"city": "Porto", "nights": 3}]
TALK = {"name": "Talk", "place": "Porto Museum", "start": "2027-03-09T09:00", "end": "2027-03-09T11:00"}
IMPOSSIBLE = {
    "nights": ({"route": THREE_AND_THREE}, ["days", "route", "route"], "Stay 3 more days"),
    "mode": ({"travel_by": ["ferry"]}, ["days", "travel_by"], "Allow going by train"),
    "order": ({"events": [TALK]}, ["days", "route", "events"], "Take the cities in another order"),
    "meals": ({"budget": 150}, ["days", "budget"], "Raise the budget"),
    "rooms": (
        {"budget": 330, "budget_covers": ["lodging", "intercity"]},
        ["days", "budget", "budget_covers"],
        "Raise the budget",
    ),
    "closed": (
        {"start_date": "2027-03-08", "must_visit": [{"place": "Castle", "date": "2027-03-08"}]},
        ["must_visit", "route"],
        "Castle",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", IMPOSSIBLE)
def test_the_conflict_names_the_demands_and_each_way_out_solves(tools, case):
    fields, named, way = IMPOSSIBLE[case]
    trip = Route(tools, **fields)
    result = trip.solve()
    assert (result["status"], [each["field"] for each in result["conflict"]["constraints"]]) == ("infeasible", named)
    assert any(way in each["message"] for each in result["relaxations"])
    for relaxation in result["relaxations"]:
        copy = tools("parse_requirement", copy_of=trip.trip_id)["trip_id"]
        tools("parse_requirement", trip_id=copy, fields=relaxation["fields"])
        assert tools("solve_itinerary", trip_id=copy, effort="quick", styles=["balanced"])["status"] == "solved"


def test_a_city_less_is_among_the_ways_out(tools):
    last = Route(tools, travel_by=["ferry"]).solve()["relaxations"][-1]
    assert last["message"].startswith("Leave out") and len(last["fields"]["route"]) == 1


@pytest.mark.slow
def test_a_proof_about_money_covers_the_whole_trip_and_is_never_wrong(tools):
    """Each city alone could be done for 150. The least budget that has a plan is not called impossible."""
    raised = Route(tools, budget=150).solve()["relaxations"][0]["fields"]["budget"]
    plan = Route(tools, budget=raised).solved()
    assert 150 < plan["cost"]["total"] <= raised
    assert Route(tools, budget=plan["cost"]["total"]).solve()["status"] != "infeasible"
