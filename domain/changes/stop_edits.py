"""What the edits of one stop, `replan_day` and `running_late` ask. A later edit of a thing replaces an earlier."""

import math
from collections.abc import Callable, Sequence
from datetime import date

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.changes.check_edit_words import check_is_a_place, check_is_of_sights
from tripwright.domain.changes.edit_intent import EditIntent, meal_at
from tripwright.domain.changes.edits import Edit, Op
from tripwright.domain.changes.find_in_plan import day_on, pin_at
from tripwright.domain.changes.history import past_items_when_late
from tripwright.domain.core.dates_and_times import instant, local
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.places.place import VISIT_KINDS, Place
from tripwright.domain.planning.repair import kept_stop_of
from tripwright.domain.planning.search_task import KeptStop
from tripwright.domain.plans.plan import Day, minutes_of
from tripwright.domain.request.field_types import Break, MustVisit


class StopEdits:
    """Its methods raise InvalidArgument, NotFound or AmbiguousPlace for an edit that makes no sense."""

    def __init__(self, intent: EditIntent, days: Sequence[Day], brief: Brief) -> None:
        self._intent, self._days, self._brief = intent, days, brief

    @property
    def by_op(self) -> dict[Op, Callable[[Edit], None]]:
        """Without `add`, which `EverydayEdits` passes on unless it is for a second visit."""

        def at_its_item(take: Callable[[Pin, Edit], None]) -> Callable[[Edit], None]:
            return lambda edit: take(pin_at(self._days, edit.item_id), edit)

        return {
            "remove": at_its_item(self._remove),
            "move": at_its_item(self._move),
            "reorder": at_its_item(self._reorder),
            "replace": at_its_item(self._replace),
            "retime": at_its_item(self.retime),
            "replan_day": self._replan,
            "running_late": self._run_late,
        }

    def add(self, edit: Edit, in_place_of: Pin | None = None) -> None:
        places = self.places(edit.place)
        ids = tuple(place.place_id for place in places)
        when = day_on(self._days, edit.date).date if edit.date else None
        pins = (pin for day in self._days if when in (None, day.date) for pin in Pin.all_of(day))
        was_there = None
        for pin in pins:
            if (
                pin.item.is_visit_or_restaurant
                and pin.item.place_id in ids
                and pin.item.item_id not in self._intent.changed
            ):
                if pin.item in self._intent.past[pin.date] and not in_place_of:
                    was_there = was_there or pin
                    continue
                self._intent.required.pop(" ".join(ids), None)
                self.retime(pin, edit)
                if in_place_of:
                    self._intent.require(pin, pin.date, None, None)
                    start = instant(in_place_of.item.start, self._brief.zone)
                    self._intent.kept_stops[pin.item.item_id] = self._intent.kept_stops[pin.item.item_id]._replace(
                        start=start
                    )
                return
        if was_there and not (when and edit.start):
            raise InvalidArgument(
                f"{was_there.item.name} was planned on {was_there.date}, and that has passed.",
                "To go again, add it with a date, and with a start if that is the same day.",
            )
        if when and not (in_place_of and in_place_of.item in self._intent.past[when]):
            self._intent.check_is_to_come(when, edit.start)
        key = " ".join(ids)
        self._intent.kept_stops.pop(key, None)
        self._intent.required[key] = MustVisit(
            any_of=ids, date=when, earliest=edit.start, latest=edit.start, minutes=edit.minutes
        )
        clock = edit.start or (in_place_of and f"{in_place_of.item.start:%H:%M}")
        if when and clock and len(places) == 1:
            meals = meal_at(clock) if places[0].kind == "restaurant" else ()
            self._intent.kept_stops[key] = KeptStop(
                places[0], when, self._intent.at(when, clock), edit.minutes, meals, "meal" if meals else "visit"
            )

    def _remove(self, pin: Pin, edit: Edit) -> None:
        day, item, position = pin
        if position != "between":
            raise InvalidArgument(
                f"{item.name} is where the day starts or ends, so it can't be removed.",
                "Use change_requirement for the lodging, arrival or departure.",
            )
        self._vacate(pin)
        self._intent.removed.add(item.item_id)
        if (
            not item.is_visit_or_restaurant
            and item.kind != "event"
            and (item.kind != "rest" or kept_stop_of(item, day, self._brief))
        ):
            breaks: tuple[Break, ...] = item.meals or ("rest" if item.kind == "rest" else "luggage",)
            self._intent.forgone |= {(day, what) for what in breaks}

    def _replace(self, pin: Pin, edit: Edit) -> None:
        places = self.places(edit.place)
        if pin.item.kind not in ("visit", "meal"):
            raise InvalidArgument(
                f"{pin.item.name} is neither a visit nor a meal.",
                "Use add for a new stop, or change_requirement for an event, the lodging, arrival or departure.",
            )
        if [place.place_id for place in places] != [pin.item.place_id]:
            self._vacate(pin)
            self._intent.removed.add(pin.item.item_id)
            is_alike = (places[0].kind == "restaurant") == (pin.item.kind == "meal")
            if is_alike:
                self._intent.kept_stops.pop(pin.item.item_id, None)
            self.add(Edit(op="add", place=edit.place, date=pin.date), pin if is_alike else None)

    def _move(self, pin: Pin, edit: Edit) -> None:
        when = day_on(self._days, edit.date).date
        if when == pin.date:
            self._restore(pin)
            if edit.start:
                self.retime(pin, edit)
        elif pin.item.is_visit_or_restaurant:
            self._vacate(pin)
            self._intent.require(pin, when, edit.start, None)
        elif pin.item.kind == "event":
            self._pin(pin, when, edit.start, None)
        else:
            raise InvalidArgument(
                f"{pin.item.name} belongs to its day.", "Move visits and listed restaurants; retime the rest."
            )

    def retime(self, pin: Pin, edit: Edit) -> None:
        item, clock, length = pin.item, f"{pin.item.start:%H:%M}", minutes_of(pin.item, self._brief.zone)
        if item.item_id not in self._intent.changed and edit.start in (None, clock) and edit.minutes in (None, length):
            return
        when = kept.date if (kept := self._intent.kept_stops.get(item.item_id)) else pin.date
        if not item.is_visit_or_restaurant:
            moved = self._intent.pins.get(item.item_id)
            self._pin(moved or pin, moved.date if moved else when, edit.start, edit.minutes)
            return
        earlier = self._intent.required.get(item.item_id) or MustVisit(place=item.place_id, date=when)
        self._intent.require(
            pin, earlier.date or pin.date, edit.start or earlier.earliest, edit.minutes or earlier.minutes
        )

    def _reorder(self, pin: Pin, edit: Edit) -> None:
        """Every visit of the day becomes required, since dropping one would shift the position."""
        key, position = pin.item.item_id, edit.position or 1
        when = self._intent.required[key].date or pin.date if key in self._intent.required else pin.date
        visits = self._intent.orders.get(when) or self._visits_on(when)
        if key not in visits or position > len(visits):
            raise InvalidArgument(
                f"{pin.item.name} can't be number {position} among the day's {len(visits)} visits.",
                "Name a visit and a position among them, or use retime.",
            )
        old, new = visits.index(key), position - 1
        if old == new and when not in self._intent.touched:
            return
        self._intent.orders[when] = [other for other in visits if other != key]
        self._intent.orders[when].insert(new, key)
        done = {item.item_id for item in self._intent.past[when]}
        if done & set(visits[min(old, new) : max(old, new) + 1]):
            raise InvalidArgument("That would reorder visits that are past.", "Choose a position after them.")
        for index, other in enumerate(visits):
            if other not in self._intent.required and other not in done:
                kept = self._intent.kept_stops[other]
                self._intent.required[other] = MustVisit(any_of=(kept.place.place_id if kept.place else "",), date=when)
                if min(old, new) <= index <= max(old, new):
                    self._intent.mark_changed(pin_at(self._days, other))
                    self._intent.kept_stops[other] = kept._replace(start=None, minutes=None, meals=())

    def _visits_on(self, when: date) -> list[str]:
        """By their times. Those that have none yet come last."""
        places = self._brief.catalog.places
        kept = [
            key
            for key, kept in self._intent.kept_stops.items()
            if kept.date == when and kept.place and kept.place.kind == "sight" and kept.kind == "visit"
        ]
        wished = [
            key
            for key, w in self._intent.required.items()
            if w.date == when and places[(w.any_of or "")[0]].kind == "sight"
        ]
        starts = {
            key: self._intent.kept_stops[key].start if key in self._intent.kept_stops else None
            for key in (*kept, *wished)
        }
        return sorted(starts, key=lambda key: starts[key] or math.inf)

    def _replan(self, edit: Edit) -> None:
        for word in edit.prefer or ():
            check_is_of_sights(word, self._brief.catalog)
        when = day_on(self._days, edit.date).date
        self._intent.check_is_to_come(when, None)
        self._intent.to_plan_anew[when] = edit.prefer or ()

    def _run_late(self, edit: Edit) -> None:
        day, brief = day_on(self._days, edit.date), self._brief
        place = self._intent.where_they_are(edit.place, day) if edit.place else None
        now = self._intent.at(day.date, edit.start or "")
        if past := past_items_when_late(day, now, place, brief, self._intent.item_ids):
            self._intent.late.add(day.date)
            self._intent.past[day.date] = past

    def _pin(self, pin: Pin, when: date, start: str | None, minutes: int | None) -> None:
        item, zone = pin.item, self._brief.zone
        if minutes and pin.position != "between" and item.kind != "arrival":
            raise InvalidArgument(f"{item.name} has no length of its own.", "Give it a start only.")
        begins = self._intent.at(when, start or f"{item.start:%H:%M}")
        ends = instant(item.end, zone) if item.kind == "departure" else begins + (minutes or minutes_of(item, zone))
        self._intent.mark_changed(pin)
        self._intent.kept_stops.pop(item.item_id, None)
        moved = item.model_copy(update={"start": local(begins, zone), "end": local(ends, zone)})
        self._intent.pins[item.item_id] = Pin(when, moved, pin.position)

    def _vacate(self, pin: Pin) -> None:
        """Takes the item off its day. A restaurant leaves a meal nearby in its place."""
        self._restore(pin)
        self._intent.mark_changed(pin)
        kept = self._intent.kept_stops.pop(pin.item.item_id, None)
        if kept and pin.item.kind == "meal" and pin.item.place_id and kept.meals:
            self._intent.kept_stops[pin.item.item_id] = kept._replace(place=None)

    def _restore(self, pin: Pin) -> None:
        item_id = pin.item.item_id
        for asked in (self._intent.required, self._intent.pins, self._intent.changed):
            asked.pop(item_id, None)
        self._intent.kept_stops.pop(f"{item_id} left", None)
        self._intent.removed.discard(item_id)
        if kept := kept_stop_of(pin.item, pin.date, self._brief):
            self._intent.kept_stops[item_id] = kept

    def places(self, name: str | None) -> list[Place]:
        check_is_a_place(name or "", self._brief.catalog)
        places = self._brief.catalog.find_any(name or "")
        if any(place.kind not in VISIT_KINDS for place in places):
            raise InvalidArgument(
                f"{name} is neither a sight nor a restaurant.",
                "Use change_requirement for the lodging, a station or an event.",
            )
        return places
