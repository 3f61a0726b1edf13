"""What a proof works on: only the stops that must happen, with everything else at a lower bound.

If this problem has no solution, the trip has no plan.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tripwright.domain.core.money import to_cents
from tripwright.domain.places.place import Place
from tripwright.domain.planning.compile_task import CompiledTask, compile_task
from tripwright.domain.planning.conflicts.leg_bounds import LegBounds, leg_bounds_between
from tripwright.domain.planning.options import MEAL_SLOTS, NAP_SLOT
from tripwright.domain.planning.search.arrays import NONE, Problem, Record
from tripwright.domain.planning.search_modes import Goal, Margins
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.shortlist import may_be_chosen_unasked
from tripwright.domain.request.field_types import Meal

MINUTES, WALK, FARE = range(3)


class Job(NamedTuple):
    """One way of meeting some needs. Times are minutes after its day's midnight."""

    day: int
    stop: int
    group: int
    spot: int
    needs: frozenset[int]
    opens: int
    last: int
    minutes: int
    walk: int
    quota_uses: tuple[int, ...]
    tickets: int
    meals: int
    """Cents beyond a typical meal."""

    def beats(self, other: "Job") -> bool:
        """Whether it can be used wherever the other can."""
        is_alike = (self.day, self.group, self.spot) == (other.day, other.group, other.spot)
        is_no_tighter = self.opens <= other.opens and self.last >= other.last and self.minutes <= other.minutes
        return is_alike and is_no_tighter and self.needs >= other.needs


class Ends(NamedTuple):
    """The spots where a day starts and ends."""

    first: int
    last: int


@dataclass(frozen=True)
class ProofProblem:
    compiled: CompiledTask
    days: Sequence[Record]
    ends: Sequence[Ends]
    purse: Record
    needs: frozenset[int]
    jobs: Sequence[Job]
    leg_bounds: LegBounds
    least_for_each_days_meals: Sequence[int]

    @classmethod
    def of(cls, task: Task) -> "ProofProblem":
        compiled = compile_task(replace(task, margins=Margins.NONE, goal=Goal.PROOF))
        problem, spots = compiled.problem, _Spots()
        typical_meal = to_cents(task.brief.tariff.charge(None, task.frames[0].date, ["lunch"]).meals)
        ends = [Ends(spots.of(frame.first), spots.of(frame.last)) for frame in task.frames]
        jobs = _without_beaten_jobs(_jobs(compiled, spots, typical_meal))
        cheapest = {slot: _cheapest(meal, task) for meal, slot in MEAL_SLOTS.items() if (problem.days.due & slot).any()}
        naps = {_need_of_a_nap(number) for number, day in enumerate(problem.days) if day.due & NAP_SLOT}
        return cls(
            compiled=compiled,
            days=list(problem.days),
            ends=ends,
            purse=problem.purse[0],
            needs=frozenset(naps).union(*_needs_of_each_stop(problem)),
            jobs=jobs,
            leg_bounds=leg_bounds_between(spots.places, task),
            least_for_each_days_meals=[
                sum(c for slot, c in cheapest.items() if day.due & slot) for day in problem.days
            ],
        )

    @property
    def least_for_meals(self) -> int:
        return sum(self.least_for_each_days_meals)

    @property
    def least_at_stops(self) -> tuple[int, int]:
        """In cents: on tickets, and on meals beyond typical ones."""
        tickets = sum(min(job.tickets for job in jobs) for jobs in self.certain_stops)
        return tickets, sum(min(job.meals for job in jobs) for jobs in self.certain_stops)

    @cached_property
    def least(self) -> list[list[list[int]]]:
        """[axis][from][to]: the least minutes, walking and fare of any way."""
        return [self.leg_bounds.least(axis).tolist() for axis in (MINUTES, WALK, FARE)]

    def least_detour(self, axis: int, job: Job) -> tuple[int, int]:
        """From its day's first place to the job, and from there to the day's last place."""
        first, last = self.ends[job.day]
        return self.least[axis][first][job.spot], self.least[axis][job.spot][last]

    def least_transfers(self, axis: int) -> list[int]:
        """For each day, from its first place to its last."""
        return [self.least[axis][first][last] for first, last in self.ends]

    @cached_property
    def jobs_by_need(self) -> list[list[Job]]:
        return [[job for job in self.jobs if need in job.needs] for need in self.needs]

    @cached_property
    def certain_stops(self) -> list[list[Job]]:
        """For each place that is the only one to meet some need, the jobs of which one must be done there."""
        of_one_place = (jobs for jobs in self.jobs_by_need if len({job.group for job in jobs}) == 1)
        return list({jobs[0].group: jobs for jobs in of_one_place}.values())


