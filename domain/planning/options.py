"""An option is one way of spending time on one day.

Comfort is expressed through options: a visit at a bad hour or a hurried meal is offered only where something requires
it, and for fewer points.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from tripwright.domain.brief.day_frames import FixedEvent
from tripwright.domain.core.dates_and_times import DAY, round_down, round_up
from tripwright.domain.core.language import Language
from tripwright.domain.places.place import Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.search_task import KeptStop
from tripwright.domain.plans.plan import Item, ItemKind
from tripwright.domain.request.field_types import Meal

MEAL_SLOTS: dict[Meal, int] = {"lunch": 1, "dinner": 2, "breakfast": 4}
REST_SLOT, LUGGAGE_SLOT, NAP_SLOT, MORNING_REST_SLOT, EVENING_REST_SLOT = 8, 16, 32, 64, 128

_MINUTES_EARLIER = (0, 15, 30, 60, 120)


class Option(NamedTuple):
    """Times are instants. `opens` and `last` bound the start."""

    variant: Hashable
    """With the place, it tells this option from the day's others, and identifies the same option on other days."""
    kind: ItemKind
    place: Place | None
    """None for something that happens wherever the traveller is."""
    opens: int
    last: int
    minutes: int
    prize: float
    meals: tuple[Meal, ...] = ()
    other_slots: int = 0
    needs: tuple[int, ...] = ()
    """The numbers of the must-visits, events and pins that it meets."""
    may_run_until: int = 0
    """It may be lengthened up to this time to fill a wait."""
    late_after: int | None = None
    late_toll: int = 0
    """Points for each minute that it starts past `late_after`."""
    name: str | None = None
    note: str | None = None
    event: FixedEvent | None = None
    may_repeat: bool = False
    """It is offered even if the trip has been to the place already."""
    visit_number: int = 0
    """Tells apart the visits to a sight that the traveller goes back to."""
    is_at_its_old_time: bool = False
    is_at_a_set_hour: bool = False
    """Such as sunset or after dinner, which takes it out of the usual order of its classic day."""
    is_likely_sold_out: bool = False
    """And nothing requires it, so a trip should not count on it."""
    pinned_item: Item | None = None

    @property
    def key(self) -> Hashable:
        return self.place and self.place.place_id, self.variant

    @property
    def is_nearby(self) -> bool:
        """Whether it is at no named place. A meal with the lodging for its place is eaten near there."""
        return self.place is None or (self.kind == "meal" and self.place.kind == "lodging")

    @property
    def slots(self) -> int:
        slots = self.other_slots
        for meal in self.meals:
            slots |= MEAL_SLOTS[meal]
        return slots

    @property
    def fits(self) -> bool:
        return self.opens <= self.last

    @property
    def latest_end(self) -> int:
        """When it starts as late, or is lengthened as far, as it may be."""
        return max(self.last + self.minutes, self.may_run_until)

    @property
    def last_on_time(self) -> int:
        """The latest start that costs no toll."""
        return min(self.last, self.late_after or self.last)

    @property
    def minutes_to_spare_on_a_short_route(self) -> int:
        """Lengthened by more, the visit would count as the full round. A whole day, where that is no concern."""
        longest = self.place.longest_short_visit if self.place and self.kind == "visit" else 0
        return round_down(longest - self.minutes) if self.minutes <= longest else DAY

    def reduced_prize(self, factor: float) -> float:
        """Its prize times the factor. A negative prize stays as it is, since it would only get better."""
        return min(self.prize, factor * self.prize)

    def within(self, opens: int, last: int) -> "Option":
        """With its start limited to those times as well."""
        return self._starting(max(self.opens, opens), min(self.last, last))

    def between(self, start: int, end: int) -> "Option":
        """Over by the end, however much it is lengthened."""
        option = self.within(start, end - self.minutes)
        return option if self.may_run_until <= end else option._replace(may_run_until=end)

    def rounded_to_five_minutes(self) -> "Option":
        """Unchanged if no such start is left."""
        opens, last = round_up(self.opens), round_down(self.last)
        return self._starting(opens, last) if opens <= last else self

    def clear_of(self, spans: Iterable[tuple[int, int]]) -> Iterator["Option"]:
        """Before, between and after those times."""
        free_from, ends = self.opens, self.latest_end
        for number, (start, end) in enumerate([*sorted(spans), (ends, ends)]):
            yield self.as_variant(("clear", number), self.prize).between(free_from, start)
            free_from = max(free_from, end)

    def as_variant(self, variant: Hashable, prize: float) -> "Option":
        own, kind, place, opens, last, minutes, _, *others = self
        return Option._make(((own, variant), kind, place, opens, last, minutes, prize, *others))

    def _starting(self, opens: int, last: int) -> "Option":
        """This and `as_variant` run several times for each place and day, and `_replace` is slow."""
        if opens == self.opens and last == self.last:
            return self
        variant, kind, place, _, _, *others = self
        return Option._make((variant, kind, place, opens, last, *others))


def with_toll(options: Iterable[Option], toll: int) -> Iterable[Option]:
    return (option._replace(prize=option.prize - toll) for option in options) if toll else options


def note_with_the_tip(words: str, place: Place, language: Language) -> str:
    """A stop's note is shown in place of the place's tip, so it has to include the tip."""
    return language.say("", " ").join(filter(None, (words, place.tip_in(language))))


def near_its_old_time(option: Option, kept: KeptStop) -> Iterator[Option]:
    """The option at the time that the stop had, or a few steps earlier. Each may slide later at a toll."""
    if kept.start is None:
        return
    for earlier in _MINUTES_EARLIER:
        toll = weights.MOVED_EARLIER_TOLL + weights.MOVED_TOLL_A_MINUTE * earlier if earlier else 0
        moved = option.as_variant(("kept", earlier), option.prize + weights.KEPT_AT_ITS_TIME - toll)
        yield moved.within(kept.start - earlier, option.last)._replace(
            late_after=kept.start, late_toll=weights.MOVED_TOLL_A_MINUTE, may_run_until=0, is_at_its_old_time=True
        )
