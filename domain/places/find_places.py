"""Looking through a catalog by name, tag, kind and nearness."""

import math
from collections.abc import Iterable, Sequence
from datetime import date
from zoneinfo import ZoneInfo

import numpy as np

from tripwright.domain.core.dates_and_times import read_clock
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.coordinates import Point, meters_between
from tripwright.domain.places.leg_table import STROLL_MINUTES
from tripwright.domain.places.name_index import each_once
from tripwright.domain.places.names import name_key, simplified_key
from tripwright.domain.places.opening_hours import Locale, is_open_for
from tripwright.domain.places.place import VISIT_KINDS, Place, PlaceKind
from tripwright.domain.places.relative_areas import side_of
from tripwright.domain.places.travel_times_and_fares import Travel

_MAX_SIMILAR_NAMES = 5


def find_places(
    catalog: Catalog, query: str | None, kind: PlaceKind | None, near: Point | None, tag: str | None = None
) -> list[Place]:
    """Best match first. With no query, the best-known first; with `near`, the nearest first."""

    def best_known_first(places: list[Place]) -> list[Place]:
        return sorted(
            places, key=lambda place: (place.kind not in VISIT_KINDS, place.kind != "sight", -(place.score or 0))
        )

    if query:
        key = simplified_key(query)
        containing = [p for p in catalog.places.values() if any(key in name_key(name) for name in p.names)]
        found = [
            *best_known_first(catalog.matches(query)),
            *best_known_first(catalog.meant_by(query)),
            *best_known_first(containing),
        ]
        found = found or catalog.similar_to(query, _MAX_SIMILAR_NAMES)
    else:
        found = best_known_first([place for place in catalog.places.values() if not place.part_of and place != near])
    found = [place for place in each_once(found) if kind in (None, place.kind)]
    if tag:
        tagged = {place.place_id for place in catalog.tagged(tag)}
        found = [place for place in found if place.place_id in tagged]
    return sorted(found, key=lambda place: meters_between(place, near)) if near else found


def open_places(
    places: Iterable[Place], catalog: Catalog, zone: ZoneInfo, day: date, at: str | None, minutes: int | None
) -> list[Place]:
    """Those that are open that day, at any given time and for any given length. Unknown hours count as open."""
    locale, start = Locale(zone, catalog.city.country if catalog.city else None), read_clock(at) if at else None
    return [p for p in places if is_open_for(catalog.whole(p), day, locale, start, minutes or 0) is not False]


def worth_free_time(places: Iterable[Place], kind: PlaceKind | None, minutes: int | None) -> list[Place]:
    """Someone with time to spend wants no station, unless that is the `kind`, and no show that takes longer."""
    return [p for p in places if p.kind in (*VISIT_KINDS, kind) and p.shortest_minutes <= (minutes or math.inf)]


def minutes_from(near: Point, places: Sequence[Place], catalog: Catalog) -> list[int]:
    """On foot if that is a stroll, and else by the fastest mode."""
    origin = Place(place_id="", name="", kind="sight", lat=near.lat, lon=near.lon, source="")
    tables = Travel(catalog.prices, 1, catalog.terrain, ()).tables([origin, *places])
    walk, fastest = tables["walk"].minutes[0, 1:], np.min([table.minutes[0, 1:] for table in tables.values()], axis=0)
    return [int(minutes) for minutes in np.where(walk <= STROLL_MINUTES, walk, fastest)]


def position_of(words: str, catalog: Catalog) -> Point:
    """The position of a named place, or of a side of one.

    Raises:
        NotFound, AmbiguousPlace: if the words name neither.
    """
    side = None if catalog.lodging_matches(words) else side_of(words, catalog)
    return side[1] if side else catalog.find(words, ["sight"])
