"""Options on a day for which a place is late to book. They are worth less, and a repair brings in none unasked."""

from collections.abc import Iterable, Iterator
from datetime import date

from tripwright.domain.places.booking_window import booking_window
from tripwright.domain.places.place import Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.options import Option
from tripwright.domain.planning.search_modes import BadWeather
from tripwright.domain.planning.search_task import Task


def options_by_booking(options: Iterable[Option], place: Place, day: date, task: Task) -> Iterable[Option]:
    """`options` are those at the place on that day."""
    today, brief = task.today, task.brief
    window = booking_window(place, day, brief.locale.country)
    if not (window and today and window.status(today) == "late") or _may_be_booked(place, day, task):
        return options
    return _late_to_book(options, place, task, is_closed=window.is_closed(today))


def _late_to_book(options: Iterable[Option], place: Place, task: Task, *, is_closed: bool) -> Iterator[Option]:
    is_kept = place.place_id in task.kept_by_place
    if is_kept and task.bad_weather is BadWeather.FORBIDDEN:
        return
    is_a_last_try = not task.has_margins and not task.goal.adds_sights
    for option in options:
        if option.needs or is_kept:
            toll = weights.REQUIRED_STOP_BOOKING_CLOSED_TOLL if is_closed else weights.REQUIRED_STOP_LATE_TO_BOOK_TOLL
            yield option._replace(prize=option.prize - toll)
        elif is_a_last_try or not task.repaired:
            is_wished_for = place.place_id in task.taste.named and not is_closed
            prize = option.prize if is_wished_for else option.reduced_prize(weights.LATE_TO_BOOK_FACTOR)
            toll = weights.BOOKING_CLOSED_TOLL if is_closed else weights.LATE_TO_BOOK_TOLL
            yield option._replace(prize=prize - toll, is_likely_sold_out=not is_wished_for)


def _may_be_booked(place: Place, day: date, task: Task) -> bool:
    """A stop that was on that day already may have been booked without a word of it."""
    planned = (item for old in task.repaired if old.date == day for item in old.items)
    return (
        task.brief.has_tickets_for(place, day)
        or any(kept.date == day for kept in task.kept_by_place.get(place.place_id, ()))
        or any(item.place_id == place.place_id for item in planned)
    )
