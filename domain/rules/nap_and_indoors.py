"""The rules that reserve hours of each day: a nap at the lodging, and hours with no outdoor sight."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.core.dates_and_times import read_clock
from tripwright.domain.places.place import WHOLE_DAY_OUTING, Place
from tripwright.domain.plans.plan import Plan
from tripwright.domain.request.field_types import ClockSpan, Nap
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.rules.relaxation import RelaxationStep, set_parts
from tripwright.domain.rules.rule import Rule, Sacrifice

_MINUTES_A_NAP_MAY_MOVE = 45
_SHORTEST_NAP_OFFERED, _NAP_STEP_MINUTES = 30, 15
# A must-visit at least this far from the lodging is a whole-day outing if it is one with the way there and back.
_FAR_MINUTES = 45


@dataclass(frozen=True, eq=False)
class DailyNap(Rule):
    nap: Nap

    field = "nap"
    sacrifice = Sacrifice.A_TIME_OR_MODE

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        if brief.requirement.nap:
            yield cls(brief, brief.requirement.nap)

    def starts_on(self, frame: Frame) -> tuple[int, int] | None:
        """Its first and last start. None on a day of arrival or departure, or one whose hours it lies outside."""
        start = frame.at(read_clock(self.nap.start))
        first, last = start - _MINUTES_A_NAP_MAY_MOVE, start + _MINUTES_A_NAP_MAY_MOVE
        if frame.arrival or frame.departure or last < frame.opens or first + self.nap.minutes > frame.closes:
            return None
        return first, last

    def is_kept_by(self, start: int, end: int, frame: Frame) -> bool:
        """Whether a rest at the lodging is the nap. Of one that begins sooner, the part from the first start counts."""
        starts = self.starts_on(frame)
        return starts is not None and start <= starts[1] and end - max(start, starts[0]) >= self.nap.minutes

    def gives_way_to(self, place: Place, minutes: int, frame: Frame) -> bool:
        """Whether a visit or an event of that length is a whole-day outing."""
        if minutes >= WHOLE_DAY_OUTING:
            return True
        if not self.brief.is_a_must_visit(place.place_id):
            return False
        one_way = min((leg.minutes for leg in self.brief.travel.legs(frame.last, place).values()), default=0)
        return one_way >= _FAR_MINUTES and minutes + 2 * one_way >= WHOLE_DAY_OUTING

    def words(self) -> str:
        language, start = self.brief.language, self.nap.start
        length = language.duration(self.nap.minutes)
        return language.say(f"每天{start}回住处午睡{length}", f"a nap of {length} at the lodging at {start}")

    def drop(self, requirement: Requirement) -> Requirement:
        return requirement.model_copy(update={self.field: None})

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        """Ever shorter, then none."""
        language, steps = self.brief.language, []
        for minutes in range(self.nap.minutes - _NAP_STEP_MINUTES, _SHORTEST_NAP_OFFERED - 1, -_NAP_STEP_MINUTES):
            length = language.duration(minutes)
            message = language.say(f"午睡缩短到{length}。", f"Shorten the nap to {length}.")
            steps.append(RelaxationStep(message, set_parts(self.field, minutes=minutes)))
        return [*steps, RelaxationStep(language.say("不再固定午睡。", "Give up the daily nap."), self.drop)]


@dataclass(frozen=True, eq=False)
class IndoorHours(Rule):
    hours: ClockSpan

    field = "indoors"
    sacrifice = Sacrifice.A_TIME_OR_MODE

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        if brief.requirement.indoors:
            yield cls(brief, brief.requirement.indoors)

    def span_on(self, frame: Frame) -> tuple[int, int]:
        return frame.at(read_clock(self.hours.start)), frame.at(read_clock(self.hours.end))

    def words(self) -> str:
        span = f"{self.hours.start}–{self.hours.end}"
        return self.brief.language.say(f"{span}不去户外景点", f"no outdoor sight {span}")

    def drop(self, requirement: Requirement) -> Requirement:
        return requirement.model_copy(update={self.field: None})

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        message = self.brief.language.say("任何时段都可以去户外景点。", "Allow outdoor sights at any hour.")
        return [RelaxationStep(message, self.drop)]
