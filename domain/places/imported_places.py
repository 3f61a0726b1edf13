"""The user's own list of places for a city, joined to its guide."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low
from typing import NamedTuple

from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.coordinates import Datum, Point, Position, meters_between, to_wgs84
from tripwright.domain.places.names import name_key
from tripwright.domain.places.opening_hours import read_hours
from tripwright.domain.places.place import Place, PlaceKind
from tripwright.domain.places.same_place import KnownPlaces
from tripwright.domain.places.supplied_places import SuppliedPlace, corrected, new_place

_SOURCE = "import"

_MAX_METERS_FROM_CENTRE = 300_000
# Beside a guide, a place with no score is a favourite on a short list, and one of many on a long one.
_MAX_SHORT_LIST_ROWS, _SHORT_LIST_SCORE, _LONG_LIST_SCORE = 50, 78, 55
_MAX_ROWS_TO_TRY_AS_PINYIN = 200
# Columns are taken to be swapped if the rows are this far from the anchor, and swapping brings them this much nearer.
_SWAPPED_MIN_METERS, _SWAPPED_MIN_RATIO = 1_000_000, 3
_ONLY_TIMES = re.compile(r"[\d:：\s,~～—–至-]+|24/7")


class ImportedRow(NamedTuple):
    where: str
    """Its line or number in the file."""
    place: SuppliedPlace
    aliases: tuple[str, ...] = ()
    datum: Datum | None = None
    """Where the file says."""
    likely_kind: PlaceKind | None = None
    """What its name suggests, where nothing states its kind."""
    note: str | None = None
    has_its_own_kind: bool = True
    """Not so if its kind is only that of its layer or its list, in which a guide's sight may have a pin too."""


class RowNote(NamedTuple):
    where: str
    message: str


@dataclass
class ImportOutcome:
    places: dict[str, Place]
    """All the city's own places afterwards."""
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    added_kinds: Counter[PlaceKind] = field(default_factory=Counter)
    assumed_sights: int = 0
    kinds_from_names: int = 0
    faults: list[RowNote] = field(default_factory=list)
    notes: list[RowNote] = field(default_factory=list)


def join_to_guide(
    rows: Sequence[ImportedRow], catalog: Catalog, datum: Datum | None, anchor: Point | None, *, overwrite: bool
) -> ImportOutcome:
    """`catalog` has the guide and the earlier own places. `anchor` is somewhere in the city's part of the world.

    `datum` overrules what the rows say of theirs.
    """
    outcome = ImportOutcome({place.place_id: place for place in catalog.found})
    centre = _centre(rows, catalog, anchor)
    known_places = KnownPlaces(catalog, try_pinyin=len(rows) <= _MAX_ROWS_TO_TRY_AS_PINYIN)
    usual_score = _SHORT_LIST_SCORE if len(rows) <= _MAX_SHORT_LIST_ROWS else _LONG_LIST_SCORE
    first_rows: dict[str, ImportedRow] = {}
    for given in rows:
        row = given.place
        if row.lat is not None and row.lon is not None:
            if fault := _position_error(Position(row.lat, row.lon), centre):
                outcome.faults.append(RowNote(given.where, f"{row.name} {fault}"))
                continue
            lat, lon = to_wgs84(row.lat, row.lon, datum or given.datum or "wgs84")
            row = row.model_copy(update={"lat": lat, "lon": lon})
        sought = row if given.has_its_own_kind else row.model_copy(update={"kind": None})
        known = known_places.same_as(sought, given.aliases, row.kind or given.likely_kind)
        if known is None and row.lat is None:
            outcome.faults.append(RowNote(given.where, f"{row.name} has no position, and is not one known place"))
            continue
        if known is None:
            place = _new_from_row(row, given, usual_score if catalog.guide else None)
            _count_as_added(outcome, place, given)
        else:
            place = known
            if known.place_id not in first_rows:
                place = _updated_from_row(known, row, given.aliases, overwrite or known.is_own)
            if place == known:
                outcome.unchanged += 1
            else:
                outcome.updated += 1
        first = first_rows.setdefault(place.place_id, given)
        notes = _notes_on(given, first, known, None if known else known_places.sight_on_the_spot(place))
        outcome.notes += [RowNote(given.where, note) for note in notes]
        if place != known:
            outcome.places[place.place_id] = place
            known_places.put(place)
    return outcome


