"""Other ways to one stop, with less walking."""

from collections.abc import Iterable, Iterator

from tripwright.domain.brief.build_day import day_of
from tripwright.domain.changes.on_the_way import place_or_spot_of
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.search_task import Task
from tripwright.domain.plans.plan import Day, Item, Plan

# Nobody takes a taxi to cross the road.
_A_FEW_STEPS_METERS = 250


def first_valid_with(other_days: Iterable[Day], plan: Plan, task: Task, planner: Planner) -> Plan:
    """The plan with the first of those days that keeps it valid, in place of its own on that date, or as it is."""
    for other in other_days:
        if changed := planner.if_valid([other if day.date == other.date else day for day in plan.days], task.brief):
            return changed
    return plan


def with_less_walking(day: Day, position: int, task: Task) -> Iterator[Day]:
    """The day with each allowed leg to that item that has less walking, the least first."""
    brief, item = task.brief, day.items[position]
    assert item.leg
    if item in brief.fixed_parts.history or item.leg.walk_meters <= _A_FEW_STEPS_METERS:
        return
    origin = next(left for left in reversed(day.items[:position]) if left.place_id or left.leg or left is day.items[0])
    ends = (place_or_spot_of(end, brief) for end in (origin, item))
    for leg in sorted(task.rules.allowed_legs(*ends), key=lambda leg: leg.walk_meters):
        if leg.walk_meters < item.leg.walk_meters:
            items: list[Item] = list(day.items)
            items[position] = item.model_copy(update={"leg": leg})
            yield day_of(day.date, items, brief)
