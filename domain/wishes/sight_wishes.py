"""An interest or a theme: the places that serve it, on which days and at which hours, and how many are enough."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.places.place import Place
from tripwright.domain.places.tags import CATEGORIES, SEASONAL
from tripwright.domain.request.field_types import ThemeHour
from tripwright.domain.wishes.appetite import (
    Appetite,
    are_things_to_do,
)

MORNING_ENDS, BARS_FILL_AT = 10 * 60, 20 * 60 + 30
STOPS_OF_AN_OUTING = 2

_FIT_OF_A_SECOND_CATEGORY = 0.5
_DRINKS = frozenset({"nightlife", "clubbing", "pub"})


@dataclass(frozen=True, eq=False)
class SightWish:
    field: str
    words: str
    tags: frozenset[str]
    named: frozenset[str]
    """The ids of the places that it names."""
    places: Mapping[str, Place]
    """All that serve it at some time of the year."""
    appetite: Appetite
    on: date | None = None
    unknown: tuple[str, ...] = ()
    lesser: frozenset[str] = frozenset()
    """Places that only go with it, as a museum of fado does with hearing some, or a zoo with the named aquariums."""
    stops: int = STOPS_OF_AN_OUTING
    """How many make its day or half day."""
    is_the_point: bool = False
    """Whether the trip was said to be mostly for it."""
    hour: ThemeHour | None = None
    """Its places serve it only then."""
    days: frozenset[date] | None = None
    """Those that suit its hour, if it has one."""
    is_a_day_trip: bool = False
    """Whether it is for one day, at places out of town. None in town serves it then."""

    @property
    def is_something_to_do(self) -> bool:
        return are_things_to_do([self.places[place_id] for place_id in self.named])

    @property
    def is_after_dark(self) -> bool:
        return self.hour in ("after_dark", "late_night")

    @property
    def is_a_night_out(self) -> bool:
        return self.hour == "late_night" or any(map(self.is_for_drinks_at, self.places.values()))

    def is_for_drinks_at(self, place: Place) -> bool:
        return self.is_after_dark and not _DRINKS.isdisjoint((*self.tags, *place.tags))

    @property
    def first_choice(self) -> set[str]:
        """Of a wish that one stop meets: the place that was named first."""
        named = [i for i in self.places if i in self.named and i not in self.lesser]
        return set(named[:1]) if self.appetite is Appetite.ONCE else set()

    def fit(self, place: Place, day: date) -> float:
        """How well a stop there serves it on that day, from 0 to 1."""
        if place.place_id not in self.places or self.on not in (None, day):
            return 0
        if self.hour and place.place_id not in self.named and not has_a_tag(place, self.tags):
            return 1
        if place.place_id in self.lesser:
            return _FIT_OF_A_SECOND_CATEGORY
        if seasons := [season for season in place.seasons if season.tag in self.tags]:
            if any(season.includes(day) for season in seasons):
                return 1
            return 0 if self.tags.isdisjoint(place.tags) else _fit_by_tags(place, self.tags)
        if place.place_id in self.named:
            return 1 if self._is_in_season(day) else 0
        return _fit_by_tags(place, self.tags)

    def is_at_its_hour(self, place: Place, frame: Frame, start: int, end: int) -> bool:
        """A night view counts only after dark, and an activity only at its own hour."""
        if self.hour == "sunrise":
            return start <= frame.sun.rises <= end
        if self.hour == "morning":
            return start < frame.at(MORNING_ENDS)
        if self.hour == "sunset":
            return start <= frame.sun.sets <= end
        if self.hour == "late_night" or self.is_for_drinks_at(place):
            return start >= frame.at(BARS_FILL_AT)
        if self.hour or (self.tags == {"night"} and place.kind == "sight"):
            return end > frame.sun.dark
        is_an_activity = place.part_of or self.tags <= SEASONAL.keys()
        return not is_an_activity or is_its_hour(place, frame, start, end)

    def wanted(self, days: int, visits: int, leading: int) -> int:
        """The stops to aim for in a trip with that many days, visits and leading wishes."""
        wanted = {
            Appetite.ONCE: 1,
            Appetite.HALF_A_DAY: self.stops,
            Appetite.ONE_DAY: self.stops,
            Appetite.NOW_AND_THEN: math.ceil(days / 2),
            Appetite.MOST_NIGHTS: math.ceil(2 * (days - 1) / 3),
            Appetite.DAILY: days,
            Appetite.LEADING: max(1, visits // (2 * max(1, leading))),
        }[self.appetite]
        if self.days is not None and (self.hour in ("sunrise", "sunset") or self.is_a_night_out):
            wanted = max(1, min(wanted, len(self.days)))
        if self.hour and not (self.named or self.unknown):
            return wanted
        return wanted if self.tags else max(1, min(wanted, len(self.named) + len(self.unknown)))

    def _is_in_season(self, day: date) -> bool:
        """For a named place with no season of its own: as the city's other places are."""
        seasons = [season for place in self.places.values() for season in place.seasons if season.tag in self.tags]
        return not (seasons and self.tags <= SEASONAL.keys()) or any(season.includes(day) for season in seasons)


def is_its_hour(place: Place, frame: Frame, start: int, end: int) -> bool:
    """False for a sunrise that is over, for lights by day, and for a tower that is best at dusk in the afternoon."""
    if place.best_time == "sunset" and place.category == "viewpoint":
        return end >= frame.sun.sets
    if place.best_time == "sunrise":
        return start <= frame.sun.rises
    return place.best_time != "evening" or place.category == "show" or end > frame.sun.dark


def has_a_tag(place: Place, tags: frozenset[str]) -> bool:
    return bool(_fit_by_tags(place, tags)) or any(season.tag in tags for season in place.seasons)


def _fit_by_tags(place: Place, tags: frozenset[str]) -> float:
    if place.kind == "restaurant":
        return 1 if "food" in tags or not tags.isdisjoint(place.tags) else 0
    shared = tags.intersection((*place.tags, place.exposure))
    if shared == {"food"} and place.category in ("museum", "village", "old_town"):
        return _FIT_OF_A_SECOND_CATEGORY
    if any(tag == place.category or tag not in CATEGORIES for tag in shared):
        return 1
    return _FIT_OF_A_SECOND_CATEGORY if shared else 0
