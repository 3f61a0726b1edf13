"""The itinerary as iCalendar. Each event keeps its UID, so that a later version updates it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from icalendar import Alarm, Calendar, Event

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.bookings.ticket_time_zones import city_of_station
from tripwright.domain.core.base_model import one_line
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.plans.journey_and_stay_words import journey_words
from tripwright.domain.plans.plan import Day, Item, Plan, PlannedJourney, PlannedStay
from tripwright.server.display.displayed_plan import DisplayedPlan
from tripwright.server.display.stretches import stretches_of, way_home
from tripwright.server.exports.bookings import booking_line, bookings_beside_the_plan, tickets_for
from tripwright.server.exports.item_details import items_of_journeys_and_stays, notes_on, price_of, way_to
from tripwright.server.exports.reminders import reminder_of, reservations_by_key

_KINDS = ("arrival", "visit", "meal", "event", "departure")

_Properties = dict[str, Any]


def as_calendar(displayed: DisplayedPlan, earlier: Sequence[DisplayedPlan], now: datetime) -> str:
    """What only `earlier` versions have is there as cancelled, since a calendar deletes nothing by itself."""
    calendar = Calendar()
    for name, value in (("prodid", "-//Tripwright//EN"), ("version", "2.0"), ("x-wr-calname", displayed.title)):
        calendar.add(name, value)
    calendar.add("x-wr-caldesc", one_line(" | ".join((displayed.all_in, *displayed.route_words.lines))))
    current = dict(_events_of(displayed, now))
    events = {key: describe for version in earlier for key, describe in _events_of(version, now)} | current
    starts = []
    for key, describe in events.items():
        properties: _Properties = {"status": "CONFIRMED" if displayed.version else "TENTATIVE"}
        properties |= describe()
        if displayed.is_cancelled or key not in current:
            properties |= {"status": "CANCELLED", "alarms": ()}
        calendar.add_component(_event(key, properties | {"dtstamp": now.astimezone(UTC)}, displayed))
        starts.append(properties["dtstart"].date())
    dates = starts or [displayed.plan.days[0].date]
    calendar.add_missing_timezones(min(dates) - timedelta(days=366), max(dates) + timedelta(days=366))
    return bytes(calendar.to_ical()).decode()


def _events_of(displayed: DisplayedPlan, now: datetime) -> Iterator[tuple[str, Callable[[], _Properties]]]:
    """By key. Each is described on demand, since most of an earlier version's are never written."""
    plan = displayed.plan
    for day in plan.days:
        yield from ((i.item_id, partial(_of_an_item, i, day, displayed)) for i in day.items if i.kind in _KINDS)
    for key, journey in _journeys_by_key(plan):
        yield key, partial(_of_a_journey, journey, displayed)
    stays = ((item, part) for item, part in items_of_journeys_and_stays(plan) if isinstance(part, PlannedStay))
    for number, (item, stay) in enumerate(stays, 1):
        if stay.source != "typical":
            yield f"stay{number}", partial(_of_a_stay, stay, item, displayed)
    for booking in bookings_beside_the_plan(displayed):
        yield f"booking{booking.booking_id}", partial(_of_a_booking, booking, displayed)
    for key, reservation in reservations_by_key(displayed):
        yield key, partial(reminder_of, reservation, displayed, now)


def _journeys_by_key(plan: Plan) -> Iterator[tuple[str, PlannedJourney]]:
    """A journey has no id, so it goes by its place in the trip: `journey1` leads to the first city."""
    keyed = {f"journey{number}": each.way_in for number, each in enumerate(stretches_of(plan), 1)}
    for key, journey in (keyed | {"journeyhome": way_home(plan)}).items():
        if journey and (journey.departure or journey.arrival):
            yield key, journey


def _event(key: str, properties: _Properties, displayed: DisplayedPlan) -> Event:
    event = Event()
    event.add("uid", f"{displayed.trip_id}-{key}@tripwright")
    # An unsaved plan comes between the saved version and the next.
    event.add("sequence", 2 * displayed.version if displayed.version else 2 * displayed.saved_version + 1)
    for before in properties.pop("alarms", ()):
        alarm = Alarm()
        for name, value in (("action", "DISPLAY"), ("description", properties["summary"]), ("trigger", -before)):
            alarm.add(name, value)
        event.add_component(alarm)
    for name, value in properties.items():
        if value is not None:
            event.add(name, value)
    return event


