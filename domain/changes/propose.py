"""The answer to some edits: a proposal, or why there is none."""

from collections.abc import Sequence
from contextlib import suppress

from tripwright.domain.bookings.ticket_fees import TicketFee
from tripwright.domain.changes.apply_edits import apply_edits
from tripwright.domain.changes.blocked_edits import explain_blocked_edits, ways_to_keep_more
from tripwright.domain.changes.blocked_route_edits import RouteWaysOut
from tripwright.domain.changes.concessions import as_one_way_out
from tripwright.domain.changes.describe_edits import describe_edits
from tripwright.domain.changes.edited_request import starting_point
from tripwright.domain.changes.edits import Edit, WayOut, has_op
from tripwright.domain.changes.events_left_behind import events_left_behind
from tripwright.domain.changes.newer_facts import broken_by_newer_facts, newer_facts_against, way_to_take_new_facts_in
from tripwright.domain.changes.proposal import PlanChange
from tripwright.domain.changes.requirement_edits import with_implied_changes
from tripwright.domain.changes.route_edits import apply_route_edits
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.core.errors import WorkLimit
from tripwright.domain.planning.planner import Planner
from tripwright.domain.plans.findings import Finding


def propose(edits: Sequence[Edit], saved: SavedPlan, planner: Planner) -> PlanChange | Blocked:
    """Raises InvalidArgument, NotFound, AmbiguousPlace or WrongState for edits that make no sense."""
    start, asked = starting_point(edits, saved), edits
    edits = with_implied_changes(asked, start, saved)
    if missed := events_left_behind(edits, start.stated):
        return Blocked(
            missed.violations, [*filter(None, (_completed(w, asked, saved, planner) for w in missed.ways_out))]
        )
    answer = (_propose_for_a_route if start.plan.stages else _propose_for_one_city)(edits, saved, planner)
    if not isinstance(answer, Blocked):
        return answer.model_copy(update={"edits": tuple(asked), "why": describe_edits(asked, answer.content, saved)})
    broken = broken_by_newer_facts(saved.content, saved.facts, saved.now)
    if not (broken or has_op(edits, "revert")):
        return answer
    ways = list[WayOut]()
    with suppress(WorkLimit):
        ways.extend(filter(None, (_by_the_newest_facts(way, edits, broken, saved, planner) for way in answer.ways_out)))
    return Blocked(answer.violations, ways)


def _completed(way: WayOut, edits: Sequence[Edit], saved: SavedPlan, planner: Planner) -> WayOut | None:
    """With the first way out of whatever else then blocks the edits. None if there is none."""
    answer = propose([*edits, *way.edits], saved, planner)
    if not isinstance(answer, Blocked):
        return way
    language = saved.content.language
    return next((as_one_way_out([way, more], language) for more in answer.ways_out), None)


def _by_the_newest_facts(
    way: WayOut, edits: Sequence[Edit], broken: Sequence[Finding], saved: SavedPlan, planner: Planner
) -> WayOut | None:
    """A way out was tried partly on a version's own facts, and may have to take newer ones in to be saved."""
    language = saved.content.language
    both = as_one_way_out([way, way_to_take_new_facts_in(language)], language)
    apply = apply_route_edits if starting_point(edits, saved).plan.stages else apply_edits
    for each in (way, both):
        together = [*edits, *each.edits]
        content = apply(together, saved, planner).content
        if content and not newer_facts_against(
            proposal_of(together, content, (), saved), saved.facts, broken, saved.now
        ):
            return each
    return None


def _propose_for_one_city(edits: Sequence[Edit], saved: SavedPlan, planner: Planner) -> PlanChange | Blocked:
    attempt = apply_edits(edits, saved, planner, try_other_journeys=True)
    if attempt.content is None:
        return explain_blocked_edits(edits, attempt, saved, planner)
    proposal = proposal_of(edits, attempt.content, attempt.fees, saved)
    if has_op(edits, "revert"):
        return proposal
    return proposal.model_copy(update={"better": tuple(ways_to_keep_more(edits, attempt, saved, planner))})


def _propose_for_a_route(edits: Sequence[Edit], saved: SavedPlan, planner: Planner) -> PlanChange | Blocked:
    attempt = apply_route_edits(edits, saved, planner)
    ways_out = RouteWaysOut(edits, attempt, saved, planner)
    if attempt.content is None:
        return ways_out.blocked()
    proposal = proposal_of(edits, attempt.content, attempt.fees, saved)
    if has_op(edits, "revert"):
        return proposal
    return proposal.model_copy(update={"better": tuple(ways_out.with_more_sights())})


def proposal_of(
    edits: Sequence[Edit], content: VersionContent, fees: tuple[TicketFee, ...], saved: SavedPlan
) -> PlanChange:
    return saved.change_to(content, describe_edits(edits, content, saved), edits).model_copy(update={"fees": fees})
