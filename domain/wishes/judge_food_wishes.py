"""How far a plan meets each wish for a cuisine, a dish or a meal at a place, and the reason where it falls short."""

from collections.abc import Iterator, Sequence

from tripwright.domain.brief.brief import Brief
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.wishes.food_wishes import FoodWish, Helping, meal_wish_in_words
from tripwright.domain.wishes.outcome import Outcome, PlannedStop, outcome_of


def judge_food_wishes(wishes: Sequence[FoodWish], stops: Sequence[PlannedStop], rules: RuleSet) -> Iterator[Outcome]:
    for wish in wishes:
        served = [(stop, share) for stop in stops if (share := wish.served_by(stop))]
        shares = [_share_of(helping, served) for helping in wish.helpings if helping.is_owed]
        share = sum(shares) / len(shares)
        why = _reason(wish, [stop for stop, _ in served], rules) if share < 1 else None
        yield outcome_of(wish.field, wish.words, share, (stop.item.name for stop, _ in served), why)


def judge_meals_at_places(stops: Sequence[PlannedStop], brief: Brief) -> Iterator[Outcome]:
    for index, visits in brief.required_meals.items():
        kept = [next((s for s in stops if visit.is_met_by(s.item, s.frame, brief.catalog)), None) for visit in visits]
        names = [stop.item.name for stop in kept if stop]
        why = None if all(kept) else brief.language.say("没有按要求安排。", "It is not planned as asked.")
        wish = (brief.requirement.meal_wishes or ())[index]
        yield outcome_of("meal_wishes", meal_wish_in_words(wish, brief), len(names) / len(kept), names, why)


def _share_of(helping: Helping, served: Sequence[tuple[PlannedStop, float]]) -> float:
    shares = sorted((share for stop, share in served if helping.date in (None, stop.frame.date)), reverse=True)
    return sum(shares[: helping.meals]) / helping.meals


def _reason(wish: FoodWish, served: Sequence[PlannedStop], rules: RuleSet) -> str:
    brief = rules.brief
    language, say, dates = brief.language, brief.language.say, brief.requirement.dates
    if not any(helping.date in (None, *dates) for helping in wish.helpings):
        return say("那一天不在行程之内。", "That day is not in the trip.")
    if not any(wish.suits(day, meal) for day in dates for meal in wish.meals):
        return say("行程里的这几天不供应。", "It is not served on these days of the week.")
    if not any(meal in brief.meals_on(day) for day in dates for meal in wish.meals):
        return say("按要求不安排这一餐。", "The request plans no such meal.")
    places = [brief.catalog.places[place_id] for place_id in sorted(wish.place_ids)]
    allowed = [place for place in places if not rules.bans(place)]
    if wish.food is None:
        why = say("那时没有时间吃这一餐。", "There is no time for that meal.")
    elif not allowed:
        why = say("没有合适的已知餐馆。", "No listed restaurant that suits the request serves it.")
    else:
        names = language.join(map(brief.name_of, allowed), 3)
        why = say(f"{names}不顺路、不营业或排不下。", f"Off the route, closed or not fitted in: {names}.")
    if any(stop.place is None for stop in served):
        why += say("已留出一餐，请就近找一家。", " A meal is left free to find it nearby.")
    return why
