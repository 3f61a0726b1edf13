"""How a stored trip changes with what the traveller says, their lasting preferences, and dates that are left open."""

from collections.abc import Mapping, Sequence
from datetime import date

from tripwright.domain.brief.brief import Brief
from tripwright.domain.intake.apply_statement import Statement, StatementOutcome
from tripwright.domain.intake.time_to_book import OpenDates, is_free_to_move, start_with_time_to_book
from tripwright.domain.intercity.offers import NO_OFFERS
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.preferences.fill_request import fill_from_preferences, preferences_that_apply
from tripwright.domain.preferences.preferences import Preferences
from tripwright.domain.request.patch import clear_fields
from tripwright.domain.request.remarks import Remark
from tripwright.domain.trip.trip import Supplies, Trip


def as_a_copy_of(trip: Trip, original: Trip) -> Trip:
    stated = clear_fields(original.stated_by_the_traveller, ["other_costs"])
    return trip.model_copy(update={"stated": stated, "remembered": original.remembered, "cities": original.cities})


def with_statement(trip: Trip, statement: Statement, outcome: StatementOutcome) -> Trip:
    trip = trip.model_copy(update={"stated": outcome.stated, "open_questions": outcome.open_questions})
    if outcome.says_the_start or "start_date" in statement.clear:
        return trip.model_copy(update={"open_dates": outcome.open_dates})
    return trip


def preferences_not_withdrawn(preferences: Preferences, statement: Statement, outcome: StatementOutcome) -> Preferences:
    withdrawn = (*statement.clear, *outcome.withdrawn)
    return Preferences.of({field: value for field, value in preferences if field not in withdrawn})


def with_preferences(trip: Trip, offered: Preferences, catalog: Catalog) -> Trip:
    """Those that the trip neither sets nor contradicts fill its gaps, and become its `remembered`."""
    used = preferences_that_apply(offered, trip.stated, catalog)
    return trip.model_copy(update={"stated": fill_from_preferences(trip.stated, used), "remembered": used})


def with_time_to_book(
    trip: Trip, briefs: Sequence[Brief], supplies: Mapping[str, Supplies], today: date
) -> tuple[Trip, list[Remark]]:
    """Chooses a start where the dates were left open. A saved plan keeps its dates, as does a trip that has offers."""
    stated, earlier = trip.stated, trip.open_dates
    last_day = earlier.last_day if earlier and earlier.start == stated.start_date else None
    if trip.version or (stated.start_date and not last_day) or not is_free_to_move(stated):
        return _with_start(trip, stated.start_date, None), []
    if not briefs or any(of_a_city.offers != NO_OFFERS for of_a_city in supplies.values()):
        return (_with_start(trip, earlier.start, earlier) if earlier else trip), []
    start, remarks = start_with_time_to_book(briefs, today, last_day)
    if start == briefs[0].requirement.start_date and not last_day:
        return _with_start(trip, None, None), remarks
    return _with_start(trip, start, OpenDates(start=start, last_day=last_day)), remarks


def _with_start(trip: Trip, start: date | None, open_dates: OpenDates | None) -> Trip:
    stated = trip.stated.model_copy(update={"start_date": start})
    return trip.model_copy(update={"stated": stated, "open_dates": open_dates})
