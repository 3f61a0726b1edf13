"""Public transport between any positions: to a station, through the network and on, or else all the way by bus.

No bus routes are known, so a bus is an estimate from the distance, and none runs to an island or on one.
docs/transport.md has the figures' sources.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from tripwright.domain.core.language import Language
from tripwright.domain.places.distances import Flags, Floats, Integers, straight_km
from tripwright.domain.places.ground import Ground, Spans
from tripwright.domain.places.legs import Step
from tripwright.domain.places.transit.station_routes import (
    MINUTES_FOR_A_CHANGE,
    WALK_DETOUR,
    WALK_MINUTES_A_KM,
    StationRoutes,
)

BUS_WALK_KM, BUS_DETOUR = 0.7, 1.35

_STATIONS_TRIED = 8
# Boats are slow and their piers close together, so a far pier is often the best.
_STATIONS_TRIED_AMONG_ISLANDS = 24
_LONGEST_WALK_KM = 1.5
_MINUTES_AT_A_GATE = 2
_BUS_FIXED_MINUTES, _BUS_FIRST_KM_MINUTES, _BUS_DISTANCE_EXPONENT = 22, 8, 0.7
# A bus to a station has one walk fewer, and stops at the gate.
_FEEDER_FIXED_MINUTES = 14
# Beyond this, a bus that goes all the way is not to be expected, unless the network covers less than half.
_LONGEST_DIRECT_BUS_KM = 20
# A line that is known to run is worth some more time than a bus that may not.
_BUS_PENALTY_FACTOR = 1.15
_MINUTES_TO_SAVE_A_KM_TOO_FAR = 200


class _Access(NamedTuple):
    """The ways between positions and the stations nearest to each, as [position, k]."""

    stations: Integers
    km: Floats
    minutes: Floats
    is_by_bus: Flags
    costs: Floats
    """Infinite for a station across the sea."""

    def chosen(self, positions: Integers, k: Integers) -> "_Access":
        return _Access._make(part[positions, k] for part in self)

    def where(self, flags: Flags, otherwise: "_Access") -> "_Access":
        return _Access._make(np.where(flags, *parts) for parts in zip(self, otherwise, strict=True))

    @property
    def walk_km(self) -> Floats:
        return np.where(self.is_by_bus, BUS_WALK_KM / 2, WALK_DETOUR * self.km)


class DoorToDoor:
    """Its arrays are [origin, destination]. Fares are one person's."""

    def __init__(
        self,
        routes: StationRoutes,
        origins: Floats,
        destinations: Floats,
        ground: Ground,
        spans: Spans,
        most_walk_km: float,
    ) -> None:
        self._routes = routes
        out, back, is_joined = _ends(routes, origins, destinations, ground)
        is_tiring = ~spans.has_a_road & (_walk_km(out, back, routes) > most_walk_km)
        if is_tiring.any():
            easy_out, easy_back, _ = _ends(routes, origins, destinations, ground, most_walk_km / 2)
            out, back = easy_out.where(is_tiring, out), easy_back.where(is_tiring, back)
        self._out, self._back = out, back
        way = routes.ways[out.stations, back.stations]
        minutes = out.minutes + way["minutes"] - MINUTES_FOR_A_CHANGE + back.minutes
        walk_km = _walk_km(out, back, routes)

        km = spans.km
        by_bus = _BUS_FIXED_MINUTES + _BUS_FIRST_KM_MINUTES * km**_BUS_DISTANCE_EXPONENT + spans.slow_minutes
        has_a_direct_bus = (km <= _LONGEST_DIRECT_BUS_KM) | (2 * (out.km + back.km) > km)
        is_quicker = has_a_direct_bus & (_BUS_PENALTY_FACTOR * by_bus < minutes)
        self._is_by_bus = bus = spans.has_a_road & (~is_joined | is_quicker | (walk_km > most_walk_km))
        self.has_a_way: Flags = is_joined | bus

        self.minutes: Floats = np.where(bus, by_bus, minutes)
        self.km: Floats = np.maximum(
            km, np.where(bus, BUS_DETOUR * km + spans.slow_km, way["km"] + WALK_DETOUR * (out.km + back.km))
        )
        self.walk_km: Floats = np.minimum(self.km, np.where(bus, BUS_WALK_KM, walk_km))
        self.own_fares: Floats = np.where(bus, 0, way["own_fares"])
        city_km = np.where(way["flat_fares"] > 0, 0, way["city_km"]) + out.is_by_bus * out.km + back.is_by_bus * back.km
        self.city_km: Floats = np.where(bus, self.km, city_km)
        """What is ridden at the city's usual fare."""

    def steps(self, origin: int, destination: int, language: Language) -> tuple[Step, ...]:
        """Their whole minutes add up to those of the way, rounded up."""
        timed = list(self._timed_steps((origin, destination), language))
        ends = [round(end) for end in accumulate(minutes for _, minutes in timed)]
        ends[-1] = int(np.ceil(self.minutes[origin, destination]))
        lengths = (end - start for start, end in pairwise([0, *ends]))
        return tuple(step.model_copy(update={"minutes": n}) for (step, _), n in zip(timed, lengths, strict=True))

    def _timed_steps(self, pair: tuple[int, int], language: Language) -> Iterator[tuple[Step, float]]:
        if self._is_by_bus[pair]:
            yield Step(mode="bus", minutes=0), float(self.minutes[pair])
            return
        out, back = self._out, self._back
        minutes, is_by_bus = float(out.minutes[pair]), bool(out.is_by_bus[pair])
        for stage in self._routes.stages(out.stations[pair], back.stations[pair]):
            names = [station.name_in(language) for station in stage.stations]
            yield Step(mode="bus" if is_by_bus else "walk", minutes=0), minutes + stage.walk_minutes
            ride = Step(mode=stage.line.vehicle, minutes=0, line=stage.line.name_in(language), stops=len(names) - 1)
            ends = {"origin": names[0], "destination": names[-1], "towards": names[1] if len(names) > 2 else None}
            yield ride.model_copy(update=ends), stage.minutes
            minutes, is_by_bus = MINUTES_FOR_A_CHANGE, False
        yield Step(mode="bus" if back.is_by_bus[pair] else "walk", minutes=0), float(back.minutes[pair])


