"""Fetching the legs of a candidate that was not the recommended one, once it is chosen."""

from typing import TYPE_CHECKING

from tripwright.domain.changes.select_candidate import check_still_holds
from tripwright.domain.core.errors import StaleVersion
from tripwright.domain.planning.solve_outcome import LEGS_NOT_FETCHED
from tripwright.domain.plans.plan import Plan
from tripwright.server import search_runner
from tripwright.server.app import Call
from tripwright.server.services.candidates import find_candidate
from tripwright.server.services.load import load_trip, load_trip_with_risks
from tripwright.server.services.lookup_results import TripLookup

if TYPE_CHECKING:
    from tripwright.domain.planning.planner import Planner


async def plan_on_fetched_legs(call: Call, trip_id: str, plan_id: str, found: TripLookup) -> Plan | None:
    """None if there is nothing to fetch, or no service to ask.

    Raises:
        StaleVersion: if the trip has changed under the candidate, or no repair of it fits the fetched times.
    """
    app = call.app
    if found.failure or not app.external.router:
        return None
    async with app.store.reading() as transaction:
        candidate = await find_candidate(transaction, await load_trip(transaction, trip_id), plan_id)
        if all(warning.code != LEGS_NOT_FETCHED for warning in candidate.plan.warnings):
            return None
        loaded = await load_trip_with_risks(transaction, trip_id, app, found)
    asked, facts = loaded.brief, loaded.facts
    if candidate.is_outdated_for(loaded.trip) or found.has_places:
        check_still_holds(candidate, asked, facts.offers, app.today)

    def job(planner: "Planner") -> Plan | None:
        from tripwright.domain.multi_city.candidate_legs import on_fetched_legs

        retimed = on_fetched_legs(candidate.plan, candidate.style, asked, facts.risks, planner)
        return retimed.candidate.plan if retimed else None

    if plan := await search_runner.run(job, call):
        return plan
    raise StaleVersion(
        f"{plan_id} was planned on estimates, and does not fit the travel times that have now been looked up.",
        f'Choose the recommended plan, or call solve_itinerary with styles: ["{candidate.style}"].',
    )
