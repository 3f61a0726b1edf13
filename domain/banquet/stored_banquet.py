"""A banquet as it is stored: the latest draft, and what was confirmed."""

from datetime import datetime
from typing import Literal, Self

from tripwright.domain.banquet.arrangement import Arrangement
from tripwright.domain.banquet.banquet_request import BanquetRequest
from tripwright.domain.banquet.caterer_catalog import CatererCatalog
from tripwright.domain.banquet.confirmation_blockers import blockers_of
from tripwright.domain.core.approval_channels import Channel
from tripwright.domain.core.base_model import Model
from tripwright.domain.places.place import Place
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.field_types import Event

BanquetStatus = Literal["needs_clarification", "blocked", "waiting_confirmation", "confirmed", "cancelled"]

_EARLIER_CONFIRMATIONS_KEPT = 20
_SAFETY_CODES = ("allergen_clash", "allergen_data_missing", "food_safety", "not_halal")


class Confirmation(Model):
    brief: BanquetRequest
    arrangement: Arrangement
    at: datetime
    channel: Channel
    reason: str | None = None
    by: str | None = None


class BanquetDraft(Model):
    brief: BanquetRequest
    arrangement: Arrangement
    catalog: CatererCatalog | None = None
    trip_id: str | None = None


class Banquet(Model):
    banquet_id: str
    brief: BanquetRequest
    arrangement: Arrangement
    catalog: CatererCatalog | None = None
    """The host's own. With None it is the server's, as that is at the time."""
    trip_id: str | None = None
    events: tuple[Event, ...] = ()
    """All that it has put into the trip, since a revert may bring any of them back. The latest is last."""
    trip_blockers: tuple[Finding, ...] = ()
    revision: int = 0
    """Rises with every change and every confirmation."""
    confirmed: Confirmation | None = None
    earlier_confirmations: tuple[Confirmation, ...] = ()
    """Oldest first. A revert of the trip may bring one back."""
    is_cancelled: bool = False
    before_the_change: BanquetDraft | None = None
    """What rejecting the latest draft goes back to."""

    @property
    def confirmations(self) -> tuple[Confirmation, ...]:
        """Oldest first, ending with any that is in force."""
        return (*self.earlier_confirmations, self.confirmed) if self.confirmed else self.earlier_confirmations

    @property
    def has_an_unapproved_draft(self) -> bool:
        return bool(self.confirmed and self.confirmed.arrangement != self.arrangement)

    def with_confirmation(self, confirmed: Confirmation | None) -> Self:
        earlier = tuple(old for old in self.confirmations if old != confirmed)[-_EARLIER_CONFIRMATIONS_KEPT:]
        update = {"confirmed": confirmed, "earlier_confirmations": earlier, "is_cancelled": False, "trip_blockers": ()}
        return self.model_copy(update=update)

    def with_event(self, event: Event) -> Self:
        return self.model_copy(update={"events": (*(old for old in self.events if old != event), event)})

    def as_cancelled(self) -> Self:
        return self.with_confirmation(None).model_copy(update={"is_cancelled": True, "before_the_change": None})

    @property
    def status(self) -> BanquetStatus:
        return "cancelled" if self.is_cancelled else self.status_of_the_draft

    @property
    def status_of_the_draft(self) -> BanquetStatus:
        if self.trip_blockers or not self.arrangement.is_confirmable:
            return "needs_clarification" if self.arrangement.questions else "blocked"
        is_confirmed = self.confirmed and self.confirmed.arrangement == self.arrangement
        return "confirmed" if is_confirmed else "waiting_confirmation"

    def cautions(self, catalog: CatererCatalog) -> tuple[Finding, ...]:
        """What has become known against the confirmed plan: a new allergy, a failed inspection, a later draft."""
        if self.confirmed is None:
            return ()
        plan, then = self.confirmed.arrangement, self.confirmed.brief
        allergies = dict.fromkeys((*(then.fields.allergies or ()), *(self.brief.fields.allergies or ())))
        now = then.model_copy(update={"fields": then.fields.model_copy(update={"allergies": tuple(allergies)})})
        say = plan.language.say
        unsafe = [
            Finding(
                code=found.code,
                message=say("已确认的方案不再安全：", "The confirmed plan is no longer safe. ") + found.message,
            )
            for found in blockers_of(plan, now, catalog)
            if found.code in _SAFETY_CODES
        ]
        if plan == self.arrangement:
            return tuple(unsafe)
        message = say("确认之后又有改动，尚未批准。", "There are later changes, which are not approved yet.")
        return (*unsafe, Finding(code="later_draft", message=message))


class BanquetChange(Model):
    """What a preview holds of a banquet. The revision pins the rest."""

    banquet_id: str
    revision: int
    lines: tuple[str, ...]
    trip_version: int | None = None
    event: Event | None = None
    venue: Place | None = None
    """If the trip does not know it yet."""
    cancels: bool = False
