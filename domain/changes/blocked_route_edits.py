"""Why edits of a route are blocked, and what could be added so that they pass. Each way out is tested."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import chain, islice

from tripwright.domain.changes.blocked_edits import explain_blocked_edits, ways_to_keep_more
from tripwright.domain.changes.booking_edits import objection_from
from tripwright.domain.changes.concessions import Objection, as_one_way_out
from tripwright.domain.changes.edit_stages import StageAttempt
from tripwright.domain.changes.edited_request import edited_route, starting_point
from tripwright.domain.changes.edits import Edit, WayOut, change_from, with_changed_requirement
from tripwright.domain.changes.route_edits import RouteAttempt, apply_route_edits
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.changes.stage_contents import briefs_as_approved, whole_requirement
from tripwright.domain.core.errors import InvalidArgument, WorkLimit
from tripwright.domain.multi_city.city_fields import MONEY_FIELDS
from tripwright.domain.multi_city.join import join_stages
from tripwright.domain.multi_city.route_brief import RouteBrief
from tripwright.domain.multi_city.route_conflict import demands_in_conflict
from tripwright.domain.multi_city.route_demands import demands_of, other_lengths, the_route_in_words
from tripwright.domain.multi_city.stage_changes import carried_to_the_route
from tripwright.domain.planning.conflicts.relaxations import MOST_RELAXATIONS
from tripwright.domain.planning.planner import Planner
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.field_types import TRIP_ENDS
from tripwright.domain.request.fields import DATE_FIELDS, Fields
from tripwright.domain.rules.relaxation import RelaxationStep

_MOST_TRIES, _MOST_ROUNDS_OF_OBJECTIONS = 24, 3


class RouteWaysOut:
    def __init__(self, edits: Sequence[Edit], attempt: RouteAttempt, saved: SavedPlan, planner: Planner) -> None:
        self._edits, self._attempt, self._saved, self._planner = edits, attempt, saved, planner
        self._whole = whole_requirement(attempt.stated, saved.facts)
        self._say = self._whole.language.say
        self._tried: dict[tuple[Edit, ...], RouteAttempt | None] = {}
        self._findings = [*attempt.findings, *(objection.finding for objection in attempt.objections)]

    def blocked(self) -> Blocked:
        self._planner.legs.close()
        ways = list[WayOut]()
        with suppress(WorkLimit):
            ways.extend(islice(filter(None, map(self._completed, self._candidates())), MOST_RELAXATIONS))
        return Blocked(list(dict.fromkeys(self._findings)) or [self._no_room()], ways)

    def with_more_sights(self) -> list[WayOut]:
        """For edits that pass, but only with fewer sights than a higher limit would allow."""
        ways = (
            self._for_the_route(way, stage)
            for stage in self._attempt.stages
            for way in ways_to_keep_more(stage.edits, stage.attempt, stage.saved, stage.planner)
        )
        with suppress(WorkLimit):
            return list(islice(filter(None, map(self._completed, filter(None, ways))), MOST_RELAXATIONS))
        return []

    def _candidates(self) -> Iterator[WayOut]:
        attempt = self._attempt
        if objections := attempt.objections_met_by_edits:
            yield WayOut(message="", edits=())
        yield from (WayOut(message=each.message, edits=each.edits) for each in attempt.offered)
        if objections or attempt.offered:
            return
        more_money = list(self._more_money()) if attempt.count else []
        yield from more_money
        if attempt.failed is not None and attempt.stages and attempt.stages[-1].number == attempt.failed:
            yield from self._of_the_stage(attempt.stages[-1])
        if not attempt.count or (attempt.failed is not None and not more_money):
            yield from self._of_the_layout()

    def _route(self) -> RouteBrief:
        return edited_route(self._attempt.stated, starting_point(self._edits, self._saved), self._saved)

    def _more_money(self) -> Iterator[WayOut]:
        for demand in (demand for demand in demands_of(self._route()) if demand.limit):
            assert demand.limit
            unlimited = self._try(tuple(change_from(self._whole, demand.drop(self._whole))))
            if not (unlimited and unlimited.content):
                continue
            content = unlimited.content
            self._findings += join_stages(
                content.plan.stages, briefs_as_approved(content, self._saved.facts), self._whole
            )[1]
            ways = [self._way_by(step) for step in demand.limit.relaxations(content.plan)]
            yield ways[bisect_left(ways, True, hi=len(ways) - 1, key=lambda way: self._passes(way.edits))]

    def _of_the_stage(self, stage: StageAttempt) -> Iterator[WayOut]:
        """What it says of its share of the money is no help to the traveller."""
        blocked = explain_blocked_edits(stage.edits, stage.attempt, stage.saved, stage.planner)
        self._findings += [finding for finding in blocked.violations if finding.code != "budget_exceeded"]
        return filter(None, (self._for_the_route(way, stage) for way in blocked.ways_out))

    def _of_the_layout(self) -> Iterator[WayOut]:
        route = self._route()
        demands = [demand for demand in demands_of(route) if not demand.limit]
        if not self._attempt.count:
            demands = demands_in_conflict(route, self._planner.checkpoint) or demands
            words = self._whole.language.join(
                (each.message for each in (the_route_in_words(route), *(d.words for d in demands))), 8
            )
            message = self._say(f"这些要求不能同时满足：{words}。", f"These do not fit together: {words}.")
            self._findings.append(Finding(code="wrong_nights", message=message, amount=Decimal(1), unit="demands"))
        of_the_route = [d.steps for d in demands if d.words.field in ("route", "travel_by") or not self._attempt.count]
        for steps in chain([other_lengths(route)], of_the_route):
            ways = (self._without_lost_journeys(self._way_by(step)) for step in steps)
            yield from islice(filter(self._completed, ways), 1)

    def _without_lost_journeys(self, way: WayOut) -> WayOut:
        """A booked journey stays in the request until its booking is cancelled."""
        after = with_changed_requirement(self._whole, way.edits).route or ()
        lost = {
            now.city
            for was, now in zip(self._whole.route or (), after, strict=False)
            if was.journey and not now.journey
        }
        booked = (b for b in self._saved.content.bookings if b.is_active and b.is_between_cities and b.city in lost)
        return self._with_concessions(way, [objection_from(booking, self._whole.language) for booking in booked])

    def _with_concessions(self, way: WayOut, objections: Sequence[Objection]) -> WayOut:
        return as_one_way_out([way, *(objection.concession for objection in objections)], self._whole.language)

    def _way_by(self, step: RelaxationStep) -> WayOut:
        return WayOut(message=step.message, edits=tuple(change_from(self._whole, step.change(self._whole))))

    def _for_the_route(self, way: WayOut, stage: StageAttempt) -> WayOut | None:
        """None if it changes what is the route's to decide: the stage's money, dates or journeys to its neighbours."""
        before = stage.attempt.brief.requirement
        after = with_changed_requirement(before, way.edits)
        ends = {"is_first": stage.number == 0, "is_last": stage.number == self._attempt.count - 1}
        to_neighbours = {end for end, is_the_trips in zip(TRIP_ENDS, ends.values(), strict=True) if not is_the_trips}
        changed = {
            name
            for edit in change_from(before, after)
            for name in (*(edit.fields or Fields()).to_json(), *(edit.clear or ()))
        }
        if changed & (MONEY_FIELDS | DATE_FIELDS | to_neighbours):
            return None
        others = (edit for edit in way.edits if edit.op != "change_requirement")
        return WayOut(
            message=way.message,
            edits=(*others, *change_from(self._whole, carried_to_the_route(before, after, self._whole, **ends))),
        )

    def _completed(self, way: WayOut) -> WayOut | None:
        """With what the objections that it runs into call for. None if it does not pass even so."""
        for _ in range(_MOST_ROUNDS_OF_OBJECTIONS):
            attempt = self._try(way.edits)
            if attempt is None or attempt.content:
                return way if attempt and way.edits else None
            if not (objections := attempt.objections_met_by_edits):
                return None
            self._findings += [objection.finding for objection in objections]
            way = self._with_concessions(way, objections)
        return None

    def _passes(self, more: tuple[Edit, ...]) -> bool:
        attempt = self._try(more)
        return bool(attempt and attempt.content)

    def _try(self, more: tuple[Edit, ...]) -> RouteAttempt | None:
        if not more:
            return self._attempt
        if more not in self._tried and len(self._tried) < _MOST_TRIES:
            self._tried[more] = None
            with suppress(InvalidArgument):
                self._tried[more] = apply_route_edits([*self._edits, *more], self._saved, self._planner)
        return self._tried.get(more)

    def _no_room(self) -> Finding:
        return Finding(
            code="time_overlap",
            message=self._say("排不下这项改动。", "No valid timetable was found with this change."),
            amount=Decimal(1),
            unit="days",
            fix=self._say("换个时间或日子，或去掉一处。", "Choose another time or day, or drop a stop."),
        )
