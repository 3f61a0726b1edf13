"""Dates, clock times and moments, and the one scale on which they are compared.

A moment is local to the destination unless it carries an offset. Arithmetic is done on *instants*, whole minutes
since 1970 in UTC, so that a day with a clock change needs no special case.
"""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema

from tripwright.domain.core.base_model import FROM_A_CALLER

DAY = 1440
"""Minutes in a day."""
GRID = 5
"""Planned times are multiples of this many minutes."""
YEARS = range(1970, 2101)
"""Those in which any date that a caller gives must lie."""
WITHIN_THE_YEARS = f"in the years {YEARS[0]} to {YEARS[-1]}"

# What is worked out from a date may lie just outside: a booking deadline, or the morning after the last night.
_COMPUTED_YEARS = range(YEARS.start - 2, YEARS.stop + 2)
_LATEST_END_AFTER_MIDNIGHT = 4 * 60
_CLOCK = re.compile(r"(\d{1,2}):([0-5]\d)(?::00)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MINUTE = timedelta(minutes=1)


def read_date(value: object, years: range = YEARS) -> date:
    if isinstance(value, str) and _DATE.fullmatch(value.strip()):
        try:
            value = date.fromisoformat(value.strip())
        except ValueError:
            raise ValueError("must be a date that the calendar has") from None
    if not isinstance(value, date) or isinstance(value, datetime):
        raise ValueError("must be a date, YYYY-MM-DD")
    if value.year not in years:
        raise ValueError(f"must be {WITHIN_THE_YEARS}")
    return value


def read_clock(value: object) -> int:
    """Minutes after midnight on the wall clock. 24:00 is the end of the day."""
    if isinstance(value, str) and (match := _CLOCK.fullmatch(value.strip())):
        minutes = int(match[1]) * 60 + int(match[2])
        if minutes <= DAY:
            return minutes
    raise ValueError("must be a clock time, HH:MM")


def read_day_end(clock: str) -> int:
    """Minutes after midnight, where a time up to 04:00 is on the next date: 01:00 is 1500."""
    minutes = read_clock(clock)
    return minutes + DAY if minutes <= _LATEST_END_AFTER_MIDNIGHT else minutes


def is_a_date(value: object) -> bool:
    return isinstance(value, str) and bool(_DATE.fullmatch(value))


def _read_exact_moment(value: object, years: range) -> datetime:
    if isinstance(value, str) and _MOMENT.fullmatch(value.strip()):
        try:
            value = datetime.fromisoformat(value.strip())
        except ValueError:
            raise ValueError("must be a moment that the calendar and the clock have, YYYY-MM-DDTHH:MM") from None
    if not isinstance(value, datetime):
        raise ValueError("must be a moment, YYYY-MM-DDTHH:MM")
    read_date(value.date(), years)
    return value


def read_moment(value: object, years: range = YEARS) -> datetime:
    return _read_exact_moment(value, years).replace(second=0, microsecond=0)


def minute_of_day(moment: datetime) -> int:
    return 60 * moment.hour + moment.minute


def format_clock(minutes: int) -> str:
    """Times past midnight wrap around, except midnight itself, which is 24:00."""
    return "{:02}:{:02}".format(*divmod(minutes if minutes == DAY else minutes % DAY, 60))


def format_moment(moment: datetime) -> str:
    return moment.isoformat(timespec="minutes")


def _normalise_clock(value: object) -> str:
    return format_clock(read_clock(value))


def _read_when(value: object, years: range) -> datetime | str:
    if isinstance(value, str) and _CLOCK.fullmatch(value.strip()):
        return _normalise_clock(value)
    if isinstance(value, str) and not _MOMENT.fullmatch(value.strip()):
        raise ValueError("must be a 24-hour clock time, HH:MM, or a moment, YYYY-MM-DDTHH:MM")
    return read_moment(value, years)


def _format_when(when: datetime | str) -> str:
    return when if isinstance(when, str) else format_moment(when)


def _read_with(read: Callable[[object, range], object]) -> PlainValidator:
    def validate(value: object, info: ValidationInfo) -> object:
        return read(value, YEARS if info.context == FROM_A_CALLER else _COMPUTED_YEARS)

    return PlainValidator(validate)


_TEXT = WithJsonSchema({"type": "string"})
Date = Annotated[date, _read_with(read_date), PlainSerializer(date.isoformat, when_used="json"), _TEXT]
Clock = Annotated[str, PlainValidator(_normalise_clock), _TEXT]
Moment = Annotated[datetime, _read_with(read_moment), PlainSerializer(format_moment, when_used="json"), _TEXT]
ExactMoment = Annotated[
    datetime, _read_with(_read_exact_moment), PlainSerializer(datetime.isoformat, when_used="json"), _TEXT
]
"""With its seconds, for where one of them decides a fee."""
When = Annotated[datetime | str, _read_with(_read_when), PlainSerializer(_format_when, when_used="json"), _TEXT]
"""A moment, or a clock time on a date that the context gives."""


def wall_clock_moment(day: date, minutes: int) -> datetime:
    """The moment at which the wall clock shows `minutes` after that day's midnight."""
    return datetime.combine(day, time()) + timedelta(minutes=minutes)


def moment_on(day: date, when: datetime | str) -> datetime:
    return wall_clock_moment(day, read_clock(when)) if isinstance(when, str) else when


def instant(moment: datetime, zone: ZoneInfo) -> int:
    """Minutes since 1970 in UTC. A moment with no offset is taken to be in `zone`."""
    aware = moment if moment.tzinfo else moment.replace(tzinfo=zone)
    return (aware - _EPOCH) // _MINUTE


@lru_cache(maxsize=8192)
def instant_at(day: date, wall_minutes: int, zone: ZoneInfo) -> int:
    return instant(wall_clock_moment(day, wall_minutes), zone)


def local(at: int, zone: ZoneInfo) -> datetime:
    """The local moment of an instant. It carries an offset only in the hour that a clock change repeats."""
    aware = (_EPOCH + timedelta(minutes=at)).astimezone(zone)
    return datetime.fromisoformat(aware.isoformat()) if aware.fold else aware.replace(tzinfo=None)


def in_zone(moment: datetime, zone: ZoneInfo) -> datetime:
    return local(instant(moment, zone), zone)


def on_the_clock_of(moment: datetime, own_zone: ZoneInfo, trip_zone: ZoneInfo) -> datetime:
    """The moment with its own zone's offset, unless it has one or both clocks agree."""
    if moment.tzinfo or instant(moment, own_zone) == instant(moment, trip_zone):
        return moment
    return datetime.fromisoformat(moment.replace(tzinfo=own_zone).isoformat())


def dates_from(first: date, count: int) -> list[date]:
    return [first + timedelta(days=n) for n in range(count)]


def is_in_season(day: date, first: str, last: str) -> bool:
    """`first` and `last` are MM-DD, and both are included. The season may span the new year."""
    month_day = f"{day:%m-%d}"
    if first <= last:
        return first <= month_day <= last
    return month_day >= first or month_day <= last


def round_up(minutes: float, step: int = GRID) -> int:
    return int(-(-minutes // step) * step)


def round_down(minutes: float) -> int:
    return int(minutes // GRID * GRID)
