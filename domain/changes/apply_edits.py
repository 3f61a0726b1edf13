"""Applying edits to the saved plan. A revert comes first, then unlocks, requirement, bookings and stops."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from tripwright.domain.bookings.booked_parts import with_bookings
from tripwright.domain.bookings.ticket_fees import TicketFee
from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import fresh_item_ids
from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.changes.booking_edits import EditedBookings, apply_booking_edits, objections_from_bookings
from tripwright.domain.changes.build_intent import intent_of
from tripwright.domain.changes.carry_over_days import carry_over_days, date_shift
from tripwright.domain.changes.change_summary import field_changes
from tripwright.domain.changes.concessions import Objection, objections_from_broken_locks, objections_from_locks
from tripwright.domain.changes.edit_intent import EditIntent
from tripwright.domain.changes.edit_objections import objections_to
from tripwright.domain.changes.edited_request import edited_request, starting_point
from tripwright.domain.changes.edits import Edit, has_op, may_move_journeys, need_no_planning
from tripwright.domain.changes.history import history_of
from tripwright.domain.changes.replanning import best_dates, replan_for_edits, task_for
from tripwright.domain.changes.saved_plan import SavedPlan, content_of
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.changes.version_facts import brief_as_approved, brief_for_a_change
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.retime_fetched_legs import retime_on_fetched_legs
from tripwright.domain.planning.search_task import Task
from tripwright.domain.plans.arrangements import Arrangements
from tripwright.domain.plans.diff import with_ids_from
from tripwright.domain.plans.plan import Day, Plan
from tripwright.domain.request.field_types import MEALS
from tripwright.domain.request.fields import Fields
from tripwright.domain.route.keep_arrangements import arrangements_like

_MOST_OTHER_ARRANGEMENTS = 7


@dataclass(frozen=True)
class EditAttempt:
    """What came of some edits. With no content they can't be made valid, and the rest helps to say why."""

    brief: Brief
    days: Sequence[Day]
    """The saved ones, carried over to the brief."""
    intent: EditIntent
    objections: Sequence[Objection] = ()
    content: VersionContent | None = None
    fees: tuple[TicketFee, ...] = ()


Replanner = Callable[[Sequence[Day], EditIntent, VersionContent, Task, Planner], Plan | None]


def apply_edits(
    edits: Sequence[Edit],
    saved: SavedPlan,
    planner: Planner,
    replanner: Replanner = replan_for_edits,
    *,
    try_other_journeys: bool = False,
) -> EditAttempt:
    """With `try_other_journeys`, edits that fail are tried again with other typical journeys.

    Raises:
        InvalidArgument, NotFound, AmbiguousPlace, WrongState: for edits that make no sense.
    """
    start = starting_point(edits, saved)
    facts = saved.facts_of(start)
    edited_bookings = apply_booking_edits(
        edits, saved.content.bookings, brief_as_approved(start, facts), facts.gazetteer, saved.now
    )
    is_as_it_was = need_no_planning(edits) and edited_bookings.bookings == start.bookings
    if start.cancelled or is_as_it_was:
        return _without_planning(edits, start, edited_bookings, saved)
    stated, brief, named = edited_request(edits, start, edited_bookings, saved)
    attempts = (
        _attempt(edits, stated, brief.with_arrangements(arranged), named, edited_bookings, saved, planner, replanner)
        for arranged in _arrangements(start, stated, brief, saved, planner.today)
    )
    first = next(attempts)
    may_try_again = try_other_journeys and may_move_journeys(edits)
    if first.content or not (may_try_again and _may_fail_on_a_typical_journey(first, named)):
        return first
    return next((attempt for attempt in attempts if attempt.content), first)


def _may_fail_on_a_typical_journey(attempt: EditAttempt, named: Collection[date] | None) -> bool:
    brief = attempt.brief
    typical = (end.name for end in brief.ends.values() if end.chosen and end.chosen.source == "typical")
    dates = set(map(brief.requirement.date_of, typical))
    is_anywhere = named is None or any(visit.date is None for visit in attempt.intent.required.values())
    return bool(dates if is_anywhere else dates.intersection(named or ()))


def _arrangements(
    start: VersionContent, stated: Fields, brief: Brief, saved: SavedPlan, today: date
) -> Iterator[Arrangements]:
    """The saved ones, or the nearest that a changed request allows. Then those with other typical journeys."""
    changed, own = {change.field for change in field_changes(start.stated, stated)}, start.plan.arranged
    if not changed:
        yield own
    others = arrangements_like(own, brief, saved.facts_of(start).offers, today, changed)
    yield from islice((arranged for arranged in others if changed or arranged != own), _MOST_OTHER_ARRANGEMENTS)


