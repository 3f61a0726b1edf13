"""A banquet as a fixed event of a trip."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tripwright.domain.banquet.arrangement import Arrangement
from tripwright.domain.banquet.stored_banquet import Banquet
from tripwright.domain.changes.banquet_events import events_of_banquet
from tripwright.domain.changes.edits import Edit, WayOut
from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.changes.stage_contents import stages_of
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.changes.version_facts import fields_to_edit
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.places.names import name_key
from tripwright.domain.places.place import Place
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.field_types import Event, Meal
from tripwright.domain.request.fields import Fields

_SOURCE_OF_A_GUESS = "banquet_assumed"
_DINNER_FROM_HOUR = 16
_LUNCH_FROM_HOUR = 10


class BanquetPlacement(NamedTuple):
    event: Event
    edits: tuple[Edit, ...]
    """Empty if the trip has the event already."""
    venue: Place | None
    """If the trip does not know it yet."""
    risks: tuple[Finding, ...]


def place_banquet(plan: Arrangement, saved: SavedPlan, earlier: Collection[Event]) -> BanquetPlacement:
    """For a confirmable banquet. It takes the place of its `earlier` events, and of no other.

    Raises:
        InvalidArgument: if the trip is cancelled, or its currency or dates do not fit.
        AmbiguousPlace
    """
    assert plan.starts and plan.ends and plan.venue_name
    say = plan.language.say
    trip = saved.content.plan
    if plan.currency != trip.currency:
        zh = f"菜品目录以{plan.currency}计价，行程用{trip.currency}。"
        en = f"The catalog is in {plan.currency}, and the trip in {trip.currency}."
        raise InvalidArgument(say(zh, en), "Pass a catalog in the trip's currency.")
    if saved.content.cancelled:
        raise InvalidArgument(say("行程已取消。", "The trip is cancelled."), "Revert the trip, or clear trip_id.")
    if all(day.date != plan.starts.date() for day in trip.days):
        message = say("宴会的日期不在行程之内。", "The banquet's date is outside the trip.")
        raise InvalidArgument(message, "Change the banquet's date, or the trip's.")
    stage = _stage_at(plan.starts, saved)
    facts, day = saved.facts_of(stage), day_on(stage.plan.days, plan.starts.date())
    city = stage.stated.destination if trip.stages else None
    is_known = bool(facts.catalog.exact_matches(plan.venue_name))
    lat, lon = plan.venue_position or (day.items[-1].lat, day.items[-1].lon)
    venue = facts.catalog.find(plan.venue_name) if is_known else _new_place(plan, lat, lon)
    meal = _meal_from(plan.starts.hour)
    # The trip may have given the evening more time than the meal takes.
    end = next((own.end for own in earlier if own.start == plan.starts), plan.ends)
    event = Event(
        name=plan.name, place=plan.venue_name, start=plan.starts, end=end, cost=plan.total, meal=meal, city=city
    )
    events = _events_to_edit(saved)
    others = _other_events(saved, earlier)
    edit = Edit(op="change_requirement", fields=Fields(events=(*others, event)))
    zh = f"不知道{venue.name}的位置，按在当天终点附近计算路程。"
    en = f"The position of {venue.name} is unknown; it is taken to be where that day ends."
    guess = Finding(
        code="location_assumed", message=say(zh, en), fix=say("用 add_places 提供位置。", "Give it with add_places.")
    )
    return BanquetPlacement(
        event,
        () if Counter(events) == Counter([*others, event]) else (edit,),
        None if is_known else venue,
        (guess,) if venue.source == _SOURCE_OF_A_GUESS else (),
    )


def edits_to_take_out(own: Collection[Event], saved: SavedPlan) -> tuple[Edit, ...]:
    if others := _other_events(saved, own):
        return (Edit(op="change_requirement", fields=Fields(events=tuple(others))),)
    return (Edit(op="change_requirement", clear=("events",)),)


def events_in_saved_plan(banquet: Banquet, banquets: Sequence[Banquet], saved: SavedPlan) -> list[Event]:
    """The banquet's own, among those of all the trip's `banquets`. A cancelled trip has none."""
    content = saved.content
    events = () if content.cancelled else content.stated.events or ()
    return events_of_banquet(banquet, banquets, events, ZoneInfo(content.plan.timezone))


def _stage_at(moment: datetime, saved: SavedPlan) -> VersionContent:
    """Of those that have its date, the last that has begun by then."""
    stages = [stage for stage in stages_of(saved.content) if any(day.date == moment.date() for day in stage.plan.days)]
    return next((stage for stage in reversed(stages) if stage.plan.days[0].items[0].start <= moment), stages[0])


def _events_to_edit(saved: SavedPlan) -> tuple[Event, ...]:
    content = saved.content
    return (content.stated if content.plan.stages else fields_to_edit(content, saved.facts_of(content))).events or ()


def _other_events(saved: SavedPlan, own: Collection[Event]) -> list[Event]:
    events = _events_to_edit(saved)
    its_own = {(event.name, event.start) for event in own}
    return [event for event in events if (event.name, event.start) not in its_own]


def without_skipping_the_banquet(event: Event, blocked: Blocked) -> Blocked:
    """Drops the ways out that give the banquet up, and the finding that it is missed unless that is the only one."""

    def keeps_it(way: WayOut) -> bool:
        lists = (edit.fields.events for edit in way.edits if edit.fields and edit.fields.events is not None)
        return all((event.name, event.start) in [(other.name, other.start) for other in events] for events in lists)

    causes = [v for v in blocked.violations if not (v.code == "missed_event" and event.name in v.message)]
    return Blocked(causes or blocked.violations, list(filter(keeps_it, blocked.ways_out)))


def _meal_from(hour: int) -> Meal | None:
    if hour >= _DINNER_FROM_HOUR:
        return "dinner"
    return "lunch" if hour >= _LUNCH_FROM_HOUR else None


def _new_place(plan: Arrangement, lat: float, lon: float) -> Place:
    """It serves no other meal of the trip."""
    name = plan.venue_name or ""
    source = "banquet" if plan.venue_position else _SOURCE_OF_A_GUESS
    position = {"lat": lat, "lon": lon, "address": plan.venue_address}
    return Place.model_validate(
        {"place_id": f"venue/{name_key(name)}", "name": name, "kind": "restaurant", "meals": (), "source": source}
        | position
    )
