"""refresh_weather: store a forecast, check the plan against it, and preview a repair."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field

from tripwright.domain.changes.preview import Decision
from tripwright.domain.changes.stage_contents import briefs_as_approved
from tripwright.domain.changes.weather_check import WeatherCheck
from tripwright.domain.changes.weather_events import (
    WeatherOutcome,
    WeatherResponse,
    concurrent_duplicate,
    is_worth_recording,
    repeated_response,
    response_after_repair,
    response_if_unaffected,
    superseded_preview_id,
)
from tripwright.domain.changes.weather_log import (
    AffectedStop,
)
from tripwright.domain.core.base_model import Name
from tripwright.domain.core.errors import StaleVersion
from tripwright.domain.multi_city.trip_stages import briefs_of_a_candidate, likely_stages, stages_of_a_plan
from tripwright.domain.plans.findings import Finding
from tripwright.domain.ports import Transaction
from tripwright.domain.request.city_key import key_of_city
from tripwright.domain.weather.outlook import DayOutlook
from tripwright.domain.weather.supplied_forecast import SuppliedWeather
from tripwright.server import search_runner
from tripwright.server.app import App, Call
from tripwright.server.services.candidates import find_candidate
from tripwright.server.services.commit import record_decision
from tripwright.server.services.forecasts import forecasts_for
from tripwright.server.services.load import load_saved, load_trip, load_trip_in_full, load_weather, weather_in
from tripwright.server.services.lookup_results import TripLookup
from tripwright.server.services.place_lookup import look_up_trip_places
from tripwright.server.services.preview import preview_proposal
from tripwright.server.services.preview_views import NEXT_AFTER_A_PREVIEW, ResultWithPreview
from tripwright.server.services.replay import IdempotentRequest, TripResult, WriteArguments
from tripwright.server.services.result_size import Shrink, fitted_by

if TYPE_CHECKING:
    from tripwright.domain.changes.weather_repair import Repair
    from tripwright.domain.planning.planner import Planner

_NEXT = {
    "no_forecast_yet": "The trip is beyond the forecast; check again nearer the date.",
    "no_change": "The risks are as they were; get_trip has any preview that is still pending.",
    "no_impact": "No stop needs to move; pass on the summaries, and do not present an unknown day as fair.",
    "recovered": "The risks have gone and the plan is unchanged; a revert edit brings back an earlier version.",
    "preview": NEXT_AFTER_A_PREVIEW["pending"],
    "needs_attention": "Tell the traveller which affected stops stay and why, with their options and any preview.",
    "unsaved": "The recommended plan is out in this weather; call solve_itinerary again, which now avoids it.",
}


class WeatherArguments(WriteArguments):
    trip_id: Name
    forecast: Annotated[tuple[SuppliedWeather, ...], Field(max_length=750)] = Field(
        (), description="Your own, instead of a service's. One with times replaces only those hours"
    )


class WeatherResult(ResultWithPreview, TripResult):
    outcome: str
    days: list[DayOutlook]
    event_id: str | None = None
    affected: list[AffectedStop]
    warnings: tuple[Finding, ...] = ()
    attribution: tuple[str, ...] = ()
    cut_short: bool = False

    def fitted(self) -> Self:
        def first(result: Self, count: int) -> Self:
            return result.model_copy(update={"affected": result.affected[:count], "cut_short": True})

        return fitted_by(super().fitted(), Shrink(first, most=len(self.affected), least=1))


async def refresh_weather(call: Call, arguments: WeatherArguments) -> WeatherResult:
    request = IdempotentRequest(arguments, WeatherResult)
    app = call.app
    if earlier := await request.replayed(app.store):
        return earlier
    check = await _load_plan(call, arguments.trip_id)
    if not (forecasts := await forecasts_for(call, arguments.forecast, check.stages, check.logs)):
        return _result(check, "no_forecast_yet", [], app)
    check = check.with_forecasts(forecasts, app.new_id("w"), app.now())
    response, lookup_failure = await _respond(call, check)
    failures = dict.fromkeys((*(forecast.failure for forecast in forecasts.values()), lookup_failure))
    warnings = [Finding(code="provider_degraded", message=failure) for failure in failures if failure]
    return await request.once(app, lambda transaction: _save(transaction, check, response, warnings, call))


async def _load_plan(call: Call, trip_id: str) -> WeatherCheck:
    app = call.app
    async with app.store.reading() as transaction:
        trip = await load_trip(transaction, trip_id)
        trip.check_not_cancelled()
        logs = await load_weather(transaction, trip, trip.saved_or_stated, app)
        if trip.version:
            saved = await load_saved(transaction, trip, app)
            stages = stages_of_a_plan(saved.content.plan, briefs_as_approved(saved.content, saved.facts))
            return WeatherCheck(trip, stages, saved, logs)
    found = await look_up_trip_places(call, trip_id, for_legs=False)
    async with app.store.reading() as transaction:
        asked = (await load_trip_in_full(transaction, trip_id, app, found)).brief
        candidate = await find_candidate(transaction, trip, None) if trip.recommended else None
    if candidate and not candidate.is_outdated_for(trip):
        return WeatherCheck(
            trip, stages_of_a_plan(candidate.plan, briefs_of_a_candidate(candidate.plan, asked)), None, logs
        )
    return WeatherCheck(trip, likely_stages(asked), None, logs)


async def _respond(call: Call, check: WeatherCheck) -> tuple[WeatherResponse, str | None]:
    """Also returns the message of any failure to look up the cities' other places."""
    app, version, log = call.app, check.trip.version, check.log
    affected, event = check.affected(), check.event(app.now(), lambda: app.new_id("e"))
    if not affected:
        return response_if_unaffected(event, check.log_before), None
    if last := log.last_event:
        async with app.store.reading() as transaction:
            preview = await transaction.preview(last.preview_id) if last.preview_id else None
        if response := repeated_response(event, affected, last, preview, check.saved):
            return response, None
    if not check.saved:
        return response_after_repair(event, affected, None, affected, log, version), None
    found = await look_up_trip_places(call, check.trip.trip_id, as_saved=True)
    proposal, stuck = await _repair(call, check, found)
    failure = found.failure.message if found.failure else None
    return response_after_repair(event, affected, proposal, stuck, log, version, had_an_outage=bool(failure)), failure


