"""Which day of a trip suits a hard outing: not the first, not before acclimatising, and no dawn after a late night."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.places.catalog import OUT_OF_TOWN_METERS
from tripwright.domain.places.place import WHOLE_DAY_OUTING, Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.counter import CountedStop, Counter, not_both
from tripwright.domain.planning.leg_matrix import LegMatrix
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.time_of_day import is_a_morning_zoo

_HIGH_METERS, _DAYS_TO_ACCLIMATISE, _DAYS_TO_CHOOSE_FROM = 3000, 2, 3
_LONG_VISIT, _MORNING_ENDS, _LONG_RIDE = 180, 11 * 60, 50
_FAR_FOR_A_LONG_VISIT_METERS = 20_000
_DAWN_ENDS, _LATE_EVENING = 7 * 60, 20 * 60


def toll_for_coming_too_soon(place: Place, frame: Frame, task: Task) -> int:
    brief = task.brief
    if task.is_an_edit or place.kind != "sight":
        return 0
    whole_days = [other.date for other in brief.frames[: _DAYS_TO_ACCLIMATISE + 1] if not other.departure]
    if whole_days and (place.altitude or 0) >= _HIGH_METERS:
        return weights.TOO_HIGH_TOO_SOON_TOLL_A_DAY * max(0, (whole_days[-1] - frame.date).days)
    is_first = len(brief.frames) >= _DAYS_TO_CHOOSE_FROM and frame.date == brief.frames[0].date
    is_still_tired = len(brief.whole_days) >= _DAYS_TO_CHOOSE_FROM and frame.date == brief.whole_days[0]
    if (is_first or (is_still_tired and brief.requirement.jet_lag)) and is_an_outing(place, brief):
        return weights.OUTING_ON_THE_FIRST_DAY_TOLL
    if is_first and brief.requirement.jet_lag and place.usual_minutes >= _LONG_VISIT:
        return weights.OUTING_ON_THE_FIRST_DAY_TOLL
    starts_early = place.best_time == "sunrise" or is_a_morning_zoo(place)
    return weights.EARLY_START_ON_THE_FIRST_DAY_TOLL if is_first and starts_early else 0


def toll_after_a_late_arrival(place: Place, frame: Frame, task: Task, leg_matrix: LegMatrix) -> int:
    """What is left of such a day is too short for a sight that is a long ride away."""
    comes_late = frame.arrival and frame.arrival.time > frame.at(_MORNING_ENDS) and len(task.brief.frames) > 1
    if task.is_an_edit or not comes_late or place.kind != "sight" or place.best_time == "evening":
        return 0
    return weights.OUTING_ON_THE_FIRST_DAY_TOLL if leg_matrix.minutes(frame.last, place) > _LONG_RIDE else 0


def is_an_outing(place: Place, brief: Brief) -> bool:
    far = _FAR_FOR_A_LONG_VISIT_METERS if place.usual_minutes >= _LONG_VISIT else OUT_OF_TOWN_METERS
    return place.usual_minutes >= WHOLE_DAY_OUTING or brief.catalog.meters_from_the_centre(place) > far


def counters_for_dawns(task: Task) -> Iterator[Counter]:
    sights = task.brief.catalog.of_kind("sight")
    if not task.is_an_edit and any(sight.best_time == "sunrise" for sight in sights):
        for eve, day in pairwise(task.frames):
            yield from _for_a_dawn(eve.date, day.date, [sight.place_id for sight in sights], task.brief)


def _for_a_dawn(eve: date, day: date, place_ids: list[str], brief: Brief) -> Iterator[Counter]:
    """A toll for a sunrise that follows a late evening or a long outing."""

    def is_tiring(stop: CountedStop) -> bool:
        if stop.frame.date != eve or not stop.place:
            return False
        return stop.end >= stop.frame.at(_LATE_EVENING) or is_an_outing(stop.place, brief)

    def is_at_dawn(stop: CountedStop) -> bool:
        is_for_sunrise = stop.place is not None and stop.place.best_time == "sunrise"
        return is_for_sunrise and stop.frame.date == day and stop.start < stop.frame.at(_DAWN_ENDS)

    toll = [-weights.DAWN_AFTER_A_LONG_DAY_TOLL, 0]
    return not_both(Counter(toll, place_ids, is_tiring), Counter(toll, place_ids, is_at_dawn))