def _access(positions: Floats, routes: StationRoutes, ground: Ground, most_walk_km: float) -> _Access:
    """A longer walk than `most_walk_km` gives way to a bus, or with no road to any nearer station."""
    is_overseas = ground.islands_at(positions)[:, None] != ground.islands_at(routes.positions)
    all_km = np.where(is_overseas, np.inf, straight_km(positions, routes.positions))
    most_tried = _STATIONS_TRIED_AMONG_ISLANDS if ground.islands else _STATIONS_TRIED
    stations = np.argsort(all_km, axis=1, kind="stable")[:, :most_tried]
    tried, columns = np.unique(stations, return_inverse=True)
    to_tried = ground.spans(positions, routes.positions[tried])
    spans = Spans._make(np.take_along_axis(part, columns.reshape(stations.shape), axis=1) for part in to_tried)
    km = spans.km
    is_too_far = WALK_DETOUR * km > most_walk_km
    is_by_bus = spans.has_a_road & ((km > _LONGEST_WALK_KM) | spans.over_water | is_too_far)
    by_bus = _FEEDER_FIXED_MINUTES + _BUS_FIRST_KM_MINUTES * np.maximum(km, _LONGEST_WALK_KM) ** _BUS_DISTANCE_EXPONENT
    minutes = _MINUTES_AT_A_GATE + np.where(
        is_by_bus, by_bus + spans.slow_minutes, WALK_DETOUR * WALK_MINUTES_A_KM * km
    )
    costs = np.where(
        is_by_bus, _BUS_PENALTY_FACTOR * minutes, minutes + is_too_far * _MINUTES_TO_SAVE_A_KM_TOO_FAR * km
    )
    return _Access(stations, km, minutes, is_by_bus, np.where(spans.is_cut_off, np.inf, costs))


def _ends(
    routes: StationRoutes, origins: Floats, destinations: Floats, ground: Ground, most_walk_km: float = np.inf
) -> tuple[_Access, _Access, Flags]:
    """[origin, destination]: the way to the first station, that from the last, and whether lines join the two."""
    # Most origins are destinations too.
    positions, numbers = np.unique(np.concatenate([origins, destinations]), axis=0, return_inverse=True)
    access = _access(positions, routes, ground, most_walk_km)
    out, back = (_Access._make(part[own] for part in access) for own in np.split(numbers.ravel(), [len(origins)]))
    costs, first, last = _best_stations(out, back, routes)
    rows, columns = np.arange(len(origins))[:, None], np.arange(len(destinations))
    return out.chosen(rows, first), back.chosen(columns, last), np.isfinite(costs)


def _walk_km(out: _Access, back: _Access, routes: StationRoutes) -> Floats:
    return np.asarray(out.walk_km + routes.ways["walk_km"][out.stations, back.stations] + back.walk_km)


def _best_stations(out: _Access, back: _Access, routes: StationRoutes) -> tuple[Floats, Integers, Integers]:
    """[origin, destination]: the least cost, and which of each end's stations gives it."""
    to_stations = out.costs[:, :, None] + routes.costs[out.stations]
    first_for_station, to_station = to_stations.argmin(axis=1), to_stations.min(axis=1)
    costs = np.full((len(out.stations), len(back.stations)), np.inf)
    first, last = np.zeros(costs.shape, np.int64), np.zeros(costs.shape, np.int64)
    for k, (stations, minutes) in enumerate(zip(back.stations.T, back.costs.T, strict=True)):
        through = to_station[:, stations] + minutes
        better = through < costs
        costs[better], first[better], last[better] = through[better], first_for_station[:, stations][better], k
    return costs, first, last
