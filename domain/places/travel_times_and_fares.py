"""The legs between a city's places, from estimates, its network and supplied legs. The latest tables are cached."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tripwright.domain.core.language import Language
from tripwright.domain.core.money import from_cents
from tripwright.domain.core.units import MODES, Mode
from tripwright.domain.places.city import LocalPrices
from tripwright.domain.places.coordinates import Position
from tripwright.domain.places.distances import Flags, positions_of, straight_km
from tripwright.domain.places.far_ends import add_ways_to_far_ends, after_the_far_end, walk_on_from_rides
from tripwright.domain.places.ground import Ground, Spans
from tripwright.domain.places.leg_estimates import LegEstimator
from tripwright.domain.places.leg_table import UNKNOWN_FARE, LegTable
from tripwright.domain.places.legs import KnownLeg, Leg, RoutedLeg, Step, SuppliedLeg
from tripwright.domain.places.place import Place
from tripwright.domain.places.supplied_legs import SuppliedLegs
from tripwright.domain.places.transit.door_to_door import DoorToDoor
from tripwright.domain.places.transit.network import Network
from tripwright.domain.places.transit.station_routes import StationRoutes, station_routes

SAME_SPOT_METERS = 50

_MOST_PLACES_KEPT, _MOST_MATRICES_KEPT = 400, 3


class Terrain(NamedTuple):
    """What is known of getting about a city."""

    ground: Ground = Ground()
    network: Network | None = None
    centre: Position | None = None


@dataclass(frozen=True)
class _Pairs:
    spans: Spans
    taxi_spans: Spans
    at_one_spot: Flags
    transit: DoorToDoor | None


class _Matrix(NamedTuple):
    rows: dict[str, int]
    """By place id."""
    places: Sequence[Place]
    pairs: _Pairs
    tables: dict[Mode, LegTable]
    walks_on: Flags
    """Where the leg by transit is the end of a one-way ride, and then a walk."""


class Travel:
    def __init__(
        self,
        prices: LocalPrices,
        travelers: int,
        terrain: Terrain,
        supplied: Iterable[SuppliedLeg],
        language: Language = Language.EN,
        most_walk_meters: int | None = None,
        *,
        drives: bool = False,
    ) -> None:
        """A way through the network with more walking than `most_walk_meters` gives way to the bus."""
        self._prices, self._terrain, self._language = prices, terrain, language
        self.drives = drives and not terrain.ground.has_water_taxis
        """Whether a leg by taxi is in the traveller's own car instead."""
        self._estimator, self._supplied = LegEstimator(prices, travelers, drives=self.drives), SuppliedLegs(supplied)
        self._most_walk_km = math.inf if most_walk_meters is None else most_walk_meters / 1000
        self._legs: dict[tuple[str, str], dict[Mode, Leg]] = {}
        self._single_legs: dict[tuple[str, str, Mode], Leg | None] = {}
        self._kept: deque[_Matrix] = deque(maxlen=_MOST_MATRICES_KEPT)

    def legs(self, origin: Place, destination: Place) -> dict[Mode, Leg]:
        """A leg for every mode, allowed or not; none where the two are at one spot.

        A mode that does not go there, such as a taxi to an island, has the leg of the mode that is taken instead.
        """
        key = origin.place_id, destination.place_id
        if key not in self._legs:
            matrix = self._matrix_with(set(key)) or self._matrix([origin, destination])
            pair = matrix.rows[key[0]], matrix.rows[key[1]]
            self._legs[key] = {m: self._leg(matrix, m, key) for m in MODES if matrix.tables[m].meters[pair]}
        return self._legs[key]

    def leg(self, origin: Place, destination: Place, mode: Mode) -> Leg | None:
        """One of `legs`. Where the tables are at hand, it saves working out the other modes and their steps."""
        ids = origin.place_id, destination.place_id
        if (key := (*ids, mode)) not in self._single_legs:
            if ids in self._legs or not (matrix := self._matrix_with(set(ids))):
                return self.legs(origin, destination).get(mode)
            is_a_way = matrix.tables[mode].meters[matrix.rows[ids[0]], matrix.rows[ids[1]]]
            self._single_legs[key] = self._leg(matrix, mode, ids) if is_a_way else None
        return self._single_legs[key]

    def leg_from(self, route: RoutedLeg, estimate: Leg) -> Leg:
        return self._estimator.completed(route, estimate)

    def tables(self, places: Sequence[Place]) -> dict[Mode, LegTable]:
        """The latest are kept, since a solve asks for the same ones again, and for its legs from among them."""
        ids = [place.place_id for place in places]
        if same := next((matrix for matrix in self._kept if list(matrix.rows) == ids), None):
            return same.tables
        matrix = self._matrix(places)
        if len(matrix.rows) == len(places) <= _MOST_PLACES_KEPT:
            self._kept.appendleft(matrix)
        return matrix.tables

    def prepare(self, places: Iterable[Place]) -> None:
        """Before legs among these are asked for. All pairs at once take little longer than one."""
        by_id = {place.place_id: place for place in places}
        if 1 < len(by_id) <= _MOST_PLACES_KEPT and not self._matrix_with(set(by_id)):
            self.tables(list(by_id.values()))

    def _matrix_with(self, place_ids: set[str]) -> _Matrix | None:
        return next((matrix for matrix in self._kept if matrix.rows.keys() >= place_ids), None)

    def _matrix(self, places: Sequence[Place]) -> _Matrix:
        pairs = self._pairs(places)
        tables: dict[Mode, LegTable] = {
            "walk": self._estimator.walk(pairs.spans),
            "transit": self._estimator.transit(pairs.spans, pairs.transit),
            "taxi": self._estimator.taxi(pairs.taxi_spans),
        }
        self._estimator.apply_flat_taxi_fares(tables["taxi"], places, self._terrain.centre)
        on_foot = walk_on_from_rides(tables, places)
        add_ways_to_far_ends(tables, places)
        # Before the supplied legs, which are compared with the estimates, and after, to take them over.
        _fill_closed_modes(tables, pairs.spans)
        self._supplied.write_into(tables, places)
        _fill_closed_modes(tables, pairs.spans)
        for table in tables.values():
            for column in table:
                column[pairs.at_one_spot] = 0
        return _Matrix({place.place_id: row for row, place in enumerate(places)}, tuple(places), pairs, tables, on_foot)

    def _leg(self, matrix: _Matrix, mode: Mode, ids: tuple[str, str]) -> Leg:
        pair, transit = (matrix.rows[ids[0]], matrix.rows[ids[1]]), matrix.pairs.transit
        if matrix.tables[mode].is_closed[pair]:
            mode = "transit" if matrix.pairs.spans.is_cut_off[pair] else "walk"
        minutes, meters, walk, fare, *_ = (int(column[pair]) for column in matrix.tables[mode])
        supplied = self._supplied.between(*ids, mode)
        if isinstance(supplied, KnownLeg):
            return supplied.leg
        is_driven = self.drives and mode == "taxi"
        leg = Leg(
            mode="car" if is_driven else mode,
            includes_parking=is_driven,
            minutes=minutes,
            meters=meters,
            walk_meters=walk,
            cost=None if fare == UNKNOWN_FARE else from_cents(fare),
            source="user" if supplied else "estimate",
            cost_estimated=bool(supplied and supplied.cost is None and fare > 0),
        )
        if supplied or mode != "transit" or not (transit and (network := self._terrain.network)):
            return leg
        origin = matrix.places[pair[0]]
        if matrix.walks_on[pair] and origin.far_end:
            steps: tuple[Step, ...] = (Step(mode="walk", minutes=minutes - origin.far_end.minutes),)
        else:
            steps = transit.steps(*pair, self._language)
        return leg.model_copy(
            update={"steps": after_the_far_end(origin, steps, self._language), "source": network.source}
        )

    @cached_property
    def _routes(self) -> StationRoutes | None:
        network, meal = self._terrain.network, self._prices.meal
        return (
            station_routes(network, float(meal) if meal else None, self._terrain.ground.barriers) if network else None
        )

    def _pairs(self, places: Sequence[Place]) -> _Pairs:
        """A leg starts where its origin lets people out."""
        entrances, exits = positions_of(places), positions_of(place.far_end or place for place in places)
        ground, routes = self._terrain.ground, self._routes
        spans = _with_a_minimum_distance(ground.spans(exits, entrances))
        ids = np.array([place.place_id for place in places])
        stays = np.array([not place.far_end for place in places], np.bool_)
        is_next_door = straight_km(entrances, entrances) * 1000 <= SAME_SPOT_METERS
        return _Pairs(
            spans=spans,
            taxi_spans=_with_a_minimum_distance(Ground().spans(exits, entrances)) if ground.has_water_taxis else spans,
            at_one_spot=is_next_door & (stays[:, None] | (ids[:, None] == ids)),
            transit=DoorToDoor(routes, exits, entrances, ground, spans, self._most_walk_km) if routes else None,
        )


def _with_a_minimum_distance(spans: Spans) -> Spans:
    """A ride may end at the very door of the next place, which still needs a leg."""
    return spans._replace(km=np.maximum(spans.km, SAME_SPOT_METERS / 1000))


def _fill_closed_modes(tables: dict[Mode, LegTable], spans: Spans) -> None:
    """With the boat's figures across the sea, and the walk's on an island."""
    for table in tables.values():
        for instead, where in ((tables["transit"], spans.is_cut_off), (tables["walk"], ~spans.is_cut_off)):
            pairs = np.nonzero(table.is_closed & where)
            table.minutes[pairs], table.meters[pairs] = instead.minutes[pairs], instead.meters[pairs]
            table.walk[pairs], table.fare[pairs] = instead.walk[pairs], instead.fare[pairs]
