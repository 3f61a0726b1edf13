"""What the reader is told, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Literal

from tripwright.domain.core.language import Language
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import City, Gazetteer
from tripwright.domain.places.place import PlaceKind
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark

NameKind = PlaceKind | Literal["dish", "outing"]


@dataclass(frozen=True)
class ReaderContext:
    today: date
    language: Language
    """The language of assumptions and questions."""
    known: Fields
    """What is settled already, such as the month that a bare "2日" is in."""
    gazetteer: Gazetteer
    names: Callable[[City | None], Mapping[str, NameKind]]
    """Every name and alias of the places and dishes known for the trip, given its city."""


@dataclass(frozen=True)
class Reading:
    fields: Fields
    """Only what the text states."""
    assumptions: tuple[Remark, ...] = ()
    """Readings that the traveller should check, such as the date that "next Friday" was taken to be."""
    questions: tuple[Remark, ...] = ()
    """Contradictions within the text. The field that one is about is left out of `fields`."""
    unread: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()
    """The fields that the text takes back, as "no nap needed" does."""
    withdrawn_entries: tuple[tuple[str, str], ...] = ()
    """Each is a list's field, and the entry that the text takes back."""
    last_day_of_period: date | None = None
    """Where `start_date` stands for a month or a week, in which any start will do."""


def names_in(catalog: Catalog) -> dict[str, NameKind]:
    """A name that a dish shares with a restaurant is the dish's, and one that it shares with a sight is the sight's."""
    names: dict[str, NameKind] = dict.fromkeys(catalog.all_names(), "sight")
    names |= {name: "outing" for outing in catalog.outings for name in outing.names}
    names |= {name: "sight" for place in catalog.of_kind("sight") for name in place.names}
    names |= {name: place.kind for place in catalog.of_kind("restaurant", "station", "airport") for name in place.names}
    # A stadium with a time is where an event is, and would be misread as a visit.
    venues = {name for p in catalog.of_kind("sight") if p.only_if_asked and p.source == "guide" for name in p.names}
    names = {name: kind for name, kind in names.items() if name not in venues}
    for choice in catalog.choices:
        if all(catalog.places[place_id].kind == "restaurant" for place_id in choice.place_ids):
            names |= dict.fromkeys(choice.names, "restaurant")
    return names | {
        name: "dish" for dish in catalog.dishes for name in dish.names if names.get(name) not in ("sight", "outing")
    }
