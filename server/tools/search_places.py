"""search_places: look up a city's places."""

from collections.abc import Sequence
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.dates_and_times import Clock, Date
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.language import Language
from tripwright.domain.core.units import Minutes
from tripwright.domain.multi_city.place_supplies import city_for
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.find_places import find_places, minutes_from, open_places, position_of, worth_free_time
from tripwright.domain.places.place import PlaceKind
from tripwright.domain.plans.source_credits import credits_for, credits_for_scores
from tripwright.domain.request.field_types import Closure
from tripwright.domain.request.fields import Fields
from tripwright.domain.trip.trip import Supplies
from tripwright.server.app import Call
from tripwright.server.services.load import load_trip_in_full
from tripwright.server.services.loaded_trip import SUPPLY_PLACES, LoadedTrip, catalog_of
from tripwright.server.services.place_lookup import look_up_places, look_up_trip_places
from tripwright.server.services.place_views import DatedPlaceView, PlaceView, place_view
from tripwright.server.services.result_size import Result, largest_that_fits, offset_of

_MOST_PLACES_A_PAGE = 100


class SearchArguments(Model):
    trip_id: Name | None = None
    city: Name | None = Field(None, description="Instead of trip_id, or which of its route")
    query: Name | None = Field(None, description="A name (pinyin too), an id or a tag")
    kind: PlaceKind | None = None
    tag: Name | None = Field(None, description="Only places with it: museum, indoor, family, halal…")
    near: Name | None = Field(None, description="A place or an area; sorts by distance")
    within_meters: Annotated[int, Field(ge=1)] | None = Field(None, description="Of near")
    date: Date | None = Field(None, description="Adds that day's opening windows")
    open_only: bool = Field(False, description="Leaves out what is closed on date")
    at: Clock | None = Field(None, description="HH:MM: open then")
    minutes: Minutes | None = Field(None, description="Free time: open for that long")
    limit: Annotated[int, Field(ge=1)] = 15
    cursor: Name | None = None


class SearchResult(Result):
    places: list[DatedPlaceView | PlaceView]
    next_cursor: str | None = None
    attribution: tuple[str, ...] = ()


async def search_places(call: Call, arguments: SearchArguments) -> SearchResult:
    has_a_time = arguments.at or arguments.minutes
    if (arguments.within_meters and not arguments.near) or (arguments.open_only and not (arguments.date or has_a_time)):
        raise InvalidArgument("within_meters needs near, and open_only needs date.", "Pass both, or neither.")
    catalog, zone, closed, shortfalls = await _catalog_to_search(call, arguments)
    if has_a_time:
        now = call.app.now().astimezone(zone)
        at = arguments.at or (None if arguments.date else f"{now:%H:%M}")
        arguments = arguments.model_copy(update={"date": arguments.date or now.date(), "at": at, "open_only": True})
    if not catalog.places:
        return SearchResult(places=[], next=f"There is no guide for this city. {SUPPLY_PLACES}")
    near = position_of(arguments.near, catalog) if arguments.near else None
    found = find_places(catalog, arguments.query, arguments.kind, near, arguments.tag)
    offset = offset_of(arguments.cursor)
    if near and arguments.within_meters:
        found = [place for place in found if meters_between(place, near) <= arguments.within_meters]
    if arguments.date and arguments.open_only:
        shut = {i for each in closed if each.date == arguments.date for i in catalog.whole_ids(each.place)}
        found = [place for place in found if place.place_id not in shut]
        if has_a_time and not arguments.query:
            found = worth_free_time(found, arguments.kind, arguments.minutes)
        found = open_places(found, catalog, zone, arguments.date, arguments.at, arguments.minutes)
    page = found[offset : offset + min(arguments.limit, _MOST_PLACES_A_PAGE)]
    views = [place_view(place, catalog, arguments.date, zone) for place in page]
    if near:
        timed = zip(views, minutes_from(near, page, catalog), strict=True)
        views = [view.model_copy(update={"travel_minutes": minutes}) for view, minutes in timed]

    def first(count: int) -> SearchResult:
        cursor = str(offset + count) if offset + count < len(found) else None
        step = (
            "Use these names or ids with other tools." if views else "Try another word, or supply it with add_places."
        )
        credits = credits_for(view.place_id.partition("/")[0] for view in views[:count])
        credits += credits_for_scores(page[:count])
        return SearchResult(
            places=views[:count], next_cursor=cursor, attribution=credits, next=" ".join((*shortfalls, step))
        )

    return largest_that_fits(first, len(views))


async def _catalog_to_search(
    call: Call, arguments: SearchArguments
) -> tuple[Catalog, ZoneInfo, Sequence[Closure], list[str]]:
    """With the closures that the trip knows of, and the look-up's shortfalls."""
    app, closed = call.app, list[Closure]()
    if arguments.trip_id:
        found = await look_up_trip_places(call, arguments.trip_id, for_legs=False)
        async with app.store.reading() as transaction:
            loaded = await load_trip_in_full(transaction, arguments.trip_id, app, found)
        stated = loaded.trip.stated
        catalog, zone = loaded.catalog, stated.timezone
        if stated.is_a_route:
            catalog, zone = _catalog_of_a_route(loaded, arguments), None
        failure, closed = found.failure, list(stated.closed or ())
        shortfalls = found.shortfalls(Language.EN)
    elif arguments.city:
        in_the_city = await look_up_places(call, Fields(destination=arguments.city))
        if in_the_city.country:
            raise InvalidArgument(f"{in_the_city.country} is a country.", "Pass one of its cities as city.")
        city = app.atlas.gazetteer.find(arguments.city) or in_the_city.city
        catalog = catalog_of(city, Supplies(), Language.of(arguments.city), app.atlas, in_the_city)
        zone, failure, shortfalls = None, in_the_city.failure, in_the_city.shortfalls(Language.EN)
    else:
        raise InvalidArgument("Neither trip_id nor city was given.", "Pass one of them.")
    if failure and not catalog.places:
        raise failure
    return catalog, ZoneInfo(zone or (catalog.city.timezone if catalog.city else "UTC")), closed, shortfalls


def _catalog_of_a_route(loaded: LoadedTrip, arguments: SearchArguments) -> Catalog:
    """With no city: the one that has the place to be near or the name, else that of the saved day, else the first."""
    catalogs = loaded.catalogs
    if arguments.city:
        return catalogs[city_for("The search", catalogs, arguments.city, ())]
    name = arguments.near or arguments.query
    knowing = [city for city, catalog in catalogs.items() if name and catalog.matches(name)]
    days = (day for day in (loaded.saved[0].plan.days if loaded.saved else ()) if day.date == arguments.date)
    that_day = [item.city for day in days for item in reversed(day.items) if item.city in catalogs]
    best = [city for city in that_day if city in knowing] or knowing or that_day or list(catalogs)
    return catalogs[best[0] or ""]
