"""Which part of a route each booking is for, and what a booked journey between two of its cities fixes."""

from collections.abc import Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.bookings.journey_bookings import stops_here
from tripwright.domain.bookings.ticket_bookings import known_name_on_a_ticket
from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.stays import known_place_in
from tripwright.domain.core.dates_and_times import instant, local, on_the_clock_of
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.money import ZERO, total
from tripwright.domain.places.names import name_key
from tripwright.domain.plans.plan import PlannedJourney, Stage
from tripwright.domain.request.field_types import RouteJourney
from tripwright.domain.request.fields import Fields


def stage_of(booking: Booking, stages: Sequence[Fields]) -> int | None:
    """By the stages' requests. One that was recorded before the trip became a route goes by its date alone."""
    own = [n for n, stated in enumerate(stages) if booking.city in (None, stated.destination)]
    if booking.is_between_cities:
        return min((n for n in own if n), key=lambda n: _days_off(booking.end.date(), stages[n]), default=None)
    return min(
        own, key=lambda n: _days_off(booking.start.date(), stages[n], is_a_night=booking.kind == "hotel"), default=None
    )


def bookings_of_each(bookings: Sequence[Booking], stages: Sequence[Fields]) -> list[tuple[Booking, ...]]:
    """Without the journeys between them."""
    in_town = [(stage_of(booking, stages), booking) for booking in bookings if not booking.is_between_cities]
    return [tuple(booking for stage, booking in in_town if stage == number) for number in range(len(stages))]


def _days_off(day: date, stated: Fields, *, is_a_night: bool = False) -> int:
    assert stated.start_date and stated.end_date
    return max(0, (stated.start_date - day).days, (day - stated.end_date).days + is_a_night)


def where_it_belongs(booking: Booking, briefs: Sequence[Brief]) -> tuple[int, bool]:
    """Its stage, and whether it is the journey into that from the one before. By its names, and then by its date.

    Raises:
        InvalidArgument: if it names a city that is not on the route.
    """
    if booking.is_a_journey:
        return _of_a_journey(booking, briefs)
    stages = [n for n, brief in enumerate(briefs) if _names_the_city(booking.city, brief)]
    if booking.city and not stages:
        raise InvalidArgument(f"{booking.city} is not on the route.", "Correct the booking's city.")
    stages = stages or [
        n for n, brief in enumerate(briefs) if any(_names_the_city(w, brief) for w in (booking.name, booking.to))
    ]
    on_its_date = [n for n, brief in enumerate(briefs) if not _days_outside(booking, brief)]
    known = [n for n, brief in enumerate(briefs) if _knows_its_place(booking, brief)]
    if booking.kind == "hotel":
        known = [n for n in known if n in on_its_date]
    return min(stages or known or range(len(briefs)), key=lambda n: _days_outside(booking, briefs[n])), False


def _days_outside(booking: Booking, brief: Brief) -> float:
    """How many days it lies outside the stage. On a travel day, the hour decides."""
    is_a_night = booking.kind == "hotel"
    days = _days_off(booking.start.date(), brief.requirement, is_a_night=is_a_night)
    if days or is_a_night:
        return days
    arrival, departure, at = brief.frames[0].arrival, brief.frames[-1].departure, instant(booking.start, brief.zone)
    is_away = (arrival and at < arrival.time) or (departure and at > departure.time)
    return 0.5 if is_away else 0


def _names_the_city(words: str | None, brief: Brief) -> bool:
    city = brief.catalog.city
    names = (brief.requirement.destination, *((city.name, city.name_en or city.name) if city else ()))
    return bool(words) and any(name_key(name) in name_key(words or "") for name in names)


def _knows_its_place(booking: Booking, brief: Brief) -> bool:
    words = [word for word in (booking.name, booking.to) if word]
    if booking.kind == "hotel":
        return any(known_place_in(word, brief.catalog) for word in words)
    return any(known_name_on_a_ticket(word, brief.catalog) for word in words)


