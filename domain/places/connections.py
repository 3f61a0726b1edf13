"""What is known of travel between cities: the main pairs, and rules by distance for the rest."""

from datetime import date, timedelta

from tripwright.domain.core.base_model import Model
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import ZERO, Number, Price
from tripwright.domain.core.units import JourneyMode
from tripwright.domain.places.public_holidays import is_holiday


class ByDistance(Model):
    """A journey's length and one adult's fare, from the straight line between the two cities."""

    fixed_minutes: float = 0
    minutes_a_km: float
    fixed_fare: Number = ZERO
    fare_a_km: Number


class Railway(ByDistance):
    countries: tuple[str, ...]
    currency: str
    longest_km: int
    sale_days: int
    holiday_sells_out_days: int = 0
    """With less notice, a train on a public holiday or its eve is usually sold out."""
    how_zh: str = "在铁路公司官网预订；开售日期是大致的。"
    how_en: str = "With the railway; the day that sales open is approximate."
    sleeper: ByDistance | None = None
    hard_seat: ByDistance | None = None

    def notice_for(self, day: date, country: str | None) -> int:
        """The days that it takes to be likely to get a seat."""
        is_busy = is_holiday(day, country) or is_holiday(day + timedelta(1), country)
        return self.holiday_sells_out_days if is_busy else 0

    def how_in(self, language: Language) -> str:
        return language.say(self.how_zh, self.how_en)


class Flights(Model):
    currency: str
    shortest_km: int
    """Where there is a train."""
    quick_train_minutes: int
    """Beside a train that takes no longer, a flight is taken only when it is asked for."""
    domestic: ByDistance
    international: ByDistance


class Roads(Model):
    """Fares are in the country's typical meals. A car's is for the car."""

    longest_km: int
    bus: ByDistance
    car: ByDistance


class ListedService(Model):
    minutes: int
    fare: Price
    stations: tuple[str, str] | None = None
    is_usual: bool = True
    is_local: bool = False
    """A commuter train or metro, which runs every few minutes and takes no booking."""


class ScenicService(ListedService):
    """It runs once a day, from the pair's first city to its second, and is one of the first one's sights."""

    mode: JourneyMode
    hour: int
    sight: str


class ListedPair(Model):
    between: tuple[str, str]
    currency: str
    services: dict[JourneyMode, ListedService]
    scenic: ScenicService | None = None
    crossing: ListedService | None = None
    """A border that is crossed on foot, between the two cities' metros."""


class Connections(Model):
    """Cities are named by their ids."""

    no_railway: frozenset[str]
    no_airport: frozenset[str]
    islands: frozenset[str]
    railways: tuple[Railway, ...]
    flights: Flights
    roads: Roads
    pairs: tuple[ListedPair, ...]

    def railway_in(self, country: str) -> Railway | None:
        return next((railway for railway in self.railways if country in railway.countries), None)
