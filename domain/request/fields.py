"""The fields of a requirement, exactly as far as the traveller stated them. None means "not given"."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import COMPACT_SCHEMA, NOT_IN_A_COMPACT_SCHEMA, Model, Name
from tripwright.domain.core.dates_and_times import Clock, Date
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import Category, Price
from tripwright.domain.core.units import JourneyMode, Meters, Mode
from tripwright.domain.request.field_types import (
    AvoidsCrowds,
    ByCategory,
    ClockSpan,
    Closure,
    Currency,
    Entries,
    Event,
    Hardship,
    Headcount,
    HotelDemands,
    Lodging,
    Meal,
    MealStarts,
    MealWish,
    MustVisit,
    Nap,
    Pace,
    PricedTypically,
    Rate,
    RouteCity,
    Spending,
    Theme,
    Transfer,
    TypicalCosts,
    Zone,
)

DATE_FIELDS = frozenset({"start_date", "end_date", "days"})
_YOUNG_CHILD_UNDER = 12


class Fields(Model):
    destination: Name | None = Field(None, description="One city, or a region to propose a route in")
    route: Annotated[tuple[RouteCity, ...], input_limits.CITIES] | None = Field(
        None, description="Several cities, in order"
    )
    any_order: bool | None = None
    origin: Name | None = Field(None, description="Home city; plans the way there and back")
    timezone: Zone | None = Field(None, description="IANA; only for an unknown city")
    currency: Currency | None = Field(None, description="ISO; only for an unknown city")
    language: Language | None = Field(None, description="The traveller's language")
    start_date: Date | None = Field(None, description="YYYY-MM-DD")
    end_date: Date | None = Field(None, description="The last day, included")
    days: Annotated[int, Field(ge=1), AfterValidator(input_limits.DAYS.check)] | None = None
    travelers: Annotated[int, Field(ge=1), AfterValidator(input_limits.TRAVELERS.check)] | None = Field(
        None, description="Everyone, children and seniors included"
    )
    children: Headcount | None = None
    seniors: Headcount | None = Field(None, description="Aged 60 or more")
    child_ages: Annotated[tuple[Annotated[int, Field(ge=0, le=17)], ...], Field(max_length=200)] | None = None
    ages: Annotated[tuple[Annotated[int, Field(ge=18, le=120)], ...], Field(max_length=200)] | None = Field(
        None, description="The adults' ages"
    )
    eu_citizens: bool | None = Field(None, json_schema_extra=NOT_IN_A_COMPACT_SCHEMA)
    jet_lag: bool | None = Field(None, description="After a long flight")
    budget: Price | None = Field(None, description="For the whole party and trip")
    budget_excludes: Entries[Category] | None = None
    budget_covers: Entries[PricedTypically] | None = Field(None, description="Hard, even at typical prices")
    budget_caps: ByCategory | None = Field(None, description="For the whole party and trip")
    other_costs: ByCategory | None = Field(None, description="Spent outside the plan, such as fees")
    budget_flexible: bool | None = Field(None, description="The budget is a wish, not a limit")
    typical_costs: TypicalCosts | None = None
    budget_currency: Currency | None = None
    exchange_rate: Rate | None = Field(None, description="What 1 budget_currency buys")
    travel_by: Entries[JourneyMode] | None = Field(None, description="Hard: between cities")
    arrival: Transfer | None = None
    departure: Transfer | None = Field(None, description="As arrival", json_schema_extra=COMPACT_SCHEMA)
    lodging: Entries[Lodging] | None = None
    hotel: HotelDemands | None = Field(
        None, description="Hard: for a hotel to choose", json_schema_extra=NOT_IN_A_COMPACT_SCHEMA
    )
    must_visit: Entries[MustVisit] | None = Field(None, description="Hard. Each has one of place, any_of, tag")
    events: Entries[Event] | None = Field(None, description="Fixed commitments")
    interests: Entries[Name] | None = Field(None, description="Wishes: tags (nature, food) or place names")
    themes: Entries[Theme] | None = Field(
        None, description="Wishes that tags lack or that have an amount, each with the 4 to 10 best places, best first"
    )
    seen: Entries[Name] | None = Field(None, description="Hard: places visited before")
    revisit: Entries[Name] | None = Field(None, json_schema_extra=NOT_IN_A_COMPACT_SCHEMA)
    closed: Entries[Closure] | None = Field(
        None, description="Shut that day", json_schema_extra=COMPACT_SCHEMA | NOT_IN_A_COMPACT_SCHEMA
    )
    crowds: AvoidsCrowds | None = None
    spending: Spending | None = None
    dislikes: Entries[Name] | None = Field(None, description="Wishes: tags or place names")
    one_a_day: Entries[Name] | None = Field(None, description="Wishes: tags, each at most once a day")
    sights_a_day: Annotated[int, Field(ge=1, le=20)] | None = Field(None, description="At most")
    avoid: Entries[Name] | None = Field(None, description="Hard: tags or place names")
    cuisines: Entries[Name] | None = None
    meal_wishes: Entries[MealWish] | None = Field(None, description="Each is one meal, or one a day")
    diet: Entries[Name] | None = Field(None, description="Hard: halal, vegetarian")
    pace: Pace | None = None
    day_start: Clock | None = Field(None, description="HH:MM; do not set out earlier")
    day_end: Clock | None = Field(None, description="HH:MM; be back by then")
    max_walk_meters: Meters | None = Field(None, description="Per day, inside sights too")
    max_activity_minutes: Annotated[int, Field(ge=0, le=1440)] | None = Field(
        None, description="Per day, at sights and events"
    )
    needs_rest: bool | None = Field(None, description="A break each afternoon")
    nap: Nap | None = Field(None, description="Hard: daily, at the lodging", json_schema_extra=COMPACT_SCHEMA)
    indoors: ClockSpan | None = Field(None, description="Hard: no outdoor sight then", json_schema_extra=COMPACT_SCHEMA)
    step_free: bool | None = Field(None, description="Hard: no stairs")
    minds: Entries[Hardship] | None = Field(None, description="Wishes. heat: sun too. walking: frail, hurt or pregnant")
    max_walk_leg_meters: Meters | None = None
    purpose: Literal["leisure", "business"] | None = None
    level: Name | None = Field(None, description="In a travel policy")
    sightseeing: bool | None = Field(None, description="false plans only events, must-visits and meals")
    modes: Annotated[Entries[Mode], Field(min_length=1)] | None = Field(
        None, description="Hard. Include walk unless it is ruled out"
    )
    prefer_mode: Mode | None = None
    taxi_beyond_meters: Meters | None = Field(None, description="A longer leg is by taxi")
    meals: Entries[Meal] | None = Field(None, description="Empty plans none")
    meal_times: MealStarts | None = Field(
        None, description="When each may start", json_schema_extra=COMPACT_SCHEMA | NOT_IN_A_COMPACT_SCHEMA
    )
    only_listed_restaurants: bool | None = Field(
        None, description='No meal "nearby", and no place twice', json_schema_extra=NOT_IN_A_COMPACT_SCHEMA
    )
    travels_light: bool | None = Field(None, description="No luggage to leave or fetch")
    only_supplied_places: bool | None = Field(None, description="Plan from add_places alone")

    @model_validator(mode="after")
    def _check_open_must_visits(self) -> Self:
        input_limits.OPEN_MUST_VISITS.check([wish for wish in self.must_visit or () if not wish.place])
        return self

    @property
    def is_a_route(self) -> bool:
        return len(self.route or ()) > 1

    @property
    def cities(self) -> list[str]:
        """The names of the route's cities, each once, or else the destination."""
        if self.route:
            return list(dict.fromkeys(entry.city for entry in self.route))
        return [self.destination] if self.destination else []

    @property
    def drives(self) -> bool:
        """Whether they have their car in town, and do not prefer to leave it at the lodging."""
        has_a_car = self.travel_by == ("car",) or (self.arrival is not None and self.arrival.mode == "car")
        return has_a_car and self.prefer_mode not in ("transit", "taxi")

    @property
    def carries_luggage(self) -> bool:
        return not (self.travels_light or self.drives)

    @property
    def walks_less(self) -> bool:
        return self.has_seniors_or_young_children or bool(self.step_free) or "walking" in (self.minds or ())

    @property
    def has_seniors_or_young_children(self) -> bool:
        return bool(self.seniors) or self.has_young_children

    @property
    def has_young_children(self) -> bool:
        """Under 12. Children of unknown age count as young."""
        return bool(self.children) and min(self.child_ages or (0,)) < _YOUNG_CHILD_UNDER

    def suits_by_age(self, tags: Collection[str]) -> bool:
        """Whether a place with those tags is neither too grown-up for one of the party, nor too childish for all."""
        may_have_a_young_child = self.has_young_children or len(self.child_ages or ()) < (self.children or 0)
        return ("grown_up" if may_have_a_young_child else "small_children") not in tags
