"""Overpass: a city's places, metro and outlines from OpenStreetMap, in one query each, and a place by its name."""

import math
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from tripwright.domain.core.run_budget_and_trace import Run
from tripwright.domain.places.city import City
from tripwright.domain.places.coordinates import Position
from tripwright.domain.places.outlines import Outline
from tripwright.domain.places.place import Place, PlaceKind
from tripwright.domain.places.transit.network import Network
from tripwright.providers.gateway.gateway import Read
from tripwright.providers.gateway.service import DAY, ServiceRequest, ServiceResponse
from tripwright.providers.services.adapter import Adapter
from tripwright.providers.services.osm_coast import Bounds
from tripwright.providers.services.osm_network import network_from
from tripwright.providers.services.osm_outlines import outlines_from
from tripwright.providers.services.osm_places import MappedPlace, mapped_places
from tripwright.providers.services.overpass_servers import (
    SMALLER,
    WHOLE,
    Answer,
    ask_any_server,
    elements_of,
    request_for,
)

_MOST_OF_KIND: dict[PlaceKind, int] = {"sight": 400, "restaurant": 200, "station": 30, "airport": 5, "lodging": 200}
_LARGE_CITY_POPULATION = 10**6
# Half the side of each box that is searched.
_LARGE_CITY_KM = 12
_TOWN_KM = 8
_CENTRE_KM = 2.5
_AIRPORT_KM = 50
_BY_NAME_KM = 20
_KM_PER_DEGREE = 111.2
# Round a lake or a park. The shore of one of the Great Lakes would not fit in a reply.
_SHORTEST_OUTLINE_METERS, _LONGEST_OUTLINE_METERS = 1200, 400_000


class MappedCity(NamedTuple):
    places: list[MappedPlace]
    only_within_meters: int | None
    """Set if only the middle of the city could be searched."""


class Overpass(Adapter):
    async def places_in(self, near: Position, population: int, run: Run) -> MappedCity:
        km = _LARGE_CITY_KM if population > _LARGE_CITY_POPULATION else _TOWN_KM

        def statements(scale: float) -> str:
            town, centre, region = _box(near, scale * km), _box(near, scale * _CENTRE_KM), _box(near, _AIRPORT_KM)
            return _centres_and_tags(
                f'nwr["tourism"~"^(attraction|museum|gallery|viewpoint|zoo|aquarium|theme_park)$"]["name"]{town}',
                f'nwr["historic"]["name"]["wikidata"]{town}',
                f'nwr["leisure"~"^(park|garden)$"]["name"]["wikidata"]{town}',
                f'nwr["amenity"~"^(place_of_worship|marketplace|restaurant)$"]["name"]["wikidata"]{town}',
                f'nwr["amenity"="restaurant"]["name"]["opening_hours"]{centre}',
                f'nwr["railway"="station"]["station"!="subway"]["name"]{town}',
                f'nwr["aeroway"="aerodrome"]["iata"]["name"]{region}',
            )

        places, size = await self._ask(statements, _best_of_each_kind, 30 * DAY, run)
        return MappedCity(places, None if size is WHOLE else round(1000 * km * size.scale))

    async def places_named(self, name: str, city: City, near: Position, run: Run) -> list[Place]:
        # Anything but a letter or digit becomes a wildcard, so the name can't end the string or the pattern.
        pattern = re.sub(r"[\W_]+", ".{0,3}", name.strip()[:60])
        kinds = ('["tourism"]', '["amenity"="restaurant"]', '["historic"]', '["railway"="station"]')

        def statements(scale: float) -> str:
            town = _box(near, scale * _BY_NAME_KM)
            return _centres_and_tags(*(f'nwr{kind}[~"^name(:en|:zh)?$"~"{pattern}",i]{town}' for kind in kinds))

        return [each.place for each in (await self._ask(statements, _best_of_each_kind, 7 * DAY, run)).found]

    async def network_around(self, centre: Position, run: Run) -> Network | None:
        def statements(scale: float) -> str:
            town = _box(centre, scale * _LARGE_CITY_KM)
            routes = f'rel["type"="route"]["route"~"^(subway|light_rail|monorail)$"]{town}'
            return f"{routes}->.r;.r out body;node(r.r);out body;"

        return (await self._ask(statements, network_from, 30 * DAY, run)).found

    async def outlines_around(self, centre: Position, run: Run) -> tuple[Outline, ...]:
        bounds = _bounds(centre, _LARGE_CITY_KM)
        sized = f"(if:length()>{_SHORTEST_OUTLINE_METERS}&&length()<{_LONGEST_OUTLINE_METERS})"

        def statements(scale: float) -> str:
            # The coast is always asked for whole, since the sea is drawn from where it meets the bounds.
            coast, town = _box(centre, _LARGE_CITY_KM), _box(centre, scale * _LARGE_CITY_KM)
            selections = (
                f'way["natural"="coastline"]{coast}',
                f'way["waterway"="river"][!"tunnel"]{town}',
                f'wr["natural"="water"]{town}{sized}',
                f'wr["leisure"="park"]["name"]{town}{sized}',
            )
            return f"({';'.join(selections)};);out geom;"

        return (await self._ask(statements, lambda elements: outlines_from(elements, bounds), 90 * DAY, run)).found

    async def _ask(
        self, statements: Callable[[float], str], read: Callable[[list[Any]], Read], cache_seconds: float, run: Run
    ) -> Answer[Read]:
        return await ask_any_server(self.gateway, self.service, statements, read, cache_seconds, run)

    def _probe(self) -> tuple[ServiceRequest, Callable[[ServiceResponse], object]]:
        return request_for(_centres_and_tags("node(1)"), SMALLER), read_places


def read_places(response: ServiceResponse) -> list[Place]:
    return [each.place for each in _best_of_each_kind(elements_of(response))]


def _best_of_each_kind(elements: list[Any]) -> list[MappedPlace]:
    seen = Counter[PlaceKind]()
    places = []
    for each in mapped_places(elements):
        seen[each.place.kind] += 1
        if seen[each.place.kind] <= _MOST_OF_KIND[each.place.kind]:
            places.append(each)
    return places


def _centres_and_tags(*selections: str) -> str:
    return f"({';'.join(selections)};);out center tags;"


def _box(centre: Position, km: float) -> str:
    return "({:.2f},{:.2f},{:.2f},{:.2f})".format(*_bounds(centre, km))


def _bounds(centre: Position, km: float) -> Bounds:
    north = km / _KM_PER_DEGREE
    east = north / max(0.1, math.cos(math.radians(centre.lat)))
    south, west = max(-90, centre.lat - north), max(-180, centre.lon - east)
    edges = south, west, min(90, centre.lat + north), min(180, centre.lon + east)
    return Bounds._make(round(edge, 2) for edge in edges)
