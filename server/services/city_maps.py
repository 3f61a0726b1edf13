"""Each city's outlines and lines: from its guide, or else from OpenStreetMap, which only a solve asks."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

import anyio

from tripwright.domain.core.errors import ProviderUnavailable
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.outlines import Outline
from tripwright.domain.plans.source_credits import credits_for
from tripwright.server.app import Call
from tripwright.server.display.city_map import CityMap
from tripwright.server.services.lookup_results import NO_LOOKUP
from tripwright.server.services.place_lookup import look_up_trip_places

_MOST_SECONDS_FOR_OUTLINES = 12


async def cache_outlines(call: Call, catalogs: Iterable[Catalog]) -> None:
    """A plan does not need them, so it waits little for them, and a failure is not reported."""
    if call.app.external.cached_place_finder:
        with anyio.move_on_after(_MOST_SECONDS_FOR_OUTLINES):
            for catalog in (catalog for catalog in catalogs if not catalog.guide):
                await _outlines_from_osm(call, catalog)


async def load_city_maps(
    call: Call, trip_id: str, catalogs: Mapping[str, Catalog], *, as_saved: bool
) -> dict[str, CityMap]:
    """By the catalogs' keys. No service is called."""
    external = replace(call.app.external, place_finder=call.app.external.cached_place_finder)
    from_the_cache = replace(call, app=replace(call.app, external=external))
    has_all_guides = all(catalog.guide for catalog in catalogs.values())
    found = NO_LOOKUP if has_all_guides else await look_up_trip_places(from_the_cache, trip_id, as_saved=as_saved)
    maps = {}
    for name, catalog in catalogs.items():
        if catalog.guide:
            maps[name] = CityMap(catalog.guide.outlines, catalog.network)
        else:
            outlines, network = await _outlines_from_osm(from_the_cache, catalog), found.of(name).network
            maps[name] = CityMap(outlines, network, credits_for(["osm"] if outlines or network else []))
    return maps


async def _outlines_from_osm(call: Call, catalog: Catalog) -> tuple[Outline, ...]:
    """Round the city's own position, which stays the same as places are added."""
    place_finder, centre = call.app.external.place_finder, catalog.city.position if catalog.city else None
    if place_finder and centre:
        with suppress(ProviderUnavailable):
            return await place_finder.outlines_around(centre, call.run)
    return ()
