"""The basics of a trip's countries, of any one country, and the list of those that have some."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from tripwright.domain.core.dates_and_times import dates_from
from tripwright.domain.core.errors import NotFound
from tripwright.domain.core.language import Language
from tripwright.domain.places.abroad import is_abroad
from tripwright.domain.places.basics_page import BasicsPage, basics_page
from tripwright.domain.places.city import City, Gazetteer
from tripwright.domain.request.fields import Fields
from tripwright.domain.trip.trip import Trip
from tripwright.server.app import App, Call
from tripwright.server.services.cities_of_a_plan import CityOfAPlan, requirement_and_cities
from tripwright.server.services.find_plan import find_current_plan
from tripwright.server.services.load import load_trip
from tripwright.server.services.loaded_trip import city_named

TELL_OF_THE_BASICS = (
    " The traveller comes from abroad: offer the basics of paying, riding and ID, from the resource at `basics` or "
    "export_plan with document basics."
)
_DAYS_OF_HOLIDAYS = 365


def basics_uri(trip: Trip, app: App) -> str | None:
    """Only where the traveller is a visitor to a country that has basics."""
    cities = filter(None, (city_named(name, trip.cities, app.atlas) for name in trip.stated.cities))
    visited = (city.country for city in cities if _is_a_visitor(city, trip.stated, app.atlas.gazetteer))
    if any(country in app.atlas.basics.countries for country in visited):
        return f"tripwright://trips/{trip.trip_id}/basics"
    return None


class TripBasics(NamedTuple):
    """A page for each country, in travelling order."""

    language: Language
    abroad: list[BasicsPage]
    everywhere: list[BasicsPage]
    """Also for home, and for a city whose country is not known."""


async def basics_of_a_trip(call: Call, trip_id: str, plan_id: str | None) -> TripBasics:
    """It needs no plan. Without one, each city of a route has the whole trip's dates."""
    app = call.app
    async with app.store.reading() as transaction:
        trip = await load_trip(transaction, trip_id)
        current = await find_current_plan(transaction, trip, plan_id)
        whole, cities = await requirement_and_cities(transaction, trip, current, app)
    abroad = (c for c in cities if c.catalog.city and _is_a_visitor(c.catalog.city, whole, app.atlas.gazetteer))
    return TripBasics(whole.language, _pages(abroad, whole.language, app), _pages(cities, whole.language, app))


def _is_a_visitor(city: City, fields: Fields, gazetteer: Gazetteer) -> bool:
    home = gazetteer.country_of(fields.origin) if fields.origin else None
    return is_abroad(city, home, fields.language or Language.EN, fields.budget_currency)


def _pages(cities: Iterable[CityOfAPlan], language: Language, app: App) -> list[BasicsPage]:
    visits: dict[tuple[str | None, str], dict[date, Sequence[str]]] = {}
    for shown in cities:
        city = shown.catalog.city
        country, regions = (city.country, city.regions) if city and city.country else (None, ())
        name = _name_of(country, language, app) if country else shown.requirement.destination
        dates = [day.date for day in shown.days] or shown.requirement.dates
        visits.setdefault((country, name), {}).update(dict.fromkeys(dates, regions))
    return [basics_page(app.atlas.basics, country, name, visit, language) for (country, name), visit in visits.items()]


def basics_of_a_country(name: str, app: App) -> BasicsPage:
    """By its code or name, or that of a city, in the language of that name. It has the coming year's holidays.

    Raises:
        NotFound: for a name that is not known.
    """
    language, gazetteer = Language.of(name), app.atlas.gazetteer
    if not (country := name.upper() if gazetteer.in_country(name.upper()) else gazetteer.country_of(name)):
        raise NotFound("There is no page of basics by that name.", "tripwright://basics lists the countries.")
    year: Mapping[date, Sequence[str]] = dict.fromkeys(dates_from(app.today, _DAYS_OF_HOLIDAYS), ())
    return basics_page(app.atlas.basics, country, _name_of(country, language, app), year, language)


def countries_with_basics(app: App) -> Iterator[dict[str, str]]:
    for code, country in app.atlas.basics.countries.items():
        yield {"country": code, "zh": country.name.zh, "en": country.name.en, "uri": f"tripwright://basics/{code}"}


def _name_of(country: str, language: Language, app: App) -> str:
    """Its code, for a country that only a geocoder knows."""
    names = (name for name in app.atlas.gazetteer.names_of_country(country) if name != country)
    return next((name for name in names if Language.of(name) is language), country)
