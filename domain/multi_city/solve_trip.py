"""Solving any trip: to one city, or along a route."""

from collections.abc import Sequence

from tripwright.domain.brief.brief import Brief
from tripwright.domain.multi_city.candidate_legs import solve_and_fetch_the_recommended
from tripwright.domain.multi_city.current_facts import CurrentFacts
from tripwright.domain.multi_city.plan_route import plan_route
from tripwright.domain.multi_city.route_brief import RouteBrief
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.search_effort import Effort
from tripwright.domain.planning.solve_outcome import SolveOutcome
from tripwright.domain.request.styles import Style
from tripwright.domain.route.plan_trip import plan_trip
from tripwright.domain.travel_policy.breaches import PolicyChecker
from tripwright.domain.validation.read_itinerary import ItineraryDay


def solve_trip(
    asked: Brief | RouteBrief,
    styles: Sequence[Style],
    effort: Effort,
    planner: Planner,
    draft: Sequence[ItineraryDay],
    facts: CurrentFacts,
    policy_checkers: Sequence[PolicyChecker | None],
    *,
    may_postpone_legs: bool,
) -> SolveOutcome:
    """`facts` are the destination's, and there is a policy checker for each city.

    With `may_postpone_legs`, only the recommended one of several candidates has its legs fetched now.
    """

    def solve() -> SolveOutcome:
        if isinstance(asked, RouteBrief):
            return plan_route(asked, styles, effort, planner, draft, policy_checkers)
        return plan_trip(asked, styles, effort, planner, draft, facts.risks, facts.offers, policy_checkers[0])

    if may_postpone_legs and len(set(styles)) > 1 and not draft:
        return solve_and_fetch_the_recommended(solve, asked, facts.risks, planner)
    return solve()
