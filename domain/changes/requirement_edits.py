"""The changes to the requirement that edits imply: new dates, a place that is shut or seen, a dish, a second visit."""

from collections.abc import Sequence
from datetime import date
from zoneinfo import ZoneInfo

from tripwright.domain.changes.check_edit_words import check_is_food
from tripwright.domain.changes.edits import Edit, change_from, date_after_swaps, with_changed_requirement
from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.history import history_of
from tripwright.domain.changes.other_meal import meal_to_change
from tripwright.domain.changes.saved_plan import SavedPlan
from tripwright.domain.changes.stage_contents import stages_of
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.place import VISIT_KINDS, Place
from tripwright.domain.places.tags import known_tag
from tripwright.domain.plans.plan import Plan
from tripwright.domain.request.field_types import Closure, MealWish, MustVisit, Theme
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.moved_dates import starting_on, with_ends_carried


def with_implied_changes(edits: Sequence[Edit], start: VersionContent, saved: SavedPlan) -> list[Edit]:
    """Each edit, followed by the `change_requirement` that it implies.

    Raises:
        InvalidArgument, NotFound, AmbiguousPlace: for edits that make no sense.
    """
    implied, stated, spelled_out = _ImpliedChanges(start, saved), start.stated, []
    for edit in edits:
        before, asked = stated, with_changed_requirement(stated, [edit])
        stated = implied.after(edit, before, asked)
        spelled_out += [edit, *change_from(asked, stated)]
    return [*spelled_out, *change_from(stated, implied.with_meal_wishes(edits, stated))]


