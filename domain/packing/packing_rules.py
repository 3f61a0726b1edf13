"""Packing rules, and the circumstances that they are held against. The format is in docs/packing.md."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.bilingual import Bilingual
from tripwright.domain.packing.climate import ExpectedWeather
from tripwright.domain.places.names import name_key
from tripwright.domain.places.tags import tag_for

WayOfTravel = Literal["rail", "air", "car"]
Who = Literal["traveller", "adult", "child", "senior", "party"]

_DAYS_OF_CLOTHES, _DAYS_OF_CLOTHES_WITH_LAUNDRY = 7, 4


@dataclass(frozen=True)
class Circumstances:
    days: int
    people: dict[Who, int]
    youngest: int | None
    places: dict[str, list[str]]
    """The names of the planned places, by tag."""
    purpose: str
    altitude: int | None
    weather: ExpectedWeather
    laundry: bool
    ways: frozenset[WayOfTravel]
    countries: frozenset[str]
    abroad: bool
    most_walk_meters: int


class PackingCondition(Model):
    """All that is given must hold."""

    days_over: int | None = None
    low_at_most: int | None = None
    low_over: int | None = None
    high_at_least: int | None = None
    swing_at_least: int | None = None
    rain: bool | None = None
    snow: bool | None = None
    altitude_over: int | None = None
    walk_meters_over: int | None = None
    child_under: int | None = None
    tags: tuple[Name, ...] | None = None
    purpose: Literal["leisure", "business"] | None = None
    travel_by: WayOfTravel | None = None
    country: Name | None = None
    abroad: bool | None = None
    laundry: bool | None = None

    def holds(self, trip: Circumstances) -> bool:
        weather = trip.weather
        tests: dict[str, Callable[[Any], bool]] = {
            "days_over": lambda days: trip.days > days,
            "low_at_most": lambda degrees: weather.low <= degrees,
            "low_over": lambda degrees: weather.low > degrees,
            "high_at_least": lambda degrees: weather.high >= degrees,
            "swing_at_least": lambda degrees: weather.swing >= degrees,
            "rain": lambda rain: weather.rain == rain,
            "snow": lambda snow: weather.snow == snow,
            "altitude_over": lambda meters: trip.altitude is not None and trip.altitude > meters,
            "walk_meters_over": lambda meters: trip.most_walk_meters > meters,
            "child_under": lambda age: trip.youngest is not None and trip.youngest < age,
            "tags": lambda _: bool(self.places_in(trip)),
            "purpose": lambda purpose: trip.purpose == purpose,
            "travel_by": lambda way: way in trip.ways,
            "country": lambda code: code.upper() in trip.countries,
            "abroad": lambda abroad: trip.abroad == abroad,
            "laundry": lambda laundry: trip.laundry == laundry,
        }
        return all(tests[name](value) for name, value in self if value is not None)

    def places_in(self, trip: Circumstances) -> list[str]:
        return [name for tag in self.tags or () for name in trip.places.get(tag_for(tag), ())]


class PackingRule(Model):
    id: Name | None = None
    when: PackingCondition = PackingCondition()


class ItemRule(PackingRule):
    name: Bilingual
    reason: Bilingual
    category: Name = "other"
    per: Who = "traveller"
    count: Annotated[int, Field(ge=0, le=1000)] | None = None
    a_day: Annotated[Decimal, Field(ge=0, le=100)] = Decimal(0)

    def each(self, trip: Circumstances) -> int:
        days = min(trip.days, _DAYS_OF_CLOTHES_WITH_LAUNDRY if trip.laundry else _DAYS_OF_CLOTHES)
        default_count = 0 if self.a_day else 1
        fixed = default_count if self.count is None else self.count
        return fixed + math.ceil(self.a_day * (days if self.category == "clothes" else trip.days))


class WarningRule(PackingRule):
    message: Bilingual


class PackingRules(Model):
    categories: dict[Name, Bilingual] = Field(default_factory=dict)
    items: tuple[ItemRule, ...] = ()
    warnings: tuple[WarningRule, ...] = ()
    skip: tuple[Name, ...] = ()

    def under(self, own: Self) -> "PackingRules":
        """These rules merged with the user's. A rule of the user's replaces those with its id."""
        replaced = {*own.skip, *(rule.id for rule in (*own.items, *own.warnings) if rule.id)}
        categories = self.categories | own.categories
        # "Clothes" is the category clothes, and not a second one beside it.
        spelt = {name_key(category): category for category in categories}
        own_items = (
            rule.model_copy(update={"category": spelt.get(name_key(rule.category), rule.category)})
            for rule in own.items
        )
        return PackingRules(
            categories=categories,
            items=(*own_items, *(rule for rule in self.items if rule.id not in replaced)),
            warnings=(*(rule for rule in self.warnings if rule.id not in replaced), *own.warnings),
        )
