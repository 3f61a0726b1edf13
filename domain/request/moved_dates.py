"""What follows when a trip's dates change: all of it when the trip is put off, or the journey at an end that moves."""

from datetime import date, timedelta
from typing import Any, TypeVar

from tripwright.domain.core.base_model import Model
from tripwright.domain.request.defaults import check_year
from tripwright.domain.request.field_types import TRIP_ENDS, Lodging
from tripwright.domain.request.fields import Fields

Dated = TypeVar("Dated", bound=Model)

# These are on the calendar whenever the trip is.
_NOT_THE_TRIPS_OWN = ("events", "closed")


def later_by(value: Dated, offset: timedelta) -> Dated:
    """With every date and moment in it moved. Clock times stay. Raises InvalidArgument if one leaves the years."""

    def moved(part: Any) -> Any:
        if isinstance(part, date):
            check_year(part + offset)
            return part + offset
        if isinstance(part, tuple):
            return tuple(map(moved, part))
        return later_by(part, offset) if isinstance(part, Model) else part

    return value.model_copy(update={name: moved(part) for name, part in value})


def starting_on(first_day: date, stated: Fields) -> Fields:
    assert stated.start_date
    moved = later_by(stated, first_day - stated.start_date)
    return moved.model_copy(update={field: getattr(stated, field) for field in _NOT_THE_TRIPS_OWN})


def with_ends_carried(before: Fields, after: Fields, *, stay_is_booked: bool) -> Fields:
    """The journey and the check-in or check-out at an end whose date changed move with it, unless they changed too."""
    if not ((old := first_and_last_day(before)) and (new := first_and_last_day(after))):
        return after
    update: dict[str, object] = {}
    for end, was_on, is_on in zip(TRIP_ENDS, old, new, strict=True):
        was, now = getattr(before, end), getattr(after, end)
        if was and now and (was.time, was.earliest, was.latest) == (now.time, now.earliest, now.latest):
            update[end] = later_by(now, is_on - was_on)
    if after.lodging and after.lodging == before.lodging and not stay_is_booked:
        update["lodging"] = tuple(_to_the_new_ends(stay, old, new) for stay in after.lodging)
    return after.model_copy(update=update)


def _to_the_new_ends(stay: Lodging, old: tuple[date, date], new: tuple[date, date]) -> Lodging:
    """A price for all its nights would not hold for another number of them."""
    check_in = new[0] if stay.check_in == old[0] else stay.check_in
    check_out = new[1] if stay.check_out == old[1] else stay.check_out
    if stay.cost is not None and new[0] - old[0] != new[1] - old[1]:
        return stay
    return stay.model_copy(update={"check_in": check_in, "check_out": check_out})


def first_and_last_day(fields: Fields) -> tuple[date, date] | None:
    first, last = fields.start_date, fields.end_date
    if fields.days:
        nights = timedelta(days=fields.days - 1)
        first, last = first or (last and last - nights), last or (first and first + nights)
    return (first, last) if first and last else None
