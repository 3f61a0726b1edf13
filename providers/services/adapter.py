"""The base class of adapters, and readers that check each value in a service's reply."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar

from tripwright.domain.core.base_model import one_line
from tripwright.domain.core.money import rounded
from tripwright.domain.core.run_budget_and_trace import Run
from tripwright.domain.places.city import City
from tripwright.domain.places.coordinates import Position, meters_between
from tripwright.domain.places.legs import RoutedLeg, Step
from tripwright.domain.places.routing import RouteQuery
from tripwright.providers.gateway.gateway import Gateway, Read
from tripwright.providers.gateway.service import Service, ServiceRequest, ServiceResponse

BEIJING = Position(39.9042, 116.3912)
BERLIN = RouteQuery(Position(52.5163, 13.3777), Position(52.5186, 13.3762), "walk")
"""Somewhere that a check can ask about."""

LONGEST_NAME = 120
_MOST_METERS_A_SECOND = 100
_MOST_SECONDS = 86_000
_ROUNDING_SECONDS = 10
_MOST_STOPS, _MOST_STEPS = 200, 15
_PRICE_LIMIT = 10**7


@dataclass(frozen=True)
class Adapter:
    gateway: Gateway
    service: Service
    only_in_china: ClassVar[bool] = False

    def covers(self, city: City | None) -> bool:
        return not self.only_in_china or (city is not None and city.country == "CN")

    async def check(self, run: Run) -> None:
        """One small call that is never cached. Raises ServiceFailure."""
        await self._fetch(*self._probe(), run)

    def _probe(self) -> tuple[ServiceRequest, Callable[[ServiceResponse], object]]:
        raise NotImplementedError

    async def _fetch(self, request: ServiceRequest, read: Callable[[ServiceResponse], Read], run: Run) -> Read:
        return await self.gateway.fetch(self.service, request, read, run)


def text(value: Any, most: int = LONGEST_NAME) -> str | None:
    """Services write an empty value as "", [] or null."""
    return (one_line(value.encode(errors="replace").decode())[:most] or None) if isinstance(value, str) else None


def rows(value: Any, name: str) -> list[Any]:
    """A list of records. Raises ValueError if it has some, and none has a value for `name`."""
    if not isinstance(value, list) or (value and not any(isinstance(row, dict) and row.get(name) for row in value)):
        raise ValueError("not records")
    return value


def number(value: Any) -> float | None:
    try:
        parsed = float(value)
    except (TypeError, ValueError):
        return None
    return parsed if math.isfinite(parsed) and not isinstance(value, bool) else None


def price(value: Any) -> Decimal | None:
    amount = number(value)
    return rounded(Decimal(str(amount))) if amount is not None and 0 <= amount < _PRICE_LIMIT else None


def position(lat: Any, lon: Any) -> Position:
    """Raises ValueError."""
    north, east = number(lat), number(lon)
    if north is None or east is None or abs(north) > 90 or abs(east) > 180:
        raise ValueError("not a position")
    return Position(north, east)


def route(source: str, query: RouteQuery, seconds: Any, meters: Any, **more: Any) -> RoutedLeg:
    """Raises ValueError if the figures are missing, or no vehicle could keep to them."""
    duration, distance = number(seconds), number(meters)
    if duration is None or distance is None or not (0 <= duration < _MOST_SECONDS and distance >= 0):
        raise ValueError("not a route")
    straight = meters_between(query.origin, query.destination)
    if straight > _MOST_METERS_A_SECOND * (duration + _ROUNDING_SECONDS):
        raise ValueError("too fast")
    return RoutedLeg(source, duration, max(distance, straight), **more)


def step(mode: str, seconds: Any, line: Any = None, ends: tuple[Any, Any] = (None, None), stops: Any = None) -> Step:
    """What a service leaves out, or garbles, is left out."""
    minutes, count = min(max(0, number(seconds) or 0), _MOST_SECONDS) / 60, number(stops)
    names = {"line": text(line), "from": text(ends[0]), "to": text(ends[1])}
    counted = {"stops": int(count)} if count and 0 < count < _MOST_STOPS else {}
    return Step.model_validate({"mode": mode, "minutes": round(minutes)} | names | counted)


def with_a_ride(steps: Iterable[Step]) -> tuple[Step, ...]:
    """No steps at all if none of them is a ride, or there are more than any real way has."""
    listed = tuple(each for each in steps if each.minutes or each.line)
    return listed if len(listed) <= _MOST_STEPS and any(each.mode != "walk" for each in listed) else ()
