"""A booked ticket as a must-visit at its hour, or as an event."""

from datetime import timedelta

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.dates_and_times import in_zone
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.plans.plan import Item
from tripwright.domain.request.field_types import Event, MustVisit
from tripwright.domain.request.fields import Fields

_WORDS_AFTER_THE_NAME = ("", "门票", "票", "tickets", "ticket", "entry")
_LONGEST_TIMED_VISIT_MINUTES = 240
ASSUMED_EVENT_MINUTES = 150


def _as_must_visit_or_event(ticket: Booking, brief: Brief) -> MustVisit | Event:
    """A sight's ticket that is valid for much longer than a visit takes leaves the hour open."""
    catalog = brief.catalog
    start, end = in_zone(ticket.start, brief.zone), in_zone(ticket.end, brief.zone)
    if not (title := ticket.name or ticket.to):
        raise InvalidArgument("A ticket needs the place that it is for.", "Pass the place as the booking's name or to.")
    name = known_name_on_a_ticket(title, catalog)
    place = catalog.whole(catalog.find(name or ticket.to or title))
    if name is None or place.kind != "sight":
        if ticket.end_unknown:
            end = start + timedelta(minutes=ASSUMED_EVENT_MINUTES)
        return Event(name=title, place=name or ticket.to or title, start=start, end=end, cost=ticket.cost)
    minutes = (end - start) // timedelta(minutes=1)
    latest = start
    is_untimed = minutes > max(2 * place.usual_minutes, _LONGEST_TIMED_VISIT_MINUTES)
    if is_untimed:
        latest = min(end - timedelta(minutes=place.shortest_minutes), start.replace(hour=23, minute=59))
    length = None if is_untimed or ticket.end_unknown else minutes
    hours = {"earliest": f"{start:%H:%M}", "latest": f"{latest:%H:%M}", "minutes": length}
    return MustVisit.model_validate({"place": name, "date": start.date(), "cost": ticket.cost} | hours)


def is_an_event(ticket: Booking, brief: Brief) -> bool:
    return isinstance(_as_must_visit_or_event(ticket, brief), Event)


def known_name_on_a_ticket(title: str, catalog: Catalog) -> str | None:
    bare = (title.removesuffix(word).strip() for word in _WORDS_AFTER_THE_NAME)
    return next((name for name in bare if name and catalog.matches(name)), None)


def is_ticket_for(item: Item, booking: Booking, catalog: Catalog) -> bool:
    """Whether the booking is a ticket to that visit, meal or event."""
    if booking.kind != "ticket" or not item.is_activity or booking.start.date() != item.start.date():
        return False
    title = booking.name or booking.to or ""
    if item.kind == "event":
        return item.name == title
    name = known_name_on_a_ticket(title, catalog)
    return name is not None and any(catalog.whole(place).place_id == item.place_id for place in catalog.named(name))


def _field_of(entry: MustVisit | Event) -> str:
    return "events" if isinstance(entry, Event) else "must_visit"


def _equal_but_for_place(entry: MustVisit | Event, other: MustVisit | Event) -> bool:
    """A saved requirement may have the place's id for its name."""
    return entry.model_dump(exclude={"place", "city"}) == other.model_dump(exclude={"place", "city"})


def add_ticket(stated: Fields, ticket: Booking, brief: Brief) -> Fields:
    entry = _as_must_visit_or_event(ticket, brief)
    field = _field_of(entry)
    return stated.model_copy(update={field: (*(getattr(stated, field) or ()), entry)})


def remove_ticket(stated: Fields, ticket: Booking, brief: Brief) -> Fields:
    entry = _as_must_visit_or_event(ticket, brief)
    field = _field_of(entry)
    others = tuple(other for other in getattr(stated, field) or () if not _equal_but_for_place(entry, other))
    return stated.model_copy(update={field: others or None})


def request_has_ticket(brief: Brief, ticket: Booking) -> bool:
    entry = _as_must_visit_or_event(ticket, brief)
    return any(_equal_but_for_place(entry, other) for other in getattr(brief.requirement, _field_of(entry)) or ())
