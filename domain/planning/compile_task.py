"""Compiling a task into the search's arrays."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tripwright.domain.places.place import Place
from tripwright.domain.planning.areas import Area, areas_of
from tripwright.domain.planning.booking_options import options_by_booking
from tripwright.domain.planning.break_options import event_options, luggage_options, pinned_option, rest_options
from tripwright.domain.planning.compile_counters import compile_counters
from tripwright.domain.planning.compile_days import compile_day, compile_purse
from tripwright.domain.planning.compile_stops import compile_stops
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.filler import main_sights, tolls_for_filler
from tripwright.domain.planning.first_and_last_day_options import options_at_a_trips_end
from tripwright.domain.planning.leg_matrix import LegMatrix
from tripwright.domain.planning.meal_options import due_meals, nearby_meal_options
from tripwright.domain.planning.nap_options import nap_options
from tripwright.domain.planning.open_visits import OpenVisit, open_orders, open_visits
from tripwright.domain.planning.options import Option, with_toll
from tripwright.domain.planning.order_of_the_days import toll_after_a_late_arrival, toll_for_coming_too_soon
from tripwright.domain.planning.outdoor_options import options_outdoors
from tripwright.domain.planning.priority_sights import early_in_the_trip, priority_sights
from tripwright.domain.planning.search.arrays import NONE, Array, Problem
from tripwright.domain.planning.search.solution import Route, RouteStep
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.second_visits import for_each_visit
from tripwright.domain.planning.shortlist import shortlist
from tripwright.domain.planning.visit_options import VisitOptions
from tripwright.domain.planning.weather_options import options_around_bad_weather
from tripwright.domain.request.field_types import ALL_MEALS


@dataclass(frozen=True)
class CompiledTask:
    task: Task
    leg_matrix: LegMatrix
    hours: tuple[DayHours, ...]
    options: tuple[dict[int, Option], ...]
    """For each day, by stop."""
    areas: Sequence[Area]
    problem: Problem

    def routes_like(self, start: "WarmStart") -> list[Route]:
        """Its routes through this compilation's stops. A stop that this one lacks is left out."""
        like = []
        for ours, theirs, (*steps, last) in zip(self.options, start.compiled.options, start.routes, strict=True):
            stops = {option.key: stop for stop, option in ours.items()}
            keys = ((theirs[step.stop].key, step.way) for step in steps)
            like.append((*(RouteStep(stops[key], way) for key, way in keys if key in stops), last))
        return like


class WarmStart(NamedTuple):
    """Routes to start from, through another compilation of the same days."""

    compiled: CompiledTask
    routes: Sequence[Route]


def compile_task(task: Task) -> CompiledTask:
    places = shortlist(task)
    leg_matrix = LegMatrix([*_fixed_places(task), *places], task)
    hours = tuple(DayHours.of(frame, task) for frame in task.frames)
    required = open_visits(task)
    sights = [place for place in places if place.kind == "sight"]
    main = main_sights(sights, task)
    areas = areas_of(sights, main, task)
    filler_tolls = tolls_for_filler(sights, main, task, leg_matrix)
    columns: dict[Hashable, int] = {}
    options = tuple(
        {
            columns.setdefault(option.key, len(columns)): option
            for option in _options_of_a_day(task, day, leg_matrix, places, required, filler_tolls)
        }
        for day in hours
    )
    # One more stop, which is never open, stands in for any need that no other meets.
    count = len(columns) + 1
    stops, repeat_tolls = compile_stops(task, hours, options, leg_matrix, required, count)
    days = np.concatenate([compile_day(task, day, leg_matrix) for day in hours]).view(np.recarray)
    needs, orders = _needs(task, options, required, count)
    counters, counter_points = compile_counters(task, options, count, areas)
    purse, meters = compile_purse(task), leg_matrix.straight_meters
    problem = Problem(
        stops, leg_matrix.legs, days, purse, needs, repeat_tolls, counters, counter_points, orders, meters
    )
    return CompiledTask(task, leg_matrix, hours, options, areas, problem)


