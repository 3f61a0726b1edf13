"""A stored banquet's changes: patching its draft, previewing its confirmation, and confirming it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from tripwright.domain.banquet.banquet_fields import BanquetFields
from tripwright.domain.banquet.banquet_request import BanquetRequest
from tripwright.domain.banquet.banquet_summary import describe_banquet, describe_banquet_changes
from tripwright.domain.banquet.build_arrangement import arrange
from tripwright.domain.banquet.caterer_catalog import CatererCatalog
from tripwright.domain.banquet.confirmation_blockers import blockers_of
from tripwright.domain.banquet.stored_banquet import Banquet, BanquetChange, BanquetDraft, Confirmation
from tripwright.domain.changes.banquet_follows_trip import cancellation_in_words
from tripwright.domain.changes.banquet_in_trip import BanquetPlacement
from tripwright.domain.changes.preview import Decision
from tripwright.domain.changes.proposal import BanquetConfirmation, PlanChange
from tripwright.domain.core.errors import StaleVersion, WrongState
from tripwright.domain.core.language import Language
from tripwright.domain.places.place import Place
from tripwright.domain.trip.trip import Supplies, Trip

_PLAN_AGAIN = "Call plan_banquet with the banquet_id for a new preview."


@dataclass(frozen=True)
class BanquetPatch:
    """What is None or empty leaves the banquet as it is."""

    fields: BanquetFields
    clear: Sequence[str] = ()
    catalog: CatererCatalog | None = None
    notes: tuple[str, ...] | None = None
    language: Language | None = None


def patch_banquet(
    before: Banquet | None,
    patch: BanquetPatch,
    trip: Trip | None,
    now: datetime,
    default_catalog: Callable[[], CatererCatalog],
    new_id: Callable[[], str],
) -> Banquet:
    """The banquet, arranged anew. Its revision rises only if something changed."""
    trip_language = trip.saved_or_stated.language if trip else None
    brief = before.brief if before else BanquetRequest(language=trip_language or patch.fields.language)
    brief = brief.patched(patch.fields, patch.clear, now.replace(second=0, microsecond=0))
    given = {"language": patch.language, "notes": patch.notes}
    brief = brief.model_copy(update={name: value for name, value in given.items() if value is not None})
    catalog = patch.catalog or (before.catalog if before else None)
    arrangement = arrange(brief, catalog or default_catalog())
    draft = {"brief": brief, "catalog": catalog, "arrangement": arrangement, "trip_id": trip.trip_id if trip else None}
    if before is None:
        return Banquet.model_validate(draft | {"banquet_id": new_id()})
    after = before.model_copy(update=draft)
    if after == before:
        return before
    return after.model_copy(update={"revision": before.revision + 1, "before_the_change": _to_go_back_to(before)})


def _to_go_back_to(banquet: Banquet) -> BanquetDraft | None:
    """What was confirmed, or else the last draft that could have been. Answers to questions are never taken back."""
    if (banquet.confirmed and banquet.before_the_change) or not banquet.arrangement.is_confirmable:
        return banquet.before_the_change
    return BanquetDraft(
        brief=banquet.brief, arrangement=banquet.arrangement, catalog=banquet.catalog, trip_id=banquet.trip_id
    )


def without_rejected_change(banquet: Banquet, change: BanquetChange) -> Banquet:
    """Rejecting a preview that a later patch has overtaken changes nothing."""
    if change.cancels or change.revision != banquet.revision:
        return banquet
    draft = dict(banquet.before_the_change or ())
    if banquet.confirmed:
        draft |= {"brief": banquet.confirmed.brief, "arrangement": banquet.confirmed.arrangement}
    if not draft:
        return banquet
    return banquet.model_copy(
        update=draft | {"before_the_change": None, "trip_blockers": (), "revision": banquet.revision + 1}
    )


def check_may_leave(banquet: Banquet, trip: Trip) -> None:
    """Raises WrongState if the trip is on, and still has the banquet as an event."""
    planned = {(event.name, event.start) for event in trip.saved_or_stated.events or ()}
    if trip.status != "cancelled" and any((event.name, event.start) in planned for event in banquet.events):
        raise WrongState("The banquet is still an event of its trip.", "Remove it there with preview_edit first.")


def propose_confirmation(
    banquet: Banquet, trip: Trip | None, placement: BanquetPlacement | None, plan_change: PlanChange | None
) -> PlanChange | BanquetConfirmation | None:
    """`plan_change` is what puts it into its trip. None if it can't be confirmed, or is so already."""
    plan = banquet.arrangement
    if banquet.trip_blockers or not plan.is_confirmable or (banquet.status == "confirmed" and plan_change is None):
        return None
    changed = describe_banquet_changes(banquet.confirmed.arrangement, plan) if banquet.confirmed else ()
    risks = placement.risks if placement else ()
    change = BanquetChange(
        banquet_id=banquet.banquet_id,
        revision=banquet.revision,
        lines=(*changed, *describe_banquet(plan), *(risk.message for risk in risks)),
        trip_version=trip.version if trip else None,
        event=placement.event if placement else None,
        venue=placement.venue if placement else None,
    )
    why = plan.language.say(f"确认宴会方案：{plan.name}。", f"Confirm the banquet: {plan.name}.")
    return _proposal(change, why, plan_change)


