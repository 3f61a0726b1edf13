"""A theme park has its day to itself, until it closes, which is when its night show is."""

from collections.abc import Iterator

from tripwright.domain.core.dates_and_times import round_down, round_up
from tripwright.domain.places.place import Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.counter import Counter, not_both
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.leg_matrix import LegMatrix
from tripwright.domain.planning.options import Option
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.time_of_day import ALL_DAY_VISIT, in_comfortable_hours
from tripwright.domain.request.field_types import Meal
from tripwright.domain.request.party import has_a_small_child

_MINUTES_TO_A_TABLE_OUTSIDE = 30


def until_closing(option: Option, place: Place, task: Task, hours: DayHours, legs: LegMatrix) -> Option | None:
    """None for any other place, and where the party or the day calls for a shorter visit."""
    frame, brief, requirement = hours.frame, task.brief, task.brief.requirement
    if place.category != "theme_park" or option.minutes < ALL_DAY_VISIT or not brief.openings(place, frame):
        return None
    tires = has_a_small_child(requirement) or requirement.seniors or requirement.nap or task.limits.quotas
    is_a_free_day = frame.first == frame.last and not frame.events and not brief.has_checked_out(frame.date)
    if tires or not is_a_free_day or task.kept_stops or not task.goal.adds_sights:
        return None
    starts = round_up(in_comfortable_hours(option, place, task, hours, legs).opens)
    ends = round_down(min(option.latest_end, hours.closes - legs.minutes(place, frame.last)))
    if starts > option.last or ends - starts < option.minutes or starts > frame.at(hours.meal_times.lunch[1]):
        return None
    inside: list[Meal] = ["lunch"]
    if ends + _MINUTES_TO_A_TABLE_OUTSIDE > frame.at(hours.meal_times.dinner[1]):
        inside.append("dinner")
    meals = tuple(meal for meal in inside if meal in brief.meals_on(frame.date))
    whole_day = option.as_variant("until closing", option.prize)
    return whole_day._replace(opens=starts, last=starts, minutes=ends - starts, meals=meals)


def counters_for_theme_parks(task: Task) -> Iterator[Counter]:
    sights, toll = task.brief.catalog.of_kind("sight"), [-weights.SIGHT_BESIDE_A_THEME_PARK_TOLL, 0]
    parks = [p.place_id for p in sights if p.category == "theme_park" and p.usual_minutes >= ALL_DAY_VISIT]
    others = [p.place_id for p in sights if p.place_id not in parks and p.best_time != "evening"]
    if not (parks and task.goal.adds_sights):
        return
    for frame in task.frames:
        yield from not_both(Counter(toll, parks, on=frame.date), Counter(toll, others, on=frame.date))
