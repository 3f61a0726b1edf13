"""What one stop costs the party: tickets with their concessions, and meals."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from tripwright.domain.core.language import Language
from tripwright.domain.core.money import ZERO, rounded, total
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import LocalPrices
from tripwright.domain.places.place import SENIOR_AGE, Concessions, Place
from tripwright.domain.request.field_types import Meal
from tripwright.domain.request.requirement import Requirement

# Of the price of the city's typical meal.
_SHARE_OF_A_THRIFTY_MEAL, _SHARE_OF_A_BREAKFAST = Decimal("0.5"), Decimal("0.4")


class Charge(NamedTuple):
    """None is unknown."""

    tickets: Decimal | None = ZERO
    meals: Decimal | None = ZERO
    meals_estimated: bool = False

    @property
    def amount(self) -> Decimal | None:
        """The sum of the known parts; None if that is zero and a part is unknown."""
        known = total((self.tickets, self.meals))
        return None if not known and None in (self.tickets, self.meals) else known


class Tariff:
    def __init__(self, requirement: Requirement, catalog: Catalog) -> None:
        self._requirement = requirement
        self.prices = _local_prices(requirement, catalog)
        self._bought = [
            (visit, {place.place_id for place in catalog.find_any(visit.place)})
            for visit in requirement.must_visit or ()
            if visit.place and visit.cost is not None
        ]
        self._party_prices: dict[tuple[Decimal, Concessions | None], Decimal] = {}

    def charge(self, place: Place | None, day: date, meals: Sequence[Meal] = ()) -> Charge:
        """For a stop that includes those meals. With no place, it is a meal nearby."""
        if place and place.kind == "restaurant":
            if place.price is not None:
                return Charge(meals=place.price * self._requirement.travelers * max(1, len(meals)))
            return Charge(meals=self._typical_meals(meals or ("lunch",)), meals_estimated=True)
        tickets = self._tickets(place, day) if place and place.kind == "sight" else ZERO
        return Charge(tickets, self._typical_meals(meals), True) if meals else Charge(tickets)

    def _typical_meals(self, meals: Sequence[Meal]) -> Decimal | None:
        if self.prices.meal is None:
            return None
        price = self.prices.meal
        if self._requirement.spending == "thrifty" and not _states_a_meals_price(self._requirement):
            price = rounded(price * _SHARE_OF_A_THRIFTY_MEAL)
        each = (rounded(price * _SHARE_OF_A_BREAKFAST) if meal == "breakfast" else price for meal in meals)
        return total(each) * self._requirement.travelers

    def _tickets(self, place: Place, day: date) -> Decimal | None:
        if paid := [visit.cost for visit, ids in self._bought if place.place_id in ids and visit.date in (None, day)]:
            return total(paid)
        price = place.price_on(day)
        if price is None:
            return None
        key = price, place.concessions
        if key not in self._party_prices:
            self._party_prices[key] = self._for_the_party(price, place.concessions or Concessions())
        return self._party_prices[key]

    def _for_the_party(self, price: Decimal, concessions: Concessions) -> Decimal:
        shares = _shares(self._requirement, concessions)
        return total(count * (price if share is None else rounded(price * share)) for count, share in shares)


def counts_as_eu_citizens(party: Requirement) -> bool:
    """Where it was not said, a party that speaks Chinese is taken not to be, and any other to be."""
    return party.language is not Language.ZH if party.eu_citizens is None else party.eu_citizens


def _shares(party: Requirement, concessions: Concessions) -> Iterator[tuple[int, Decimal | None]]:
    """How many pay which share of the price. None is the whole."""
    children, ages = party.children or 0, party.ages or ()
    free = sum(age < (concessions.free_under or 0) for age in party.child_ages or ())
    seniors_of_unknown_age = max(0, (party.seniors or 0) - sum(age >= SENIOR_AGE for age in ages))
    yield children - free, concessions.child
    yield seniors_of_unknown_age, concessions.senior
    yield from ((1, _share_of_an_adult(age, party, concessions)) for age in ages)
    yield max(0, party.travelers - children - seniors_of_unknown_age - len(ages)), None


def _share_of_an_adult(age: int, party: Requirement, concessions: Concessions) -> Decimal | None:
    if age < (concessions.free_under or 0) or (concessions.free_from and age >= concessions.free_from):
        return ZERO
    if age >= concessions.senior_from:
        return concessions.senior
    if age < concessions.youth_under and (concessions.youth_of is None or counts_as_eu_citizens(party)):
        return concessions.youth
    return None


def _states_a_meals_price(requirement: Requirement) -> bool:
    return requirement.typical_costs is not None and requirement.typical_costs.meal is not None


def _local_prices(requirement: Requirement, catalog: Catalog) -> LocalPrices:
    """The traveller's own figures, over the guide's, over the country's."""
    is_in_its_currency = catalog.guide or not catalog.city or catalog.city.currency == requirement.currency
    prices = catalog.prices if is_in_its_currency else LocalPrices()
    stated = requirement.typical_costs.model_dump(exclude_none=True) if requirement.typical_costs else {}
    if "transit" in stated:
        stated["transit_per_km"] = ZERO
    return prices.model_copy(update=stated)
