"""The options at a set hour: at sunrise, in the morning, at sunset, after dark, after dinner and late at night."""

from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.options import Option
from tripwright.domain.request.field_types import ThemeHour
from tripwright.domain.wishes.days_for_an_hour import CLUBS_FILL_AT
from tripwright.domain.wishes.sight_wishes import BARS_FILL_AT, MORNING_ENDS

_THERE_BEFORE_SUNRISE, _STAYS_AFTER_SUNRISE, _LONGEST_SUNRISE = (45, 30), 25, 105
_CEREMONY_ENDS_AFTER_SUNRISE = 10
_THERE_BEFORE_SUNSET, _STAYS_AFTER_SUNSET = 20, 10
_NIGHT_BEGINS_BY, _MINUTES_IN_THE_DARK, _MINUTES_OF_AN_EVENING = 20 * 60, 15, 180
_DINNER_AND_THE_WAY_ON = 75
_LAST_START_AT_A_BAR, _MINUTES_AT_A_BAR = 22 * 60, 120
_MINUTES_A_CLUB_MAY_START_LATER, _MINUTES_AT_A_CLUB, _LEAST_MINUTES_OUT = 60, 180, 60


def at_a_wished_hour(option: Option, hour: ThemeHour, hours: DayHours, way_back: int, *, drinks: bool) -> Option:
    """It may not fit. The day's comfortable hours do not bind it, since it was asked for."""
    option = option._replace(is_at_a_set_hour=True)
    at = hours.frame.at
    if hour == "sunrise":
        return _for_the_sunrise(option, hours)
    if hour == "morning":
        return option.as_variant("morning", option.prize).within(option.opens, at(MORNING_ENDS) - 1)
    if hour == "sunset":
        return at_sunset(option, hours)
    if hour == "late_night":
        fills = at(CLUBS_FILL_AT)
        club = _night_out(option, fills, fills + _MINUTES_A_CLUB_MAY_START_LATER, _MINUTES_AT_A_CLUB, hours, way_back)
        if club.fits:
            return club
    if drinks or hour == "late_night":
        opens = max(at(BARS_FILL_AT), at(hours.meal_times.dinner[0] + _DINNER_AND_THE_WAY_ON))
        bar = _night_out(option, opens, at(_LAST_START_AT_A_BAR), _MINUTES_AT_A_BAR, hours, way_back)
        if bar.fits:
            return bar
    return after_dark(option.as_variant("after dark", option.prize), hours)


def at_sunset(option: Option, hours: DayHours) -> Option:
    """There before the sun is down, and staying until it is."""
    sunset = hours.frame.sun.sets
    opens = sunset + _STAYS_AFTER_SUNSET - option.minutes
    return option.as_variant("sunset", option.prize).within(opens, max(opens, sunset - _THERE_BEFORE_SUNSET))


def at_sunrise(option: Option, hours: DayHours) -> Option:
    """For a ceremony or a summit whose usual length includes the wait: there in good time, and until it is over."""
    rises = hours.frame.sun.rises
    opens = rises + _CEREMONY_ENDS_AFTER_SUNRISE - option.minutes
    return option.as_variant("sunrise", option.prize).within(opens, max(opens, rises - _THERE_BEFORE_SUNRISE[1]))


def after_dark(option: Option, hours: DayHours) -> Option:
    """At least its last minutes are in the dark."""
    sun = hours.frame.sun
    opens = max(first_start_at_night(option, sun.sets, hours), sun.dark + _MINUTES_IN_THE_DARK - option.minutes)
    return option.within(opens, option.last)


def first_start_at_night(option: Option, dusk: int, hours: DayHours) -> int:
    """At dusk, unless that is very late. A visit that is longer than an evening begins by day."""
    night_begins = min(dusk, hours.frame.at(_NIGHT_BEGINS_BY))
    return night_begins - max(0, option.minutes - _MINUTES_OF_AN_EVENING)


def after_dinner(option: Option, hours: DayHours) -> Option:
    opens = hours.frame.at(first_start_after_dinner(option.minutes, hours.meal_times.dinner))
    return option.as_variant("after dinner", option.prize).within(opens, option.last)._replace(is_at_a_set_hour=True)


def first_start_after_dinner(minutes: int, dinner: tuple[int, int]) -> int:
    """On the clock, for a stop of that length: so late that no dinner at a usual time can follow it."""
    return max(dinner[0] + _DINNER_AND_THE_WAY_ON, dinner[1] + 1 - minutes)


def _for_the_sunrise(option: Option, hours: DayHours) -> Option:
    assert option.place
    if option.place.best_time == "sunrise" and option.place.part_of:
        return at_sunrise(option, hours)
    rises, (earliest, latest) = hours.frame.sun.rises, _THERE_BEFORE_SUNRISE
    minutes = max(earliest + _STAYS_AFTER_SUNRISE, min(option.minutes, _LONGEST_SUNRISE))
    longer = option._replace(minutes=minutes, last=option.last - max(0, minutes - option.minutes))
    return longer.as_variant("sunrise", option.prize).within(rises - earliest, rises - latest)


def _night_out(option: Option, opens: int, last: int, minutes: int, hours: DayHours, way_back: int) -> Option:
    """As long as such a night is, or as the place's closing time and the day's end leave."""
    opens = max(opens, option.opens)
    closes = min(option.latest_end, hours.closes - way_back)
    minutes = max(_LEAST_MINUTES_OUT, min(max(minutes, option.minutes), closes - opens))
    last = min(last, option.last, closes - minutes)
    return option.as_variant("night out", option.prize)._replace(opens=opens, last=last, minutes=minutes)
