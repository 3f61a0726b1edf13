"""plan_banquet: patch a banquet, arrange it, and preview its confirmation or cancellation."""

from typing import Annotated, Self

from pydantic import Field

from tripwright.domain.banquet.arrangement import Arrangement
from tripwright.domain.banquet.banquet_fields import BanquetFields
from tripwright.domain.banquet.banquet_limits import ENTRIES
from tripwright.domain.banquet.caterer_catalog import CatererCatalog
from tripwright.domain.banquet.stored_banquet import Banquet
from tripwright.domain.changes.banquet_changes import (
    BanquetPatch,
    check_may_leave,
    patch_banquet,
    propose_cancellation,
    propose_confirmation,
)
from tripwright.domain.changes.preview import Decision
from tripwright.domain.changes.proposal import BanquetConfirmation, PlanChange
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.core.base_model import COMPACT_SCHEMA, Line, Name
from tripwright.domain.core.errors import InvalidArgument, StaleVersion
from tripwright.domain.core.language import Language
from tripwright.domain.plans.findings import Finding
from tripwright.domain.ports import Transaction
from tripwright.domain.request.field_types import Entries
from tripwright.domain.trip.trip import Trip
from tripwright.server import search_runner
from tripwright.server.app import Call
from tripwright.server.services.banquet_effect import EffectOnTrip, effect_of_adding, effect_of_removing
from tripwright.server.services.commit import record_decision
from tripwright.server.services.load import load_banquet, load_trip
from tripwright.server.services.preview import preview_proposal, store_preview
from tripwright.server.services.preview_views import NEXT_AFTER_A_PREVIEW, PreviewView, ResultWithPreview
from tripwright.server.services.replay import IdempotentRequest, WriteArguments
from tripwright.server.services.result_size import Shrink, fitted_by

_NEXT = {
    "needs_clarification": "Ask the questions, and call again with banquet_id and only the answers; never guess one.",
    "blocked": "Explain the blockers and any conflict, and call again with banquet_id and what the user changes.",
    "waiting_confirmation": "Show the menu, costs, risks and to_confirm, and call approve_preview only on a yes.",
    "confirmed": "It is confirmed as it stands; export_plan with banquet_id gives the sheet.",
    "cancelled": "It is cancelled already; call again without cancel to take it up again.",
    "to_be_cancelled": "Nothing is cancelled yet: show the preview, and call approve_preview only on a yes.",
    "held_by_the_trip": "The trip can't let it go: get a relaxation approved by preview_edit first.",
    "blocked_by_the_trip": (
        "The trip can't take it: change the banquet, or get a relaxation approved by preview_edit first."
    ),
}


class BanquetArguments(WriteArguments):
    fields: BanquetFields | None = None
    clear: Entries[Name] | None = Field(None, description="Slots to unset, or trip_id")
    catalog: CatererCatalog | None = Field(
        None,
        description="The venue's real one; it is kept. Never invent one. Omit unknown allergens",
        json_schema_extra=COMPACT_SCHEMA,
    )
    notes: Annotated[tuple[Line, ...], ENTRIES] | None = Field(None, description="From past events")
    banquet_id: Name | None = Field(None, description="To patch one")
    trip_id: Name | None = Field(None, description="A saved trip that it is part of")
    language: Language | None = Field(None, description="The user's")
    cancel: bool | None = Field(None, description="With banquet_id alone: preview calling it off")

    @property
    def patch(self) -> BanquetPatch:
        slots = [name for name in self.clear or () if name != "trip_id"]
        return BanquetPatch(self.fields or BanquetFields(), slots, self.catalog, self.notes, self.language)


class BanquetResult(Arrangement, ResultWithPreview):
    banquet_id: str
    status: str
    trip_id: str | None = None
    confirmed_at: str | None = None
    """Unless the status is confirmed, that is an earlier plan, which stands until this one is approved."""
    cut_short: bool = False
    """export_plan has it whole."""

    def fitted(self) -> Self:
        cls = type(self)
        return fitted_by(
            super().fitted(),
            Shrink(cls._with_preview_lines, most=40, least=0),
            Shrink(cls._with_details, most=100, least=0),
        )

    def _with_preview_lines(self, count: int) -> Self:
        """Cuts the preview's lines, which repeat what the rest of the result says."""
        return self._with_preview(
            self.preview and self.preview.model_copy(update={"banquet": self.preview.banquet[:count]})
        )

    def _with_details(self, count: int) -> Self:
        lists = {name: getattr(self, name)[:count] for name in ("run_sheet", "supplies", "notes")}
        return self.model_copy(update=lists | {"cut_short": True})


async def plan_banquet(call: Call, arguments: BanquetArguments) -> BanquetResult:
    request = IdempotentRequest(arguments, BanquetResult)
    app = call.app
    if earlier := await request.replayed(app.store):
        return earlier
    if arguments.cancel:
        return await _preview_cancellation(call, arguments, request)
    async with app.store.reading() as transaction:
        before = await load_banquet(transaction, arguments.banquet_id) if arguments.banquet_id else None
        trip = await _trip_of(transaction, before, arguments)
    banquet = await search_runner.run_queued(
        lambda: patch_banquet(
            before, arguments.patch, trip, app.now(), app.banquet_catalog.read, lambda: app.new_id("b")
        ),
        call,
    )
    effect = (
        await effect_of_adding(banquet, trip, call) if trip and banquet.arrangement.is_confirmable else EffectOnTrip()
    )
    banquet = banquet.model_copy(update={"trip_blockers": effect.blockers})
    cautions = banquet.cautions(banquet.catalog or app.banquet_catalog.read()) if banquet.confirmed else ()

    async def write(transaction: Transaction) -> BanquetResult:
        await _trip_if_unchanged(transaction, trip, banquet.banquet_id, before)
        await transaction.save_banquet(banquet)
        if before and before.revision != banquet.revision:
            await _withdraw_submissions(transaction, before, call)
        latest = await load_trip(transaction, trip.trip_id) if trip else None
        return _result(banquet, effect, cautions, await _preview(transaction, banquet, latest, effect, call))

    return await request.once(app, write)


