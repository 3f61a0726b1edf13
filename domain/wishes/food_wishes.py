"""Wishes for a cuisine or a dish: the places and the meals that serve each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import median
from typing import NamedTuple

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import meal_name
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import MealTimes
from tripwright.domain.places.eating_places import is_for_breakfast
from tripwright.domain.places.names import name_key
from tripwright.domain.places.place import Dish, Place
from tripwright.domain.places.tags import CUISINES, DIETS, WORDS, is_of_cuisine, known_tag, tag_for
from tripwright.domain.request.field_types import ALL_MEALS, MEALS, Meal, MealWish, Theme
from tripwright.domain.wishes.outcome import PlannedStop

_SHARE_OF_A_MEAL_TO_FIND = 0.5
"""A meal nearby at which the traveller is left to find something that the city is not known for."""
_DAYS_FOR_EACH_MEAL_OF_A_CUISINE = 3
# In the city's typical meals.
_DEAREST_BITE, _DEAREST_DISH_NEARBY, _CHEAPEST_FEAST = 0.7, 1.7, 2.5
_LUNCH_AFTER_A_FULL_BREAKFAST = (13 * 60, 14 * 60)


class Helping(NamedTuple):
    """How many meals a wish asks for on one date, or with None in the whole trip."""

    date: date | None
    meals: int
    is_owed: bool = True
    """False for what is only aimed for, such as a daily dish on a day of travel."""


@dataclass(frozen=True, eq=False)
class FoodWish:
    field: str
    words: str
    food: str | None
    """The dish or cuisine as it was said. None if any food will do."""
    dish: Dish | None
    place_ids: frozenset[str]
    """The listed places that serve it."""
    meals: tuple[Meal, ...]
    helpings: tuple[Helping, ...]
    is_everywhere: bool
    """Whether it is the city's own food, which any neighbourhood has."""
    is_a_feast: bool
    """Whether it is too dear to be a meal nearby."""

    def suits(self, day: date, meal: Meal) -> bool:
        is_a_day_for_it = not (self.dish and self.dish.weekdays) or day.weekday() in self.dish.weekdays
        return meal in self.meals and is_a_day_for_it and any(h.date in (None, day) for h in self.helpings)

    def served_by(self, stop: PlannedStop) -> float:
        if not any(self.suits(stop.frame.date, meal) for meal in stop.item.meals):
            return 0
        if self.food is None or stop.item.place_id in self.place_ids:
            return 1
        if stop.item.dish == self.food:
            return 1 if self.is_everywhere else _SHARE_OF_A_MEAL_TO_FIND
        return 0


def is_about_food(word: str, catalog: Catalog) -> bool:
    """Whether an interest is a cuisine or a dish."""
    tag = known_tag(word)
    if tag:
        return tag in CUISINES or tag in DIETS
    if tagged := catalog.tagged(word):
        return all(place.kind == "restaurant" for place in tagged)
    return not catalog.meant_by(word) and catalog.dish_named(word) is not None


def food_of(theme: Theme, catalog: Catalog) -> str | None:
    """The cuisine or dish that a theme is for, unless it names sights too."""
    if any(place.kind == "sight" for place in _places_of(theme, catalog)):
        return None
    words = [theme.name] if is_about_food(theme.name, catalog) else list(theme.tags or ())
    if not (words and all(is_about_food(word, catalog) for word in words)):
        return None
    return None if any(place.kind == "sight" for word in words for place in catalog.tagged(word)) else words[0]


def _places_of(theme: Theme, catalog: Catalog) -> list[Place]:
    return [*catalog.supplied_for(theme.name), *(p for name in theme.places or () for p in catalog.named(name))]


def is_only_a_bite(restaurant: Place, brief: Brief) -> bool:
    """A cheap place that is known for a sweet or a snack, and for nothing filling."""
    meal, tags = brief.tariff.prices.meal, set(restaurant.tags)
    if not (meal and restaurant.price) or restaurant.price / meal > _DEAREST_BITE:
        return False
    if dishes := [dish for dish in brief.catalog.dishes if restaurant.place_id in dish.place_ids]:
        return all(dish.is_a_side or dish.meals == ("breakfast",) for dish in dishes) and "snacks" in tags
    return "snacks" in tags and tags.isdisjoint({"noodles", "dumplings", "food_street"})


def is_too_dear_to_find_nearby(dish: Dish, brief: Brief) -> bool:
    """A meal nearby is counted at the typical price."""
    return min(_prices_in_meals(dish, brief), default=0) > _DEAREST_DISH_NEARBY


def meal_times_on(day: date, wishes: Sequence[FoodWish], brief: Brief) -> MealTimes:
    """Lunch is late after a breakfast as big as a lunch, such as dim sum."""
    times = brief.meal_times
    dishes = (
        wish.dish for wish in wishes if wish.dish and wish.meals == ("breakfast",) and wish.suits(day, "breakfast")
    )
    is_full = any(median(_prices_in_meals(dish, brief) or [0]) >= 1 for dish in dishes)
    if not is_full or "lunch" in times.stated or "breakfast" not in brief.meals_on(day):
        return times
    return times.model_copy(update={"lunch": max(times.lunch, _LUNCH_AFTER_A_FULL_BREAKFAST)})


def _prices_in_meals(dish: Dish, brief: Brief) -> list[float]:
    meal, prices = brief.tariff.prices.meal, (brief.catalog.places[place_id].price for place_id in dish.place_ids)
    return [float(price / meal) for price in prices if price and meal]


