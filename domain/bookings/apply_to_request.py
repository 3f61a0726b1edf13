"""Writing bookings into the requirement, which is how they fix a plan's times and count in its budget."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from tripwright.domain.bookings.booking import Booking, BookingKind
from tripwright.domain.bookings.hotel_bookings import add_hotel, check_in_and_out, remove_hotel, request_has_hotel
from tripwright.domain.bookings.journey_bookings import (
    add_journey,
    remove_journey,
    request_has_journey,
    trip_end_of,
)
from tripwright.domain.bookings.ticket_bookings import add_ticket, remove_ticket, request_has_ticket
from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.money import ZERO, Category
from tripwright.domain.request.field_types import ByCategory
from tripwright.domain.request.fields import Fields

COST_CATEGORIES: dict[BookingKind, Category] = {
    "train": "intercity",
    "flight": "intercity",
    "hotel": "lodging",
    "ticket": "tickets",
}
_CHANGE_THE_DATES = "Correct it, or add a change_requirement with the new dates to the same preview."


def apply_bookings(stated: Fields, old: Sequence[Booking], new: Sequence[Booking], brief: Brief) -> Fields:
    """`stated` with the `old` bookings replaced by the `new` ones. `brief` is resolved from `stated`.

    Raises:
        InvalidArgument, NotFound, AmbiguousPlace
    """
    stated = stated.model_copy(update=brief.requirement.model_dump(include={"start_date", "end_date"}))
    active = [booking for booking in new if booking.is_active]
    gone = [booking for booking in old if booking.is_active and booking not in new]
    for booking in gone:
        stated = _remove_booking(stated, booking, brief)
    freed = {trip_end_of(booking, brief) for booking in gone if booking.is_a_journey}
    for journey in (b for b in active if b.is_a_journey and (b not in old or trip_end_of(b, brief) in freed)):
        stated = add_journey(stated, journey, active, brief)
    first, last = stated.start_date, stated.end_date
    assert first and last
    if first > last:
        raise InvalidArgument("The booked journey lies outside the trip.", _CHANGE_THE_DATES)
    for booking in (booking for booking in active if booking not in old and not booking.is_a_journey):
        check_in, check_out = check_in_and_out(booking, brief)
        if check_out < first or check_in > last:
            raise InvalidArgument(f"The booked {booking.kind} lies outside the trip.", _CHANGE_THE_DATES)
        add = add_hotel if booking.kind == "hotel" else add_ticket
        stated = add(stated, booking, brief)
    return update_other_costs(stated, old, new, brief)


def _remove_booking(stated: Fields, booking: Booking, brief: Brief) -> Fields:
    if booking.kind == "hotel":
        return remove_hotel(stated, booking, brief)
    if booking.kind == "ticket":
        return remove_ticket(stated, booking, brief)
    return remove_journey(stated, booking, brief)


def update_other_costs(stated: Fields, old: Sequence[Booking], new: Sequence[Booking], brief: Brief) -> Fields:
    costs = defaultdict(Decimal, stated.other_costs.model_dump(exclude_none=True) if stated.other_costs else {})
    for sign, bookings in ((1, new), (-1, old)):
        for booking in bookings:
            costs[COST_CATEGORIES[booking.kind]] += sign * _cost_outside_the_plan(booking, brief)
    other_costs = {category: amount for category, amount in costs.items() if amount > 0}
    return stated.model_copy(update={"other_costs": ByCategory.model_validate(other_costs) if other_costs else None})


def _cost_outside_the_plan(booking: Booking, brief: Brief) -> Decimal:
    """Its fees, and the fare of a connecting journey."""
    connects = booking.is_active and booking.is_a_journey and trip_end_of(booking, brief) is None
    return booking.fee + ((booking.cost or ZERO) if connects and not booking.is_between_cities else ZERO)


def request_matches_booking(booking: Booking, brief: Brief) -> bool:
    """Whether the request still has the booking's times and cost. An inactive booking asks for nothing."""
    if not booking.is_active:
        return True
    if booking.kind == "hotel":
        return request_has_hotel(brief, booking)
    if booking.kind == "ticket":
        return request_has_ticket(brief, booking)
    return request_has_journey(brief, booking)
