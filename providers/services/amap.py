"""AMap (高德): places, walking, driving, transit and a four-day forecast, in mainland China."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from tripwright.domain.core.dates_and_times import instant_at
from tripwright.domain.core.run_budget_and_trace import Run
from tripwright.domain.places.city import City
from tripwright.domain.places.coordinates import Position, meters_between, to_gcj02
from tripwright.domain.places.legs import RoutedLeg, Step
from tripwright.domain.places.place import Place
from tripwright.domain.places.routing import RouteQuery
from tripwright.domain.ports import ForecastLocation
from tripwright.domain.weather.condition_words import conditions_in
from tripwright.domain.weather.forecast import Forecast, Period
from tripwright.providers.gateway.service import (
    NOT_CACHED,
    CachePolicy,
    FailureKind,
    ServiceFailure,
    ServiceRequest,
    ServiceResponse,
    successful_body,
)
from tripwright.providers.services.adapter import Adapter, number, position, price, route, rows, step, text, with_a_ride
from tripwright.providers.services.chinese_places import (
    FARTHEST_METERS,
    IN_MEMORY_ONLY,
    chinese_place,
    has_a_chinese_name,
    in_reach_of,
)

_FAILURES: dict[FailureKind, tuple[int, ...]] = {
    "credentials": (10001, 10002, 10005, 10006, 10007, 10008, 10009, 10012, 10013, 10026, 10041, 40002),
    "quota": (10003, 10010, 10044, 10045, 40000, 40003),
    "rate": (10004, 10014, 10015, 10019, 10020, 10021, 10022, 10023, 10029),
    "transient": (10016, 10017, 20003),
}
# With 10045 and 20011 one end is abroad, which says nothing of the next leg.
_NO_ROUTE, _NOT_FOUND = (10045, 20011, 20800, 20801, 20802, 20803), (20011, 30001)
_MUNICIPALITIES = ("11", "12", "31", "50")
_BLOCKED_FOR_THE_MINUTE = 10004
_PATHS = {"walk": "walking", "taxi": "driving", "transit": "transit/integrated"}
# Sights, museums, restaurants, and stations and airports, with the pages of each.
_SEARCHES = (("110000", 2), ("140100|140400|140600", 1), ("050100", 1), ("150200|150104", 1))
_PAGE_SIZE = 25
_MODE_OF_A_LINE = {"地铁": "metro", "轻轨": "metro", "磁悬浮": "rail", "轮渡": "ferry"}


class CityCodes(NamedTuple):
    adcode: str
    citycode: str
    at: Position | None = None


@dataclass(frozen=True)
class Amap(Adapter):
    key: str = field(repr=False)
    only_in_china = True
    modes = ("walk", "transit", "taxi")
    horizon = 4

    async def places_in(self, city: City, run: Run) -> list[Place]:
        places: list[Place] = []
        for types, pages in _SEARCHES:
            for page in range(pages):
                places += await self._search(city, run, _PAGE_SIZE * page, types=types, page_num=page + 1)
        return in_reach_of(city, places)

    async def places_named(self, name: str, city: City, near: Position | None, run: Run) -> list[Place]:
        return await self._search(city, run, 0, keywords=name[:80])

    async def route(self, query: RouteQuery, city: City | None, run: Run) -> RoutedLeg | None:
        params = {"origin": _location(query.origin), "destination": _location(query.destination), "show_fields": "cost"}
        if query.mode == "transit":
            if not (codes := await self._codes(city, run)):
                return None
            params |= {"city1": codes.citycode, "city2": codes.citycode}
            if when := query.departure:
                params |= {"date": f"{when:%Y-%m-%d}", "time": f"{when.hour}-{when:%M}"}
        request = self._request(f"/v5/direction/{_PATHS[query.mode]}", params)
        return await self._fetch(request, partial(read_route, query), run)

    async def forecast(self, where: ForecastLocation, run: Run) -> Forecast:
        adcode = await self._adcode(where.city, run)
        request = self._request("/v3/weather/weatherInfo", {"city": adcode, "extensions": "all"})
        return await self._fetch(request, read_forecast, run)

    async def _search(self, city: City, run: Run, rank: int, **what: str | int) -> list[Place]:
        adcode = await self._adcode(city, run)
        params = {"region": adcode, "city_limit": "true", "show_fields": "business,navi", "page_size": _PAGE_SIZE}
        return await self._fetch(
            self._request("/v5/place/text", params | what, IN_MEMORY_ONLY), partial(read_places, rank), run
        )

    async def _adcode(self, city: City | None, run: Run) -> str:
        if not (codes := await self._codes(city, run)):
            raise ServiceFailure("bad_reply", "it does not know the city")
        return codes.adcode

    async def _codes(self, city: City | None, run: Run) -> CityCodes | None:
        """By the city's name. By its position if the name is not Chinese, is not found, or leads to a namesake."""
        assert city, "it covers only cities that are known to be in China"
        centre = city.position
        if has_a_chinese_name(city) or centre is None:
            request = self._request("/v3/geocode/geo", {"address": city.name}, IN_MEMORY_ONLY)
            codes = await self._fetch(request, read_codes, run)
            if centre is None or (codes and meters_between(codes.at or centre, centre) <= FARTHEST_METERS):
                return codes
        request = self._request("/v3/geocode/regeo", {"location": _location(centre)}, IN_MEMORY_ONLY)
        return await self._fetch(request, read_codes_at_a_position, run)

    def _request(self, path: str, params: Any, cache_policy: CachePolicy = NOT_CACHED) -> ServiceRequest:
        return ServiceRequest(path, params, cache_policy=cache_policy, meter=path, secret_params={"key": self.key})

    def _probe(self) -> tuple[ServiceRequest, Callable[[ServiceResponse], object]]:
        return self._request("/v3/geocode/geo", {"address": "北京市"}), read_codes


