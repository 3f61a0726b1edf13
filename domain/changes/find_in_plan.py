"""Finding the item or the day that a caller names."""

from collections.abc import Sequence
from datetime import date

from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.core.errors import NotFound
from tripwright.domain.plans.plan import Day


def pin_at(days: Sequence[Day], item_id: str | None) -> Pin:
    """Raises NotFound."""
    if pin := next((pin for day in days for pin in Pin.all_of(day) if pin.item.item_id == item_id), None):
        return pin
    raise no_such_item(item_id)


def day_on(days: Sequence[Day], when: date | None) -> Day:
    """Raises NotFound."""
    if day := next((day for day in days if day.date == when), None):
        return day
    raise no_such_day(when, days[0].date, days[-1].date)


def no_such_item(item_id: str | None) -> NotFound:
    return NotFound(f"The saved plan has no item {item_id}.", "Call get_plan for the ids of the active version.")


def no_such_day(day: date | None, first: date, last: date) -> NotFound:
    return NotFound(f"The plan has no day {day}.", f"Use a date from {first} to {last}.")