def _new_from_row(row: SuppliedPlace, given: ImportedRow, usual_score: int | None) -> Place:
    score = usual_score if row.score is None else row.score
    facts = {"source": _SOURCE, "kind": row.kind or given.likely_kind, "score": score}
    return new_place(row.model_copy(update=facts)).model_copy(update={"aliases": given.aliases})


def _count_as_added(outcome: ImportOutcome, place: Place, given: ImportedRow) -> None:
    outcome.added += 1
    outcome.added_kinds[place.kind] += 1
    if given.likely_kind:
        outcome.kinds_from_names += 1
    elif given.place.kind is None:
        outcome.assumed_sights += 1


def _notes_on(given: ImportedRow, first: ImportedRow, known: Place | None, neighbour: Place | None) -> list[str]:
    """All that was decided about a row and that its writer may not expect."""
    name, hours = given.place.name or "", given.place.hours
    notes = [f"{name} {given.note}"] if given.note else []
    if hours and read_hours(hours) is None:
        notes.append(f"the hours of {name} can't be read, and count as unknown")
    if known and name_key(name) not in map(name_key, known.names):
        notes.append(f"{name} is taken to be {known.name_en or known.name}")
    if first.place != given.place:
        notes.append(f"{name} is the same place as {first.where}, whose facts are used")
    if neighbour:
        other = neighbour.name_en or neighbour.name
        notes.append(f"{name} is added beside {other}; if they are one place, give it that name")
    return notes


def _centre(rows: Sequence[ImportedRow], catalog: Catalog, anchor: Point | None) -> Position | None:
    """The city's centre, or else the rows' median, with lat and lon swapped if only that is near the anchor."""
    if catalog.centre:
        return Position(*catalog.centre)
    given = [(row.place.lat, row.place.lon) for row in rows if row.place.lat is not None and row.place.lon is not None]
    if not given:
        return None
    middle = Position(*(median_low(column) for column in zip(*given, strict=True)))
    swapped = Position(middle.lon, middle.lat)
    if anchor and abs(swapped.lat) <= 90:
        too_far = max(_SWAPPED_MIN_METERS, _SWAPPED_MIN_RATIO * meters_between(swapped, anchor))
        if meters_between(middle, anchor) > too_far:
            return swapped
    return middle


def _position_error(at: Position, centre: Position | None) -> str | None:
    if centre is None or (meters := meters_between(at, centre)) <= _MAX_METERS_FROM_CENTRE:
        return None
    if meters_between(Position(at.lon, at.lat), centre) <= _MAX_METERS_FROM_CENTRE:
        return "has its latitude and longitude swapped"
    return f"is {meters / 1000:,.0f} km from the city"


def _updated_from_row(known: Place, row: SuppliedPlace, aliases: Sequence[str], overwrite: bool) -> Place:
    """Without `overwrite`, the guide keeps its position, its tags, more detailed hours, and a price against a zero."""
    kept = ["name"] if known.is_own else ["name", "kind"]
    if not overwrite:
        has_finer_hours = known.hours and (
            not row.hours or _ONLY_TIMES.fullmatch(row.hours) or not read_hours(row.hours)
        )
        kept += ["lat", "lon"]
        if known.tags:
            kept.append("tags")
        if has_finer_hours:
            kept.append("hours")
        if row.price == 0 and known.price:
            kept.append("price")
    stated = row.model_copy(update=dict.fromkeys(kept) | {"source": known.source})
    unchanged = {name: None for name, value in stated if name != "source" and value == getattr(known, name, None)}
    place = corrected(known, stated.model_copy(update=unchanged))
    keys = set(map(name_key, known.names))
    others = tuple(name for name in dict.fromkeys((row.name or "", *aliases)) if name_key(name) not in keys)
    return place.model_copy(update={"aliases": (*place.aliases, *others)})
