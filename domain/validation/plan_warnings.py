"""Warnings about a plan's days: missing meals and rests, idle hours, short visits, holidays, and dates in the past."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import meal_name
from tripwright.domain.places.place import WHOLE_DAY_OUTING
from tripwright.domain.places.public_holidays import caution_near_a_break, is_holiday
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.remarks import past_dates_note
from tripwright.domain.validation.checked_day import CheckedDay, CheckedStop

# Whoever is out for this long from the start of a meal time has missed the meal.
_MEAL_TIME = 120
_REST_TIME = (13 * 60, 17 * 60 + 30)
_LEAST_REST = 20
_IDLE_MINUTES, _SIGHTS_FOR_AN_IDLE_DAY = 150, 2


def warn_of_a_day(day: CheckedDay, brief: Brief) -> Iterator[Finding]:
    yield from _missing_meals(day, brief)
    yield from _missing_rest(day, brief)
    yield from _short_visits(day, brief)


def _is_out(day: CheckedDay, opens: int, closes: int) -> bool:
    """Whether the traveller is away from the day's two ends for all of those wall-clock minutes."""
    return day.stops[0].end <= day.frame.at(opens) and day.stops[-1].start >= day.frame.at(closes)


def _missing_meals(day: CheckedDay, brief: Brief) -> Iterator[Finding]:
    language, frame = brief.language, day.frame
    for meal in brief.meals_on(frame.date):
        opens = brief.meal_times.usual(meal)[0]
        if _is_out(day, opens, opens + _MEAL_TIME) and not any(meal in stop.item.meals for stop in day.stops):
            name = meal_name(meal, language)
            yield Finding(
                code="missing_meal",
                message=language.say(
                    f"{language.day(frame.date)}没有{name}。", f"There is no {name} on {language.day(frame.date)}."
                ),
                date=frame.date,
                amount=Decimal(1),
                unit="meals",
                fix=language.say(f"留出{name}时间，或自带干粮。", f"Make time for {name}, or carry food."),
            )


def _missing_rest(day: CheckedDay, brief: Brief) -> Iterator[Finding]:
    """A whole-day outing has its own chances to sit down."""
    language, frame = brief.language, day.frame
    rests = [stop.end - stop.start for stop in day.stops if stop.item.kind == "rest"]
    rests += [length for stop in day.stops if (length := stop.end - stop.start) >= WHOLE_DAY_OUTING]
    sees_sights = any(stop.item.kind == "visit" for stop in day.stops)
    if (
        brief.requirement.needs_rest
        and sees_sights
        and _is_out(day, *_REST_TIME)
        and max(rests, default=0) < _LEAST_REST
    ):
        yield Finding(
            code="missing_rest",
            message=language.say(
                f"{language.day(frame.date)}没有休息时间。", f"There is no rest on {language.day(frame.date)}."
            ),
            date=frame.date,
            amount=Decimal(_LEAST_REST),
            unit="minutes",
            fix=language.say("途中找地方坐一会儿。", "Sit down for a while on the way."),
        )


def _short_visits(day: CheckedDay, brief: Brief) -> Iterator[Finding]:
    language = brief.language
    for stop in day.stops:
        if not (stop.is_visit_or_restaurant and stop.place):
            continue
        name, length = brief.name_of(stop.place), stop.end - stop.start
        asked_for = any(
            required.stated.minutes and stop.place.place_id in required.place_ids for required in brief.required_visits
        )
        if stop.item.kind == "visit" and length < stop.place.shortest_minutes and not asked_for:
            usual, planned = language.duration(stop.place.usual_minutes), language.duration(length)
            yield stop.finding(
                "visit_too_short",
                language.say(
                    f"{name}一般要{usual}，只安排了{planned}。", f"{name} usually takes {usual}, not {planned}."
                ),
                language.say("多留些时间。", "Allow more time."),
                stop.place.usual_minutes - length,
            )


def warn_of_few_places(days: Sequence[CheckedDay], brief: Brief) -> Iterator[Finding]:
    """Where days have idle hours that nobody asked for, and hardly a known sight is left to fill them."""
    trip, language = brief.requirement, brief.language
    wants_idle_hours = trip.nap or trip.pace == "relaxed" or not trip.is_for_sights
    if brief.catalog.guide or trip.only_supplied_places or wants_idle_hours:
        return
    idle = [day.frame.date for day in days if any(map(_is_idle, day.stops))]
    visited = {stop.item.place_id for day in days for stop in day.stops}
    left = sum(place.place_id not in visited for place in brief.catalog.of_kind("sight"))
    if left < _SIGHTS_FOR_AN_IDLE_DAY * len(idle):
        city, dates = trip.destination, language.join(map(language.day, idle), 3)
        zh = f"{city}已知的景点太少，{dates}有几个小时没有安排。"
        en = f"Too few sights are known in {city}, which leaves hours with nothing to do on {dates}."
        fix = language.say(
            "用 add_places 补充景点、体验和周边的一日游，再排一次。",
            "Add more sights, things to do and day trips with add_places, and solve again.",
        )
        yield Finding(code="few_places", message=language.say(zh, en), fix=fix)


def _is_idle(stop: CheckedStop) -> bool:
    return stop.item.kind == "rest" and stop.end - stop.start >= _IDLE_MINUTES


def warn_of_holidays(briefs: Sequence[Brief]) -> Iterator[Finding]:
    """Once for all the cities of a trip."""
    language = briefs[0].language
    dates = {day for brief in briefs for day in brief.requirement.dates if is_holiday(day, brief.locale.country)}
    if holidays := language.join(map(language.day, sorted(dates)), 3):
        zh = f"{holidays}是公共假期：人多路堵，门票和餐位尽早订。"
        en = f"Public holiday on {holidays}: expect crowds and changed hours, and book early."
        yield Finding(code="holiday_crowds", message=language.say(zh, en))


def warn_of_the_dates(brief: Brief, today: date) -> Iterator[Finding]:
    language, dates = brief.language, brief.requirement.dates
    yield from warn_of_holidays([brief])
    if caution := caution_near_a_break(dates, brief.locale.country, language):
        yield Finding(code="holidays_unannounced", message=caution)
    if dates[0] < today and not brief.fixed_parts.history:
        yield Finding(code="dates_in_past", message=past_dates_note(dates[0], language))
