"""A booked hotel as one of the trip's stays."""

from datetime import date, timedelta

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.stays import Stays, known_place_in
from tripwright.domain.brief.trip_ends import SMALL_HOURS_END
from tripwright.domain.core.dates_and_times import in_zone
from tripwright.domain.request.field_types import Lodging
from tripwright.domain.request.fields import Fields


def check_in_and_out(hotel: Booking, brief: Brief) -> tuple[date, date]:
    """Check-in and check-out. A room that is taken in the small hours is the night before's."""
    start, end = in_zone(hotel.start, brief.zone), in_zone(hotel.end, brief.zone)
    check_in = start.date()
    if 0 < start.hour < SMALL_HOURS_END:
        check_in -= timedelta(days=1)
    return check_in, end.date()


def add_hotel(stated: Fields, hotel: Booking, brief: Brief) -> Fields:
    """Other stays keep their other nights.

    A hotel that the catalog lacks is put at a place that its address or name mentions, or else at the old stay.
    """
    catalog = brief.catalog
    check_in, check_out = check_in_and_out(hotel, brief)
    dates = {"start_date": stated.start_date, "end_date": stated.end_date, "lodging": stated.lodging}
    old = Stays(brief.requirement.model_copy(update=dates), catalog, brief.arranged.stay)
    current_place = old.on(check_in)
    place = hotel.name or hotel.to
    near = hotel.to if catalog.matches(hotel.to or "?") else None
    if not (near or catalog.lodging_matches(place or "?")):
        given = next(stay.given for stay in old.all if stay.place == current_place)
        spot = known_place_in(hotel.to, catalog) or known_place_in(place, catalog) or current_place
        near = spot.place_id if spot.place_id in catalog.places else given.near
    own = {"check_in": check_in, "check_out": check_out, "rooms": hotel.quantity, "cost": hotel.cost}
    stays = [Lodging.model_validate({"place": place, "near": near} | own)]
    for stay in old.all:
        for first, last in (
            (stay.check_in, min(stay.check_out, check_in)),
            (max(stay.check_in, check_out), stay.check_out),
        ):
            is_whole = (first, last) == (stay.check_in, stay.check_out)
            rest = {"check_in": first, "check_out": last, "cost": stay.given.cost if is_whole else None}
            if first < last:
                stays.append(stay.given.model_copy(update=rest))
    return stated.model_copy(update={"lodging": tuple(sorted(stays, key=lambda stay: stay.check_in or check_in))})


def remove_hotel(stated: Fields, hotel: Booking, brief: Brief) -> Fields:
    """The stay remains, so days still start there, but its cost becomes unknown."""
    check_in, _ = check_in_and_out(hotel, brief)
    stays = (s.model_copy(update={"cost": None}) if s.check_in == check_in else s for s in stated.lodging or ())
    return stated.model_copy(update={"lodging": tuple(stays) or None})


def request_has_hotel(brief: Brief, hotel: Booking) -> bool:
    return (*check_in_and_out(hotel, brief), hotel.cost) in (
        (s.check_in, s.check_out, s.given.cost) for s in brief.stays.all
    )
