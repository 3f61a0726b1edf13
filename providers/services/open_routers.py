"""OSRM and Valhalla: walking and driving times on OpenStreetMap's streets. Neither knows transit or traffic."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tripwright.domain.core.run_budget_and_trace import Run
from tripwright.domain.places.city import City
from tripwright.domain.places.legs import RoutedLeg
from tripwright.domain.places.routing import RouteQuery
from tripwright.providers.gateway.service import (
    DAY,
    NOT_CACHED,
    CachePolicy,
    ServiceFailure,
    ServiceRequest,
    ServiceResponse,
    successful_body,
)
from tripwright.providers.services.adapter import BERLIN, Adapter, number, route

_CACHE_POLICY = CachePolicy(30 * DAY, on_disk=True, serve_stale_on_failure=True)
_FARTHEST_SNAP_METERS = 1000
_VALHALLA_HAS_NO_PATH = (154, 170, 171, 441, 442)


class Osrm(Adapter):
    modes = ("walk", "taxi")

    async def route(self, query: RouteQuery, city: City | None, run: Run) -> RoutedLeg | None:
        return await self._fetch(self._request(query), partial(read_osrm, query), run)

    def _request(self, query: RouteQuery) -> ServiceRequest:
        ends = ";".join(f"{end.lon:.5f},{end.lat:.5f}" for end in (query.origin, query.destination))
        path = f"/routed-{'foot' if query.mode == 'walk' else 'car'}/route/v1/driving/{ends}"
        return ServiceRequest(path, {"overview": "false"}, cache_policy=_CACHE_POLICY)

    def _probe(self) -> tuple[ServiceRequest, Callable[[ServiceResponse], object]]:
        return replace(self._request(BERLIN), cache_policy=NOT_CACHED), partial(read_osrm, BERLIN)


def read_osrm(query: RouteQuery, response: ServiceResponse) -> RoutedLeg | None:
    """A point snaps to the nearest road however far that is, and then the route is of somewhere else."""
    if response.status in (200, 400) and response.body["code"] in ("NoRoute", "NoSegment"):
        return None
    if successful_body(response)["code"] != "Ok":
        raise ServiceFailure("bad_reply", "the request was refused")
    if any((number(end.get("distance")) or 0) > _FARTHEST_SNAP_METERS for end in response.body.get("waypoints") or ()):
        return None
    best = response.body["routes"][0]
    return route("osrm", query, best["duration"], best["distance"])


class Valhalla(Adapter):
    modes = ("walk", "taxi")

    async def route(self, query: RouteQuery, city: City | None, run: Run) -> RoutedLeg | None:
        return await self._fetch(self._request(query), partial(read_valhalla, query), run)

    def _request(self, query: RouteQuery) -> ServiceRequest:
        """Without a `search_cutoff`, a point snaps to a road up to 35 km away, and the reply does not say so."""
        source, target = (
            [{"lat": round(end.lat, 5), "lon": round(end.lon, 5), "search_cutoff": _FARTHEST_SNAP_METERS}]
            for end in (query.origin, query.destination)
        )
        costing = "pedestrian" if query.mode == "walk" else "auto"
        body = json.dumps({"sources": source, "targets": target, "costing": costing, "verbose": False})
        headers = {"X-Client-Id": "tripwright"}
        return ServiceRequest("/sources_to_targets", {"json": body}, cache_policy=_CACHE_POLICY, secret_headers=headers)

    def _probe(self) -> tuple[ServiceRequest, Callable[[ServiceResponse], object]]:
        return replace(self._request(BERLIN), cache_policy=NOT_CACHED), partial(read_valhalla, BERLIN)


def read_valhalla(query: RouteQuery, response: ServiceResponse) -> RoutedLeg | None:
    if response.status == 400 and response.body.get("error_code") in _VALHALLA_HAS_NO_PATH:
        return None
    matrix = successful_body(response)["sources_to_targets"]
    if isinstance(matrix, list):
        seconds, kilometers = matrix[0][0]["time"], matrix[0][0]["distance"]
    else:
        seconds, kilometers = matrix["durations"][0][0], matrix["distances"][0][0]
    return None if seconds is None else route("valhalla", query, seconds, 1000 * float(kilometers))
