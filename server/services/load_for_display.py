"""Gathering all that a page or an export shows of one plan."""

from collections.abc import Iterator
from datetime import datetime

from tripwright.domain.changes.weather_log import WeatherLog
from tripwright.domain.core.dates_and_times import instant, local
from tripwright.domain.weather.outlook import DayOutlook, outlook_on
from tripwright.server.app import Call
from tripwright.server.display.displayed_plan import DisplayedPlan
from tripwright.server.services.cities_of_a_plan import CityOfAPlan, requirement_and_cities
from tripwright.server.services.city_maps import load_city_maps
from tripwright.server.services.find_plan import find_plan
from tripwright.server.services.load import (
    load_trip,
    weather_in,
)
from tripwright.server.services.plan_views import read_plan


async def load_for_display(call: Call, trip_id: str, plan_id: str | None) -> DisplayedPlan:
    app = call.app
    plan = await read_plan(call, trip_id, plan_id)
    async with app.store.reading() as transaction:
        trip = await load_trip(transaction, trip_id)
        named = await find_plan(transaction, trip, plan.plan_id)
        requirement, cities = await requirement_and_cities(transaction, trip, named, app)
        logs = {
            c.requirement.destination: await weather_in(transaction, trip, c.requirement.destination, app)
            for c in cities
        }
        packing = None if app.is_on_anothers_records else await transaction.packing_list(trip_id)
    snapshots = [snapshot for log in logs.values() for snapshot in log.snapshots[-1:]]
    outlooks = (each for city in cities for each in _outlooks_in(city, logs[city.requirement.destination], app.now()))
    catalogs = {city.requirement.destination: city.catalog for city in cities}
    return DisplayedPlan(
        plan=plan,
        trip_id=trip_id,
        plan_id=plan.plan_id,
        version=plan.version,
        saved_version=trip.version,
        is_cancelled=plan.cancelled,
        is_outdated=named.is_outdated,
        requirement=requirement,
        catalogs=catalogs,
        maps=await load_city_maps(call, trip_id, catalogs, as_saved=named.content is not None),
        zones={city.requirement.destination: city.requirement.zone for city in cities},
        outlooks=tuple(outlooks),
        bookings=named.content.bookings if named.content else (),
        credits=tuple(dict.fromkeys((*plan.attribution, *(c for snapshot in snapshots for c in snapshot.credits)))),
        packing=packing,
    )


def _outlooks_in(city: CityOfAPlan, log: WeatherLog, now: datetime) -> Iterator[DayOutlook]:
    """For the days that its forecast covers."""
    zone = city.requirement.zone
    covered = {local(at, zone).date() for period in log.latest.periods for at in (period.start, period.end - 1)}
    for day in (day for day in city.days if day.date in covered):
        outlook = outlook_on(day.date, day, log.latest, zone, city.requirement.language, instant(now, zone))
        yield outlook.model_copy(update={"city": city.requirement.destination})
