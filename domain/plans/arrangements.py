"""What the server chose where a request left it open: the journeys there and back, and the stay."""

from datetime import date
from typing import Literal, Self

from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import Date, Moment
from tripwright.domain.core.money import Money
from tripwright.domain.core.units import JourneyMode
from tripwright.domain.places.place import Place
from tripwright.domain.places.room_prices import RoomLevel
from tripwright.domain.request.field_types import TripEnd

Source = Literal["typical", "offer", "user"]
"""With `user`, the request says when or where, and an arrangement adds only what it leaves out, such as a price."""


class ArrangedJourney(Model):
    source: Source
    mode: JourneyMode
    terminus: Place
    time: Moment
    """When it reaches or leaves the trip's city."""
    trip_date: Date
    """The first or last day of the trip that it was chosen for."""
    minutes: int
    cost: Money | None
    is_cost_typical: bool
    other_city: str | None
    other_timezone: str | None = None
    other_station: str | None = None
    offer_id: str | None = None
    name: str | None = None
    cabin: str | None = None
    sale_days: int | None = None

    def following(self, trip_date: date) -> Self:
        """A typical journey moves with the trip's dates. An offer does not."""
        if self.source == "offer" or trip_date == self.trip_date:
            return self
        return self.model_copy(update={"time": self.time + (trip_date - self.trip_date), "trip_date": trip_date})


class ArrangedStay(Model):
    source: Source
    place: Place | None
    """None where the request says it. An offered hotel has its features as tags."""
    rooms: int
    price_per_night: Money | None
    is_price_typical: bool
    level: RoomLevel | None = None
    """That a typical price is for."""
    offer_id: str | None = None
    stars: float | None = None
    beds: int | None = None
    why: str = ""


class Arrangements(Model):
    arrival: ArrangedJourney | None = None
    departure: ArrangedJourney | None = None
    stay: ArrangedStay | None = None

    def at(self, end: TripEnd) -> ArrangedJourney | None:
        return self.arrival if end == "arrival" else self.departure


NOTHING_ARRANGED = Arrangements()
