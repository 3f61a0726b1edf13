"""The rules about money: the budget, a cap on one category, and the lodging and fares that count against them."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.plan_costs import cost_of, held_against_budget, held_against_cap
from tripwright.domain.core.money import ZERO, Category, category_name, format_money
from tripwright.domain.plans.plan import Plan
from tripwright.domain.request.field_types import PricedTypically
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.rules.relaxation import (
    RelaxationStep,
    RequirementChange,
    round_amounts,
    set_fields,
    set_parts,
)
from tripwright.domain.rules.rule import Rule, Sacrifice

# An amount above this is offered in steps of ten or more.
_LARGE_AMOUNT = 300


@dataclass(frozen=True, eq=False)
class MoneyLimit(Rule):
    stated: Decimal
    """In the budget's own currency."""

    sacrifice = Sacrifice.AN_AMOUNT

    @property
    def most(self) -> Decimal:
        """In the trip's currency."""
        return self.brief.requirement.in_local_currency(self.stated)

    def words(self) -> str:
        name, amount = self._name(), self._format(self.stated)
        return self.brief.language.say(f"{name}{amount}", f"{name} of {amount}")

    def drop(self, requirement: Requirement) -> Requirement:
        return self._set_to(None)(requirement)

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        # Converting a million keeps the digits of a small rate, which rounding to cents would lose.
        rate = self.brief.requirement.in_local_currency(Decimal(10**6)) / 10**6
        needed = self._spent_by(plan) / rate
        amounts = round_amounts(self.stated, needed, 10 if needed > _LARGE_AMOUNT else 1)
        return [self._raise_to(Decimal(amount)) for amount in amounts]

    def _raise_to(self, amount: Decimal) -> RelaxationStep:
        name, money = self._name(), self._format(amount)
        message = self.brief.language.say(f"把{name}提高到{money}。", f"Raise {name} to {money}.")
        return RelaxationStep(message, self._set_to(amount))

    def _format(self, amount: Decimal) -> str:
        requirement = self.brief.requirement
        return format_money(amount, requirement.budget_currency or requirement.currency, self.brief.language)

    @abstractmethod
    def _name(self) -> str: ...

    @abstractmethod
    def _spent_by(self, plan: Plan) -> Decimal: ...

    @abstractmethod
    def _set_to(self, amount: Decimal | None) -> RequirementChange: ...


class Budget(MoneyLimit):
    """A flexible budget is a wish, and compiles to no rule."""

    field = "budget"

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        if brief.requirement.budget is not None and not brief.requirement.budget_flexible:
            yield cls(brief, brief.requirement.budget)

    def _name(self) -> str:
        return self.brief.language.say("预算", "the budget")

    def _spent_by(self, plan: Plan) -> Decimal:
        return held_against_budget(plan.cost, self.brief.requirement)

    def _set_to(self, amount: Decimal | None) -> RequirementChange:
        return set_fields(budget=amount)


@dataclass(frozen=True, eq=False)
class CategoryCap(MoneyLimit):
    category: Category

    field = "budget_caps"

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        for category in brief.requirement.caps:
            yield cls(brief, getattr(brief.requirement.budget_caps, category), category)

    @property
    def id(self) -> str:
        return f"{self.field}.{self.category}"

    def _name(self) -> str:
        name = category_name(self.category, self.brief.language)
        return self.brief.language.say(f"{name}上限", f"the {name} cap")

    def _spent_by(self, plan: Plan) -> Decimal:
        return held_against_cap(self.category, plan.cost, self.brief.requirement)

    def _set_to(self, amount: Decimal | None) -> RequirementChange:
        return set_parts(self.field, **{self.category: amount})


class LodgingPrice(Rule):
    """Only the price can give way. Dropping the lodging's position would just move it somewhere else."""

    field = "lodging"
    sacrifice = Sacrifice.LODGING_IN_THE_BUDGET

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        if any(stay.stated_cost for stay in brief.stays.all):
            yield cls(brief)

    def words(self) -> str:
        brief = self.brief
        names = brief.language.join(brief.name_of(stay.place) for stay in brief.stays.all)
        price = brief.money(brief.stays.cost or ZERO)
        return brief.language.say(f"住{names}，共{price}", f"staying at {names} for {price}")

    def drop(self, requirement: Requirement) -> Requirement:
        no_price = {"price_per_night": None, "cost": None}
        stays = tuple(stay.model_copy(update=no_price) for stay in requirement.lodging or ())
        return requirement.model_copy(update={"lodging": stays})

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        message = self.brief.language.say("住宿另算，不计入预算。", "Keep the lodging out of the budget.")
        excluded = (*(self.brief.requirement.budget_excludes or ()), "lodging")
        return [RelaxationStep(message, set_fields(budget_excludes=excluded))]


@dataclass(frozen=True, eq=False)
class BudgetCovers(Rule):
    """A typical price that counts against the budget and its cap."""

    category: PricedTypically
    amount: Decimal

    field = "budget_covers"
    sacrifice = Sacrifice.LODGING_IN_THE_BUDGET

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        for category in dict.fromkeys(brief.requirement.budget_covers or ()):
            if amount := cost_of((), brief).typical(category):
                yield cls(brief, category, amount)

    @property
    def id(self) -> str:
        return f"{self.field}.{self.category}"

    def words(self) -> str:
        name, amount = category_name(self.category, self.brief.language), self.brief.money(self.amount)
        return self.brief.language.say(
            f"预算包含{name}，一般要{amount}", f"the budget covering {name}, typically {amount}"
        )

    def drop(self, requirement: Requirement) -> Requirement:
        others = tuple(category for category in requirement.budget_covers or () if category != self.category)
        return requirement.model_copy(update={self.field: others})

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        name = category_name(self.category, self.brief.language)
        message = self.brief.language.say(f"允许{name}超出预算。", f"Let {name} go beyond the budget.")
        return [RelaxationStep(message, self.drop)]
