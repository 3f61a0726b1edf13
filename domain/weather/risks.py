"""What weather is a risk, and to which stops. A change to any rule here is a new POLICY_VERSION."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tripwright.domain.places.coordinates import Point
from tripwright.domain.places.place import Exposure
from tripwright.domain.weather.forecast import Forecast, Period, temperatures_in
from tripwright.domain.weather.outings import Outing, outing_at

POLICY_VERSION = 1

Level = Literal["ok", "unknown", "warning", "severe"]
LEVELS: tuple[Level, ...] = ("ok", "unknown", "warning", "severe")

_SEVERE = frozenset({"rainstorm", "thunder", "hail", "snow", "ice", "extreme_heat", "gale", "severe_alert"})
_EXTREME_HEAT, _HEAT, _COLD = 38, 35, 0
_GALE_FORCE, _WIND_FORCE = 8, 6
_RAINSTORM_MM_AN_HOUR, _RAINSTORM_MM_IN_HALF_A_DAY, _RAINSTORM_MM_A_DAY = 16, 30, 50


class Risk(NamedTuple):
    """One hazard, from one instant to another."""

    hazard: str
    start: int
    end: int
    outing: Outing | None = None
    """None for a risk in the city."""
    all_outings: tuple[Outing, ...] = ()
    """Those with a forecast of their own."""

    @property
    def level(self) -> Level:
        if self.hazard in _SEVERE:
            return "severe"
        return "unknown" if self.hazard == "unknown" else "warning"

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    def is_at(self, *points: Point) -> bool:
        """At any of them, such as the two ends of a leg."""
        return any(outing_at(point, self.all_outings) == self.outing for point in points)

    def may_spoil(self, exposure: Exposure) -> bool:
        """Severe weather spoils what is not indoors, and rain what is outdoors. Unknown exposure may be either."""
        if self.level == "severe":
            return exposure != "indoor"
        return self.hazard == "rain" and exposure in ("outdoor", "unknown")


def risks_in(forecast: Forecast) -> list[Risk]:
    """Those of the city, and then of each outing."""
    all_outings = tuple(own.outing for own in forecast.outings)
    areas = [(None, forecast.periods), *((own.outing, own.periods) for own in forecast.outings)]
    return [
        risk._replace(outing=outing, all_outings=all_outings) for outing, periods in areas for risk in risks_of(periods)
    ]


def risks_of(periods: Iterable[Period]) -> list[Risk]:
    """The risks, sorted by hazard and then by time. Adjoining periods of one hazard are merged."""
    risks: list[Risk] = []
    for risk in sorted(Risk(hazard, period.start, period.end) for period in periods for hazard in _hazards_in(period)):
        if risks and risks[-1].hazard == risk.hazard and risk.start <= risks[-1].end:
            risks[-1] = risks[-1]._replace(end=max(risks[-1].end, risk.end))
        else:
            risks.append(risk)
    return risks


def level_of(risks: Sequence[Risk]) -> Level:
    return max((risk.level for risk in risks), key=LEVELS.index, default="ok")


def _hazards_in(period: Period) -> Iterator[str]:
    yield from (condition for condition in period.conditions if condition != "fair")
    temperatures = temperatures_in([period])
    if temperatures and max(temperatures) >= _HEAT:
        yield "extreme_heat" if max(temperatures) >= _EXTREME_HEAT else "heat"
    if temperatures and min(temperatures) <= _COLD:
        yield "cold"
    if (period.wind_force or 0) >= _WIND_FORCE:
        yield "gale" if (period.wind_force or 0) >= _GALE_FORCE else "wind"
    if (period.rain_mm or 0) >= _rainstorm_mm(hours=(period.end - period.start) / 60):
        yield "rainstorm"


def _rainstorm_mm(hours: float) -> int:
    """The rainfall that makes a period of that length a rainstorm."""
    if hours <= 1:
        return _RAINSTORM_MM_AN_HOUR
    if hours <= 12:
        return _RAINSTORM_MM_IN_HALF_A_DAY
    return _RAINSTORM_MM_A_DAY
