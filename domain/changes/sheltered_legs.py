"""A repair for the weather never makes anyone walk further in it than the plan did before."""

from collections.abc import Sequence
from itertools import pairwise

from tripwright.domain.changes.less_walking import first_valid_with, with_less_walking
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.places.legs import Leg
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.search_task import Task
from tripwright.domain.plans.plan import Day, Plan


def with_sheltered_legs(plan: Plan, before: Sequence[Day], task: Task, planner: Planner) -> Plan:
    """Each leg that is more exposed than before takes the mode with the least walking that keeps the plan valid."""
    for number, was in enumerate(before):
        exposed = _exposed_legs(plan.days[number], task)
        for position in sorted(exposed, key=lambda position: -exposed[position].walk_meters):
            if plan.days[number] != was and _is_more_exposed(plan.days[number], position, was, task):
                plan = first_valid_with(with_less_walking(plan.days[number], position, task), plan, task, planner)
    return plan


def _exposed_legs(day: Day, task: Task) -> dict[int, Leg]:
    """By the position of the item that each leads to."""
    zone, risks = task.brief.zone, [risk for risk in task.risks if risk.may_spoil("outdoor")]
    return {
        position: item.leg
        for position, (left, item) in enumerate(pairwise(day.items), 1)
        if item.leg
        and any(
            risk.overlaps(instant(left.end, zone), instant(item.start, zone)) and risk.is_at(left, item)
            for risk in risks
        )
    }


def _is_more_exposed(day: Day, position: int, was: Day, task: Task) -> bool:
    """Than the leg to the same place was, or else the day's worst; or the day as a whole is."""
    now, then = _exposed_legs(day, task), _exposed_legs(was, task)
    place_id = day.items[position].place_id
    to_the_same_place = [item.leg for item in was.items if item.leg and place_id and item.place_id == place_id]
    most = max((leg.walk_meters for leg in to_the_same_place or then.values()), default=0)
    walked_now, walked_then = (sum(leg.walk_meters for leg in legs.values()) for legs in (now, then))
    return now[position].walk_meters > most or walked_now > walked_then
