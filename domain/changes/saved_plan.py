"""A trip's saved plan with its locks, and the proposals to replace it that need no search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from tripwright.domain.bookings.booking import booking_changes
from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import highest_item_number
from tripwright.domain.brief.locks_and_history import FixedParts
from tripwright.domain.changes.change_summary import Changes, field_changes, unlocked
from tripwright.domain.changes.edits import Edit, WayOut, has_op
from tripwright.domain.changes.locks import apply_unlocks, fixed_by_locks
from tripwright.domain.changes.proposal import PlanChange
from tripwright.domain.changes.stage_contents import briefs_as_approved, stages_of, verdict_on
from tripwright.domain.changes.version import Version, VersionContent
from tripwright.domain.changes.version_facts import basis_of, with_fixed_dates_and_rate
from tripwright.domain.multi_city.current_facts import CurrentFacts, KnownCities, facts_for
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Item, Plan
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.styles import Style
from tripwright.domain.trip.trip import Locks
from tripwright.domain.validation.check_locks import check_locks
from tripwright.domain.weather.risks import Risk


@dataclass(frozen=True)
class Blocked:
    """Why a change can't be made, and the further edits that would let it through."""

    violations: Sequence[Finding]
    ways_out: Sequence[WayOut]


@dataclass(frozen=True)
class SavedPlan:
    active: Version
    locks: Locks
    facts: KnownCities
    """Those of the active version, of any content that is being compared with it, and any that an edit adds."""
    now: datetime
    earlier: Mapping[int, Version]
    """By number, the versions that the edits revert to."""

    @property
    def content(self) -> VersionContent:
        return self.active.content

    @cached_property
    def fixed_parts(self) -> FixedParts:
        return fixed_by_locks(self.locks, self.content.plan)

    def facts_of(self, content: VersionContent) -> CurrentFacts:
        return facts_for(content.stated, self.facts)

    def fixed_parts_after(self, edits: Sequence[Edit], history: frozenset[Item] = frozenset()) -> FixedParts:
        """What is still locked after the unlocks among the edits."""
        return fixed_by_locks(apply_unlocks(self.locks, self.content.plan, edits), self.content.plan, history)

    def change_to(self, content: VersionContent, why: str, edits: Sequence[Edit] = ()) -> PlanChange:
        """The change from the saved content to this one."""
        old = self.content
        is_a_revert, planned = has_op(edits, "revert"), content.plan.all_items()
        removed = {*content.removed, *(() if is_a_revert else old.removed)} - {item.place_id for item in planned}
        content = content.model_copy(
            update={"items_made": max(old.items_made, content.items_made), "removed": tuple(sorted(removed))}
        )
        trip_status = None
        if content.cancelled != old.cancelled:
            trip_status = "cancelled" if content.cancelled else "planned"
        changes = Changes.of(
            old.plan,
            content.plan,
            by_id=True,
            requirement=field_changes(old.stated, content.stated),
            bookings=booking_changes(old.bookings, content.bookings),
            unlocked=unlocked(self.fixed_parts, self.fixed_parts_after(edits)),
            trip_status=trip_status,
        )
        return PlanChange(content=content, changes=changes, why=why, edits=tuple(edits))

    def is_changed_by(self, proposal: PlanChange) -> bool:
        """Taking in new facts is a change even where the plan still holds."""
        return (
            bool(proposal.banquet)
            or not proposal.changes.is_empty
            or set(proposal.content.basis.places) != set(self.content.basis.places)
        )

    def violations_of(self, content: VersionContent, edits: Sequence[Edit], today: date) -> tuple[Finding, ...]:
        """Under the content's own facts, and the locks as they are now."""
        briefs = briefs_as_approved(content, self.facts)
        broken = check_locks(content.plan.days, self.fixed_parts_after(edits), briefs[0].language)
        return (*broken, *verdict_on(content, briefs, self.facts, today).violations)

    def with_risks(self, risks: Mapping[str, Sequence[Risk]]) -> "SavedPlan":
        """By city."""
        newer = {city: replace(self.facts[city], risks=tuple(own)) for city, own in risks.items()}
        return replace(self, facts={**self.facts, **newer})

    def for_a_stage(self, stage: VersionContent, locks: Locks) -> "SavedPlan":
        """As if that stage were the trip. The locks are the route's."""
        items = {item.item_id for item in stage.plan.all_items()}
        dates = {day.date for day in stage.plan.days}
        own = Locks(
            item_ids=tuple(i for i in locks.item_ids if i in items), dates=tuple(d for d in locks.dates if d in dates)
        )
        return replace(self, active=self.active.model_copy(update={"content": stage}), locks=own, earlier={})

    @property
    def stages(self) -> list["SavedPlan"]:
        return [self.for_a_stage(stage, self.locks) for stage in stages_of(self.content, self.now)]


def content_of(plan: Plan, stated: Fields, brief: Brief, style: Style, **more: object) -> VersionContent:
    stated = with_fixed_dates_and_rate(stated, brief.requirement)
    facts = {"basis": basis_of(plan, stated, brief), "items_made": highest_item_number(plan.all_items())}
    return VersionContent.model_validate({"plan": plan, "stated": stated, "style": style} | facts | more)
