"""The least change that keeps a saved plan out of bad weather: another order, another day, or something indoors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.changes.apply_edits import apply_edits
from tripwright.domain.changes.concessions import as_one_way_out, dropping
from tripwright.domain.changes.edit_intent import EditIntent
from tripwright.domain.changes.edits import Edit, WayOut
from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.proposal import PlanChange
from tripwright.domain.changes.propose import propose
from tripwright.domain.changes.route_edits import replan_stages_with
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.changes.sheltered_legs import with_sheltered_legs
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.changes.weather_impact import affected_stops
from tripwright.domain.changes.weather_log import AffectedStop
from tripwright.domain.core.language import Language
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.repair import as_an_edit_of, fill_days, replan
from tripwright.domain.planning.search_modes import BadWeather
from tripwright.domain.planning.search_task import Task
from tripwright.domain.plans.day_use import DayUse
from tripwright.domain.plans.plan import Day, Plan
from tripwright.domain.weather.outlook import exposed_stops

_MOST_OTHER_DAYS, _MOST_OPTIONS = 4, 3
# In minutes at sights: how much fuller a day may get, what loss calls for a replacement, and what needs none.
_MINUTES_FULLER = 45
_WORTH_REPLACING, _ENOUGH_FOR_A_DAY = 60, 240
# No museum fits in the time of a short stroll.
_LEAST_ROOM_INDOORS = 120


class Repair(NamedTuple):
    proposal: PlanChange | None
    stuck: list[AffectedStop]
    """What it leaves in the weather, each with the traveller's options."""


def repair_for_weather(saved: SavedPlan, planner: Planner) -> Repair:
    language = saved.content.language
    if saved.content.plan.stages:
        exposed = {stop.item_id for stop in affected_stops(saved.content, saved)}
        content = replan_stages_with(exposed, saved, planner, _repair_exposed_days)
    else:
        content = apply_edits([], saved, planner, _repair_exposed_days).content
    proposal = (
        saved.change_to(content, language.say("按天气预报调整。", "Adjust to the forecast.")) if content else None
    )
    proposal = proposal if proposal and proposal.changes.changed_dates else None
    stuck = affected_stops(proposal.content if proposal else saved.content, saved)
    planner.legs.close()
    for index, stop in enumerate(stuck[:_MOST_OPTIONS]):
        stuck[index] = stop.model_copy(update={"options": tuple(_options(stop, saved, language, planner))})
    return Repair(proposal, stuck)


def _repair_exposed_days(
    days: Sequence[Day], intent: EditIntent, content: VersionContent, task: Task, planner: Planner
) -> Plan | None:
    task, current = replace(task, bad_weather=BadWeather.FORBIDDEN), list(days)
    for when in [day.date for day in days if day not in task.settled]:
        if not (exposed := _movable_exposed_stops(day_on(current, when), task)):
            continue
        plan = _repair_day(current, when, task, planner)
        must_visits = [pin for pin in exposed if task.brief.is_a_must_visit(pin.item.place_id)]
        if plan is None and 0 < len(must_visits) < len(exposed):
            # A must-visit with no hour of good weather stays, and the rest of its day is still repaired.
            plan = _repair_day(current, when, replace(task, pins=(*task.pins, *must_visits)), planner)
        if plan:
            current = list(plan.days)
    plan = planner.if_valid(current, task.brief)
    return plan and with_sheltered_legs(plan, days, task, planner)


def _movable_exposed_stops(day: Day, task: Task) -> list[Pin]:
    brief, fixed = task.brief, task.fixed_items
    stops = exposed_stops([day], task.risks, brief.place, brief.zone)
    return [
        Pin(day.date, e.item, "between")
        for e in stops
        if e.item.is_visit_or_restaurant and e.exposure != "unknown" and e.item not in fixed
    ]


def _unexposed_sights(day: Day, task: Task) -> list[str]:
    exposed = [pin.item for pin in _movable_exposed_stops(day, task)]
    return [item.place_id or "" for item in day.items if item.kind == "visit" and item not in exposed]


class _Rearrangement(NamedTuple):
    plan: Plan
    dates: list[date]
    """Those that were planned again."""
    is_comfortable: bool
    sights_kept: int


