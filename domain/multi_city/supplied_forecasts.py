"""Sorting the host's own forecast by the cities of a trip."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date

from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.multi_city.place_supplies import city_for
from tripwright.domain.weather.forecast import Forecast
from tripwright.domain.weather.supplied_forecast import SuppliedWeather, forecast_from


def forecasts_by_city(
    supplied: Sequence[SuppliedWeather], briefs: Mapping[str, Brief], dates: Mapping[str, list[date]]
) -> dict[str, Forecast]:
    """An entry with no city is for wherever the trip is that day.

    Raises:
        InvalidArgument: if no entry is for a day of the trip.
    """
    catalogs = {city: brief.catalog for city, brief in briefs.items()}
    cities = [entry.city and city_for(f"forecast[{n}]", catalogs, entry.city, ()) for n, entry in enumerate(supplied)]
    forecasts = {}
    for city, brief in briefs.items():
        with suppress(InvalidArgument):
            entries = [entry for entry, named in zip(supplied, cities, strict=True) if named in (None, city)]
            forecasts[city] = forecast_from(entries, dates[city], brief.zone)
    if not forecasts:
        spans = "; ".join(
            f"{days[0]} to {days[-1]}" + (f" in {city}" if len(dates) > 1 else "") for city, days in dates.items()
        )
        raise InvalidArgument("The forecast is for none of the trip's days.", f"Use dates from {spans}.")
    return forecasts
