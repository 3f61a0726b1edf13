"""Proposing the cities of a trip that names only a country or a region."""

from datetime import date

from tripwright.domain.core.language import Language, pluralise
from tripwright.domain.intake.normal_route import with_normal_route
from tripwright.domain.places.city import Gazetteer
from tripwright.domain.places.regions import Region
from tripwright.domain.request.defaults import with_defaults
from tripwright.domain.request.field_types import RouteCity
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark


def region_of(fields: Fields, gazetteer: Gazetteer) -> Region | None:
    """The region that the destination names. With its own zone or places, it is planned as if it were a city."""
    if fields.timezone or fields.only_supplied_places or not fields.destination:
        return None
    return gazetteer.find_region(fields.destination)


def with_proposed_route(
    before: Fields, after: Fields, gazetteer: Gazetteer, today: date, language: Language
) -> tuple[Fields, list[Remark]]:
    """`after`, with cities in place of a region, or in place of a proposal that was made for another length."""
    region = region_of(after, gazetteer)
    if not region and after.route == before.route:
        region = _proposed_for(before, gazetteer, today)
    if not region or not (days := _days_of(after, today)):
        return after, []
    route = _proposal(region, days, gazetteer, language)
    if route == after.route:
        return after, []
    any_order = after.any_order
    if any_order is None and (after.origin or any(end and end.place for end in (after.arrival, after.departure))):
        any_order = True
    proposed = after.model_copy(update={"route": route, "any_order": any_order if len(route) > 1 else None})
    name, cities = region.name_in(language), language.join((entry.city for entry in route), most=len(route))
    zh = f"{name}{days}天，建议去{cities}。这只是提议：可以说要加上或去掉哪座城市，或用 route 另给路线。"
    en = (
        f"For {pluralise(days, 'day')} in {name}, the proposal is {cities}. "
        "To change it, name a city to add or drop, or pass another route."
    )
    return with_normal_route(proposed, gazetteer), [Remark(field="route", message=language.say(zh, en))]


def _proposal(region: Region, days: int, gazetteer: Gazetteer, language: Language) -> tuple[RouteCity, ...]:
    """A night in each city. That also tells a proposal from the same cities as a traveller would list them."""
    cities = (gazetteer.by_id[city_id] for city_id in region.city_ids_for(days))
    return tuple(RouteCity(city=city.name_in(language), min_nights=1) for city in cities)


def _proposed_for(fields: Fields, gazetteer: Gazetteer, today: date) -> Region | None:
    if not fields.is_a_route or not (days := _days_of(fields, today)):
        return None
    for region in gazetteer.regions:
        if any(fields.route == _proposal(region, days, gazetteer, language) for language in Language):
            return region
    return None


def _days_of(fields: Fields, today: date) -> int | None:
    return with_defaults(fields, None, today)[0].days
