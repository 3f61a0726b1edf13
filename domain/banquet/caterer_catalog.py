"""What a caterer offers. A dish's price is for one table's serving."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tripwright.domain.banquet import banquet_limits
from tripwright.domain.banquet.courses import COURSES, Course
from tripwright.domain.core.base_model import Model, Name, NameOrNumber
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import Number, Price
from tripwright.domain.places.allergen_names import ALLERGENS, allergens_in
from tripwright.domain.places.food_synonyms import is_a_food
from tripwright.domain.places.names import name_key
from tripwright.domain.places.word_matching import means_none, mentions, normalise
from tripwright.domain.request.field_types import Currency


def with_synonyms(names: Mapping[str, str]) -> BeforeValidator:
    """Other names for the values of a closed list."""
    return BeforeValidator(
        lambda value: names.get(normalise(value), normalise(value)) if isinstance(value, str) else value
    )


def _known_allergens(names: tuple[str, ...]) -> tuple[str, ...]:
    """A misspelt allergen would make a dish look safe."""
    stated = tuple(name for name in names if not means_none(name))
    for name in stated:
        if not allergens_in(normalise(name)) and not is_a_food(normalise(name)):
            raise ValueError(f'"{name}" is not one of {", ".join(ALLERGENS)}; list other foods as ingredients')
    return stated


WordList = Annotated[tuple[Name, ...], Field(max_length=40)]
Allergens = Annotated[WordList, AfterValidator(_known_allergens)]
Quantity = Annotated[Number, Field(ge=0.001, le=10**5), AfterValidator(lambda amount: round(amount, 4))]
QuantityBasis = Annotated[
    Literal["per_table", "per_guest", "stated"],
    with_synonyms(
        {"每桌": "per_table", "按桌": "per_table", "每人": "per_guest", "按人": "per_guest", "manual": "stated"}
    ),
]
_COURSE_NAMES = {zh: course for course, (zh, _) in COURSES.items()} | {"冷菜": "cold", "水果": "dessert"}
_NEVER_HALAL = ("猪", "五花肉", "酒", "pork", "lard", "wine", "beer")
_SAFETY_NAMES = {"合格": "passed", "通过": "passed", "不合格": "failed", "待检": "pending"}


class CatalogRow(Model):
    id: NameOrNumber
    name: Name
    name_en: Name | None = None

    def label(self, language: Language) -> str:
        return language.say(self.name, self.name_en or self.name)


class Food(CatalogRow):
    allergens: Allergens | None = Field(None, description="Absent is unknown; [] is none")
    ingredients: WordList = ()

    @property
    def made_of(self) -> tuple[str, ...]:
        return (*self.ingredients, *(self.allergens or ()))

    @cached_property
    def contains(self) -> frozenset[str]:
        """The declared allergens, and any that an ingredient gives away."""
        return frozenset().union(*(allergens_in(normalise(word)) for word in self.made_of))

    @cached_property
    def description(self) -> str:
        return " | ".join(map(normalise, (self.name, self.name_en or "", *self.made_of)))


class Dish(Food):
    course: Annotated[Course, with_synonyms(_COURSE_NAMES)]
    price: Price
    main_ingredient: Name
    halal: bool = False
    vegetarian: bool = False
    food_safety: Annotated[Literal["passed", "failed", "pending"], with_synonyms(_SAFETY_NAMES)] | None = None
    tags: WordList = ()
    appeal: Annotated[int, Field(ge=1, le=5)] = 3

    @property
    def made_of(self) -> tuple[str, ...]:
        return (self.main_ingredient, *super().made_of)

    @property
    def is_halal(self) -> bool:
        """The mark does not outweigh an ingredient."""
        return self.halal and not mentions(" | ".join(map(normalise, self.made_of)), _NEVER_HALAL)


class Venue(CatalogRow):
    capacity: Annotated[int, Field(ge=1, le=10**5)]
    max_tables: Annotated[int, Field(ge=1, le=10**4)] | None = None
    halal_zone: bool = False
    fee: Price | None = None
    address: Name | None = None
    lat: Annotated[float, Field(ge=-90, le=90)] | None = None
    lon: Annotated[float, Field(ge=-180, le=180)] | None = None

    @model_validator(mode="after")
    def _has_both_coordinates_or_neither(self) -> Self:
        if (self.lat is None) != (self.lon is None):
            raise ValueError("lat and lon go together")
        return self


class ServiceLevel(CatalogRow):
    staff_per_table: Quantity
    price: Price | None = None


class Supply(CatalogRow):
    basis: QuantityBasis
    quantity: Quantity | None = None
    unit: Name | None = None
    unit_en: Name | None = None
    price: Price | None = None
    standard: bool = False


class Drink(Supply, Food):
    alcoholic: bool = False


AnyRow = TypeVar("AnyRow", bound=CatalogRow)


def _without_duplicates(rows: tuple[AnyRow, ...]) -> tuple[AnyRow, ...]:
    first: dict[str, AnyRow] = {}
    for row in rows:
        if (other := first.setdefault(row.id.casefold(), row)) is not row:
            raise ValueError(f'"{other.name}" and "{row.name}" have the same id, "{row.id}"')
    return rows


Rows = Annotated[tuple[AnyRow, ...], banquet_limits.ROWS, AfterValidator(_without_duplicates)]


class CatererCatalog(Model):
    version: NameOrNumber
    currency: Currency = "CNY"
    is_example: bool = False
    dishes: Annotated[tuple[Dish, ...], banquet_limits.DISHES, AfterValidator(_without_duplicates)]
    venues: Rows[Venue] = ()
    service_levels: Rows[ServiceLevel] = ()
    drinks: Rows[Drink] = ()
    supplies: Rows[Supply] = ()


def rows_called(name: str, rows: Iterable[AnyRow]) -> list[AnyRow]:
    """The row with that id, or else all with that name."""
    rows, key = list(rows), name_key(normalise(name))
    by_id = [row for row in rows if row.id.casefold() == name.casefold()]
    return by_id or [row for row in rows if key in (name_key(normalise(row.name)), name_key(row.name_en or row.name))]


def rows_like(name: str, rows: Iterable[AnyRow]) -> list[AnyRow]:
    """The rows that `rows_called` finds, or else all whose name contains `name`."""
    rows, key = list(rows), name_key(normalise(name))
    return rows_called(name, rows) or [row for row in rows if key in name_key(f"{row.name} {row.name_en or ''}")]
