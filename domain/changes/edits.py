"""An edit as a host writes it: one flat object, with the fields that its `op` takes."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tripwright.domain.bookings.booking import BookingDetails
from tripwright.domain.bookings.mask_personal_numbers import Masked
from tripwright.domain.core.base_model import COMPACT_SCHEMA, Model, Name
from tripwright.domain.core.dates_and_times import Clock, Date
from tripwright.domain.core.money import Price
from tripwright.domain.core.units import Minutes
from tripwright.domain.request.field_types import Entries
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.patch import apply_patch, clear_fields

Op = Literal[
    "add",
    "remove",
    "move",
    "reorder",
    "replace",
    "retime",
    "replan_day",
    "running_late",
    "lighten_day",
    "swap_days",
    "shift_dates",
    "change_meal",
    "closed",
    "seen",
    "fill",
    "change_requirement",
    "unlock",
    "revert",
    "cancel_trip",
    "add_booking",
    "cancel_booking",
    "refund_ticket",
    "rebook_ticket",
]

EVERYDAY_OPS = frozenset({"lighten_day", "swap_days", "shift_dates", "change_meal", "closed", "seen", "fill"})

# What each op needs, where "a|b" is either or both, and what else it may have.
_FIELDS: dict[Op, tuple[str, str]] = {
    "add": ("place", "date start minutes again"),
    "remove": ("item_id", ""),
    "move": ("item_id date", "start"),
    "reorder": ("item_id position", ""),
    "replace": ("item_id place", ""),
    "retime": ("item_id start|minutes", ""),
    "replan_day": ("date", "prefer"),
    "running_late": ("date start", "place"),
    "lighten_day": ("date", ""),
    "swap_days": ("date with_date", ""),
    "shift_dates": ("date", ""),
    "change_meal": ("item_id", "prefer"),
    "closed": ("place date", ""),
    "seen": ("place", ""),
    "fill": ("date start minutes", "place prefer"),
    "change_requirement": ("fields|clear", ""),
    "unlock": ("item_id|date", ""),
    "revert": ("version", ""),
    "cancel_trip": ("", ""),
    "add_booking": ("booking", ""),
    "cancel_booking": ("booking_id", "fee"),
    "refund_ticket": ("booking_id", "fee reason"),
    "rebook_ticket": ("booking_id booking", "fee reason"),
}


class Edit(Model):
    op: Op
    item_id: Name | None = None
    place: Name | None = None
    date: Date | None = None
    with_date: Date | None = None
    again: bool | None = None
    start: Clock | None = Field(None, description="HH:MM")
    minutes: Minutes | None = None
    position: Annotated[int, Field(ge=1)] | None = Field(None, description="Among the day's visits, from 1")
    prefer: Entries[Name] | None = Field(None, description="Tags, such as indoor; for a meal, a cuisine or dish")
    fields: Fields | None = Field(None, description="Any of parse_requirement's", json_schema_extra=COMPACT_SCHEMA)
    clear: Entries[Name] | None = None
    version: Annotated[int, Field(ge=1, le=10**9)] | None = None
    booking_id: Name | None = None
    booking: BookingDetails | None = None
    fee: Price | None = Field(None, description="What was charged, if known")
    reason: Masked | None = Field(None, description="A waiver, as for quote_ticket_change")

    @model_validator(mode="after")
    def _has_the_fields_of_its_op(self) -> Self:
        self.check_fields(self.op, {name for name, value in self if value is not None})
        return self

    @staticmethod
    def check_fields(op: Op, given: set[str]) -> None:
        """Raises ValueError."""
        if fault := _fault_in(op, given):
            meant = [other for other in _FIELDS if given - {"op"} and not _fault_in(other, given)]
            raise ValueError(f"{fault}; these fields are those of {' or '.join(meant)}" if meant else fault)


def _fault_in(op: Op, given: set[str]) -> str | None:
    needed, optional = _FIELDS[op]
    if missing := next((names for names in needed.split() if not given & set(names.split("|"))), None):
        return f"{op} needs {missing.replace('|', ' or ')}"
    if extra := given - {"op", *needed.replace("|", " ").split(), *optional.split()}:
        return f"{op} takes no {min(extra)}"
    return None


class WayOut(Model):
    """Edits that make a blocked preview pass."""

    message: str
    edits: tuple[Edit, ...]


def change_from(before: Fields, after: Fields) -> list[Edit]:
    """The edit that makes one the other, if they differ. An object that loses a part is cleared first."""
    old, new = (fields.model_dump(mode="json", exclude_none=True) for fields in (before, after))
    clear = [f for f, was in old.items() if f not in new or (isinstance(was, dict) and was.keys() - new[f].keys())]
    fields = {field: value for field, value in new.items() if value != old.get(field)}
    if not (fields or clear):
        return []
    return [Edit(op="change_requirement", fields=Fields.model_validate(fields), clear=tuple(clear) or None)]


def date_after_swaps(day: date, edits: Iterable[Edit]) -> date:
    """Where that day's stops end up."""
    for edit in edits:
        if edit.op == "swap_days" and edit.date and edit.with_date:
            day = {edit.date: edit.with_date, edit.with_date: edit.date}.get(day, day)
    return day


def with_changed_requirement(stated: Fields, edits: Iterable[Edit]) -> Fields:
    for edit in (edit for edit in edits if edit.op == "change_requirement"):
        stated = apply_patch(clear_fields(stated, edit.clear or ()), edit.fields or Fields())
    return stated


def has_op(edits: Iterable[Edit], *ops: Op) -> bool:
    return any(edit.op in ops for edit in edits)


def may_move_journeys(edits: Iterable[Edit]) -> bool:
    """Whether other typical journeys may be tried if the edits fail."""
    return not has_op(edits, "lighten_day", "swap_days", "change_meal", "fill")


def need_no_planning(edits: Sequence[Edit]) -> bool:
    return bool(edits) and all(edit.op in ("unlock", "revert", "cancel_trip") for edit in edits)
