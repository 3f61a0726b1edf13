"""Clearing what belonged to the cities that a trip has lost."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tripwright.domain.core.base_model import Json, Model
from tripwright.domain.core.language import Language
from tripwright.domain.intake.propose_route import region_of
from tripwright.domain.intake.same_places import knows
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import City, Gazetteer
from tripwright.domain.request.city_key import key_of_city
from tripwright.domain.request.field_types import TRIP_ENDS
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.patch import clear_fields
from tripwright.domain.request.remarks import Remark

_CITY_SPECIFIC_FIELDS = (
    *("timezone", "currency", "exchange_rate", "typical_costs"),
    *("arrival", "departure", "lodging", "must_visit", "events", "seen", "revisit", "closed", "jet_lag"),
)
_PRICED_FIELDS = ("arrival", "departure", "lodging", "hotel", "must_visit", "events")
_PRICES = ("cost", "price_per_night", "max_price")


@dataclass(frozen=True)
class _Cities:
    gone: dict[str, Catalog]
    """By the city's key."""
    kept: Sequence[Catalog]
    gazetteer: Gazetteer

    def has_lost(self, *names: str | None, city: str | None = None) -> bool:
        """Whether the city is gone or, with no city, whether only those that are gone know the names."""
        if city:
            return key_of_city(city, self.gazetteer) in self.gone
        given = [name for name in names if name]
        is_known = any(knows(catalog, name) for catalog in self.gone.values() for name in given)
        return is_known and not any(knows(catalog, name) for catalog in self.kept for name in given)


def invalidate_for_new_cities(
    before: Fields,
    said: Fields,
    gazetteer: Gazetteer,
    catalog_for: Callable[[City | None], Catalog],
    language: Language,
) -> tuple[Fields, list[Remark]]:
    """`before`, less what no longer applies. `said` is what was just said, with the cities that the trip now has."""
    old, new = _stops(before, gazetteer), _stops(said, gazetteer)
    if not old or not new or old == new:
        return before, []
    first_was, first_is = (gazetteer.by_id.get(keys[0]) for keys in (old, new))
    if set(old).isdisjoint(new):
        return _invalidate_for_another_destination(before, said, first_was, first_is, language)
    cities = _Cities(
        {key: catalog_for(gazetteer.by_id.get(key)) for key in old if key not in new},
        [catalog_for(gazetteer.by_id.get(key)) for key in new],
        gazetteer,
    )
    left = _entries_left(before, cities)
    is_region = region_of(before, gazetteer) is not None
    any_order = before.any_order if said.any_order is None else said.any_order
    for side, index in zip(TRIP_ENDS, (0, -1), strict=True):
        transfer = getattr(before, side)
        has_moved = old[index] != new[index] and not is_region and not (any_order and said.route)
        if transfer and (has_moved or cities.has_lost(transfer.place)):
            left[side] = None
    if old[0] != new[0] and not is_region:
        left |= dict.fromkeys(("timezone", "currency", "typical_costs"))
    kept = before.model_copy(update=left)
    notes = []
    lost = [
        field
        for field in left
        if getattr(before, field) and left[field] != getattr(before, field)
        if getattr(said, field) is None
    ]
    if names := language.join(lost, most=len(lost)):
        zh = f"路线变了，{names} 里不再适用的内容已去掉。"
        en = f"With the new route, what no longer applies was removed from: {names}."
        notes.append(Remark(field="route", message=language.say(zh, en)))
    old_currency = before.currency or (first_was and first_was.currency)
    if old_currency != (said.currency or kept.currency or (first_is and first_is.currency)):
        kept, repriced = _without_prices(kept, language)
        kept = _with_the_budgets_currency(kept, before, said, first_was, first_is)
        notes += repriced
    return kept, notes


def _invalidate_for_another_destination(
    before: Fields, said: Fields, old: City | None, new: City | None, language: Language
) -> tuple[Fields, list[Remark]]:
    """For a trip that keeps none of its cities. A budget keeps its currency: 5,000 yuan do not become 5,000 yen."""
    new_currency = said.currency or (new and new.currency)
    is_same_money = (before.currency or (old and old.currency)) == new_currency
    keeps_rate = is_same_money and said.budget_currency in (None, before.budget_currency)
    cleared = [field for field in _CITY_SPECIFIC_FIELDS if not (field == "exchange_rate" and keeps_rate)]
    portable = _wishes_for_any_city(before)
    kept = clear_fields(before, cleared).model_copy(update=portable)
    notes = []
    lost = [field for field in cleared if getattr(before, field) and getattr(said, field) is None]
    lost += [field for field, rest in portable.items() if rest != (getattr(before, field) or None)]
    if names := language.join(lost, most=len(lost)):
        zh, en = f"换了城市，原来的 {names} 不再适用。", f"With a new city, these no longer apply: {names}."
        notes.append(Remark(field="destination", message=language.say(zh, en)))
    return _with_the_budgets_currency(kept, before, said, old, new), notes