def food_wishes_of(brief: Brief) -> list[FoodWish]:
    """A meal at a stated place is a rule, not a wish."""
    requirement = brief.requirement
    wishes = [_of_a_meal_wish(wish, brief) for wish in requirement.meal_wishes or () if not wish.place]
    liked = {word: "interests" for word in requirement.interests or () if is_about_food(word, brief.catalog)}
    liked |= dict.fromkeys(requirement.cuisines or (), "cuisines")
    for word, field in liked.items():
        is_a_dish = not known_tag(word)
        count = 1 if is_a_dish else math.ceil(requirement.days / _DAYS_FOR_EACH_MEAL_OF_A_CUISINE)
        wishes.append(_wish(field, word, word, None, [Helping(None, count)], brief))
    themes = ((theme, food_of(theme, brief.catalog)) for theme in requirement.themes or ())
    return wishes + [_of_a_theme(theme, food, brief) for theme, food in themes if food]


def _of_a_theme(theme: Theme, food: str, brief: Brief) -> FoodWish:
    """A trip that is mostly for it has it daily, and twice on every other day."""
    days, named = brief.requirement.days, _places_of(theme, brief.catalog)
    helpings = [Helping(theme.date, 1 if theme.date or theme.amount else max(1, min(days, len(named))))]
    if theme.amount in ("daily", "mostly") and not theme.date:
        helpings = _daily(brief)
    if theme.amount == "mostly":
        helpings.append(Helping(None, days + days // 2, is_owed=False))
    wish = _wish("themes", theme.name, food, None, helpings, brief)
    return replace(wish, place_ids=wish.place_ids.union(p.place_id for p in named if p.kind == "restaurant"))


def _daily(brief: Brief) -> list[Helping]:
    return [Helping(day, 1, is_owed=day in brief.whole_days) for day in brief.requirement.dates]


def _of_a_meal_wish(wish: MealWish, brief: Brief) -> FoodWish:
    helpings = _daily(brief) if wish.every_day else [Helping(wish.date, 1)]
    food = wish.dish or wish.cuisine
    return _wish("meal_wishes", meal_wish_in_words(wish, brief), food, brief.meal_for(wish), helpings, brief)


def meal_wish_in_words(wish: MealWish, brief: Brief) -> str:
    language = brief.language
    when = language.day(wish.date) if wish.date else language.say("每天", "daily") if wish.every_day else None
    parts = (wish.dish or wish.cuisine or wish.place, wish.meal and meal_name(wish.meal, language), when)
    return language.join(filter(None, parts))


def _wish(
    field: str, words: str, food: str | None, meal: Meal | None, helpings: Sequence[Helping], brief: Brief
) -> FoodWish:
    catalog = brief.catalog
    dish = catalog.dish_named(food) if food and not _is_a_cuisines_own_name(food) else None
    place_ids = _places_for(food, dish, catalog) if food else frozenset()
    place_ids |= {place.place_id for place in catalog.supplied_for(food or "") if place.kind == "restaurant"}
    meals: tuple[Meal, ...] = (meal,) if meal else MEALS
    for_breakfast = {i for i in place_ids if is_for_breakfast(catalog.places[i], None)}
    if for_breakfast and not meal:
        meals = ("breakfast",) if for_breakfast == place_ids else ALL_MEALS
    elif dish and not meal:
        meals = tuple(each for each in brief.requirement.meals if each in dish.meals) or meals
    is_chinese_in_china = brief.locale.country == "CN" and tag_for(food or "") == "chinese"
    is_everywhere = bool(dish) or is_chinese_in_china or tag_for(food or "") in ("local", "snacks")
    is_a_feast = dish is not None and min(_prices_in_meals(dish, brief), default=0) > _CHEAPEST_FEAST
    return FoodWish(field, words, food, dish, place_ids, meals, tuple(helpings), is_everywhere, is_a_feast)


def _is_a_cuisines_own_name(food: str) -> bool:
    """日料 is; sushi, which stands for it, is a dish."""
    tag = known_tag(food)
    return tag is not None and name_key(food) in (name_key(tag), name_key(WORDS[tag][0]))


def _places_for(food: str, dish: Dish | None, catalog: Catalog) -> frozenset[str]:
    """Those known for the dish, or whose name or tip has it. Failing those, all of its cuisine."""
    restaurants, tag = catalog.of_kind("restaurant"), tag_for(food)
    if tag.endswith("breakfast") or tag in ("早餐", "早饭"):
        return frozenset(p.place_id for p in restaurants if "breakfast" in p.meals or is_for_breakfast(p, None))
    if not _is_a_cuisines_own_name(food):
        words = (food, *(dish.names if dish else ()))
        known_for_it = {p.place_id for p in restaurants if _mentions(p, food) or _is_tagged_for(p, words)}
        known_for_it |= set(dish.place_ids if dish else ())
        if known_for_it and (dish or not known_tag(food)):
            return frozenset(known_for_it)
    if tag == "food" or (tag == "chinese" and catalog.city and catalog.city.country == "CN"):
        return frozenset(place.place_id for place in restaurants if not {"western", "japanese"} & set(place.tags))
    return frozenset(place.place_id for place in restaurants if is_of_cuisine(place.tags, tag))


def _is_tagged_for(place: Place, words: Sequence[str]) -> bool:
    """With a tag of the host's own, such as "tonkotsu ramen"."""
    keys = [key for word in words if len(key := name_key(word)) > 1]
    return any(key in tag for tag in place.tags if tag not in WORDS for key in keys)


def _mentions(place: Place, food: str) -> bool:
    key = name_key(food)
    return len(key) > 1 and any(key in name_key(text) for text in (*place.names, place.tip or "", place.tip_en or ""))
