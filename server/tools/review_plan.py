"""review_plan: the evidence about a plan and its scores, and the trial of a critique."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from anyio import to_thread
from pydantic import Field

from tripwright.domain.brief.brief import Brief
from tripwright.domain.changes.change_summary import Changes
from tripwright.domain.changes.saved_plan import SavedPlan
from tripwright.domain.changes.select_candidate import check_still_holds, content_from
from tripwright.domain.changes.stage_contents import stages_of
from tripwright.domain.changes.version import Version, VersionContent
from tripwright.domain.changes.version_facts import brief_for_no_change
from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.errors import StaleVersion, WrongState
from tripwright.domain.multi_city.trip_stages import briefs_of_a_candidate
from tripwright.domain.planning.score import Score
from tripwright.domain.ports import Transaction
from tripwright.domain.review.critique import Critique, Refusal, check_citations
from tripwright.domain.review.evidence import Evidence, collect_evidence, evidence_prefix, score_of_the_trip
from tripwright.domain.trip.trip import Locks, Trip
from tripwright.server import search_runner
from tripwright.server.app import Call
from tripwright.server.services.candidates import find_candidate, save_candidates_of
from tripwright.server.services.find_plan import NamedPlan, find_plan
from tripwright.server.services.load import load_saved, load_trip, load_trip_with_risks
from tripwright.server.services.place_lookup import look_up_trip_places
from tripwright.server.services.preview import preview_proposal
from tripwright.server.services.preview_views import NEXT_AFTER_A_PREVIEW, ResultWithPreview
from tripwright.server.services.replay import IdempotentRequest, TripResult, WriteArguments
from tripwright.server.services.result_size import Shrink, fitted_by, offset_of

if TYPE_CHECKING:
    from tripwright.domain.planning.planner import Planner
    from tripwright.domain.review.try_critique import Trial

_NEXT = {
    "reviewed": "If you see a weakness, call again with a critique that cites evidence ids and proposes one change.",
    "refused": "The plan is unchanged; a change that the traveller wants all the same goes through preview_edit.",
    "candidate": "The change made a better candidate, `new_plan_id`: show it with get_plan.",
    "preview": NEXT_AFTER_A_PREVIEW["pending"],
}


class ReviewArguments(WriteArguments):
    trip_id: Name
    plan_id: Name | None = Field(None, description="Default: the saved plan, else the recommended")
    critique: Critique | None = None
    cursor: Name | None = None


class CritiqueOutcome(Model):
    accepted: tuple[str, ...]
    """The dimensions of the critique's points: all of them, or none."""
    refused: tuple[Refusal, ...]
    scores_after: Score | None = None


class ReviewResult(ResultWithPreview, TripResult):
    status: str
    plan_id: str
    scores: Score
    evidence: tuple[Evidence, ...] | None = None
    next_cursor: str | None = None
    critique: CritiqueOutcome | None = None
    new_plan_id: str | None = None
    diff: Changes | None = None

    def page(self, offset: int) -> Self:
        evidence = self.evidence or ()

        def first(result: Self, count: int) -> Self:
            end = offset + count
            cursor = str(end) if end < len(evidence) else None
            return result.model_copy(update={"evidence": evidence[offset:end], "next_cursor": cursor})

        return fitted_by(first(self, len(evidence)), Shrink(first, most=len(evidence) - offset, least=1))


@dataclass(frozen=True)
class _ReviewedPlan:
    trip: Trip
    named: NamedPlan
    briefs: Sequence[Brief]
    """One for each stage."""
    saved: SavedPlan
    """A candidate is edited as if it were saved."""


