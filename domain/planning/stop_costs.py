"""What a visit or a meal costs, in money and in the search's points."""

from datetime import date
from typing import NamedTuple

from tripwright.domain.core.money import ZERO, to_cents
from tripwright.domain.places.place import Place
from tripwright.domain.planning.taste import Taste
from tripwright.domain.request.field_types import Meal


class StopCost(NamedTuple):
    tickets: int
    """In cents, as `meals` is."""
    meals: int
    toll: float
    """The points that spending them costs."""


FREE = StopCost(0, 0, 0)


class StopCosts:
    def __init__(self, taste: Taste) -> None:
        self._brief, self._points_a_cent = taste.brief, taste.points_a_cent
        self._costs: dict[tuple[str | None, date | None, tuple[Meal, ...]], StopCost] = {}

    def of(self, place: Place | None, day: date, meals: tuple[Meal, ...]) -> StopCost:
        """Of a visit or a meal. What is unknown counts as free."""
        # Only tickets vary with the date.
        key = place.place_id if place else None, day if place and place.kind == "sight" else None, meals
        if key not in self._costs:
            self._costs[key] = self._cost(place, day, meals)
        return self._costs[key]

    def _cost(self, place: Place | None, day: date, meals: tuple[Meal, ...]) -> StopCost:
        charge = self._brief.tariff.charge(place, day, meals)
        tickets, food = charge.tickets or ZERO, charge.meals or ZERO
        # The party eats anyway, so a meal's toll is only for what it costs beyond a typical one.
        beyond_typical = food - (self._brief.tariff.charge(None, day, meals).meals or ZERO) if food else ZERO
        toll = float(tickets + beyond_typical) * 100 * self._points_a_cent
        return StopCost(to_cents(tickets), to_cents(food), toll)
