"""Carrying a change to one stage's request over to that of the whole route."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from tripwright.domain.core.base_model import Json
from tripwright.domain.multi_city.city_fields import MONEY_FIELDS
from tripwright.domain.multi_city.layout import entry_for_any_city
from tripwright.domain.multi_city.place_entries import LISTS
from tripwright.domain.request.field_types import TRIP_ENDS, Lodging, MustVisit, Theme
from tripwright.domain.request.fields import DATE_FIELDS, Fields

_ONLY_A_STAGES = MONEY_FIELDS | {"destination", "route", "timezone", "sightseeing", "jet_lag"}


def carried_to_the_route(before: Fields, after: Fields, whole: Fields, *, is_first: bool, is_last: bool) -> Fields:
    """`whole` with its dates filled in. The times of journeys between cities, and money, are left as they are."""
    changes: Json = {}
    for field, value in after:
        if value == getattr(before, field) or field in _ONLY_A_STAGES | DATE_FIELDS:
            continue
        if field in LISTS:
            changes[field] = _entries(getattr(before, field) or (), value or (), getattr(whole, field) or (), before)
        elif field not in TRIP_ENDS or (is_first if field == "arrival" else is_last):
            changes[field] = value
    return whole.model_copy(update=changes | _dates(before, after, whole, is_first=is_first, is_last=is_last))


def _entries(
    before: Sequence[Any], after: Sequence[Any], whole: Sequence[Any], stage: Fields
) -> tuple[Any, ...] | None:
    gone, kept = [entry for entry in before if entry not in after], list(whole)
    for entry in gone:
        is_for_any_city = isinstance(entry, Lodging) and entry == entry_for_any_city(entry)
        if not is_for_any_city and (own := next((each for each in kept if _is_the_same(each, entry)), None)):
            kept.remove(own)
    new = (entry for entry in after if entry not in before)
    in_its_city = (e.model_copy(update={"city": stage.destination}) if hasattr(e, "city") else e for e in new)
    return (*kept, *in_its_city) or None


def _is_the_same(of_the_route: object, of_a_stage: object) -> bool:
    """A stage has only its own names of a list, and only its own nights of a stay with no hotel."""
    if isinstance(of_the_route, MustVisit) and isinstance(of_a_stage, MustVisit) and of_a_stage.any_of:
        return set(of_a_stage.any_of) <= set(of_the_route.any_of or ())
    if isinstance(of_the_route, Theme) and isinstance(of_a_stage, Theme):
        return of_the_route.name == of_a_stage.name
    if isinstance(of_the_route, Lodging) and isinstance(of_a_stage, Lodging) and of_a_stage.check_in:
        dates = {"check_in": of_a_stage.check_in, "check_out": of_a_stage.check_out}
        covers_it = (
            (of_the_route.check_in or of_a_stage.check_in) <= of_a_stage.check_in < (of_the_route.check_out or date.max)
        )
        return covers_it and of_the_route.model_copy(update=dates) == of_a_stage
    return of_the_route == of_a_stage


def _dates(before: Fields, after: Fields, whole: Fields, *, is_first: bool, is_last: bool) -> Json:
    """Only the first stage can move the trip's start, and only the last its end."""
    start = after.start_date if is_first and after.start_date != before.start_date else whole.start_date
    end = after.end_date if is_last and after.end_date != before.end_date else whole.end_date
    if not (start and end) or (start, end) == (whole.start_date, whole.end_date):
        return {}
    return {"start_date": start, "end_date": end, "days": (end - start).days + 1}