def _fixed_places(task: Task) -> Iterator[Place]:
    for frame in task.frames:
        yield from (frame.first, frame.last, *(event.place for event in frame.events))
    yield task.brief.frames[-1].first
    yield from filter(None, (task.brief.place(pin.item.place_id) for pin in task.pinned_stops))
    yield from (kept.place for kept in task.kept_stops if kept.place and kept.kind == "rest")


def _options_of_a_day(
    task: Task,
    hours: DayHours,
    leg_matrix: LegMatrix,
    places: Sequence[Place],
    required: Sequence[OpenVisit],
    filler_tolls: Mapping[str, int],
) -> Iterator[Option]:
    """Needs are numbered through the must-visits, then the events, then the pins."""
    frame = hours.frame
    visits, priorities = VisitOptions(task, hours, leg_matrix, required), priority_sights(task)
    offered: list[Option] = []
    for place in places:
        there = options_outdoors(options_by_booking(visits.at(place), place, frame.date, task), place, hours, task)
        there = options_at_a_trips_end(there, place, frame, task)
        if place.place_id in priorities:
            there = early_in_the_trip(there, place, frame, task)
        toll = toll_for_coming_too_soon(place, frame, task)
        toll = max(toll, toll_after_a_late_arrival(place, frame, task, leg_matrix))
        there = with_toll(there, toll + filler_tolls.get(place.place_id, 0))
        if span := task.only_between.get(place.place_id):
            there = (option.between(*span) for option in there)
        offered += for_each_visit(list(there), place, frame, task)
    offered += nap_options(frame, task)
    offered += nearby_meal_options(task, hours, due_meals(task, hours, leg_matrix))
    offered += rest_options(task, hours)
    offered += luggage_options(task, hours, leg_matrix)
    if task.risks:
        offered = [version for option in offered for version in options_around_bad_weather(option, task)]
    if task.not_before and task.not_before > hours.opens:
        offered = [option.within(task.not_before, option.last) for option in offered]
    skipped, has_margins = {meal for meal in ALL_MEALS if task.skips(frame.date, meal)}, task.has_margins
    for option in offered:
        if not option.needs and not skipped.isdisjoint(option.meals):
            continue
        if option.fits and option.last >= hours.opens and option.opens + option.minutes <= hours.closes:
            yield option.rounded_to_five_minutes() if has_margins and not option.is_at_its_old_time else option
    for need, event in enumerate(task.events, len(required)):
        if event.date == frame.date and frame.opens <= event.start and event.end <= frame.closes:
            yield from event_options(event, need, task, hours)
    for need, pin in enumerate(task.pinned_stops, len(required) + len(task.events)):
        if pin.date == frame.date:
            yield pinned_option(pin, need, task)


def _needs(
    task: Task, options: Sequence[dict[int, Option]], required: Sequence[OpenVisit], columns: int
) -> tuple[Array, Array]:
    """The needs that each stop meets, and the orders among them.

    They are the must-visits, events, pins, and that the trip has anything to see at all.
    """
    count = len(required) + len(task.events) + len(task.pinned_stops)
    met = {column: list(option.needs) for offered in options for column, option in offered.items()}
    if task.needs_any_sight:
        for column in {column for offered in options for column, option in offered.items() if option.kind == "visit"}:
            met[column].append(count)
        count += 1
    # A need that no stop meets is left with the stop that is never open, so that the search still counts it.
    met[columns - 1] = sorted(set(range(count)).difference(*met.values()))[:1]
    renumbered = {need: n for n, need in enumerate(sorted({need for row in met.values() for need in row}))}
    table = np.full((columns, max(map(len, met.values()))), NONE, np.int64)
    for column, row in met.items():
        table[column, : len(row)] = [renumbered[need] for need in row]
    orders = [
        [renumbered[need] for need in pair] for pair in open_orders(required, task) if renumbered.keys() >= set(pair)
    ]
    return table, np.array(orders, np.int64).reshape(-1, 2)
