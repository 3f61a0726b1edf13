"""Applying edits to a saved route: to its request and bookings, then to its layout, then to the stages that change."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from tripwright.domain.bookings.ticket_fees import TicketFee
from tripwright.domain.brief.brief import Brief
from tripwright.domain.changes.apply_edits import Replanner
from tripwright.domain.changes.booking_edits import EditedBookings
from tripwright.domain.changes.concessions import (
    Concession,
    Objection,
    objections_from_broken_locks,
    objections_from_locks,
)
from tripwright.domain.changes.edit_stages import StageAttempt, StageEdit, StageEditor
from tripwright.domain.changes.edited_layout import EditedLayout
from tripwright.domain.changes.edited_request import edited_route, starting_point
from tripwright.domain.changes.edits import (
    Edit,
    change_from,
    has_op,
    may_move_journeys,
    need_no_planning,
    with_changed_requirement,
)
from tripwright.domain.changes.edits_by_stage import EditsByStage
from tripwright.domain.changes.locks import carry_locks_to
from tripwright.domain.changes.replanning import replan_for_edits
from tripwright.domain.changes.route_booking_edits import (
    edited_route_bookings,
    objections_to_what_is_booked,
    with_booked_journeys,
    with_route_bookings,
)
from tripwright.domain.changes.saved_plan import SavedPlan
from tripwright.domain.changes.stage_contents import briefs_as_approved, joined_content, stages_of, whole_requirement
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.changes.version_facts import brief_for_no_change
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.language import Language
from tripwright.domain.intake.normal_route import with_normal_route
from tripwright.domain.multi_city.city_fields import MONEY_FIELDS
from tripwright.domain.multi_city.purse import Purse
from tripwright.domain.multi_city.route_bookings import bookings_of_each
from tripwright.domain.multi_city.stages import StageToPlan
from tripwright.domain.planning.planner import Planner
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import PlannedJourney
from tripwright.domain.request.fields import Fields


@dataclass(frozen=True)
class RouteAttempt:
    """What came of some edits. With no content they can't be made valid, and the rest helps to say why."""

    stated: Fields
    content: VersionContent | None = None
    fees: tuple[TicketFee, ...] = ()
    objections: Sequence[Objection] = ()
    findings: Sequence[Finding] = ()
    offered: Sequence[Concession] = ()
    """What might get past the findings."""
    stages: Sequence[StageAttempt] = ()
    failed_stage: int | None = None
    """The stage that has no valid plan."""
    stage_count: int = 0
    """With 0 there is no layout."""

    @property
    def objections_met_by_edits(self) -> Sequence[Objection]:
        """The route's own, or else those of the stage that failed, if further edits alone would meet them."""
        of_a_stage = self.stages[-1].attempt.objections if self.stages and self.failed_stage is not None else ()
        return self.objections or (of_a_stage if all(each.concession.edits for each in of_a_stage) else ())


class _Stage(NamedTuple):
    stated: Fields
    brief: Brief
    way_in: PlannedJourney | None
    was: VersionContent | None


def apply_route_edits(edits: Sequence[Edit], saved: SavedPlan, planner: Planner) -> RouteAttempt:
    """Raises InvalidArgument, NotFound, AmbiguousPlace or WrongState for edits that make no sense."""
    return _RouteEdit(edits, saved, planner).attempt()


def replan_stages_with(
    item_ids: Collection[str], saved: SavedPlan, planner: Planner, replanner: Replanner
) -> VersionContent | None:
    """The route after the replanner has had each stage that has one of those items."""
    edit = _RouteEdit((), saved, planner, replanner, item_ids)
    return edit.edit_stages(edit.as_saved()).content


