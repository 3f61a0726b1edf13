"""A forecast that the host or the traveller gives."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.dates_and_times import DAY, Date, When, instant, instant_at, moment_on
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.weather.condition_words import conditions_in, degrees_in, wind_force_in
from tripwright.domain.weather.forecast import Forecast, Period, periods_during

Degrees = Annotated[float, Field(ge=-70, le=60)]


class SuppliedWeather(Model):
    date: Date
    condition: Name = Field(description="In words: rain, thunderstorm, 晴, 暴雨, red alert")
    start: When | None = Field(None, description="HH:MM; default the whole day")
    end: When | None = None
    high: Degrees | None = Field(None, description="°C")
    low: Degrees | None = None
    wind_force: Annotated[int, Field(ge=0, le=17)] | None = Field(None, description="Beaufort")
    city: Name | None = None


def forecast_from(entries: Sequence[SuppliedWeather], dates: Sequence[date], zone: ZoneInfo) -> Forecast:
    """The entries as a forecast. One that does not end after it starts runs past midnight.

    Raises:
        InvalidArgument: if nothing in it is about the trip's dates.
    """
    periods = []
    for entry in entries:
        start = instant(moment_on(entry.date, entry.start or "00:00"), zone)
        end = instant(moment_on(entry.date, entry.end or "24:00"), zone)
        if end <= start:
            end += DAY
        degrees = degrees_in(entry.condition)
        facts = {
            "high": max(degrees, default=None),
            "low": min(degrees, default=None),
            "wind_force": wind_force_in(entry.condition),
        }
        facts |= entry.model_dump(include={"high", "low", "wind_force"}, exclude_none=True)
        conditions = conditions_in(entry.condition)
        span = {"start": start, "end": end}
        periods.append(Period.model_validate(span | facts | {"conditions": conditions, "source": "user"}))
    first, last = instant_at(dates[0], 0, zone), instant_at(dates[-1], DAY, zone)
    if not periods_during(periods, first, last):
        raise InvalidArgument(
            "The forecast is for none of the trip's days.", f"Use dates from {dates[0]} to {dates[-1]}."
        )
    return Forecast(periods=tuple(periods))
