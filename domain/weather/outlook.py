"""Each day's weather in a line, and the stops that it spoils."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import DAY, Date, instant, instant_at, local
from tripwright.domain.core.language import Language
from tripwright.domain.places.place import Exposure, Place
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Day, Item
from tripwright.domain.weather.forecast import (
    DAYTIME,
    Forecast,
    Interval,
    Period,
    covered_by,
    gaps,
    periods_during,
    temperatures_in,
)
from tripwright.domain.weather.outings import Outing, outing_at
from tripwright.domain.weather.risks import LEVELS, Level, Risk, level_of, risks_of

_HAZARD_NAMES = {
    "rain": ("雨", "rain"),
    "rainstorm": ("暴雨", "a rainstorm"),
    "thunder": ("雷电", "thunder"),
    "hail": ("冰雹", "hail"),
    "snow": ("雪", "snow"),
    "ice": ("冻雨或结冰", "ice"),
    "fog": ("雾霾", "fog or haze"),
    "dust": ("沙尘", "dust"),
    "heat": ("高温", "heat"),
    "extreme_heat": ("酷热", "extreme heat"),
    "cold": ("低温", "frost"),
    "wind": ("大风", "strong wind"),
    "gale": ("狂风", "a gale"),
    "alert": ("气象预警", "an official alert"),
    "severe_alert": ("高级别气象预警", "an official severe alert"),
    "unknown": ("天气不明", "unknown weather"),
}
_MAX_RISKS_IN_SUMMARY = 4


class DayOutlook(Model):
    date: Date
    level: str
    summary: str
    city: str | None = None
    """On a route, whose travel days have one for each city."""
    outings: tuple[str, ...] = ()
    """The day's far places that have a forecast of their own."""


class ExposedStop(NamedTuple):
    """A stop that a risk spoils, or may spoil if its exposure is unknown."""

    date: date
    item: Item
    exposure: Exposure
    risk: Risk


def outlook_on(
    when: date, day: Day | None, forecast: Forecast, zone: ZoneInfo, language: Language, now: int
) -> DayOutlook:
    """One day's summary and level. The level counts the daytime, and any other hours that the plan spends out.

    The hours of an outing, with the ways there and back, go by its own forecast, and the rest by the city's.
    """
    opens, closes = (instant_at(when, minutes, zone) for minutes in DAYTIME)
    if day:
        opens, closes = min(opens, instant(day.items[0].end, zone)), max(closes, instant(day.items[-1].start, zone))
    periods_at = {own.outing: own.periods for own in forecast.outings}
    away = _hours_at_outings(day, list(periods_at), zone) if day else {}
    level, words = _weather_in(gaps(opens, closes, away.values()), when, forecast.periods, zone, language, now)
    if not away:
        return DayOutlook(date=when, level=level, summary=words[0].upper() + words[1:])
    levels, sentences = [level], []
    for outing, hours in away.items():
        own_level, own_words = _weather_in([hours], when, periods_at[outing], zone, language, now)
        levels.append(own_level)
        sentences.append(language.say(f"{outing.name}：{own_words}", f"At {outing.name}: {own_words} "))
    summary = "".join(sentences) + language.say(f"市区：{words}", f"In the city: {words}")
    names = tuple(outing.name for outing in away)
    return DayOutlook(date=when, level=max(levels, key=LEVELS.index), summary=summary, outings=names)


def _hours_at_outings(day: Day, outings: Sequence[Outing], zone: ZoneInfo) -> dict[Outing, Interval]:
    """From setting out for each to getting back."""
    hours: dict[Outing, Interval] = {}
    for before, item, after in zip([None, *day.items], day.items, [*day.items[1:], None], strict=False):
        if outing := outing_at(item, outings):
            start = instant(before.end if before else item.start, zone)
            end = instant(after.start if after else item.end, zone)
            hours[outing] = hours.get(outing, (start, end))[0], end
    return hours


def _weather_in(
    hours: Sequence[Interval], when: date, periods: Sequence[Period], zone: ZoneInfo, language: Language, now: int
) -> tuple[Level, str]:
    """At one place: the level of those hours, and the whole day in words."""
    midnight, next_midnight = instant_at(when, 0, zone), instant_at(when, DAY, zone)
    known = periods_during(periods, midnight, next_midnight)
    if not known:
        return "unknown", language.say("还没有预报。", "no forecast yet.")
    risks = risks_of(known)
    # A user who gives hours of rain means that the rest of the day is fair. Hours that a service omits are unknown.
    if not any(period.source == "user" for period in known):
        risks += [
            Risk("unknown", *gap) for start, end in hours for gap in gaps(max(start, now), end, covered_by(known))
        ]
    risks.sort(key=lambda risk: (-LEVELS.index(risk.level), risk.start))
    parts = [_describe_risk(risk, midnight, next_midnight, zone, language) for risk in risks[:_MAX_RISKS_IN_SUMMARY]]
    parts = parts or [language.say("没有不利天气", "nothing to fear")]
    if degrees := [round(value) for value in temperatures_in(known)]:
        parts.append(f"{min(degrees)}~{max(degrees)}°C" if len(set(degrees)) > 1 else f"{degrees[0]}°C")
    level = level_of([risk for risk in risks if any(risk.overlaps(*span) for span in hours)])
    return level, language.say("；", "; ").join(parts) + language.say("。", ".")


def _describe_risk(risk: Risk, midnight: int, next_midnight: int, zone: ZoneInfo, language: Language) -> str:
    name = _hazard_name(risk, language)
    if risk.start <= midnight and next_midnight <= risk.end:
        return language.say(f"全天{name}", f"{name} all day")
    until = "24:00" if risk.end >= next_midnight else f"{local(risk.end, zone):%H:%M}"
    return f"{name} {local(max(risk.start, midnight), zone):%H:%M}–{until}"


def _hazard_name(risk: Risk, language: Language) -> str:
    return language.say(*_HAZARD_NAMES[risk.hazard])


def exposed_stops(
    days: Sequence[Day], risks: Sequence[Risk], place_of: Callable[[str | None], Place | None], zone: ZoneInfo
) -> Iterator[ExposedStop]:
    """The stops that a risk may spoil, each with its worst risk. Unknown exposure counts only for visits."""
    for day in days:
        for item in day.stops:
            exposure = place.exposure if (place := place_of(item.place_id)) else "unknown"
            start, end = instant(item.start, zone), instant(item.end, zone)
            spoiling = [r for r in risks if r.overlaps(start, end) and r.may_spoil(exposure) and r.is_at(item)]
            if spoiling and (item.kind == "visit" or exposure != "unknown"):
                yield ExposedStop(day.date, item, exposure, max(spoiling, key=lambda risk: LEVELS.index(risk.level)))


def weather_warning(exposed: ExposedStop, language: Language) -> Finding:
    name, hazard = exposed.item.name, _hazard_name(exposed.risk, language)
    return Finding(
        code="weather_risk",
        message=language.say(f"预报{name}期间有{hazard}。", f"The forecast has {hazard} during {name}."),
        date=exposed.date,
        item_id=exposed.item.item_id,
        place=name,
    )
