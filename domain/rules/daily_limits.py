"""Limits on how much a day may hold: walking in a day, walking on one leg, and hours of activity."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.required_visits import RequiredVisit
from tripwright.domain.core.dates_and_times import DAY
from tripwright.domain.places.place import Place
from tripwright.domain.plans.day_use import DayUse
from tripwright.domain.plans.plan import Plan
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.rules.relaxation import RelaxationStep, round_amounts, set_fields
from tripwright.domain.rules.rule import Rule, Sacrifice


@dataclass(frozen=True, eq=False)
class DailyLimit(Rule):
    """A number in the field of the same name. It is relaxed by raising it."""

    step: ClassVar[int]
    """The least by which it is raised."""
    highest: ClassVar[int | None] = None
    what: ClassVar[tuple[str, str]]
    """What is limited, in Chinese and in English."""

    most: int

    sacrifice = Sacrifice.AN_AMOUNT

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        if (most := getattr(brief.requirement, cls.field)) is not None:
            yield cls(brief, most)

    def words(self) -> str:
        (zh, en), amount = self.what, self.format_amount(self.most)
        return self.brief.language.say(f"{zh}不超过{amount}", f"at most {amount} {en}")

    def drop(self, requirement: Requirement) -> Requirement:
        return requirement.model_copy(update={self.field: None})

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        amounts = round_amounts(self.most, self.used_by(plan), self.step)
        return [self._raise_to(amount) for amount in amounts if self.highest is None or amount <= self.highest]

    def _raise_to(self, most: int) -> RelaxationStep:
        (zh, en), amount = self.what, self.format_amount(most)
        message = self.brief.language.say(f"允许{zh}{amount}。", f"Allow {amount} {en}.")
        return RelaxationStep(message, set_fields(**{self.field: most}))

    @abstractmethod
    def format_amount(self, amount: int) -> str: ...

    @abstractmethod
    def used_by(self, plan: Plan) -> int:
        """The lowest limit that the plan keeps."""

    def use_by_a_must_visit(self, required: RequiredVisit) -> str | None:
        """For a conflict: a clause that says how much of the limit the must-visit uses by itself."""
        return None

    def reason_to_leave_out(self, place: Place) -> tuple[str, str] | None:
        """A code and a sentence, if a usual visit to the place passes the limit by itself."""
        return None


class DailyWalkLimit(DailyLimit):
    field = "max_walk_meters"
    step = 100
    what = ("每天步行", "of walking a day")

    def format_amount(self, amount: int) -> str:
        return self.brief.language.distance(amount)

    def used_by(self, plan: Plan) -> int:
        return max(day.walk_meters for day in plan.days)

    def use_by_a_must_visit(self, required: RequiredVisit) -> str | None:
        place = required.places[0]
        if not (meters := place.walk_in(required.stated.minutes or place.shortest_minutes)):
            return None
        distance = self.format_amount(meters)
        return self.brief.language.say(f"，里面至少要走{distance}", f", with at least {distance} of walking inside")

    def reason_to_leave_out(self, place: Place) -> tuple[str, str] | None:
        if (meters := place.least_walk) <= self.most:
            return None
        distance = self.format_amount(meters)
        zh, en = f"里面至少要走{distance}，超过步行上限。", f"It has at least {distance} of walking, over the limit."
        return "walking_limit", self.brief.language.say(zh, en)


class LegWalkLimit(DailyLimit):
    field = "max_walk_leg_meters"
    step = 100
    what = ("每段路步行", "of walking on one leg")

    def format_amount(self, amount: int) -> str:
        return self.brief.language.distance(amount)

    def used_by(self, plan: Plan) -> int:
        return max((leg.walk_meters for day in plan.days for leg in day.legs), default=0)


class DailyQuota(DailyLimit):
    """A limit on what a day's stops add up to, whatever the legs between them. Proofs bound all of these alike."""


class DailyActivityLimit(DailyQuota):
    field = "max_activity_minutes"
    step = 5
    highest = DAY
    what = ("每天活动", "of activity a day")

    def format_amount(self, amount: int) -> str:
        return self.brief.language.duration(amount)

    def used_by(self, plan: Plan) -> int:
        return max(DayUse.of(day).active_minutes for day in plan.days)

    def use_by_a_must_visit(self, required: RequiredVisit) -> str | None:
        takes = self.format_amount(required.stated.minutes or required.places[0].shortest_minutes)
        return self.brief.language.say(f"，至少要{takes}", f", which takes at least {takes}")

    def reason_to_leave_out(self, place: Place) -> tuple[str, str] | None:
        if place.usual_minutes <= self.most:
            return None
        takes = self.format_amount(place.usual_minutes)
        zh, en = f"要{takes}，超过每天的活动上限。", f"It takes {takes}, over the daily limit."
        return "activity_time_limit", self.brief.language.say(zh, en)


DAILY_LIMITS: tuple[type[DailyLimit], ...] = (DailyWalkLimit, LegWalkLimit, DailyActivityLimit)
