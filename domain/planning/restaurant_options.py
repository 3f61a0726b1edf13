"""The meals and snacks that a stop at a restaurant may be."""

from collections.abc import Iterator

from tripwright.domain.places.eating_places import is_for_breakfast
from tripwright.domain.places.place import Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.meal_options import at_meal_time
from tripwright.domain.planning.options import Option
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.snack_options import snack_options
from tripwright.domain.request.field_types import MEALS


def restaurant_options(
    option: Option, place: Place, task: Task, hours: DayHours, accepts_discomfort: bool
) -> Iterator[Option]:
    planned, suited = task.brief.meals_on(hours.frame.date), place.meals
    if planned and is_for_breakfast(place, task.brief.windows(place, hours.frame.date)):
        # Whoever supplied it means to go, even where no other breakfast is planned.
        planned = suited = ("breakfast", *(meal for meal in MEALS if meal in planned and meal in place.tags))
    may_return = _may_return_to(place, option, task)
    for meal in dict.fromkeys((*planned, *MEALS)) if accepts_discomfort else planned:
        if meal == "breakfast" and meal not in suited and not accepts_discomfort:
            continue
        prize = task.restaurant_prizes.of(place, meal)
        if task.is_offered_elsewhere(place):
            prize *= weights.OFFERED_RESTAURANT_FACTOR
        served = option._replace(variant=(option.variant, meal), prize=option.prize + prize, meals=(meal,))
        if meal in suited:
            yield at_meal_time(served.within(hours.eats_from(meal), served.last), meal, hours, strictly=True)
        if may_return and (meal in suited or option.needs or task.saves_money_at(place)):
            again = served.as_variant("again", served.prize - weights.RESTAURANT_AGAIN_TOLL - task.discomfort_toll)
            again = again._replace(may_repeat=True).within(hours.eats_from(meal), again.last)
            yield at_meal_time(again, meal, hours, strictly=not option.needs)
        if accepts_discomfort:
            off_hours = served.as_variant("off hours", served.prize - weights.OFF_HOURS_RESTAURANT_TOLL)
            yield at_meal_time(off_hours, meal, hours, strictly=False)
    yield from snack_options(option, place, task, hours)
    if option.needs and not hours.meal_times.stated:
        prize = option.prize - weights.RESTAURANT_BETWEEN_MEALS_TOLL - task.discomfort_toll
        yield option.as_variant("between meals", prize)


def _may_return_to(restaurant: Place, option: Option, task: Task) -> bool:
    if task.brief.requirement.only_listed_restaurants:
        return bool(option.needs) and any(len(meals) > 1 for meals in task.brief.required_meals.values())
    is_one_of_few = restaurant.place_id in task.restaurant_prizes.worth_a_return
    return bool(option.needs) or is_one_of_few or task.saves_money_at(restaurant)
