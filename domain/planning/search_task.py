"""What one run of the search is asked to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import day_of, refresh_day
from tripwright.domain.brief.day_frames import FixedEvent, Frame
from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.core.units import Mode
from tripwright.domain.places.place import Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.encode_rules import HardLimits, encode_rules
from tripwright.domain.planning.restaurant_prizes import RestaurantPrizes
from tripwright.domain.planning.search_modes import BadWeather, Goal, Margins
from tripwright.domain.planning.sight_prizes import SightPrizes
from tripwright.domain.planning.stop_costs import StopCosts
from tripwright.domain.planning.taste import Taste
from tripwright.domain.plans.day_use import DayUse
from tripwright.domain.plans.plan import Day, Item, ItemKind
from tripwright.domain.request.field_types import Break, Meal
from tripwright.domain.request.styles import STYLE_OF_PACE, DayPace
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.weather.risks import Risk


class KeptStop(NamedTuple):
    """A stop of an earlier itinerary, to be kept if at all possible, and as near as possible to where it was."""

    place: Place | None
    """None for something done nearby."""
    date: date
    start: int | None
    minutes: int | None
    meals: tuple[Meal, ...] = ()
    kind: ItemKind = "visit"
    name: str | None = None


@dataclass(frozen=True)
class Task:
    brief: Brief
    taste: Taste
    day_pace: DayPace
    margins: Margins = Margins.USUAL
    goal: Goal = Goal.BEST_PLAN
    already_offered: frozenset[str] = frozenset()
    """Places in other candidates, which this one should differ from."""
    slowness: Mapping[Mode, float] = field(default_factory=dict)
    """Estimates are stretched by this, or the search would prefer every leg that was not looked up yet."""
    today: date | None = None
    """What is late to book is judged by it. A proof has none."""

    settled: tuple[Day, ...] = ()
    """Days that stay as they are. What they spend and visit counts."""
    begun: Mapping[date, tuple[Item, ...]] = field(default_factory=dict)
    """The items that have happened on a day that is under way. It is planned from where and when they end."""
    pins: tuple[Pin, ...] = ()

    earlier: tuple[Day, ...] = ()
    """The itinerary that an edit changes. Its legs are kept where they still apply."""
    repaired: tuple[Day, ...] = ()
    """The days that a repair starts from, even one that keeps nothing of them."""
    kept_stops: tuple[KeptStop, ...] = ()
    top_priority: frozenset[str] = frozenset()
    """Kept places that outweigh all the others together."""
    barred: frozenset[str] = frozenset()
    """Places that may not be planned, such as those that an edit removes."""
    forgone: frozenset[tuple[date, Break]] = frozenset()
    """Meals and breaks that the traveller removed."""
    used_elsewhere: Mapping[date, DayUse] = field(default_factory=dict)
    """By the other city of a travel day."""
    order: Mapping[date, Sequence[str]] = field(default_factory=dict)
    """Places that a day visits in this order, if it visits them."""

    rest_days: frozenset[date] = frozenset()
    """Days that should have a rest at the lodging."""
    not_before: int | None = None
    """The instant before which nothing new can start."""
    only_between: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """By place, the instants between which a visit to it has to be."""

    risks: tuple[Risk, ...] = ()
    bad_weather: BadWeather = BadWeather.AVOIDED
    most_active: Mapping[date, int] = field(default_factory=dict)
    """Minutes at sights, for days that an edit or a weather repair must not make fuller."""

    @classmethod
    def of(cls, brief: Brief, margins: Margins = Margins.USUAL) -> "Task":
        """In the style of the traveller's own pace."""
        day_pace = DayPace.of(STYLE_OF_PACE[brief.requirement.pace], brief.requirement)
        fixed = brief.fixed_parts
        over = [day for day in fixed.past if fixed.history.issuperset(day.items)]
        settled = {day.date: refresh_day(day, brief) for day in (*fixed.days, *over) if brief.frame_on(day.date)}
        begun = {day.date: tuple(takewhile(fixed.history.__contains__, day.items)) for day in fixed.past}
        task = cls(brief, Taste(brief), day_pace, margins, settled=tuple(settled.values()), begun=begun)
        return replace(task, pins=fixed.pins, barred=brief.unless_required(fixed.removed))

    @cached_property
    def rules(self) -> RuleSet:
        return RuleSet(self.brief)

    @cached_property
    def sight_prizes(self) -> SightPrizes:
        return SightPrizes(self.taste)

    @cached_property
    def stop_costs(self) -> StopCosts:
        return StopCosts(self.taste)

    @cached_property
    def restaurant_prizes(self) -> RestaurantPrizes:
        return RestaurantPrizes(self.brief, self.taste)

    @cached_property
    def limits(self) -> HardLimits:
        return encode_rules(self.rules, self.margins)

    @cached_property
    def has_margins(self) -> bool:
        return self.margins is Margins.USUAL

    @cached_property
    def is_an_edit(self) -> bool:
        return bool(self.earlier)

    @property
    def discomfort_toll(self) -> int:
        """What an awkward hour or a skipped meal costs on top of its own toll."""
        return weights.DISCOMFORT_IN_AN_EDIT_TOLL if self.is_an_edit else 0

    @cached_property
    def frames(self) -> tuple[Frame, ...]:
        """Of the days to plan. A day that has begun starts where the traveller is, without the events that are over."""
        settled = {day.date for day in self.settled}
        return tuple(self._remainder_of(frame) for frame in self.brief.frames if frame.date not in settled)

    @cached_property
    def events(self) -> list[FixedEvent]:
        """Those that are still to attend, by time."""
        to_come = [event for frame in self.frames for event in frame.events]
        return [event for event in to_come if event in self.limits.events]

    @cached_property
    def done(self) -> tuple[Day, ...]:
        """The settled days, and the fixed starts of the others."""
        starts = {frame.date: self.fixed_start(frame.date) for frame in self.frames}
        return (*self.settled, *(day_of(day, items, self.brief) for day, items in starts.items() if items))

    @cached_property
    def pinned_stops(self) -> list[Pin]:
        """The pins that the search has to plan around. Events are left out, since they are required anyway."""
        return [
            pin
            for frame in self.frames
            for pin in self.pins
            if (pin.date, pin.position) == (frame.date, "between")
            and pin.item.kind != "event"
            and not pin.found_in(self.done)
        ]

    @cached_property
    def fixed_items(self) -> frozenset[Item]:
        """What is past or pinned."""
        return self.brief.fixed_parts.history.union(pin.item for pin in self.pins)

    @cached_property
    def done_or_pinned(self) -> list[Item]:
        """The items that the plan takes over as they are. Unlike `fixed_items`, they include whole settled days."""
        return [*(item for day in self.done for item in day.items), *(pin.item for pin in self.pins)]

    @cached_property
    def needs_any_sight(self) -> bool:
        """Whether nothing that is required, done or pinned keeps the plan from being empty."""
        limits = self.limits
        return limits.sees_sights and not (
            limits.events
            or any(all(place.kind == "sight" for place in required.places) for required in limits.required_visits)
            or any(item.kind == "visit" for item in self.done_or_pinned)
        )

    @cached_property
    def ends(self) -> list[Place]:
        """Where the days to plan start and end."""
        return list({end.place_id: end for frame in self.frames for end in (frame.first, frame.last)}.values())

    @cached_property
    def kept_by_place(self) -> dict[str, list[KeptStop]]:
        by_place: dict[str, list[KeptStop]] = {}
        for kept in self.kept_stops:
            if kept.place and kept.kind != "rest":
                by_place.setdefault(kept.place.place_id, []).append(kept)
        return by_place

    def is_offered_elsewhere(self, place: Place) -> bool:
        """A place that was wished for by name belongs in every candidate."""
        return place.place_id in self.already_offered and place.place_id not in self.taste.named

    def saves_money_at(self, restaurant: Place) -> bool:
        """Whether money is limited, if only by a flexible budget, and a meal there costs less than one nearby."""
        typical, price = self.brief.tariff.prices.meal, restaurant.price
        is_limited = self.brief.requirement.budget is not None or "meals" in self.limits.caps
        return is_limited and typical is not None and price is not None and price < typical

    def risks_to(self, place: Place) -> list[Risk]:
        """The spells of bad weather that may spoil a stop there."""
        return [risk for risk in self.risks if risk.may_spoil(place.exposure) and risk.is_at(place)]

    def earlier_items(self, day: date) -> tuple[Item, ...]:
        return next((earlier.items for earlier in self.earlier if earlier.date == day), ())

    def fixed_start(self, day: date) -> tuple[Item, ...]:
        """What has happened of the day, or else its first item if that is pinned."""
        return self.begun.get(day) or tuple(p.item for p in self.pins if (p.date, p.position) == (day, "first"))[:1]

    def fixed_end(self, day: date) -> Item | None:
        """The day's last item, if that is pinned."""
        return next((pin.item for pin in self.pins if (pin.date, pin.position) == (day, "last")), None)

    def skips(self, day: date, what: Break) -> bool:
        """Whether the traveller removed that meal or break, or has had it already."""
        return (day, what) in self.forgone or any(what in item.meals for item in self.fixed_start(day))

    def _remainder_of(self, frame: Frame) -> Frame:
        if not (start := self.fixed_start(frame.date)):
            return frame
        places = (self.brief.place(item.place_id) for item in reversed(start))
        attended = [(item.name, instant(item.start, frame.zone)) for item in start if item.kind == "event"]
        events = tuple(event for event in frame.events if (event.name, event.start) not in attended)
        return replace(frame, first=next(filter(None, places), frame.first), events=events)
