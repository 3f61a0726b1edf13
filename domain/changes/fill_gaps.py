"""New sights for some hours of a day, close to where the travellers are and with the rest of the day kept."""

from dataclasses import replace
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.on_the_way import keeps_its_stops, minutes_between, places_to_offer, spots_around
from tripwright.domain.core.dates_and_times import instant, round_up
from tripwright.domain.places.place import Place
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.repair import as_an_edit_of, fill_days
from tripwright.domain.planning.search_task import KeptStop, Task
from tripwright.domain.plans.plan import Plan
from tripwright.domain.request.field_types import MustVisit

# The way to a sight may take this share of the gap, and in any case this many minutes.
_SHARE_FOR_THE_WAY, _MINUTES_FOR_THE_WAY = 0.25, 20
_MINUTES_A_REST_MAY_SLIP = 30
_MOST_SIGHTS_TRIED = 16


class Gap(NamedTuple):
    date: date
    start: int
    end: int
    place: Place | None = None
    """Where the travellers are at its start, if that is not where the plan has them."""
    prefer: tuple[str, ...] = ()


def with_gap_filled(plan: Plan, gap: Gap, task: Task, planner: Planner) -> Plan | None:
    """None if no sight fits without costing a stop."""
    brief, day = task.brief, day_on(plan.days, gap.date)
    if not (starts := _sights_that_fit(plan, gap, task, planner)):
        return None
    done = tuple(takewhile(lambda item: instant(item.end, brief.zone) <= gap.start, day.items[:-1]))
    if len(done) > max(1, len(task.fixed_start(gap.date))):
        task = replace(task, begun={**task.begun, gap.date: done})
    task = as_an_edit_of(plan.days, task)
    others = brief.catalog.places.keys() - starts.keys() - {item.place_id or "" for item in plan.all_items()}
    task = replace(
        task,
        brief=brief.also_requiring([MustVisit(any_of=tuple(starts), date=gap.date)]),
        kept_stops=tuple(stop for stop in task.kept_stops if not _only_fills(gap, stop)),
        barred=task.barred | others,
        only_between={place_id: (start, gap.end) for place_id, start in starts.items()},
    )
    filled = fill_days(plan.days, [gap.date], task, planner, has_few_places=True)
    return filled if filled and keeps_its_stops(day_on(filled.days, gap.date), day) else None


def _only_fills(gap: Gap, stop: KeptStop) -> bool:
    """A rest at the lodging that takes up those hours, or a meal nearby, which is planned again."""
    if stop.start is None:
        return False
    overlap = min(gap.end, stop.start + (stop.minutes or 0)) - max(gap.start, stop.start)
    if stop.kind == "rest":
        return stop.place is not None and overlap > _MINUTES_A_REST_MAY_SLIP
    return stop.place is None and overlap > 0


def _sights_that_fit(plan: Plan, gap: Gap, task: Task, planner: Planner) -> dict[str, int]:
    """The best few, each with the instant at which it can be reached."""
    brief, frame = task.brief, task.brief.frame_on(gap.date)
    assert frame
    here = gap.place or spots_around(day_on(plan.days, gap.date), gap.start, gap.end, brief)[0]
    preferred = {place.place_id for word in gap.prefer for place in brief.catalog.meant_by(word)}
    sights = places_to_offer("sight", gap.date, plan, task, planner)
    sights = [p for p in sights if (p.place_id in preferred if gap.prefer else task.sight_prizes.of(p, gap.date) > 0)]
    longest_way = max(_MINUTES_FOR_THE_WAY, _SHARE_FOR_THE_WAY * (gap.end - gap.start))
    brief.travel.prepare([here, *sights])

    def fits(place: Place, there: int) -> bool:
        windows = brief.openings(place, frame)
        spans = (
            [(there, gap.end)] if windows is None else [(max(there, w.open), min(gap.end, w.close)) for w in windows]
        )
        return there - gap.start <= longest_way and any(end - start >= place.shortest_minutes for start, end in spans)

    reached = {place: gap.start + round_up(minutes_between(here, place, task)) for place in sights}
    fitting = sorted((p for p in reached if fits(p, reached[p])), key=lambda p: -task.sight_prizes.of(p, gap.date))
    return {place.place_id: reached[place] for place in fitting[:_MOST_SIGHTS_TRIED]}