async def review_plan(call: Call, arguments: ReviewArguments) -> ReviewResult:
    request = IdempotentRequest(arguments, ReviewResult)
    critique = arguments.critique
    if critique and (earlier := await request.replayed(call.app.store)):
        return earlier
    reviewed = await _load_plan(call, arguments.trip_id, arguments.plan_id)
    plan = reviewed.named.plan
    briefs = reviewed.briefs
    trip_id = reviewed.trip.trip_id
    evidence = await to_thread.run_sync(collect_evidence, plan, trip_id, briefs)
    scores = score_of_the_trip(plan, briefs)
    plan_id = reviewed.named.plan_id
    result = ReviewResult(trip_id=trip_id, status="reviewed", plan_id=plan_id, scores=scores, next=_NEXT["reviewed"])
    if critique is None:
        return result.model_copy(update={"evidence": tuple(evidence)}).page(offset_of(arguments.cursor))
    if reviewed.named.content and reviewed.named.version != reviewed.trip.version:
        raise WrongState("Only a candidate or the saved plan can be changed.", "Review one of those instead.")

    def job(planner: "Planner") -> "Trial":
        from tripwright.domain.review.try_critique import Trial, try_critique

        faults = tuple(check_citations(critique, evidence, evidence_prefix(plan, trip_id)))
        return Trial(faults) if faults else try_critique(critique, reviewed.saved, briefs, planner)

    trial = await search_runner.run(job, call)
    return await request.once(call.app, lambda t: _save(t, result, critique, trial, reviewed, call))


async def _load_plan(call: Call, trip_id: str, plan_id: str | None) -> _ReviewedPlan:
    app = call.app
    async with app.store.reading() as transaction:
        trip = await load_trip(transaction, trip_id)
        named = await find_plan(transaction, trip, plan_id)
    found = await look_up_trip_places(call, trip_id, as_saved=bool(named.content))
    async with app.store.reading() as transaction:
        if content := named.content:
            saved = await load_saved(transaction, trip, app, also=[content], found=found)
            return _ReviewedPlan(trip, named, [_to_score(stage, saved) for stage in stages_of(content)], saved)
        loaded = await load_trip_with_risks(transaction, trip_id, app, found)
        candidate = await find_candidate(transaction, trip, named.plan_id)
    if named.is_outdated:
        check_still_holds(candidate, loaded.brief, loaded.facts.offers, app.today)
    content = content_from(candidate, trip.stated, loaded.brief, None, app.today)
    version = Version(number=0, content=content, created_at=app.now(), why="", channel="selection")
    briefs = briefs_of_a_candidate(candidate.plan, loaded.brief)
    return _ReviewedPlan(trip, named, briefs, SavedPlan(version, Locks(), loaded.known, app.now(), {}))


def _to_score(stage: VersionContent, saved: SavedPlan) -> Brief:
    brief = brief_for_no_change(stage, saved.facts_of(stage))
    return brief.with_fixed_parts(saved.for_a_stage(stage, saved.locks).fixed_parts)


async def _save(
    transaction: Transaction,
    result: ReviewResult,
    critique: Critique,
    trial: "Trial",
    reviewed: _ReviewedPlan,
    call: Call,
) -> ReviewResult:
    accepted = () if trial.refusals else tuple(point.dimension for point in critique.points)
    outcome = CritiqueOutcome(accepted=accepted, refused=trial.refusals, scores_after=trial.score)
    if trial.proposal is None:
        return result.model_copy(update={"status": "refused", "critique": outcome, "next": _NEXT["refused"]})
    trip = await load_trip(transaction, reviewed.trip.trip_id)
    if (trip.revision, trip.version) != (reviewed.trip.revision, reviewed.trip.version):
        raise StaleVersion("The trip changed while the critique was being tried.", "Call review_plan again.")
    result = result.model_copy(update={"status": "accepted", "critique": outcome})
    if reviewed.named.content:
        view = await preview_proposal(transaction, trial.proposal, trip, reviewed.saved, call.app)
        return result.model_copy(update={"preview": view, "next": _NEXT["preview"]})
    content = trial.proposal.content
    recommends = trip.recommended == reviewed.named.plan_id
    (kept,) = await save_candidates_of(transaction, trip, [(content.style, content.plan)], recommends=recommends)
    changes = {"new_plan_id": kept.plan_id, "diff": trial.proposal.changes, "next": _NEXT["candidate"]}
    return result.model_copy(update=changes)
