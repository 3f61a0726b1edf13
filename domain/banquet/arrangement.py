"""A banquet as it is planned. A `source` is `request`, `catalog:<id>` or `rule:<name>`."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import JsonValue

from tripwright.domain.banquet.banquet_fields import MenuTier, Stage
from tripwright.domain.banquet.courses import Course
from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import Moment, read_clock, read_date, wall_clock_moment
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import ZERO, Money, Number, format_money
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.remarks import Remark

MEAL_MINUTES = 120


class Slot(Model):
    state: Literal["missing", "assumed", "given"]
    value: JsonValue = None
    set_at: Moment | None = None


class MenuLine(Model):
    """One serving for each table."""

    dish_id: str
    name: str
    course: Course
    quantity: int
    unit_price: Money
    subtotal: Money
    source: str


class CostLine(Model):
    """None is to be confirmed."""

    name: str
    quantity: Number | None
    unit: str | None = None
    unit_price: Money | None
    subtotal: Money | None
    source: str | None = None
    """Of the price."""
    basis: str | None = None
    """The source of the quantity, and the working."""


class RunSheetStep(Model):
    time: str
    stage: Stage
    task: str
    requests: tuple[str, ...] = ()


class OtherMenu(Model):
    """The menu that was not taken, as it differs from the one that was."""

    choice: MenuTier
    adds: tuple[str, ...] = ()
    drops: tuple[str, ...] = ()
    halal_adds: tuple[str, ...] = ()
    halal_drops: tuple[str, ...] = ()
    food_total: Money
    total: Money


class MenuConflict(Model):
    """Demands that no menu meets together, though one does without any one of them."""

    message: str
    demands: tuple[Remark, ...]
    budget_needed: Money | None = None
    """A guest, with every other demand kept."""


class Arrangement(Model):
    language: Language
    currency: str
    catalog_version: str
    is_example: bool
    slots: dict[str, Slot]
    questions: tuple[Remark, ...]
    blockers: tuple[Finding, ...]
    choice: MenuTier
    menu: tuple[MenuLine, ...]
    halal_menu: tuple[MenuLine, ...] = ()
    """Empty if every table is halal: then `menu` is."""
    other_menu: OtherMenu | None = None
    conflict: MenuConflict | None = None
    drinks: tuple[CostLine, ...] = ()
    supplies: tuple[CostLine, ...] = ()
    staff: int | None = None
    run_sheet: tuple[RunSheetStep, ...] = ()
    costs: tuple[CostLine, ...] = ()
    """They add up to `total`. The dishes, the drinks and the supplies are each carried over as a whole."""
    food_budget: Money | None = None
    food_total: Money = ZERO
    total: Money
    to_confirm: tuple[str, ...] = ()
    risks: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()
    venue_address: str | None = None
    venue_position: tuple[float, float] | None = None
    """Latitude, then longitude."""

    @property
    def is_confirmable(self) -> bool:
        return not self.questions and not self.blockers

    @property
    def name(self) -> str:
        return str(self.slots["name"].value)

    @property
    def venue_name(self) -> str | None:
        venue = self.slots["venue"].value
        return str(venue["name"]) if isinstance(venue, dict) else None

    @property
    def guests(self) -> int | None:
        return self.count("guests") or None

    @property
    def starts(self) -> datetime | None:
        day, time = self.slots["date"].value, self.slots["time"].value
        return wall_clock_moment(read_date(day), read_clock(time)) if day and time else None

    @property
    def ends(self) -> datetime | None:
        return self.starts + timedelta(minutes=MEAL_MINUTES) if self.starts else None

    def count(self, slot: str) -> int:
        value = self.slots[slot].value
        return value if isinstance(value, int) else 0

    def format_money(self, amount: Money | None) -> str:
        if amount is None:
            return self.language.say("待确认", "to be confirmed")
        return format_money(amount, self.currency, self.language)
