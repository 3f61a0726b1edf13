"""select_candidate: save the first version, or preview another plan in the saved one's place."""

from tripwright.domain.changes.change_summary import Changes
from tripwright.domain.changes.commit import commit_selection
from tripwright.domain.changes.proposal import PlanChange
from tripwright.domain.changes.select_candidate import (
    changed_by_fetched_legs,
    check_still_holds,
    content_from,
    propose_replacement,
    why_selected,
)
from tripwright.domain.core.base_model import Name
from tripwright.domain.plans.plan import Plan
from tripwright.domain.ports import Transaction
from tripwright.server.app import Call
from tripwright.server.services.basics import TELL_OF_THE_BASICS, basics_uri
from tripwright.server.services.candidate_legs import plan_on_fetched_legs
from tripwright.server.services.candidates import find_candidate
from tripwright.server.services.commit import save_commit
from tripwright.server.services.load import load_saved, load_trip_in_full
from tripwright.server.services.lookup_results import TripLookup
from tripwright.server.services.place_lookup import look_up_trip_places
from tripwright.server.services.preview import preview_proposal
from tripwright.server.services.preview_views import ResultWithPreview
from tripwright.server.services.replay import IdempotentRequest, TripResult, WriteArguments
from tripwright.server.services.submissions import reasons_to_submit

_NEXT = {
    "committed": "The plan is saved; from now on change it with preview_edit, and use lock_items for what is booked.",
    "blocked": "It breaks a lock or a booking: solve again, or first get the relaxation's edits approved.",
}


class SelectArguments(WriteArguments):
    trip_id: Name
    plan_id: Name


class SelectResult(ResultWithPreview, TripResult):
    status: str
    version: int | None = None
    basics: str | None = None
    """For a visitor from abroad, the uri of the basics of the trip's countries."""


async def select_candidate(call: Call, arguments: SelectArguments) -> SelectResult:
    request = IdempotentRequest(arguments, SelectResult)
    if earlier := await request.replayed(call.app.store):
        return earlier
    found = await look_up_trip_places(call, arguments.trip_id)
    retimed = await plan_on_fetched_legs(call, arguments.trip_id, arguments.plan_id, found)
    return await request.once(call.app, lambda transaction: _select(transaction, arguments, call, found, retimed))


async def _select(
    transaction: Transaction, arguments: SelectArguments, call: Call, found: TripLookup, retimed: Plan | None
) -> SelectResult:
    """`retimed` is the candidate's plan on legs that have just been fetched."""
    app = call.app
    loaded = await load_trip_in_full(transaction, arguments.trip_id, app, found)
    trip = loaded.trip
    candidate = await find_candidate(transaction, trip, arguments.plan_id)
    brief, retiming_note = loaded.brief, ""
    if retimed:
        retiming_note = changed_by_fetched_legs(candidate.plan, retimed, brief.language)
        candidate = candidate.model_copy(update={"plan": retimed})
    places = {place_id for facts in loaded.known.values() for place_id in facts.catalog.places}
    if found.failure and any(i.is_visit_or_restaurant and i.place_id not in places for i in candidate.plan.all_items()):
        raise found.failure
    # A service's places may have changed without the trip's revision showing it.
    if candidate.is_outdated_for(trip) or found.has_places:
        check_still_holds(candidate, brief, loaded.facts.offers, app.today)
    saved = await load_saved(transaction, trip, app) if trip.version else None
    content = content_from(candidate, trip.stated, brief, saved, app.today)
    why = why_selected(candidate, brief.language) + retiming_note
    if saved or await reasons_to_submit(transaction, trip, content, app):
        await transaction.save_trip(trip)
        if saved:
            saved = await load_saved(transaction, trip, app, also=[content])
            answer = propose_replacement(saved, content, why, brief.language)
        else:
            answer = PlanChange(content=content, changes=Changes.of(None, content.plan), why=why)
        view = await preview_proposal(transaction, answer, trip, saved, app)
        return SelectResult(
            trip_id=trip.trip_id, status=view.status, preview=view, next=_NEXT.get(view.status, view.next_step)
        )
    await save_commit(transaction, commit_selection(trip, content, why, app.now()), call.run)
    basics = basics_uri(trip, app)
    step = _NEXT["committed"] + (TELL_OF_THE_BASICS if basics else "")
    if retiming_note:
        step += f" Tell the traveller this, and show the saved plan (get_plan): {retiming_note.strip()}"
    return SelectResult(trip_id=trip.trip_id, status="committed", version=1, basics=basics, next=step)
