"""A booked train or flight as the trip's arrival or departure."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.brief.arrival_departure import known_terminus_name, terminus_name
from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.dates_and_times import in_zone, instant, local, round_up
from tripwright.domain.core.money import ZERO, total
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.names import name_key
from tripwright.domain.places.place import TERMINUS_KINDS
from tripwright.domain.request.field_types import Transfer, TripEnd
from tripwright.domain.request.fields import Fields

# A journey with no arrival time is given this long, and more for each hour between its two clocks.
_ASSUMED_JOURNEY_MINUTES = 180
_MINUTES_FOR_EACH_HOUR_OF_ZONE = 70
_LONGEST_JOURNEY = timedelta(hours=36)


def trip_end_of(journey: Booking, brief: Brief) -> TripEnd | None:
    """The end of the trip that a journey is, by its stations or else its time. None for one between other cities."""
    if journey.assumed_end:
        return None if journey.assumed_end == "neither" else journey.assumed_end
    return end_by_name(journey, brief) or _end_by_the_rule_of_release_0_1(journey, brief)


def end_by_name(journey: Booking, brief: Brief) -> TripEnd | None:
    """By the one station that is in the city, or by the only one named being at home."""
    ends_here, starts_here = (stops_here(journey, name, brief.catalog) for name in (journey.to, journey.from_))
    if ends_here != starts_here:
        return "arrival" if ends_here else "departure"
    if not journey.to and is_at_home(journey.from_, brief):
        return "arrival"
    return "departure" if not journey.from_ and is_at_home(journey.to, brief) else None


def _end_by_the_rule_of_release_0_1(journey: Booking, brief: Brief) -> TripEnd | None:
    """Release 0.1.0 stored no `assumed_end`, and its plans were made by this rule."""
    to, from_ = journey.to, journey.from_
    if to and from_ and not is_in_the_city(to, brief.catalog) and not (to.isupper() or from_.isupper()):
        return None if brief.catalog.guide else end_nearest_in_time(journey, brief)
    if is_at_home(from_, brief) != is_at_home(to, brief):
        return "arrival" if is_at_home(from_, brief) else "departure"
    return end_nearest_in_time(journey, brief)


def end_nearest_in_time(journey: Booking, brief: Brief) -> TripEnd:
    middle = (brief.frames[0].opens + brief.frames[-1].closes) / 2
    return "arrival" if instant(journey.end, brief.zone) < middle else "departure"


def is_in_the_city(name: str | None, catalog: Catalog) -> bool:
    cities = catalog.city.names if catalog.city else ()
    return name is not None and bool(catalog.matches(name) or name_key(name).startswith(tuple(map(name_key, cities))))


def is_a_stop_in_the_city(name: str | None, catalog: Catalog, *, by_air: bool) -> bool:
    """Of a station or an airport."""
    return bool(name and known_terminus_name(name, catalog, by_air=by_air)) or is_in_the_city(name, catalog)


def stops_here(journey: Booking, name: str | None, catalog: Catalog) -> bool:
    return is_a_stop_in_the_city(name, catalog, by_air=journey.kind == "flight")


def is_at_home(name: str | None, brief: Brief) -> bool:
    origin = brief.requirement.origin
    return bool(name and origin and name_key(name).startswith(name_key(origin)))


def station_at(journey: Booking, end: TripEnd) -> str | None:
    """The one that is in the city if the journey is that end of the trip."""
    return journey.to if end == "arrival" else journey.from_


def time_at(journey: Booking, end: TripEnd, brief: Brief) -> datetime:
    """When the journey reaches or leaves the city, if it is that end of the trip."""
    if end == "arrival" and journey.end_unknown:
        return _assumed_arrival(journey, brief)
    return in_zone(journey.end if end == "arrival" else journey.start, brief.zone)


def _assumed_arrival(journey: Booking, brief: Brief) -> datetime:
    """By the planned length, or the stated time if it could end then. Else a guess. The preview names it."""
    leaves, stated = in_zone(journey.start, brief.zone), brief.frames[0].arrival
    start = instant(leaves, brief.zone)
    if chosen := brief.ends["arrival"].chosen:
        if chosen.mode == journey.kind:
            return local(round_up(start + chosen.minutes), brief.zone)
    elif stated and timedelta() < timedelta(minutes=stated.time - start) <= _LONGEST_JOURNEY:
        return local(stated.time, brief.zone)
    hours = abs(leaves.replace(tzinfo=None) - journey.start.replace(tzinfo=None)) / timedelta(hours=1)
    minutes = _ASSUMED_JOURNEY_MINUTES + min(hours, abs(24 - hours)) * _MINUTES_FOR_EACH_HOUR_OF_ZONE
    return local(round_up(start + minutes), brief.zone)


def _station_in_the_city(journey: Booking, end: TripEnd, stated: Fields, catalog: Catalog) -> str:
    named, by_air = station_at(journey, end), journey.kind == "flight"
    before = getattr(getattr(stated, end), "place", None)
    if named and journey.assumed_end and catalog.guide:
        mentioned = catalog.named_within(named)
        named = mentioned.name_in(catalog.language) if mentioned and mentioned.kind in TERMINUS_KINDS else None
    return terminus_name(named or before, catalog, by_air=by_air)


def add_journey(stated: Fields, journey: Booking, active: Sequence[Booking], brief: Brief) -> Fields:
    """The trip's dates follow it. A party may have booked one train in several orders."""
    if (end := trip_end_of(journey, brief)) is None:
        return stated
    time = time_at(journey, end, brief)
    same_direction = (other for other in active if other.is_a_journey and trip_end_of(other, brief) == end)
    fares = [other.cost for other in same_direction if time_at(other, end, brief) == time]
    place = _station_in_the_city(journey, end, stated, brief.catalog)
    transfer = Transfer(
        place=place, time=time, cost=None if set(fares) == {None} else total(fares), cabin=journey.cabin
    )
    return stated.model_copy(
        update={end: transfer, "start_date" if end == "arrival" else "end_date": time.date(), "days": None}
    )


def remove_journey(stated: Fields, journey: Booking, brief: Brief) -> Fields:
    """The plan still arrives or leaves then, at no known fare."""
    if (end := trip_end_of(journey, brief)) and (transfer := getattr(stated, end)):
        return stated.model_copy(update={end: transfer.model_copy(update={"cost": None, "cabin": None})})
    return stated


def request_has_journey(brief: Brief, journey: Booking) -> bool:
    if (end := trip_end_of(journey, brief)) is None:
        return True
    terminus, fare = brief.ends[end].terminus, brief.ends[end].fare
    is_counted = (fare or ZERO) >= (journey.cost or ZERO)
    return bool(terminus and terminus.time == instant(time_at(journey, end, brief), brief.zone) and is_counted)
