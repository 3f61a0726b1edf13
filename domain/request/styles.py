"""The three styles of plan, and what each means at the traveller's pace."""

from dataclasses import dataclass
from typing import Literal

from tripwright.domain.request.field_types import Pace
from tripwright.domain.request.party import is_frail
from tripwright.domain.request.requirement import Requirement

Style = Literal["relaxed", "balanced", "exploration"]

STYLES: tuple[Style, ...] = ("relaxed", "balanced", "exploration")
STYLE_OF_PACE: dict[Pace, Style] = {"relaxed": "relaxed", "balanced": "balanced", "intensive": "exploration"}

# Minutes of sightseeing and travel in a whole day. Even the fullest style keeps close to the pace that was asked for.
_FULL_DAY: dict[Pace, dict[Style, int]] = {
    "relaxed": {"relaxed": 370, "balanced": 410, "exploration": 440},
    "balanced": {"relaxed": 400, "balanced": 500, "exploration": 570},
    "intensive": {"relaxed": 490, "balanced": 570, "exploration": 650},
}

# A day of at least this many minutes is long, or very long, and starts earlier.
_LONG_DAY, _VERY_LONG_DAY = 520, 600
_USUAL_START, _LONG_DAY_START, _VERY_LONG_DAY_START = 9 * 60, 8 * 60 + 30, 8 * 60
_USUAL_END, _LONG_DAY_END = 21 * 60 + 30, 22 * 60 + 15
# Comfortable walking, in metres for each minute of the day.
_WALK_PER_MINUTE, _WALK_PER_MINUTE_WITH_SENIORS_OR_CHILDREN, _WALK_PER_MINUTE_OF_THE_FRAIL = 25, 19, 11


@dataclass(frozen=True)
class DayPace:
    """A day's length, its start and end in minutes after midnight, and the metres that are comfortable to walk."""

    style: Style
    full_day: int
    sets_out: int
    home_by: int
    easy_walk: int

    @property
    def is_packed(self) -> bool:
        """The fullest style at the intensive pace."""
        return self.full_day >= _VERY_LONG_DAY

    @classmethod
    def of(cls, style: Style, requirement: Requirement) -> "DayPace":
        full_day = _FULL_DAY[requirement.pace][style]
        if is_frail(requirement):
            home_by, easy_walk = _USUAL_END, full_day * _WALK_PER_MINUTE_OF_THE_FRAIL
        elif requirement.walks_less:
            home_by, easy_walk = _USUAL_END, full_day * _WALK_PER_MINUTE_WITH_SENIORS_OR_CHILDREN
        else:
            home_by = _LONG_DAY_END if full_day >= _LONG_DAY else _USUAL_END
            easy_walk = full_day * _WALK_PER_MINUTE
        return cls(style, full_day, _start_time(full_day), home_by, easy_walk)


def _start_time(full_day: int) -> int:
    if full_day >= _VERY_LONG_DAY:
        return _VERY_LONG_DAY_START
    if full_day >= _LONG_DAY:
        return _LONG_DAY_START
    return _USUAL_START
