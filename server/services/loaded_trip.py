"""A stored trip with what is known of its cities, and its resolved request."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.locks_and_history import NOTHING_FIXED, FixedParts
from tripwright.domain.brief.resolve_request import ResolvedRequest
from tripwright.domain.changes.locks import fixed_by_locks
from tripwright.domain.changes.trip_locks import fixed_parts_for_a_solve, route_for_a_solve
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.core.errors import WrongState
from tripwright.domain.core.language import Language
from tripwright.domain.intake.facts_to_supply import facts_to_supply, for_a_city_with_no_guide
from tripwright.domain.intake.propose_route import region_of
from tripwright.domain.intercity.rides_in_town import place_of
from tripwright.domain.multi_city.current_facts import CurrentFacts
from tripwright.domain.multi_city.resolve_route import ResolvedRoute, rate_of, resolve_route
from tripwright.domain.multi_city.route_brief import RouteBrief
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import City, LocalPrices, LocatedCity
from tripwright.domain.places.names import name_key
from tripwright.domain.ports import Atlas
from tripwright.domain.request.clarifying_questions import questions_in_a_line
from tripwright.domain.request.defaults import with_defaults
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark
from tripwright.domain.trip.add_places_and_legs import lacks_places
from tripwright.domain.trip.trip import Supplies, Trip
from tripwright.domain.weather.risks import Risk
from tripwright.server.services.lookup_results import NO_LOOKUP, PlaceLookup, TripLookup

SUPPLY_PLACES = (
    "Call add_places with the city's sights (name, lat, lon, and hours and prices if known), then try again."
)
SUPPLY_WHAT_YOU_KNOW = (
    "Pass add_places what to_supply asks for, as far as you know it, and invent nothing; then call solve_itinerary."
)
ONLY_THE_NEXT_SOLVE = (
    "The saved plan is unchanged: it takes this in through preview_edit with change_requirement, "
    "or through solve_itinerary and select_candidate."
)


@dataclass(frozen=True)
class LoadedTrip:
    """A trip with all that a solve starts from."""

    trip: Trip
    supplies: Mapping[str, Supplies]
    """By each city's name in the request. So too `risks`."""
    atlas: Atlas
    lookup: TripLookup = NO_LOOKUP
    saved: tuple[VersionContent, datetime] | None = None
    """The active version, and the time now."""
    risks: Mapping[str, tuple[Risk, ...]] = field(default_factory=dict)

    def with_trip(self, trip: Trip) -> "LoadedTrip":
        """Itself if the trip is the same, so that nothing is resolved again."""
        return self if trip == self.trip else replace(self, trip=trip)

    @property
    def language(self) -> Language:
        return self.trip.stated.language or Language.EN

    @cached_property
    def known(self) -> dict[str, CurrentFacts]:
        return {
            name: facts_of_a_city(
                name,
                self.trip,
                self.supplies_of(name),
                self.language,
                self.atlas,
                self.lookup.of(name),
                self.risks.get(name, ()),
            )
            for name in self.trip.stated.cities or [""]
        }

    @property
    def facts(self) -> CurrentFacts:
        """Of the destination. So too `catalog`."""
        return self.known[self.trip.stated.destination or ""]

    @property
    def catalog(self) -> Catalog:
        return self.facts.catalog

    def supplies_of(self, city: str | None) -> Supplies:
        return self.supplies.get(city or "", Supplies())

    @property
    def catalogs(self) -> dict[str, Catalog]:
        """By each city's name, with prices in the trip's currency."""
        return {city: self._catalog_in(city) for city in self.trip.stated.cities}

    def _catalog_in(self, city: str) -> Catalog:
        facts = self.known[city]
        fields, _ = with_defaults(self.trip.stated, self.catalog.city, self.trip.reference_date)
        rate = rate_of(city, facts, fields)[0] if fields.is_a_route else None
        return facts.in_currency(fields.currency or "", rate).catalog

    @cached_property
    def resolved(self) -> ResolvedRequest | ResolvedRoute:
        stated = self.trip.stated
        resolved = resolve_route(stated, self.known) if stated.is_a_route else self.facts.resolve(stated)
        first = [*self.trip.open_questions, *self._questions_about_countries()]
        asked = {question.field for question in first}
        if region_of(stated, self.atlas.gazetteer) or self.lookup.of(stated.destination).country:
            asked |= {"timezone", "currency"}
        return replace(resolved, questions=[*first, *(q for q in resolved.questions if q.field not in asked)])

    def _questions_about_countries(self) -> list[Remark]:
        stated = self.trip.stated
        return [
            Remark(
                field="route" if stated.is_a_route else "destination",
                message=self.language.say(f"去{country}的哪座城市？", f"Which city in {country}?"),
            )
            for name in stated.cities
            if (country := self.lookup.of(name).country)
        ]

    @property
    def cities_that_lack_places(self) -> list[str]:
        stated = self.trip.stated
        if stated.is_a_route:
            stated = stated.model_copy(update={"events": None, "must_visit": None})
        cities = (name for name in stated.cities if not self.lookup.of(name).country)
        return [name for name in cities if lacks_places(stated, self.known[name].catalog)]

    @property
    def city_briefs(self) -> list[Brief]:
        """One for each city. Empty while there are questions, or a city has no places."""
        return self._briefs(with_returns=False)

    @property
    def stage_briefs(self) -> list[Brief]:
        """As `city_briefs`, with another for each return to a city."""
        return self._briefs(with_returns=True)

    def _briefs(self, *, with_returns: bool) -> list[Brief]:
        resolved = self.resolved
        if isinstance(resolved, ResolvedRoute):
            cities = resolved.route.cities if resolved.route else ()
            return [city.brief for city in cities if with_returns or not city.is_a_return]
        return [resolved.brief] if resolved.brief else []

    @property
    def to_supply(self) -> list[Remark]:
        """During an outage the service may still know a city that seems to lack places."""
        lacking = [] if self.lookup.failure else self.cities_that_lack_places
        return [*map(for_a_city_with_no_guide, lacking), *facts_to_supply(self.city_briefs)]

    @cached_property
    def brief(self) -> Brief | RouteBrief:
        """Raises WrongState while there are questions, or no places; ProviderUnavailable if an outage is why."""
        resolved = self.resolved
        brief = resolved.route if isinstance(resolved, ResolvedRoute) else resolved.brief
        if self.lookup.failure and brief is None:
            raise self.lookup.failure
        if questions := resolved.questions:
            remedy = "Answer through parse_requirement with this trip_id, or supply an unknown place with add_places."
            raise WrongState(f"The trip has open questions. {questions_in_a_line(questions)}", remedy)
        if brief is None:
            lacking = ", ".join(self.cities_that_lack_places) if self.trip.stated.is_a_route else "this city"
            raise WrongState(f"No places are known for {lacking}.", SUPPLY_PLACES)
        if self.saved is None:
            return brief
        if isinstance(brief, RouteBrief):
            return route_for_a_solve(brief, self.trip, *self.saved)
        return brief.with_fixed_parts(fixed_parts_for_a_solve(self.trip, *self.saved))

    @property
    def brief_for_offers(self) -> Brief | RouteBrief:
        """Without what only offers can settle: a word to avoid may be a hotel that is about to be offered."""
        stated = self.trip.stated.model_copy(update={"avoid": None})
        return self.with_trip(self.trip.model_copy(update={"stated": stated})).brief

    @property
    def fixed_parts(self) -> FixedParts:
        """The locks, on the days as a host sees them."""
        return fixed_by_locks(self.trip.locks, self.saved[0].plan) if self.saved else NOTHING_FIXED


