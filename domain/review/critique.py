"""A critique, and what is wrong with one before its change is tried."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tripwright.domain.changes.edits import Edit
from tripwright.domain.core.base_model import Line, Model, Name
from tripwright.domain.core.dates_and_times import Clock, Date
from tripwright.domain.core.units import Minutes
from tripwright.domain.request.field_types import Entries
from tripwright.domain.review.evidence import Dimension, Evidence

_EVIDENCE_ID = re.compile(r"([0-9a-f]{6})\.[\w-]+")


class CritiquePoint(Model):
    dimension: Dimension
    evidence: Annotated[tuple[Name, ...], Field(min_length=1, max_length=10)] = Field(description="Ids from the digest")
    comment: Line | None = None


class ProposedEdit(Model):
    """One edit, with the fields that preview_edit takes."""

    op: Literal["add", "remove", "move", "reorder", "replace", "retime", "replan_day"]
    item_id: Name | None = None
    place: Name | None = None
    date: Date | None = None
    start: Clock | None = None
    minutes: Minutes | None = None
    position: Annotated[int, Field(ge=1)] | None = None
    prefer: Entries[Name] | None = None

    @model_validator(mode="after")
    def _is_an_edit(self) -> Self:
        Edit.check_fields(self.op, {name for name, value in self if value is not None})
        return self

    @property
    def edit(self) -> Edit:
        return Edit(**dict(self))


class Critique(Model):
    points: Annotated[tuple[CritiquePoint, ...], Field(min_length=1, max_length=10)] = Field(
        description="One a dimension"
    )
    change: ProposedEdit


class Refusal(Model):
    code: str
    message: str


def check_citations(critique: Critique, evidence: Sequence[Evidence], mark: str) -> Iterator[Refusal]:
    known = {entry.id for entry in evidence}
    for cited in dict.fromkeys(cited for point in critique.points for cited in point.evidence if cited not in known):
        if (match := _EVIDENCE_ID.fullmatch(cited)) and match[1] != mark:
            yield Refusal(code="foreign_evidence", message=f'"{cited}" is evidence about another plan.')
        else:
            yield Refusal(code="unknown_evidence", message=f'"{cited}" is not in the digest.')
    for dimension, count in Counter(point.dimension for point in critique.points).items():
        if count > 1:
            yield Refusal(code="repeated_dimension", message=f"There are {count} points about {dimension}.")
