"""The options at a place that a wish or a must-visit wants at an hour of its own, such as a sunset or a night out."""

from collections.abc import Iterator, Sequence

from tripwright.domain.core.dates_and_times import local
from tripwright.domain.places.place import Place
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.hour_options import at_a_wished_hour
from tripwright.domain.planning.leg_matrix import LegMatrix
from tripwright.domain.planning.open_visits import OpenVisit
from tripwright.domain.planning.options import Option, note_with_the_tip
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.time_of_day import in_comfortable_hours
from tripwright.domain.request.field_types import ThemeHour
from tripwright.domain.wishes.sight_wishes import SightWish


class WishedHourOptions:
    """For one day. A visit's position in `required` is the number of its need."""

    def __init__(self, task: Task, hours: DayHours, leg_matrix: LegMatrix, required: Sequence[OpenVisit]) -> None:
        self._task, self._hours, self._leg_matrix = task, hours, leg_matrix
        self._stated = [visit.required.stated for visit in required]
        self._timed = [wish for wish in task.taste.wishes.sights if wish.hour]

    def at_a_sight(self, option: Option, place: Place) -> Iterator[Option]:
        if hour := self._required_hour(option):
            options = [] if self._is_the_evening_of_leaving(option) else [self._at(hour, option, place, drinks=False)]
        else:
            options = self._for_wishes(option, place)
        least = max((self._stated[need].minutes or 0 for need in option.needs), default=0)
        return (each for each in options if each.fits and each.minutes >= least)

    def at_a_restaurant(self, option: Option, place: Place) -> Iterator[Option]:
        """Besides its meals: a lane of bars after dinner, or a morning market."""
        if not (self._timed and self._task.goal.adds_sights):
            return
        yield from self._for_wishes(option, place)

    def leaves_no_other_hour(self, option: Option, place: Place, *, is_offered: bool) -> bool:
        """A sight that stands on its own, or serves another wish too, may still be seen at its usual hours."""
        if self._required_hour(option):
            return is_offered or self._is_the_evening_of_leaving(option)
        wishes = [wish for wish in self._timed if place.place_id in wish.named]
        if is_offered and any(wish.on or place.place_id in wish.first_choice for wish in wishes):
            return True
        stands_on_its_own = place.is_headline and not any(wish.is_for_drinks_at(place) for wish in wishes)
        if not wishes or option.needs or stands_on_its_own:
            return False
        if any(place.place_id in wish.named and not wish.hour for wish in self._task.taste.wishes.sights):
            return False
        return is_offered or any(wish.is_after_dark and place.source != "guide" for wish in wishes)

    def _for_wishes(self, option: Option, place: Place) -> list[Option]:
        hours = {wish.hour: wish.is_for_drinks_at(place) for wish in self._wishes_today(place)}
        return [self._at(hour, option, place, drinks=drinks) for hour, drinks in hours.items() if hour]

    def _wishes_today(self, place: Place) -> Iterator[SightWish]:
        day = self._hours.frame.date
        return (wish for wish in self._timed if day in (wish.days or ()) and wish.fit(place, day))

    def _at(self, hour: ThemeHour, option: Option, place: Place, *, drinks: bool) -> Option:
        if hour == "morning":
            option = in_comfortable_hours(option, place, self._task, self._hours, self._leg_matrix)
        way_back = self._leg_matrix.least_minutes(place, self._hours.frame.last)
        option = at_a_wished_hour(option, hour, self._hours, way_back, drinks=drinks)
        language, words = self._task.brief.language, self._what_happens(hour, drinks=drinks)
        if not words or place.far_end or option.note:
            return option
        return option._replace(note=note_with_the_tip(words, place, language))

    def _what_happens(self, hour: ThemeHour, *, drinks: bool) -> str | None:
        frame, say = self._hours.frame, self._task.brief.language.say
        if hour in ("sunrise", "sunset"):
            clock = f"{local(frame.sun.rises if hour == 'sunrise' else frame.sun.sets, frame.zone):%H:%M}"
            return say(f"{'日出' if hour == 'sunrise' else '日落'}约{clock}。", f"The {hour} is at about {clock}.")
        if hour == "late_night":
            return say("今晚玩到深夜。", "A late night out.")
        return say("饭后喝一杯。", "Drinks after dinner.") if drinks else None

    def _required_hour(self, option: Option) -> ThemeHour | None:
        return next((hour for need in option.needs if (hour := self._stated[need].at)), None)

    def _is_the_evening_of_leaving(self, option: Option) -> bool:
        """Unless that is the date that was asked for."""
        is_free = all(self._stated[need].at == "after_dark" and not self._stated[need].date for need in option.needs)
        return is_free and self._task.brief.has_checked_out(self._hours.frame.date)
