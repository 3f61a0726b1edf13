"""Violations of a route as a whole: its cities, nights and journeys. Its days are checked as any trip's are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from zoneinfo import ZoneInfo

from tripwright.domain.core.dates_and_times import instant, moment_on
from tripwright.domain.core.language import Language, pluralise
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.legs import journey_mode_name
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Item, Stage
from tripwright.domain.request.field_types import RouteCity
from tripwright.domain.request.requirement import Requirement

_SAME_SIGHT_METERS = 500


def check_route(stages: Sequence[Stage], requirement: Requirement) -> Iterator[Finding]:
    yield from _check_dates(stages, requirement)
    entries = _entries_of(stages, requirement)
    if entries is None:
        zh, en = "经过的城市或顺序与要求不符。", "The cities or their order are not as requested."
        yield _violation("wrong_route", requirement.language, zh, en)
        return
    for stage, entry in zip(stages, entries, strict=True):
        yield from _check_stay(stage, entry, requirement.language)
    for (before, stage), entry in zip(pairwise(stages), entries[1:], strict=True):
        yield from _check_journey(before, stage, entry, requirement)
    yield from _check_nothing_is_lost(stages, requirement)
    yield from _check_no_sight_is_in_two(stages, requirement)


def _violation(code: str, language: Language, zh: str, en: str, day: date | None = None, amount: int = 1) -> Finding:
    fix = language.say("重新规划，或更改 route。", "Plan again, or change the route.")
    return Finding(code=code, message=language.say(zh, en), date=day, amount=Decimal(amount), unit="demands", fix=fix)


def _span_of(stage: Stage) -> tuple[date, date]:
    return stage.plan.days[0].date, stage.plan.days[-1].date


def _entries_of(stages: Sequence[Stage], requirement: Requirement) -> list[RouteCity] | None:
    """The request's entry for each stage. A last one may be a return that only the departure asks for."""
    left, entries = list(requirement.route or ()), list[RouteCity]()
    for stage in stages:
        name = stage.stated.destination
        entry = next((entry for entry in (left if requirement.any_order else left[:1]) if entry.city == name), None)
        if entry:
            left.remove(entry)
        elif stage is stages[-1] and requirement.departure and name in requirement.cities:
            entry = RouteCity(city=name)
        else:
            return None
        entries.append(entry)
    return None if left else entries


def _check_dates(stages: Sequence[Stage], requirement: Requirement) -> Iterator[Finding]:
    spans = list(map(_span_of, stages))
    has_no_gap = all(timedelta(0) <= after[0] - before[1] <= timedelta(1) for before, after in pairwise(spans))
    if not has_no_gap or (spans[0][0], spans[-1][1]) != (requirement.start_date, requirement.end_date):
        zh, en = "各城市的日期与行程的日期不符。", "The dates in the cities are not those of the trip."
        yield _violation("outside_trip_dates", requirement.language, zh, en)


def _check_stay(stage: Stage, entry: RouteCity, language: Language) -> Iterator[Finding]:
    (first, last), city = _span_of(stage), entry.city
    nights = (last - first).days
    if off := max(0, entry.fewest_nights - nights, nights - entry.most_nights):
        zh, en = f"{city}住{nights}晚，与要求不符。", f"{pluralise(nights, 'night')} in {city} is not as requested."
        yield _violation("wrong_nights", language, zh, en, first, off).model_copy(update={"unit": "days"})
    for day in (day for day in entry.on or () if not first <= day <= last):
        zh, en = f"{language.day(day)}不在{city}。", f"The plan is not in {city} on {language.day(day)}."
        yield _violation("wrong_city", language, zh, en, day)


