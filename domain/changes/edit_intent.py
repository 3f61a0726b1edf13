"""What edits to stops and days ask for, in the search's terms."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import name_of_a_hotel_rest
from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.changes.concessions import Concession
from tripwright.domain.changes.fill_gaps import Gap
from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.history import past_items_of
from tripwright.domain.changes.other_meal import OtherMeal
from tripwright.domain.core.dates_and_times import instant, instant_at, local, read_clock
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.places.place import Place
from tripwright.domain.planning.repair import kept_stop_of
from tripwright.domain.planning.search_task import KeptStop
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Day, Item
from tripwright.domain.request.field_types import Break, Meal, MustVisit

_LUNCH_FROM, _LUNCH_UNTIL, _DINNER_FROM = 10 * 60 + 30, 14 * 60 + 30, 16 * 60 + 30


class EditIntent:
    """Its methods raise InvalidArgument, NotFound or AmbiguousPlace for an edit that makes no sense."""

    def __init__(self, days: Sequence[Day], brief: Brief, now: int, item_ids: Iterator[str]) -> None:
        self._days, self._brief, self.item_ids, self.now = days, brief, item_ids, now
        self.kept_stops = {
            item.item_id: kept for day in days for item in day.items if (kept := _kept_stop_in(day, item, brief))
        }
        """This and the next two are keyed by the item's id, or for an added stop by the ids of its places."""
        self.required: dict[str, MustVisit] = {}
        self.pins: dict[str, Pin] = {}
        self.changed: dict[str, Pin] = {}
        """The items that an edit names, as they were."""
        self.removed: set[str] = set()
        self.dropped: set[str] = set()
        """Those of the removed items that the traveller did not turn down."""
        self.forgone: set[tuple[date, Break]] = set()
        self.orders: dict[date, list[str]] = {}
        """For a day that is reordered, the keys of its visits."""
        self.to_plan_anew: dict[date, tuple[str, ...]] = {}
        """Days to plan anew, with the tags to prefer."""
        self.late: set[date] = set()
        self.not_before: int | None = None
        """The time now, for edits that are about what is to come and never record what happened."""
        self.to_lighten: set[date] = set()
        self.gaps: dict[date, Gap] = {}
        self.other_meals: dict[str, OtherMeal] = {}
        """The meals to have somewhere else."""
        self.if_blocked: list[Finding] = []
        self.offered: list[Concession] = []
        """What to say and to try if no plan is found."""
        self.past = {day.date: past_items_of(day, now, brief, item_ids) for day in days}

    def drop(self, pin: Pin) -> None:
        """For a stop that the requirement no longer has a place for."""
        self.mark_changed(pin)
        self.kept_stops.pop(pin.item.item_id, None)
        self.removed.add(pin.item.item_id)
        self.dropped.add(pin.item.item_id)

    @property
    def touched(self) -> set[date]:
        return {*self.to_repair, *self.to_lighten, *self.gaps}

    @property
    def to_repair(self) -> set[date]:
        """The days whose own stops change."""
        wished = (visit.date for visit in self.required.values() if visit.date)
        changed = (pin.date for pin in self.changed.values())
        meals = (meal.date for meal in self.other_meals.values())
        return {*wished, *changed, *meals, *self.to_plan_anew, *self.late}

    @property
    def wanted(self) -> set[str]:
        """The places that the edits ask for, by name."""
        catalog, lists = self._brief.catalog, [*self.to_plan_anew.values(), *(gap.prefer for gap in self.gaps.values())]
        names = (word for words in lists for word in words if not catalog.tagged(word))
        named = (place.place_id for name in names for place in catalog.named(name))
        return {*named, *(place_id for visit in self.required.values() for place_id in visit.any_of or ())}

    @property
    def turned_down(self) -> frozenset[str]:
        """The places that the traveller removes, and keeps no other stop at."""
        gone = (self.changed[item_id].item for item_id in self.removed - self.dropped)
        kept = {stop.place.place_id for stop in self.kept_stops.values() if stop.place} & self._brief.revisited
        return frozenset(i.place_id for i in gone if i.is_visit_or_restaurant and i.place_id) - self.wanted - kept

    @property
    def fixed_starts(self) -> dict[date, tuple[Item, ...]]:
        """What is past of each day, up to the first item that an edit names."""
        fixed_starts = {
            day: tuple(takewhile(lambda item: item.item_id not in self.changed, past))
            for day, past in self.past.items()
        }
        return {day.date: fixed_starts[day.date] for day in self._days if fixed_starts[day.date] not in ((), day.items)}

    @property
    def past_pins(self) -> list[Pin]:
        """What is past and comes after such an item. It stays at its time."""
        fixed_starts = self.fixed_starts
        return [
            pin
            for day in self._days
            for pin in list(Pin.all_of(day))[len(fixed_starts.get(day.date, ())) :]
            if pin.item in self.past[day.date] and pin.item.item_id not in self.changed and pin.item.is_activity
        ]

    def is_over(self, day: Day) -> bool:
        return bool(day.items) and self.past[day.date] == day.items

    def check_is_to_come(self, when: date, start: str | None) -> None:
        past, day = self.past[when], day_on(self._days, when)
        if past and (past == day.items or (start and self.at(when, start) < instant(past[-1].end, self._brief.zone))):
            raise InvalidArgument(
                f"{when}{f' {start}' if start else ''} has passed.",
                "Choose a later time. To record what happened, use running_late, or remove or retime a past item.",
            )

    def places_of(self, key: str) -> tuple[str, ...]:
        kept = self.kept_stops.get(key)
        return (kept.place.place_id,) if kept and kept.place else self.required[key].any_of or ()

    def go_out_again(self, day: Day) -> None:
        """The day that ended at the lodging goes on, after a rest there until now."""
        home = day.items[-1]
        name, until = name_of_a_hotel_rest(self._brief.language), local(self.now, self._brief.zone)
        rest = {"item_id": next(self.item_ids), "kind": "rest", "name": name, "end": max(home.end, until)}
        self.past[day.date] = (*day.items[:-1], home.model_copy(update=rest))
        self.late.add(day.date)

    def where_they_are(self, name: str, day: Day) -> Place:
        """Among namesakes, the one that the day has."""
        catalog = self._brief.catalog
        namesakes = {name, *(catalog.whole(place).place_id for place in catalog.matches(name))}
        planned = (self._brief.place(item.place_id) for item in day.items if namesakes & {item.name, item.place_id})
        return next(filter(None, planned), None) or catalog.whole(catalog.find(name))

    def require(self, pin: Pin, when: date, start: str | None, minutes: int | None) -> None:
        """Requires a listed stop on that date. Where no start or length is given, it keeps its own as far as it can."""
        item = pin.item
        if when != pin.date or item not in self.past[when]:
            self.check_is_to_come(when, start)
        self.mark_changed(pin)
        self.required[item.item_id] = MustVisit(
            any_of=(item.place_id or "",), date=when, earliest=start, latest=start, minutes=minutes
        )
        kept = kept_stop_of(item, pin.date, self._brief)
        assert kept
        has_moved = bool(start) or when != pin.date
        meals = kept.meals
        if start and item.kind == "meal":
            meals = meal_at(start)
        elif item.kind == "visit" and (has_moved or minutes):
            meals = ()
        left_behind = self.kept_stops.get(item.item_id)
        if when != pin.date and item.kind == "meal" and left_behind and not left_behind.place:
            self.kept_stops[f"{item.item_id} left"] = left_behind
        if has_moved:
            kept = kept._replace(date=when, start=self.at(when, start) if start else None)
        if minutes or meals != kept.meals:
            kept = kept._replace(minutes=minutes, meals=meals)
        self.kept_stops[item.item_id] = kept

    def mark_changed(self, pin: Pin) -> None:
        self.changed.setdefault(pin.item.item_id, pin)
        self.removed.discard(pin.item.item_id)

    def at(self, day: date, clock: str) -> int:
        return instant_at(day, read_clock(clock), self._brief.zone)


def _kept_stop_in(day: Day, item: Item, brief: Brief) -> KeptStop | None:
    """A rest at the lodging goes along to a new one."""
    kept, frame = kept_stop_of(item, day.date, brief), brief.frame_on(day.date)
    was_the_lodging = any(end.kind == "lodging" and end.place_id == item.place_id for end in day.items)
    if not (kept and frame and item.kind == "rest" and was_the_lodging):
        return kept
    if item.place_id in (frame.first.place_id, frame.last.place_id):
        return kept
    return kept._replace(place=frame.first if frame.departure else frame.last)


def meal_at(clock: str) -> tuple[Meal, ...]:
    """Empty for a stop between meals."""
    minutes = read_clock(clock)
    if _LUNCH_FROM <= minutes <= _LUNCH_UNTIL:
        return ("lunch",)
    return ("dinner",) if minutes >= _DINNER_FROM else ()
