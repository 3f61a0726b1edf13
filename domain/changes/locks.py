"""Locking and unlocking. Locks name items and days of the active version."""

from collections.abc import Iterable, Sequence
from datetime import date

from tripwright.domain.brief.locks_and_history import FixedParts, Pin
from tripwright.domain.changes.edits import Edit
from tripwright.domain.changes.find_in_plan import day_on, pin_at
from tripwright.domain.plans.plan import Day, Item, Plan
from tripwright.domain.trip.trip import Locks


def add_locks(locks: Locks, plan: Plan, item_ids: Iterable[str], dates: Iterable[date]) -> Locks:
    """Raises NotFound."""
    items = (pin_at(plan.days, item_id).item.item_id for item_id in item_ids)
    return _in_order({*locks.item_ids, *items}, {*locks.dates, *(day_on(plan.days, day).date for day in dates)}, plan)


def apply_unlocks(locks: Locks, plan: Plan, edits: Iterable[Edit]) -> Locks:
    """Unlocking a day unlocks its items too. Unlocking one item of a locked day leaves the others locked.

    Raises:
        NotFound
    """
    items, dates = set(locks.item_ids), set(locks.dates)
    for edit in (edit for edit in edits if edit.op == "unlock"):
        if edit.date:
            items -= {item.item_id for item in day_on(plan.days, edit.date).items}
            dates.discard(edit.date)
        if edit.item_id:
            if (day := pin_at(plan.days, edit.item_id).date) in dates:
                items |= {item.item_id for item in day_on(plan.days, day).items if item.is_activity}
                dates.remove(day)
            items.discard(edit.item_id)
    return _in_order(items, dates, plan)


def fixed_by_locks(locks: Locks, plan: Plan, history: frozenset[Item] = frozenset()) -> FixedParts:
    pins = tuple(pin for day in plan.days for pin in Pin.all_of(day) if pin.item.item_id in locks.item_ids)
    return FixedParts(pins, tuple(day for day in plan.days if day.date in locks.dates), history)


def carry_locks_to(plan: Plan, fixed_parts: FixedParts) -> Locks:
    """The same locks on a plan that keeps them, whose ids may differ."""
    items = {item.item_id for pin in fixed_parts.pins if (item := pin.found_in(plan.days))}
    return _in_order(items, {day.date for day in fixed_parts.days}, plan)


def mark_locked(days: Sequence[Day], fixed_parts: FixedParts) -> tuple[Day, ...]:
    locked = {item for pin in fixed_parts.every_pin if (item := pin.found_in(days))}

    def shown(day: Day) -> Day:
        items = day.items
        if locked:
            items = tuple(item.model_copy(update={"locked": True}) if item in locked else item for item in items)
        return day.model_copy(update={"items": items, "locked": fixed_parts.keeps(day)})

    return tuple(map(shown, days))


def _in_order(item_ids: set[str], dates: set[date], plan: Plan) -> Locks:
    ordered = tuple(item.item_id for item in plan.all_items() if item.item_id in item_ids)
    return Locks(item_ids=ordered, dates=tuple(sorted(dates)))
