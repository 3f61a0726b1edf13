"""A city that is known only by the places that were supplied for it."""

from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import City, MealTimes
from tripwright.domain.places.coordinates import Position, meters_between
from tripwright.domain.places.names import name_key

_FURTHEST_NEIGHBOUR_METERS = 300_000


def nearest_listed_city(catalog: Catalog, timezone: str) -> City | None:
    """The nearest in that zone, if it is near enough to stand for the country and its habits."""
    if not catalog.centre:
        return None
    centre = Position(*catalog.centre)
    in_the_zone = (city for city in catalog.gazetteer.cities if city.timezone == timezone)
    meters = {city.city_id: meters_between(centre, city.position) for city in in_the_zone if city.position}
    nearest = min(meters, key=meters.__getitem__, default=None)
    return catalog.gazetteer.by_id[nearest] if nearest and meters[nearest] <= _FURTHEST_NEIGHBOUR_METERS else None


def usual_meal_times(catalog: Catalog, timezone: str) -> MealTimes:
    known = catalog.guide or catalog.city or nearest_listed_city(catalog, timezone)
    return known.meal_times if known else MealTimes()


def unlisted_city(name: str, catalog: Catalog, like: City | None, timezone: str, currency: str) -> City:
    """At the middle of its places, in the country of `like`, whose prices it has unless its own were stated."""
    takes_its_prices = like is not None and like.currency == currency and catalog.prices.meal is None
    return City(
        city_id=name_key(name),
        name=name,
        country=like.country if like else "",
        timezone=timezone,
        currency=currency,
        prices=like.prices if like and takes_its_prices else catalog.prices,
        at=catalog.centre,
    )