def propose_cancellation(
    banquet: Banquet, trip: Trip | None, plan_change: PlanChange | None
) -> PlanChange | BanquetConfirmation:
    """`plan_change` is what takes it out of its trip."""
    change = BanquetChange(
        banquet_id=banquet.banquet_id,
        revision=banquet.revision,
        lines=(cancellation_in_words(banquet),),
        trip_version=trip.version if trip else None,
        cancels=True,
    )
    plan = banquet.arrangement
    why = plan.language.say(f"取消宴会：{plan.name}。", f"Cancel the banquet: {plan.name}.")
    return _proposal(change, why, plan_change)


def _proposal(change: BanquetChange, why: str, plan_change: PlanChange | None) -> PlanChange | BanquetConfirmation:
    if plan_change:
        return plan_change.model_copy(update={"banquet": change, "why": why})
    return BanquetConfirmation.of(change, why)


def check_confirmable(
    change: BanquetChange, banquet: Banquet, trip: Trip | None, default_catalog: Callable[[], CatererCatalog]
) -> None:
    """Against the catalog as it is now: a dish may have failed an inspection since the preview.

    Raises:
        StaleVersion
    """
    if (banquet.revision, trip.version if trip else None) != (change.revision, change.trip_version):
        raise StaleVersion("The banquet or its trip has changed since the preview.", _PLAN_AGAIN)
    if change.cancels:
        return
    if blockers := blockers_of(banquet.arrangement, banquet.brief, banquet.catalog or default_catalog()):
        raise StaleVersion(f"The preview no longer holds. {blockers[0].message}", _PLAN_AGAIN)


def confirm_banquet(banquet: Banquet, change: BanquetChange, decision: Decision, now: datetime) -> Banquet:
    """The banquet once its preview is approved."""
    settled = {"revision": change.revision + 1, "before_the_change": None}
    if change.cancels:
        return banquet.as_cancelled().model_copy(update=settled)
    approval = decision.model_dump(include={"channel", "reason", "by"})
    confirmed = Confirmation(brief=banquet.brief, arrangement=banquet.arrangement, at=now, **approval)
    if change.event:
        banquet = banquet.with_event(change.event)
    return banquet.with_confirmation(confirmed).model_copy(update=settled)


def with_venue(supplies: Supplies, venue: Place) -> Supplies:
    others = (place for place in supplies.places if place.place_id != venue.place_id)
    return supplies.model_copy(update={"places": (*others, venue)})
