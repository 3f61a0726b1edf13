"""Another place for one meal: a listed restaurant on the way if there is one, and else a meal nearby."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tripwright.domain.brief.locks_and_history import Pin
from tripwright.domain.brief.required_visits import MEAL_STARTS
from tripwright.domain.changes.edits import Edit
from tripwright.domain.changes.find_in_plan import day_on, pin_at
from tripwright.domain.changes.on_the_way import detour_minutes, keeps_its_stops, places_to_offer, spots_around
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.places.place import Place
from tripwright.domain.places.tags import tag_for
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.repair import as_an_edit_of, replan
from tripwright.domain.planning.search_task import Task
from tripwright.domain.plans.plan import Day, Plan
from tripwright.domain.request.field_types import Meal, MustVisit

_LONGEST_DETOUR, _LONGEST_DETOUR_FOR_A_WISH = 30, 50


class OtherMeal(NamedTuple):
    date: date
    meal: Meal
    was_at: str | None
    """The id of the restaurant that it had."""
    start: str | None
    """The clock time, if one was asked for."""


def meal_to_change(days: Sequence[Day], edit: Edit) -> Pin:
    """Raises NotFound, or InvalidArgument if the item is no meal."""
    pin = pin_at(days, edit.item_id)
    if pin.item.kind == "meal" and pin.item.meals:
        return pin
    if pin.item.meals:
        remedy = "Shorten it with retime, so that the meal gets a stop of its own, and then change that."
        raise InvalidArgument(f"That meal is eaten during {pin.item.name}.", remedy)
    meals = ", ".join(
        f"{i.item_id} ({i.meals[0]})" for i in day_on(days, pin.date).items if i.kind == "meal" and i.meals
    )
    remedy = f"That day's meals are {meals}." if meals else "That day has no meal; use add with a restaurant."
    raise InvalidArgument(f"{pin.item.name} is not a meal.", f"{remedy} For another sight, use replace.")


def with_another_restaurant(plan: Plan, was: OtherMeal, task: Task, planner: Planner) -> Plan | None:
    """The plan has a meal nearby in its place. None if no restaurant on the way fits without costing a stop."""
    brief, meal, day = task.brief, was.meal, day_on(plan.days, was.date)
    if not (places := _restaurants_for(was, day, plan, task, planner)):
        return None
    earliest, latest = (was.start, was.start) if was.start else MEAL_STARTS[meal]
    wanted = MustVisit(any_of=tuple(p.place_id for p in places), date=day.date, earliest=earliest, latest=latest)
    task = as_an_edit_of(plan.days, task)
    kept = tuple(stop for stop in task.kept_stops if (stop.date, stop.kind, stop.meals) != (day.date, "meal", (meal,)))
    found = replan(plan.days, [day.date], replace(task, brief=brief.also_requiring([wanted]), kept_stops=kept), planner)
    if not found:
        return None
    changed = day_on(found.days, day.date)
    is_that_meal = any(meal in item.meals and item.place_id in (wanted.any_of or ()) for item in changed.items)
    return found if is_that_meal and keeps_its_stops(changed, day, but=meal) else None


def _restaurants_for(was: OtherMeal, day: Day, plan: Plan, task: Task, planner: Planner) -> list[Place]:
    """Those that serve what is wished for that meal. A wish that only the old one met goes to the new one if it can."""
    brief, meal = task.brief, was.meal
    if not (held := next((item for item in day.items if meal in item.meals), None)):
        return []
    before, after = spots_around(day, instant(held.start, brief.zone), instant(held.end, brief.zone), brief)

    def on_the_way(places: Sequence[Place], most: int) -> list[Place]:
        brief.travel.prepare([before, after, *places])
        return [place for place in places if detour_minutes(before, place, after, task) <= most]

    free = [p for p in places_to_offer("restaurant", day.date, plan, task, planner) if meal in p.meals]
    wishes = [wish for wish in task.taste.wishes.food if wish.food and wish.suits(day.date, meal)]
    for wish in sorted(wishes, key=lambda wish: wish.helpings[0].date is None):
        is_for_this_meal = wish.helpings[0].date is not None and wish.meals == (meal,)
        if is_for_this_meal or was.was_at in wish.place_ids:
            serving = on_the_way([p for p in free if p.place_id in wish.place_ids], _LONGEST_DETOUR_FOR_A_WISH)
            if serving or is_for_this_meal:
                return [place for place in serving if place.category == tag_for(wish.food or "")] or serving
    unwanted = task.taste.disliked | task.taste.too_dear
    return on_the_way([place for place in free if place.place_id not in unwanted], _LONGEST_DETOUR)
