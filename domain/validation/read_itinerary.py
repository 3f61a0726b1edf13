"""Anyone's itinerary, read as written: which place each line means, and when."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.day_frames import FixedEvent, Frame
from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.dates_and_times import DAY, Date, When, instant, moment_on, read_clock
from tripwright.domain.core.errors import AmbiguousPlace, InvalidArgument, NotFound
from tripwright.domain.core.units import Mode
from tripwright.domain.places.names import name_key
from tripwright.domain.places.place import VISIT_KINDS, Place
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.field_types import Meal
from tripwright.domain.validation.itinerary_lines import ItineraryLine, in_order_of_time, with_parts_joined
from tripwright.domain.validation.itinerary_words import (
    MealSomewhere,
    meal_nearby,
    meal_somewhere,
    names_in,
    says_at_night,
    says_free_time,
    says_from_outside,
    says_lodging,
    says_nearby,
    says_rest,
    says_rest_at_the_lodging,
)

_SMALL_HOURS = 6 * 60
# A line that starts before the first of these, after one from the second on, is past midnight.
_NIGHT_ENDS, _EVENING_STARTS = 4 * 60, 18 * 60
_LONGEST_STOP_AT_A_LODGING = 30
_DARK = 19 * 60


class ItineraryItem(Model):
    place: Name | None = Field(None, description="Leave out for a meal nearby")
    start: When | None = Field(None, description="HH:MM")
    end: When | None = None
    meals: Annotated[tuple[Meal, ...], Field(max_length=3)] | None = None
    mode: Mode | None = Field(None, description="Of the way here")
    city: Name | None = None


class ItineraryDay(Model):
    date: Date
    items: Annotated[tuple[ItineraryItem, ...], input_limits.DAY_ITEMS]


Itinerary = Annotated[tuple[ItineraryDay, ...], input_limits.DAYS]


@dataclass(frozen=True)
class ReadItinerary:
    lines: dict[date, list[ItineraryLine]]
    """For every date of the trip, and any other that the itinerary has."""
    unknown: list[Finding]

    def sights_outside(self, brief: Brief) -> list[tuple[date, Place]]:
        """Those on dates that are not the trip's."""
        outside = ((day, line) for day, lines in self.lines.items() for line in lines if not brief.frame_on(day))
        return [(day, line.place) for day, line in outside if line.place and line.kind == "visit"]


def read_itinerary(days: Sequence[ItineraryDay], brief: Brief) -> ReadItinerary:
    """Raises InvalidArgument for a line that says nothing, or ends before it starts."""
    read = ReadItinerary({day: [] for day in sorted({*brief.requirement.dates, *(day.date for day in days)})}, [])
    for day in days:
        lines = read.lines[day.date]
        for item in day.items:
            start, end = _times(item, _date_of(item, day.date, lines, brief), brief)
            blank = ItineraryLine("visit", None, start, end, tuple(dict.fromkeys(item.meals or ())), item.mode)
            for name, line in _one_for_each_place(item.place or "", blank, brief):
                try:
                    lines.append(_line(name, line, day.date, brief))
                except (NotFound, AmbiguousPlace) as error:
                    read.unknown.append(_unknown(name, day.date, error.message, brief))
    for lines in read.lines.values():
        lines[:] = with_parts_joined(in_order_of_time(lines), brief)
    for frame in brief.frames:
        _drop_the_two_ends(read.lines[frame.date], frame)
    return read


def _one_for_each_place(name: str, line: ItineraryLine, brief: Brief) -> list[tuple[str, ItineraryLine]]:
    """A line that names several places, such as "雷峰塔+净慈寺", starts at the first and ends at the last."""
    catalog, names = brief.catalog, names_in(name)
    is_an_event = any(name_key(name) == name_key(event.name) for event in brief.events)
    if len(names) < 2 or is_an_event or meal_somewhere(name) or catalog.exact_matches(name):
        return [(name, line)]
    known = {each: places[0] for each in names if (places := catalog.matches(each, VISIT_KINDS))}
    if catalog.matches(name):
        # The line is understood as it stands, so the rest of it is a note, unless that names another sight.
        names = [each for each, place in known.items() if place.kind in VISIT_KINDS]
        known = known if len({known[each].place_id for each in names}) > 1 else {}
    if not known:
        return [(name, line)]
    lines = [replace(line, start=None, end=None, meals=(), mode=None) for _ in names]
    found = [index for index, each in enumerate(names) if each in known]
    lines[found[0]] = replace(line, end=None)
    lines[found[-1]] = replace(lines[found[-1]], end=line.end)
    return list(zip(names, lines, strict=True))


def _line(name: str, line: ItineraryLine, day: date, brief: Brief) -> ItineraryLine:
    frame = brief.frame_on(day)
    if event := frame and _event_meant(name, line, frame, brief):
        start, end = (event.start, event.end) if line.start is None else (line.start, line.end or event.end)
        return replace(line, kind="event", place=event.place, start=start, end=max(start, end), name=event.name)
    if not brief.catalog.matches(name):
        if plain := _in_plain_words(name, line, frame):
            return plain
        if meal := meal_somewhere(name):
            line = replace(line, meals=(meal.meal,))
            if meal.how != "at":
                return _meal_in_an_area(name, meal, line, brief)
            name = meal.where
    if not name:
        raise InvalidArgument(f"An item on {day} has neither a place nor meals.", "Give each item a place, or meals.")
    place = brief.place(name) or _end_meant(name, line, frame, brief) or brief.catalog.find(name)
    if place.kind != "sight":
        return replace(line, kind="meal" if place.kind == "restaurant" else "lodging", place=place)
    if _is_a_look_from_outside(name, place, day, brief):
        return replace(line, kind="rest", area=brief.catalog.at(place.lat, place.lon), name=name)
    part_name = brief.name_of(place) if place.part_of else None
    return replace(line, place=brief.catalog.whole(place), name=part_name, named=((name_key(name), place),))