def _repair_day(days: Sequence[Day], when: date, task: Task, planner: Planner) -> Plan | None:
    """None if a stop would go with nothing in its place, from a day that has little else."""
    task = as_an_edit_of(days, task)
    if not (best := _best_rearrangement(days, when, task, planner)):
        return None
    plan, had = best.plan, {day.date: DayUse.of(day).active_minutes for day in days}
    loses_a_sight = best.sights_kept < len(_sights_of(days))
    replanned = (day for day in plan.days if day.date in best.dates)
    thin = [day.date for day in replanned if had[day.date] - DayUse.of(day).active_minutes >= _WORTH_REPLACING]
    if (thin or loses_a_sight) and (filled := _with_something_indoors(plan, thin or [when], had, task, planner)):
        return filled
    if loses_a_sight and DayUse.of(day_on(plan.days, when)).active_minutes < _ENOUGH_FOR_A_DAY:
        return None
    return plan


def _best_rearrangement(days: Sequence[Day], when: date, task: Task, planner: Planner) -> _Rearrangement | None:
    """That day alone, then with each of the nearest other days, and last with the other day allowed to lose a sight."""
    others = [day.date for day in days if day.date != when and day not in task.settled]
    pairs = [[when, other] for other in sorted(others, key=lambda other: abs(other - when))[:_MOST_OTHER_DAYS]]
    tries = [([when], False), *((pair, False) for pair in pairs), *((pair, True) for pair in pairs)]
    sights, best = _sights_of(days), None
    for dates, other_may_lose in tries:
        if best and best.is_comfortable and (other_may_lose or best.sights_kept == len(sights)):
            break
        protected: set[str] = set()
        if not other_may_lose:
            protected = {place_id for day in days if day.date in dates[1:] for place_id in _unexposed_sights(day, task)}
        if plan := replan(days, dates, replace(task, top_priority=frozenset(protected)), planner):
            kept = len(sights & {item.place_id for item in plan.all_items()})
            found = _Rearrangement(plan, dates, not _is_overfilled(plan, days, dates, task), kept)
            if best is None or (found.is_comfortable, kept) > (best.is_comfortable, best.sights_kept):
                best = found
    return best


def _is_overfilled(plan: Plan, days: Sequence[Day], free: Sequence[date], task: Task) -> bool:
    """Whether a day lost a meal, or has more than the fullest had, counting each visit at its usual length."""

    def load(day: Day) -> int:
        places = (task.brief.place(item.place_id) for item in day.items if item.kind == "visit")
        return sum(place.usual_minutes for place in places if place) + sum(leg.minutes for leg in day.legs)

    def meals(day: Day) -> int:
        return sum(len(item.meals) for item in day.items)

    pairs = [(old, new) for old, new in zip(days, plan.days, strict=True) if old.date in free]
    fullest = max(task.day_pace.full_day, *(load(old) for old, _ in pairs)) + _MINUTES_FULLER
    return any(load(new) > fullest or meals(new) < meals(old) for old, new in pairs)


def _with_something_indoors(
    plan: Plan, dates: Sequence[date], had: dict[date, int], task: Task, planner: Planner
) -> Plan | None:
    """The plan with more indoor sights on those dates, of those that can still be booked. None if none fits."""
    unfit = {place.place_id for place in task.brief.catalog.of_kind("sight") if place.exposure != "indoor"}
    planned = {item.place_id or "" for item in plan.all_items()}
    room = {
        day: max(had[day] + _MINUTES_FULLER, DayUse.of(day_on(plan.days, day)).active_minutes + _LEAST_ROOM_INDOORS)
        for day in dates
    }
    filled = fill_days(
        plan.days,
        dates,
        replace(as_an_edit_of(plan.days, task), barred=task.barred | (unfit - planned), most_active=room),
        planner,
    )
    has_more = filled and any(item.kind == "visit" and item.place_id not in planned for item in filled.all_items())
    return filled if has_more else None


def _sights_of(days: Sequence[Day]) -> set[str | None]:
    return {item.place_id for day in days for item in day.items if item.kind == "visit"}


def _options(stop: AffectedStop, saved: SavedPlan, language: Language, planner: Planner) -> Iterator[WayOut]:
    say, name = language.say, stop.name
    if stop.cause == "locked":
        message = say(f"解锁{name}，再查一次天气。", f"Unlock {name}, then check the weather again.")
        yield WayOut(message=message, edits=(Edit(op="unlock", item_id=stop.item_id),))
    if stop.cause == "unknown_exposure":
        zh, en = (
            f"用 add_places 说明{name}在室内还是室外，再查一次天气。",
            f"Say through add_places whether {name} is indoors, then check again.",
        )
        yield WayOut(message=say(zh, en), edits=())
    if all(item.item_id != stop.item_id for item in saved.content.plan.all_items()):
        return
    drop = dropping(stop.item_id, name, language)
    answer = propose(drop.edits, saved, planner)
    if not isinstance(answer, Blocked):
        yield as_one_way_out([drop], language)
    elif answer.ways_out:
        yield as_one_way_out([drop, answer.ways_out[0]], language)
