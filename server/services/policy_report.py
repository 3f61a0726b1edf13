"""A trip's policy limits, findings, clashes and expense sheet."""

from collections.abc import Sequence
from typing import Self

from tripwright.domain.brief.plan_costs import cost_of
from tripwright.domain.business.expenses import ExpenseSheet, expense_sheet
from tripwright.domain.business.policy_stages import breaches_of_the_trip
from tripwright.domain.business.trip_clashes import Clash, TimeInCity, clashes_of_a_trip
from tripwright.domain.changes.stage_contents import briefs_as_approved
from tripwright.domain.changes.submission_record import changes_of_level_or_purpose
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.core.language import Language
from tripwright.domain.multi_city.route_costs import sum_of_costs
from tripwright.domain.multi_city.trip_stages import briefs_of_a_candidate, likely_stages, stages_of_a_plan
from tripwright.domain.plans.findings import Breach
from tripwright.domain.ports import Transaction
from tripwright.domain.request.remarks import Remark
from tripwright.domain.travel_policy.level_checks import check_level, remarks_on_the_terms
from tripwright.domain.travel_policy.policy import PolicyLimits, PolicyTerms
from tripwright.domain.trip.trip import Trip
from tripwright.server.app import App, Call
from tripwright.server.services.find_plan import find_current_plan
from tripwright.server.services.load import load_facts, load_trip, load_trip_in_full, load_version, requirement_of
from tripwright.server.services.loaded_trip import city_of
from tripwright.server.services.place_lookup import look_up_trip_places
from tripwright.server.services.policy import excused_breaches, under_the_policy
from tripwright.server.services.result_size import Result, Shrink, fitted_by
from tripwright.server.services.submissions import with_earlier_submissions

_TRIPS_COMPARED = 1000
_DAYS_THAT_COULD_CLASH = 3


class PolicyResult(Result):
    policy: str
    level: str | None
    city: str | None
    tier: str | None
    date: Date
    currency: str
    language: Language
    limits: PolicyLimits
    assumptions: tuple[Remark, ...]
    trip_id: str | None = None
    route: tuple[str, ...] | None = None
    """The cities, if there are several. The limits are those of `city`, where `date` is spent."""
    plan_id: str | None = None
    findings: tuple[Breach, ...] | None = None
    needs_approval: bool | None = None
    clashes: tuple[Clash, ...] | None = None
    expenses: ExpenseSheet | None = None
    cut_short: bool = False
    """export_plan has the whole sheet."""

    def fitted(self) -> Self:
        return fitted_by(self, Shrink(type(self)._first, most=300, least=1))

    def _first(self, count: int) -> Self:
        sheet = self.expenses and self.expenses.model_copy(update={"lines": self.expenses.lines[:count]})
        lists = {"findings": self.findings and self.findings[:count], "clashes": self.clashes and self.clashes[:count]}
        return self.model_copy(update=lists | {"expenses": sheet, "cut_short": True})


def limits_result(
    terms: PolicyTerms, level: str | None, city: str | None, day: Date, language: Language
) -> PolicyResult:
    return PolicyResult(
        policy=terms.policy.name,
        level=terms.level,
        city=city,
        tier=terms.tier,
        date=day,
        currency=terms.currency,
        language=language,
        limits=terms.on(day),
        assumptions=tuple(remarks_on_the_terms(terms, level, language)),
        next="Keep to these limits when you look for offers: the hotel's is for a room, the others for one traveller.",
    )


async def judge_trip(
    call: Call, trip_id: str, plan_id: str | None, asked_level: str | None = None, day: Date | None = None
) -> PolicyResult:
    """By default the plan that is submitted, else the saved or the recommended one, else the bare requirement."""
    app = call.app
    lookup = await look_up_trip_places(call, trip_id)
    async with app.store.reading() as transaction:
        trip = await load_trip(transaction, trip_id)
        waiting = (
            p.preview_id
            for p in await transaction.undecided_previews(trip_id, trip.version)
            if p.awaits_approval_at(app.now())
        )
        plan_id = plan_id or next(waiting, None)
        named = await find_current_plan(transaction, trip, plan_id)
        if named and (content := named.content):
            briefs = briefs_as_approved(content, await load_facts(transaction, trip, [content.stated], app.atlas))
            stages = stages_of_a_plan(named.plan, briefs)
        else:
            asked, content = (await load_trip_in_full(transaction, trip_id, app, lookup)).brief, None
            stages = (
                stages_of_a_plan(named.plan, briefs_of_a_candidate(named.plan, asked))
                if named
                else likely_stages(asked)
            )
        bookings = content.bookings if content else ()
        requirement, language = stages[0].brief.requirement, stages[0].brief.language
        excused = await excused_breaches(transaction, trip)
        stated = content.stated if content else trip.stated
        changes = tuple(changes_of_level_or_purpose(await with_earlier_submissions(transaction, trip, app), stated))
        is_cancelled = bool(content and content.cancelled)
        own = [TimeInCity.of(trip_id, s.brief.requirement, s.brief.catalog.city, bookings) for s in stages]
        others = [] if is_cancelled or app.is_on_anothers_records else await _other_trips_nearby(transaction, own, app)
    judged_stages = under_the_policy(stages, bookings, app, asked_level)
    day = day or requirement.start_date
    there = next((stage for stage in reversed(judged_stages) if stage.brief.frame_on(day)), judged_stages[0])
    policy_checker = there.checker
    if asked_level:
        check_level(policy_checker.terms, language)
    cost = None
    if not is_cancelled:
        cost = named.plan.cost if named else sum_of_costs((cost_of((), s.brief) for s in stages), requirement)
    findings = tuple(breaches_of_the_trip(judged_stages, cost.total)) if cost else ()
    level = asked_level or requirement.level
    judged = {
        "trip_id": trip_id,
        "route": tuple(stage.brief.requirement.destination for stage in stages) if len(stages) > 1 else None,
        "plan_id": named and named.plan_id,
        "findings": (*changes, *findings),
        "needs_approval": bool(changes or policy_checker.without_excused(findings, excused, requirement.start_date)),
        "clashes": None if app.is_on_anothers_records else tuple(clashes_of_a_trip(own, others, language)),
        "expenses": expense_sheet(judged_stages, cost),
        "next": "Report the findings and clashes; export_plan with document expenses gives the sheet as a file.",
    }
    return limits_result(policy_checker.terms, level, there.brief.requirement.destination, day, language).model_copy(
        update=judged
    )


async def _other_trips_nearby(transaction: Transaction, own: Sequence[TimeInCity], app: App) -> Sequence[TimeInCity]:
    others = list[TimeInCity]()
    for trip in await transaction.trips(None, None, _TRIPS_COMPARED):
        fields = requirement_of(trip, app)
        first, last = fields.start_date, fields.end_date
        if trip.trip_id == own[0].trip_id or not (fields.destination and first and last and _is_dated(trip)):
            continue
        if trip.status != "cancelled" and max(first - own[-1].last, own[0].first - last).days <= _DAYS_THAT_COULD_CLASH:
            saved = (await load_version(transaction, trip, trip.version)).content if trip.version else None
            stages = [stage.stated for stage in saved.plan.stages] if saved else []
            bookings = saved.bookings if saved else ()
            others += (
                TimeInCity.of(trip.trip_id, each, city_of(each, trip.cities, app.atlas), bookings)
                for each in stages or [fields]
            )
    return others


def _is_dated(trip: Trip) -> bool:
    """A draft whose dates were only assumed clashes with nothing."""
    stated = trip.saved_or_stated
    return any((stated.start_date, stated.end_date, stated.arrival, stated.departure, stated.events))
