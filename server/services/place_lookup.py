"""Looking up a city's places beyond its guide. It runs outside any transaction."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tripwright.domain.brief.arrival_departure import is_generic_terminus
from tripwright.domain.core.errors import ProviderUnavailable
from tripwright.domain.core.language import Language
from tripwright.domain.core.units import MODES
from tripwright.domain.intake.propose_route import region_of
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import Country, LocatedCity
from tripwright.domain.places.coordinates import Position, meters_between
from tripwright.domain.places.names import name_key
from tripwright.domain.places.place import Place
from tripwright.domain.places.relative_areas import side_of
from tripwright.domain.ports import CityPlaces
from tripwright.domain.request.city_key import city_key
from tripwright.domain.request.field_types import RouteCity
from tripwright.domain.request.fields import Fields
from tripwright.domain.trip.trip import Supplies
from tripwright.server.app import Call
from tripwright.server.services.load import load_supplies, load_trip
from tripwright.server.services.loaded_trip import catalog_of, city_named, city_of
from tripwright.server.services.lookup_results import PlaceLookup, TripLookup

_MOST_NAMES_LOOKED_UP = 4
_FARTHEST_METERS = 100_000
_SIGHTS_THAT_MAKE_A_GUIDE = 12


async def look_up_trip_places(
    call: Call,
    trip_id: str,
    names: Sequence[str] = (),
    *,
    as_saved: bool = False,
    for_legs: bool = True,
    more_cities: Sequence[RouteCity] = (),
) -> TripLookup:
    """With each city's network too, if it is `for_legs`. Raises NotFound."""
    atlas = call.app.atlas
    async with call.app.store.reading() as transaction:
        trip = await load_trip(transaction, trip_id)
        stated = (trip.saved_as if as_saved else None) or trip.stated
        if stated.route:
            stated = stated.model_copy(update={"route": (*stated.route, *more_cities)})
        supplies = await load_supplies(transaction, trip_id, stated, atlas)
    by_city = dict((await look_up_each_city(call, stated, trip.cities, supplies, names)).by_city)
    for name, found in by_city.items():
        city = city_named(name, trip.cities, atlas) or found.city
        if for_legs and name and not found.failure and not (city and atlas.has_guide(city)):
            by_city[name] = await _with_the_network(
                found, call, stated, catalog_of(city, supplies[name], Language.EN, atlas, found)
            )
    return TripLookup(by_city)


async def look_up_each_city(
    call: Call,
    stated: Fields,
    located: Sequence[LocatedCity],
    supplied: Mapping[str, Supplies],
    names: Sequence[str] = (),
) -> TripLookup:
    """On a route, a name is looked up only if no city's guide or supplied places have it."""
    if not stated.is_a_route:
        own = supplied[stated.destination].places if stated.destination else ()
        return TripLookup({stated.destination or "": await look_up_places(call, stated, located, own, names)})
    atlas = call.app.atlas
    unknown = [*names, *place_names_in(stated)] if call.app.external.place_finder else []
    for name in stated.cities:
        if unknown:
            city = city_named(name, located, atlas)
            catalog = Catalog(city, atlas.guide_for(city) if city else None, supplied[name].places, Language.EN)
            unknown = [each for each in unknown if not _knows(catalog, each)]
    by_city = {}
    for name in stated.cities:
        alone = Fields(destination=name, only_supplied_places=stated.only_supplied_places)
        by_city[name] = await look_up_places(call, alone, located, supplied[name].places, unknown)
    return TripLookup(by_city)


async def look_up_places(
    call: Call,
    stated: Fields,
    located: Sequence[LocatedCity] = (),
    supplied: Sequence[Place] = (),
    names: Iterable[str] = (),
) -> PlaceLookup:
    """Fetches the places of a city that has no guide, and for any city the unknown names in `stated` and `names`."""
    place_finder = call.app.external.place_finder
    atlas = call.app.atlas
    run = call.run
    async with call.app.store.reading() as transaction:
        own = (await transaction.own_places(city_key(stated, atlas.gazetteer))).places
    if not (place_finder and stated.destination) or region_of(stated, atlas.gazetteer):
        return PlaceLookup(places=own)
    city = city_of(stated, located, atlas)
    failure = None
    places, listed = list(own), CityPlaces()
    try:
        found = city or await place_finder.find_city(stated.destination, run)
        if isinstance(found, Country) and not (supplied or own or stated.only_supplied_places):
            return PlaceLookup(country=found.name)
        city = found.as_a_city if isinstance(found, Country) else found
        if city and not stated.only_supplied_places:
            guide = atlas.guide_for(city)
            if not guide and sum(place.kind == "sight" for place in own) < _SIGHTS_THAT_MAKE_A_GUIDE:
                taken = {name_key(name) for place in own for name in place.names}
                listed = await place_finder.places_in(city, run)
                places += (place for place in listed.places if taken.isdisjoint(map(name_key, place.names)))
            catalog = Catalog(city, guide, supplied, Language.EN, found=places)
            unknown = [name for name in dict.fromkeys((*names, *place_names_in(stated))) if not _knows(catalog, name)]
            if unknown and catalog.centre:
                centre = Position(*catalog.centre)
                for name in unknown[:_MOST_NAMES_LOOKED_UP]:
                    places += _results_named(name, await place_finder.places_named(name, city, centre, run), centre)
    except ProviderUnavailable as error:
        failure = error
    return PlaceLookup(
        city if isinstance(city, LocatedCity) else None,
        tuple(places),
        failure,
        only_within_meters=listed.only_within_meters,
        why_not_ranked=listed.why_not_ranked,
    )


async def _with_the_network(found: PlaceLookup, call: Call, stated: Fields, catalog: Catalog) -> PlaceLookup:
    """Fetches the metro from OpenStreetMap, unless the trip rules transit out."""
    place_finder = call.app.external.place_finder
    if not (place_finder and catalog.centre and "transit" in (stated.modes or MODES)):
        return found
    try:
        return replace(found, network=await place_finder.network_around(Position(*catalog.centre), call.run))
    except ProviderUnavailable as error:
        return replace(found, why_no_network=error.message)


def place_names_in(stated: Fields) -> list[str]:
    entries = (
        *(stated.lodging or ()),
        *(stated.must_visit or ()),
        *(stated.events or ()),
        stated.arrival,
        stated.departure,
    )
    return [entry.place for entry in entries if entry and entry.place]


def _knows(catalog: Catalog, name: str) -> bool:
    return (
        "/" in name
        or bool(catalog.matches(name) or catalog.meant_by(name) or side_of(name, catalog))
        or is_generic_terminus(name, catalog)
    )


def _results_named(name: str, results: Sequence[Place], centre: Position) -> list[Place]:
    """Services answer loosely. A result counts if it has that very name, or is the only one whose name contains it."""
    key = name_key(name)
    near = [place for place in results if meters_between(place, centre) < _FARTHEST_METERS]
    if exact := [place for place in near if key in map(name_key, place.names)]:
        return exact
    containing = [place for place in near if any(key in name_key(known) for known in place.names)]
    if len(containing) != 1:
        return []
    (place,) = containing
    return [place.model_copy(update={"aliases": (*place.aliases, name)})]
