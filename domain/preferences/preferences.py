"""Lasting preferences, and remembering and forgetting them."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated, Self

from pydantic import Field

from tripwright.domain.core.base_model import Json, Model, Name
from tripwright.domain.core.dates_and_times import Clock
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.units import Meters, Mode
from tripwright.domain.places.tags import tag_for
from tripwright.domain.request.field_types import AvoidsCrowds, Entries, Pace, Spending

OPPOSITES = {"interests": ("dislikes",), "cuisines": ("dislikes",), "dislikes": ("interests", "cuisines")}


class Preferences(Model):
    """Each is a field of the requirement."""

    origin: Name | None = Field(None, description="Home city")
    pace: Pace | None = None
    diet: Entries[Name] | None = None
    interests: Entries[Name] | None = None
    dislikes: Entries[Name] | None = None
    cuisines: Entries[Name] | None = None
    modes: Annotated[Entries[Mode], Field(min_length=1)] | None = None
    max_walk_meters: Meters | None = Field(None, description="Per day")
    max_walk_leg_meters: Meters | None = None
    day_start: Clock | None = Field(None, description="HH:MM")
    needs_rest: bool | None = None
    crowds: AvoidsCrowds | None = None
    spending: Spending | None = None
    step_free: bool | None = None

    def remembering(self, more: Self) -> Self:
        """Likes and diets add up, and a like replaces the same dislike. The rest is replaced."""
        kept = self.to_json()
        for field, value in more.to_json().items():
            if isinstance(value, list) and field != "modes":
                kept |= {other: without_tags(kept.get(other, ()), value) for other in OPPOSITES.get(field, ())}
                value = [*without_tags(kept.get(field, ()), value), *dict.fromkeys(value)]
            kept[field] = value
        return self.of(kept)

    def forgetting(self, names: Sequence[str], entries: Self) -> Self:
        """Without the named preferences, and without those in `entries`, of whose lists only the given words go.

        Raises:
            InvalidArgument: if a name is not a preference.
        """
        known = type(self).model_fields
        if unknown := next((name for name in names if name not in known), None):
            nearest = get_close_matches(unknown, known, 1, 0)[0]
            raise InvalidArgument(f'clear: "{unknown[:60]}" is not a preference.', f"The nearest is {nearest}.")
        kept = {field: value for field, value in self.to_json().items() if field not in names}
        for field, value in entries.to_json().items():
            kept[field] = (
                without_tags(kept.get(field, ()), value) if isinstance(value, list) and field != "modes" else None
            )
        return self.of(kept)

    @classmethod
    def of(cls, values: Json) -> Self:
        return cls.model_validate({field: value for field, value in values.items() if value != []})


def without_tags(words: Sequence[str], others: Sequence[str]) -> list[str]:
    """The words whose tag is not that of any of the others. 博物馆 and "museums" have the same tag."""
    removed_tags = set(map(tag_for, others))
    return [word for word in words if tag_for(word) not in removed_tags]
