"""Each day's two ends and the hours between them. All times are instants."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from tripwright.domain.brief.arrival_departure import Terminus
from tripwright.domain.brief.stays import Stays
from tripwright.domain.core.dates_and_times import instant, instant_at, local, read_clock, read_day_end, round_down
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.opening_hours import daylight
from tripwright.domain.places.place import Place
from tripwright.domain.request.field_types import Event
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.request.wished_hours import wished_hours

DEFAULT_DAY_START = "07:00"
DEFAULT_DAY_END = "23:00"

# A default day is widened by this much around anything fixed that starts early or ends late.
_ROOM_AROUND_A_FIXED_TIME = 180
_EARLY, _LATE = 9 * 60, 21 * 60
_ASSUMED_VISIT_MINUTES = 120
_BACK_BY: dict[str | None, int] = {"after_dark": 24 * 60, "late_night": 26 * 60 + 30}
_DARK_AFTER_SUNSET = 25


class Sun(NamedTuple):
    rises: int
    sets: int

    @property
    def dark(self) -> int:
        return self.sets + _DARK_AFTER_SUNSET


@dataclass(frozen=True)
class FixedEvent:
    """An event, with its place found."""

    stated: Event
    place: Place
    date: date
    start: int
    end: int

    @property
    def name(self) -> str:
        return self.stated.name


@dataclass(frozen=True)
class Frame:
    """`opens` and `closes` bound a day that has stops. A day with only the way to or from a train may pass them."""

    date: date
    zone: ZoneInfo
    first: Place
    last: Place
    opens: int
    closes: int
    arrival: Terminus | None
    departure: Terminus | None
    events: tuple[FixedEvent, ...]

    @property
    def last_kind(self) -> Literal["departure", "lodging"]:
        return "departure" if self.departure else "lodging"

    def at(self, wall_minutes: int) -> int:
        """The instant at which the wall clock shows that many minutes after this day's midnight."""
        return instant_at(self.date, wall_minutes, self.zone)

    @cached_property
    def sun(self) -> Sun:
        return _sun_on(self.date, self.last, self.zone)


def _sun_on(day: date, place: Place, zone: ZoneInfo) -> Sun:
    rises, sets, _ = daylight(place.lat, place.lon, day, zone)
    return Sun(*(round_down(instant_at(day, minutes, zone)) for minutes in (rises, sets)))


def events_of(requirement: Requirement, catalog: Catalog) -> list[FixedEvent]:
    """In the order in which they were stated."""
    zone, events = requirement.zone, []
    for event in requirement.events or ():
        start, end = instant(event.start, zone), instant(event.end, zone)
        events.append(FixedEvent(event, catalog.find(event.place), local(start, zone).date(), start, end))
    return events


def frames_of(
    requirement: Requirement, catalog: Catalog, stays: Stays, arrival: Terminus | None, departure: Terminus | None
) -> tuple[Frame, ...]:
    zone = requirement.zone
    all_events = sorted(events_of(requirement, catalog), key=lambda event: event.start)
    wants_a_sunrise = wishes_for_a_sunrise(requirement, catalog)
    frames: list[Frame] = []
    for day in requirement.dates:
        arrives = arrival if day == requirement.start_date else None
        leaves = departure if day == requirement.end_date else None
        events = tuple(event for event in all_events if event.date == day)
        last_night = max(requirement.start_date, day - timedelta(days=1))
        first = arrives.place if arrives else stays.on(last_night)
        last = leaves.place if leaves else stays.on(day)
        opens, closes = _hours(requirement, day, events, _sun_on(day, last, zone), wants_a_sunrise)
        if frames and frames[-1].events:
            after_last_nights_event = max(event.end for event in frames[-1].events) + _ROOM_AROUND_A_FIXED_TIME
            opens = max(opens, min(after_last_nights_event, frames[-1].closes))
        frames.append(Frame(day, zone, first, last, opens, closes, arrives, leaves, events))
    return tuple(frames)


def wishes_for_a_sunrise(requirement: Requirement, catalog: Catalog) -> bool:
    """By its hour, or by naming an activity that happens then."""
    if "sunrise" in wished_hours(requirement):
        return True
    if not any(place.best_time == "sunrise" for place in catalog.places.values()):
        return False
    names = (
        *(name for visit in requirement.must_visit or () for name in visit.any_of or (visit.label,)),
        *(name for theme in requirement.themes or () for name in (theme.name, *(theme.places or ()))),
        *(requirement.interests or ()),
    )
    return any(place.best_time == "sunrise" for name in names for place in catalog.named(name))


def _hours(
    requirement: Requirement, day: date, events: Sequence[FixedEvent], sun: Sun, wants_a_sunrise: bool
) -> tuple[int, int]:
    """Stated hours are kept. Default ones widen for an event, a must-visit or a wish that is early or late."""

    def at(minutes: int) -> int:
        return instant_at(day, minutes, requirement.zone)

    visits = [visit for visit in requirement.must_visit or () if visit.date in (None, day)]
    opens = at(read_clock(requirement.day_start or DEFAULT_DAY_START))
    closes = at(read_day_end(requirement.day_end or DEFAULT_DAY_END))
    if not requirement.day_start:
        starts = [event.start for event in events]
        starts += [at(read_clock(visit.latest)) for visit in visits if visit.latest]
        if wants_a_sunrise or any(visit.at == "sunrise" for visit in visits):
            starts.append(sun.rises)
        early = [start - _ROOM_AROUND_A_FIXED_TIME for start in starts if start < at(_EARLY)]
        opens = max(at(0), min([opens, *early]))
    if not requirement.day_end:
        ends = [event.end for event in events]
        ends += [at(read_clock(v.earliest)) + (v.minutes or _ASSUMED_VISIT_MINUTES) for v in visits if v.earliest]
        ends += [at(read_day_end(visit.until)) for visit in visits if visit.until]
        ends += [sun.dark + (v.minutes or _ASSUMED_VISIT_MINUTES) for v in visits if v.at in ("sunset", "after_dark")]
        late = [end + _ROOM_AROUND_A_FIXED_TIME for end in ends if end > at(_LATE)]
        late += [at(_BACK_BY[hour]) for hour in wished_hours(requirement) if hour in _BACK_BY]
        closes = max([closes, *late])
    return opens, closes
