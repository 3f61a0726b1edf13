"""Points for wished-for meals, for each of the city's dishes once, and for eating well."""

from collections.abc import Iterator

from tripwright.domain.places.place import Dish, Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.counter import CountedStop, Counter
from tripwright.domain.planning.search_task import Task
from tripwright.domain.request.field_types import MEALS
from tripwright.domain.wishes.appetite import Appetite
from tripwright.domain.wishes.food_wishes import FoodWish
from tripwright.domain.wishes.spending import is_a_treat, is_too_plain, treats_wanted

_DEAREST_EMBLEM_IN_MEALS = 3


def counters_for_meals(task: Task) -> Iterator[Counter]:
    yield from (counter for wish in task.taste.wishes.food for counter in _for_a_food_wish(wish))
    yield from _for_the_citys_dishes(task)
    yield from _for_returns(task)
    yield from _for_treats(task)
    yield from _for_eating_well(task)


def _for_a_food_wish(wish: FoodWish) -> Iterator[Counter]:
    places = sorted(wish.place_ids)

    def counts(stop: CountedStop) -> bool:
        return any(wish.suits(stop.frame.date, meal) for meal in stop.meals)

    for day, meals, _ in wish.helpings:
        if wish.is_a_feast:
            first = weights.FEAST_POINTS if len(wish.helpings) == 1 else weights.FOOD_WISH_POINTS
            yield Counter([first, *[weights.FOOD_WISH_POINTS] * (meals - 1), 0], places, counts, on=day)
        else:
            yield Counter([*[weights.FOOD_WISH_POINTS] * meals, 0], places, counts, on=day)
            yield Counter([*[weights.FOOD_WISH_ROOM_POINTS] * meals, 0], [*places, None], counts, on=day)


def _for_the_citys_dishes(task: Task) -> Iterator[Counter]:
    """A first visit of two days has the meal that the city is known by, and not in a food street."""
    requirement, dishes = task.brief.requirement, task.brief.catalog.dishes
    is_a_first_visit = requirement.seen is None and requirement.days > 1
    wanted = 0 if task.is_an_edit else requirement.days if task.taste.loves_food else int(is_a_first_visit)
    emblems = list(weights.EMBLEM_MEAL_POINTS[:wanted])
    for rank, dish in enumerate(dishes):

        def counts(stop: CountedStop, dish: Dish = dish) -> bool:
            return any(dish.is_served(stop.frame.date, meal) for meal in stop.meals)

        restaurants = [place.place_id for place in _restaurants_for(dish, task)] if emblems else []
        if restaurants:
            yield Counter([emblems.pop(0), 0], restaurants, counts)
        else:
            yield Counter([max(0, weights.CITY_DISH_POINTS - weights.CITY_DISH_STEP * rank), 0], dish.place_ids, counts)


def _restaurants_for(dish: Dish, task: Task) -> list[Place]:
    if dish.is_a_side or dish.is_an_acquired_taste or set(dish.meals).isdisjoint(MEALS):
        return []
    prizes, typical = task.restaurant_prizes, task.brief.tariff.prices.meal or 0
    pays_for_comfort = task.brief.requirement.spending in ("comfortable", "luxury")
    return [
        place
        for place in prizes.for_a_main_meal
        if place.place_id in dish.place_ids
        and "food_street" not in place.tags
        and (place.place_id in prizes.for_the_diet or not prizes.for_the_diet)
        and (pays_for_comfort or (place.price or 0) <= _DEAREST_EMBLEM_IN_MEALS * typical)
    ]


def _for_returns(task: Task) -> Iterator[Counter]:
    """Twice on a trip is natural, more is dull, and twice on a day is a last resort."""
    for place_id in sorted(task.restaurant_prizes.worth_a_return):
        yield Counter([0, 0, -weights.RESTAURANT_AGAIN_TOLL], [place_id])
        for frame in task.frames:
            yield Counter([0, -weights.RESTAURANT_TWICE_A_DAY_TOLL], [place_id], on=frame.date)


def _for_treats(task: Task) -> Iterator[Counter]:
    if wanted := treats_wanted(task.brief):
        treats = [place.place_id for place in task.brief.catalog.of_kind("restaurant") if is_a_treat(place, task.brief)]
        if task.brief.requirement.spending == "luxury":
            yield Counter([*[weights.TREAT_POINTS_IN_LUXURY] * wanted, 0], treats, lambda s: "dinner" in s.meals)
        else:
            yield Counter([*[weights.TREAT_POINTS] * wanted, 0], treats)
    if task.restaurant_prizes.is_romantic and not task.is_an_edit:
        fine = [place.place_id for place in task.restaurant_prizes.for_a_main_meal if "fine_dining" in place.tags]
        yield Counter([weights.ROMANTIC_DINNER_POINTS, 0], fine, lambda stop: "dinner" in stop.meals)


def _for_eating_well(task: Task) -> Iterator[Counter]:
    taste = task.taste
    if task.is_an_edit:
        return
    has_a_choice = any(not is_too_plain(place, task.brief) for place in task.brief.catalog.of_kind("restaurant"))
    minds_where = taste.loves_food or task.brief.requirement.spending == "luxury" or task.restaurant_prizes.for_the_diet
    if has_a_choice and minds_where:
        yield Counter([-weights.UNNAMED_MEAL_TOLL], [None], lambda stop: stop.meals != ("breakfast",))
    if taste.loves_food:
        yield from _for_food_streets_and_snacks(task)


def _for_food_streets_and_snacks(task: Task) -> Iterator[Counter]:
    catalog, days = task.brief.catalog, len(task.frames)
    if any("food" in wish.tags and wish.appetite is Appetite.LEADING for wish in task.taste.wishes.sights):
        for_streets, for_snacks = [2 * weights.FOOD_STREET_POINTS] * days, weights.SNACK_POINTS_ON_A_TRIP_FOR_FOOD
    else:
        for_streets, for_snacks = [weights.FOOD_STREET_POINTS] * ((days + 1) // 2), weights.SNACK_POINTS
    streets = [place.place_id for place in catalog.tagged("food_street") if not place.is_touristy]
    yield Counter([*for_streets, 0], streets)
    restaurants = [place.place_id for place in catalog.of_kind("restaurant")]
    for frame in task.frames:
        yield Counter(for_snacks, restaurants, lambda stop: not stop.meals, on=frame.date)
