"""A plan's requirement and catalog in each of its cities, for its page, its packing list and its basics."""

from itertools import zip_longest
from typing import NamedTuple

from tripwright.domain.core.errors import WrongState
from tripwright.domain.multi_city.current_facts import facts_for
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.plans.plan import Day
from tripwright.domain.ports import Transaction
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.trip.trip import Trip
from tripwright.server.app import App
from tripwright.server.services.find_plan import NamedPlan
from tripwright.server.services.load import (
    load_facts,
    requirement_of,
)


class CityOfAPlan(NamedTuple):
    """A stage of a plan. With no plan, a city over the whole trip's dates."""

    requirement: Requirement
    catalog: Catalog
    days: tuple[Day, ...]


async def requirement_and_cities(
    transaction: Transaction, trip: Trip, named: NamedPlan | None, app: App
) -> tuple[Requirement, list[CityOfAPlan]]:
    """Of a version or a preview, or else of the trip as it is stated current.

    Raises:
        WrongState: if the trip lacks a city or dates.
    """
    content = named.content if named else None
    stated, stages = content.stated if content else trip.stated, named.plan.stages if named else ()
    whole = requirement_of(trip, app, stated)
    if not (whole.destination and whole.timezone and whole.start_date and whole.days):
        raise WrongState("The trip has no city or no dates yet.", "Answer its questions through parse_requirement.")
    requests = [stage.stated for stage in stages] or [stated]
    if not named and stated.is_a_route:
        requests = [whole.model_copy(update={"destination": name, "route": None}) for name in stated.cities]
    known = await load_facts(transaction, trip, requests, app.atlas)
    bases = (content.stage_bases or (content.basis,)) if content else ()
    plans = named.plan.in_each_city if named else ()
    cities = []
    for request, plan in zip_longest(requests, plans):
        current = facts_for(request, known).catalog
        own = (basis for each, basis in zip(requests, bases, strict=False) if each.destination == request.destination)
        places = [
            *{place.place_id: place for basis in own for place in basis.places}.values(),
            *current.supplied.values(),
        ]
        catalog = Catalog(
            current.city, current.guide, places, current.language, found=current.found, gazetteer=current.gazetteer
        )
        requirement = Requirement.model_construct(**dict(requirement_of(trip, app, request)))
        cities.append(CityOfAPlan(requirement, catalog, plan.days if plan else ()))
    return Requirement.model_construct(**dict(whole)), cities
