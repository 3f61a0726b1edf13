"""How much of an interest or a theme is wanted, as stated or as its places suggest."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from itertools import combinations
from statistics import median

from tripwright.domain.brief.brief import Brief
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.place import Place
from tripwright.domain.places.tags import SEASONAL, WORDS
from tripwright.domain.request.field_types import Amount

ONE_IS_ENOUGH = frozenset(
    {"show", "cruise", "theme_park", "zoo", "viewpoint", "campus", "ice_skating", "swimming", "skiing"}
    | {"cooking_class"}
)
SEASONS_TRAVELLED_FOR = frozenset({"cherry_blossom", "autumn_leaves"})
_NOW_AND_THEN = frozenset(
    {"night", "shopping", "market", "tea", "hiking", "hill", "village", "beach", "spa"}
    | SEASONAL.keys() - SEASONS_TRAVELLED_FOR
)
_EVENING = 17 * 60
_HALF_A_DAY, _A_DAY = 180, 300
_ONE_NEIGHBOURHOOD_METERS = 3000


class Appetite(Enum):
    ONCE = auto()
    HALF_A_DAY = auto()
    ONE_DAY = auto()
    """An outing, or a day that is given to a theme."""
    NOW_AND_THEN = auto()
    """About every other day."""
    MOST_NIGHTS = auto()
    """Two in three."""
    DAILY = auto()
    LEADING = auto()
    """Such wishes together take half of the trip's visits."""


STATED: dict[Amount, Appetite] = {
    "once": Appetite.ONCE,
    "half_day": Appetite.HALF_A_DAY,
    "one_day": Appetite.ONE_DAY,
    "daily": Appetite.DAILY,
    "mostly": Appetite.LEADING,
}


def usual_appetite(tags: frozenset[str], named: Sequence[Place], names: int, brief: Brief) -> Appetite:
    catalog = brief.catalog
    if not tags and names == 1:
        is_an_outing = len(named) > 1 and catalog.outing_of(named[0]) is catalog.outing_of(named[1]) is not None
        return Appetite.ONE_DAY if is_an_outing else Appetite.ONCE
    if are_things_to_do(named) and not venues_among(named, brief):
        return Appetite.NOW_AND_THEN
    if tags.isdisjoint(WORDS) and named and (appetite := _for_a_list(named, brief)):
        return appetite
    kinds = tags or {place.category if place.kind == "sight" else "food" for place in named}
    if "flowers" in kinds:
        return Appetite.NOW_AND_THEN
    if kinds and kinds <= ONE_IS_ENOUGH:
        return Appetite.ONCE
    if kinds and kinds <= ONE_IS_ENOUGH | _NOW_AND_THEN:
        is_a_long_list = len(named) > brief.requirement.days and kinds.isdisjoint({"night", *ONE_IS_ENOUGH})
        return Appetite.DAILY if is_a_long_list else Appetite.NOW_AND_THEN
    return Appetite.DAILY if kinds == {"food"} else Appetite.LEADING


def are_things_to_do(places: Sequence[Place]) -> bool:
    """Supplied for the wish, and of one kind that is no kind of sight: massages, say, or classes."""
    kinds = {place.category if place.for_wish and place.kind == "sight" else None for place in places}
    return len(places) > 1 and len(kinds) == 1 and (kinds == {"spa"} or kinds.isdisjoint({None, *WORDS}))


def _for_a_list(places: Sequence[Place], brief: Brief) -> Appetite | None:
    """Venues and alternatives are to choose from. Shops, and a few short stops near each other, make one walk."""
    ids = {place.place_id for place in places}
    are_alternatives = any(2 * len(ids.intersection(choice.place_ids)) > len(ids) for choice in brief.catalog.choices)
    if are_alternatives or venues_among(places, brief):
        return Appetite.ONCE
    if any(place.kind != "sight" or _opens_only_in_the_evening(place, brief) for place in places):
        return None
    is_one_walk = sum(place.usual_minutes for place in places) <= _A_DAY and all(
        meters_between(*pair) <= _ONE_NEIGHBOURHOOD_METERS for pair in combinations(places, 2)
    )
    return Appetite.HALF_A_DAY if is_one_walk or all("shopping" in place.tags for place in places) else None


def venues_among(places: Sequence[Place], brief: Brief) -> list[Place]:
    """The shows, clubs and the like, if they are most of the places."""
    venues = [
        place
        for place in places
        if "show" in place.tags
        or (place.kind == "sight" and place.category != "market" and _opens_only_in_the_evening(place, brief))
    ]
    return venues if 2 * len(venues) > len(places) else []


def stops_that_fill(appetite: Appetite, places: Sequence[Place]) -> int:
    """How many of such places make half a day, or a day."""
    minutes = _HALF_A_DAY if appetite is Appetite.HALF_A_DAY else _A_DAY
    return math.ceil(minutes / median([place.usual_minutes for place in places] or [minutes]))


def _opens_only_in_the_evening(place: Place, brief: Brief) -> bool:
    opens = [window.open for day in brief.requirement.dates for window in brief.windows(place, day) or ()]
    return bool(opens) and min(opens) >= _EVENING
