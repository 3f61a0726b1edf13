"""The traveller's home city, and the usual ways between it and the trip's that the request allows."""

from tripwright.domain.brief.arrival_departure import find_terminus
from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.units import JourneyMode
from tripwright.domain.places.city import City, Gazetteer
from tripwright.domain.places.typical_services import TypicalService, typical_services
from tripwright.domain.request.field_types import TripEnd
from tripwright.domain.request.fields import Fields


def home_of(brief: Brief) -> City | None:
    return brief.catalog.gazetteer.find(brief.requirement.origin) if brief.requirement.origin else None


def own_currency_of(fields: Fields, gazetteer: Gazetteer) -> str | None:
    """The budget's, or else that of home."""
    home = gazetteer.find(fields.origin) if fields.origin else None
    return fields.budget_currency or (home.currency if home else None)


def modes_asked_for(end: TripEnd, brief: Brief) -> tuple[JourneyMode, ...]:
    """By that end's mode, or else its station or airport, or else `travel_by`. Empty if any will do."""
    stated, travel_by = brief.ends[end].stated, brief.requirement.travel_by or ()
    if stated and stated.mode:
        return (stated.mode,)
    if stated and stated.place:
        if find_terminus(stated.place, None, brief.catalog).kind == "airport":
            return ("flight",)
        return tuple(mode for mode in travel_by if mode != "flight") or ("train",)
    return travel_by


def usual_services(end: TripEnd, brief: Brief) -> list[TypicalService]:
    city, home, asked = brief.catalog.city, home_of(brief), modes_asked_for(end, brief)
    services = typical_services(city, home, brief.catalog.gazetteer) if city and home else []
    return [service for service in services if (service.mode in asked if asked else service.is_usual)]
