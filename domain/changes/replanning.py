"""From an intent to valid days, planning again only those that it touches or that a changed requirement breaks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.changes.edit_intent import EditIntent
from tripwright.domain.changes.fill_gaps import with_gap_filled
from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.history import outdated_from
from tripwright.domain.changes.lighter_day import lightened
from tripwright.domain.changes.lost_sights import with_lost_sights_replaced
from tripwright.domain.changes.other_meal import with_another_restaurant
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.tags import tag_for
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.repair import fill_days, repair, replan
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.taste import Taste
from tripwright.domain.plans.plan import Day, Plan, minutes_of
from tripwright.domain.request.field_types import MustVisit
from tripwright.domain.request.styles import DayPace
from tripwright.domain.validation.validator import validate
from tripwright.domain.weather.risks import Risk

_WORTH_FILLING = 180
_LONGEST_DETOUR_METERS = 15_000
_EXPOSURES = frozenset({"indoor", "outdoor"})


def best_dates(days: Sequence[Day], intent: EditIntent, task: Task, planner: Planner) -> dict[str, date]:
    """For each added stop with no date, the day that suits it best, by one search in which all days are open."""
    brief = task.brief
    free = [frame.date for frame in task.frames]
    plan = replan(days, free, task, planner) if free else None
    dates = {}
    for key, visit in intent.required.items():
        if visit.date is None:
            places = [brief.catalog.places[place_id] for place_id in visit.any_of or ()]
            chosen = (
                d.date for d in (plan.days if plan else ()) if any(s.place_id in (visit.any_of or ()) for s in d.stops)
            )
            open_on = (day for day in free if any(brief.windows(place, day) != () for place in places))
            dates[key] = next(chosen, None) or next(open_on, days[-1].date)
    return dates


def replan_for_edits(
    days: Sequence[Day], intent: EditIntent, content: VersionContent, task: Task, planner: Planner
) -> Plan | None:
    """`days` are the content's, carried over to the task's brief. None if no valid plan does what is asked."""
    brief = task.brief
    verdict = validate(days, brief.as_stated(), planner.today)
    taken = intent.to_repair | {day.date for day in task.settled}
    new_days = {day.date for day in days if not day.items} - taken
    longer_days = _made_hours_longer(days, brief) - taken
    gaps = new_days | longer_days
    newly_without_a_break = {w.date for w in verdict.warnings if w.code in ("missing_meal", "missing_rest") and w.date}
    newly_without_a_break -= {w.date for w in content.plan.warnings if w.code in ("missing_meal", "missing_rest")}
    broken = (
        intent.to_repair
        | gaps
        | newly_without_a_break
        | {finding.date for finding in verdict.violations if finding.date}
    )
    broken |= {day.date for day in days if outdated_from(day, brief) is not None}
    broken &= set(brief.requirement.dates)
    if verdict.violations:
        plan = repair(days, broken, task, planner)
    elif free := broken - {day.date for day in task.settled}:
        plan = replan(days, free, task, planner)
    else:
        plan = planner.if_valid(days, task.brief)
    if plan is None:
        return None
    plan = _with_new_sights(plan, new_days, longer_days, task, planner)
    for day, prefer in intent.to_plan_anew.items():
        plan = _plan_anew(plan, day, prefer, task, planner) or plan
    plan = _with_what_is_left_to_choose(
        with_lost_sights_replaced(plan, days, intent, task, planner), intent, task, planner
    )
    return plan if plan and all(_has_its_length(visit, plan, brief) for visit in intent.required.values()) else None


def _with_what_is_left_to_choose(plan: Plan, intent: EditIntent, task: Task, planner: Planner) -> Plan | None:
    """Lighter days, other restaurants and sights for free hours. None if a day or a gap can't be as asked."""
    for day in sorted(intent.to_lighten):
        removed = (intent.changed[item_id] for item_id in intent.removed)
        lost_a_visit = any(pin.date == day and pin.item.kind == "visit" for pin in removed)
        if lighter := lightened(plan, day, intent.wanted, task, planner):
            dropped = {i.place_id or "" for i in plan.all_items()} - {i.place_id for i in lighter.all_items()}
            plan, task = lighter, replace(task, barred=task.barred | dropped)
        elif not lost_a_visit:
            return None
    for meal in intent.other_meals.values():
        plan = with_another_restaurant(plan, meal, task, planner) or plan
    for gap in intent.gaps.values():
        if not (filled := with_gap_filled(plan, gap, task, planner)):
            return None
        plan = filled
    return plan


