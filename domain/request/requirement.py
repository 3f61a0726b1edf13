"""A requirement with its gaps filled: complete enough to plan from."""

from datetime import date
from decimal import Decimal
from typing import get_args
from zoneinfo import ZoneInfo

from tripwright.domain.core.dates_and_times import Date, dates_from
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import Category, rounded
from tripwright.domain.core.units import Mode
from tripwright.domain.request.field_types import Meal, Pace, TripEnd
from tripwright.domain.request.fields import Fields


class Requirement(Fields):
    destination: str
    timezone: str
    currency: str
    language: Language
    start_date: Date
    end_date: Date
    days: int
    travelers: int
    pace: Pace
    modes: tuple[Mode, ...]
    meals: tuple[Meal, ...]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def dates(self) -> list[date]:
        return dates_from(self.start_date, self.days)

    @property
    def is_for_sights(self) -> bool:
        """A business trip is not, unless it says so."""
        return self.purpose != "business" if self.sightseeing is None else self.sightseeing

    def date_of(self, end: TripEnd) -> date:
        return self.start_date if end == "arrival" else self.end_date

    @property
    def local_budget(self) -> Decimal | None:
        return None if self.budget is None else self.in_local_currency(self.budget)

    @property
    def caps(self) -> dict[Category, Decimal]:
        stated = self.budget_caps.model_dump(exclude_none=True) if self.budget_caps else {}
        return {
            category: self.in_local_currency(stated[category]) for category in get_args(Category) if category in stated
        }

    def in_local_currency(self, amount: Decimal) -> Decimal:
        """An amount of the budget or of one of its caps, in the trip's currency."""
        foreign = self.budget_currency not in (None, self.currency)
        return rounded(amount * self.exchange_rate) if foreign and self.exchange_rate else amount

    def in_budget_currency(self, amount: Decimal) -> Decimal | None:
        """None if the budget has no currency of its own."""
        if self.budget_currency is None:
            return None
        is_foreign = self.budget_currency != self.currency
        return rounded(amount / self.exchange_rate) if is_foreign and self.exchange_rate else amount