def _attempt(
    edits: Sequence[Edit],
    stated: Fields,
    brief: Brief,
    named: Collection[date] | None,
    edited_bookings: EditedBookings,
    saved: SavedPlan,
    planner: Planner,
    replanner: Replanner,
) -> EditAttempt:
    start = starting_point(edits, saved)
    brief, days = carry_over_days(edits, start, brief, named, saved)
    if offset := date_shift(start.plan.days, brief):
        start = start.model_copy(update={"forgone": tuple((day + offset, what) for day, what in start.forgone)})
    brief = planner.legs.applied_to(brief)
    item_ids = fresh_item_ids(max(start.items_made, saved.content.items_made))
    intent = intent_of(edits, days, brief, instant(saved.now, brief.zone), item_ids)
    _drop_what_is_no_longer_wanted(intent, days, start.stated, brief)
    brief = brief.with_fixed_parts(replace(brief.fixed_parts, history=frozenset().union(*intent.past.values())))
    if offset and has_op(edits, "shift_dates"):
        broken = list(objections_from_locks(brief.fixed_parts, brief.language))
    else:
        broken = _locks_that_a_revert_breaks(edits, days, brief)
    booked = [*edited_bookings.refusals, *objections_from_bookings(edited_bookings.binding, brief)]
    attempt = EditAttempt(
        brief, days, intent, broken or booked or objections_to(intent, days, brief), fees=edited_bookings.fees
    )
    if attempt.objections:
        return attempt
    task = task_for(days, intent, start, brief, saved.facts_of(start).risks)
    if any(visit.date is None for visit in intent.required.values()):
        dated = _with_dates(edits, attempt, best_dates(days, intent, task, planner))
        on_those_dates = None if named is None else {*named, *(edit.date for edit in dated if edit.date)}
        brief = brief_for_a_change(start, stated, on_those_dates, saved.facts_of(start)).with_arrangements(
            brief.arranged
        )
        return _attempt(dated, stated, brief, on_those_dates, edited_bookings, saved, planner, replanner)
    if plan := replanner(days, intent, start, task, planner):
        plan = retime_on_fetched_legs(
            plan, replace(task, settled=tuple(day for day in plan.days if day in days)), planner
        )
    attempt = replace(attempt, brief=planner.legs.applied_to(brief))
    content = _content(plan, stated, attempt, start, saved, planner) if plan else None
    if content:
        booked_plan = with_bookings(content.plan, edited_bookings.bookings, attempt.brief)
        content = content.model_copy(update=_status_and_bookings(edits, start, edited_bookings) | {"plan": booked_plan})
    return replace(attempt, content=content)


def _without_planning(
    edits: Sequence[Edit], start: VersionContent, edited_bookings: EditedBookings, saved: SavedPlan
) -> EditAttempt:
    """A cancelled trip still records its refunds. They reach its plan if it is ever taken up again."""
    brief = brief_as_approved(start, saved.facts_of(start)).with_fixed_parts(
        saved.fixed_parts_after(edits, history_of(start, saved.now))
    )
    days = start.plan.days
    objections = [*edited_bookings.refusals, *_locks_that_a_revert_breaks(edits, days, brief)]
    intent = EditIntent(days, brief, instant(saved.now, brief.zone), fresh_item_ids(start.items_made))
    content = None if objections else start.model_copy(update=_status_and_bookings(edits, start, edited_bookings))
    return EditAttempt(brief, days, intent, objections, content, edited_bookings.fees)


def _locks_that_a_revert_breaks(edits: Sequence[Edit], days: Sequence[Day], brief: Brief) -> list[Objection]:
    return objections_from_broken_locks(days, brief.fixed_parts, brief.language) if has_op(edits, "revert") else []


def _status_and_bookings(
    edits: Sequence[Edit], start: VersionContent, edited_bookings: EditedBookings
) -> dict[str, object]:
    return {
        "cancelled": start.cancelled or has_op(edits, "cancel_trip"),
        "bookings": edited_bookings.bookings,
    }


def _drop_what_is_no_longer_wanted(intent: EditIntent, days: Sequence[Day], before: Fields, brief: Brief) -> None:
    """Meals and sightseeing that a changed requirement gives up. Neither is a violation, so no repair would."""
    meals = set(MEALS if before.meals is None else before.meals) - set(brief.requirement.meals)
    gives_up_sights = brief.requirement.sightseeing is False and before.sightseeing is not False
    fixed_parts = {*brief.fixed_parts.history, *(pin.item for pin in brief.fixed_parts.every_pin)}
    for pin in (pin for day in days for pin in Pin.all_of(day) if pin.item not in fixed_parts):
        item = pin.item
        is_unwanted = (item.kind == "visit" and gives_up_sights) or (item.kind == "meal" and meals & set(item.meals))
        if is_unwanted and not brief.is_a_must_visit(item.place_id):
            intent.drop(pin)


def _with_dates(edits: Sequence[Edit], attempt: EditAttempt, dates: Mapping[str, date]) -> list[Edit]:
    """An add that gave no date gets one."""
    catalog, intent = attempt.brief.catalog, attempt.intent

    def dated(edit: Edit) -> Edit:
        key = " ".join(place.place_id for place in catalog.find_any(edit.place or ""))
        return (
            edit.model_copy(update={"date": dates.get(key) or intent.required[key].date})
            if key in intent.required
            else edit
        )

    return [dated(edit) if edit.op == "add" and not edit.date else edit for edit in edits]


def _content(
    plan: Plan, stated: Fields, attempt: EditAttempt, start: VersionContent, saved: SavedPlan, planner: Planner
) -> VersionContent | None:
    """With the ids that its items had, and judged once more without the stops that only the edits require."""
    brief, before = attempt.brief, [day for day in attempt.days if day.items]
    days = with_ids_from(before, plan.days, fresh_item_ids(max(start.items_made, saved.content.items_made)))
    pairs = zip(plan.all_items(), (item for day in days for item in day.items), strict=True)
    history = [new for old, new in pairs if old in brief.fixed_parts.history]
    final = planner.if_valid(days, brief.with_fixed_parts(replace(brief.fixed_parts, history=frozenset(history))))
    if final is None:
        return None
    final = planner.legs.with_fallback_warning(final, brief)
    ids = [item.item_id for item in history]
    forgone = sorted({*start.forgone, *attempt.intent.forgone})
    removed = sorted({*start.removed, *attempt.intent.turned_down})
    return content_of(final, stated, brief, start.style, history=ids, forgone=forgone, removed=removed)