def _check_journey(before: Stage, stage: Stage, entry: RouteCity, requirement: Requirement) -> Iterator[Finding]:
    language, journey, stated = requirement.language, stage.way_in, entry.journey
    ends = before.plan.days[-1].items[-1], stage.plan.days[0].items[0]
    zones = ZoneInfo(before.plan.timezone), ZoneInfo(stage.plan.timezone)
    leaves, arrives = instant(ends[0].end, zones[0]), instant(ends[1].start, zones[1])
    day, cities = before.plan.days[-1].date, f"{before.stated.destination} → {entry.city}"
    is_joined = (
        (ends[0].kind, ends[1].kind) == ("departure", "arrival")
        and journey is not None
        and journey.departure is not None
        and instant(journey.departure, requirement.zone) == leaves
        and journey.minutes == arrives - leaves > 0
    )
    if not (journey and is_joined):
        zh, en = f"{cities}：两头的日程接不上。", f"{cities}: the days do not meet the journey."
        yield _violation("journey_missed", language, zh, en, day)
        return
    modes = (stated.mode,) if stated and stated.mode else requirement.travel_by
    is_a_sight = journey.source == "typical" and journey.name and not (stated and stated.mode)
    if modes and journey.mode not in modes and not is_a_sight:
        name = journey_mode_name(journey.mode, language)
        yield _violation(
            "demand_not_met", language, f"{cities}：不能坐{name}。", f"{cities} may not be by {name}.", day
        )

    def is_kept(time: datetime | str | None, on: date, at: int, zone: ZoneInfo) -> bool:
        return time is None or instant(moment_on(on, time), zone) == at

    if stated and not (
        is_kept(stated.departure, day, leaves, zones[0])
        and is_kept(stated.arrival, stage.plan.days[0].date, arrives, zones[1])
    ):
        zh, en = f"{cities}：时间与要求不符。", f"{cities} is not at the stated time."
        yield _violation("demand_not_met", language, zh, en, day)


def _check_nothing_is_lost(stages: Sequence[Stage], requirement: Requirement) -> Iterator[Finding]:
    """Some stage must have been asked for each must-visit and event, or to leave it out because it is a journey."""
    beside_a_ride = (pair for pair in pairwise(stages) if pair[1].way_in and pair[1].way_in.name)
    left_out = {word for pair in beside_a_ride for stage in pair for word in stage.stated.avoid or ()}
    rides = sum(visit.place in left_out for visit in requirement.must_visit or ())
    for field, code in (("must_visit", "missing_must_visit"), ("events", "missed_event")):
        asked = sum(len(getattr(stage.stated, field) or ()) for stage in stages)
        if field == "must_visit":
            asked += rides
        if (missing := len(getattr(requirement, field) or ()) - asked) > 0:
            zh, en = f"{field} 里有{missing}项没有安排。", f"Of {field}, {missing} are in no city's plan."
            yield _violation(code, requirement.language, zh, en, amount=missing)


def _is_the_same_sight(a: Item, b: Item) -> bool:
    """Two cities' guides may each have it."""
    return a.place_id == b.place_id or (a.name == b.name and meters_between(a, b) <= _SAME_SIGHT_METERS)


def _check_no_sight_is_in_two(stages: Sequence[Stage], requirement: Requirement) -> Iterator[Finding]:
    language, asked_for = requirement.language, set(requirement.revisit or ())
    visits = [(n, day, i) for n, s in enumerate(stages) for day in s.plan.days for i in day.items if i.kind == "visit"]
    names = Counter(item.name for _, _, item in visits)
    twice = [
        visit for visit in visits if names[visit[2].name] > 1 and not asked_for & {visit[2].name, visit[2].place_id}
    ]
    for number, day, item in twice:
        if any(earlier < number and _is_the_same_sight(item, other) for earlier, _, other in twice):
            yield Finding(
                code="duplicate_visit",
                message=language.say(f"{item.name}去了两次。", f"{item.name} is visited twice."),
                date=day.date,
                item_id=item.item_id,
                place=item.name,
                amount=Decimal(1),
                unit="stops",
                fix=language.say("去掉一次。", "Remove one of the visits."),
            )
