"""Booking edits on a route: each booking is placed in its stage or between two, and written into the request."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from tripwright.domain.bookings.apply_to_request import apply_bookings, update_other_costs
from tripwright.domain.bookings.booking import Booking
from tripwright.domain.bookings.hotel_bookings import check_in_and_out
from tripwright.domain.bookings.journey_bookings import trip_end_of
from tripwright.domain.brief.brief import Brief
from tripwright.domain.changes.booking_edits import (
    EditedBookings,
    objection_from,
    objections_from_bookings,
    placed_in_the_city,
    with_booking_edits,
)
from tripwright.domain.changes.concessions import Objection
from tripwright.domain.changes.edits import Edit
from tripwright.domain.changes.stage_contents import briefs_as_approved, stages_of
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.core.base_model import Json
from tripwright.domain.multi_city.current_facts import KnownCities
from tripwright.domain.multi_city.route_bookings import (
    as_a_route_journey,
    bookings_of_each,
    is_booked_by,
    placed_between,
    stage_of,
    where_it_belongs,
)
from tripwright.domain.multi_city.stage_changes import carried_to_the_route
from tripwright.domain.multi_city.stages import StageToPlan
from tripwright.domain.request.field_types import RouteCity
from tripwright.domain.request.fields import DATE_FIELDS, Fields
from tripwright.domain.request.requirement import Requirement


def edited_route_bookings(
    edits: Sequence[Edit], bookings: Sequence[Booking], briefs: Sequence[Brief], zone: ZoneInfo, now: datetime
) -> EditedBookings:
    """`briefs` are the stages', and `zone` is the trip's. Raises as `apply_booking_edits` does."""

    def placed(booking: Booking) -> Booking:
        booking = booking.model_copy(update={"assumed_end": None, "is_between_cities": False})
        number, is_between = where_it_belongs(booking, briefs)
        brief = briefs[number]
        if is_between:
            return placed_between(booking, briefs[number - 1], brief, zone)
        booking = placed_in_the_city(booking, brief, brief.catalog.gazetteer)
        own_end = {0: "arrival", len(briefs) - 1: "departure"}.get(number)
        if booking.is_a_journey and trip_end_of(booking, brief) != own_end:
            booking = booking.model_copy(update={"assumed_end": "neither"})
        return booking.model_copy(update={"city": brief.requirement.destination})

    return with_booking_edits(edits, bookings, briefs[0], now, placed)


def with_route_bookings(
    stated: Fields, whole: Requirement, old: Sequence[Booking], new: Sequence[Booking], stages: Sequence[StageToPlan]
) -> Fields:
    """`stated` with the `old` bookings replaced by the `new` ones. `whole` is the same with its defaults."""
    stated = stated.model_copy(update=_dates_of(whole))
    requests = [stage.stated for stage in stages]
    each = zip(stages, bookings_of_each(old, requests), bookings_of_each(new, requests), strict=True)
    for stage, was, now in each:
        if was != now:
            before = _long_enough_for(now, stage, whole).model_copy(update={"other_costs": stated.other_costs})
            after = apply_bookings(
                before, was, now, stage.brief.under(stage.brief.requirement.model_copy(update=_dates_of(before)))
            )
            stated = carried_to_the_route(
                before, after, stated, is_first=stage is stages[0], is_last=stage is stages[-1]
            )
    was, now = (tuple(b for b in bookings if b.is_between_cities) for bookings in (old, new))
    for number in {stage_of(booking, requests) for booking in (*was, *now) if (booking in was) != (booking in now)}:
        if number:
            active = [booking for booking in now if booking.is_active and stage_of(booking, requests) == number]
            stated = _with_the_journey_into(number, active, stated, stages, whole.zone)
    return update_other_costs(stated, was, now, stages[0].brief)


def with_booked_journeys(stated: Fields, start: VersionContent, edits: Sequence[Edit]) -> Fields:
    """A route that is restated without them keeps its booked journeys, unless an edit is about their booking."""
    edited = {edit.booking_id for edit in edits}
    booked = {b.city for b in start.bookings if b.is_active and b.is_between_cities and b.booking_id not in edited}
    was = {entry.city: entry.journey for entry in start.stated.route or () if entry.city in booked and entry.journey}
    if not (was and stated.route):
        return stated
    route = list(stated.route)
    for position in {entry.city: position for position, entry in enumerate(route)}.values():
        entry = route[position]
        route[position] = entry.model_copy(update={"journey": entry.journey or was.get(entry.city)})
    return stated.model_copy(update={"route": tuple(route)})


def _dates_of(stated: Fields) -> Json:
    return {field: getattr(stated, field) for field in DATE_FIELDS}


def _long_enough_for(bookings: Sequence[Booking], stage: StageToPlan, whole: Requirement) -> Fields:
    """A hotel or a ticket on other dates of the trip draws its city's stay there."""
    in_town = (booking for booking in bookings if booking.is_active and not booking.is_a_journey)
    dates = [day for booking in in_town for day in check_in_and_out(booking, stage.brief) if day in whole.dates]
    first, last = min([stage.stay.first, *dates]), max([stage.stay.last, *dates])
    return stage.stated.model_copy(update={"start_date": first, "end_date": last, "days": (last - first).days + 1})


def _with_the_journey_into(
    number: int, active: Sequence[Booking], stated: Fields, stages: Sequence[StageToPlan], zone: ZoneInfo
) -> Fields:
    """With no active booking the plan still travels then, at no known fare."""
    city, entries = stages[number].stay.city, list(stated.route or ())
    if city.position == len(entries):
        entries.append(RouteCity(city=city.name))
    journey = entries[city.position].journey
    if active:
        journey = as_a_route_journey(active, stages[number - 1].brief, stages[number].brief, zone)
    elif journey:
        journey = journey.model_copy(update={"cost": None, "cabin": None})
    entries[city.position] = entries[city.position].model_copy(update={"journey": journey})
    return stated.model_copy(update={"route": tuple(entries)})


def objections_to_what_is_booked(content: VersionContent, known: KnownCities) -> Iterator[Objection]:
    """For the active bookings that its plan does not follow."""
    stages, briefs = stages_of(content), briefs_as_approved(content, known)
    for stage, brief in zip(stages, briefs, strict=True):
        yield from objections_from_bookings([b for b in stage.bookings if not b.is_between_cities], brief)
    zone, journeys = ZoneInfo(content.plan.timezone), [stage.way_in for stage in content.plan.stages]
    cities = {None, *(stage.stated.destination for stage in stages)}
    for booking in (booking for booking in content.bookings if booking.is_active):
        is_missed = booking.is_between_cities and not any(is_booked_by(each, booking, zone) for each in journeys)
        if is_missed or (content.plan.stages and booking.city not in cities):
            yield objection_from(booking, briefs[0].language)
