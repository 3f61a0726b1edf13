"""Why edits are blocked, and what could be added to them so that they pass. Each way out is tested by applying it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import reduce

from tripwright.domain.changes.apply_edits import EditAttempt, apply_edits
from tripwright.domain.changes.candidate_concessions import CandidateConcessions, Negotiable
from tripwright.domain.changes.concessions import Concession
from tripwright.domain.changes.edit_objections import is_said_to_be_closed_or_seen
from tripwright.domain.changes.edits import Edit, WayOut, change_from
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.core.dates_and_times import format_clock, read_clock
from tripwright.domain.core.errors import InvalidArgument, WorkLimit
from tripwright.domain.planning.conflicts.relaxations import MOST_RELAXATIONS
from tripwright.domain.planning.planner import Planner
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Plan
from tripwright.domain.rules.rule import Sacrifice
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.validation.judge_itinerary import judge_itinerary
from tripwright.domain.validation.read_itinerary import ItineraryDay, read_itinerary
from tripwright.domain.validation.validator import validate

_MOST_TRIES = 70
_STEPS_PROBED_FIRST = (3, 12, 36)
_FAULTS_OF_THE_PLACE = frozenset({"closed", "outside_opening_hours", "last_entry_missed", "avoided_place"})
_FAULTS_OF_ITS_TIME = frozenset({"outside_daily_window", "arrival_buffer", "departure_buffer"})


def explain_blocked_edits(edits: Sequence[Edit], attempt: EditAttempt, saved: SavedPlan, planner: Planner) -> Blocked:
    return _WayOutSearch(edits, attempt, saved, planner).explain()


def ways_to_keep_more(edits: Sequence[Edit], attempt: EditAttempt, saved: SavedPlan, planner: Planner) -> list[WayOut]:
    """For edits that pass, but only with fewer sights than a higher limit on money, walking or hours would allow."""
    assert attempt.content
    drops_were_not_asked_for = not (attempt.intent.to_plan_anew or attempt.intent.late or attempt.intent.to_lighten)
    has_a_new_day = any(not day.items for day in attempt.days)
    if has_a_new_day or (drops_were_not_asked_for and _sights_lost(attempt)):
        return _WayOutSearch(edits, attempt, saved, planner).with_more_sights_than(attempt.content.plan)
    return []


class _WayOutSearch:
    """A *way* is a list of concessions that are made together, on top of those that objections call for."""

    def __init__(self, edits: Sequence[Edit], attempt: EditAttempt, saved: SavedPlan, planner: Planner) -> None:
        self._edits, self._attempt, self._saved, self._planner = edits, attempt, saved, planner
        self._brief, self._say = attempt.brief, attempt.brief.language.say
        self._given = [objection.concession for objection in attempt.objections]
        planner.legs.close()
        self._tried: dict[tuple[Edit, ...], EditAttempt | None] = {}

    def explain(self) -> Blocked:
        ways: list[list[Concession]] = []
        findings = [objection.finding for objection in self._attempt.objections]
        with suppress(WorkLimit):
            # Giving way on one objection may bring up another, as when a visit that must move is locked.
            while self._given and (again := self._try([])) and again.objections and len(self._tried) < _MOST_TRIES:
                self._given += [objection.concession for objection in again.objections]
                findings += [objection.finding for objection in again.objections]
            if self._given and self._plan_with([]):
                ways.append([])
            else:
                findings += [*self._faults_of_the_stops(), *self._attempt.intent.if_blocked[-1:]]
                self._add_ways(ways)
        for way in ways:
            if plan := self._plan_with(way):
                findings += validate(plan.days, self._brief, self._planner.today).violations
        findings = findings or list(validate(self._attempt.days, self._brief, self._planner.today).violations)
        distinct = {(f.code, f.place, f.date): f for f in reversed(findings or [self._no_room()])}
        ways.sort(key=lambda way: (-self._events_kept_by(way), len(self._lost_by(way))))
        return Blocked(list(distinct.values())[::-1], [self._way_out(way) for way in ways])

    def with_more_sights_than(self, plan: Plan) -> list[WayOut]:
        def gains_a_sight(concession: Concession) -> bool:
            other = self._plan_with([concession])
            return other is not None and _visits_in(other) > _visits_in(plan)

        ways: list[list[Concession]] = []
        with suppress(WorkLimit):
            for rule in RuleSet(self._brief).stated():
                if rule.sacrifice is not Sacrifice.AN_AMOUNT:
                    continue
                unlimited = self._plan_with([Concession("", change=rule.drop)])
                if not unlimited or _visits_in(unlimited) <= _visits_in(plan):
                    continue
                # The last two steps are those that reach what the unlimited plan uses.
                enough = (Concession(step.message, change=step.change) for step in rule.relaxations(unlimited)[-2:])
                if concession := next(filter(gains_a_sight, enough), None):
                    ways.append([concession])
        return [self._way_out(way) for way in ways[:MOST_RELAXATIONS]]

    def _add_ways(self, ways: list[list[Concession]]) -> None:
        """It adds to the caller's list, so that what was found before the work ran out is not lost."""
        candidates = list(CandidateConcessions(self._edits, self._attempt, self._given))
        does_what_was_asked = False
        for candidate in candidates:
            # The last place is kept for a way that does just what was asked, which also shows what blocks it.
            most = MOST_RELAXATIONS - 1 if candidate.stands_alone else MOST_RELAXATIONS
            if len(ways) < most and len(self._tried) < _MOST_TRIES and (way := self._smallest_way([candidate])):
                ways.append(way)
                does_what_was_asked |= not candidate.stands_alone
        together = [candidate for candidate in candidates if not candidate.stands_alone]
        if does_what_was_asked or not self._plan_with([candidate.largest for candidate in together]):
            return
        for candidate in reversed(together.copy()):
            rest = [other for other in together if other is not candidate]
            if self._plan_with([other.largest for other in rest]):
                together = rest
        if way := self._smallest_way(together):
            ways.append(way)

    def _smallest_way(self, negotiables: Sequence[Negotiable]) -> list[Concession] | None:
        """Each in turn at its smallest step that works while those after it give the most."""
        chosen = [negotiable.largest for negotiable in negotiables]
        for index, negotiable in enumerate(negotiables):
            plan = self._saved.content.plan if negotiable.can_overshoot else self._plan_with(chosen)
            if plan is None:
                return None
            if negotiable.steps is None:
                continue
            trials = [[*chosen[:index], step, *chosen[index + 1 :]] for step in negotiable.steps(plan)]
            probes = (*_STEPS_PROBED_FIRST, len(trials)) if negotiable.can_overshoot else (len(trials),)
            sparing = self._first_to_work(trials, _stops_of(plan), probes) if negotiable.spares_stops else None
            if (way := sparing or self._first_to_work(trials, set(), probes)) is None:
                return None
            chosen = way
        return chosen

    def _first_to_work(
        self, ways: Sequence[list[Concession]], stops: set[str | None], probes: Sequence[int]
    ) -> list[Concession] | None:
        """The first that gives a plan with those stops, by bisection below the first of the probes that does."""

        def works(way: list[Concession]) -> bool:
            plan = self._plan_with(way)
            return plan is not None and _stops_of(plan) >= stops

        if not ways:
            return None
        lowest = 0
        for probe in sorted({min(probe, len(ways) - 1) for probe in probes}):
            if works(ways[probe]):
                return ways[bisect_left(ways, True, lo=lowest, hi=probe, key=works)]
            lowest = probe + 1
        return None

    def _faults_of_the_stops(self) -> Iterator[Finding]:
        """What is wrong with each stop that was asked for, even on a day of its own."""
        for visit in self._attempt.intent.required.values():
            if visit.date and visit.any_of:
                minutes = visit.minutes or self._brief.catalog.places[visit.any_of[0]].shortest_minutes
                ends = visit.earliest and format_clock(read_clock(visit.earliest) + minutes)
                line = {"place": visit.any_of[0], "start": visit.earliest, "end": ends or None}
                alone = read_itinerary(
                    [ItineraryDay.model_validate({"date": visit.date, "items": [line]})], self._brief
                )
                codes = _FAULTS_OF_THE_PLACE | _FAULTS_OF_ITS_TIME if visit.earliest else _FAULTS_OF_THE_PLACE
                faults = judge_itinerary(alone, self._brief, self._planner.today)[1].violations
                yield from (
                    f.model_copy(update={"item_id": None}) for f in faults if f.code in codes and f.date == visit.date
                )

    def _no_room(self) -> Finding:
        language, dates = self._brief.language, sorted(self._attempt.intent.touched)
        when = language.join(map(language.day, dates))
        return Finding(
            code="time_overlap",
            message=self._say(f"{when}排不下这项改动。", f"No valid timetable for {when} was found with this change."),
            date=dates[0] if dates else None,
            amount=Decimal(len(dates)),
            unit="days",
            fix=self._say("换个时间或日子，或去掉一处。", "Choose another time or day, or drop a stop."),
        )

    def _events_kept_by(self, way: Sequence[Concession]) -> int:
        plan = self._plan_with(way)
        return sum(item.kind == "event" for item in plan.all_items()) if plan else 0

    def _lost_by(self, way: Sequence[Concession]) -> list[str]:
        attempt = self._try(way)
        assert attempt
        return _sights_lost(attempt)

    def _way_out(self, way: Sequence[Concession]) -> WayOut:
        message = self._say("", " ").join(concession.message for concession in (*self._given, *way))
        if lost := self._brief.language.join(self._lost_by(way), 4):
            message += self._say(f"这样会去掉{lost}。", f" That drops {lost}.")
        return WayOut(message=message, edits=self._edits_for(way))

    def _edits_for(self, way: Sequence[Concession]) -> tuple[Edit, ...]:
        concessions, before = (*self._given, *way), self._brief.requirement
        after = reduce(lambda requirement, concession: concession.change(requirement), concessions, before)
        return (*(edit for concession in concessions for edit in concession.edits), *change_from(before, after))

    def _try(self, way: Sequence[Concession]) -> EditAttempt | None:
        more = self._edits_for(way)
        if more not in self._tried:
            try:
                self._tried[more] = apply_edits([*self._edits, *more], self._saved, self._planner)
            except InvalidArgument:
                self._tried[more] = None
        return self._tried[more]

    def _plan_with(self, way: Sequence[Concession]) -> Plan | None:
        attempt = self._try(way)
        return attempt.content.plan if attempt and attempt.content else None


def _sights_lost(attempt: EditAttempt) -> list[str]:
    """The names of the sights that go, though no edit removes them."""
    assert attempt.content
    accounted_for = {*attempt.intent.removed, *(item.item_id for item in attempt.content.plan.all_items())}
    visits = ((stop, day.date) for day in attempt.days for stop in day.stops if stop.kind == "visit")
    gone = ((stop, day) for stop, day in visits if stop.item_id not in accounted_for)
    return [stop.name for stop, day in gone if not is_said_to_be_closed_or_seen(stop, day, attempt.brief)]


def _visits_in(plan: Plan) -> int:
    return sum(item.kind == "visit" for item in plan.all_items())


def _stops_of(plan: Plan) -> set[str | None]:
    return {stop.place_id for day in plan.days for stop in day.stops}
