"""A sight's prize on one day of one candidate: with that day's hours, and the ride that it is worth."""

from calendar import MONDAY

from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.places.place import Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.leg_matrix import LegMatrix
from tripwright.domain.planning.search_task import Task

_DAYS_FOR_A_FAR_OUTING = 3
_WILLINGNESS_FOR_ONE_OF_MANY = 0.5
_USUAL_RIDE, _LONGEST_RIDE_COUNTED, _HALF_A_DAY = 45, 100, 180


def visit_prize(place: Place, frame: Frame, task: Task, leg_matrix: LegMatrix) -> float:
    prize = task.sight_prizes.of(place, frame.date, explores=task.day_pace.style == "exploration")
    if prize > 0 and place.exposure == "indoor" and task.brief.openings(place, frame) is None:
        if place.category in ("museum", "gallery") and frame.date.weekday() == MONDAY:
            prize *= weights.UNKNOWN_HOURS_MONDAY_MUSEUM_FACTOR
        else:
            prize *= weights.UNKNOWN_HOURS_INDOORS_FACTOR
    if prize > 0:
        for_the_journey = _toll_beyond_the_usual(place, frame, leg_matrix)
        for_the_journey += prize * _share_added_by_the_ride(place, frame, leg_matrix)
        prize += _willingness_to_travel(place, frame, task) * for_the_journey
    if prize > 0 and task.is_offered_elsewhere(place):
        prize *= weights.OFFERED_HEADLINE_FACTOR if place.is_headline else weights.OFFERED_SIGHT_FACTOR
    return prize


def _willingness_to_travel(place: Place, frame: Frame, task: Task) -> float:
    """People expect to travel for a city's great outing or for their wish, the more so the more days they have."""
    taste = task.taste
    for_the_days = min(1, (task.brief.requirement.days - 1) / (_DAYS_FOR_A_FAR_OUTING - 1))
    fit = min(1, taste.fit(place, frame.date))
    if place.place_id in taste.first_choices:
        return for_the_days
    if place.place_id in taste.second_choices:
        return 0
    if place.is_headline and not taste.minds_the_crowds_at(place):
        is_passed_over = taste.has_a_leading_wish or task.brief.requirement.seen is not None
        return for_the_days * (_WILLINGNESS_FOR_ONE_OF_MANY if is_passed_over and not fit else 1)
    return for_the_days * fit * _WILLINGNESS_FOR_ONE_OF_MANY


def _toll_beyond_the_usual(place: Place, frame: Frame, leg_matrix: LegMatrix) -> float:
    toll = leg_matrix.toll
    beyond_usual = toll(frame.first, place) + toll(place, frame.last) - weights.USUAL_ROUND_TRIP_TOLL
    return min(weights.MOST_ROUND_TRIP_TOLL_FORGIVEN, max(0, beyond_usual))


def _share_added_by_the_ride(place: Place, frame: Frame, leg_matrix: LegMatrix) -> float:
    """A far headline sight takes the day that several others would, so the long ride counts as part of it."""
    if not place.is_headline:
        return 0
    least = leg_matrix.least_minutes
    ride = min(least(frame.first, place), least(place, frame.last), _LONGEST_RIDE_COUNTED)
    longer = 1 + 2 * max(0, ride - _USUAL_RIDE) / max(place.usual_minutes, _HALF_A_DAY)
    return float(longer**weights.LENGTH_EXPONENT - 1)
