"""The versions of a visit to a sight: at its good hours or at awkward ones, and with meals inside or without."""

from collections.abc import Iterator

from tripwright.domain.places.place import WHOLE_DAY_OUTING, Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.crowd_options import around_the_crowds
from tripwright.domain.planning.day_hours import DayHours
from tripwright.domain.planning.eating_at_sights import bonus_for_lunch_inside, versions_that_are_the_meal
from tripwright.domain.planning.evening_strolls import evening_strolls
from tripwright.domain.planning.hour_options import at_sunrise
from tripwright.domain.planning.leg_matrix import LegMatrix
from tripwright.domain.planning.meal_options import MINUTES_FOR_A_MEAL_INSIDE
from tripwright.domain.planning.nap_options import in_place_of_the_nap
from tripwright.domain.planning.options import REST_SLOT, Option
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.theme_park_day import until_closing
from tripwright.domain.planning.time_of_day import ALL_DAY_VISIT, at_its_best_time, in_comfortable_hours
from tripwright.domain.planning.wished_hour_options import WishedHourOptions
from tripwright.domain.request.field_types import MEALS, Meal

_LONG_ENOUGH_FOR_A_MEAL = 180
# A visit includes a meal if it starts within the first after the meal time opens, and goes on until the second.
_STARTS_BY: dict[Meal, int] = {"breakfast": 45, "lunch": 45, "dinner": 30}
_LASTS_UNTIL = 90


def toll_for_spoiling(option: Option, task: Task) -> int:
    """For hurrying it, or moving it from its good hours."""
    return weights.SPOILT_MUST_VISIT_TOLL if option.needs and task.goal.adds_sights else 0


class SightOptions:
    """For one day. The options that it is given are bound only by hard constraints."""

    def __init__(self, task: Task, hours: DayHours, leg_matrix: LegMatrix, wished: WishedHourOptions) -> None:
        self._task, self._hours, self._leg_matrix, self._wished = task, hours, leg_matrix, wished
        self._meals = task.brief.meals_on(hours.frame.date)

    def of(
        self, option: Option, place: Place, accepts_discomfort: bool, *, has_stated_length: bool
    ) -> Iterator[Option]:
        task = self._task
        if option.minutes >= WHOLE_DAY_OUTING and task.brief.requirement.needs_rest and not task.limits.nap:
            option = option._replace(other_slots=REST_SLOT, prize=option.prize + weights.REST_PRIZE)
        versions = []
        for outing in in_place_of_the_nap(option, self._hours.frame, task):
            as_the_meal = [] if has_stated_length else versions_that_are_the_meal(outing, place, task, self._hours)
            versions += as_the_meal or [outing]
            if as_the_meal and accepts_discomfort:
                versions.append(outing.as_variant("no meal", outing.prize - weights.OUTSIDE_COMFORTABLE_HOURS_TOLL))
            if outing.minutes >= _LONG_ENOUGH_FOR_A_MEAL and not as_the_meal:
                versions += self._with_meals_inside(outing, has_stated_length)
        whole_day = until_closing(option, place, task, self._hours, self._leg_matrix)
        if whole_day:
            yield whole_day
        for version in versions:
            if not whole_day:
                yield from self.at_good_times(version, place)
            if accepts_discomfort:
                prize = weights.WRONG_TIME_FACTOR * version.prize - task.discomfort_toll
                prize -= toll_for_spoiling(version, task)
                yield self._comfortable(version, place).as_variant("any hour", prize - weights.WRONG_TIME_TOLL)
                yield version.as_variant("at all", prize - weights.OUTSIDE_COMFORTABLE_HOURS_TOLL)

    def _with_meals_inside(self, option: Option, has_stated_length: bool) -> Iterator[Option]:
        """A long visit may include a meal, and an all-day visit both."""
        is_all_day = option.minutes >= WHOLE_DAY_OUTING
        if self._task.brief.requirement.only_listed_restaurants and not is_all_day:
            return
        wanted = tuple(meal for meal in MEALS if meal in self._meals)
        choices: list[tuple[Meal, ...]] = [(meal,) for meal in wanted]
        if len(wanted) > 1 and option.minutes >= ALL_DAY_VISIT:
            choices.append(wanted)
        is_on_board = bool(option.place and option.place.is_one_way_ride)
        extra = 0 if has_stated_length or is_all_day or is_on_board else MINUTES_FOR_A_MEAL_INSIDE
        extra = min(extra, option.minutes_to_spare_on_a_short_route)
        longer = option._replace(minutes=option.minutes + extra, last=option.last - extra)
        for meals in choices:
            opens = self._meal_opens(meals[-1]) + _LASTS_UNTIL - longer.minutes
            bonus = bonus_for_lunch_inside(option.place, self._task) if option.place and "lunch" in meals else 0
            inside = longer._replace(variant=(option.variant, meals), meals=meals, prize=option.prize + bonus)
            yield inside.within(opens, self.last_start_to_include(meals[0]))

    def last_start_to_include(self, meal: Meal) -> int:
        return self._meal_opens(meal) + _STARTS_BY[meal]

    def _meal_opens(self, meal: Meal) -> int:
        return self._hours.frame.at(self._hours.meal_times.usual(meal)[0])

    def _comfortable(self, option: Option, place: Place) -> Option:
        return in_comfortable_hours(option, place, self._task, self._hours, self._leg_matrix)

    def at_good_times(self, option: Option, place: Place) -> Iterator[Option]:
        wished = list(self._wished.at_a_sight(option, place))
        yield from wished
        if self._wished.leaves_no_other_hour(option, place, is_offered=bool(wished)):
            return
        if place.best_time == "sunrise":
            yield at_sunrise(option, self._hours)
            return
        usual = at_its_best_time(self._comfortable(option, place), place, self._task.taste, self._hours)
        yield from around_the_crowds(option, usual, self._task, self._hours, self._leg_matrix)
        yield from evening_strolls(option, place, self._task, self._hours, self._leg_matrix)
