"""Violations of opening hours: a closed day, a missed last entry, a stop outside the hours."""

from collections.abc import Iterator

from tripwright.domain.brief.brief import Brief
from tripwright.domain.places.opening_hours import Window
from tripwright.domain.places.place import Place
from tripwright.domain.plans.findings import Finding
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.validation.checked_day import CheckedDay, CheckedStop


def check_opening_hours(day: CheckedDay, rules: RuleSet) -> Iterator[Finding]:
    """Unknown hours break no rule. The hours of a part that has none are its whole's, and are given in that name."""
    brief = rules.brief
    for stop, place, windows in _outside_their_hours(day, brief):
        if not brief.windows(place, stop.date):
            yield _closed(stop, place, brief)
        elif not _is_a_public_street(place):
            yield _outside(stop, place, windows, day, brief)


def warn_of_quiet_streets(day: CheckedDay, brief: Brief) -> Iterator[Finding]:
    say = brief.language.say
    for stop, place, windows in _outside_their_hours(day, brief):
        if brief.windows(place, stop.date) and _is_a_public_street(place):
            name, window = brief.name_of(place), _nearest(windows, stop)
            hours, planned = _span(window.open, window.close, day), _span(stop.start, stop.end, day)
            yield stop.finding(
                "outside_opening_hours",
                say(f"{name}{hours}才热闹，计划是{planned}。", f"{name} is lively {hours}; the plan has {planned}."),
                say("可以走，但很多店铺不开门。", "You can walk there, but many shops will be shut."),
                _minutes_outside(stop, window),
            )


def _outside_their_hours(day: CheckedDay, brief: Brief) -> Iterator[tuple[CheckedStop, Place, list[Window]]]:
    for stop in day.stops:
        if stop.is_visit_or_restaurant and stop.place:
            windows = brief.openings(stop.place, day.frame)
            if windows is not None and not any(_is_within(stop, window) for window in windows):
                yield stop, stop.place, windows


def _is_a_public_street(place: Place) -> bool:
    """For a street with no ticket and no gate, the guide's hours are those of its shops."""
    has_a_gate = place.price != 0 or place.book_ahead_days is not None or place.last_entry_minutes is not None
    return place.source == "guide" and place.category == "street" and place.exposure != "indoor" and not has_a_gate


def _minutes_outside(stop: CheckedStop, window: Window) -> int:
    return max(0, window.open - stop.start) + max(0, stop.end - window.close)


def _nearest(windows: list[Window], stop: CheckedStop) -> Window:
    return min(windows, key=lambda window: _minutes_outside(stop, window))


def _span(start: int, end: int, day: CheckedDay) -> str:
    return f"{day.clock(start)}–{day.clock(end)}"


def _is_within(stop: CheckedStop, window: Window) -> bool:
    return window.open <= stop.start <= window.latest_start and stop.end <= window.close


def _closed(stop: CheckedStop, place: Place, brief: Brief) -> Finding:
    language, name = brief.language, brief.name_of(place)
    open_on = language.join((language.day(f.date) for f in brief.frames if brief.windows(place, f.date)), 3)
    return stop.finding(
        "closed",
        language.say(
            f"{name}在{language.day(stop.date)}不开放。",
            f"{name} is closed on {language.day(stop.date)}.",
        ),
        language.say(f"改到{open_on}。", f"Move it to {open_on}.")
        if open_on
        else language.say("行程期间都不开放，请换一处。", "It is closed throughout the trip; replace it."),
        stop.end - stop.start,
    )


def _outside(stop: CheckedStop, place: Place, windows: list[Window], day: CheckedDay, brief: Brief) -> Finding:
    say, name = brief.language.say, brief.name_of(place)
    window = _nearest(windows, stop)
    if window.last_entry and window.last_entry < stop.start < window.close:
        last = day.clock(window.last_entry)
        return stop.finding(
            "last_entry_missed",
            say(
                f"{name}{last}停止入场，计划{day.clock(stop.start)}才到。",
                f"Last entry to {name} is {last}, not {day.clock(stop.start)}.",
            ),
            say(f"在{last}前到达。", f"Be there by {last}."),
            stop.start - window.last_entry,
        )
    opens, closes, planned = day.clock(window.open), day.clock(window.close), _span(stop.start, stop.end, day)
    return stop.finding(
        "outside_opening_hours",
        say(f"{name}开放时间是{opens}–{closes}，计划是{planned}。", f"{name} is open {opens}–{closes}, not {planned}."),
        say(f"{opens}以后再去。", f"Start at {opens} or later.")
        if stop.start < window.open
        else say(f"在{closes}前结束。", f"Finish by {closes}."),
        _minutes_outside(stop, window),
    )
