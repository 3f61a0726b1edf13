"""Choosing the start of a trip whose dates the traveller left open."""

from dataclasses import replace
from datetime import date

from tripwright.domain.intake.time_to_book import OpenDates, is_free_to_move, start_with_time_to_book
from tripwright.domain.intercity.offers import NO_OFFERS
from tripwright.domain.multi_city.resolve_route import ResolvedRoute
from tripwright.domain.request.remarks import Remark
from tripwright.server.services.loaded_trip import LoadedTrip


def with_time_to_book(loaded: LoadedTrip, today: date) -> tuple[LoadedTrip, list[Remark]]:
    """A saved plan keeps its dates, and so does a trip that has offers for them."""
    trip, earlier = loaded.trip, loaded.trip.open_dates
    stated = trip.stated
    last_day = earlier.last_day if earlier and earlier.start == stated.start_date else None
    if trip.version or (stated.start_date and not last_day) or not is_free_to_move(stated):
        return _with_start(loaded, stated.start_date, None), []
    resolved = loaded.resolved
    if isinstance(resolved, ResolvedRoute):
        briefs = [city.brief for city in resolved.route.cities] if resolved.route else []
    else:
        briefs = [resolved.brief] if resolved.brief else []
    if not briefs or any(supplies.offers != NO_OFFERS for supplies in loaded.supplies.values()):
        return (_with_start(loaded, earlier.start, earlier) if earlier else loaded), []
    start, remarks = start_with_time_to_book(briefs, today, last_day)
    if start == briefs[0].requirement.start_date and not last_day:
        return _with_start(loaded, None, None), remarks
    return _with_start(loaded, start, OpenDates(start=start, last_day=last_day)), remarks


def _with_start(loaded: LoadedTrip, start: date | None, open_dates: OpenDates | None) -> LoadedTrip:
    trip = loaded.trip
    if (start, open_dates) == (trip.stated.start_date, trip.open_dates):
        return loaded
    stated = trip.stated.model_copy(update={"start_date": start})
    return replace(loaded, trip=trip.model_copy(update={"stated": stated, "open_dates": open_dates}))
