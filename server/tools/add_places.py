"""add_places: give a trip places and travel times that the guide lacks."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Name
from tripwright.domain.core.errors import InvalidArgument, WrongState
from tripwright.domain.places.coordinates import Datum
from tripwright.domain.places.legs import SuppliedLeg
from tripwright.domain.places.supplied_places import SuppliedPlace
from tripwright.domain.plans.findings import Finding
from tripwright.domain.ports import Transaction
from tripwright.domain.request.remarks import Remark
from tripwright.domain.trip.supplies_by_city import add_legs_by_city, add_places_by_city, unreadable_hours
from tripwright.server.app import App, Call
from tripwright.server.services.load import load_trip_in_full, save_supplies
from tripwright.server.services.loaded_trip import ONLY_THE_NEXT_SOLVE, SUPPLY_WHAT_YOU_KNOW
from tripwright.server.services.lookup_results import TripLookup
from tripwright.server.services.place_lookup import look_up_trip_places
from tripwright.server.services.place_views import PlaceView, place_view
from tripwright.server.services.replay import IdempotentRequest, TripResult, WriteArguments
from tripwright.server.services.result_size import largest_that_fits

_MOST_PLACES_ECHOED = 50
_MOST_FACTS_ASKED_FOR = 6


class AddArguments(WriteArguments):
    trip_id: Name
    places: Annotated[tuple[SuppliedPlace, ...], input_limits.PLACES] = ()
    legs: Annotated[tuple[SuppliedLeg, ...], input_limits.LEGS] = ()
    datum: Datum = Field("wgs84", description="AMap and Tencent use gcj02, Baidu bd09")


class AddResult(TripResult):
    added: int
    updated: int
    places: list[PlaceView]
    more_places: int = 0
    warnings: tuple[Finding, ...] = ()
    to_supply: tuple[Remark, ...] = ()

    def fitted(self) -> "AddResult":
        def first(count: int) -> AddResult:
            return self.model_copy(
                update={"places": self.places[:count], "more_places": self.added + self.updated - count}
            )

        return largest_that_fits(first, len(self.places), least=0)


async def add_places(call: Call, arguments: AddArguments) -> AddResult:
    if not (arguments.places or arguments.legs):
        raise InvalidArgument("There are no places and no legs.", "Pass at least one of either.")
    found = await look_up_trip_places(call, arguments.trip_id, for_legs=False)
    return await IdempotentRequest(arguments, AddResult).once(call.app, lambda t: _add(t, arguments, call.app, found))


async def _add(transaction: Transaction, arguments: AddArguments, app: App, found: TripLookup) -> AddResult:
    before = await load_trip_in_full(transaction, arguments.trip_id, app, found)
    trip = before.trip
    if not trip.stated.destination:
        raise WrongState("The trip has no destination yet.", "Give one through parse_requirement first.")
    only_supplied = bool(trip.stated.only_supplied_places)
    merged = add_places_by_city(
        arguments.places, arguments.datum, before.supplies, before.catalogs, only_supplied=only_supplied
    )
    # A leg may join places that have just been added.
    after = replace(before, supplies=merged.supplies)
    catalogs = after.catalogs
    supplies = add_legs_by_city(arguments.legs, merged.supplies, catalogs)
    await save_supplies(transaction, trip.trip_id, supplies, app.atlas)
    await transaction.save_trip(trip if supplies == before.supplies else trip.with_next_revision())
    to_supply = () if trip.version else tuple(after.to_supply[:_MOST_FACTS_ASKED_FOR])
    return AddResult(
        trip_id=trip.trip_id,
        added=merged.added,
        updated=merged.updated,
        places=[place_view(place, catalogs[city]) for city, place in merged.places[:_MOST_PLACES_ECHOED]],
        more_places=max(0, len(merged.places) - _MOST_PLACES_ECHOED),
        warnings=unreadable_hours((place for _, place in merged.places), before.language),
        to_supply=to_supply,
        next=_next_step(is_saved=bool(trip.version), asks_for_facts=bool(to_supply)),
    )


def _next_step(*, is_saved: bool, asks_for_facts: bool) -> str:
    if is_saved:
        return f"Use preview_edit to add one. {ONLY_THE_NEXT_SOLVE}"
    if asks_for_facts:
        return SUPPLY_WHAT_YOU_KNOW
    return "Call solve_itinerary to plan with them; search_places lists them all."