class _ImpliedChanges:
    def __init__(self, start: VersionContent, saved: SavedPlan) -> None:
        self._start, self._saved = start, saved
        self._cities = [(stage.plan, saved.facts_of(stage).catalog) for stage in stages_of(start)]

    def after(self, edit: Edit, before: Fields, asked: Fields) -> Fields:
        """`asked` is `before` with the edit's own change. This adds what the edit implies."""
        match edit.op:
            case "change_requirement":
                is_booked = any(booking.kind == "hotel" and booking.is_active for booking in self._start.bookings)
                return with_ends_carried(before, asked, stay_is_booked=is_booked)
            case "shift_dates" if edit.date:
                return self._shifted(edit.date, asked)
            case "closed" if edit.date:
                return self._with_closure(edit, asked)
            case "seen":
                return self._with_seen(edit, asked)
            case "add" if edit.again:
                return self._with_second_visit(edit, asked)
            case "swap_days":
                return _with_wishes_swapped(edit, asked)
        return asked

    def _shifted(self, first_day: date, stated: Fields) -> Fields:
        plan, now = self._start.plan, self._saved.now
        if not stated.start_date or first_day == stated.start_date:
            return stated.model_copy(update={"start_date": first_day})
        if first_day < now.astimezone(ZoneInfo(plan.timezone)).date():
            raise InvalidArgument(f"{first_day} has passed.", "Give the trip's new first day as date.")
        if history_of(self._start, now):
            raise InvalidArgument(
                "The trip has begun, so its first day can't move.",
                "Use change_requirement with days to stay longer, or swap_days for days that are still to come.",
            )
        return starting_on(first_day, stated)

    def _with_closure(self, edit: Edit, stated: Fields) -> Fields:
        """A must-visit for that very day is one for any day then, and its ticket is of no use."""
        if stated.start_date == self._start.stated.start_date and stated.days == self._start.stated.days:
            day_on(self._start.plan.days, edit.date)
        word, places, catalog = self._place_named_by(edit)

        def undated(wish: MustVisit) -> MustVisit:
            is_for_then = wish.date == edit.date and _names_one_of(wish, places, catalog)
            return MustVisit(place=wish.place, city=wish.city) if is_for_then else wish

        closed = (*(stated.closed or ()), Closure.model_validate({"place": word, "date": edit.date}))
        must_visit = tuple(dict.fromkeys(map(undated, stated.must_visit or ()))) or None
        return stated.model_copy(update={"closed": tuple(dict.fromkeys(closed)), "must_visit": must_visit})

    def _with_seen(self, edit: Edit, stated: Fields) -> Fields:
        """It is then no must-visit any more, unless it was seen on this trip."""
        word, places, catalog = self._place_named_by(edit)
        past = {item.place_id for item in history_of(self._start, self._saved.now)}

        to_come = [place for place in places if place.place_id not in past]
        must_visit = tuple(wish for wish in stated.must_visit or () if not _names_one_of(wish, to_come, catalog))
        seen = tuple(dict.fromkeys((*(stated.seen or ()), word)))
        return stated.model_copy(update={"seen": seen, "must_visit": must_visit or None})

    def _with_second_visit(self, edit: Edit, stated: Fields) -> Fields:
        word, places, catalog = self._place_named_by(edit)
        update, items = {}, self._start.plan.all_items()
        if any(item.kind == "visit" and catalog.places.get(item.place_id or "") in places for item in items):
            update["revisit"] = tuple(dict.fromkeys((*(stated.revisit or ()), word)))
        if stated.seen:
            update["seen"] = tuple(name for name in stated.seen if catalog.named(name) != places)
        return stated.model_copy(update=update)

    def with_meal_wishes(self, edits: Sequence[Edit], stated: Fields) -> Fields:
        for edit in (edit for edit in edits if edit.op == "change_meal" and edit.prefer):
            stated = self._with_meal_wish(edit, edits, stated)
        return stated

    def _with_meal_wish(self, edit: Edit, edits: Sequence[Edit], stated: Fields) -> Fields:
        """As a wish, it is reported on and outlasts later edits. It replaces any other for that meal."""
        pin = meal_to_change(self._start.plan.days, edit)
        first_days = [self._start.plan.days[0].date, *(e.date for e in edits if e.op == "shift_dates" and e.date)]
        days = [date_after_swaps(pin.date + (first_days[-1] - first_days[0]), edits)]
        days += [e.date for e in edits if e.op == "move" and e.item_id == edit.item_id and e.date]
        catalog = next(catalog for plan, catalog in self._cities if _has_item(plan, pin.item.item_id))
        for word in edit.prefer or ():
            check_is_food(word, catalog)
        food, when = (edit.prefer or ("",))[0], (days[-1], pin.item.meals[0])
        wish = MealWish.model_validate(
            {"date": when[0], "meal": when[1], "cuisine" if known_tag(food) else "dish": food}
        )
        others = (other for other in stated.meal_wishes or () if (other.date, other.meal) != when)
        return stated.model_copy(update={"meal_wishes": (*others, wish)})

    def _place_named_by(self, edit: Edit) -> tuple[str, list[Place], Catalog]:
        """The name or id under which to note the edit's place, the places that it means, and their city's catalog."""
        name = edit.place or ""
        knowing = [(plan, catalog) for plan, catalog in self._cities if catalog.named(name)]

        def is_planned(plan: Plan, catalog: Catalog) -> bool:
            ids = catalog.whole_ids(name)
            days = (day for day in plan.days if edit.op != "closed" or day.date == edit.date)
            return any(stop.place_id in ids for day in days for stop in day.stops)

        nearest = [city for city in self._cities if city[1].may_be_misspelt(name)]
        catalog = ([city for city in knowing if is_planned(*city)] or knowing or nearest or self._cities)[0][1]
        places = catalog.find_any(name)
        if any(place.kind not in VISIT_KINDS for place in places):
            raise InvalidArgument(
                f"{name} is neither a sight nor a restaurant.", "Use change_requirement for the lodging or a station."
            )
        if len(places) > 1:
            return name, places, catalog
        own = places[0].name_in(catalog.language)
        meanings = {place.place_id for _, each in self._cities for place in each.named(own)}
        return own if meanings == {places[0].place_id} else places[0].place_id, places, catalog


def _with_wishes_swapped(edit: Edit, stated: Fields) -> Fields:
    """A day's theme and food go with it. What is hard stays on its date."""

    def swapped(wish: Theme | MealWish) -> Theme | MealWish:
        is_hard = isinstance(wish, MealWish) and wish.place
        return (
            wish if is_hard or not wish.date else wish.model_copy(update={"date": date_after_swaps(wish.date, [edit])})
        )

    lists = {field: getattr(stated, field) for field in ("themes", "meal_wishes")}
    return stated.model_copy(update={field: tuple(map(swapped, wishes)) for field, wishes in lists.items() if wishes})


def _names_one_of(wish: MustVisit, places: Sequence[Place], catalog: Catalog) -> bool:
    return wish.place is not None and any(catalog.whole(place) in places for place in catalog.named(wish.place))


def _has_item(plan: Plan, item_id: str) -> bool:
    return any(item.item_id == item_id for item in plan.all_items())