def _location(point: Position) -> str:
    return "{1:.5f},{0:.5f}".format(*to_gcj02(*point))


def _body_of(response: ServiceResponse, not_found_codes: Sequence[int] = ()) -> Any:
    """Empty for a code that means that there is no such thing."""
    body = successful_body(response)
    if body["status"] == "1":
        return body
    if (code := int(body["infocode"])) in not_found_codes:
        return {}
    raise ServiceFailure(
        next((kind for kind, codes in _FAILURES.items() if code in codes), "bad_reply"),
        f"code {code}",
        60 if code == _BLOCKED_FOR_THE_MINUTE else None,
    )


def read_codes(response: ServiceResponse) -> CityCodes | None:
    for row in _body_of(response, _NOT_FOUND).get("geocodes") or ():
        if (adcode := text(row["adcode"])) and (citycode := text(row["citycode"])):
            lon, _, lat = (text(row.get("location")) or "").partition(",")
            return CityCodes(adcode, citycode, position(lat, lon) if lat else None)
    return None


def read_codes_at_a_position(response: ServiceResponse) -> CityCodes | None:
    """An urban district stands for its whole city, and a county for itself."""
    address = (_body_of(response, _NOT_FOUND).get("regeocode") or {}).get("addressComponent") or {}
    if not ((adcode := text(address.get("adcode"))) and (citycode := text(address.get("citycode")))):
        return None
    if (text(address.get("district")) or "").endswith("区"):
        adcode = adcode[: 2 if adcode.startswith(_MUNICIPALITIES) else 4].ljust(6, "0")
    return CityCodes(adcode, citycode)


def read_places(first_rank: int, response: ServiceResponse) -> list[Place]:
    """A large site is put at its entrance."""
    places = []
    for rank, poi in enumerate(rows(_body_of(response)["pois"], "name"), first_rank):
        business, navigation = poi.get("business") or {}, poi.get("navi") or {}
        lon, _, lat = (text(navigation.get("entr_location")) or text(poi.get("location")) or "").partition(",")
        facts = {"rating": "rating", "grade": "keytag", "hours": "opentime_week", "price": "cost", "aliases": "alias"}
        more = {fact: business.get(key) for fact, key in facts.items()}
        more |= {"address": poi.get("address"), "parent": poi.get("parent"), "rank": rank}
        if place := chinese_place("amap", poi.get("id"), poi.get("name"), poi.get("type"), lat, lon, **more):
            places.append(place)
    return places


def read_route(query: RouteQuery, response: ServiceResponse) -> RoutedLeg | None:
    found = _body_of(response, _NO_ROUTE).get("route") or {}
    for best in found.get("transits" if query.mode == "transit" else "paths") or ():
        fare = price({"transit": best["cost"].get("transit_fee"), "taxi": found.get("taxi_cost")}.get(query.mode))
        more = {"walk_meters": number(best.get("walking_distance")), "fare": fare or None}
        steps = with_a_ride(each for segment in best.get("segments") or () for each in _steps_of(segment))
        return route("amap", query, best["cost"]["duration"], best["distance"], steps=steps, **more)
    return None


def _steps_of(segment: Any) -> Iterator[Step]:
    """A segment is a walk and then a ride, for which the first of several lines is taken."""

    def ends(ride: Any) -> tuple[Any, Any]:
        return (ride.get("departure_stop") or {}).get("name"), (ride.get("arrival_stop") or {}).get("name")

    if walk := segment.get("walking"):
        yield step("walk", (walk.get("cost") or {}).get("duration"))
    for line in ((segment.get("bus") or {}).get("buslines") or ())[:1]:
        kind, stops_between = text(line.get("type")) or "", number(line.get("via_num"))
        mode = next((mode for word, mode in _MODE_OF_A_LINE.items() if word in kind), "bus")
        stops = None if stops_between is None else stops_between + 1
        yield step(mode, (line.get("cost") or {}).get("duration"), line.get("name"), ends(line), stops)
    if (train := segment.get("railway")) and train.get("trip"):
        yield step("rail", train.get("time"), train["trip"], ends(train))


def read_forecast(response: ServiceResponse) -> Forecast:
    """China's forecasts have the day from 08:00 to 20:00, and the night after it."""
    periods = []
    for cast in _body_of(response)["forecasts"][0]["casts"]:
        for half, start, extreme in (("day", 8 * 60, "high"), ("night", 20 * 60, "low")):
            opens = instant_at(date.fromisoformat(cast["date"]), start, ZoneInfo("Asia/Shanghai"))
            forces = [int(force) for force in re.findall(r"\d+", text(cast.get(f"{half}power")) or "")]
            facts = {"conditions": conditions_in(text(cast.get(f"{half}weather")) or ""), "source": "amap"}
            measures = {extreme: number(cast.get(f"{half}temp")), "wind_force": max(forces, default=None)}
            periods.append(Period.model_validate({"start": opens, "end": opens + 12 * 60} | facts | measures))
    if all(period.conditions == ("unknown",) for period in periods):
        raise ServiceFailure("bad_reply", "no values")
    return Forecast(periods=tuple(periods))
