"""A day that is too tiring: without the sights that give least for their effort, and with rides for long walks."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.money_in_meals import party_meal_price
from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.less_walking import first_valid_with, with_less_walking
from tripwright.domain.changes.on_the_way import detour_minutes, spots_around
from tripwright.domain.core.dates_and_times import instant, local, minute_of_day, round_up
from tripwright.domain.places.place import Place
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.repair import as_an_edit_of, fill_days
from tripwright.domain.planning.search_task import KeptStop, Task
from tripwright.domain.plans.day_use import DayUse
from tripwright.domain.plans.plan import Day, Item, Plan, minutes_of

# Effort is in minutes at sights and on the way, and each kilometre on foot adds some.
_MINUTES_A_KM_ON_FOOT = 15
_SHARE_TO_SAVE, _SHARE_THAT_SPARES_A_HEADLINE, _LEAST_SHARE_SAVED = 0.25, 0.12, 0.04
_LONG_WALK_METERS, _LONG_WAIT, _LONGEST_DETOUR_FOR_A_MEAL = 900, 60, 25


def _effort_of(day: Day) -> float:
    on_the_way = sum(leg.minutes for leg in day.legs)
    return DayUse.of(day).active_minutes + on_the_way + _MINUTES_A_KM_ON_FOOT * day.walk_meters / 1000


def lightened(plan: Plan, when: date, asked_for: Collection[str], task: Task, planner: Planner) -> Plan | None:
    """None if the day can't be made lighter. The places `asked_for` stay, as must-visits and locked items do."""
    brief, day = task.brief, day_on(plan.days, when)
    visits = _free_visits(day, task)
    dropped, share = _to_drop([v for v in visits if not _must_stay(v, asked_for, brief)], day, task)
    lighter = plan
    for hurries in (share < _SHARE_THAT_SPARES_A_HEADLINE, False):
        if found := _without(dropped, day, plan, task, planner, hurries=hurries):
            lighter = found
            break
    lighter = _with_rides_for_long_walks(lighter, when, task, planner)
    is_lighter = _effort_of(day_on(lighter.days, when)) <= (1 - _LEAST_SHARE_SAVED) * _effort_of(day)
    return lighter if is_lighter else None


def _free_visits(day: Day, task: Task) -> list[Item]:
    return [item for item in day.items if item.kind == "visit" and item not in task.fixed_items]


def _must_stay(visit: Item, asked_for: Collection[str], brief: Brief) -> bool:
    return visit.place_id in asked_for or brief.is_a_must_visit(visit.place_id)


def _to_drop(visits: Sequence[Item], day: Day, task: Task) -> tuple[list[Item], float]:
    """With the share of the day's effort that this saves. The day keeps its best sight, and wished ones go last."""
    brief, whole = task.brief, max(1, _effort_of(day))
    places = {visit: brief.catalog.places[visit.place_id or ""] for visit in visits}
    prizes = {visit: task.sight_prizes.of(place, day.date) for visit, place in places.items()}
    efforts = {visit: _effort_for(visit, day, task) for visit in visits}
    if visits and len(visits) == sum(item.kind == "visit" for item in day.items):
        visits = sorted(visits, key=prizes.__getitem__)[:-1]
    dropped, saved = [], 0.0
    is_valued = {visit: place.is_headline or task.taste.fit(place, day.date) > 0 for visit, place in places.items()}
    for visit in sorted(visits, key=lambda visit: (is_valued[visit], prizes[visit] / efforts[visit])):
        if saved >= (_SHARE_THAT_SPARES_A_HEADLINE if is_valued[visit] else _SHARE_TO_SAVE):
            break
        dropped.append(visit)
        saved += efforts[visit] / whole
    return dropped, saved


def _effort_for(visit: Item, day: Day, task: Task) -> float:
    on_foot = _MINUTES_A_KM_ON_FOOT * visit.walk_meters / 1000
    return max(1, minutes_of(visit, task.brief.zone) + _detour_for(visit, day, task) + on_foot)


def _detour_for(stop: Item, day: Day, task: Task) -> int:
    brief, place = task.brief, task.brief.catalog.places[stop.place_id or ""]
    before, after = spots_around(day, instant(stop.start, brief.zone), instant(stop.end, brief.zone), brief)
    return detour_minutes(before, place, after, task)