def task_for(
    days: Sequence[Day], intent: EditIntent, content: VersionContent, brief: Brief, risks: tuple[Risk, ...]
) -> Task:
    fixed_starts, touched = intent.fixed_starts, intent.touched
    done = {item.item_id for past in intent.past.values() for item in past} - intent.changed.keys()
    task = Task.of(brief.also_requiring(intent.required.values()))
    over = [
        day for day in days if day.items and brief.fixed_parts.history.issuperset(day.items) and day.date not in touched
    ]
    return replace(
        task,
        day_pace=DayPace.of(content.style, brief.requirement),
        settled=tuple({day.date: day for day in (*task.settled, *over)}.values()),
        earlier=tuple(day for day in days if day.items),
        kept_stops=tuple(kept for item_id, kept in intent.kept_stops.items() if item_id not in done),
        pins=tuple(dict.fromkeys((*intent.pins.values(), *task.pins, *intent.past_pins))),
        risks=risks,
        begun=fixed_starts,
        not_before=intent.not_before,
        barred=intent.turned_down | brief.unless_required(set(content.removed) - intent.wanted),
        forgone=frozenset({*content.forgone, *intent.forgone}),
        order={day: [place for key in keys for place in intent.places_of(key)] for day, keys in intent.orders.items()},
    )


def _with_new_sights(plan: Plan, new_days: set[date], longer_days: set[date], task: Task, planner: Planner) -> Plan:
    """Hours that a changed journey frees get only sights near the way, and on a business trip none unless asked for."""
    requirement = task.brief.requirement
    task = replace(task, kept_stops=tuple(kept for kept in task.kept_stops if kept.place), earlier=())
    if new_days:
        plan = fill_days(plan.days, new_days, task, planner) or plan
    if requirement.purpose == "business" and not requirement.sightseeing:
        return plan
    for frame in (frame for frame in task.brief.frames if frame.date in longer_days):
        planned = {item.place_id for item in plan.all_items()}
        too_far = _far_from_the_way(frame, task.brief) - planned
        plan = fill_days(plan.days, [frame.date], replace(task, barred=task.barred | too_far), planner) or plan
    return plan


def _far_from_the_way(frame: Frame, brief: Brief) -> set[str]:
    """The sights that are a long detour between a day's two ends, for someone with luggage."""
    longest = meters_between(frame.first, frame.last) + _LONGEST_DETOUR_METERS
    return {
        sight.place_id
        for sight in brief.catalog.of_kind("sight")
        if meters_between(frame.first, sight) + meters_between(sight, frame.last) > longest
    }


def _made_hours_longer(days: Sequence[Day], brief: Brief) -> set[date]:
    """By an earlier arrival or a later departure."""
    roomier = set()
    for day, frame in zip(days, brief.frames, strict=True):
        if day.items and (first := day.items[0]).kind == "arrival":
            begins = frame.arrival.time if frame.arrival else frame.opens
            if instant(first.start, brief.zone) - begins >= _WORTH_FILLING:
                roomier.add(day.date)
        if day.items and (last := day.items[-1]).kind == "departure":
            ends = frame.departure.time if frame.departure else frame.closes
            if ends - instant(last.end, brief.zone) >= _WORTH_FILLING:
                roomier.add(day.date)
    return roomier


def _plan_anew(plan: Plan, day: date, prefer: Collection[str], task: Task, planner: Planner) -> Plan | None:
    """Stops that suit the preference stay. With none, the day is steered away from what it had."""
    brief = task.brief
    suited = {brief.catalog.whole(place).place_id for word in prefer for place in brief.catalog.meant_by(word)}
    needed = {
        place_id
        for must_visit in brief.required_visits
        if not must_visit.stated.tag
        for place_id in must_visit.place_ids
    }
    had = day_on(plan.days, day)
    interests = (*(brief.requirement.interests or ()), *prefer)
    fresh = replace(
        task,
        taste=Taste(brief.under(brief.requirement.model_copy(update={"interests": interests}))),
        kept_stops=tuple(kept for kept in task.kept_stops if kept.place and kept.place.place_id in suited),
        earlier=(),
        already_offered=frozenset(stop.place_id or "" for stop in had.stops) - suited,
    )
    if _EXPOSURES.intersection(map(tag_for, prefer)):
        unsuited = {place.place_id for place in brief.catalog.of_kind("sight")} - suited - needed
        if strict := fill_days(plan.days, [day], replace(fresh, barred=task.barred | unsuited), planner):
            return strict
    return fill_days(plan.days, [day], fresh, planner)


def _has_its_length(visit: MustVisit, plan: Plan, brief: Brief) -> bool:
    """The search takes a stated length as a minimum, so a longer must-visit at the same place could overrule it."""
    stops = (stop for day in plan.days if day.date == visit.date for stop in day.stops)
    lengths = {minutes_of(stop, brief.zone) for stop in stops if stop.place_id in (visit.any_of or ())}
    return visit.minutes is None or visit.minutes in lengths
