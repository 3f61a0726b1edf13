"""Offers that the host brings from other tools. Those tools' own names for a field are accepted too."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from tripwright.domain.core.base_model import Model, Name, NameOrNumber
from tripwright.domain.core.dates_and_times import Moment
from tripwright.domain.core.money import Price
from tripwright.domain.core.units import JourneyMode
from tripwright.domain.request.field_types import Currency, Entries, Stars, TripEnd

PreferenceScore = Annotated[float, Field(ge=0, le=100)]

_MODES = {"rail": "train", "火车": "train", "高铁": "train", "air": "flight", "plane": "flight", "飞机": "flight"}


class _Offered(Model):
    model_config = ConfigDict(extra="allow")
    SYNONYMS: ClassVar[Mapping[str, str]]

    id: NameOrNumber
    currency: Currency | None = None
    preference: PreferenceScore | None = Field(None, description="0 to 100")

    @model_validator(mode="before")
    @classmethod
    def _rename_synonyms(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        synonyms = {"preference_score": "preference", **cls.SYNONYMS}
        renamed = {name: own for name, own in synonyms.items() if own not in given and given.get(name) != ""}
        return {renamed.get(name, name): value for name, value in given.items()}


class Journey(_Offered):
    SYNONYMS: ClassVar = {
        "type": "mode",
        "departure_time": "departure",
        "arrival_time": "arrival",
        "origin": "from",
        "destination": "to",
        "cabin_class": "cabin",
        "seat": "cabin",
        "code": "name",
    }

    mode: Annotated[
        JourneyMode,
        BeforeValidator(lambda mode: _MODES.get(mode.lower(), mode.lower()) if isinstance(mode, str) else mode),
    ]
    departure: Moment = Field(description="YYYY-MM-DDTHH:MM; each time local to its end")
    arrival: Moment
    price: Price | None = Field(None, description="Per person")
    name: Name | None = None
    from_: Name | None = Field(None, alias="from")
    to: Name | None = None
    cabin: Name | None = None
    stops: Annotated[int, Field(ge=0, le=9)] = 0
    from_city: Name | None = None
    to_city: Name | None = None


class Hotel(_Offered):
    SYNONYMS: ClassVar = {"star_rating": "stars", "latitude": "lat", "longitude": "lon", "lng": "lon"}

    name: Name | None = None
    price_per_night: Price | None = Field(None, description="Per room")
    stars: Stars | None = None
    near: Name | None = None
    lat: Annotated[float, Field(ge=-90, le=90)] | None = None
    lon: Annotated[float, Field(ge=-180, le=180)] | None = None
    city: Name | None = None
    beds: Annotated[int, Field(ge=1, le=20)] | None = None
    features: Entries[Name] = ()

    @model_validator(mode="after")
    def _check_its_position(self) -> Self:
        if (self.lat is None) != (self.lon is None):
            raise ValueError("needs both lat and lon, or neither")
        return self


class Offers(Model):
    """Those that a trip keeps for one city. Prices are in the trip's currency, and positions in WGS-84."""

    arrivals: tuple[Journey, ...] = ()
    departures: tuple[Journey, ...] = ()
    hotels: tuple[Hotel, ...] = ()
    onward: tuple[Journey, ...] = ()
    """To another city of the route, which `to_city` names. Each time is local to its own end."""

    def at(self, end: TripEnd) -> tuple[Journey, ...]:
        return self.arrivals if end == "arrival" else self.departures


NO_OFFERS = Offers()


Weight = Annotated[float, Field(ge=0, le=10**6)]


class OfferWeights(Model):
    time: Weight | None = None
    price: Weight | None = None
    comfort: Weight | None = None
    preference: Weight | None = None


class LeftOutOffer(Model):
    id: str
    reason: str
    message: str
