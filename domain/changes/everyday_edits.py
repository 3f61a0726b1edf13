"""What `lighten_day`, `swap_days`, `change_meal`, `closed`, `fill` and a second visit ask of one city's days."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import pairwise

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.brief.required_visits import MEAL_STARTS
from tripwright.domain.changes.check_edit_words import check_is_of_sights
from tripwright.domain.changes.concessions import Concession, dropping
from tripwright.domain.changes.edit_intent import EditIntent, meal_at
from tripwright.domain.changes.edits import Edit, Op, date_after_swaps
from tripwright.domain.changes.fill_gaps import Gap
from tripwright.domain.changes.find_in_plan import day_on, pin_at
from tripwright.domain.changes.other_meal import OtherMeal, meal_to_change
from tripwright.domain.changes.stop_edits import StopEdits
from tripwright.domain.core.dates_and_times import DAY, format_clock, instant, instant_at, local, round_up
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.place import Place
from tripwright.domain.planning.repair import kept_stop_of
from tripwright.domain.planning.search_task import KeptStop
from tripwright.domain.planning.second_visits import LEAST_MINUTES_BETWEEN_VISITS
from tripwright.domain.planning.sight_prizes import SightPrizes
from tripwright.domain.planning.taste import Taste
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Day, minutes_of
from tripwright.domain.request.field_types import Meal, MustVisit

_SHORTEST_VISIT_LEFT = 15
_LEAST_FREE_MINUTES, _MORE_MINUTES = 45, 60


class EverydayEdits:
    """Its methods raise InvalidArgument or NotFound for an edit that makes no sense."""

    def __init__(
        self, edits: Sequence[Edit], intent: EditIntent, stops: StopEdits, days: Sequence[Day], brief: Brief
    ) -> None:
        self._intent, self._stops, self._days, self._brief = intent, stops, days, brief
        self._new_dates = {day.date: date_after_swaps(day.date, edits) for day in days}
        """Of the days that are yet to be swapped."""
        self._language, self._say = brief.language, brief.language.say

    @property
    def by_op(self) -> dict[Op, Callable[[Edit], None]]:
        return {
            "add": self._add,
            "lighten_day": self._lighten,
            "swap_days": self._swap,
            "change_meal": self._change_meal,
            "closed": self._close,
            "fill": self._fill,
        }

    def _add(self, edit: Edit) -> None:
        places = self._stops.places(edit.place) if edit.again else []
        if first := next((stop for stop in self._intent.kept_stops.values() if stop.place in places), None):
            self._add_again(edit, first)
        else:
            self._stops.add(edit)

    def _add_again(self, edit: Edit, first: KeptStop) -> None:
        """With no date, on the day that passes closest."""
        place, brief = first.place, self._brief
        assert place

        def remoteness(day: Day) -> tuple[bool, bool, float]:
            is_over = self._intent.is_over(day) or brief.fixed_parts.keeps(day)
            meters = min((meters_between(place, item) for item in day.items if item.is_activity), default=0)
            return is_over or brief.windows(place, day.date) == (), day.date == first.date, meters

        when = (day_on(self._days, edit.date) if edit.date else min(self._days, key=remoteness)).date
        self._intent.check_is_to_come(when, edit.start)
        earliest, key = edit.start, f"{place.place_id} again"
        meals = meal_at(edit.start) if edit.start and first.kind == "meal" else ()
        if when == first.date and first.meals and first.kind == "meal":
            self._require_meal(f"{key}, first", place, when, first.meals[0])
            if not edit.start:
                self._require_meal(key, place, when, "lunch" if first.meals == ("dinner",) else "dinner")
                return
        if not earliest and when == first.date and first.start:
            free = first.start + (first.minutes or 0) + LEAST_MINUTES_BETWEEN_VISITS
            earliest = format_clock(min(DAY, free - self._intent.at(when, "00:00")))
        self._intent.required[key] = MustVisit(
            any_of=(place.place_id,), date=when, earliest=earliest, latest=edit.start, minutes=edit.minutes
        )
        start = self._intent.at(when, edit.start) if edit.start else None
        self._intent.kept_stops[key] = KeptStop(place, when, start, edit.minutes, meals, first.kind)

    def _require_meal(self, key: str, place: Place, day: date, meal: Meal) -> None:
        earliest, latest = MEAL_STARTS[meal]
        self._intent.required[key] = MustVisit(any_of=(place.place_id,), date=day, earliest=earliest, latest=latest)

    def _lighten(self, edit: Edit) -> None:
        day = day_on(self._days, edit.date)
        self._intent.check_is_to_come(day.date, None)
        self._intent.to_lighten.add(day.date)
        when = self._language.day(day.date)
        self._if_blocked(
            day.date,
            self._say(f"{when}的安排已经减不下去了。", f"What is left of {when} can't be made lighter."),
            self._say("去掉或改期其中一处。", "Drop or move one of its stops."),
        )
        self._intent.offered += (self._dropping(pin) for pin in self._to_come(day) if pin.item.kind == "visit")

    def _swap(self, edit: Edit) -> None:
        """The best sight of each day has to move, unhurried. The rest goes along as far as the hours allow."""
        intent, prizes = self._intent, SightPrizes(Taste(self._brief))
        for day in [day_on(self._days, edit.date), day_on(self._days, edit.with_date)]:
            if (to := day_on(self._days, self._new_dates.pop(day.date, day.date)).date) == day.date:
                continue
            if not day.items:
                raise InvalidArgument(f"{day.date} is yet to be planned.", "Approve the new day first, then swap.")
            intent.check_is_to_come(to, None)
            stops = [pin for pin in self._to_come(day) if pin.item.item_id in intent.kept_stops]
            for pin in stops:
                self._take_along(pin, to)
            places = {
                pin: place
                for pin in stops
                if pin.item.kind == "visit" and (place := self._brief.place(pin.item.place_id))
            }
            if best := max(places, key=lambda pin: prizes.of(places[pin], pin.date), default=None):
                kept = intent.kept_stops[best.item.item_id]
                whole = min(minutes_of(best.item, self._brief.zone), places[best].usual_minutes)
                intent.require(best, to, None, None if kept.minutes else whole)
                intent.kept_stops[best.item.item_id] = kept
                name, when = best.item.name, self._language.day(day.date)
                stay = Edit(op="move", item_id=best.item.item_id, date=day.date)
                message = self._say(f"{name}留在{when}，其余对调。", f"Leave {name} on {when}, and swap the rest.")
                intent.offered += [Concession(message, (stay,)), self._dropping(best)]

    def _take_along(self, pin: Pin, to: date) -> None:
        """Between two whole days it keeps its hour. A day of arriving or leaving has hours of its own."""
        intent, key, zone = self._intent, pin.item.item_id, self._brief.zone
        kept, frames = intent.kept_stops[key], [self._brief.frame_on(day) for day in (pin.date, to)]
        is_whole = not any(frame and (frame.arrival or frame.departure) for frame in frames)
        is_whole &= not (intent.past[pin.date] or intent.past[to])
        if pin.item.is_visit_or_restaurant:
            intent.mark_changed(pin)
        if is_whole:
            start = instant(pin.item.start + (to - pin.date), zone)
            intent.kept_stops[key] = kept._replace(date=to, start=start)
        elif pin.item.kind != "rest":
            meals = () if pin.item.place_id else kept.meals
            intent.kept_stops[key] = kept._replace(date=to, start=None, minutes=None, meals=meals)
        else:
            del intent.kept_stops[key]

    def _change_meal(self, edit: Edit) -> None:
        """On the day and at the time that the other edits give it. A meal nearby holds its place."""
        pin, intent = meal_to_change(self._days, edit), self._intent
        item, key = pin.item, pin.item.item_id
        if item in intent.past[pin.date][:-1]:
            raise InvalidArgument(f"{item.name} is past.", "To record where they ate, use replace.")
        if key in intent.other_meals:
            return
        if key in intent.removed:
            raise InvalidArgument(f"Another of these edits takes {item.name} out.", "Leave out one of the two.")
        pinned, asked = intent.pins.pop(key, None), intent.required.pop(key, None)
        kept = kept_stop_of(pinned.item, pinned.date, self._brief) if pinned else intent.kept_stops[key]
        assert kept
        clock = f"{pinned.item.start:%H:%M}" if pinned else asked.earliest if asked else None
        meal = (kept.meals or item.meals)[0]
        if kept.start and item.leg and not clock:
            usual = instant_at(kept.date, self._brief.meal_times.usual(meal)[0], self._brief.zone)
            kept = kept._replace(start=max(kept.start - round_up(item.leg.minutes), min(usual, kept.start)))
        intent.mark_changed(pin)
        intent.kept_stops[key] = kept._replace(place=None, meals=(meal,))
        intent.other_meals[key] = OtherMeal(kept.date, meal, item.place_id, clock)
        if item.place_id:
            intent.removed.add(key)

    def _close(self, edit: Edit) -> None:
        """The requirement has the closure by now. A stop whose hour has come did not take place after all."""
        for pin in (pin for day in self._days if day.date == edit.date for pin in Pin.all_of(day)):
            place = self._brief.place(pin.item.place_id)
            is_closed = place and pin.item.is_visit_or_restaurant and self._brief.windows(place, pin.date) == ()
            if is_closed and pin.item in self._intent.past[pin.date]:
                self._intent.drop(pin)

    def _fill(self, edit: Edit) -> None:
        """A visit that would still be going on ends then, since the travellers say so. A meal is finished first."""
        day, intent, zone = day_on(self._days, edit.date), self._intent, self._brief.zone
        for word in edit.prefer or ():
            check_is_of_sights(word, self._brief.catalog)
        start, end = self._free_hours(edit, day)
        on_that_day = [(key, stop) for key, stop in intent.kept_stops.items() if stop.date == day.date and stop.place]
        ids = {item.item_id for each in self._days for item in each.items}
        for key, stop in on_that_day:
            if key in ids and stop.start and stop.kind != "rest" and stop.start < end:
                pin, ends = pin_at(self._days, key), stop.start + (stop.minutes or 0)
                is_under_way = stop.kind == "visit" and stop.start + _SHORTEST_VISIT_LEFT <= start < ends
                if is_under_way and day.date not in intent.to_lighten:
                    self._stops.retime(pin, Edit(op="retime", item_id=key, minutes=start - stop.start))
                    intent.kept_stops[key] = stop._replace(minutes=start - stop.start, meals=())
                elif start < ends:
                    intent.offered.append(self._dropping(pin))
        if intent.is_over(day):
            intent.go_out_again(day)
        place = intent.where_they_are(edit.place, day) if edit.place else None
        intent.gaps[day.date] = Gap(day.date, start, end, place, edit.prefer or ())
        intent.offered[:0] = self._other_gaps(edit, day)
        when = f"{self._language.day(day.date)} {local(start, zone):%H:%M}–{local(end, zone):%H:%M}"
        self._if_blocked(
            day.date,
            self._say(f"{when}附近没有开着又排得下的地方。", f"Nothing nearby is open and fits on {when}."),
            self._say("换个时段，或去掉一处。", "Choose other hours, or drop a stop."),
        )

    def _free_hours(self, edit: Edit, day: Day) -> tuple[int, int]:
        """Without what has passed of them."""
        intent, start = self._intent, self._intent.at(day.date, edit.start or "")
        meals = (stop for stop in intent.kept_stops.values() if stop.kind == "meal" and stop.date == day.date)
        spans = ((stop.start, stop.start + (stop.minutes or 0)) for stop in meals if stop.start)
        start = next((ends for began, ends in spans if began < start < ends), start)
        end = start + (edit.minutes or 0)
        if intent.past[day.date] and (end <= intent.now or day.items[-1].kind == "departure"):
            intent.check_is_to_come(day.date, None)
        if intent.not_before and end <= intent.not_before:
            raise InvalidArgument(f"{day.date} {edit.start} has passed.", "Give the time now as start.")
        return max(start, intent.not_before or start), end

    def _other_gaps(self, edit: Edit, day: Day) -> Iterator[Concession]:
        """A later `fill` for a day replaces an earlier."""
        if edit.prefer:
            message = self._say("不限类型。", "Take any kind of sight.")
            yield Concession(message, (edit.model_copy(update={"prefer": None}),))
        busy = [item for item in day.items[:-1] if item.kind != "rest"]
        free = [(b.start - a.end, a.end) for a, b in pairwise(busy)]
        starts = [start for length, start in sorted(free, reverse=True) if length.seconds >= 60 * _LEAST_FREE_MINUTES]
        for start in (f"{moment:%H:%M}" for moment in (*starts[:1], *(item.end for item in busy[-1:]))):
            if start != edit.start:
                message = self._say(f"改用{start}起的空闲。", f"Use the free time from {start} instead.")
                yield Concession(message, (edit.model_copy(update={"start": start, "place": None}),))
        minutes = (edit.minutes or 0) + _MORE_MINUTES
        message = self._say("多留一小时。", "Allow an hour more.")
        yield Concession(message, (edit.model_copy(update={"minutes": minutes}),))

    def _to_come(self, day: Day) -> list[Pin]:
        return [pin for pin in Pin.all_of(day) if pin.item not in self._intent.past[day.date]]

    def _dropping(self, pin: Pin) -> Concession:
        return dropping(pin.item.item_id, pin.item.name, self._language)

    def _if_blocked(self, day: date, message: str, fix: str) -> None:
        finding = Finding(code="time_overlap", message=message, date=day, amount=Decimal(1), unit="days", fix=fix)
        self._intent.if_blocked.append(finding)
