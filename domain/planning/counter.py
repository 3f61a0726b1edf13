"""A counter gives points for a stop by how many like it the trip has already."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.places.place import Place
from tripwright.domain.request.field_types import Meal


class CountedStop(NamedTuple):
    """An option at its earliest, or an item that is done."""

    place: Place | None
    frame: Frame
    start: int
    end: int
    meals: tuple[Meal, ...]


class Counter(NamedTuple):
    points: Sequence[int]
    """For the first stop that it counts, the second, and so on. The last holds for all further ones."""
    place_ids: Sequence[str | None]
    """The only places whose stops it may count. None stands for a meal nearby."""
    counts: Callable[[CountedStop], bool] = lambda stop: True
    on: date | None = None
    """The only day whose stops it may count."""


def at_most_a_day(most: int, toll: int, places: Iterable[Place], frames: Iterable[Frame]) -> list[Counter]:
    """On each of those days, every stop at the places beyond that many pays the toll."""
    points, place_ids = [*[0] * most, -toll], [place.place_id for place in places]
    return [Counter(points, place_ids, on=frame.date) for frame in frames]


def not_both(one: Counter, other: Counter) -> Iterator[Counter]:
    """For two counters of one toll: each pays it, and the trip gets it back once."""
    place_ids = list(dict.fromkeys((*one.place_ids, *other.place_ids)))
    yield from (one, other)
    yield Counter([-one.points[0], 0], place_ids, lambda stop: one.counts(stop) or other.counts(stop), one.on)