async def _repair(call: Call, check: WeatherCheck, found: TripLookup) -> "Repair":
    async with call.app.store.reading() as transaction:
        saved = await load_saved(transaction, check.trip, call.app, found=found)

    def job(planner: "Planner") -> "Repair":
        from tripwright.domain.changes.weather_repair import repair_for_weather

        return repair_for_weather(saved.with_risks(check.risks), planner)

    return await search_runner.run(job, call)


async def _save(
    transaction: Transaction, check: WeatherCheck, response: WeatherResponse, warnings: Sequence[Finding], call: Call
) -> WeatherResult:
    app, event, logs = call.app, response.event, check.logs
    trip = await load_trip(transaction, check.trip.trip_id)
    first = next(iter(logs))
    stored = await weather_in(transaction, trip, first, app)
    if not trip.has_the_plan_and_locks_of(check.trip):
        raise StaleVersion("The plan changed while the weather was being checked.", "Call refresh_weather again.")
    if duplicate := concurrent_duplicate(event, check.log_before, stored):
        return _result(check, "no_change", [], app, event_id=duplicate.event_id)
    if preview_id := superseded_preview_id(event, stored):
        await _withdraw(transaction, preview_id, app)
    view = None
    if response.proposal:
        view = await preview_proposal(transaction, response.proposal, trip, check.saved, app)
        event = event.model_copy(update={"preview_id": view.preview_id})
    event_id = None
    if is_worth_recording(event, stored):
        logs = {**logs, first: logs[first].with_event(event)}
        event_id = event.event_id
    for city, log in logs.items():
        await transaction.save_weather(trip.trip_id, key_of_city(city, app.atlas.gazetteer), log)
    call.run.note("weather", outcome=response.outcome, count=len(response.affected))
    result = _result(
        check, response.outcome, response.affected, app, event_id=event_id, preview=view, warnings=warnings
    )
    if view and view.status == "blocked":
        step = "Newer facts break a wet day: get the relaxation approved by preview_edit, then refresh the weather."
        return result.model_copy(update={"next": step})
    return result


async def _withdraw(transaction: Transaction, preview_id: str, app: App) -> None:
    if (preview := await transaction.preview(preview_id)) and not preview.decision:
        await record_decision(transaction, preview, Decision(status="rejected", reason="The forecast changed."), app)


def _result(
    check: WeatherCheck, outcome: WeatherOutcome, affected: Sequence[AffectedStop], app: App, **more: object
) -> WeatherResult:
    facts = {
        "trip_id": check.trip.trip_id,
        "outcome": outcome,
        "days": list(check.outlooks(app.now())),
        "affected": affected,
        "attribution": [credit for snapshot in check.log.snapshots[-1:] for credit in snapshot.credits],
        "next": _NEXT["unsaved" if outcome == "needs_attention" and not check.saved else outcome],
    }
    return WeatherResult.model_validate(facts | more)
