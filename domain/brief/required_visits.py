"""A must-visit with its places looked up, and which stops meet it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.core.dates_and_times import DAY, instant, read_clock, read_day_end
from tripwright.domain.core.errors import NotFound
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.place import Place
from tripwright.domain.plans.plan import Item
from tripwright.domain.request.field_types import Meal, MealWish, MustVisit
from tripwright.domain.request.requirement import Requirement

_LEAST_MINUTES_THAT_COUNT = 15
_MINUTES_TO_WATCH_THE_SUN = 10
_MOST_NAMES_IN_A_LABEL = 4


# The first and last start of a stop that counts as that meal.
MEAL_STARTS: dict[Meal | None, tuple[str | None, str | None]] = {
    "breakfast": ("05:00", "10:30"),
    "lunch": ("10:30", "15:00"),
    "dinner": ("16:30", "23:00"),
    None: (None, None),
}


class VisitTimes(NamedTuple):
    """Instants: a visit starts from `earliest` to `latest`, and lasts at least until `until`."""

    earliest: int
    latest: int
    until: int


@dataclass(frozen=True)
class RequiredVisit:
    """A must-visit, which a stop at any one of its places meets."""

    stated: MustVisit
    places: tuple[Place, ...]
    label: str
    """In the traveller's words, with names for ids."""
    after: "RequiredVisit | None" = None

    @cached_property
    def place_ids(self) -> frozenset[str]:
        return frozenset(place.place_id for place in self.places)

    def is_at(self, place: Place, catalog: Catalog) -> bool:
        """Whether a stop at the place is a stop at one of its own."""
        whole = catalog.whole(place)
        return whole.place_id in self.place_ids or any(own.is_seen_with(whole) for own in self.places)

    def times_on(self, frame: Frame) -> VisitTimes:
        """What is not stated is a day away."""
        stated = self.stated
        earliest = frame.at(read_clock(stated.earliest) if stated.earliest else -DAY)
        latest = frame.at(read_clock(stated.latest) if stated.latest else 2 * DAY)
        until = frame.at(read_day_end(stated.until) if stated.until else -DAY)
        if stated.at == "after_dark":
            earliest = max(earliest, frame.sun.dark)
        elif stated.at:
            moment = frame.sun.rises if stated.at == "sunrise" else frame.sun.sets
            latest, until = min(latest, moment), max(until, moment + _MINUTES_TO_WATCH_THE_SUN)
        return VisitTimes(earliest, latest, until)

    def is_met_by(self, item: Item, frame: Frame, catalog: Catalog) -> bool:
        stated, place = self.stated, catalog.places.get(item.place_id or "")
        if not (place and item.kind in ("visit", "meal") and self.is_at(place, catalog)):
            return False
        start, end = instant(item.start, frame.zone), instant(item.end, frame.zone)
        times = self.times_on(frame)
        return (
            stated.date in (None, frame.date)
            and times.earliest <= start <= times.latest
            and end >= times.until
            and end - start >= (stated.minutes or min(_LEAST_MINUTES_THAT_COUNT, place.shortest_minutes))
        )


def resolve_must_visit(stated: MustVisit, catalog: Catalog, requirement: Requirement) -> RequiredVisit:
    if stated.tag:
        places = catalog.tagged(stated.tag)
        if requirement.only_supplied_places:
            places = [place for place in places if place.place_id in catalog.supplied]
        if not places:
            zh, en = f"没有已知地点属于“{stated.tag}”。", f'No known place has the tag "{stated.tag}".'
            raise NotFound(catalog.language.say(zh, en), "Use a tag from search_places, or supply such a place.")
    else:
        places = [place for name in stated.any_of or (stated.label,) for place in catalog.find_any(name)]
    words = stated.any_of or (stated.label,)
    names = (catalog.places[word].name_in(catalog.language) if word in catalog.places else word for word in words)
    label = catalog.language.say("或", " or ").join(islice(names, _MOST_NAMES_IN_A_LABEL))
    after = resolve_must_visit(MustVisit(place=stated.after), catalog, requirement) if stated.after else None
    return RequiredVisit(stated, tuple({place.place_id: place for place in places}.values()), label, after)


def resolve_meal_at_a_place(
    wish: MealWish, whole_days: Sequence[date], catalog: Catalog, requirement: Requirement
) -> list[RequiredVisit]:
    """One visit, or for a daily meal one for each whole day."""
    earliest, latest = MEAL_STARTS[wish.meal]
    dates = whole_days if wish.every_day else [wish.date]
    visits = (MustVisit(place=wish.place, date=day, earliest=earliest, latest=latest) for day in dates)
    return [resolve_must_visit(visit, catalog, requirement) for visit in visits]
