"""A limit on a day holds for a travel day's two cities together."""

from datetime import datetime

import pytest

from tests.support.routes import Route

TWO_CITIES = {"route": ["苏州", "杭州"], "days": 5, "typical_costs": None, "pace": "intensive", "day_start": "08:30"}


def walked(day):
    return day["walk_meters"]


def active(day):
    spans = ((item["start"], item["end"]) for item in day["items"] if item["kind"] == "visit")
    return sum((datetime.fromisoformat(end) - datetime.fromisoformat(start)).seconds // 60 for start, end in spans)


def travel_day(plan):
    return next(day for day in plan["days"] if len({item["city"] for item in day["items"]}) == 2)


@pytest.mark.slow
@pytest.mark.parametrize(("field", "used"), [("max_walk_meters", walked), ("max_activity_minutes", active)])
def test_a_solve_and_an_edit_keep_a_limit_that_the_travel_day_would_pass(tools, field, used):
    trip = Route(tools, **TWO_CITIES).saved()
    limit = {field: used(travel_day(trip.plan())) * 9 // 10}
    edited = trip.edit({"op": "change_requirement", "fields": limit})
    solved = Route(tools, **TWO_CITIES | limit).solved()
    assert max(used(day) for plan in (edited, solved) for day in plan["days"]) <= limit[field]


def test_a_draft_is_judged_on_both_halves(tools):
    trip = Route(tools, days=3, max_activity_minutes=100, meals=[])
    lines = [("Castle", "09:30", "11:00"), ("Porto Tower", "17:00", "18:00")]
    items = [{"place": place, "start": start, "end": end} for place, start, end in lines]
    violations = trip("validate_plan", days=[{"date": "2027-03-10", "items": items}])["violations"]
    assert [(each["date"], each["amount"]) for each in violations if each["code"] == "activity_time_limit"] == [
        ("2027-03-10", 50)
    ]
