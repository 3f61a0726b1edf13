"""Judging anyone's itinerary. Missing legs, ends and times are filled in as favourably to it as possible."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise, zip_longest

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import TimedStop, fresh_item_ids, write_day
from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.core.dates_and_times import local, round_down, round_up
from tripwright.domain.core.units import Mode
from tripwright.domain.places.legs import Leg
from tripwright.domain.places.place import Place
from tripwright.domain.plans.findings import Verdict
from tripwright.domain.plans.plan import Day
from tripwright.domain.request.field_types import Meal
from tripwright.domain.rules.daily_limits import DailyWalkLimit
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.validation.itinerary_lines import ItineraryLine
from tripwright.domain.validation.read_itinerary import ReadItinerary
from tripwright.domain.validation.validator import validate

LegRanking = Callable[[Leg], tuple[float, ...]]

_PLEASANT_WALK_METERS = 1500
# A taxi or a long walk is taken to be meant only if it saves this much.
_MINUTES_TO_SAVE_ON_TRANSIT = 15
_LEAST_STAY = 15
_USUAL_START = 9 * 60
_FIRST_HOUR_OF_LUNCH, _FIRST_HOUR_OF_DINNER = 10, 16
_USUAL_MINUTES = {"meal": 60, "rest": 30, "lodging": 15}


def judge_itinerary(itinerary: ReadItinerary, brief: Brief, today: date) -> tuple[list[Day], Verdict]:
    """The itinerary as days of a plan, and the verdict on them."""
    days, verdict = _judged(itinerary, brief, today, _usual)
    if verdict.violations:
        quicker = _judged(itinerary, brief, today, _quickest)
        days, verdict = min((days, verdict), quicker, key=lambda attempt: len(attempt[1].violations))
    if any(finding.code == "budget_exceeded" for finding in verdict.violations):
        cheaper = _judged(itinerary, brief, today, _cheapest)
        days, verdict = min(cheaper, (days, verdict), key=lambda attempt: len(attempt[1].violations))
    return days, verdict.model_copy(update={"violations": (*itinerary.unknown, *verdict.violations)})


def _judged(itinerary: ReadItinerary, brief: Brief, today: date, preference: LegRanking) -> tuple[list[Day], Verdict]:
    """A day whose times were left open is hurried, if that mends any of its faults."""

    def attempt(hurried: Collection[date | None]) -> tuple[list[Day], Verdict]:
        item_ids = fresh_item_ids()
        days = [
            _complete(day, lines, brief, preference, item_ids, is_hurried=day in hurried)
            for day, lines in itinerary.lines.items()
        ]
        return days, validate(days, brief, today)

    days, verdict = attempt(())
    faults = Counter(finding.date for finding in verdict.violations)
    if not any(line.end is None for day, lines in itinerary.lines.items() if day in faults for line in lines):
        return days, verdict
    mended = faults - Counter(finding.date for finding in attempt(faults)[1].violations)
    return attempt(mended) if mended else (days, verdict)


def _usual(leg: Leg) -> tuple[float, ...]:
    minutes = leg.minutes + (0 if leg.mode == "transit" else _MINUTES_TO_SAVE_ON_TRANSIT)
    return (not (leg.mode == "walk" and leg.meters <= _PLEASANT_WALK_METERS), leg.is_estimate, minutes)


def _quickest(leg: Leg) -> tuple[float, ...]:
    return (*_usual(leg)[:-1], leg.minutes)


def _cheapest(leg: Leg) -> tuple[float, ...]:
    return (leg.mode == "walk" and leg.meters > 2 * _PLEASANT_WALK_METERS, float(leg.cost or 0), leg.minutes)


def _complete(
    day: date,
    lines: Sequence[ItineraryLine],
    brief: Brief,
    preference: LegRanking,
    item_ids: Iterator[str],
    *,
    is_hurried: bool,
) -> Day:
    frame = brief.frame_on(day)
    if frame is None:
        return write_day(day, [], brief, item_ids)
    entries = _DayWriter(frame, brief, preference, is_hurried=is_hurried).entries(lines)
    return write_day(day, _within_walking_limit(entries, lines, brief), brief, item_ids)


class _DayWriter:
    """In a hurry, the day starts as early as it may, and each visit is as short as is still worth making."""

    def __init__(self, frame: Frame, brief: Brief, preference: LegRanking, *, is_hurried: bool) -> None:
        self._frame, self._brief, self._preference, self._is_hurried = frame, brief, preference, is_hurried
        self._rules = RuleSet(brief)

    def entries(self, lines: Sequence[ItineraryLine]) -> list[TimedStop]:
        frame, arrival = self._frame, self._frame.arrival
        if arrival:
            entries = [TimedStop("arrival", frame.first, arrival.time, arrival.time + arrival.minutes_to_get_out)]
        else:
            entries = [TimedStop("lodging", frame.first, frame.opens, frame.opens)]
        for line, following in zip_longest(lines, lines[1:]):
            entry = self._entry(line, entries[-1], is_first=len(entries) == 1)
            entries.append(entry if line.end is not None else self._ending_in_time(entry, following))
        entries.append(self._end(entries[-1], is_transfer=not lines))
        if not arrival:
            sets_out = entries[1].start - (entries[1].leg.minutes if entries[1].leg else 0)
            sets_out = max(round_down(sets_out), min(sets_out, frame.opens)) if lines else sets_out
            entries[0] = replace(entries[0], start=sets_out, end=sets_out)
        return entries

    def _entry(self, line: ItineraryLine, before: TimedStop, *, is_first: bool) -> TimedStop:
        place = line.destination or before.place
        minutes = self._stay(line, place)
        start = line.start if line.start is not None or line.end is None else line.end - minutes
        leg = self._leg(before.place, place, line.mode, None if start is None else start - before.end)
        if line.start is None and line.end is not None and not is_first:
            there = round_up(before.end + (leg.minutes if leg else 0))
            start = min(max(line.end - minutes, there), line.end - min(minutes, _LEAST_STAY))
        if start is None:
            leaves = max(before.end, self._frame.opens)
            if is_first and not (self._is_hurried or self._brief.requirement.day_start):
                leaves = max(leaves, self._frame.at(_USUAL_START))
            start = self._earliest_start(line, round_up(leaves + (leg.minutes if leg else 0)), minutes)
        meals = line.meals or (self._meal_at(start) if line.kind == "meal" else ())
        end = start + minutes if line.end is None else line.end
        return TimedStop(
            line.kind,
            place,
            start,
            end,
            leg,
            meals,
            nearby=line.place is None,
            name=line.name,
            is_free_time=line.is_free_time,
        )

    def _stay(self, line: ItineraryLine, place: Place) -> int:
        return _USUAL_MINUTES.get(line.kind) or (place.shortest_minutes if self._is_hurried else place.usual_minutes)

    def _ending_in_time(self, entry: TimedStop, following: ItineraryLine | None) -> TimedStop:
        """A line with no end is over by closing time, and in time for the next."""
        ends = [entry.end]
        if following and following.time is not None:
            there = following.destination or entry.place
            due = following.time
            if following.start is None:
                # Two stops share the time up to its end, in proportion to their usual stays.
                own, its = entry.end - entry.start, self._stay(following, there)
                due -= min(its, (due - entry.start) * its // (own + its))
            leg = self._leg(entry.place, there, following.mode, due - entry.end)
            ends.append(round_down(due - (leg.minutes if leg else 0)))
        windows = None if entry.nearby else self._brief.windows(entry.place, self._frame.date)
        ends += [closes for window in windows or () if (closes := self._frame.at(window.close)) > entry.start]
        return replace(entry, end=max(min(ends), entry.start + min(_LEAST_STAY, entry.end - entry.start)))

    def _earliest_start(self, line: ItineraryLine, ready: int, minutes: int) -> int:
        """A line with no time waits for its meal time, and for the doors to open."""
        frame = self._frame
        if line.kind == "meal" and line.meals:
            ready = max(ready, frame.at(self._brief.meal_times.usual(line.meals[0])[0]))
        windows = self._brief.windows(line.place, frame.date) if line.place else None
        starts = ((max(ready, frame.at(window.open)), frame.at(window.close)) for window in windows or ())
        return next((start for start, closes in starts if start + minutes <= closes), ready)

    def _meal_at(self, start: int) -> tuple[Meal, ...]:
        hour = local(start, self._frame.zone).hour
        if hour >= _FIRST_HOUR_OF_DINNER:
            return ("dinner",)
        return ("lunch",) if hour >= _FIRST_HOUR_OF_LUNCH else ()

    def _end(self, before: TimedStop, *, is_transfer: bool) -> TimedStop:
        frame, departure = self._frame, self._frame.departure
        deadline = departure.time - departure.least_minutes_early if departure else frame.closes
        is_free = is_transfer and not (frame.arrival and departure)
        leg = self._leg(before.place, frame.last, None, None if is_free else deadline - before.end)
        there = before.end + (leg.minutes if leg else 0)
        if not departure:
            return TimedStop("lodging", frame.last, there, there, leg)
        return TimedStop("departure", frame.last, deadline if is_free else there, departure.time, leg)

    def _leg(self, origin: Place, destination: Place, mode: Mode | None, minutes: int | None) -> Leg | None:
        """The preferred leg that fits in the minutes, or else the fastest."""
        every = self._brief.travel.legs(origin, destination)
        if not every:
            return None
        if mode:
            return every[mode]
        allowed = self._rules.allowed_legs(origin, destination) or [every[m] for m in self._brief.requirement.modes]
        fitting = [leg for leg in allowed if minutes is None or leg.minutes <= minutes]
        return min(fitting, key=self._preference) if fitting else min(allowed, key=lambda leg: leg.minutes)


def _within_walking_limit(entries: list[TimedStop], lines: Sequence[ItineraryLine], brief: Brief) -> list[TimedStop]:
    """Ride instead of walking, where that saves most for the money and takes no longer, until the limit is kept."""
    rules = RuleSet(brief)
    limit = min((rule.most for rule in rules.of_kind(DailyWalkLimit)), default=None)
    inside = sum(entry.place.walk_in(entry.end - entry.start) for entry in entries if entry.kind == "visit")
    stated = {index for index, line in enumerate(lines, 1) if line.mode}
    while limit is not None and inside + sum(entry.leg.walk_meters for entry in entries if entry.leg) > limit:
        swaps = [
            ((entry.leg.walk_meters - leg.walk_meters) / (1 + float(leg.cost or 0)), index, leg)
            for index, (before, entry) in enumerate(pairwise(entries), 1)
            if entry.leg and index not in stated
            for leg in rules.allowed_legs(before.place, entry.place)
            if leg.walk_meters < entry.leg.walk_meters
            and leg.minutes <= max(entry.leg.minutes, entry.start - before.end)
        ]
        if not swaps:
            break
        _, index, leg = max(swaps, key=lambda swap: swap[0])
        entries[index] = replace(entries[index], leg=leg)
    return entries
