"""Each wish of a request against a finished plan. Nothing here knows how the plan was made."""

from collections.abc import Iterator, Sequence
from datetime import date

from tripwright.domain.core.language import Language
from tripwright.domain.places.tags import tag_name
from tripwright.domain.plans.findings import Finding, WishResult
from tripwright.domain.plans.plan import Day
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.wishes.dislikes_and_crowds import judge_crowds, judge_dislikes
from tripwright.domain.wishes.getting_about import judge_getting_about
from tripwright.domain.wishes.hardships import judge_hardships
from tripwright.domain.wishes.judge_food_wishes import judge_food_wishes, judge_meals_at_places
from tripwright.domain.wishes.judge_sight_wishes import judge_activities, judge_sight_wishes
from tripwright.domain.wishes.meal_habits import judge_meal_habits
from tripwright.domain.wishes.one_a_day import judge_one_a_day, judge_sights_a_day
from tripwright.domain.wishes.outcome import Outcome, planned_stops
from tripwright.domain.wishes.spending import judge_spending
from tripwright.domain.wishes.wish_list import WishList


def wish_outcomes(days: Sequence[Day], rules: RuleSet, today: date | None = None) -> list[Outcome]:
    """With `today`, a reason may be that it is late to book."""
    brief = rules.brief
    wishes, stops = WishList(brief), planned_stops(days, brief)
    return [
        *judge_sight_wishes(wishes.sights, stops, rules, today),
        *judge_activities(stops, brief),
        *judge_food_wishes(wishes.food, stops, rules),
        *judge_meals_at_places(stops, brief),
        *judge_meal_habits(days, brief),
        *judge_dislikes(stops, wishes.asked_for, brief),
        *judge_one_a_day(stops, brief),
        *judge_sights_a_day(stops, brief),
        *judge_crowds(stops, wishes.asked_for, brief),
        *judge_spending(stops, wishes.asked_for, brief),
        *judge_hardships(days, stops, rules),
        *judge_getting_about(days, brief),
    ]


def wish_results(days: Sequence[Day], rules: RuleSet, today: date | None = None) -> tuple[WishResult, ...]:
    return tuple(outcome.result for outcome in wish_outcomes(days, rules, today))


def unmet_wish_warnings(results: Sequence[WishResult], language: Language) -> Iterator[Finding]:
    """One for them all, since `wishes` has the reasons."""
    if unmet := language.join(tag_name(result.wish, language) for result in results if result.status == "unmet"):
        yield Finding(code="wish_unmet", message=language.say(f"没能满足：{unmet}。", f"Not met: {unmet}."))
