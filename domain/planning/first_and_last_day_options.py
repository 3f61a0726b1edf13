"""The days at a trip's ends stay in town: near the lodging after a long flight, and with little to lose at the last."""

from collections.abc import Iterable

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.brief.first_and_last_days import is_a_landing_day
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.place import WHOLE_DAY_OUTING, Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.day_hours import dines_on_the_way_home
from tripwright.domain.planning.options import Option, with_toll
from tripwright.domain.planning.order_of_the_days import is_an_outing
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.sight_prizes import most_famous_sight

FAR_OUTING_METERS = 16_000

_FAR_BEFORE_A_FLIGHT_ABROAD_METERS = 8000
_STROLL_METERS, _STROLL_MINUTES, _MORNING_ENDS = 2000, 120, 11 * 60
_DAYS_WITH_ONE_BETWEEN = 3


def options_at_a_trips_end(options: Iterable[Option], place: Place, frame: Frame, task: Task) -> Iterable[Option]:
    """A place that does not suit such a day is offered only if it was asked for, and then any other day is better.

    The outing that a city is famous for then has only the whole days, where it comes before the sights in town.
    """
    brief = task.brief
    if dines_on_the_way_home(frame, task):
        options = (option for option in options if option.needs or "dinner" not in option.meals)
    if _needs_this_whole_day(place, frame, task):
        bonus = weights.FAMOUS_OUTING_ON_THE_ONLY_WHOLE_DAY_BONUS
        return (option._replace(prize=option.prize + bonus) if option.prize > 0 else option for option in options)
    if not task.has_margins or place.place_id in task.kept_by_place:
        return options
    if is_a_landing_day(frame, brief) and _is_too_much_after_landing(place, frame):
        return with_toll((option for option in options if option.needs), weights.TOO_MUCH_FOR_A_TRAVEL_DAY_TOLL)
    has_other_days = len(brief.frames) >= _DAYS_WITH_ONE_BETWEEN
    if not (frame.departure or (has_other_days and brief.has_checked_out(frame.date))):
        return options
    if _is_an_outing_for_another_day(place, frame, brief):
        asked_for = (option for option in options if option.needs or place.place_id in task.taste.named)
        return with_toll(asked_for, weights.TOO_MUCH_FOR_A_TRAVEL_DAY_TOLL)
    factor = weights.HEADLINE_ON_THE_LAST_DAY_FACTOR if place.is_headline and has_other_days else 1
    return (option._replace(prize=option.reduced_prize(factor)) for option in options)


def _is_too_much_after_landing(place: Place, frame: Frame) -> bool:
    """Anything but a meal or a stroll near the lodging. One who lands in the morning may go further."""
    assert frame.arrival
    is_early = frame.arrival.time < frame.at(_MORNING_ENDS)
    is_indoors = place.exposure == "indoor" or place.category in ("museum", "gallery")
    is_a_stroll = place.usual_minutes <= _STROLL_MINUTES and (is_early or not is_indoors)
    is_near = meters_between(frame.last, place) <= _STROLL_METERS * (3 if is_early else 1)
    return not (is_near and (is_a_stroll or place.kind == "restaurant"))


def _is_an_outing_for_another_day(place: Place, frame: Frame, brief: Brief) -> bool:
    meters = min(meters_between(frame.first, place), brief.catalog.meters_from_the_centre(place))
    if frame.departure:
        flies_abroad = frame.departure.is_international and frame.departure.place.kind == "airport"
        is_too_much = meters > (_FAR_BEFORE_A_FLIGHT_ABROAD_METERS if flies_abroad else FAR_OUTING_METERS)
        is_too_much |= place.usual_minutes >= WHOLE_DAY_OUTING
    else:
        is_too_much = meters > FAR_OUTING_METERS or (brief.has_checked_out(frame.date) and is_an_outing(place, brief))
    return is_too_much and any(not other.departure and not other.arrival for other in brief.frames)


def _needs_this_whole_day(place: Place, frame: Frame, task: Task) -> bool:
    brief = task.brief
    if not (place.is_headline and brief.frames[-1].departure and list(brief.whole_days) == [frame.date]):
        return False
    is_a_first_visit = brief.requirement.seen is None and not task.taste.minds_the_crowds_at(place)
    is_far = _is_an_outing_for_another_day(place, frame, brief)
    return is_a_first_visit and is_far and not task.kept_stops and place == most_famous_sight(brief.catalog)
