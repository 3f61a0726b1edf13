"""From a route to a day's timetable: its stops with their notes, its two ends, and free time where there is some."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import TimedStop
from tripwright.domain.core.dates_and_times import round_down, round_up
from tripwright.domain.core.language import Language
from tripwright.domain.planning.compile_task import CompiledTask
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.legs_by_taxi import LegEnds
from tripwright.domain.planning.options import Option, note_with_the_tip
from tripwright.domain.planning.search.solution import Route
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.stop_times import (
    EARLIEST_EVENING,
    LATEST_FIRST_STOP,
    SHORTEST_FREE_TIME,
    RouteStop,
    with_times,
)

_LONGEST_PLAIN_REST = 60


def timetable(compiled: CompiledTask, day: int, route: Route, by_taxi: Collection[LegEnds] = ()) -> list[TimedStop]:
    """Of a day with a fixed start, only what follows that. The legs `by_taxi` are so wherever that is allowed."""
    hours, task, brief = compiled.hours[day], compiled.task, compiled.task.brief
    fixed_start, fixed_end = task.fixed_start(hours.frame.date), task.fixed_end(hours.frame.date)
    *stops, home = _stops(compiled, day, route, by_taxi)
    stops = with_times(stops, home, hours, task)
    if fixed_start:
        so_far = fixed_start[-1]
        entries = [TimedStop(so_far.kind, hours.frame.first, hours.opens, hours.opens, item_id=so_far.item_id)]
    else:
        entries = [_beginning(stops, home, hours, task)]
    for stop in stops:
        _fill_with_free_time(entries, stop.start - stop.travel, brief)
        entries.append(_entry(stop, brief.language))
    if fixed_end or (fixed_start and hours.frame.departure):
        _fill_with_free_time(entries, hours.closes - home.travel, brief)
    *entries, last = _with_ending(entries, home, hours, task)
    if fixed_end and entries[-1].end + home.travel <= hours.closes:
        last = replace(last, start=hours.closes, end=last.end if hours.frame.departure else hours.closes)
    return [*entries[1:], last] if fixed_start else [*entries, last]


def _stops(compiled: CompiledTask, day: int, route: Route, by_taxi: Collection[LegEnds]) -> list[RouteStop]:
    """Without skipped meals, which take no time. The last is the way to where the day ends."""
    hours, leg_matrix = compiled.hours[day], compiled.leg_matrix
    ending = Option("end", hours.frame.last_kind, hours.frame.last, hours.opens, hours.closes, 0, 0)
    options = [*(compiled.options[day][step.stop] for step in route[:-1]), ending]
    steps = [
        (option, step.way) for option, step in zip(options, route, strict=True) if option.minutes or option is ending
    ]
    if steps[0][0].variant == "morning":
        # Resting before going out is setting out later.
        del steps[0]
    for index, ((rest, way), (drop, next_way)) in enumerate(pairwise(steps[:-1])):
        if (rest.kind, drop.kind) == ("rest", "lodging") and rest.place == drop.place and hours.frame.arrival:
            # The luggage is put down before a rest in the room.
            steps[index : index + 2] = (drop, way), (rest, next_way)
    stops, here = [], hours.frame.first
    for option, way in steps:
        there = option.place or here
        if (here.place_id, there.place_id) in by_taxi and (taxi := leg_matrix.way_by("taxi", here, there)) is not None:
            way = taxi
        leg, travel = leg_matrix.leg(here, there, way), leg_matrix.minutes(here, there, way)
        stops.append(RouteStop(option, there, leg, travel, minutes=option.minutes))
        here = there
    if len(stops) > 1 and stops[-2].option.kind == "lodging" and not stops[-2].option.pinned_item:
        if not hours.frame.departure:
            # Dropping the luggage as the day's last stop is just going home.
            return [*stops[:-2], replace(stops[-2], option=ending, minutes=0)]
        if len(stops) == 2 and stops[0].place == hours.frame.first and not stops[0].leg:
            # Nor is there any to fetch before going out at all.
            return stops[1:]
    return stops


def _beginning(stops: Sequence[RouteStop], home: RouteStop, hours: DayHours, task: Task) -> TimedStop:
    brief = task.brief
    frame, say, note = hours.frame, brief.language.say, None
    if frame.arrival:
        if frame.departure and frame.first == frame.last and brief.requirement.carries_luggage:
            note = say("行李可寄存在这里", "Luggage can be left here")
        elif stops and stops[0].option.kind == "visit" and not frame.departure and brief.requirement.carries_luggage:
            name = brief.name_of(stops[0].place)
            note = say(f"带着行李直接去{name}，到了先寄存", f"Take the luggage along, and leave it at {name}")
        return TimedStop("arrival", frame.first, frame.arrival.time, hours.opens, note=note)
    if stops:
        leaves = stops[0].start - stops[0].travel
    else:
        leaves = hours.closes - home.travel if frame.departure else min(hours.sets_out, hours.closes - home.travel)
    if frame.departure and any(stop.option.kind == "lodging" for stop in stops):
        note = say("退房，行李寄存在前台", "Check out, and leave the luggage at the desk")
    elif frame.first != frame.last and not brief.has_no_room:
        note = say("退房", "Check out")
        sight = next((stop.option.place for stop in stops if stop.option.kind == "visit"), None)
        if sight and stops[0].option.kind != "lodging" and brief.requirement.carries_luggage:
            name = brief.name_of(sight)
            note = say(
                f"退房，带上行李，不再回酒店；到{name}先寄存，事先问好寄存处",
                f"Check out and take the luggage, to leave it at {name}; ask ahead where its storage is",
            )
    elif task.taste.idles and leaves > frame.at(LATEST_FIRST_STOP):
        note = say("上午不安排：睡到自然醒，在住处附近闲着", "A free morning: sleep in, and idle near the hotel")
    return TimedStop("lodging", frame.first, leaves, leaves, note=note)


def _entry(stop: RouteStop, language: Language) -> TimedStop:
    option, pinned = stop.option, stop.option.pinned_item
    when = option.event or stop
    is_where_they_are = option.kind == "meal" and option.is_nearby and not stop.leg
    return TimedStop(
        option.kind,
        stop.place,
        when.start,
        when.end,
        stop.leg,
        option.meals,
        nearby=option.is_nearby,
        name=None if is_where_they_are else option.name,
        note=option.note or _where_it_ends(option, language),
        item_id=pinned.item_id if pinned else None,
        is_free_time=pinned is not None and pinned.is_free_time,
    )


def _where_it_ends(option: Option, language: Language) -> str | None:
    if not (option.kind == "visit" and option.place and (end := option.place.far_end)):
        return None
    name = end.name_in(language)
    words = language.say(
        f"单程，终点在{name}，最后{end.minutes}分钟算在下一程里。",
        f"One way to {name}; the last {end.minutes} minutes are timed in the next leg.",
    )
    return note_with_the_tip(words, option.place, language)


def _fill_with_free_time(entries: list[TimedStop], until: int, brief: Brief) -> None:
    """A long wait after the last entry lengthens it if it is a rest, and otherwise becomes an entry of its own."""
    before, say = entries[-1], brief.language.say
    start, end = round_up(before.end), round_down(until)
    if end - start < SHORTEST_FREE_TIME:
        return
    if before.kind == "rest" and not before.item_id:
        entries[-1] = replace(before, end=end)
        if before.nearby and end - before.start > _LONGEST_PLAIN_REST:
            entries[-1] = replace(before, end=end, name=say("休息、自由活动", "Rest and free time"), is_free_time=False)
    elif before.place.kind == "lodging":
        entries.append(TimedStop("rest", before.place, start, end, nearby=True, name=say("休息", "Rest")))
    else:
        name = say("自由活动", "Free time")
        entries.append(TimedStop("rest", before.place, start, end, nearby=True, name=name, is_free_time=True))


def _with_ending(entries: list[TimedStop], home: RouteStop, hours: DayHours, task: Task) -> list[TimedStop]:
    frame, brief = hours.frame, task.brief
    is_transfer = not any(entry.kind in ("visit", "meal", "event") for entry in entries)
    if frame.departure:
        if (frame.arrival or not is_transfer) and entries[-1].kind != "lodging":
            _fill_with_free_time(entries, hours.closes - home.travel, brief)
        there = entries[-1].end + home.travel
        note = _dinner_at_the_departure(entries, hours, brief)
        return [*entries, TimedStop("departure", frame.last, there, frame.departure.time, home.leg, note=note)]
    if not is_transfer and task.limits.sees_sights and not brief.has_checked_out(frame.date):
        until = min(hours.closes - home.travel, round_up(frame.at(EARLIEST_EVENING)))
        _fill_with_free_time(entries, until, brief)
    there = min(round_up(entries[-1].end) + home.travel, max(hours.closes, entries[-1].end + home.travel))
    return [*entries, TimedStop("lodging", frame.last, there, there, home.leg)]


def _dinner_at_the_departure(entries: Sequence[TimedStop], hours: DayHours, brief: Brief) -> str | None:
    """Between a route's cities, the route says where it is eaten."""
    frame = hours.frame
    is_due = frame.departure and frame.departure.time > frame.at(hours.meal_times.dinner[0])
    is_had = any("dinner" in entry.meals for entry in entries) or "dinner" not in brief.meals_on(frame.date)
    if not is_due or is_had or brief.ends["departure"].is_free:
        return None
    return brief.language.say("晚餐在这里吃，或买了带上", "Have dinner here, or buy it for the way")
