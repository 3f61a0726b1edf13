"""Outdoor visits around the hours kept for indoors, and around the season's usual heat and cold."""

from collections.abc import Iterable, Iterator

from tripwright.domain.brief.heat_and_cold import MINUTES_OF_A_GLANCE, is_much_outdoors
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.place import WHOLE_DAY_OUTING, Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.options import Option
from tripwright.domain.planning.search_task import Task
from tripwright.domain.request.party import minds, suffers_in_the_cold
from tripwright.domain.request.requirement import Requirement

# A stop of at most this many minutes is bearable.
_SHORT_IN_THE_HEAT, _SHORT_IN_THE_COLD = 40, 75
_TOO_FAR_FOR_A_LATE_AFTERNOON_METERS = 7000
_MINUTES_OF_HEAT_FORGIVEN = 20
_MINUTES_STILL_FIRST_THING = 20
_LONGER_THAN_A_COOL_MORNING = 180
_TOO_HOT_FOR_THE_YOUNG_AND_OLD = (12 * 60, 16 * 60)
_COOL_START_BY = 9 * 60
_WARMEST_HOURS = (10 * 60, 16 * 60 + 30)


def options_outdoors(options: Iterable[Option], place: Place, hours: DayHours, task: Task) -> Iterable[Option]:
    """`options` are those at the place on that day."""
    if not is_much_outdoors(place):
        return options
    if place.exposure == "outdoor" and (indoors := task.limits.indoors.get(hours.frame.date)):
        options = (allowed for option in options for allowed in option.clear_of([indoors]) if allowed.fits)
    if place.place_id in task.kept_by_place or task.goal.takes_any_plan:
        return options
    is_outdoors, party = place.exposure == "outdoor", task.brief.requirement
    if hours.is_freezing and (is_outdoors or suffers_in_the_cold(party)):
        return _in_the_cold(list(options), place, hours, task)
    if hours.heat and (is_outdoors or _suffers_in_the_heat(party)):
        return (version for option in options for version in _in_the_heat(option, place, hours, task))
    return options


def _suffers_in_the_heat(party: Requirement) -> bool:
    return minds(party, "heat") or party.walks_less or party.indoors is not None


def _in_the_cold(options: list[Option], place: Place, hours: DayHours, task: Task) -> Iterator[Option]:
    """Those who suffer from it stay long only for a headline sight or a wish, and by day in the warmest hours."""
    yield from (option for option in options if option.minutes <= _SHORT_IN_THE_COLD)
    factor = weights.HEADLINE_IN_THE_COLD_FACTOR if place.is_headline else weights.IN_THE_COLD_FACTOR
    long = [o._replace(prize=o.reduced_prize(factor)) for o in options if o.minutes > _SHORT_IN_THE_COLD]
    if not suffers_in_the_cold(task.brief.requirement):
        yield from long
        return
    starts, ends = map(hours.frame.at, _WARMEST_HOURS)
    is_worth_it = place.is_headline or task.taste.is_liked(place)
    if minds(task.brief.requirement, "cold") and place.usual_minutes >= WHOLE_DAY_OUTING:
        is_worth_it = place.place_id in task.taste.wishes.asked_for
    for option in (option for option in long if option.needs or is_worth_it):
        is_for_the_evening = option.opens + option.minutes > ends
        yield option if is_for_the_evening else option.between(starts, ends)
        if option.needs and not is_for_the_evening:
            yield option.as_variant("in the cold", option.prize - weights.WRONG_TIME_TOLL)


def _in_the_heat(option: Option, place: Place, hours: DayHours, task: Task) -> Iterator[Option]:
    assert hours.heat
    party, prize, (starts, ends) = task.brief.requirement, option.prize, hours.heat
    minds_it, suffers = minds(party, "heat"), _suffers_in_the_heat(party)
    if option.minutes <= (MINUTES_OF_A_GLANCE if minds_it else _SHORT_IN_THE_HEAT):
        yield option
        return
    is_longer_than_a_morning = place.is_headline and option.minutes >= _LONGER_THAN_A_COOL_MORNING
    if option.minutes >= WHOLE_DAY_OUTING or (is_longer_than_a_morning and not minds_it):
        if option.minutes < WHOLE_DAY_OUTING and suffers:
            cool = option.as_variant("cool", prize + weights.BEFORE_THE_HEAT_BONUS)
            yield cool.within(option.opens, hours.frame.at(_COOL_START_BY))
        yield option._replace(prize=option.reduced_prize(weights.WHOLE_DAY_IN_THE_HEAT_FACTOR))
        return
    if not suffers:
        starts, ends = starts + _MINUTES_OF_HEAT_FORGIVEN, ends - _MINUTES_OF_HEAT_FORGIVEN
    elif not minds_it:
        starts, ends = map(hours.frame.at, _TOO_HOT_FOR_THE_YOUNG_AND_OLD)
    before, after = option.clear_of([(starts, ends)])
    yield before
    is_far = meters_between(hours.frame.first, place) > _TOO_FAR_FOR_A_LATE_AFTERNOON_METERS
    if not (minds_it and is_far and before.fits) or option.needs:
        yield after
    toll = weights.IN_THE_HEAT_TOLL_A_MINUTE * min(option.minutes, ends - starts)
    in_the_heat = option.as_variant("in the heat", option.reduced_prize(weights.IN_THE_HEAT_FACTOR) - toll)
    is_worth_it = place.is_headline or task.taste.is_liked(place)
    if option.needs or (is_worth_it and not suffers):
        yield in_the_heat.within(starts - option.minutes, ends)
    if is_worth_it and suffers and option.opens + option.minutes > starts:
        # It opens too late, or is too far, to be over before the heat. It then comes first thing.
        first_thing = option.as_variant("first thing", option.reduced_prize(weights.IN_THE_HEAT_FACTOR))
        if option.opens + option.minutes // 2 <= starts:
            yield first_thing.within(option.opens, option.opens + _MINUTES_STILL_FIRST_THING)._replace(may_run_until=0)
