"""Which cities a trip has once a statement's text and fields are laid over the earlier ones."""

from collections.abc import Iterator

from tripwright.domain.core.language import Language
from tripwright.domain.intake.normal_route import with_normal_route
from tripwright.domain.intake.propose_route import region_of
from tripwright.domain.places.city import City, Gazetteer
from tripwright.domain.request.city_key import key_of_city
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark


def patched_cities(before: Fields, patch: Fields, gazetteer: Gazetteer) -> Fields:
    """Only `destination` and `route`. A patch's destination replaces a route, unless it is the route's first city."""
    given = with_normal_route(patch, gazetteer)
    destination = given.destination or before.destination
    if given.route or patch.route is not None:
        return Fields(destination=destination, route=given.route)
    if before.route and key_of_city(destination or "", gazetteer) == key_of_city(before.route[0].city, gazetteer):
        return Fields(destination=before.route[0].city, route=before.route)
    return Fields(destination=destination)


def with_cities(fields: Fields, cities: Fields) -> Fields:
    return fields.model_copy(update={"destination": cities.destination, "route": cities.route})


def without_a_covering_region(fields: Fields, text: Fields, gazetteer: Gazetteer) -> Fields:
    """The host's "China" does not overrule the Chinese cities that the text lists."""
    cities = [gazetteer.find(name) for name in text.cities]
    is_covered = all(city and gazetteer.lies_in(city, fields.destination or "") for city in cities)
    if text.route and is_covered and region_of(fields, gazetteer):
        return fields.model_copy(update={"destination": None})
    return fields


def cities_in(fields: Fields, gazetteer: Gazetteer) -> list[City | None]:
    """For a region, all that may be proposed. None stands for a city that is not listed, or not named yet."""
    if region := region_of(fields, gazetteer):
        return list(gazetteer.cities_of(region))
    return [gazetteer.find(name) for name in fields.cities or [""]]


def remarks_on_cities(
    text: Fields, fields: Fields, used: Fields, gazetteer: Gazetteer, language: Language
) -> Iterator[Remark]:
    """Names the cities that a statement gives and the trip does not take, and a route that only its text gives."""
    keys = {key_of_city(name, gazetteer) for name in used.cities}
    named = [*(text.cities if text.route or used.route else ()), fields.destination or ""]
    if unused := language.join(
        name for name in named if gazetteer.find(name) and key_of_city(name, gazetteer) not in keys
    ):
        zh = f"城市以 fields 为准，没有安排{unused}。要去的话，请写进 route。"
        en = f"The fields decide the cities, so these are left out: {unused}. To go there, list them in route."
        yield Remark(field="route", message=language.say(zh, en))
    elif fields.destination and text.route and used.route == text.route:
        cities = language.join(used.cities, most=len(used.cities))
        zh, en = f"文字里有多座城市，已采用：{cities}。", f"The text names several cities, which are used: {cities}."
        yield Remark(field="route", message=language.say(zh, en))
