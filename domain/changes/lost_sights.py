"""Making up for sights that turn out to be shut or seen: a great one gets another day, and the hours get others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.changes.edit_intent import EditIntent
from tripwright.domain.changes.edit_objections import is_said_to_be_closed_or_seen
from tripwright.domain.changes.fill_gaps import Gap, with_gap_filled
from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.on_the_way import keeps_its_stops
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.place import Place
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.repair import as_an_edit_of, replan
from tripwright.domain.planning.search_task import Task
from tripwright.domain.plans.day_use import DayUse
from tripwright.domain.plans.plan import Day, Item, Plan, minutes_of
from tripwright.domain.request.field_types import MustVisit

_MOST_DAYS_TRIED, _POINTS_A_KM_OFF_THE_WAY = 2, 60
_MINUTES_FULLER, _WORTH_FILLING, _MINUTES_THE_NEXT_STOP_MAY_WAIT = 45, 40, 15


def with_lost_sights_replaced(
    plan: Plan, before: Sequence[Day], intent: EditIntent, task: Task, planner: Planner
) -> Plan:
    past = {item for item in task.brief.fixed_parts.history if item.item_id not in intent.dropped}
    pins = (pin for day in before if day not in task.settled for pin in Pin.all_of(day) if pin.item not in past)
    lost = [(pin, place) for pin in pins if (place := _closed_or_seen(pin, task))]
    for pin, place in lost:
        is_planned = any(item.place_id == place.place_id for item in plan.all_items())
        if _is_worth_another_day(place, task) and not is_planned:
            plan = _on_another_day(plan, place, day_on(before, pin.date), task, planner) or plan
    for when in dict.fromkeys(pin.date for pin, _ in lost):
        was, now = day_on(before, when), day_on(plan.days, when)
        if DayUse.of(was).active_minutes - DayUse.of(now).active_minutes >= _WORTH_FILLING:
            gap = _hours_left_by([pin for pin, _ in lost if pin.date == when], was, task)
            gap = gap._replace(start=max(gap.start, task.not_before or gap.start))
            no_fuller = replace(task, most_active={when: DayUse.of(was).active_minutes + _MINUTES_FULLER})
            plan = with_gap_filled(plan, gap, no_fuller, planner) or plan
    return plan


def _closed_or_seen(pin: Pin, task: Task) -> Place | None:
    brief, place = task.brief, task.brief.place(pin.item.place_id)
    if not place or pin.item.kind != "visit":
        return None
    return (
        place
        if brief.windows(place, pin.date) == () or is_said_to_be_closed_or_seen(pin.item, pin.date, brief)
        else None
    )


def _is_worth_another_day(place: Place, task: Task) -> bool:
    return _is_wanted(place, task) and not task.limits.is_banned(place) and place.place_id not in task.barred


def _is_wanted(place: Place, task: Task) -> bool:
    return place.is_headline or place.place_id in task.taste.named


def _on_another_day(plan: Plan, place: Place, was: Day, task: Task, planner: Planner) -> Plan | None:
    """On the day that gives up least for it, whose sights then go to the day that it `was` on as far as they fit.

    None if each day would give up more than it is worth.
    """
    brief = task.brief
    open_on = {frame.date for frame in task.frames if brief.windows(place, frame.date) != ()}
    trades = (_room_for(place, day, task) for day in plan.days if day.date in open_on)
    for _, day, given_up in sorted(filter(None, trades), key=lambda trade: trade.cost)[:_MOST_DAYS_TRIED]:
        if moved := _with_visit(plan, place, day, given_up, task, planner):
            for other in (brief.catalog.places[item.place_id or ""] for item in reversed(given_up)):
                now = day_on(moved.days, was.date)
                room = DayUse.of(was).active_minutes - DayUse.of(now).active_minutes + _MINUTES_FULLER
                if other.usual_minutes <= room and brief.windows(other, was.date) != ():
                    moved = _with_visit(moved, other, now, (), task, planner) or moved
            return moved
    return None


def _with_visit(
    plan: Plan, place: Place, day: Day, given_up: Sequence[Item], task: Task, planner: Planner
) -> Plan | None:
    """None if the day would lose more than that."""
    wanted = MustVisit(any_of=(place.place_id,), date=day.date, minutes=place.usual_minutes)
    task, gone = as_an_edit_of(plan.days, task), {item.place_id for item in given_up}
    kept = tuple(stop for stop in task.kept_stops if not (stop.place and stop.place.place_id in gone))
    task = replace(task, brief=task.brief.also_requiring([wanted]), kept_stops=kept)
    found = replan(plan.days, [day.date], task, planner)
    left = day.model_copy(update={"items": tuple(item for item in day.items if item not in given_up)})
    return found if found and keeps_its_stops(day_on(found.days, day.date), left) else None


class _Trade(NamedTuple):
    cost: float
    day: Day
    given_up: Sequence[Item]


def _room_for(place: Place, day: Day, task: Task) -> _Trade | None:
    """The day's least sights make room, so that it gets little fuller than it was or than the pace allows."""
    brief, fixed = task.brief, task.fixed_items
    visits = {i: brief.catalog.places[i.place_id] for i in day.items if i.kind == "visit" and i.place_id}
    prizes = {
        item: task.sight_prizes.of(sight, day.date)
        for item, sight in visits.items()
        if not (item in fixed or _is_wanted(sight, task) or brief.is_a_must_visit(sight.place_id))
    }
    spare = task.day_pace.full_day - DayUse.of(day).active_minutes - sum(leg.minutes for leg in day.legs)
    room, given_up = _MINUTES_FULLER + (max(0, spare) if day.date in brief.whole_days else 0), []
    for item in sorted(prizes, key=prizes.__getitem__):
        if room < place.usual_minutes:
            given_up.append(item)
            room += minutes_of(item, brief.zone) + (item.leg.minutes if item.leg else 0)
    lost = sum(prizes[item] for item in given_up)
    if room < place.usual_minutes or lost >= task.sight_prizes.of(place, day.date):
        return None
    km = min((meters_between(place, item) for item in day.items if item.place_id), default=0) / 1000
    return _Trade(lost + _POINTS_A_KM_OFF_THE_WAY * km, day, given_up)


def _hours_left_by(lost: Sequence[Pin], day: Day, task: Task) -> Gap:
    """From the stop before the first of them to the stop after the last."""
    zone = task.brief.zone
    first, last = day.items.index(lost[0].item), day.items.index(lost[-1].item)
    start = next(item.end for item in reversed(day.items[:first]) if item.place_id)
    end = next(item.start for item in day.items[last + 1 :] if item.place_id)
    return Gap(day.date, instant(start, zone), instant(end, zone) + _MINUTES_THE_NEXT_STOP_MAY_WAIT)
