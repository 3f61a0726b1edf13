"""Planning what it does to a trip to put a banquet into it, or to take one out."""

from dataclasses import dataclass

from tripwright.domain.banquet.stored_banquet import Banquet
from tripwright.domain.changes.banquet_in_trip import (
    BanquetPlacement,
    edits_to_take_out,
    events_in_saved_plan,
    place_banquet,
    without_skipping_the_banquet,
)
from tripwright.domain.changes.proposal import PlanChange
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.core.errors import AmbiguousPlace, InvalidArgument, WrongState
from tripwright.domain.plans.findings import Finding
from tripwright.domain.trip.trip import Trip
from tripwright.server.app import Call
from tripwright.server.services.load import load_saved
from tripwright.server.services.place_lookup import look_up_trip_places
from tripwright.server.services.propose_edits import propose_edits


@dataclass(frozen=True)
class EffectOnTrip:
    """What the banquet would do to its trip."""

    blockers: tuple[Finding, ...] = ()
    placement: BanquetPlacement | None = None
    saved: SavedPlan | None = None
    answer: PlanChange | Blocked | None = None


async def effect_of_adding(banquet: Banquet, trip: Trip, call: Call) -> EffectOnTrip:
    plan = banquet.arrangement
    found = await look_up_trip_places(call, trip.trip_id, [plan.venue_name or ""], as_saved=True)
    try:
        async with call.app.store.reading() as transaction:
            saved = await load_saved(transaction, trip, call.app, found=found)
            events = events_in_saved_plan(banquet, await transaction.banquets_of(trip.trip_id), saved)
            placed = place_banquet(plan, saved, events)
            if placed.venue:
                found = found.with_a_place(placed.event.city or saved.content.stated.cities[0], placed.venue)
                saved = await load_saved(transaction, trip, call.app, found=found)
        answer = await propose_edits(placed.edits, saved, call) if placed.edits else None
    except (InvalidArgument, WrongState, AmbiguousPlace) as error:
        return EffectOnTrip((Finding(code="trip_conflict", message=error.message, fix=error.remedy),))
    if isinstance(answer, Blocked):
        answer = without_skipping_the_banquet(placed.event, answer)
        return EffectOnTrip(tuple(answer.violations), placed, saved, answer)
    return EffectOnTrip((), placed, saved, answer)


async def effect_of_removing(banquet: Banquet, trip: Trip, call: Call) -> EffectOnTrip:
    found = await look_up_trip_places(call, trip.trip_id, as_saved=True)
    async with call.app.store.reading() as transaction:
        saved = await load_saved(transaction, trip, call.app, found=found)
        events = events_in_saved_plan(banquet, await transaction.banquets_of(trip.trip_id), saved)
    answer = await propose_edits(edits_to_take_out(events, saved), saved, call) if events else None
    return EffectOnTrip(saved=saved, answer=answer)
