"""Baidu Maps: places and routes in mainland China. It is asked in WGS-84, and to answer in GCJ-02."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tripwright.domain.core.run_budget_and_trace import Run
from tripwright.domain.places.city import City
from tripwright.domain.places.coordinates import Position
from tripwright.domain.places.legs import RoutedLeg, Step
from tripwright.domain.places.place import Place
from tripwright.domain.places.routing import RouteQuery
from tripwright.providers.gateway.service import (
    NOT_CACHED,
    CachePolicy,
    FailureKind,
    ServiceFailure,
    ServiceRequest,
    ServiceResponse,
    successful_body,
)
from tripwright.providers.services.adapter import Adapter, number, price, route, rows, step, with_a_ride
from tripwright.providers.services.chinese_places import IN_MEMORY_ONLY, chinese_place, has_a_chinese_name, in_reach_of

_FAILURES: dict[FailureKind, tuple[int, ...]] = {
    "credentials": (3, 5, 9, 101, 102, 200, 201, 202, 203, 210, 211, 220, 230, 240, 250, 251, 252, 260, 261),
    "quota": (4, 301, 302),
    "rate": (401, 402),
    "transient": (1,),
}
_NO_ROUTE = (1001, 1002)
_SEARCHES = (("旅游景点", 2), ("博物馆", 1), ("中餐厅", 1), ("火车站", 1))
_PAGE_SIZE = 20
_RADIUS_METERS = 20_000
_WGS84 = 1
_USUAL_ROUTE = "11"
"""By default a drive is the shortest way, timed on empty roads."""
_CITY_TRANSIT, _WALK = 3, 5
_MODE_OF_A_VEHICLE: dict[object, str] = {1: "rail", _WALK: "walk"}
_MODE_OF_A_LINE: dict[object, str] = {1: "metro", 8: "ferry", 12: "rail", 13: "rail", 14: "rail"}
_KEYS_OF_THE_ENDS = (("on_station", "departure_station"), ("off_station", "arrive_station"))


@dataclass(frozen=True)
class Baidu(Adapter):
    key: str = field(repr=False)
    only_in_china = True
    modes = ("walk", "transit", "taxi")

    async def places_in(self, city: City, run: Run) -> list[Place]:
        places: list[Place] = []
        for query, pages in _SEARCHES:
            for page in range(pages):
                places += await self._search(query, city, page, run)
        return in_reach_of(city, places)

    async def places_named(self, name: str, city: City, near: Position | None, run: Run) -> list[Place]:
        # Baidu fails to parse some punctuation, and reads $ as "or".
        query = re.sub(r"[\W_]+", " ", name).strip()[:40]
        return await self._search(query, city, 0, run) if query else []

    async def route(self, query: RouteQuery, city: City | None, run: Run) -> RoutedLeg | None:
        origin, destination = _location(query.origin), _location(query.destination)
        if query.mode == "transit":
            path, ends = "/direction/v2/transit", {"origin": origin, "destination": destination}
            if when := query.departure:
                ends |= {"departure_date": f"{when:%Y-%m-%d}", "departure_time": f"{when:%H:%M}"}
        else:
            path = f"/routematrix/v2/{'walking' if query.mode == 'walk' else 'driving'}"
            ends = {"origins": origin, "destinations": destination}
            if query.mode == "taxi":
                ends["tactics"] = _USUAL_ROUTE
        return await self._fetch(self._request(path, ends | {"coord_type": "wgs84"}), partial(read_route, query), run)

    async def _search(self, query: str, city: City, page: int, run: Run) -> list[Place]:
        """A region must be named in Chinese, so any other city is searched around its centre."""
        params = {"query": query, "scope": 2, "ret_coordtype": "gcj02ll", "page_size": _PAGE_SIZE, "page_num": page}
        if has_a_chinese_name(city) or city.position is None:
            path, params = "/place/v3/region", params | {"region": city.name, "region_limit": "true"}
        else:
            circle = {"location": _location(city.position), "coord_type": _WGS84, "radius": _RADIUS_METERS}
            path, params = "/place/v3/around", params | circle
        request = self._request(path, params, IN_MEMORY_ONLY)
        return await self._fetch(request, partial(read_places, _PAGE_SIZE * page), run)

    def _request(self, path: str, params: Any, cache_policy: CachePolicy = NOT_CACHED) -> ServiceRequest:
        return ServiceRequest(
            path, params | {"output": "json"}, cache_policy=cache_policy, meter=path, secret_params={"ak": self.key}
        )

    def _probe(self) -> tuple[ServiceRequest, Callable[[ServiceResponse], object]]:
        return self._request("/place/v3/region", {"query": "故宫", "region": "北京"}), _body_of


def _location(point: Position) -> str:
    return f"{point.lat:.5f},{point.lon:.5f}"


def _body_of(response: ServiceResponse, not_found_codes: Sequence[int] = ()) -> Any:
    body = successful_body(response)
    if (code := int(body["status"])) in (0, *not_found_codes):
        return {} if code else body
    raise ServiceFailure(
        next((kind for kind, codes in _FAILURES.items() if code in codes), "bad_reply"), f"code {code}"
    )


def read_places(first_rank: int, response: ServiceResponse) -> list[Place]:
    """A list of cities may come back instead, which has none."""
    body = _body_of(response)
    if (body.get("result_type") or "poi_type") != "poi_type":
        return []
    places = []
    for rank, row in enumerate(rows(body["results"], "name"), first_rank):
        detail = row.get("detail_info") or {}
        at = detail.get("navi_location") or row.get("location") or {}
        more = {"rating": detail.get("overall_rating"), "hours": detail.get("shop_hours"), "price": detail.get("price")}
        more |= {"status": row.get("status"), "address": row.get("address"), "rank": rank}
        place = chinese_place(
            "baidu", row.get("uid"), row.get("name"), detail.get("tag"), at.get("lat"), at.get("lng"), **more
        )
        if place:
            places.append(place)
    return places


def read_route(query: RouteQuery, response: ServiceResponse) -> RoutedLeg | None:
    if not (body := _body_of(response, _NO_ROUTE)):
        return None
    if query.mode != "transit":
        cell = body["result"][0]
        seconds, meters = cell["duration"]["value"], cell["distance"]["value"]
        return None if seconds == 0 else route("baidu", query, seconds, meters)
    for best in body["result"]["routes"]:
        # Each step is a list of alternatives.
        parts = [choices[0] for choices in best.get("steps") or () if choices]
        walks = (part for part in parts if (part.get("vehicle_info") or {}).get("type") == _WALK)
        on_foot = sum(max(0, number(walk.get("distance")) or 0) for walk in walks)
        more = {"fare": price(best.get("price")) or None, "walk_meters": on_foot or None}
        steps = with_a_ride(map(_step_of, parts))
        return route("baidu", query, best["duration"], best["distance"], steps=steps, **more)
    return None


def _step_of(part: Any) -> Step:
    vehicle = part.get("vehicle_info") or {}
    detail, mode = vehicle.get("detail") or {}, _MODE_OF_A_VEHICLE.get(vehicle.get("type"), "bus")
    if vehicle.get("type") == _CITY_TRANSIT:
        mode = _MODE_OF_A_LINE.get(detail.get("type"), "bus")
    on, off = (detail.get(stop) or detail.get(station) for stop, station in _KEYS_OF_THE_ENDS)
    return step(mode, part.get("duration"), detail.get("name"), (on, off), detail.get("stop_num"))