class _RouteEdit:
    def __init__(
        self,
        edits: Sequence[Edit],
        saved: SavedPlan,
        planner: Planner,
        replanner: Replanner = replan_for_edits,
        to_replan: Collection[str] = (),
    ) -> None:
        self._edits, self._saved, self._planner, self._replanner = edits, saved, planner, replanner
        self._to_replan = frozenset(to_replan)
        self._start = start = starting_point(edits, saved)
        self._fixed = saved.fixed_parts_after(edits)
        self._locks = carry_locks_to(start.plan, self._fixed)
        self._was = stages_of(start, saved.now)
        self._changes_the_request = has_op(edits, "change_requirement")
        stated = with_changed_requirement(start.stated, edits)
        self._stated = (
            with_normal_route(stated, saved.facts_of(start).gazetteer) if self._changes_the_request else stated
        )
        if stated.destination not in (start.stated.destination, self._stated.destination):
            raise InvalidArgument("The destination of a route is its first city.", "Change route instead.")
        self._stated = with_booked_journeys(self._stated, start, edits)
        self._bookings = EditedBookings(saved.content.bookings)

    def attempt(self) -> RouteAttempt:
        start, is_as_it_was = self._start, self._saved.content.bookings == self._start.bookings
        if start.cancelled or (need_no_planning(self._edits) and is_as_it_was):
            self._take_bookings(briefs_as_approved(start, self._saved.facts))
            return self._finished(start, RouteAttempt(start.stated))
        is_shifted = self._stated.start_date != start.stated.start_date
        if is_shifted and self._fixed.has_locks and has_op(self._edits, "shift_dates"):
            language = self._stated.language or Language.EN
            return RouteAttempt(self._stated, objections=list(objections_from_locks(self._fixed, language)))
        if has_op(self._edits, "add_booking", "cancel_booking", "refund_ticket", "rebook_ticket") or not is_as_it_was:
            if not (stages := self._layout().stages()):
                return RouteAttempt(self._stated)
            self._take_bookings([stage.brief for stage in stages])
            whole, bookings = whole_requirement(self._stated, self._saved.facts), self._bookings.bookings
            self._stated = with_route_bookings(self._stated, whole, start.bookings, bookings, stages)
        if self._bookings.refusals:
            return RouteAttempt(self._stated, objections=self._bookings.refusals)
        if not (change_from(start.stated, self._stated) or self._changes_the_request):
            first = self.edit_stages(self.as_saved())
        elif stages := self._layout().stages():
            first = self.edit_stages(self._matched(stages))
        else:
            return RouteAttempt(self._stated)
        return first if first.content else next((each for each in self._with_more_room(first) if each.content), first)

    def _take_bookings(self, briefs: Sequence[Brief]) -> None:
        zone = whole_requirement(self._stated, self._saved.facts).zone
        self._bookings = edited_route_bookings(self._edits, self._saved.content.bookings, briefs, zone, self._saved.now)

    def _layout(self) -> EditedLayout:
        route = edited_route(self._stated, self._start, self._saved)
        return EditedLayout(route, self._stated, self._start, self._locks, self._saved.now)

    def as_saved(self) -> list[_Stage]:
        return [
            _Stage(was.stated, brief_for_no_change(was, self._saved.facts_of(was)), planned.way_in, was)
            for was, planned in zip(self._was, self._start.plan.stages, strict=True)
        ]

    def _matched(self, stages: Sequence[StageToPlan]) -> list[_Stage]:
        by_city = [(was.stated.destination, was) for was in self._was]
        return [_Stage(s.stated, s.brief, s.stay.journey_in, s.stay.city.own_among(by_city)) for s in stages]

    def _with_more_room(self, failed: RouteAttempt) -> Iterator[RouteAttempt]:
        """With other typical journeys into and out of the stage that failed."""
        number, planned = failed.failed_stage, self._start.plan.stages
        if number is None or failed.stage_count != len(planned) or failed.objections_met_by_edits:
            return
        if not may_move_journeys(self._edits):
            return
        if not any(stage.way_in and stage.way_in.source == "typical" for stage in planned[number : number + 2]):
            return
        for stages in self._layout().with_more_room_in(number):
            yield self.edit_stages(self._matched(stages))

    def edit_stages(self, stages: Sequence[_Stage]) -> RouteAttempt:
        saved, stated, bookings = self._saved, self._stated, self._bookings.bookings
        briefs, ways = [stage.brief for stage in stages], [stage.way_in for stage in stages]
        by_stage = EditsByStage(self._edits, briefs, [stage.was.plan if stage.was else None for stage in stages])
        attempt = RouteAttempt(stated, stage_count=len(stages))
        if by_stage.misplaced:
            return replace(attempt, findings=by_stage.misplaced, offered=by_stage.other_dates)
        has_new_limits = any(getattr(stated, field) != getattr(self._start.stated, field) for field in MONEY_FIELDS)
        own_bookings = bookings_of_each(bookings, [stage.stated for stage in stages])
        to_edit = [
            StageEdit(
                stage.stated,
                stage.brief,
                own,
                saved.for_a_stage(stage.was, self._locks) if stage.was else None,
                edits,
                takes_new_facts=self._changes_the_request,
                is_asked_for=self._has_an_item_to_replan(stage),
            )
            for stage, own, edits in zip(stages, own_bookings, by_stage.of_stage, strict=True)
        ]
        purse = Purse(whole_requirement(stated, saved.facts), list(filter(None, ways)), briefs)
        editor = StageEditor(saved, purse, self._planner, self._replanner, has_new_limits=has_new_limits)
        edited = editor.edit(to_edit, max(self._start.items_made, saved.content.items_made))
        attempt = replace(attempt, stages=edited.attempts, failed_stage=edited.failed)
        if edited.contents is None:
            return attempt
        content, violations = joined_content(edited.contents, ways, stated, bookings, saved.facts)
        findings = [*violations, *self._past_that_is_lost(content)]
        return replace(attempt, findings=findings) if findings else self._finished(content, attempt)

    def _has_an_item_to_replan(self, stage: _Stage) -> bool:
        return bool(stage.was and any(item.item_id in self._to_replan for item in stage.was.plan.all_items()))

    def _past_that_is_lost(self, content: VersionContent) -> Iterator[Finding]:
        """With a city that leaves the route."""
        kept, say = {stage.stated.destination for stage in content.plan.stages}, content.language.say
        for city in (was.stated.destination for was in self._was if was.history and was.stated.destination not in kept):
            message = say(f"已经去过{city}了，不能去掉。", f"The stay in {city} has begun, and can't be left out.")
            yield Finding(code="locked", message=message, place=city, amount=Decimal(1), unit="stops")

    def _finished(self, content: VersionContent, attempt: RouteAttempt) -> RouteAttempt:
        """A cancelled trip still records its refunds. They reach its plan if it is ever taken up again."""
        language = content.language
        is_cancelled = self._start.cancelled or has_op(self._edits, "cancel_trip")
        content = content.model_copy(update={"cancelled": is_cancelled, "bookings": self._bookings.bookings})
        objections = [*self._bookings.refusals, *objections_from_broken_locks(content.plan.days, self._fixed, language)]
        if not self._start.cancelled:
            objections += objections_to_what_is_booked(content, self._saved.facts)
        if objections:
            return replace(attempt, objections=objections)
        return replace(attempt, content=content, fees=self._bookings.fees)
