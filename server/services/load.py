"""Loading a stored trip with its supplies, its weather and its saved plan."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tripwright.domain.banquet.stored_banquet import Banquet
from tripwright.domain.bookings.booking import Booking
from tripwright.domain.brief.locks_and_history import NOTHING_FIXED, FixedParts
from tripwright.domain.changes.locks import fixed_by_locks
from tripwright.domain.changes.preview import Preview
from tripwright.domain.changes.saved_plan import SavedPlan
from tripwright.domain.changes.version import Version, VersionContent
from tripwright.domain.changes.weather_log import WeatherLog
from tripwright.domain.core.errors import NotFound, WrongState
from tripwright.domain.core.language import Language
from tripwright.domain.multi_city.current_facts import CurrentFacts
from tripwright.domain.ports import Atlas, Transaction
from tripwright.domain.request.city_key import key_of_city
from tripwright.domain.request.defaults import with_defaults
from tripwright.domain.request.field_types import RouteCity
from tripwright.domain.request.fields import Fields
from tripwright.domain.trip.trip import Supplies, Trip
from tripwright.server.app import App, Call
from tripwright.server.services.loaded_trip import LoadedTrip, catalog_of, facts_of_a_city
from tripwright.server.services.place_lookup import (
    NO_LOOKUP,
    PlaceLookup,
    TripLookup,
    city_named,
    city_of,
    look_up_each_city,
    with_the_network,
)
from tripwright.server.services.pruning import DAYS_KEPT


async def load_trip(transaction: Transaction, trip_id: str) -> Trip:
    """Raises NotFound."""
    if trip := await transaction.trip(trip_id):
        return trip
    raise NotFound(f"There is no trip {trip_id}.", "Call list_trips for the ids, or parse_requirement to start one.")


async def load_preview(transaction: Transaction, preview_id: str) -> Preview:
    """Raises NotFound."""
    if preview := await transaction.preview(preview_id):
        return preview
    raise NotFound(
        f"There is no preview {preview_id}. One that was decided is kept for {DAYS_KEPT} days.",
        "get_trip lists a trip's pending previews, and the versions that were approved.",
    )


async def load_banquet(transaction: Transaction, banquet_id: str) -> Banquet:
    """Raises NotFound."""
    if banquet := await transaction.banquet(banquet_id):
        return banquet
    raise NotFound(f"There is no banquet {banquet_id}.", "list_trips has the latest; plan_banquet starts one.")


async def load_supplies(transaction: Transaction, trip_id: str, stated: Fields, atlas: Atlas) -> dict[str, Supplies]:
    return {name: await transaction.supplies(trip_id, key_of_city(name, atlas.gazetteer)) for name in stated.cities}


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
            by_city[name] = await with_the_network(
                found, call, stated, catalog_of(city, supplies[name], Language.EN, atlas, found)
            )
    return TripLookup(by_city)


async def load_trip_in_full(
    transaction: Transaction, trip_id: str, app: App, found: TripLookup = NO_LOOKUP
) -> LoadedTrip:
    return await with_supplies(transaction, await load_trip(transaction, trip_id), app, found)


async def with_supplies(transaction: Transaction, trip: Trip, app: App, found: TripLookup = NO_LOOKUP) -> LoadedTrip:
    if located := [city for city in found.cities if city not in trip.cities]:
        trip = trip.model_copy(update={"cities": (*trip.cities, *located)})
    supplies = await load_supplies(transaction, trip.trip_id, trip.stated, app.atlas)
    saved = ((await load_version(transaction, trip, trip.version)).content, app.now()) if trip.version else None
    return LoadedTrip(trip, supplies, app.atlas, found, saved)


async def with_risks(transaction: Transaction, loaded: LoadedTrip, app: App) -> LoadedTrip:
    logs = await load_weather(transaction, loaded.trip, loaded.trip.stated, app)
    return replace(loaded, risks={city: tuple(log.risks) for city, log in logs.items()})


async def load_locks(transaction: Transaction, trip: Trip) -> FixedParts:
    if not (trip.version and (trip.locks.item_ids or trip.locks.dates)):
        return NOTHING_FIXED
    return fixed_by_locks(trip.locks, (await load_version(transaction, trip, trip.version)).content.plan)


async def load_weather(transaction: Transaction, trip: Trip, stated: Fields, app: App) -> dict[str, WeatherLog]:
    """By each city's name. The destination's log has the events of the whole trip."""
    return {name: await weather_in(transaction, trip, name, app) for name in stated.cities}


async def weather_in(transaction: Transaction, trip: Trip, city: str, app: App) -> WeatherLog:
    return await transaction.weather(trip.trip_id, key_of_city(city, app.atlas.gazetteer))


async def load_version(transaction: Transaction, trip: Trip, number: int) -> Version:
    """Raises NotFound."""
    if 0 < number <= trip.version and (version := await transaction.version(trip.trip_id, number)):
        return version
    remedy = f"Use a version from 1 to {trip.version}." if trip.version else "Call select_candidate to save a plan."
    raise NotFound(f"The trip has no version {number}.", remedy)


def requirement_of(trip: Trip, app: App, stated: Fields | None = None) -> Fields:
    """By default that of the saved plan, if there is one."""
    stated = stated or trip.saved_or_stated
    return with_defaults(stated, city_of(stated, trip.cities, app.atlas), trip.reference_date)[0]


async def load_bookings(transaction: Transaction, trip: Trip) -> tuple[Booking, ...]:
    return (await load_version(transaction, trip, trip.version)).content.bookings if trip.version else ()


async def load_facts(
    transaction: Transaction,
    trip: Trip,
    requests: Iterable[Fields],
    atlas: Atlas,
    found: TripLookup = NO_LOOKUP,
) -> dict[str, CurrentFacts]:
    """For the requests' own cities, since a later patch may have moved the trip to others, and for any in `found`."""
    languages = {name: stated.language for stated in requests for name in stated.cities}
    known = {}
    for name in dict.fromkeys((*languages, *found.by_city)):
        city, language = key_of_city(name, atlas.gazetteer), languages.get(name) or trip.language
        supplies = await transaction.supplies(trip.trip_id, city)
        own = found.by_city.get(name) or PlaceLookup(places=(await transaction.own_places(city)).places)
        risks = tuple((await transaction.weather(trip.trip_id, city)).risks)
        known[name] = facts_of_a_city(name, trip, supplies, language, atlas, own, risks)
    return known


async def load_saved(
    transaction: Transaction,
    trip: Trip,
    app: App,
    earlier: Iterable[int] = (),
    also: Iterable[VersionContent] = (),
    found: TripLookup = NO_LOOKUP,
) -> SavedPlan:
    """Raises WrongState if no plan is saved yet, and NotFound for an earlier version that does not exist."""
    if not trip.version:
        raise WrongState("The trip has no saved plan yet.", "Call select_candidate with the plan that was chosen.")
    versions = {number: await load_version(transaction, trip, number) for number in {trip.version, *earlier}}
    contents = (*(version.content for version in versions.values()), *also)
    facts = await load_facts(transaction, trip, (content.stated for content in contents), app.atlas, found)
    return SavedPlan(versions[trip.version], trip.locks, facts, app.now(), versions)
