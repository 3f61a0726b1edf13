"""A route's days: each stage's own, with the two halves of a travel day made one."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import meal_name
from tripwright.domain.core.dates_and_times import instant, instant_at, local, on_the_clock_of
from tripwright.domain.core.money import total
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.legs import Leg
from tripwright.domain.plans.plan import Day, Item, PlannedJourney, Stage
from tripwright.domain.request.field_types import Meal
from tripwright.domain.route.journey_tolls import DoorToDoor

_DETOUR_OVER_LAND = 1.2
_MINUTES_EITHER_SIDE, _MINUTES_TO_EAT = 60, 30


def days_of(stages: Sequence[Stage], briefs: Sequence[Brief], zone: ZoneInfo) -> tuple[Day, ...]:
    """`zone` is the trip's."""
    halves = [[_in_the_route(day, stage, zone) for day in stage.plan.days] for stage in stages]
    for number, stage in enumerate(stages):
        if stage.way_in:
            before, after = halves[number - 1], halves[number]
            arrival = after[0].items[0]
            leg = _leg_of(stage.way_in, before[-1].items[-1], arrival)
            after[0] = _with_item(after[0], 0, arrival.model_copy(update={"leg": leg}))
            _note_a_scenic_ride(before, stage.way_in, briefs[number - 1])
            _add_meals_on_the_way(before, after, stage.way_in, briefs[number - 1 : number + 1], zone)
    by_date = groupby((day for days in halves for day in days), key=lambda day: day.date)
    return tuple(_as_one(list(days)) for _, days in by_date)


def on_the_trips_clock(moment: datetime, own_zone: ZoneInfo, zone: ZoneInfo) -> datetime:
    """With an offset only where that is not the trip's."""
    if moment.tzinfo and (in_the_trips := local(instant(moment, zone), zone)) == moment.replace(tzinfo=None):
        return in_the_trips
    return on_the_clock_of(moment, own_zone, zone)


def meals_around(
    journey: PlannedJourney, briefs: Sequence[Brief], zone: ZoneInfo
) -> Iterator[tuple[date, Meal, Brief]]:
    """Those that the journey may leave no time for in town, each with the city whose clock and price it has."""
    assert journey.departure and journey.arrival
    before, after = DoorToDoor.by(journey.mode)
    begins = instant(journey.departure, zone) - before - _MINUTES_EITHER_SIDE
    ends = instant(journey.arrival, zone) + after + _MINUTES_EITHER_SIDE
    by_date = {journey.arrival.date(): briefs[1], journey.departure.date(): briefs[0]}
    for day, brief in sorted(by_date.items()):
        for meal in brief.meals_on(day):
            first, last = (instant_at(day, minute, brief.zone) for minute in brief.meal_times.usual(meal))
            if begins < last and first < ends:
                yield day, meal, brief


def _in_the_route(day: Day, stage: Stage, zone: ZoneInfo) -> Day:
    own = ZoneInfo(stage.plan.timezone)

    def shown(item: Item) -> Item:
        times = {"start": on_the_clock_of(item.start, own, zone), "end": on_the_clock_of(item.end, own, zone)}
        return item.model_copy(update={"city": stage.stated.destination, **times})

    return day.model_copy(update={"items": tuple(map(shown, day.items))})


def _leg_of(journey: PlannedJourney, departure: Item, arrival: Item) -> Leg:
    """Like `cost.total`, it has a fare only if that is a real one."""
    assert journey.minutes
    meters = meters_between(departure, arrival) * (1 if journey.mode == "flight" else _DETOUR_OVER_LAND)
    return Leg(
        mode=journey.mode,
        minutes=journey.minutes,
        meters=int(round(meters + 500, -3)),
        walk_meters=0,
        cost=None if journey.cost_typical else journey.cost,
        source=journey.source,
    )


def _note_a_scenic_ride(before: list[Day], journey: PlannedJourney, brief: Brief) -> None:
    """No other typical journey has a name, except a border crossing, which is free."""
    if journey.source == "typical" and journey.name and journey.cost != 0:
        note = brief.language.say(
            f"乘{journey.name}去{journey.destination}，这一程就是游览；行李带上，票要提前订，时间以票面为准",
            f"The way to {journey.destination} is the {journey.name}. Take the luggage on board, and book ahead",
        )
        before[-1] = _with_item(before[-1], -1, before[-1].items[-1].model_copy(update={"note": note}))


def _add_meals_on_the_way(
    before: list[Day], after: list[Day], journey: PlannedJourney, briefs: Sequence[Brief], zone: ZoneInfo
) -> None:
    """One that neither city has is eaten at the station or on board."""
    for day, meal, brief in meals_around(journey, briefs, zone):
        halves = [half for half in (before[-1], after[0]) if half.date == day]
        if any(meal in item.meals for half in halves for item in half.items):
            continue
        language, name = brief.language, meal_name(meal, brief.language)
        first_start = instant_at(day, brief.meal_times.usual(meal)[0], brief.zone)
        is_before_leaving = first_start + _MINUTES_TO_EAT <= instant(before[-1].items[-1].end, zone)
        note = language.say(f"路上吃{name}", f"{name.capitalize()} on the way")
        if is_before_leaving:
            note = language.say(f"出发前在这里吃{name}", f"{name.capitalize()} here, before leaving")
        days, index = (before, -1) if is_before_leaving or after[0].date != day else (after, 0)
        item = days[index].items[index]
        eaten = {
            "meals": (*item.meals, meal),
            "cost": total((item.cost, brief.tariff.charge(None, day, [meal]).meals)),
            "note": language.say("；", "; ").join(filter(None, (item.note, note))),
        }
        days[index] = _with_item(days[index], index, item.model_copy(update=eaten))


def _with_item(day: Day, index: int, item: Item) -> Day:
    items = list(day.items)
    items[index] = item
    return day.model_copy(update={"items": tuple(items)})


def _as_one(halves: Sequence[Day]) -> Day:
    items = tuple(item for half in halves for item in half.items)
    return Day(
        date=halves[0].date,
        items=items,
        walk_meters=sum(half.walk_meters for half in halves),
        cost=total(item.cost for item in items) + total(item.leg.cost for item in items if item.leg),
        slack_minutes=min(half.slack_minutes for half in halves),
    )
