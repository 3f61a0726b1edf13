"""What a trip's requirement and plan say about packing for it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.packing.climate import expected_weather, extremes_of
from tripwright.domain.packing.packing_rules import Circumstances, WayOfTravel
from tripwright.domain.places.abroad import is_abroad
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import City, LocatedCity
from tripwright.domain.places.climate import Climate
from tripwright.domain.places.tags import tag_for
from tripwright.domain.plans.plan import Day
from tripwright.domain.request.field_types import Entries
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.weather.forecast import Period

_WAY_OF_TERMINUS: dict[str, WayOfTravel] = {"station": "rail", "airport": "air"}
_USUAL_WAYS_ABROAD: tuple[WayOfTravel, ...] = ("air",)
_USUAL_WAYS_AT_HOME: tuple[WayOfTravel, ...] = ("air", "rail")


class PackingHints(Model):
    """What the trip itself does not say."""

    travel_by: Entries[WayOfTravel] = Field((), description="Default: from the arrival and departure")
    laundry: bool = Field(False, description="Whether clothes can be washed")
    activities: Entries[Name] = Field((), description="Beyond the plan's: swimming, hiking, running, skiing, formal")
    altitude_meters: int | None = Field(None, ge=-500, le=9000, description="The highest point; default the city's")
    abroad: bool | None = Field(None, description="Default: from the origin")


def circumstances_of(
    requirement: Requirement,
    days: Sequence[Day],
    catalog: Catalog,
    home: City | None,
    periods: Sequence[Period],
    hints: PackingHints,
) -> Circumstances:
    city = catalog.city
    children, seniors = requirement.children or 0, requirement.seniors or 0
    climate = city.climate if city else None
    altitude = _known_altitude(city, climate) if hints.altitude_meters is None else hints.altitude_meters
    # A budget's currency is too weak a sign to leave a passport at home on.
    is_visiting = is_abroad(city, home.country if home else None, requirement.language)
    abroad = is_visiting if hints.abroad is None else hints.abroad
    lat = catalog.centre[0] if catalog.centre else _rough_latitude(requirement.timezone)
    return Circumstances(
        days=requirement.days,
        people={
            "traveller": requirement.travelers,
            "adult": requirement.travelers - children,
            "child": children,
            "senior": seniors,
            "party": 1,
        },
        youngest=min(requirement.child_ages or (), default=None),
        places=_place_names_by_tag(days, catalog, hints.activities),
        purpose=requirement.purpose or "leisure",
        altitude=altitude,
        weather=expected_weather(requirement.dates, periods, requirement.zone, climate, lat, altitude or 0),
        laundry=hints.laundry,
        ways=frozenset(
            hints.travel_by
            or _ways_of_travel(requirement, days, catalog)
            or (_USUAL_WAYS_ABROAD if abroad else _USUAL_WAYS_AT_HOME)
        ),
        countries=frozenset([city.country] if city else ()),
        abroad=abroad,
        most_walk_meters=max((day.walk_meters for day in days), default=0),
    )


def of_the_whole_trip(cities: Sequence[Circumstances], days: int) -> Circumstances:
    """One suitcase has to do for the coldest, the hottest and the highest of them."""
    places: defaultdict[str, list[str]] = defaultdict(list)
    for tag, names in (entry for city in cities for entry in city.places.items()):
        places[tag] += (name for name in names if name not in places[tag])
    return replace(
        cities[0],
        days=days,
        places=dict(places),
        altitude=max((city.altitude for city in cities if city.altitude is not None), default=None),
        weather=extremes_of([city.weather for city in cities]),
        ways=frozenset().union(*(city.ways for city in cities)),
        countries=frozenset().union(*(city.countries for city in cities)),
        abroad=any(city.abroad for city in cities),
        most_walk_meters=max(city.most_walk_meters for city in cities),
    )


def _known_altitude(city: City | None, climate: Climate | None) -> int | None:
    if climate:
        return climate.altitude
    return city.altitude if isinstance(city, LocatedCity) else None


def _rough_latitude(zone: str) -> float:
    return -33 if zone.startswith(("Australia/", "Pacific/Auckland", "America/Argentina", "America/Santiago")) else 35


def _place_names_by_tag(days: Sequence[Day], catalog: Catalog, activities: Sequence[str]) -> dict[str, list[str]]:
    named: defaultdict[str, list[str]] = defaultdict(list, {tag_for(word): [word] for word in activities})
    for item in (item for day in days for item in day.items if item.is_visit_or_restaurant):
        if place := catalog.places.get(item.place_id or ""):
            for tag in place.tags:
                named[tag].append(item.name)
    return dict(named)


def _ways_of_travel(requirement: Requirement, days: Sequence[Day], catalog: Catalog) -> list[WayOfTravel]:
    names = [item.place_id for day in days for item in day.items if item.kind in ("arrival", "departure")]
    names += [transfer.place for transfer in (requirement.arrival, requirement.departure) if transfer]
    kinds = [place.kind for name in filter(None, names) for place in catalog.matches(name)]
    ways = [_WAY_OF_TERMINUS[kind] for kind in kinds if kind in _WAY_OF_TERMINUS]
    return [*ways, "car"] if requirement.drives else ways
