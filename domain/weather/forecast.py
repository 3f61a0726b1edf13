"""A forecast in Tripwright's own terms, whoever gave it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from tripwright.domain.core.base_model import Model
from tripwright.domain.weather.outings import Outing

Condition = Literal[
    "fair", "rain", "rainstorm", "thunder", "hail", "snow", "ice", "fog", "dust",
    "heat", "extreme_heat", "cold", "wind", "gale", "alert", "severe_alert", "unknown",
]  # fmt: skip

Interval = tuple[int, int]

DAYTIME = (8 * 60, 20 * 60)

_LEAST_RAIN_MM = 0.1
_NOTHING_FALLS = {"unknown", "fair", "fog", "dust", "heat", "cold"}
# The lowest speed of each force from 1 to 12, in metres a second.
_BEAUFORT_SPEEDS = (0.3, 1.6, 3.4, 5.5, 8.0, 10.8, 13.9, 17.2, 20.8, 24.5, 28.5, 32.7)


class Period(Model):
    """`start` and `end` are instants. Temperatures are in °C. What is not known is None."""

    start: int
    end: int
    conditions: tuple[Condition, ...]
    high: float | None = None
    low: float | None = None
    wind_force: int | None = None
    rain_mm: float | None = None
    source: str

    @property
    def is_an_alert(self) -> bool:
        return self.source != "user" and set(self.conditions) <= {"alert", "severe_alert"}


class OutingForecast(Model):
    outing: Outing
    periods: tuple[Period, ...]


class Forecast(Model):
    periods: tuple[Period, ...]
    """For the city, which is everywhere but the outings."""
    outings: tuple[OutingForecast, ...] = ()
    credits: tuple[str, ...] = ()
    failure: str = ""
    """Why a service failed, if one did: a preferred one, or the one for some of the days."""


class Snapshot(Forecast):
    snapshot_id: str
    taken_at: datetime


def periods_during(periods: Iterable[Period], start: int, end: int) -> list[Period]:
    """Those that overlap the interval, whole."""
    return [period for period in periods if period.start < end and start < period.end]


def temperatures_in(periods: Iterable[Period]) -> list[float]:
    """Every high and low that is known."""
    return [degrees for period in periods for degrees in (period.high, period.low) if degrees is not None]


def periods_outside(periods: Iterable[Period], spans: Iterable[Interval]) -> list[Period]:
    """What is left of the periods once those spans are cut out."""
    spans = list(spans)
    parts = ((period, gaps(period.start, period.end, spans)) for period in periods)
    return [period.model_copy(update={"start": start, "end": end}) for period, left in parts for start, end in left]


def covered_by(periods: Iterable[Period]) -> list[Interval]:
    """The intervals whose weather is known. An official alert is no forecast, so it covers none."""
    return [(period.start, period.end) for period in periods if not period.is_an_alert]


def gaps(start: int, end: int, spans: Iterable[Interval]) -> list[Interval]:
    """The parts of `start` to `end` that no span covers."""
    found = []
    for opens, closes in sorted(span for span in spans if span[0] < end and start < span[1]):
        if start < opens:
            found.append((start, opens))
        start = max(start, closes)
    if start < end:
        found.append((start, end))
    return found


def with_rainfall(conditions: tuple[Condition, ...], rain_mm: float | None) -> tuple[Condition, ...]:
    """Rainfall is rain, where a service's code for the weather is unknown or has nothing falling."""
    if not rain_mm or rain_mm < _LEAST_RAIN_MM or not set(conditions) <= _NOTHING_FALLS:
        return conditions
    return ("rain", *(condition for condition in conditions if condition not in ("fair", "unknown")))


def wind_force(meters_a_second: float) -> int:
    """On the Beaufort scale."""
    return sum(round(meters_a_second, 1) >= speed for speed in _BEAUFORT_SPEEDS)
