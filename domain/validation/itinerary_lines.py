"""An itinerary's lines once their places are found: their order, and which of them are one visit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.units import Mode
from tripwright.domain.places.place import Place
from tripwright.domain.plans.plan import ItemKind
from tripwright.domain.request.field_types import Meal


@dataclass(frozen=True)
class ItineraryLine:
    """One item of an itinerary. Times are instants, where they were given."""

    kind: ItemKind
    place: Place | None
    """None for a meal or rest wherever the traveller happens to be."""
    start: int | None
    end: int | None
    meals: tuple[Meal, ...] = ()
    mode: Mode | None = None
    name: str | None = None
    is_free_time: bool = False
    area: Place | None = None
    """For a meal with no place, or a look at a sight from outside, where it is near."""
    named: tuple[tuple[str, Place], ...] = ()
    """For a visit, each name as it was written, and the sight or part that it means."""

    @property
    def time(self) -> int | None:
        return self.end if self.start is None else self.start

    @property
    def destination(self) -> Place | None:
        return self.place or self.area


def in_order_of_time(lines: Sequence[ItineraryLine]) -> list[ItineraryLine]:
    """A line with no time stays behind the line that it follows."""
    timed, time = [], 0
    for line in lines:
        time = time if line.time is None else line.time
        timed.append((time, line))
    return [line for _, line in sorted(timed, key=lambda entry: entry[0])]


def with_parts_joined(lines: Sequence[ItineraryLine], brief: Brief) -> list[ItineraryLine]:
    """A sight and its parts, one after the other, are one visit, and so is a meal or a rest between them."""
    joined: list[ItineraryLine] = []
    for line in lines:
        first = len(joined) - 1
        while first >= 0 and joined[first].destination is None:
            first -= 1
        if first >= 0 and (sight := _sight_of_both(joined[first], line)):
            joined[first:] = [_one_visit(sight, [*joined[first:], line], brief)]
        else:
            joined.append(line)
    return joined


def _sight_of_both(first: ItineraryLine, second: ItineraryLine) -> Place | None:
    """The same name twice is two visits. A part with its own hours stays apart where it has a time to check."""
    if not (first.named and second.named and first.place and second.place) or second.named[0] in first.named:
        return None
    if first.place == second.place:
        return first.place
    for whole, part in ((first, second), (second, first)):
        if whole.place and part.place and part.place.is_seen_with(whole.place) and part.time is None:
            return whole.place
    return None


def _one_visit(sight: Place, lines: Sequence[ItineraryLine], brief: Brief) -> ItineraryLine:
    named = tuple(entry for line in lines for entry in line.named)
    ends = [line.end for line in lines if line.end is not None]
    return replace(
        lines[0],
        place=sight,
        start=next((line.start for line in lines if line.start is not None), None),
        end=None if lines[-1].end is None else max(ends),
        meals=tuple(dict.fromkeys(meal for line in lines for meal in line.meals)),
        name=brief.language.join(dict.fromkeys(brief.name_of(place) for _, place in named)),
        named=named,
    )
