"""Properties of the search and the validator together, over seeded trips that use every field."""

from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support.briefs import PLANNER, TODAY, brief_of, plan_of, solved
from tests.support.counts import cases
from tests.support.planning_tasks import search
from tests.support.random_trips import GUIDE_CITIES, random_brief
from tripwright.domain.brief.build_day import fresh_item_ids, write_day
from tripwright.domain.planning.compile_task import compile_task
from tripwright.domain.planning.search_modes import Margins
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.timetable import timetable
from tripwright.domain.request.field_types import Event, Lodging, MustVisit
from tripwright.domain.validation.validator import validate

seeds = st.integers(0, 10**6)


@settings(max_examples=cases(12, 60))
@given(seeds, st.sampled_from(Margins))
def test_whatever_the_search_calls_sound_the_validator_passes(seed, margins):
    """The planner drops what the validator rejects, so this looks at the search's output before that."""
    brief = random_brief(seed)
    compiled = compile_task(Task.of(brief, margins))
    solution = search(compiled.problem, work=2_000_000, typical_prize=400, seed=seed)
    assume(solution.is_sound)
    ids = fresh_item_ids()
    routes = zip(brief.frames, solution.routes, strict=True)
    days = [write_day(f.date, timetable(compiled, n, route), brief, ids) for n, (f, route) in enumerate(routes)]
    assert validate(days, brief, TODAY).violations == ()


@settings(max_examples=cases(3, 15))
@given(seeds)
def test_every_candidate_is_valid_and_adds_up(seed):
    brief = random_brief(seed)
    candidates = solved(brief).candidates
    assume(candidates)
    for candidate in candidates:
        plan, cost = candidate.plan, candidate.plan.cost
        assert validate(plan.days, brief, TODAY).valid
        assert [day.date for day in plan.days] == brief.requirement.dates
        assert cost.total == sum(day.cost for day in plan.days) + (cost.lodging or 0) + (cost.intercity or 0)
        ids = [item.item_id for item in plan.all_items()]
        assert len(ids) == len(set(ids))


class Sabotage:
    """Each method plants one kind of fault in a valid plan, or in what the plan is judged against."""

    def __init__(self, brief, plan, pick):
        self.brief, self.days, self.plan = brief, list(plan.days), plan
        visits = [(d, n) for d, day in enumerate(plan.days) for n, item in enumerate(day.items) if item.kind == "visit"]
        self.day, self.index = pick(visits)
        self.visit = self.days[self.day].items[self.index]
        self.place = brief.place(self.visit.place_id)

    def change(self, day, index, **changes):
        items = list(self.days[day].items)
        items[index] = items[index].model_copy(update=changes)
        self.days[day] = self.days[day].model_copy(update={"items": tuple(items)})

    def require(self, **fields):
        self.brief = self.brief.under(self.brief.requirement.model_copy(update=fields))

    def correct(self, **facts):
        self.brief.catalog.places[self.place.place_id] = self.place.model_copy(update=facts)
        self.require()

    def closed(self):
        self.correct(hours=f"24/7; {self.visit.start:%b %d} off")

    def outside_opening_hours(self):
        """As a museum, since a public street outside its hours is only warned of."""
        opens = self.visit.start + timedelta(minutes=5)
        self.correct(hours=f"{opens:%H:%M}-24:00", last_entry_minutes=None, tags=("museum",))

    def last_entry_missed(self):
        minutes_left = 23 * 60 + 55 - self.visit.start.hour * 60 - self.visit.start.minute
        self.correct(hours="05:00-23:55", last_entry_minutes=minutes_left + 5)

    def time_overlap(self):
        self.change(self.day, self.index, end=self.days[self.day].items[self.index + 1].start + timedelta(minutes=1))

    def travel_too_short(self):
        self.correct(lat=self.place.lat + 1)

    def outside_daily_window(self):
        self.require(day_end=f"{self.visit.end - timedelta(minutes=1):%H:%M}")

    def arrival_buffer(self):
        self.change(0, 1, start=self.days[0].items[0].end)

    def departure_buffer(self):
        self.change(-1, -1, start=self.days[-1].items[-1].end - timedelta(minutes=10))

    def missing_must_visit(self):
        self.require(must_visit=(MustVisit(place=self.place.place_id, minutes=1400),))

    def missed_event(self):
        self.require(
            events=(Event(name="Talk", place=self.place.place_id, start=self.visit.start, end=self.visit.end),)
        )

    def avoided_place(self):
        self.require(avoid=(self.place.place_id,))

    def duplicate_visit(self):
        self.days[self.day - 1] = self.days[self.day].model_copy(update={"date": self.days[self.day - 1].date})

    def budget_exceeded(self):
        self.change(self.day, self.index, cost=Decimal(0))
        self.require(budget=self.plan.cost.total - Decimal("0.01"))

    def walking_limit(self):
        self.require(max_walk_meters=max(day.walk_meters for day in self.days) - 1)

    def activity_time_limit(self):
        self.require(max_activity_minutes=(self.visit.end - self.visit.start).seconds // 60 - 1)

    def mode_not_allowed(self):
        self.require(modes=("walk",))

    def unknown_place(self):
        self.change(self.day, self.index, place_id="nowhere/at-all")

    def outside_trip_dates(self):
        self.days.append(self.days[-1].model_copy(update={"date": self.days[-1].date + timedelta(days=1)}))

    def wrong_lodging(self):
        self.require(lodging=(Lodging(place=self.place.place_id),))

    def empty_plan(self):
        self.days = [day.model_copy(update={"items": (day.items[0], day.items[-1])}) for day in self.days]


FAULTS = [name for name in vars(Sabotage) if name not in ("change", "require", "correct") and name[0] != "_"]


def trip_with_both_ends(city):
    return brief_of(destination=city, days=3, travelers=2, arrival={"time": "09:00"}, departure={"time": "18:00"})


@pytest.fixture(scope="module")
def valid_plans():
    return {city: plan_of(trip_with_both_ends(city)) for city in GUIDE_CITIES}


@pytest.mark.parametrize("code", FAULTS)
@settings(max_examples=cases(2, 8))
@given(city=st.sampled_from(GUIDE_CITIES), data=st.data())
def test_a_planted_fault_is_found_with_an_amount_and_a_fix(valid_plans, code, city, data):
    sabotage = Sabotage(trip_with_both_ends(city), valid_plans[city], lambda some: data.draw(st.sampled_from(some)))
    assert PLANNER.if_valid(sabotage.days, sabotage.brief)
    getattr(sabotage, code)()
    found = [fault for fault in validate(sabotage.days, sabotage.brief, TODAY).violations if fault.code == code]
    assert found
    assert all(fault.amount > 0 and fault.unit and fault.fix for fault in found)
