"""The verdict on a candidate or on anyone's itinerary, for a trip to one city or a route."""

from collections.abc import Callable, Sequence
from datetime import date

from tripwright.domain.brief.brief import Brief
from tripwright.domain.multi_city.join import validate_route
from tripwright.domain.multi_city.judge_route import judge_route
from tripwright.domain.multi_city.route_brief import RouteBrief
from tripwright.domain.multi_city.trip_stages import briefs_of_a_candidate
from tripwright.domain.planning.leg_lookups import LegLookups
from tripwright.domain.plans.findings import Verdict
from tripwright.domain.plans.plan import Day, Plan
from tripwright.domain.validation.judge_itinerary import judge_itinerary
from tripwright.domain.validation.read_itinerary import ItineraryDay, read_itinerary
from tripwright.domain.validation.validator import validate


def validate_candidate(plan: Plan, asked: Brief | RouteBrief, today: date) -> Verdict:
    """Raises StaleVersion if the request has other cities by now."""
    briefs = briefs_of_a_candidate(plan, asked)
    if plan.stages:
        return validate_route(plan.stages, briefs, asked.requirement, today)
    return validate(plan.days, briefs[0], today)


def validate_itinerary(
    itinerary: Sequence[ItineraryDay], asked: Brief | RouteBrief, new_lookups: Callable[[], LegLookups], today: date
) -> Verdict:
    """Each city's legs are looked up apart from the others'."""

    def judge(days: Sequence[ItineraryDay], brief: Brief) -> tuple[list[Day], Verdict]:
        return _judge_on_fetched_legs(days, brief, new_lookups(), today)

    if isinstance(asked, RouteBrief):
        return judge_route(itinerary, asked, judge, today)
    return judge(itinerary, asked)[1]


def _judge_on_fetched_legs(
    itinerary: Sequence[ItineraryDay], brief: Brief, lookups: LegLookups, today: date
) -> tuple[list[Day], Verdict]:
    """A leg that proves too slow makes the judge try another mode, which is then looked up too."""
    read = read_itinerary(itinerary, brief)
    while True:
        days, verdict = judge_itinerary(read, brief, today)
        lookups.look_up(days, brief)
        if (informed := lookups.applied_to(brief)) is brief:
            warnings = (*lookups.warnings_for(days, brief), *verdict.warnings)
            return days, verdict.model_copy(update={"warnings": warnings})
        brief = informed
