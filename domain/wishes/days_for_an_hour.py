"""The days that suit a wish with an hour of its own. They are settled before the search."""

from calendar import FRIDAY, SATURDAY
from collections.abc import Collection
from datetime import date, timedelta

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.places.place import Place
from tripwright.domain.request.field_types import ThemeHour

CLUBS_FILL_AT = 22 * 60 + 30
_EARLY = 9 * 60
_MINUTES_TO_A_DEPARTURE = 180
_MINUTES_AFTER_ARRIVING = 120


def days_for(hour: ThemeHour, brief: Brief) -> list[date]:
    """A sunrise follows a night in town, and a night out has a bed after it. One day alone takes what it can."""
    frames = brief.frames
    if hour == "sunrise":
        arrival = frames[0].arrival
        frames = frames if arrival and arrival.time + _MINUTES_AFTER_ARRIVING < frames[0].sun.rises else frames[1:]
    elif hour in ("after_dark", "late_night"):
        frames = frames[:-1]
    return [frame.date for frame in frames or brief.frames]


def nights_out(hour: ThemeHour, places: Collection[Place], count: int, brief: Brief) -> list[date]:
    """For bars and clubs: not before an early start. A club has that many nights, at the weekend if it can."""
    days = days_for(hour, brief)
    nights = [day for day in days if not _starts_early(brief.frame_on(day + timedelta(days=1)), brief)] or days
    if hour != "late_night":
        return nights
    frames = (frame for frame in brief.frames if frame.date in nights and _has_a_late_night(frame, places, brief))
    return sorted((frame.date for frame in frames), key=lambda day: _rank(day, brief))[:count]


def _starts_early(frame: Frame | None, brief: Brief) -> bool:
    if frame is None:
        return False
    starts = [event.start for event in frame.events]
    starts += [frame.departure.time - _MINUTES_TO_A_DEPARTURE] if frame.departure else []
    starts += [visit.times_on(frame).latest for visit in brief.required_visits if visit.stated.date == frame.date]
    return any(start < frame.at(_EARLY) for start in starts)


def _has_a_late_night(frame: Frame, places: Collection[Place], brief: Brief) -> bool:
    fills = frame.at(CLUBS_FILL_AT)
    if frame.arrival and frame.arrival.time + _MINUTES_AFTER_ARRIVING > fills:
        return False
    openings = (brief.openings(place, frame) for place in places)
    return any(each is None or any(w.open < frame.closes and w.close > fills for w in each) for each in openings)


def _rank(day: date, brief: Brief) -> tuple[bool, bool, int]:
    """The weekend first, then a night before a whole day, then the later one."""
    is_the_last_night = day + timedelta(days=1) == brief.frames[-1].date
    return day.weekday() not in (FRIDAY, SATURDAY), is_the_last_night, -day.toordinal()
