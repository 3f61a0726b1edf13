"""Text about the hotel in one city of a route leaves the hotels in the others as they are."""

from collections.abc import Sequence

from tripwright.domain.intake.same_places import knows
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.request.field_types import Lodging
from tripwright.domain.request.fields import Fields


def lodging_by_city(
    before: Fields, text: Fields, merged: Fields, catalogs: Sequence[Catalog]
) -> tuple[Lodging, ...] | None:
    """The earlier stays that are known to be in other cities, then the new ones. With none such, those of `merged`."""
    new = text.lodging or ()
    cities = [_cities_of(stay, catalogs) for stay in new]
    elsewhere = [
        stay
        for stay in before.lodging or ()
        if (own := _cities_of(stay, catalogs)) and all(other and own.isdisjoint(other) for other in cities)
    ]
    return (*elsewhere, *new) if elsewhere else merged.lodging


def _cities_of(stay: Lodging, catalogs: Sequence[Catalog]) -> set[int]:
    """The positions in `catalogs` of the cities that it may be in."""
    if stay.city:
        return {n for n, catalog in enumerate(catalogs) if catalog.gazetteer.find(stay.city) == catalog.city}
    names = [name for name in (stay.place, stay.near) if name]
    return {n for n, catalog in enumerate(catalogs) if any(knows(catalog, name) for name in names)}
