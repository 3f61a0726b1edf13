"""Getting to a crowded sight before the crowds or after them."""

from collections.abc import Iterable, Iterator

from tripwright.domain.places.place import Place
from tripwright.domain.places.public_holidays import is_holiday
from tripwright.domain.planning import weights
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.leg_matrix import LegMatrix
from tripwright.domain.planning.options import Option
from tripwright.domain.planning.search_task import Task
from tripwright.domain.request.party import is_frail
from tripwright.domain.wishes.dislikes_and_crowds import is_crowded, quiet_starts

_MINUTES_EARLIER_THAN_USUAL = 120


def around_the_crowds(
    option: Option, at_good_times: Iterable[Option], task: Task, hours: DayHours, leg_matrix: LegMatrix
) -> Iterator[Option]:
    """Who avoids crowds goes only at a quiet hour, unless the place was asked for. On a holiday, all go early."""
    place, brief, frame = option.place, task.brief, hours.frame
    assert place
    only_then = task.taste.goes_only_when_quiet(place)
    if not only_then:
        yield from at_good_times
    if not (is_crowded(place) and (brief.requirement.crowds or _has_holiday_crowds(place, task, hours))):
        return
    sets_out = max(hours.opens, hours.sets_out - _MINUTES_EARLIER_THAN_USUAL)
    if frame.arrival or hours.sets_out > frame.at(task.day_pace.sets_out):
        sets_out = hours.sets_out
    there = sets_out + leg_matrix.minutes(frame.first, place)
    prize = option.prize if only_then else option.prize + weights.BEFORE_THE_CROWDS_BONUS
    spans = quiet_starts(place, frame, brief)
    for number, (first, last) in enumerate(spans if brief.requirement.crowds else spans[:1]):
        yield option.as_variant(("quiet", number), prize).within(max(first, there), last)


def _has_holiday_crowds(place: Place, task: Task, hours: DayHours) -> bool:
    """Outside China, a holiday fills the sights little more than a weekend does. The frail keep their hours."""
    if not (place.is_headline and task.brief.locale.country == "CN" and is_holiday(hours.frame.date, "CN")):
        return False
    has_a_gate = place.price or place.book_ahead_days is not None
    if not has_a_gate or is_frail(task.brief.requirement):
        return False
    # Of two that are seen one after the other, the first is the one to be early at.
    return not any(p.leads_to == place.place_id and p.is_headline for p in task.brief.catalog.of_kind("sight"))