def facts_of_a_city(
    name: str,
    trip: Trip,
    supplies: Supplies,
    language: Language,
    atlas: Atlas,
    found: PlaceLookup,
    risks: tuple[Risk, ...],
) -> CurrentFacts:
    city = city_named(name, trip.cities, atlas) or found.city
    prices = None if city else _prices_along_the_route(trip, atlas)
    catalog = catalog_of(city, supplies, language, atlas, found, prices)
    return CurrentFacts(catalog, supplies.legs, trip.reference_date, atlas.gazetteer, supplies.offers, risks)


def _prices_along_the_route(trip: Trip, atlas: Atlas) -> LocalPrices | None:
    """A town that is not known is taken to be in the country of the first city, and to share its prices."""
    first = city_named(trip.stated.destination or "", trip.cities, atlas)
    return first.prices if first and trip.stated.currency in (None, first.currency) else None


def catalog_of(
    city: City | None,
    supplies: Supplies,
    language: Language,
    atlas: Atlas,
    found: PlaceLookup,
    prices: LocalPrices | None = None,
) -> Catalog:
    guide = atlas.guide_for(city) if city else None
    places = [*found.places, *filter(None, map(place_of, supplies.offers.hotels))]
    return Catalog(
        city, guide, supplies.places, language, prices, found=places, gazetteer=atlas.gazetteer, network=found.network
    )


def city_of(stated: Fields, located: Iterable[LocatedCity], atlas: Atlas) -> City | None:
    return city_named(stated.destination or "", located, atlas)


def city_named(name: str, located: Iterable[LocatedCity], atlas: Atlas) -> City | None:
    return atlas.gazetteer.find(name) or next((city for city in located if city.city_id == name_key(name)), None)
