"""A trip's stored weather, for its resource."""

from zoneinfo import ZoneInfo

from tripwright.domain.core.dates_and_times import format_moment, local
from tripwright.server.app import Call
from tripwright.server.services.load import load_trip, load_weather
from tripwright.server.services.loaded_trip import city_named


async def read_weather(call: Call, trip_id: str) -> dict[str, object]:
    """The stored snapshots and events, with local times. On a route, each snapshot names its city."""
    async with call.app.store.reading() as transaction:
        trip = await load_trip(transaction, trip_id)
        stated = trip.saved_or_stated
        logs = await load_weather(transaction, trip, stated, call.app)
    snapshots, events = [], []
    for name, log in logs.items():
        city = city_named(name, trip.cities, call.app.atlas)
        own_zone = city.timezone if city else None
        zone = ZoneInfo((own_zone if stated.is_a_route else None) or stated.timezone or own_zone or "UTC")
        stored = log.model_dump(mode="json", exclude_none=True)
        areas = (area for snapshot in stored["snapshots"] for area in (snapshot, *snapshot["outings"]))
        for period in (period for area in areas for period in area["periods"]):
            period |= {end: format_moment(local(period[end], zone)) for end in ("start", "end")}
        snapshots += [snapshot | ({"city": name} if stated.is_a_route else {}) for snapshot in stored["snapshots"]]
        events += stored["events"]
    return {"snapshots": snapshots, "events": events}
