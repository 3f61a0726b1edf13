"""validate_plan: check a stored plan, or anyone's itinerary, against a trip."""

from functools import partial

from anyio import to_thread
from pydantic import Field

from tripwright.domain.changes.changed_facts import changed_facts_in
from tripwright.domain.changes.newer_facts import verdict_by_the_newest_facts
from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.multi_city.validate_trip import validate_candidate, validate_itinerary
from tripwright.domain.plans.findings import Finding, WishResult
from tripwright.domain.validation.read_itinerary import Itinerary
from tripwright.server import search_runner
from tripwright.server.app import Call
from tripwright.server.services.find_plan import find_plan
from tripwright.server.services.load import load_facts, load_trip_in_full
from tripwright.server.services.lookup_results import NO_LOOKUP
from tripwright.server.services.place_lookup import look_up_trip_places
from tripwright.server.services.result_size import Result, largest_that_fits, offset_of
from tripwright.server.services.still_to_book import still_to_book_in


class ValidateArguments(Model):
    trip_id: Name
    days: Itinerary | None = Field(None, description="Anyone's itinerary. Leave out legs, lodging and stations")
    plan_id: Name | None = Field(None, description="Instead of days")
    cursor: Name | None = None


class ValidateResult(Result):
    valid: bool
    violations: list[Finding]
    warnings: list[Finding]
    wishes: tuple[WishResult, ...] | None = None
    next_cursor: str | None = None


async def validate_plan(call: Call, arguments: ValidateArguments) -> ValidateResult:
    if (arguments.days is None) == (arguments.plan_id is None):
        raise InvalidArgument("Exactly one of days and plan_id is needed.", "Pass an itinerary as days, or a plan_id.")
    is_saved = bool(arguments.plan_id) and not (arguments.plan_id or "").startswith("c")
    lookup = NO_LOOKUP if is_saved else await look_up_trip_places(call, arguments.trip_id)
    async with call.app.store.reading() as transaction:
        loaded = await load_trip_in_full(transaction, arguments.trip_id, call.app, lookup)
        named = await find_plan(transaction, loaded.trip, arguments.plan_id) if arguments.plan_id else None
        content = named.content if named else None
        facts = await load_facts(transaction, loaded.trip, [content.stated], call.app.atlas) if content else None
    if content and facts:
        now = call.app.now()
        verdict = verdict_by_the_newest_facts(content, facts, now, call.app.today)
        warnings = still_to_book_in(content, facts, now).with_todays_warnings(verdict.warnings)
        verdict = verdict.model_copy(update={"warnings": (*changed_facts_in(content, facts), *warnings)})
    elif named:
        verdict = validate_candidate(named.plan, loaded.brief, call.app.today)
    else:
        new_lookups = partial(search_runner.leg_lookups, call)
        days = arguments.days or ()
        verdict = await to_thread.run_sync(validate_itinerary, days, loaded.brief, new_lookups, call.app.today)

    offset = offset_of(arguments.cursor)
    faults = len(verdict.violations)
    findings = [*verdict.violations, *verdict.warnings]

    def first(count: int) -> ValidateResult:
        end = offset + count
        return ValidateResult(
            valid=verdict.valid,
            violations=findings[offset : min(end, faults)],
            warnings=findings[max(offset, faults) : end],
            wishes=None if offset else verdict.wishes or None,
            next_cursor=str(end) if end < len(findings) else None,
            next="The plan holds; pass on the warnings."
            if verdict.valid
            else "Do not present this plan; apply the fixes, or have solve_itinerary repair it as a draft.",
        )

    return largest_that_fits(first, max(0, len(findings) - offset))
