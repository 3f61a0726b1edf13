"""A travel policy, as its file has it, and the limits that it sets for a level, a city and a date."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tripwright.domain.core.base_model import Json, Model, Name
from tripwright.domain.core.dates_and_times import is_in_season
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import Price
from tripwright.domain.places.city import Gazetteer
from tripwright.domain.places.names import name_key
from tripwright.domain.request.field_types import Currency, Stars
from tripwright.domain.travel_policy.levels import (
    bands_of,
    covers_level,
    grades_of,
    has_numbered_grades,
    level_question,
)
from tripwright.domain.travel_policy.seat_classes import TicketedMode, names_of_classes, rank_of

_MONEY_FIELDS = frozenset({"hotel_cap", "meal_allowance", "local_allowance", "approval_threshold", "tolerance"})


def _known_class(mode: TicketedMode) -> AfterValidator:
    def check(name: str) -> str:
        if rank_of(name, mode) is None:
            raise ValueError(f"must be one of {names_of_classes(mode)}, or its English name")
        return name

    return AfterValidator(check)


def _as_texts(value: object) -> object:
    return [
        str(entry) if isinstance(entry, int) else entry for entry in (value if isinstance(value, list) else [value])
    ]


def _day_of_the_year(text: str) -> str:
    try:
        return f"{date(2024, *map(int, text.split('-'))):%m-%d}"
    except (TypeError, ValueError, OverflowError):
        raise ValueError("must be a month and a day, such as 07-01") from None


Names = Annotated[tuple[Name, ...], BeforeValidator(_as_texts)]
MonthDay = Annotated[str, AfterValidator(_day_of_the_year)]


class PolicyLimits(Model):
    """None sets no limit. The hotel's cap is for a room and a night, and other amounts are for one traveller."""

    flight_cabin: Annotated[Name, _known_class("flight")] | None = None
    train_seat: Annotated[Name, _known_class("train")] | None = None
    hotel_cap: Price | None = None
    hotel_stars: Stars | None = None
    meal_allowance: Price | None = None
    local_allowance: Price | None = None
    advance_days: Annotated[int, Field(ge=0, le=365)] | None = None
    approval_threshold: Price | None = None
    tolerance: Price | None = None
    """How far an approved total may grow before it needs approving again."""


class PolicyRule(PolicyLimits):
    levels: Names = ()
    tiers: Names = ()
    cities: Names = ()
    season: tuple[MonthDay, MonthDay] | None = None
    currency: Currency | None = None

    @property
    def specificity(self) -> tuple[bool, ...]:
        return bool(self.season), bool(self.cities), bool(self.tiers), bool(self.levels)

    def applies_to_level(self, level: str | None) -> bool:
        return not self.levels or (level is not None and any(covers_level(entry, level) for entry in self.levels))

    def is_in_season(self, day: date) -> bool:
        return self.season is None or is_in_season(day, *self.season)


class Policy(Model):
    name: Name
    currency: Currency
    example: bool = False
    default_level: Annotated[Name, BeforeValidator(lambda level: str(level))] | None = None
    tiers: dict[Name, Names] = Field(default_factory=dict)
    rules: Annotated[tuple[PolicyRule, ...], Field(min_length=1, max_length=5000)]

    @model_validator(mode="after")
    def _check_tiers_and_default_level(self) -> Self:
        for number, rule in enumerate(self.rules, 1):
            if unknown := set(rule.tiers) - self.tiers.keys():
                raise ValueError(f'rules[{number}].tiers: "{min(unknown)}" is not under [tiers]')
        if self.default_level and not self.has_level(self.default_level):
            raise ValueError(
                "default_level: no rule is for that level; add it to a rule's levels, or add a rule without levels"
            )
        return self

    @property
    def levels(self) -> list[str]:
        return list(dict.fromkeys(level for rule in self.rules for level in rule.levels))

    @property
    def has_a_rule_for_all(self) -> bool:
        return any(not rule.levels for rule in self.rules)

    def names_level(self, level: str | None) -> bool:
        return any(rule.levels and rule.applies_to_level(level) for rule in self.rules)

    def has_level(self, level: str | None) -> bool:
        """A rule without levels covers all. But where grades are numbered, an unknown title could be any of them."""
        if level and (grades := grades_of(level)) and len(grades) > 1 and self._bands:
            return any(grades[0] in band and grades[-1] in band for band in self._bands)
        is_in_doubt = (
            level and level != self.default_level and has_numbered_grades(self.levels) and not grades_of(level)
        )
        return self.names_level(level) or (self.has_a_rule_for_all and not is_in_doubt)

    def question_about(self, level: str | None, language: Language) -> str:
        """What to ask a traveller whose level the policy does not have."""
        return level_question(level, self.levels, self._bands, language)

    @property
    def _bands(self) -> list[range]:
        return bands_of(self.levels, has_a_rule_for_all=self.has_a_rule_for_all)

    def terms_for(
        self, level: str | None, city: str | None, currency: str | None, gazetteer: Gazetteer
    ) -> "PolicyTerms":
        def key(name: str) -> str:
            found = gazetteer.find(name)
            return found.city_id if found else name_key(name).removesuffix("市")

        def has_the_city(names: Iterable[str]) -> bool:
            return city is not None and key(city) in map(key, names)

        level = level or self.default_level
        tiers = [tier for tier, cities in self.tiers.items() if has_the_city(cities)]
        rules = [
            rule
            for rule in sorted(self.rules, key=lambda rule: rule.specificity)
            if rule.applies_to_level(level)
            and (not rule.tiers or set(rule.tiers) & set(tiers))
            and (not rule.cities or has_the_city(rule.cities))
        ]
        currency = currency or next((rule.currency for rule in reversed(rules) if rule.currency), self.currency)
        return PolicyTerms(
            policy=self, level=level, tier=next(iter(tiers), None), currency=currency, rules=tuple(rules)
        )


class PolicyTerms(Model):
    """The policy for one traveller in one city."""

    policy: Policy
    level: str | None
    tier: str | None
    currency: str
    rules: tuple[PolicyRule, ...]
    """The narrowest last."""

    @property
    def has_amounts(self) -> bool:
        """Whether any rule is in this currency. An amount is never converted."""
        return any((rule.currency or self.policy.currency) == self.currency for rule in self.rules)

    def on(self, day: date) -> PolicyLimits:
        values: Json = {}
        for rule in (rule for rule in self.rules if rule.is_in_season(day)):
            foreign = _MONEY_FIELDS if (rule.currency or self.policy.currency) != self.currency else frozenset()
            values |= rule.model_dump(include=set(PolicyLimits.model_fields) - foreign, exclude_none=True)
        return PolicyLimits.model_construct(**values)