def _with_the_budgets_currency(
    kept: Fields, before: Fields, said: Fields, old: City | None, new: City | None
) -> Fields:
    """`kept`, with the currency that its budget had while `old` was the first city."""
    old_currency = before.budget_currency or before.currency or (old and old.currency)
    has_money = (before.budget is not None and said.budget is None) or (before.budget_caps and not said.budget_caps)
    if has_money and old_currency != (said.currency or (new and new.currency)):
        return kept.model_copy(update={"budget_currency": old_currency})
    return kept


def _wishes_for_any_city(stated: Fields) -> Json:
    """The themes, meal wishes and demands of a hotel that name none of the old city's places, dishes and prices."""
    themes = tuple(
        theme.model_copy(update={"places": None}) for theme in stated.themes or () if theme.tags or not theme.places
    )
    meal_wishes = tuple(wish for wish in stated.meal_wishes or () if not (wish.place or wish.dish))
    hotel = stated.hotel and stated.hotel.model_copy(
        update=dict.fromkeys(("near", "within_meters", "any_of", "max_price"))
    )
    return {
        "hotel": hotel if hotel and hotel.to_json() else None,
        "themes": themes or None,
        "meal_wishes": meal_wishes or None,
    }


def _stops(fields: Fields, gazetteer: Gazetteer) -> list[str]:
    """The keys of the cities in their order. A region stands for all of its own."""
    if region := region_of(fields, gazetteer):
        return [city.city_id for city in region.cities]
    return [key_of_city(name, gazetteer) for name in [entry.city for entry in fields.route or ()] or fields.cities]


def _entries_left(stated: Fields, cities: _Cities) -> Json:
    lost = cities.has_lost

    def is_a_lost_dish(name: str | None) -> bool:
        here, there = ([c.dish_named(name or "") for c in group] for group in (cities.kept, cities.gone.values()))
        return any(there) and not any(here)

    themes = [
        theme.model_copy(update={"places": places or None})
        for theme in stated.themes or ()
        if (places := tuple(name for name in theme.places or () if not lost(name))) or theme.tags or not theme.places
    ]
    lists: dict[str, Sequence[object]] = {
        "must_visit": [w for w in stated.must_visit or () if not lost(w.place, *w.any_of or (), city=w.city)],
        "events": [event for event in stated.events or () if not lost(event.place, city=event.city)],
        "lodging": [stay for stay in stated.lodging or () if not lost(stay.place, stay.near, city=stay.city)],
        "seen": [name for name in stated.seen or () if not lost(name)],
        "revisit": [name for name in stated.revisit or () if not lost(name)],
        "closed": [closure for closure in stated.closed or () if not lost(closure.place)],
        "meal_wishes": [w for w in stated.meal_wishes or () if not (lost(w.place) or is_a_lost_dish(w.dish))],
        "themes": themes,
    }
    left: Json = {field: tuple(entries) or None for field, entries in lists.items() if getattr(stated, field)}
    if (hotel := stated.hotel) and lost(hotel.near, *hotel.any_of or ()):
        hotel = hotel.model_copy(update=dict.fromkeys(("near", "within_meters", "any_of")))
        left["hotel"] = hotel if hotel.to_json() else None
    return left


def _without_prices(stated: Fields, language: Language) -> tuple[Fields, list[Remark]]:
    """Prices are in the currency of the first city, so they mean nothing once that has changed."""

    def unpriced(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(unpriced, value))
        if isinstance(value, Model):
            return value.model_copy(update={name: None for name, _ in value if name in _PRICES})
        return value

    left = {field: unpriced(getattr(stated, field)) for field in _PRICED_FIELDS} | {"exchange_rate": None}
    names = language.join(field for field, value in left.items() if value != getattr(stated, field))
    zh = f"行程的货币随第一座城市变了，{names} 里的金额已去掉。"
    en = f"The trip's currency changed with its first city, so the amounts were removed from: {names}."
    return stated.model_copy(update=left), [Remark(field="route", message=language.say(zh, en))] if names else []
