"""The rules that each day sets out no earlier, and is back no later, than a clock time."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.day_frames import DEFAULT_DAY_END, DEFAULT_DAY_START
from tripwright.domain.core.dates_and_times import format_clock, read_clock, read_day_end
from tripwright.domain.plans.plan import Plan
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.rules.relaxation import RelaxationStep, set_fields
from tripwright.domain.rules.rule import Rule, Sacrifice

_STEP_MINUTES = 15
_TOO_EARLY_TO_OFFER = 4 * 60
_LATEST_END_OFFERED = 26 * 60
_WIDEST_START, _WIDEST_END = "00:00", "04:00"


@dataclass(frozen=True, eq=False)
class DayBoundary(Rule):
    """Every trip has one of each kind, stated or by default. The brief's frames give its instant on each day."""

    default: ClassVar[str]

    clock: str

    sacrifice = Sacrifice.A_TIME_OR_MODE

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        yield cls(brief, getattr(brief.requirement, cls.field) or cls.default)

    @property
    def is_stated(self) -> bool:
        return getattr(self.brief.requirement, self.field) is not None

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        return self.wider_hours()

    @abstractmethod
    def wider_hours(self) -> list[RelaxationStep]:
        """The nearest first."""


class DayStart(DayBoundary):
    field = "day_start"
    default = DEFAULT_DAY_START

    def words(self) -> str:
        return self.brief.language.say(f"每天{self.clock}以后出门", f"setting out no earlier than {self.clock}")

    def drop(self, requirement: Requirement) -> Requirement:
        """Falling back on the default must not make the day shorter."""
        is_before_the_default = read_clock(self.clock) < read_clock(self.default)
        return requirement.model_copy(update={"day_start": _WIDEST_START if is_before_the_default else None})

    def wider_hours(self) -> list[RelaxationStep]:
        say = self.brief.language.say
        starts = range(read_clock(self.clock) - _STEP_MINUTES, _TOO_EARLY_TO_OFFER, -_STEP_MINUTES)
        return [
            RelaxationStep(say(f"允许{clock}出门。", f"Allow days to start at {clock}."), set_fields(day_start=clock))
            for clock in map(format_clock, starts)
        ]


class DayEnd(DayBoundary):
    field = "day_end"
    default = DEFAULT_DAY_END

    def words(self) -> str:
        return self.brief.language.say(f"每天{self.clock}前回来", f"being back by {self.clock}")

    def drop(self, requirement: Requirement) -> Requirement:
        """Falling back on the default must not make the day shorter."""
        is_after_the_default = read_day_end(self.clock) > read_day_end(self.default)
        return requirement.model_copy(update={"day_end": _WIDEST_END if is_after_the_default else None})

    def wider_hours(self) -> list[RelaxationStep]:
        say = self.brief.language.say
        ends = range(read_day_end(self.clock) + _STEP_MINUTES, _LATEST_END_OFFERED + 1, _STEP_MINUTES)
        return [
            RelaxationStep(say(f"允许{clock}回来。", f"Allow days to end at {clock}."), set_fields(day_end=clock))
            for clock in map(format_clock, ends)
        ]
