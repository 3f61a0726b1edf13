"""A level of spending: which tickets and meals are above it, which meals are a treat, and whether a plan keeps it."""

import math
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.money_in_meals import budget_in_meals_a_day
from tripwright.domain.places.place import Place
from tripwright.domain.request.field_types import Spending
from tripwright.domain.wishes.outcome import Outcome, PlannedStop, outcome_of


class _Level(NamedTuple):
    """Prices are for one person, in the city's typical meals."""

    zh: str
    dearest_ticket: float = math.inf
    dearest_headline_ticket: float = math.inf
    dearest_meal: float = math.inf
    treat_from: float = math.inf
    treats_a_day: float = 0
    plainest_meal: float = 0


_LEVELS: dict[Spending, _Level] = {
    "thrifty": _Level("省钱", dearest_ticket=1.2, dearest_headline_ticket=3, dearest_meal=1),
    "moderate": _Level("适中", dearest_ticket=5, dearest_meal=3),
    "comfortable": _Level("舒适", dearest_meal=7, treat_from=1.5, treats_a_day=0.5),
    "luxury": _Level("奢华", treat_from=4, treats_a_day=0.75, plainest_meal=2),
}
_SHARE_LOST_FOR_A_DEAR_STOP = 0.25
_MEALS_A_DAY_BEYOND_THRIFT = 3.5


def has_room_beyond_thrift(brief: Brief) -> bool:
    """A thrifty traveller's budget says better than the word what they can afford."""
    return brief.requirement.spending == "thrifty" and (budget_in_meals_a_day(brief) or 0) >= _MEALS_A_DAY_BEYOND_THRIFT


def is_too_dear(place: Place, brief: Brief) -> bool:
    """By what this party pays, concessions included."""
    if not brief.requirement.spending:
        return False
    level = _LEVELS["moderate" if has_room_beyond_thrift(brief) else brief.requirement.spending]
    most = level.dearest_headline_ticket if place.is_headline else level.dearest_ticket
    return _price_in_meals(place, brief) > (level.dearest_meal if place.kind == "restaurant" else most)


def is_too_plain(restaurant: Place, brief: Brief) -> bool:
    """A canteen, a food street or a counter with a queue, for those who travel in luxury."""
    least = _LEVELS[brief.requirement.spending].plainest_meal if brief.requirement.spending else 0
    is_a_counter = not {"food_street", "snacks"}.isdisjoint(restaurant.tags)
    return bool(least) and (is_a_counter or 0 < _price_in_meals(restaurant, brief) < least)


def is_a_treat(place: Place, brief: Brief) -> bool:
    spending = brief.requirement.spending
    if not spending or place.kind != "restaurant":
        return False
    is_fine = spending == "luxury" and "fine_dining" in place.tags
    return (is_fine or _price_in_meals(place, brief) >= _LEVELS[spending].treat_from) and not is_too_dear(place, brief)


def treats_wanted(brief: Brief) -> int:
    spending = brief.requirement.spending
    if not spending or not brief.requirement.meals:
        return 0
    return math.ceil(brief.requirement.days * _LEVELS[spending].treats_a_day)


def judge_spending(stops: Sequence[PlannedStop], asked_for: Collection[str], brief: Brief) -> Iterator[Outcome]:
    spending, language, say = brief.requirement.spending, brief.language, brief.language.say
    if not spending:
        return
    words = say(_LEVELS[spending].zh, spending)
    if not brief.tariff.prices.meal:
        why = say("不知道当地的物价，无从比较。", "Local prices are not known, so there is nothing to measure it by.")
        yield outcome_of("spending", words, 0, why=why)
        return
    listed = [(stop.item.name, stop.place) for stop in stops if stop.place and stop.item.kind != "event"]
    dear = [name for name, place in listed if place.place_id not in asked_for and is_too_dear(place, brief)]
    share, reasons = 1 - _SHARE_LOST_FOR_A_DEAR_STOP * len(dear), []
    if names := language.join(dear, 4):
        reasons.append(say(f"{names}偏贵。", f"Dearer than that: {names}."))
    by = [name for name, place in listed if place.price == 0] if spending == "thrifty" else []
    if wanted := treats_wanted(brief):
        by = [name for name, place in listed if is_a_treat(place, brief)]
        if len(by) < wanted:
            share *= (1 + len(by)) / (1 + wanted)
            reasons.append(say(f"只安排了{len(by)}顿这个档次的饭。", f"Meals at that level: only {len(by)}."))
    yield outcome_of("spending", words, share, by, say("", " ").join(reasons) or None)


def _price_in_meals(place: Place, brief: Brief) -> float:
    requirement, meal = brief.requirement, brief.tariff.prices.meal
    if not (meal and place.price):
        return 0
    amount = brief.tariff.charge(place, requirement.start_date).amount or Decimal(0)
    return float(amount / meal / requirement.travelers)
