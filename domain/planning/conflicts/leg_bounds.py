"""Lower bounds on getting from one place to another.

Leaving out optional stops proves nothing unless no stop can shorten a way, and with a choice of modes one can: two
short walks may be allowed where one long one is not. So besides the direct legs there is a bound on every way that
passes through other stops. It is a shortest path under each of several weightings of minutes, metres and cents.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tripwright.domain.places.distances import Integers
from tripwright.domain.places.place import VISIT_KINDS, Place
from tripwright.domain.planning.search_task import Task

AxisWeights = tuple[int, int, int]
"""Of minutes, metres walked and cents of fare."""

NEVER = 10**11
AXES: tuple[AxisWeights, ...] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))

_MOST_PLACES_TO_PASS_THROUGH = 700
_METERS_WALKED_A_MINUTE = 70


@dataclass(frozen=True)
class LegBounds:
    """Indexed by the places that they were made for."""

    direct: Integers
    """[mode, axis, from, to]; NEVER on every axis where the leg is not allowed."""
    through: dict[AxisWeights, Integers]
    """[from, to]"""

    def least(self, axis: int) -> Integers:
        """Of any way, on that axis alone."""
        return np.asarray(np.minimum(self.direct[:, axis].min(axis=0), self.through[AXES[axis]]))


def leg_bounds_between(places: Sequence[Place], task: Task) -> LegBounds:
    brief, count = task.brief, len(places)
    stops = [
        place for place in brief.catalog.of_kind(*VISIT_KINDS) if not place.part_of and not task.limits.is_banned(place)
    ]
    if len(stops) > _MOST_PLACES_TO_PASS_THROUGH:
        return LegBounds(_legs(places, task), {axis: np.zeros((count, count), np.int64) for axis in AXES})
    legs = _legs([*places, *stops], task)
    dwell = np.array([(stop.shortest_minutes, stop.least_walk, 0) for stop in stops], np.int64).reshape(-1, 3)
    through = {weights: _through(legs, dwell, count, weights) for weights in _weightings(task)}
    return LegBounds(legs[:, :, :count, :count], through)


def _weightings(task: Task) -> list[AxisWeights]:
    """Each axis alone, and mixtures of those that are limited, at about the rates at which a ride trades them."""
    requirement = task.brief.requirement
    ride = max(1, int((task.brief.tariff.prices.transit or 1) * 100 * requirement.travelers))
    limits_walk = task.limits.walk_a_day is not None
    limits_money = requirement.budget is not None or "local_transport" in task.limits.caps
    weightings = list(AXES)
    if limits_money:
        # A ride that saves twenty minutes, and one that saves two.
        weightings += [(ride // 20 + 1, 0, 1), (ride // 2, 0, 1)]
    if limits_walk:
        weightings.append((_METERS_WALKED_A_MINUTE, 1, 0))
    if limits_money and limits_walk:
        # A ride that saves two kilometres on foot, and one that saves two hundred metres.
        weightings += [(0, ride // 100 + 1, 20), (0, ride // 100 + 1, 2)]
    return weightings


def _legs(places: Sequence[Place], task: Task) -> Integers:
    limits, tables = task.limits, task.brief.travel.tables(places)
    longest = NEVER if limits.walk_a_leg is None else limits.walk_a_leg
    chosen = (tables[mode] for mode in limits.modes)
    return np.array(
        [np.where(t.is_closed | (t.walk > longest), NEVER, [t.minutes, t.walk, np.maximum(0, t.fare)]) for t in chosen]
    )


def _through(legs: Integers, dwell: Integers, count: int, weights: AxisWeights) -> Integers:
    """Between the first `count` places, by way of at least one of the others."""
    if not len(dwell):
        return np.full((count, count), NEVER)
    weighed = np.minimum(sum(weight * legs[:, axis].astype(float) for axis, weight in enumerate(weights)), NEVER)
    step = np.where(legs[:, 0] >= NEVER, NEVER, weighed).min(axis=0)
    to_stop = step[:, count:] + dwell @ weights
    rows = []
    for reached in to_stop[:count]:
        while (nearer := np.minimum(reached, (reached[:, None] + to_stop[count:]).min(axis=0))).sum() < reached.sum():
            reached = nearer
        rows.append((reached[:, None] + step[count:, :count]).min(axis=0))
    return np.minimum(rows, NEVER).astype(np.int64)
