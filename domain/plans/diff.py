"""What differs between two plans of one trip."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from itertools import count, repeat

from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import Date, Moment
from tripwright.domain.core.money import Money, total
from tripwright.domain.plans.plan import Day, Item

DatedItem = tuple[date, Item]

_NEARNESS = ("time", "day", "trip")


class Difference(Model):
    """An item as it is now, with what it was before; a removed one as it was."""

    item_id: str
    name: str
    kind: str
    date: Date
    start: Moment
    end: Moment
    was_date: Date | None = None
    was_start: Moment | None = None
    was_end: Moment | None = None
    mode: str | None = None
    was_mode: str | None = None


class Diff(Model):
    added: tuple[Difference, ...]
    removed: tuple[Difference, ...]
    moved: tuple[Difference, ...]
    """To another day."""
    retimed: tuple[Difference, ...]
    rerouted: tuple[Difference, ...] = ()
    """Reached by another mode."""
    changed_dates: tuple[Date, ...]
    cost_delta: Money


def counterparts(old: Sequence[Day], new: Sequence[Day]) -> dict[str, DatedItem]:
    """For each id in `new`, the same thing in `old`: at the same time, else on the same day, else anywhere."""
    matched: dict[str, DatedItem] = {}
    free = {item.item_id: (day.date, item) for day in old for item in day.items}
    for nearness in _NEARNESS:
        waiting: dict[Hashable, list[str]] = {}
        for day in old:
            for item in day.items:
                if item.item_id in free:
                    waiting.setdefault(_identity(day, item, nearness), []).append(item.item_id)
        for day in new:
            for item in day.items:
                if item.item_id not in matched and (ids := waiting.get(_identity(day, item, nearness))):
                    matched[item.item_id] = free.pop(ids.pop(0))
    return matched


def _identity(day: Day, item: Item, nearness: str) -> Hashable:
    when = {"time": (day.date, item.start, item.end), "day": day.date, "trip": None}[nearness]
    if item.place_id and item.is_activity:
        return item.kind, item.place_id, item.name if item.kind == "event" else None, when
    where = item.name if item.is_in_another_area else item.place_id
    return item.kind, where, item.meals, when or day.date, item is day.items[0], item is day.items[-1]


def with_ids_from(old: Sequence[Day], new: Sequence[Day], fresh_ids: Iterator[str]) -> list[Day]:
    """What was there before keeps its id, and the rest get new ones."""
    numbers = map(str, count())
    new = [_with_ids(day, numbers) for day in new]
    was = counterparts(old, new)
    ids = (was[item.item_id][1].item_id if item.item_id in was else next(fresh_ids) for _, item in _dated(new))
    return [_with_ids(day, ids) for day in new]


def diff_of(old: Sequence[Day], new: Sequence[Day], *, by_id: bool = False) -> Diff:
    """Unless their ids are related, as those of a trip's versions are, items are matched by what they are."""
    ids = {item.item_id for _, item in _dated(new)}
    was = {then[1].item_id: then for then in _dated(old) if then[1].item_id in ids} if by_id else counterparts(old, new)
    kept = {item.item_id for _, item in was.values()}
    pairs = [(now, was[now[1].item_id]) for now in _dated(new) if now[1].item_id in was]
    before, after = ({day.date: _with_ids(day, repeat("")) for day in days} for days in (old, new))
    return Diff(
        added=tuple(_difference(now) for now in _dated(new) if now[1].item_id not in was),
        removed=tuple(_difference(then) for then in _dated(old) if then[1].item_id not in kept),
        moved=tuple(_difference(now, then) for now, then in pairs if now[0] != then[0]),
        retimed=tuple(
            _difference(now, then)
            for now, then in pairs
            if now[0] == then[0] and (now[1].start, now[1].end) != (then[1].start, then[1].end)
        ),
        rerouted=tuple(
            _difference(now).model_copy(update={"mode": leg.mode, "was_mode": was_leg.mode})
            for now, then in pairs
            if (leg := now[1].leg) and (was_leg := then[1].leg) and leg.mode != was_leg.mode
        ),
        changed_dates=tuple(day for day in sorted({*before, *after}) if before.get(day) != after.get(day)),
        cost_delta=total(day.cost for day in new) - total(day.cost for day in old),
    )


def _dated(days: Sequence[Day]) -> Iterator[DatedItem]:
    return ((day.date, item) for day in days for item in day.items)


def _with_ids(day: Day, ids: Iterator[str]) -> Day:
    return day.model_copy(update={"items": tuple(item.model_copy(update={"item_id": next(ids)}) for item in day.items)})


def _difference(now: DatedItem, then: DatedItem | None = None) -> Difference:
    day, item = now
    difference = Difference(
        item_id=item.item_id, name=item.name, kind=item.kind, date=day, start=item.start, end=item.end
    )
    if then is None:
        return difference
    was_day, was = then
    was_date = None if was_day == day else was_day
    return difference.model_copy(update={"was_date": was_date, "was_start": was.start, "was_end": was.end})