def _without(
    dropped: Sequence[Item], day: Day, plan: Plan, task: Task, planner: Planner, *, hurries: bool
) -> Plan | None:
    """The rest keeps its order and closes up. The hours saved go to an early evening, or a rest at the lodging."""
    brief, task = task.brief, as_an_edit_of(plan.days, task)
    left = day.model_copy(update={"items": tuple(item for item in day.items if item not in dropped)})
    gone = {item.place_id for item in (*dropped, *(_restaurants_off_the_way(left, task) if dropped else ()))}
    changes_from = -math.inf if hurries else min((instant(i.start, brief.zone) for i in dropped), default=math.inf)
    kept = [
        _closed_up(stop, stop.place, hurries=hurries)
        if stop.kind == "visit" and (stop.start or 0) > changes_from
        else stop
        for stop in task.kept_stops
        if stop.date == day.date and stop.place and stop.kind != "rest" and stop.place.place_id not in gone
    ]
    kept += (stop for stop in task.kept_stops if stop.date == day.date and _is_an_early_meal_nearby(stop, brief))
    sights = [stop.place.place_id for stop in kept if stop.place and stop.kind == "visit"]
    visits = [item for item in day.items if item.kind == "visit"] or day.items
    hours = instant(visits[0].start, brief.zone), instant(visits[-1].end, brief.zone)
    task = replace(
        task,
        kept_stops=tuple(kept),
        barred=task.barred | brief.unless_required(p.place_id for p in brief.catalog.of_kind("sight")) - set(sights),
        order={day.date: sights},
        only_between=dict.fromkeys(sights, hours),
        most_active={day.date: DayUse.of(left).active_minutes - (_minutes_to_hurry_by(left, task) if hurries else 0)},
    )
    found = fill_days(plan.days, [day.date], task, planner, has_few_places=True)
    if found and _has_a_long_wait(day_on(found.days, day.date), brief):
        # After a rest at the lodging, dinner is better had near it.
        by_day = tuple(s for s in kept if s.meals != ("dinner",) or not s.place or (s.start or 0) < hours[1])
        rested = replace(task, rest_days=frozenset([day.date]), kept_stops=by_day)
        return fill_days(plan.days, [day.date], rested, planner, has_few_places=True) or found
    return found


def _is_an_early_meal_nearby(stop: KeptStop, brief: Brief) -> bool:
    """At the city's usual time, it would make the day longer."""
    if stop.place or not stop.meals or stop.start is None:
        return False
    return minute_of_day(local(stop.start, brief.zone)) < brief.meal_times.usual(stop.meals[0])[0]


def _closed_up(stop: KeptStop, place: Place, *, hurries: bool) -> KeptStop:
    usual = place.shortest_minutes if hurries else place.usual_minutes
    return stop._replace(start=None, minutes=min(usual, stop.minutes or usual), meals=())


def _minutes_to_hurry_by(day: Day, task: Task) -> int:
    """Without a limit, the shortened visits would be drawn out to fill the day again."""
    places, zone = task.brief.catalog.places, task.brief.zone
    visits = (visit for visit in _free_visits(day, task) if not visit.meals)
    return sum(max(0, minutes_of(v, zone) - round_up(places[v.place_id or ""].shortest_minutes)) for v in visits)


def _restaurants_off_the_way(day: Day, task: Task) -> list[Item]:
    """They were chosen for a sight that is gone. Each may still be chosen again."""
    meals = (item for item in day.items if item.kind == "meal" and item.place_id)
    return [item for item in meals if _detour_for(item, day, task) > _LONGEST_DETOUR_FOR_A_MEAL]


def _has_a_long_wait(day: Day, brief: Brief) -> bool:
    lodging = day.items[-1]
    rests = (item for item in day.items if item.kind == "rest" and (item.lat, item.lon) != (lodging.lat, lodging.lon))
    return any(minutes_of(item, brief.zone) >= _LONG_WAIT for item in rests)


def _with_rides_for_long_walks(plan: Plan, when: date, task: Task, planner: Planner) -> Plan:
    """Where the ride takes no longer, and costs no more than a meal."""
    for position, item in enumerate(day_on(plan.days, when).items):
        if item.leg and item.leg.walk_meters >= _LONG_WALK_METERS:
            day = day_on(plan.days, when)
            cheap = (
                d for d in with_less_walking(day, position, task) if d.cost - day.cost <= party_meal_price(task.brief)
            )
            plan = first_valid_with(cheap, plan, task, planner)
    return plan
