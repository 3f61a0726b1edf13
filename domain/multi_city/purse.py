"""One budget, and one set of caps, shared among the stages of a route."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Literal

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.money_in_meals import party_meal_price
from tripwright.domain.brief.plan_costs import expected_against_budget, held_against_budget, held_against_cap
from tripwright.domain.brief.stays import rooms_for
from tripwright.domain.core.base_model import Json
from tripwright.domain.core.money import ZERO, Category, rounded, total
from tripwright.domain.multi_city.route_costs import cost_outside_the_stages
from tripwright.domain.multi_city.travel_days import meals_around
from tripwright.domain.places.room_prices import RoomLevel, usual_room_prices
from tripwright.domain.plans.plan import Cost, PlannedJourney
from tripwright.domain.request.field_types import ByCategory
from tripwright.domain.request.requirement import Requirement

Limit = Category | Literal["budget"]
Amounts = Mapping[Limit, Decimal]

# What an ordinary day costs beside its room, in the party's typical meals.
_MEALS_A_DAY = 4


class Purse:
    def __init__(self, requirement: Requirement, journeys: Sequence[PlannedJourney], briefs: Sequence[Brief]) -> None:
        """The journeys are those between the stages, which each have a brief."""
        self._requirement = requirement
        self._limits: dict[Limit, Decimal] = dict(requirement.caps.items())
        if requirement.local_budget is not None:
            self._limits["budget"] = requirement.local_budget
        on_the_way = (
            meal
            for n, journey in enumerate(journeys)
            for meal in meals_around(journey, briefs[n : n + 2], requirement.zone)
        )
        meals = total(brief.tariff.charge(None, day, [meal]).meals for day, meal, brief in on_the_way)
        self._outside = cost_outside_the_stages(journeys, meals, requirement)
        self._weights = [_weights_of(brief) for brief in briefs]

    @property
    def has_limits(self) -> bool:
        return bool(self._limits)

    def holds(self, costs: Sequence[Cost]) -> bool:
        """Whether stages that cost so much keep the hard limits."""
        return all(left >= 0 for limit, left in self.left_after(costs).items() if self._is_hard(limit))

    def left_after(self, costs: Iterable[Cost]) -> Amounts:
        """Of each limit, by what is held against it."""
        spent = [self._outside, *costs]
        return {limit: most - total(self._held(limit, cost) for cost in spent) for limit, most in self._limits.items()}

    def expected(self, cost: Cost) -> Amounts:
        """What it comes to against each limit, with typical prices."""
        return {limit: self._expected(limit, cost) for limit in self._limits}

    def share_of(
        self, stage: int, least: Mapping[int, Cost], spent: Iterable[Cost], *, by_held: bool = False
    ) -> Amounts:
        """For one of the stages still to plan: the `least` that it takes, and its part of what all leave or lack.

        Typical prices count too, unless it goes `by_held`. The share never endangers a hard limit.
        """
        spent, measure = [self._outside, *spent], self._held if by_held else self._expected
        most = self.left_after([*spent[1:], *(cost for other, cost in least.items() if other != stage)])
        shares = {}
        for limit, whole in self._limits.items():
            over = whole - total(measure(limit, cost) for cost in (*spent, *least.values()))
            weights = sum(self._weights[other][limit] for other in least)
            part = Decimal(self._weights[stage][limit] / weights) if weights else Decimal(1) / len(least)
            share = max(self._held(limit, least[stage]), rounded(measure(limit, least[stage]) + over * part))
            shares[limit] = min(share, most[limit]) if self._is_hard(limit) else share
        return shares

    def limited(self, brief: Brief, amounts: Amounts) -> Brief:
        return brief.under(brief.requirement.model_copy(update=self.fields_for(amounts))) if amounts else brief

    def fields_for(self, amounts: Amounts) -> Json:
        """Of a stage that may spend so much."""
        whole = self._requirement
        caps = {limit: max(ZERO, amount) for limit, amount in amounts.items()}
        budget = caps.pop("budget", None)
        return {
            "budget": budget,
            "budget_caps": ByCategory.model_validate(caps) if caps else None,
            **{field: getattr(whole, field) for field in ("budget_flexible", "budget_covers", "budget_excludes")},
        }

    def _is_hard(self, limit: Limit) -> bool:
        return limit != "budget" or not self._requirement.budget_flexible

    def _held(self, limit: Limit, cost: Cost) -> Decimal:
        if limit == "budget":
            return held_against_budget(cost, self._requirement)
        return held_against_cap(limit, cost, self._requirement)

    def _expected(self, limit: Limit, cost: Cost) -> Decimal:
        if limit == "budget":
            return expected_against_budget(cost, self._requirement)
        return total((getattr(cost, limit), cost.typical(limit)))


def _weights_of(brief: Brief) -> dict[Limit, float]:
    """How much of each limit a stage would use, against the others. A travel day counts half in each city."""
    requirement = brief.requirement
    days = party_meal_price(brief) * _MEALS_A_DAY * (requirement.days + len(brief.whole_days)) / 2
    room = usual_room_prices(brief.catalog, brief.tariff.prices.meal).get(RoomLevel.MIDRANGE, ZERO)
    rooms = float(room) * rooms_for(requirement) * (requirement.days - 1) * brief.stays.has_unpriced_nights
    fares = float(requirement.origin is not None)
    return {
        "budget": days + rooms,
        "tickets": days,
        "meals": days,
        "local_transport": days,
        "lodging": rooms,
        "intercity": fares,
    }
