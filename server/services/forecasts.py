"""A forecast for each of a trip's cities: the host's own, or else a service's."""

from collections.abc import Mapping, Sequence
from datetime import date

from tripwright.domain.changes.route_weather import dates_in_each_city, outings_in
from tripwright.domain.changes.weather_log import WeatherLog
from tripwright.domain.core.errors import ProviderUnavailable, WrongState
from tripwright.domain.core.language import Language
from tripwright.domain.multi_city.supplied_forecasts import forecasts_by_city
from tripwright.domain.multi_city.trip_stages import TripStage
from tripwright.domain.places.coordinates import Position
from tripwright.domain.ports import ForecastLocation
from tripwright.domain.weather.forecast import Forecast, OutingForecast
from tripwright.domain.weather.outings import Outing
from tripwright.domain.weather.supplied_forecast import SuppliedWeather
from tripwright.server.app import Call

_MOST_OUTINGS = 6
"""In one city. Each costs a call."""


async def forecasts_for(
    call: Call, supplied: Sequence[SuppliedWeather], stages: Sequence[TripStage], logs: Mapping[str, WeatherLog]
) -> dict[str, Forecast]:
    """By city, for those that have one. A service is also asked about each city's outings."""
    briefs = [stage.brief for stage in stages]
    dates, by_city = dates_in_each_city(briefs), {brief.requirement.destination: brief for brief in briefs}
    if supplied:
        return forecasts_by_city(supplied, by_city, dates)
    now = call.app.now()
    today = {city: now.astimezone(brief.zone).date() for city, brief in by_city.items()}
    to_come = {city: [day for day in days if day >= today[city]] for city, days in dates.items()}
    if not any(to_come.values()):
        raise WrongState("The trip is over, so there is no forecast for it.", "Change its dates, or pass a forecast.")
    forecasts = {}
    for city, brief in by_city.items():
        assert brief.catalog.centre
        where = ForecastLocation(Position(*brief.catalog.centre), brief.zone, brief.catalog.city)
        if to_come[city] and (
            forecast := await call.app.external.forecaster.forecast(where, to_come[city], now, call.run)
        ):
            outings = outings_in(city, stages, logs[city], to_come[city][0])
            forecasts[city] = await _with_outings(forecast, outings, where, to_come[city], brief.language, call)
    return forecasts


async def _with_outings(
    forecast: Forecast,
    outings: Sequence[Outing],
    centre: ForecastLocation,
    dates: Sequence[date],
    language: Language,
    call: Call,
) -> Forecast:
    """An outing that gets no forecast of its own goes by the city's, and `failure` says so."""
    found: list[OutingForecast] = []
    credits, failures = list(forecast.credits), [forecast.failure]
    for outing in outings[:_MOST_OUTINGS]:
        where = centre._replace(position=Position(outing.lat, outing.lon), is_an_outing=True)
        try:
            local = await call.app.external.forecaster.forecast(where, dates, call.app.now(), call.run)
        except ProviderUnavailable as error:
            failures.append(error.message)
            continue
        if local:
            found.append(OutingForecast(outing=outing, periods=local.periods))
            credits += local.credits
            failures.append(local.failure)
    if names := language.join(outing.name for outing in outings if all(each.outing != outing for each in found)):
        zh = f"{names}远离市区，没有取得当地的预报，暂按市区的算。"
        failures.append(language.say(zh, f"The city's forecast stands in for {names}, far from the centre."))
    failure = " ".join(dict.fromkeys(filter(None, failures)))
    return Forecast(periods=forecast.periods, outings=tuple(found), credits=tuple(credits), failure=failure)
