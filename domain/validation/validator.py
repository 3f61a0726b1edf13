"""Judging a plan against a brief. Hours, legs and prices are looked up again: nothing in the plan is taken on trust."""

from collections.abc import Sequence
from datetime import date

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.journeys_and_stays import journeys_of, stays_of
from tripwright.domain.brief.plan_costs import cost_of
from tripwright.domain.plans.findings import Finding, Verdict
from tripwright.domain.plans.plan import Day, Plan
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.validation.check_allowed_modes import check_modes
from tripwright.domain.validation.check_arrival_and_departure import check_arrival, check_departure, check_lodging
from tripwright.domain.validation.check_bans import check_places
from tripwright.domain.validation.check_budget_and_caps import check_budget, check_caps, warn_of_passing_the_budget
from tripwright.domain.validation.check_daily_limits import DAILY_LIMIT_CHECKS
from tripwright.domain.validation.check_day_start_and_end import check_day_end, check_day_start
from tripwright.domain.validation.check_journeys_and_stay import (
    check_demands,
    warn_of_guessed_room_prices,
    warn_of_typical_journeys,
    warn_of_unchecked_hotel_demands,
)
from tripwright.domain.validation.check_locks import check_locks
from tripwright.domain.validation.check_nap_and_indoors import check_indoor_hours, check_nap
from tripwright.domain.validation.check_opening_hours import check_opening_hours, warn_of_quiet_streets
from tripwright.domain.validation.check_repeat_visits import check_repeat_visits, warn_of_return_visits
from tripwright.domain.validation.check_required_stops import (
    check_events,
    check_meals_at_places,
    check_must_visits,
    check_nothing_is_empty,
    check_visit_order,
)
from tripwright.domain.validation.check_travel_times import check_overnight_overlap, check_travel_times
from tripwright.domain.validation.check_trip_dates import check_trip_dates
from tripwright.domain.validation.checked_day import CheckedDay, checked_day_of
from tripwright.domain.validation.comfort_warnings import (
    warn_of_allergies,
    warn_of_heat_and_cold,
    warn_of_unknown_access,
)
from tripwright.domain.validation.last_trains import warn_of_last_trains
from tripwright.domain.validation.plan_warnings import warn_of_a_day, warn_of_few_places, warn_of_the_dates
from tripwright.domain.validation.reservation_warnings import warn_of_reservations
from tripwright.domain.validation.unverified_warnings import warn_of_unverified_facts
from tripwright.domain.wishes.report import unmet_wish_warnings, wish_results

_CHECKS_OF_A_DAY = (
    check_places,
    check_opening_hours,
    check_arrival,
    check_travel_times,
    check_departure,
    check_lodging,
    check_day_start,
    check_day_end,
    check_events,
    check_nap,
    check_indoor_hours,
    *DAILY_LIMIT_CHECKS,
    check_modes,
)


def validate(days: Sequence[Day], brief: Brief, today: date) -> Verdict:
    rules = RuleSet(brief)
    brief.prepare_legs_of(days)
    # A day counts as planned once it has its two ends.
    planned = [(day, frame) for day in days if (frame := brief.frame_on(day.date)) and len(day.items) >= 2]
    checked = [checked_day_of(day, frame, brief) for day, frame in planned]
    cost = cost_of([_with_legs_of(seen, day) for seen, (day, _) in zip(checked, planned, strict=True)], brief)
    wishes = wish_results([day for day, _ in planned], rules, today)
    violations = (
        *check_trip_dates(days, brief),
        *check_nothing_is_empty(checked, rules),
        *(finding for day in checked for check in _CHECKS_OF_A_DAY for finding in check(day, rules)),
        *check_overnight_overlap(checked, rules),
        *check_must_visits(checked, rules),
        *check_visit_order(checked, rules),
        *check_meals_at_places(checked, rules),
        *check_repeat_visits(checked, rules),
        *check_demands(brief),
        *check_caps(cost, rules),
        *check_budget(cost, rules),
    )
    warnings = (
        *warn_of_allergies(brief),
        *warn_of_passing_the_budget(cost, brief),
        *unmet_wish_warnings(wishes, brief.language),
        *warn_of_typical_journeys(brief),
        *warn_of_guessed_room_prices(brief),
        *warn_of_unchecked_hotel_demands(brief),
        *warn_of_the_dates(brief, today),
        *(finding for day in checked for finding in warn_of_a_day(day, brief)),
        *(finding for day in checked for finding in warn_of_reservations(day, brief, today)),
        *(finding for day in checked for finding in warn_of_quiet_streets(day, brief)),
        *(finding for day in checked for finding in warn_of_heat_and_cold(day, brief)),
        *(finding for day in checked for finding in warn_of_last_trains(day, brief)),
        *warn_of_few_places(checked, brief),
        *warn_of_unknown_access(checked, brief),
        *warn_of_return_visits(checked, brief),
        *warn_of_unverified_facts(checked, brief),
    )
    return Verdict(
        violations=(*check_locks(days, brief.fixed_parts, brief.language), *_not_past(violations, days, brief)),
        warnings=_not_past(warnings, days, brief),
        wishes=wishes,
    )


def plan_and_violations(days: Sequence[Day], brief: Brief, today: date) -> tuple[Plan, tuple[Finding, ...]]:
    """The days as a plan with its cost, warnings and wishes, and its violations."""
    ordered = tuple(sorted(days, key=lambda day: day.date))
    verdict, requirement = validate(ordered, brief, today), brief.requirement
    plan = Plan(
        timezone=requirement.timezone,
        currency=requirement.currency,
        travelers=requirement.travelers,
        days=ordered,
        cost=cost_of(ordered, brief),
        warnings=verdict.warnings,
        wishes=verdict.wishes,
        journeys=tuple(journeys_of(brief)),
        stays=tuple(stays_of(ordered, brief)),
        arranged=brief.arranged,
    )
    return plan, verdict.violations


def _not_past(findings: Sequence[Finding], days: Sequence[Day], brief: Brief) -> tuple[Finding, ...]:
    """What has already happened is not judged again."""
    history = brief.fixed_parts.history
    if not history:
        return tuple(findings)
    items = {item.item_id for day in days for item in day.items if item in history}
    dates = {day.date for day in days if history.issuperset(day.items)}
    return tuple(finding for finding in findings if finding.item_id not in items and finding.date not in dates)


def _with_legs_of(checked: CheckedDay, day: Day) -> Day:
    return day.model_copy(update={"items": tuple(s.item.model_copy(update={"leg": s.leg}) for s in checked.stops)})