def _is_a_look_from_outside(name: str, place: Place, day: date, brief: Brief) -> bool:
    """At a sight with a ticket or with hours, as the line says, or at night when it is shut. Neither then applies."""
    sight = brief.catalog.whole(place)
    windows = brief.windows(sight, day)
    if brief.catalog.exact_matches(name):
        return False
    if says_from_outside(name):
        return bool(sight.price) or (windows is not None and sum(w.close - w.open for w in windows) < DAY)
    return says_at_night(name) and windows is not None and all(window.close <= _DARK for window in windows)


def _meal_in_an_area(name: str, meal: MealSomewhere, line: ItineraryLine, brief: Brief) -> ItineraryLine:
    """It is no visit to the area. Near something that is not known, it is a meal wherever the traveller is."""
    if meal.how == "near" and not brief.catalog.matches(meal.where):
        return replace(line, kind="meal")
    place = next(iter(brief.catalog.matches(meal.where, VISIT_KINDS)), None) or brief.catalog.find(meal.where)
    if place.kind == "restaurant" and meal.how == "in":
        return replace(line, kind="meal", place=place)
    return replace(line, kind="meal", area=brief.catalog.at(place.lat, place.lon), name=name)


def _end_meant(name: str, line: ItineraryLine, frame: Frame | None, brief: Brief) -> Place | None:
    """The day's first or last place, if the name means it. Where a sight has the same name, only a short stop does."""
    namesakes = brief.catalog.matches(name)
    is_short = line.start is not None and line.end is not None and line.end - line.start <= _LONGEST_STOP_AT_A_LODGING
    ends = [end for end in (frame.last, frame.first) if end in namesakes] if frame else []
    if any(place.kind in VISIT_KINDS for place in namesakes):
        ends = [end for end in ends if is_short and name in (end.name, end.name_en)]
    return next(iter(ends), None)


def _date_of(item: ItineraryItem, day: date, before: Sequence[ItineraryLine], brief: Brief) -> date:
    """The date on which the item's clock times fall."""
    midnight = instant(moment_on(day, "00:00"), brief.zone)
    follows_the_evening = before and (before[-1].time or 0) >= midnight + _EVENING_STARTS
    if follows_the_evening and isinstance(item.start, str) and read_clock(item.start) < _NIGHT_ENDS:
        return day + timedelta(days=1)
    return day


def _times(item: ItineraryItem, day: date, brief: Brief) -> tuple[int | None, int | None]:
    def at(when: datetime | str | None, on: date = day) -> int | None:
        return None if when is None else instant(moment_on(on, when), brief.zone)

    start, end = at(item.start), at(item.end)
    if start is not None and end is not None:
        if (
            end < start
            and isinstance(item.end, str)
            and end <= instant(moment_on(day, "00:00"), brief.zone) + _SMALL_HOURS
        ):
            end = at(item.end, day + timedelta(days=1))
        if end is None or not 0 <= end - start <= DAY:
            raise InvalidArgument(
                f"{item.place or 'An item'} on {day} ends before it starts, or lasts over a day.", "Correct its times."
            )
    return start, end


def _event_meant(name: str, line: ItineraryLine, frame: Frame, brief: Brief) -> FixedEvent | None:
    """By its name, or by its place at about its time. A sight at another time is a visit."""
    places = brief.catalog.matches(name)

    def is_meant(event: FixedEvent) -> bool:
        at_the_time = line.start is None or (line.start < event.end and (line.end or event.end) > event.start)
        return name_key(name) == name_key(event.name) or (event.place in places and at_the_time)

    return min(filter(is_meant, frame.events), key=lambda event: abs(event.start - (line.start or 0)), default=None)


def _in_plain_words(name: str, line: ItineraryLine, frame: Frame | None) -> ItineraryLine | None:
    meal = meal_nearby(name)
    if line.meals and (meal or not name or says_nearby(name)):
        return replace(line, kind="meal")
    if meal:
        return replace(line, kind="meal", meals=(meal,))
    if says_rest(name):
        return replace(line, kind="rest", name=name, is_free_time=says_free_time(name))
    ends = (frame.last, frame.first) if frame else ()
    if says_rest_at_the_lodging(name):
        return replace(line, kind="rest", name=name, place=next((end for end in ends if end.kind == "lodging"), None))
    for end in ends:
        if name_key(name) == name_key(end.name) or (end.kind == "lodging" and says_lodging(name)):
            return replace(line, kind="lodging", place=end)
    return replace(line, kind="rest", name=name) if says_lodging(name) else None


def _drop_the_two_ends(lines: list[ItineraryLine], frame: Frame) -> None:
    """A day's first and last place are added when it is completed, so lines that name them are dropped."""
    for index, end in ((0, frame.first), (-1, frame.last)):
        if lines and lines[index].kind == "lodging" and lines[index].place == end:
            del lines[index]


def _unknown(name: str, day: date, message: str, brief: Brief) -> Finding:
    fix = brief.language.say("换用已知的名称，或先补充这个地点。", "Use a known name, or supply the place first.")
    return Finding(
        code="unknown_place", message=message, date=day, place=name, amount=Decimal(1), unit="stops", fix=fix
    )
