"""The weather to pack for: the forecast, else the city's usual weather, else a guess from its latitude."""

import math
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from tripwright.domain.core.dates_and_times import DAY, instant_at
from tripwright.domain.core.language import Language
from tripwright.domain.places.climate import Climate
from tripwright.domain.weather.forecast import Period, periods_during, temperatures_in

Source = Literal["forecast", "season", "latitude"]

_WET = frozenset({"rain", "rainstorm", "thunder", "hail"})
_FROZEN = frozenset({"snow", "ice"})

# The guess for a city with no known climate, in °C.
_TROPICS_LATITUDE = 15
_TROPICAL_MEAN = 27
_COOLING_PER_DEGREE_OF_LATITUDE = 0.55
_COOLING_PER_KM_UP = 5
_SEASONAL_SWING_PER_DEGREE_OF_LATITUDE = 0.3
_MOST_SEASONAL_SWING = 13
_HALF_THE_DAILY_RANGE = 5


class ExpectedWeather(NamedTuple):
    low: int
    high: int
    swing: int
    """The most between a day's low and its high."""
    rain: bool
    snow: bool
    sources: tuple[Source, ...]

    def in_words(self, language: Language) -> str:
        words = {
            "forecast": ("天气预报", "the forecast"),
            "season": ("往年同期的天气（模型整理）", "the usual weather of the season (model-compiled)"),
            "latitude": ("按季节和纬度的粗略估计", "a rough guess from the season and the latitude"),
        }
        basis = language.say("和", " and ").join(language.say(*words[source]) for source in self.sources)
        degrees = f"{self.low}~{self.high}°C"
        return language.say(f"依据{basis}：{degrees}。", f"Based on {basis}: {degrees}.")


def expected_weather(
    dates: Sequence[date], periods: Sequence[Period], zone: ZoneInfo, climate: Climate | None, lat: float, altitude: int
) -> ExpectedWeather:
    usual = climate or _climate_from_latitude(lat, altitude)
    return extremes_of(
        [_expected_on_day(day, periods, zone, usual, "season" if climate else "latitude") for day in dates]
    )


def extremes_of(days: Sequence[ExpectedWeather]) -> ExpectedWeather:
    return ExpectedWeather(
        min(day.low for day in days),
        max(day.high for day in days),
        max(day.swing for day in days),
        any(day.rain for day in days),
        any(day.snow for day in days),
        tuple(dict.fromkeys(source for day in days for source in day.sources)),
    )


def _expected_on_day(
    day: date, periods: Sequence[Period], zone: ZoneInfo, usual: Climate, source: Source
) -> ExpectedWeather:
    known = periods_during(periods, instant_at(day, 0, zone), instant_at(day, DAY, zone))
    conditions = {condition for period in known for condition in period.conditions}
    degrees = [round(value) for value in temperatures_in(known)]
    low, high = usual.low_on(day), usual.high_on(day)
    sources: tuple[Source, ...] = ("forecast", source) if known else (source,)
    if len(degrees) > 1:
        low, high, sources = min(degrees), max(degrees), ("forecast",)
    elif degrees:
        shift = min(0, degrees[0] - low) + max(0, degrees[0] - high)
        low, high = low + shift, high + shift
    rain = bool(conditions & _WET) if known else day.month in usual.wet
    return ExpectedWeather(low, high, high - low, rain, bool(conditions & _FROZEN), sources)


def _climate_from_latitude(lat: float, altitude: int) -> Climate:
    mean = _TROPICAL_MEAN - _COOLING_PER_DEGREE_OF_LATITUDE * max(0, abs(lat) - _TROPICS_LATITUDE)
    mean -= _COOLING_PER_KM_UP * altitude / 1000
    amplitude = math.copysign(min(_MOST_SEASONAL_SWING, _SEASONAL_SWING_PER_DEGREE_OF_LATITUDE * abs(lat)), lat)
    means = (mean - amplitude, mean, mean + amplitude, mean)
    highs = [round(degrees + _HALF_THE_DAILY_RANGE) for degrees in means]
    lows = [round(degrees - _HALF_THE_DAILY_RANGE) for degrees in means]
    return Climate.model_validate({"highs": highs, "lows": lows, "wet": range(1, 13)})
