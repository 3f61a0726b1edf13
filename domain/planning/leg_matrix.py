"""The legs between the shortlisted places, as the search and the timetable look them up."""

from collections.abc import Sequence

import numpy as np

from tripwright.domain.core.units import Mode
from tripwright.domain.places.distances import Integers, positions_of, straight_km
from tripwright.domain.places.legs import Leg
from tripwright.domain.places.place import Place
from tripwright.domain.places.transit.service_hours import ServiceHours, service_hours
from tripwright.domain.planning.leg_costs import LegCosts
from tripwright.domain.planning.search.arrays import UNREACHABLE
from tripwright.domain.planning.search_task import Task


class LegMatrix:
    """A *way* is a rule for choosing modes.

    Way 0 takes the mode with the lowest toll on each leg. Each further way takes one mode wherever it is allowed.
    """

    def __init__(self, places: Sequence[Place], task: Task) -> None:
        self._task = task
        self._places = list({place.place_id: place for place in places}.values())
        self._spots = {place.place_id: spot for spot, place in enumerate(self._places)}
        self._modes = task.limits.modes
        positions = positions_of(self._places)
        self.straight_meters: Integers = np.round(1000 * straight_km(positions, positions)).astype(np.int64)
        by_mode, usual = LegCosts(self._places, self.straight_meters, task).by_mode()
        each = [np.where(by_mode.minutes[index] < UNREACHABLE, index, usual) for index in range(len(self._modes))]
        self._mode_of = np.stack([usual, *each] if len(each) > 1 else [usual])
        self.legs = np.take_along_axis(by_mode, self._mode_of, axis=0).view(np.recarray)
        self._minutes: Integers = np.asarray(self.legs.minutes)
        self._least_minutes: Integers = self._minutes.min(axis=0)
        self._tolls: Integers = np.asarray(self.legs.toll[0])
        self._service_hours: dict[tuple[str, str], ServiceHours | None] = {}

    def spot(self, place: Place) -> int:
        return self._spots[place.place_id]

    def minutes(self, origin: Place, destination: Place, way: int = 0) -> int:
        """The time to allow for a leg, margin included."""
        return self._minutes.item(way, self._spots[origin.place_id], self._spots[destination.place_id])

    def toll(self, origin: Place, destination: Place) -> int:
        return self._tolls.item(self._spots[origin.place_id], self._spots[destination.place_id])

    def least_minutes(self, origin: Place, destination: Place) -> int:
        return self._least_minutes.item(self._spots[origin.place_id], self._spots[destination.place_id])

    def way_by(self, mode: Mode, origin: Place, destination: Place) -> int | None:
        """None if that mode is not allowed there."""
        if mode not in self._modes:
            return None
        ways = self._mode_of[:, self.spot(origin), self.spot(destination)] == self._modes.index(mode)
        return int(ways.argmax()) if ways.any() else None

    def way(self, origin: int, destination: int, mode: int | None) -> int:
        """Between two spots: the way that takes the nth allowed mode, or with None the fastest."""
        if mode is None:
            return int(self._minutes[:, origin, destination].argmin())
        return int((self._mode_of[:, origin, destination] == mode).argmax())

    def leg(self, origin: Place, destination: Place, way: int) -> Leg | None:
        mode = self._modes[self._mode_of[way, self.spot(origin), self.spot(destination)]]
        return self._task.brief.travel.leg(origin, destination, mode)

    def service_hours(self, origin: Place, destination: Place) -> ServiceHours | None:
        """Those of the leg by way 0."""
        key = origin.place_id, destination.place_id
        if key not in self._service_hours:
            leg = self.leg(origin, destination, 0)
            self._service_hours[key] = service_hours(leg, self._task.brief.catalog.network) if leg else None
        return self._service_hours[key]
