"""A preview, as results show it. Its token is added last, so that no stored reply has it."""

import secrets
from collections.abc import Sequence
from typing import Self

from tripwright.domain.bookings.booking import nothing_is_booked_notice
from tripwright.domain.bookings.ticket_fees import TicketFee
from tripwright.domain.bookings.to_book import StillToBook
from tripwright.domain.changes.change_summary import Changes
from tripwright.domain.changes.edits import WayOut
from tripwright.domain.changes.preview import Preview
from tripwright.domain.changes.preview_details import changed_days, warnings_about_a_change
from tripwright.domain.changes.proposal import PlanChange, banquet_change_in
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.changes.weather_log import WeatherCause
from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.plans.findings import Breach, Finding
from tripwright.domain.plans.plan import Day, Reservation
from tripwright.domain.plans.source_credits import credits_of
from tripwright.domain.ports import Transaction
from tripwright.server.services.replay import TripResult, WriteResult
from tripwright.server.services.result_size import Shrink, fitted_by
from tripwright.server.services.still_to_book import still_to_book_in

TOKENS_KEPT = 100
NEXT_AFTER_A_PREVIEW = {
    "pending": "Nothing is saved yet: show the traveller the whole diff, and call approve_preview only on their yes.",
    "submitted": "It is outside the policy: show the findings; a person (on a team, an approver) must give a reason.",
    "blocked": "Explain the violations; to take a relaxation, call preview_edit again with its edits added to yours.",
    "no_change": "The saved plan is like this already; there is nothing to approve.",
}


class PreviewView(Model):
    status: str
    base_version: int
    preview_id: str | None = None
    approval_token: str | None = None
    expires_at: str | None = None
    why: str | None = None
    diff: Changes
    days: tuple[Day, ...] | None = None
    more_dates: tuple[Date, ...] = ()
    """Changed days that did not fit. get_plan has them under the preview's id."""
    violations: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    to_book: tuple[Reservation, ...] = ()
    """On the changed days."""
    relaxations: tuple[WayOut, ...] | None = None
    """If it is blocked, what makes it pass. If it is pending, what would spare the stops that it drops."""
    weather: WeatherCause | None = None
    fees: tuple[TicketFee, ...] = ()
    policy: tuple[Breach, ...] = ()
    """With any, it takes a person's approval and a reason."""
    banquet: tuple[str, ...] = ()
    """What approving does to a banquet, in words."""
    notice: str | None = None
    attribution: tuple[str, ...] = ()
    cut_short: bool = False

    @classmethod
    def of(cls, preview: Preview, saved: SavedPlan | None) -> "PreviewView":
        """Only with `saved` does it have the changed days."""
        proposal = preview.proposal
        assert proposal
        banquet = banquet_change_in(proposal)
        view = cls(
            status="pending",
            base_version=preview.base_version,
            preview_id=preview.preview_id,
            expires_at=preview.expires_at.isoformat("T", "minutes"),
            why=proposal.why,
            diff=proposal.changes,
            violations=(),
            warnings=(),
            banquet=banquet.lines if banquet else (),
        )
        if not isinstance(proposal, PlanChange):
            return view
        days = changed_days(proposal, saved) if saved else None
        details = {
            "days": days,
            "banquet": (*view.banquet, *proposal.banquet_effects),
            "warnings": warnings_about_a_change(proposal, saved, preview.language),
            "relaxations": proposal.better or None,
            "weather": proposal.weather,
            "fees": proposal.fees,
            "policy": proposal.breaches,
            "notice": nothing_is_booked_notice(preview.language) if proposal.changes.bookings else None,
            "attribution": tuple(credits_of(days or ())),
        }
        view = view.model_copy(update=details)
        if saved and not proposal.content.cancelled and saved.facts.keys() >= set(proposal.content.stated.cities):
            to_book = still_to_book_in(proposal.content, saved.facts, saved.now)
            return view._with_booking_and_tips(to_book, [day.date for day in proposal.content.plan.days])
        return view

    def _with_booking_and_tips(self, to_book: StillToBook, trip_dates: Sequence[Date]) -> Self:
        dates = self.diff.changed_dates
        warnings = to_book.with_todays_warnings(self.warnings)
        return self.model_copy(
            update={
                "days": to_book.places.with_tips_and_local_names(self.days or (), trip_dates),
                "warnings": tuple(w for w in warnings if w.code != "booking_late" or w.date in dates),
                "to_book": tuple(each for each in to_book.reservations if each.date in dates),
            }
        )

    @classmethod
    def without_a_token(cls, base_version: int, blocked: Blocked | None) -> "PreviewView":
        return cls(
            status="blocked" if blocked else "no_change",
            base_version=base_version,
            diff=Changes.of(None, None),
            violations=tuple(blocked.violations) if blocked else (),
            warnings=(),
            relaxations=tuple(blocked.ways_out) if blocked else None,
        )

    @property
    def next_step(self) -> str:
        return NEXT_AFTER_A_PREVIEW["submitted" if self.policy else self.status]

    async def with_a_token(self, transaction: Transaction) -> Self:
        if self.preview_id and (preview := await transaction.preview(self.preview_id)):
            token = f"at_{secrets.token_urlsafe(24)}"
            await transaction.add_seal(preview.preview_id, preview.seal(token), TOKENS_KEPT)
            return self.model_copy(update={"approval_token": token})
        return self

    def first_days(self, count: int) -> Self:
        if self.days is None:
            return self
        left_out = (*(day.date for day in self.days[count:]), *self.more_dates)
        return self.model_copy(update={"days": self.days[:count], "more_dates": left_out})

    def first_entries(self, count: int) -> Self:
        lists = {
            "diff": self.diff.first(count),
            "violations": self.violations[:count],
            "warnings": self.warnings[:count],
            "to_book": self.to_book[:count],
            "relaxations": self.relaxations and self.relaxations[:count],
        }
        cut = self.model_copy(update=lists)
        return self if cut == self else cut.model_copy(update={"cut_short": True})


class PreviewResult(PreviewView, TripResult):
    @classmethod
    def from_view(cls, view: PreviewView, trip_id: str) -> "PreviewResult":
        step = view.next_step
        if view.status == "pending" and view.relaxations and not view.policy:
            step = "A limit forces stops out: show the diff and the relaxations, and let the traveller choose."
        elif view.diff.requirement and not (view.diff.changed_dates or view.diff.bookings or view.policy):
            step = "No day changes: call approve_preview on a yes, or add replan_day edits to apply new preferences."
        return cls(**dict(view), trip_id=trip_id, next=step)

    async def with_unstored_parts(self, transaction: Transaction) -> Self:
        return await self.with_a_token(transaction)

    def fitted(self) -> Self:
        return fitted_by(
            self, Shrink(type(self).first_days, most=30, least=0), Shrink(type(self).first_entries, most=300, least=1)
        )


class ResultWithPreview(WriteResult):
    preview: PreviewView | None = None

    async def with_unstored_parts(self, transaction: Transaction) -> Self:
        return self._with_preview(await self.preview.with_a_token(transaction)) if self.preview else self

    def fitted(self) -> Self:
        cls = type(self)
        return fitted_by(
            self, Shrink(cls._with_preview_days, most=30, least=0), Shrink(cls._with_preview_entries, most=300, least=1)
        )

    def _with_preview_days(self, count: int) -> Self:
        return self._with_preview(self.preview and self.preview.first_days(count))

    def _with_preview_entries(self, count: int) -> Self:
        return self._with_preview(self.preview and self.preview.first_entries(count))

    def _with_preview(self, preview: PreviewView | None) -> Self:
        return self.model_copy(update={"preview": preview})
