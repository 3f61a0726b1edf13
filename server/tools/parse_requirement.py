"""parse_requirement: start a trip, or change what is asked of one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Annotated

from anyio import to_thread
from pydantic import AfterValidator, Field

from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Json, Name
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.intake.apply_statement import Statement, StatementOutcome, apply_statement
from tripwright.domain.intake.facts_to_supply import possible_activities
from tripwright.domain.intake.one_word_answers import bare_answer
from tripwright.domain.intake.question_rounds import fields_in_doubt, fruitless_rounds, questions_to_ask
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import City
from tripwright.domain.plans.source_credits import CREDITS, credits_for
from tripwright.domain.ports import Transaction
from tripwright.domain.preferences.fill_request import (
    preferences_in_force,
    remarks_on_preferences,
    without_preferences,
)
from tripwright.domain.request.field_types import Entries
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.patch import apply_patch
from tripwright.domain.request.remarks import Remark
from tripwright.domain.trip.restate_trip import (
    as_a_copy_of,
    preferences_not_withdrawn,
    with_preferences,
    with_statement,
    with_time_to_book,
)
from tripwright.domain.trip.trip import Trip
from tripwright.server.app import App, Call
from tripwright.server.services.load import load_supplies, load_trip_in_full, save_supplies, with_supplies
from tripwright.server.services.loaded_trip import (
    ONLY_THE_NEXT_SOLVE,
    SUPPLY_WHAT_YOU_KNOW,
    LoadedTrip,
    catalog_of,
    city_named,
)
from tripwright.server.services.lookup_results import PlaceLookup
from tripwright.server.services.place_lookup import look_up_each_city
from tripwright.server.services.replay import IdempotentRequest, TripResult, WriteArguments
from tripwright.server.services.result_size import largest_that_fits

_MOST_UNREAD_CHARACTERS = 200
_EXTRA_ASSUMPTIONS_SHOWN = 8
_PASS_WHAT_IS_UNREAD = (
    "If `unread` holds a wish or a limit, first pass it as fields with this trip_id: a wish, or a festival that they "
    "come for, as a theme with the places that you know for it; and well-known sights that it rules out (for a dog or "
    "crutches, say) as dislikes."
)


class ParseArguments(WriteArguments):
    text: Annotated[str, AfterValidator(input_limits.REQUEST_TEXT.check)] | None = Field(
        None, description="The traveller's own words, Chinese or English"
    )
    fields: Fields | None = Field(None, description="What you understood. Wins over text. Set only what was stated")
    clear: Entries[Name] | None = Field(None, description="Fields to unset")
    trip_id: Name | None = Field(None, description="Patch this trip: objects merge, lists are replaced")
    copy_of: Name | None = Field(None, description="Start a new trip from this one; a start_date moves all its dates")
    reference_date: Date | None = Field(None, description="Today, for relative dates")


class ParseResult(TripResult):
    status: str
    requirement: Json
    assumptions: list[Remark]
    questions: list[Remark]
    unread: list[str]
    to_supply: tuple[Remark, ...] = ()
    """What the plan would lack, and the host may know."""
    fields_needed: tuple[str, ...] = ()
    """Instead of questions, once asking has led nowhere."""
    saved_version: int = 0
    """The version that this patch leaves as it is."""
    cut_short: bool = False

    def fitted(self) -> "ParseResult":
        def cut_to(most: int) -> ParseResult:
            fields = {name: v[:most] if isinstance(v, list) else v for name, v in self.requirement.items()}
            unread = [text[:_MOST_UNREAD_CHARACTERS] for text in self.unread[:most]]
            lists = {
                "assumptions": self.assumptions[: most + _EXTRA_ASSUMPTIONS_SHOWN],
                "questions": self.questions[:most],
                "unread": unread,
                "to_supply": self.to_supply[:most],
            }
            return self.model_copy(update=lists | {"requirement": fields, "cut_short": True})

        return self if self.fits else largest_that_fits(cut_to, input_limits.LIST_ENTRIES.most)


async def parse_requirement(call: Call, arguments: ParseArguments) -> ParseResult:
    if arguments.trip_id and arguments.copy_of:
        raise InvalidArgument(
            "trip_id and copy_of were both given.", "Pass trip_id to change a trip, or copy_of to copy one."
        )
    statement = Statement(
        arguments.text or "", arguments.fields or Fields(), arguments.clear or (), bool(arguments.copy_of)
    )
    if not (statement.text.strip() or statement.fields != Fields() or arguments.trip_id or arguments.copy_of):
        raise InvalidArgument("There is nothing to read.", "Pass the traveller's words as text, or fields, or both.")
    request = IdempotentRequest(arguments, ParseResult)
    if earlier := await request.replayed(call.app.store):
        return earlier
    app = call.app
    async with app.store.reading() as transaction:
        before = await _starting_point(transaction, arguments, app)
    # The text is read once to learn which city to ask about, and again with the names of any places that are found.
    outcome = await to_thread.run_sync(_read_statement, statement, before, arguments, app)
    async with app.store.reading() as transaction:
        supplies = await load_supplies(transaction, arguments.copy_of or before.trip.trip_id, outcome.stated, app.atlas)
    found = await look_up_each_city(call, outcome.stated, before.trip.cities, supplies)
    if found.has_places:
        outcome = await to_thread.run_sync(_read_statement, statement, replace(before, lookup=found), arguments, app)

    async def write(transaction: Transaction) -> ParseResult:
        latest = replace(await _starting_point(transaction, arguments, app), lookup=found)
        is_unchanged = _inputs_to_reading(latest) == _inputs_to_reading(before)
        current = outcome if is_unchanged else _read_statement(statement, latest, arguments, app)
        return await _save(transaction, statement, current, latest, arguments, app)

    return await request.once(app, write)


def _inputs_to_reading(loaded: LoadedTrip) -> tuple[object, ...]:
    trip = loaded.trip
    return trip.stated, trip.remembered, trip.open_questions, trip.cities, loaded.supplies


def _read_statement(statement: Statement, before: LoadedTrip, arguments: ParseArguments, app: App) -> StatementOutcome:
    found = before.lookup

    @cache
    def catalog_for(city: City | None) -> Catalog:
        def is_it(name: str) -> bool:
            return city_named(name, before.trip.cities, app.atlas) == city

        supplies = before.supplies_of(next(filter(is_it, before.supplies), None))
        looked_up = (each for name, each in found.by_city.items() if is_it(name) or len(found.by_city) == 1)
        # A service's restaurants and hotels have too many names that are ordinary words.
        places = (place for each in looked_up for place in each.places)
        sights = [p for p in places if p.kind not in ("restaurant", "lodging") or p.source not in CREDITS]
        return catalog_of(city, supplies, before.language, app.atlas, PlaceLookup(places=tuple(sights)))

    trip = before.trip
    today = arguments.reference_date or app.today
    if answer := bare_answer(statement.text, before.resolved.questions, trip.stated, before.catalog):
        statement = replace(statement, text="", fields=apply_patch(answer, statement.fields))
    return apply_statement(
        statement,
        without_preferences(trip.stated_by_the_traveller, trip.remembered),
        trip.open_questions,
        today,
        app.atlas.gazetteer,
        catalog_for,
    )


async def _save(
    transaction: Transaction,
    statement: Statement,
    outcome: StatementOutcome,
    before: LoadedTrip,
    arguments: ParseArguments,
    app: App,
) -> ParseResult:
    trip = with_statement(before.trip, statement, outcome)
    if arguments.copy_of:
        await transaction.save_trip(trip)
        await save_supplies(transaction, trip.trip_id, before.supplies, app.atlas)
    after = await with_supplies(transaction, trip, app, before.lookup)
    is_new = not (arguments.trip_id or arguments.copy_of)
    offered = await transaction.preferences() if is_new else preferences_in_force(trip.remembered, before.trip.stated)
    offered = preferences_not_withdrawn(offered, statement, outcome)
    after = after.with_trip(with_preferences(after.trip, offered, after.catalog))
    today = arguments.reference_date or app.today
    dated, on_booking = with_time_to_book(after.trip, after.stage_briefs, after.supplies, today)
    after = after.with_trip(dated)

    resolved = after.resolved
    asked = before.resolved.questions if arguments.trip_id else []
    rounds = fruitless_rounds(trip.fruitless_rounds, asked, resolved.questions)
    trip = after.trip.model_copy(update={"fruitless_rounds": rounds})
    if trip.stated != before.trip.stated:
        trip = trip.with_next_revision()
    await transaction.save_trip(trip)
    questions = questions_to_ask(resolved.questions, trip.fruitless_rounds)
    needed = [] if questions else fields_in_doubt(resolved.questions)
    is_to_be_solved = not (trip.version or resolved.questions)
    to_supply = (*after.to_supply, *possible_activities(after.city_briefs)) if is_to_be_solved else ()
    return ParseResult(
        trip_id=trip.trip_id,
        status="needs_clarification" if resolved.questions else "ready",
        requirement=resolved.fields.to_json(),
        assumptions=[
            *(note for note in outcome.notes if not (on_booking and note.field == "start_date")),
            *on_booking,
            *_remarks_on_the_lookup(after),
            *remarks_on_preferences(trip.remembered, offered, outcome.stated, after.language),
            *resolved.assumptions,
        ],
        questions=questions,
        fields_needed=tuple(needed),
        unread=list(outcome.unread),
        to_supply=to_supply,
        saved_version=trip.version,
        next=_next_step(after, needed, has_unread=bool(outcome.unread), asks_for_facts=bool(to_supply)),
    )


async def _starting_point(transaction: Transaction, arguments: ParseArguments, app: App) -> LoadedTrip:
    if arguments.trip_id:
        return await load_trip_in_full(transaction, arguments.trip_id, app)
    today = arguments.reference_date or app.today
    trip = Trip(trip_id=app.new_id("t"), created_at=app.now(), reference_date=today, stated=Fields())
    if not arguments.copy_of:
        return LoadedTrip(trip, {}, app.atlas)
    original = await load_trip_in_full(transaction, arguments.copy_of, app)
    return LoadedTrip(as_a_copy_of(trip, original.trip), original.supplies, app.atlas)


def _remarks_on_the_lookup(loaded: LoadedTrip) -> Iterator[Remark]:
    say = loaded.language.say
    found = loaded.lookup
    for city in found.cities:
        message = say(f"目的地按{city.full_name}理解。", f"The destination is taken to be {city.full_name}.")
        yield Remark(field="destination", message=" ".join((message, *credits_for(["geocoding"]))))
    if found.failure:
        yield Remark(field="destination", message=found.failure.message)


def _next_step(loaded: LoadedTrip, needed: list[str], *, has_unread: bool, asks_for_facts: bool) -> str:
    if needed:
        return f"Asking has led nowhere: pass or clear these as fields, with this trip_id: {', '.join(needed)}."
    if loaded.resolved.questions:
        return (
            "Ask the traveller the questions, then pass the answers to parse_requirement with this trip_id. A place "
            "that is not found, and that you know, needs no asking: supply it with add_places."
        )
    if loaded.trip.version:
        return ONLY_THE_NEXT_SOLVE
    last_step = SUPPLY_WHAT_YOU_KNOW if asks_for_facts else "Call solve_itinerary."
    steps = (_PASS_WHAT_IS_UNREAD if has_unread else None, last_step, "Mention the assumptions when you show the plan.")
    return " ".join(filter(None, steps))