async def _preview_cancellation(
    call: Call, arguments: BanquetArguments, request: IdempotentRequest[BanquetResult]
) -> BanquetResult:
    app = call.app
    if not arguments.banquet_id or arguments.patch != BanquetPatch(BanquetFields(), []) or arguments.clear:
        raise InvalidArgument("cancel needs a banquet_id, and takes no changes.", "Pass only banquet_id and cancel.")
    async with app.store.reading() as transaction:
        banquet = await load_banquet(transaction, arguments.banquet_id)
        trip = await transaction.trip(banquet.trip_id or "")
    effect = await effect_of_removing(banquet, trip, call) if trip and trip.version else EffectOnTrip()
    saved, answer = effect.saved, effect.answer

    async def write(transaction: Transaction) -> BanquetResult:
        latest = await _trip_if_unchanged(transaction, trip, banquet.banquet_id, banquet)
        if isinstance(answer, Blocked) or (banquet.is_cancelled and answer is None):
            preview = PreviewView.without_a_token(latest.version if latest else 0, answer)
            step = _NEXT["held_by_the_trip" if answer else "cancelled"]
        else:
            preview = await _store_preview_of(
                transaction, propose_cancellation(banquet, latest, answer), banquet, latest, saved, call
            )
            step = preview.next_step if preview.policy or not preview.preview_id else _NEXT["to_be_cancelled"]
        result = _result(banquet, EffectOnTrip(), (), preview)
        return result.model_copy(update={"status": banquet.status, "next": step})

    return await request.once(app, write)


async def _trip_if_unchanged(
    transaction: Transaction, trip: Trip | None, banquet_id: str, before: Banquet | None
) -> Trip | None:
    """Raises StaleVersion."""
    latest = await load_trip(transaction, trip.trip_id) if trip else None
    has_changed = trip and latest and not latest.has_the_plan_and_locks_of(trip)
    if has_changed or await transaction.banquet(banquet_id) != before:
        raise StaleVersion("The banquet or its trip changed while it was being planned.", "Call it again.")
    return latest


async def _trip_of(transaction: Transaction, banquet: Banquet | None, arguments: BanquetArguments) -> Trip | None:
    """A banquet outlives a trip that was deleted.

    Raises:
        WrongState: if it would leave a trip that still has it.
    """
    known = await transaction.trip(banquet.trip_id) if banquet and banquet.trip_id else None
    kept = None if "trip_id" in (arguments.clear or ()) else known
    trip = await load_trip(transaction, arguments.trip_id) if arguments.trip_id else kept
    if banquet and known and trip != known:
        check_may_leave(banquet, known)
    return trip


async def _withdraw_submissions(transaction: Transaction, banquet: Banquet, call: Call) -> None:
    """Rejects the submitted previews of an earlier revision, which no approver could approve."""
    trip = await transaction.trip(banquet.trip_id or "")
    if trip is None:
        return
    for preview in await transaction.undecided_previews(trip.trip_id, trip.version):
        if preview.is_submitted and preview.banquet_id == banquet.banquet_id:
            await record_decision(transaction, preview, Decision(status="rejected"), call.app)


async def _preview(
    transaction: Transaction, banquet: Banquet, trip: Trip | None, effect: EffectOnTrip, call: Call
) -> PreviewView | None:
    answer = effect.answer
    if isinstance(answer, Blocked):
        return PreviewView.without_a_token(trip.version, answer) if trip else None
    proposal = propose_confirmation(banquet, trip, effect.placement, answer)
    return await _store_preview_of(transaction, proposal, banquet, trip, effect.saved, call) if proposal else None


async def _store_preview_of(
    transaction: Transaction,
    proposal: PlanChange | BanquetConfirmation,
    banquet: Banquet,
    trip: Trip | None,
    saved: SavedPlan | None,
    call: Call,
) -> PreviewView:
    if trip and isinstance(proposal, PlanChange):
        return await preview_proposal(transaction, proposal, trip, saved, call.app)
    language = banquet.arrangement.language
    return PreviewView.of(await store_preview(transaction, proposal, None, language, call.app), None)


def _result(
    banquet: Banquet, effect: EffectOnTrip, cautions: tuple[Finding, ...], preview: PreviewView | None
) -> BanquetResult:
    plan = banquet.arrangement
    status = "waiting_confirmation" if preview and preview.preview_id else banquet.status_of_the_draft
    step = _NEXT["blocked_by_the_trip" if preview and effect.blockers else status]
    findings = {
        "blockers": (*plan.blockers, *effect.blockers),
        "risks": (*cautions, *plan.risks, *(effect.placement.risks if effect.placement else ())),
    }
    return BanquetResult(
        **dict(plan) | findings,
        banquet_id=banquet.banquet_id,
        status=status,
        trip_id=banquet.trip_id,
        confirmed_at=banquet.confirmed.at.isoformat("T", "minutes") if banquet.confirmed else None,
        preview=preview,
        next=NEXT_AFTER_A_PREVIEW["submitted"] if preview and preview.policy else step,
    )
