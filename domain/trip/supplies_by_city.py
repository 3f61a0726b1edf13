"""Sorting the host's places and legs into the supplies of a trip's cities."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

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
from tripwright.domain.trip.add_places_and_legs import with_legs, with_places
from tripwright.domain.trip.trip import Supplies


class AddedPlaces(NamedTuple):
    supplies: dict[str, Supplies]
    """Of every city, by its name."""
    added: int
    updated: int
    places: list[tuple[str, Place]]
    """Each after its city's name, in the order in which they were given."""


def add_places_by_city(
    rows: Sequence[SuppliedPlace],
    datum: Datum,
    supplies: Mapping[str, Supplies],
    catalogs: Mapping[str, Catalog],
    *,
    only_supplied: bool,
) -> AddedPlaces:
    """Raises InvalidArgument for a place whose city is not clear, and LimitExceeded."""
    after, added, updated = dict(supplies), 0, 0
    by_number: dict[int, tuple[str, Place]] = {}
    for city, numbered in _by_city(rows, catalogs).items():
        merge = merge_places(catalogs[city], numbered, datum, only_supplied=only_supplied)
        after[city] = with_places(after[city], (*merge.updated, *merge.added))
        added += len(merge.added)
        updated += len(merge.updated)
        by_number |= {number: (city, place) for number, place in zip(numbered, merge.in_order, strict=False)}
    return AddedPlaces(after, added, updated, [by_number[number] for number in sorted(by_number)])


def add_legs_by_city(
    legs: Sequence[SuppliedLeg], supplies: Mapping[str, Supplies], catalogs: Mapping[str, Catalog]
) -> dict[str, Supplies]:
    """Each leg goes to the city that has its origin. Raises InvalidArgument if that is not clear, and LimitExceeded."""
    by_city: dict[str, list[SuppliedLeg]] = {city: [] for city in catalogs}
    for number, leg in enumerate(legs):
        by_city[city_for(f"legs[{number}]", catalogs, None, [leg.origin])].append(leg)
    return {city: with_legs(supplies[city], resolve_legs(catalogs[city], by_city[city])) for city in catalogs}


def unreadable_hours(places: Iterable[Place], language: Language) -> tuple[Finding, ...]:
    names = language.join(place.name for place in places if place.hours and read_hours(place.hours) is None)
    message = language.say(
        f"读不懂开放时间，按未知处理：{names}。", f"These hours could not be read, and count as unknown: {names}."
    )
    fix = language.say("请写成 Tu-Su 09:00-17:00 的形式。", "Write them like Tu-Su 09:00-17:00.")
    return (Finding(code="hours_unverified", message=message, fix=fix),) if names else ()


def _by_city(rows: Sequence[SuppliedPlace], catalogs: Mapping[str, Catalog]) -> dict[str, dict[int, SuppliedPlace]]:
    """Each under its number in the call."""
    by_city: dict[str, dict[int, SuppliedPlace]] = {}
    for number, row in enumerate(rows):
        at = None if row.lat is None or row.lon is None else Position(row.lat, row.lon)
        by_id = next((city for city, catalog in catalogs.items() if row.place_id in catalog.places), None)
        city = city_for(f"places[{number}]", catalogs, row.city or by_id, [row.name], at)
        by_city.setdefault(city, {})[number] = row
    return by_city
