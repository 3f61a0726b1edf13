"""Which end of the trip a journey is, where its stations' names do not say."""

from collections.abc import Sequence
from datetime import datetime

from tripwright.domain.bookings.booking import AssumedEnd, Booking
from tripwright.domain.bookings.journey_bookings import (
    end_by_name,
    end_nearest_in_time,
    is_at_home,
    is_in_the_city,
    station_at,
    time_at,
    trip_end_of,
)
from tripwright.domain.bookings.ticket_time_zones import city_of_station
from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.places.city import Gazetteer
from tripwright.domain.places.place import TERMINUS_KINDS
from tripwright.domain.request.field_types import TripEnd

_OTHER_END: dict[TripEnd, TripEnd] = {"arrival": "departure", "departure": "arrival"}
_MINUTES_FROM_THE_STATED_TIME = 60


def assumed_end_of(journey: Booking, brief: Brief, gazetteer: Gazetteer) -> AssumedEnd | None:
    """None if the names say which it is."""
    if end_by_name(journey, brief):
        return None
    possible = [end for end in _OTHER_END if _may_be(journey, end, brief, gazetteer)]
    if len(possible) > 1:
        return end_nearest_in_time(journey, brief)
    return possible[0] if possible else "neither"


def without_rival_guesses(bookings: Sequence[Booking], brief: Brief) -> list[Booking]:
    """A journey that only its time placed is a connection if another is placed by name, or is nearer to the stay."""
    journeys = [booking for booking in bookings if booking.is_active and booking.is_a_journey]

    def gives_way(guess: Booking, end: TripEnd) -> bool:
        rivals = [j for j in journeys if trip_end_of(j, brief) == end and j.start != guess.start]
        start = instant(guess.start, brief.zone)
        if end == "arrival":
            return any(not rival.assumed_end or instant(rival.start, brief.zone) > start for rival in rivals)
        return any(not rival.assumed_end or instant(rival.start, brief.zone) < start for rival in rivals)

    def settled(booking: Booking) -> Booking:
        end = trip_end_of(booking, brief) if booking in journeys and booking.assumed_end else None
        return booking.model_copy(update={"assumed_end": "neither"}) if end and gives_way(booking, end) else booking

    return list(map(settled, bookings))


def _may_be(journey: Booking, end: TripEnd, brief: Brief, gazetteer: Gazetteer) -> bool:
    catalog, requirement = brief.catalog, brief.requirement
    near, far = station_at(journey, end), station_at(journey, _OTHER_END[end])
    if _is_elsewhere(near, brief, gazetteer) or is_in_the_city(far, catalog):
        return False
    if not (near and catalog.guide):
        return True
    # A guide has its city's main stations, so it takes more than the date to believe in another.
    time, stated = time_at(journey, end, brief), getattr(requirement, end)
    if time.date() != (requirement.start_date if end == "arrival" else requirement.end_date):
        return False
    if stated and isinstance(stated.time, datetime):
        apart = abs(instant(stated.time, brief.zone) - instant(time, brief.zone))
        if apart <= _MINUTES_FROM_THE_STATED_TIME:
            return True
    mentioned = catalog.named_within(near)
    return (
        far is None
        or is_at_home(far, brief)
        or (mentioned is not None and mentioned.kind in TERMINUS_KINDS)
        or (journey.kind == "flight" and _is_elsewhere(far, brief, gazetteer))
    )


def _is_elsewhere(name: str | None, brief: Brief, gazetteer: Gazetteer) -> bool:
    if is_in_the_city(name, brief.catalog):
        return False
    return is_at_home(name, brief) or city_of_station(name, gazetteer) is not None
