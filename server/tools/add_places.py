"""add_places: give a trip places and travel times that the guide lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Name
from tripwright.domain.core.errors import InvalidArgument, WrongState
from tripwright.domain.core.language import Language
from tripwright.domain.multi_city.place_supplies import city_for
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.coordinates import Datum, Position
from tripwright.domain.places.legs import SuppliedLeg
from tripwright.domain.places.merge_supplied import merge_places, resolve_legs
from tripwright.domain.places.opening_hours import read_hours
from tripwright.domain.places.place import Place
from tripwright.domain.places.supplied_places import SuppliedPlace
from tripwright.domain.plans.findings import Finding
from tripwright.domain.ports import Transaction
from tripwright.domain.request.city_key import key_of_city
from tripwright.domain.request.remarks import Remark
from tripwright.domain.trip.add_places_and_legs import with_legs, with_places
from tripwright.server.app import App, Call
from tripwright.server.services.load import load_trip_in_full, look_up_trip_places
from tripwright.server.services.loaded_trip import ONLY_THE_NEXT_SOLVE, SUPPLY_WHAT_YOU_KNOW
from tripwright.server.services.place_lookup import TripLookup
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
    catalogs = {city: before.catalog_in(city) for city in trip.stated.cities}
    rows = _by_city(arguments.places, catalogs)
    supplies, added, updated, changed = dict(before.supplies), 0, 0, dict[int, tuple[str, Place]]()
    for city, own in rows.items():
        merge = merge_places(catalogs[city], own, arguments.datum, only_supplied=bool(trip.stated.only_supplied_places))
        supplies[city] = with_places(supplies[city], (*merge.updated, *merge.added))
        added, updated = added + len(merge.added), updated + len(merge.updated)
        changed |= {number: (city, place) for number, place in zip(own, merge.in_order, strict=False)}
    after = replace(before, supplies=supplies)
    catalogs = {city: after.catalog_in(city) for city in catalogs}
    legs = [(city_for(f"legs[{n}]", catalogs, None, [leg.origin]), leg) for n, leg in enumerate(arguments.legs)]
    for city, catalog in catalogs.items():
        supplies[city] = with_legs(supplies[city], resolve_legs(catalog, [leg for own, leg in legs if own == city]))
        await transaction.save_supplies(trip.trip_id, key_of_city(city, app.atlas.gazetteer), supplies[city])
    await transaction.save_trip(trip if supplies == before.supplies else trip.with_next_revision())
    in_order = [changed[number] for number in sorted(changed)]
    to_supply = () if trip.version else tuple(after.to_supply[:_MOST_FACTS_ASKED_FOR])
    return AddResult(
        trip_id=trip.trip_id,
        added=added,
        updated=updated,
        places=[place_view(place, catalogs[city]) for city, place in in_order[:_MOST_PLACES_ECHOED]],
        more_places=max(0, len(changed) - _MOST_PLACES_ECHOED),
        warnings=_unreadable_hours([place for _, place in in_order], before.language),
        to_supply=to_supply,
        next=_next_step(is_saved=bool(trip.version), asks_for_facts=bool(to_supply)),
    )


def _next_step(*, is_saved: bool, asks_for_facts: bool) -> str:
    if is_saved:
        return f"Use preview_edit to add one. {ONLY_THE_NEXT_SOLVE}"
    if asks_for_facts:
        return SUPPLY_WHAT_YOU_KNOW
    return "Call solve_itinerary to plan with them; search_places lists them all."


def _by_city(rows: Sequence[SuppliedPlace], catalogs: Mapping[str, Catalog]) -> dict[str, dict[int, SuppliedPlace]]:
    """Each under its number in the call."""
    by_city: dict[str, dict[int, SuppliedPlace]] = {}
    for number, row in enumerate(rows):
        at = None if row.lat is None or row.lon is None else Position(row.lat, row.lon)
        by_id = next((city for city, catalog in catalogs.items() if row.place_id in catalog.places), None)
        city = city_for(f"places[{number}]", catalogs, row.city or by_id, [row.name], at)
        by_city.setdefault(city, {})[number] = row
    return by_city


def _unreadable_hours(places: list[Place], language: Language) -> tuple[Finding, ...]:
    names = language.join(place.name for place in places if place.hours and read_hours(place.hours) is None)
    message = language.say(
        f"读不懂开放时间，按未知处理：{names}。", f"These hours could not be read, and count as unknown: {names}."
    )
    fix = language.say("请写成 Tu-Su 09:00-17:00 的形式。", "Write them like Tu-Su 09:00-17:00.")
    return (Finding(code="hours_unverified", message=message, fix=fix),) if names else ()