class _Spots:
    """Numbers places in the order in which they come up."""

    def __init__(self) -> None:
        self.places: list[Place] = []
        self._numbers: dict[str, int] = {}

    def of(self, place: Place) -> int:
        if place.place_id not in self._numbers:
            self._numbers[place.place_id] = len(self.places)
            self.places.append(place)
        return self._numbers[place.place_id]


def _needs_of_each_stop(problem: Problem) -> list[frozenset[int]]:
    return [frozenset(row) - {NONE} for row in problem.needs.tolist()]


def _need_of_a_nap(day: int) -> int:
    """The search has a slot for it. These numbers are below those of the search's own needs."""
    return NONE - 1 - day


def _jobs(compiled: CompiledTask, spots: _Spots, typical_meal: int) -> Iterator[Job]:
    """An option that includes a meal is left out, since the same stop without it is no harder."""
    problem, needs_of = compiled.problem, _needs_of_each_stop(compiled.problem)
    purposes: dict[tuple[int, frozenset[int]], int] = {}
    for day, options in enumerate(compiled.options):
        rows = problem.stops[day].tolist()
        for column, option in options.items():
            needs = needs_of[column] | ({_need_of_a_nap(day)} if option.slots & NAP_SLOT else set())
            if not (needs and option.place) or (option.meals and option.kind != "event"):
                continue
            stop = dict(zip(problem.stops.dtype.names, rows[column], strict=True))
            spot, group = spots.of(option.place), stop["group"]
            if option.kind in ("meal", "rest"):
                # A trip may go back to a restaurant or the lodging, so each purpose there is a group of its own.
                group = NONE - 1 - purposes.setdefault((spot, needs), len(purposes))
            yield Job(
                day=day,
                stop=column,
                group=group,
                spot=spot,
                needs=needs,
                opens=stop["opens"],
                last=stop["last"],
                minutes=stop["minutes"],
                walk=stop["walk"],
                quota_uses=tuple(stop["quota_uses"].tolist()),
                tickets=stop["tickets"],
                meals=max(0, stop["meals"] - typical_meal),
            )


def _without_beaten_jobs(jobs: Iterable[Job]) -> list[Job]:
    by_day_and_spot: dict[tuple[int, int], list[Job]] = {}
    for job in jobs:
        rivals = by_day_and_spot.setdefault((job.day, job.spot), [])
        if not any(rival.beats(job) for rival in rivals):
            rivals[:] = [*(rival for rival in rivals if not job.beats(rival)), job]
    return [job for rivals in by_day_and_spot.values() for job in rivals]


def _cheapest(meal: Meal, task: Task) -> int:
    """At the cheapest restaurant that may be planned, as if it were next door."""
    brief = task.brief
    prices = (
        to_cents(brief.tariff.charge(place, task.frames[0].date, [meal]).meals)
        for place in brief.catalog.of_kind("restaurant")
        if (may_be_chosen_unasked(place, task) or brief.is_a_must_visit(place.place_id))
        and not task.limits.is_banned(place)
    )
    return min([to_cents(brief.tariff.charge(None, task.frames[0].date, [meal]).meals), *prices])