def _of_a_journey(journey: Booking, briefs: Sequence[Brief]) -> tuple[int, bool]:
    """Journey n leads into stage n. One more than there are stages leads home."""
    last = len(briefs)
    starts, ends = (
        {n for n, b in enumerate(briefs) if stops_here(journey, name, b.catalog)}
        for name in (journey.from_, journey.to)
    )

    def may_be(number: int) -> bool:
        may_start = number - 1 in starts or not journey.from_ or (number == 0 and not starts)
        may_end = number in ends or not journey.to or (number == last and not ends)
        return (may_start and may_end) or (0 < number < last and not (starts and ends) and is_that_days(number))

    def days_off(number: int) -> int:
        day = briefs[0].requirement.start_date if number == 0 else briefs[number - 1].requirement.end_date
        return abs((journey.start.date() - day).days)

    def is_that_days(number: int) -> bool:
        """A station that neither guide lists may still be one of theirs."""
        return (number - 1 in starts or number in ends) and not days_off(number)

    if possible := list(filter(may_be, range(last + 1))):
        number = min(possible, key=days_off)
        return min(number, last - 1), 0 < number < last
    if starts and ends and starts != ends:
        raise InvalidArgument(
            f"The route has no journey from {journey.from_} to {journey.to}.",
            "Correct its stations, or change the route first.",
        )
    return min(range(last), key=lambda n: _days_off(journey.start.date(), briefs[n].requirement)), False


def placed_between(journey: Booking, before: Brief, after: Brief, zone: ZoneInfo) -> Booking:
    """`zone` is the trip's. Raises InvalidArgument if it does not end after it starts."""
    start = on_the_clock_of(journey.start, before.zone, zone)
    end = start if journey.end_unknown else on_the_clock_of(journey.end, after.zone, zone)
    if not journey.end_unknown and instant(end, zone) <= instant(start, zone):
        raise InvalidArgument(
            "The booking does not end after it starts, with each time local to its own end.",
            "Check the date of end, or leave end out.",
        )
    where = {"city": after.requirement.destination, "is_between_cities": True, "assumed_end": "neither"}
    return journey.model_copy(update={"start": start, "end": end, **where})


def as_a_route_journey(journeys: Sequence[Booking], before: Brief, after: Brief, zone: ZoneInfo) -> RouteJourney:
    """Of the active bookings into one stage, the latest. A party may have booked one train in several orders."""
    booked = journeys[-1]
    fares = [other.cost for other in journeys if other.start == booked.start]

    def on_its_clock(moment: datetime, own: ZoneInfo) -> datetime:
        return local(instant(moment, zone), own)

    return RouteJourney(
        mode="flight" if booked.kind == "flight" else "train",
        departure=on_its_clock(booked.start, before.zone),
        arrival=None if booked.end_unknown else on_its_clock(booked.end, after.zone),
        from_=booked.from_,
        to=booked.to,
        cost=None if set(fares) == {None} else total(fares),
        cabin=booked.cabin,
    )


def is_booked_by(journey: PlannedJourney | None, booking: Booking, zone: ZoneInfo) -> bool:
    if not (journey and journey.departure and journey.destination == booking.city):
        return False
    is_counted = (ZERO if journey.cost_typical else journey.cost or ZERO) >= (booking.cost or ZERO)
    return instant(journey.departure, zone) == instant(booking.start, zone) and is_counted


def with_its_booking(stage: Stage, bookings: Sequence[Booking], zone: ZoneInfo) -> Stage:
    """Its way in, with the number of the train or flight that is booked."""
    journey = stage.way_in
    booked = [b for b in bookings if b.is_active and b.is_between_cities and is_booked_by(journey, b, zone)]
    if not (journey and (booked or journey.source == "booking")):
        return stage
    facts = {"source": "booking", "name": booked[-1].name} if booked else {"source": "user", "name": None}
    return stage.model_copy(update={"way_in": journey.model_copy(update=facts)})