def _of_an_item(item: Item, day: Day, displayed: DisplayedPlan) -> _Properties:
    plan, words, link = displayed.plan, displayed.words, displayed.link(item)
    tickets = (booking_line(ticket, displayed) for ticket in tickets_for(item, displayed))
    way, cost = way_to(item, displayed), price_of(item, displayed)
    trip_zone = ZoneInfo(plan.timezone)
    zone = displayed.zone_of(item.city) or trip_zone
    return {
        "summary": one_line(words.headline(item, day)),
        "dtstart": _zoned(item.start, trip_zone, zone),
        "dtend": _zoned(item.end, trip_zone, zone) if item.end != item.start else None,
        "location": _location(item, displayed),
        "geo": (item.lat, item.lon) if link else None,
        "url": link,
        "description": _description(
            way, cost, *tickets, notes_on(item, displayed), link, " · ".join(displayed.sources)
        ),
    }


def _of_a_journey(journey: PlannedJourney, displayed: DisplayedPlan) -> _Properties:
    """Each end is in its own zone. With only one end known, it is an event at that moment."""
    plan, route = displayed.plan, displayed.route_words
    trip_zone = ZoneInfo(plan.timezone)
    ends = [
        _zoned(moment, trip_zone, displayed.zone_of(city) or (UTC if moment.tzinfo else trip_zone))
        for moment, city in ((journey.departure, journey.origin), (journey.arrival, journey.destination))
        if moment
    ]
    say, what = displayed.language.say, journey_words(journey, plan.currency, displayed.language).what
    summary = f"{route.ends(journey)} · {what}"
    if journey.source == "typical":
        summary += say("（一般时刻，未预订）", " (typical times, not booked)")
    station = journey.from_station if journey.departure else journey.to_station
    return {
        "summary": one_line(summary),
        "dtstart": ends[0],
        "dtend": ends[-1] if ends[-1].timestamp() > ends[0].timestamp() else None,
        "location": one_line(station) if station else None,
        "description": _description(route.line(journey), route.clock_change(journey)),
    } | _tentative_unless_booked(journey)


def _of_a_stay(stay: PlannedStay, item: Item, displayed: DisplayedPlan) -> _Properties:
    """An event at the moment of first being there."""
    language, route, trip_zone = displayed.language, displayed.route_words, ZoneInfo(displayed.plan.timezone)
    say, last_day = language.say, language.day(stay.check_out)
    summary = say("住宿：", "Stay: ") + f"{stay.name} · {route.nights((stay.check_out - stay.check_in).days)}"
    if stay.source == "offer":
        summary += say("（未预订）", " (not booked)")
    link = displayed.link(item) if item.kind == "lodging" else None
    return {
        "summary": one_line(summary),
        "dtstart": _zoned(item.start, trip_zone, displayed.zone_of(item.city) or trip_zone),
        "location": _location(item, displayed) if link else None,
        "url": link,
        "description": _description(route.line(stay), say(f"{last_day}退房。", f"Check out on {last_day}."), link),
    } | _tentative_unless_booked(stay)


def _of_a_booking(booking: Booking, displayed: DisplayedPlan) -> _Properties:
    """Each end is on the clock of its station's city, or failing that of the other end's."""
    stations = (booking.from_, booking.to) if booking.is_a_journey else ()
    cities = filter(None, (city_of_station(station, displayed.catalog.gazetteer) for station in stations))
    own = displayed.zone_of(booking.city) or ZoneInfo(displayed.plan.timezone)
    zones = [ZoneInfo(city.timezone) for city in cities] or [own]
    start, end = _zoned(booking.start, zones[0], zones[0]), _zoned(booking.end, zones[-1], zones[-1])
    return {
        "summary": one_line(booking.label(displayed.language)),
        "dtstart": start,
        "dtend": end if not booking.end_unknown and end.timestamp() > start.timestamp() else None,
        "location": one_line((booking.from_ if booking.is_a_journey else booking.to) or "") or None,
        "description": _description(booking_line(booking, displayed)),
    }


def _tentative_unless_booked(part: PlannedJourney | PlannedStay) -> _Properties:
    return {"status": "TENTATIVE"} if part.source in ("typical", "offer") else {}


def _location(item: Item, displayed: DisplayedPlan) -> str | None:
    """As a local map or driver knows it."""
    place = displayed.place_of(item)
    return (
        one_line(displayed.catalog_of(item).local_name_of(place) or place.name_in(displayed.language))
        if place
        else None
    )


def _description(*notes: str | None) -> str:
    return "\n".join(one_line(note) for note in notes if note)


def _zoned(moment: datetime, trip_zone: ZoneInfo, zone: tzinfo) -> datetime:
    """In the hour that a clock change repeats, only UTC says which is meant."""
    zoned = datetime.fromtimestamp(60 * instant(moment, trip_zone), zone)
    return zoned if zoned.utcoffset() == zoned.replace(fold=1 - zoned.fold).utcoffset() else zoned.astimezone(UTC)
