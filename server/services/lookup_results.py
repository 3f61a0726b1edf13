"""What a look-up found of a city's places beyond its guide, and how it fell short. No trip stores it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tripwright.domain.core.errors import ProviderUnavailable
from tripwright.domain.core.language import Language
from tripwright.domain.places.city import LocatedCity
from tripwright.domain.places.place import Place
from tripwright.domain.places.transit.network import Network


@dataclass(frozen=True)
class PlaceLookup:
    city: LocatedCity | None = None
    places: tuple[Place, ...] = ()
    """The user's own, and those that services found."""
    failure: ProviderUnavailable | None = None
    network: Network | None = None
    why_no_network: str | None = None
    only_within_meters: int | None = None
    why_not_ranked: str | None = None
    country: str | None = None
    """Its name, if what was given as a city is a country."""

    def shortfalls(self, language: Language) -> list[str]:
        """A sentence for each way in which the places that were found are incomplete."""
        sentences = []
        if self.only_within_meters:
            reach = language.distance(self.only_within_meters)
            zh = f"OpenStreetMap 没能查完全城，只查到市中心约{reach}以内的地点。"
            en = f"OpenStreetMap could search only the middle of the city, within about {reach} of its centre."
            sentences.append(language.say(zh, en))
        if why := self.why_not_ranked:
            zh = f"没有查到景点的知名度，可能漏掉名胜（{why}）。"
            en = f"The sights' fame could not be looked up, so a famous one may be missed ({why})."
            sentences.append(language.say(zh, en))
        return sentences


NOTHING_FOUND = PlaceLookup()


@dataclass(frozen=True)
class TripLookup:
    by_city: Mapping[str, PlaceLookup] = field(default_factory=dict)
    """By each city's name in the request."""

    def of(self, city: str | None) -> PlaceLookup:
        return self.by_city.get(city or "", NOTHING_FOUND)

    def with_a_place(self, city: str, place: Place) -> "TripLookup":
        return TripLookup({**self.by_city, city: replace(self.of(city), places=(*self.of(city).places, place))})

    @property
    def failure(self) -> ProviderUnavailable | None:
        return next((found.failure for found in self.by_city.values() if found.failure), None)

    @property
    def why_no_network(self) -> str | None:
        return next((found.why_no_network for found in self.by_city.values() if found.why_no_network), None)

    def shortfalls(self, language: Language) -> list[str]:
        """On a route, each after its city's name."""
        return [
            f"{city}: {sentence}" if len(self.by_city) > 1 else sentence
            for city, found in self.by_city.items()
            for sentence in found.shortfalls(language)
        ]

    @property
    def cities(self) -> list[LocatedCity]:
        return [found.city for found in self.by_city.values() if found.city]

    @property
    def has_places(self) -> bool:
        return any(found.places for found in self.by_city.values())


NO_LOOKUP = TripLookup()
