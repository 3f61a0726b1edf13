"""Where a day's travellers are at an hour, which places they could add, and what a stop more costs them."""

from datetime import date

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import spot_of
from tripwright.domain.core.dates_and_times import DAY, instant
from tripwright.domain.places.booking_window import booking_window
from tripwright.domain.places.place import Place, PlaceKind
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.shortlist import may_be_chosen_unasked
from tripwright.domain.plans.plan import Day, Item, Plan
from tripwright.domain.request.field_types import Meal


def spots_around(day: Day, start: int, end: int, brief: Brief) -> tuple[Place, Place]:
    """The last place that is reached before that span, and the first that is left after it."""
    located = [item for item in day.items if item.place_id]
    before = next((item for item in reversed(located) if instant(item.start, brief.zone) < start), located[0])
    after = next((i for i in located if i is not before and instant(i.end, brief.zone) > end), located[-1])
    return place_or_spot_of(before, brief), place_or_spot_of(after, brief)


def minutes_between(origin: Place, destination: Place, task: Task) -> int:
    """By the fastest mode that is allowed."""
    if not task.brief.travel.legs(origin, destination):
        return 0
    return min((leg.minutes for leg in task.rules.allowed_legs(origin, destination)), default=DAY)


def detour_minutes(before: Place, place: Place, after: Place, task: Task) -> int:
    by_way_of_it = minutes_between(before, place, task) + minutes_between(place, after, task)
    return by_way_of_it - minutes_between(before, after, task)


def places_to_offer(kind: PlaceKind, day: date, plan: Plan, task: Task, planner: Planner) -> list[Place]:
    """Those that the plan lacks and may take unasked, and that can still be booked for that day."""
    taken = {item.place_id for item in plan.all_items()} | task.barred | planner.elsewhere.place_ids
    country, today = task.brief.locale.country, planner.today
    free = (p for p in task.brief.catalog.of_kind(kind) if p.place_id not in taken and may_be_chosen_unasked(p, task))
    windows = ((place, booking_window(place, day, country)) for place in free)
    return [place for place, window in windows if not (window and window.status(today) == "late")]


def keeps_its_stops(day: Day, was: Day, but: Meal | None = None) -> bool:
    """And its meals. The place of that one meal may differ."""
    stops = {stop.place_id for stop in was.stops if not (stop.kind == "meal" and but in stop.meals)}
    meals = [{meal for item in each.items for meal in item.meals} for each in (day, was)]
    return stops <= {stop.place_id for stop in day.stops} and meals[1] <= meals[0]


def place_or_spot_of(item: Item, brief: Brief) -> Place:
    return brief.place(item.place_id) or spot_of(item, brief.catalog)
