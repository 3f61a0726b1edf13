"""make_packing_list: what to take, and what to book ahead."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from tripwright.domain.core.base_model import Name
from tripwright.domain.core.errors import ProviderUnavailable
from tripwright.domain.packing.circumstances import PackingHints, circumstances_of, of_the_whole_trip
from tripwright.domain.packing.packing_list import PackingList, StoredPackingList, outline_of, packing_list
from tripwright.domain.packing.packing_rules import PackingRules
from tripwright.domain.places.coordinates import Position
from tripwright.domain.ports import ForecastLocation, Transaction
from tripwright.domain.weather.forecast import Forecast, Snapshot
from tripwright.providers.files.documents import read_document
from tripwright.server.app import Call
from tripwright.server.services.cities_of_a_plan import CityOfAPlan, requirement_and_cities
from tripwright.server.services.find_plan import find_current_plan
from tripwright.server.services.load import load_trip, weather_in
from tripwright.server.services.replay import IdempotentRequest, TripResult, WriteArguments
from tripwright.server.services.result_size import Shrink, fitted_by
from tripwright.server.services.still_to_book import load_still_to_book


class PackingArguments(PackingHints, WriteArguments):
    trip_id: Name


class PackingResult(PackingList, TripResult):
    cut_short: bool = False

    def fitted(self) -> Self:
        def first(result: Self, count: int) -> Self:
            categories = tuple(c.model_copy(update={"items": c.items[:count]}) for c in result.categories)
            lists = {"categories": categories, "book_ahead": result.book_ahead[:count]}
            return result.model_copy(update=lists | {"cut_short": True})

        return fitted_by(self, Shrink(first, most=100, least=1))


async def make_packing_list(call: Call, arguments: PackingArguments) -> PackingResult:
    request = IdempotentRequest(arguments, PackingResult)
    app = call.app
    if earlier := await request.replayed(app.store):
        return earlier
    own = read_document(app.own_packing_rules, PackingRules) if app.own_packing_rules.exists() else PackingRules()
    async with app.store.reading() as transaction:
        trip = await load_trip(transaction, arguments.trip_id)
        named = await find_current_plan(transaction, trip, None)
        requirement, cities = await requirement_and_cities(transaction, trip, named, app)
        logs = [await weather_in(transaction, trip, city.requirement.destination, app) for city in cities]
        to_book = (await load_still_to_book(transaction, trip, named, app)).of_the_stops if named else []
    forecasts = [await _forecast(call, city, log.snapshots) for city, log in zip(cities, logs, strict=True)]
    home = app.atlas.gazetteer.find(requirement.origin or "")
    in_each = [
        circumstances_of(city.requirement, city.days, city.catalog, home, forecast.periods, arguments)
        for city, forecast in zip(cities, forecasts, strict=True)
    ]
    rules, circumstances = app.atlas.packing_rules.under(own), of_the_whole_trip(in_each, requirement.days)
    packing = packing_list(circumstances, rules, to_book, app.today, requirement.language)
    credits = dict.fromkeys(credit for forecast in forecasts for credit in forecast.credits)
    packing = packing.model_copy(update={"attribution": tuple(credits)})

    async def write(transaction: Transaction) -> PackingResult:
        await load_trip(transaction, trip.trip_id)
        stored = StoredPackingList(packing=packing, made_for=outline_of(named.plan if named else None))
        await transaction.save_packing_list(trip.trip_id, stored)
        step = "Show the list with its weather basis and warnings; it is saved, and export_plan includes it."
        return PackingResult(**dict(packing), trip_id=trip.trip_id, next=step)

    return await request.once(app, write)


async def _forecast(call: Call, planned: CityOfAPlan, snapshots: Sequence[Snapshot]) -> Forecast:
    """The stored one, else a service's. Without either the list goes by the season, and says so."""
    if snapshots:
        return snapshots[-1]
    dates = [day for day in planned.requirement.dates if day >= call.app.today]
    centre = planned.catalog.centre
    if dates and centre:
        where = ForecastLocation(Position(*centre), planned.requirement.zone, planned.catalog.city)
        with suppress(ProviderUnavailable):
            if forecast := await call.app.external.forecaster.forecast(where, dates, call.app.now(), call.run):
                return forecast
    return Forecast(periods=())
