"""What of a plan is still to be booked, on the day that it is read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.bookings.ticket_bookings import known_name_on_a_ticket
from tripwright.domain.core.dates_and_times import dates_from, instant
from tripwright.domain.places.booking_window import BookingWindow, booking_window
from tripwright.domain.places.legs import journey_mode_name
from tripwright.domain.places.place import Place
from tripwright.domain.places.public_holidays import is_holiday
from tripwright.domain.places.typical_services import LOCAL_TRAIN
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Item, Plan, PlannedJourney, PlannedStay, Reservation
from tripwright.domain.plans.plan_places import PlanPlaces
from tripwright.domain.request.field_types import MustVisit
from tripwright.domain.validation.reservation_warnings import late_booking_warning

_CHOSEN_BY_THE_SERVER = ("typical", "offer")
_STATUSES_BY_URGENCY = ("late", "now", "not_yet")


class _StopToBook(NamedTuple):
    item: Item
    place: Place
    window: BookingWindow


@dataclass(frozen=True)
class StillToBook:
    """A journey or a hotel that the traveller named is taken to be booked."""

    plan: Plan
    places: PlanPlaces
    must_visits: Sequence[MustVisit]
    bookings: Sequence[Booking]
    now: datetime

    @property
    def reservations(self) -> tuple[Reservation, ...]:
        """The most urgent first."""
        journeys = filter(None, map(self._of_a_journey, self.plan.journeys))
        stays = filter(None, map(self._of_a_stay, self.plan.stays))
        return tuple(
            sorted(
                (*journeys, *stays, *self.of_the_stops),
                key=lambda each: (
                    _STATUSES_BY_URGENCY.index(each.status),
                    each.book_from if each.status == "not_yet" else each.book_by or self._today,
                    each.date,
                ),
            )
        )

    @property
    def of_the_stops(self) -> list[Reservation]:
        """Those of sights, shows and restaurants."""
        reservations = []
        for item, place, window in self._stops:
            terms = place.booking
            how, at = (terms.how_in(self.places.language), terms.opens_at) if terms else (None, None)
            reservations.append(self._reservation(item.name, window, how, at))
        return reservations

    def with_todays_warnings(self, warnings: Sequence[Finding]) -> tuple[Finding, ...]:
        """A plan's warnings are from the day it was made. These say what is late now, and nothing of what is booked."""
        late = (
            late_booking_warning(item, window, self._today, self.places.language)
            for item, _, window in self._stops
            if window.status(self._today) == "late"
        )
        to_book = {warning.item_id for warning in warnings if warning.code == "booking_required"}
        stops = ((item, day.date) for day in self.plan.days for item in day.stops if item.item_id in to_book)
        booked = {item.item_id for item, day in stops if self._is_booked(item, day)}
        others = (
            warning
            for warning in warnings
            if warning.code != "booking_late" and not (warning.code == "booking_required" and warning.item_id in booked)
        )
        return (*late, *others)

    @property
    def _today(self) -> date:
        return self.now.date()

    @cached_property
    def _stops(self) -> list[_StopToBook]:
        stops = []
        for day in self.plan.days:
            for item in day.items:
                place = self.places.place_of(item) if item.is_visit_or_restaurant else None
                window = place and booking_window(place, day.date, self.places.country_of(item.city))
                if place and window and not self._is_past(item.start) and not self._is_booked(item, day.date):
                    stops.append(_StopToBook(item, place, window))
        return stops

    def _is_past(self, moment: datetime) -> bool:
        zone = ZoneInfo(self.plan.timezone)
        return instant(moment, zone) < instant(self.now, zone)

    def _is_booked(self, item: Item, day: date) -> bool:
        catalog = self.places.catalog_in(item.city)
        names = self._names_on_tickets(item.city, day)
        places = (place for name in names for place in catalog.to_visit_called(name))
        return any(catalog.whole(place).place_id == item.place_id for place in places)

    def _names_on_tickets(self, city: str | None, day: date) -> Iterator[str]:
        for visit in self.must_visits:
            if visit.cost is not None and visit.date in (None, day):
                yield from filter(None, visit.any_of or [visit.place])
        for ticket in self.bookings:
            if ticket.kind == "ticket" and ticket.is_active and ticket.start.date() == day:
                name = known_name_on_a_ticket(ticket.name or "", self.places.catalog_in(city))
                yield from filter(None, [name or ticket.to])

    def _of_a_journey(self, journey: PlannedJourney) -> Reservation | None:
        leaves, language, gazetteer = journey.departure, self.places.language, self.places.gazetteer
        is_open = journey.source in _CHOSEN_BY_THE_SERVER and journey.mode in ("train", "flight")
        has_no_ticket = journey.source == "typical" and journey.cost == 0 and not journey.on_sale_from
        if not (is_open and leaves) or has_no_ticket or journey.cabin in LOCAL_TRAIN or self._is_past(leaves):
            return None
        what = journey.name or journey_mode_name(journey.mode, language).capitalize()
        ends = (journey.origin or journey.from_station, journey.destination or journey.to_station)
        name, day = f"{what} {' → '.join(filter(None, ends))}".strip(), leaves.date()
        city = gazetteer.find(journey.origin or "") or gazetteer.find(journey.destination or "")
        connections = gazetteer.connections if journey.mode == "train" else None
        if not (city and connections and (railway := connections.railway_in(city.country))):
            return self._reservation(name, BookingWindow(day, journey.on_sale_from))
        last_likely = day - timedelta(railway.notice_for(day, city.country))
        return self._reservation(
            name, BookingWindow(day, journey.on_sale_from, last_likely=last_likely), railway.how_in(language)
        )

    def _of_a_stay(self, stay: PlannedStay) -> Reservation | None:
        """Only over a public holiday."""
        nights, say = dates_from(stay.check_in, (stay.check_out - stay.check_in).days), self.places.language.say
        is_open = stay.source in _CHOSEN_BY_THE_SERVER and stay.check_in >= self._today
        if not (is_open and any(is_holiday(night, self.places.country_of(stay.city)) for night in nights)):
            return None
        name = stay.name if stay.source == "offer" else say(f"{stay.city}的酒店", f"Hotel in {stay.city}")
        how = say("假期房紧价高，先订可免费取消的。", "Rooms go early over a holiday; take one that can be cancelled.")
        return self._reservation(name, BookingWindow(stay.check_in), how)

    def _reservation(
        self, name: str, window: BookingWindow, how: str | None = None, at: str | None = None
    ) -> Reservation:
        status = window.status(self._today)
        return Reservation(
            name=name,
            date=window.day,
            book_from=window.opens,
            book_from_time=at if window.opens else None,
            book_by=None if status == "late" else window.book_by(self._today),
            status=status,
            how=how,
        )
