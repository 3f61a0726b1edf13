"""Matching the places and legs of one call to a catalog: which known place each means, and whether they agree."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.language import Language
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.coordinates import Datum, meters_between, to_wgs84
from tripwright.domain.places.legs import SuppliedLeg
from tripwright.domain.places.name_index import is_own_name
from tripwright.domain.places.names import name_key, simplified_key
from tripwright.domain.places.place import TERMINUS_KINDS, VISIT_KINDS, Place, PlaceKind
from tripwright.domain.places.supplied_places import NOT_FACTS, SuppliedPlace, corrected, new_place

_SAME_PLACE_METERS = 1500
_SAME_SPOT_METERS = 300
_TOO_FAR_METERS = 1_000_000
# Two rows for one place may differ in these: they are how each row says which place it means.
_IDENTIFYING = {"name", "lat", "lon", "source"}


class Merge(NamedTuple):
    added: list[Place]
    updated: list[Place]
    in_order: list[Place]
    """Both, in the order of the rows."""


def merge_places(
    catalog: Catalog,
    rows: Sequence[SuppliedPlace] | Mapping[int, SuppliedPlace],
    datum: Datum,
    *,
    only_supplied: bool = False,
) -> Merge:
    """The places as they stand once the rows are laid over the catalog. They may come under their numbers in a call.

    With `only_supplied` the rows are all that will be planned, so each keeps its name and stands by itself.

    Raises:
        InvalidArgument: naming the first row that can't be used.
    """
    rows = rows if isinstance(rows, Mapping) else dict(enumerate(rows))
    _check_ids_differ(rows)
    merged: dict[str, Place] = {}
    new_by_name: dict[str, list[Place]] = {}
    stated: dict[tuple[str, str], tuple[int, object]] = {}
    for number, given in rows.items():
        row = _in_wgs84(given, datum, number)
        new = new_by_name.get(name_key(row.name or ""), [])
        if not new:
            row = _with_id_from_its_name(catalog, row)
        known = _matching_place(catalog, row, merged, new, only_supplied)
        if known:
            place = corrected(merged.get(known.place_id, known), row)
        else:
            place = _checked_new_place(row, number)
            new_by_name.setdefault(name_key(place.name), []).append(place)
        if only_supplied:
            place = _as_supplied(place, row, catalog)
        _check_near_the_city(catalog, place, number)
        _check_rows_agree(stated, place, row, number)
        merged[place.place_id] = _with_local_name(place, row, catalog)
    _check_parts(catalog, merged)
    merged = _without_hours_of_the_whole(catalog, merged)
    return Merge(
        [place for place in merged.values() if place.place_id not in catalog.places],
        [place for place in merged.values() if place.place_id in catalog.places],
        list(merged.values()),
    )


def resolve_legs(catalog: Catalog, legs: Sequence[SuppliedLeg]) -> list[SuppliedLeg]:
    """The legs with place ids at both ends. Of namesakes, the one that was supplied is meant."""

    def id_of(name: str) -> str:
        supplied = [place for place in catalog.matches(name) if place.place_id in catalog.supplied]
        is_settled = len(supplied) == 1 and is_own_name(name, supplied[0])
        return (supplied[0] if is_settled else catalog.find(name, ())).place_id

    return [leg.model_copy(update={"origin": id_of(leg.origin), "destination": id_of(leg.destination)}) for leg in legs]


def _check_ids_differ(rows: Mapping[int, SuppliedPlace]) -> None:
    first_with: dict[str, int] = {}
    for number, row in rows.items():
        if row.place_id and (first := first_with.setdefault(row.place_id, number)) != number:
            raise InvalidArgument(
                f'places[{first}] and places[{number}] have the same place_id, "{row.place_id}".',
                "Give each place its own id, or put all that is known of one place in one row.",
            )


def _check_rows_agree(
    stated: dict[tuple[str, str], tuple[int, object]], place: Place, row: SuppliedPlace, number: int
) -> None:
    """`stated` has the first row to give each fact of each place, and its value. This row's are added."""
    for fact, value in row.model_dump(exclude_none=True, exclude=NOT_FACTS | _IDENTIFYING).items():
        first, first_value = stated.setdefault((place.place_id, fact), (number, value))
        if value != first_value:
            raise InvalidArgument(
                f"places[{first}] and places[{number}] are both {place.name}, and differ in {fact}.",
                "Keep one of the two rows. If they are different places, give each its own name and place_id.",
            )


def _check_parts(catalog: Catalog, merged: dict[str, Place]) -> None:
    places = catalog.places | merged
    for part in places.values():
        if part.part_of and (part.part_of not in places or places[part.part_of].part_of):
            raise InvalidArgument(
                f'{part.name} is part_of "{part.part_of}", which is no known place_id or is itself a part.',
                "Give the place_id of the whole sight, from search_places or from this call, or leave part_of out.",
            )


def _check_near_the_city(catalog: Catalog, place: Place, number: int) -> None:
    if catalog.guide and (meters := meters_between(place, catalog.guide)) > _TOO_FAR_METERS:
        raise InvalidArgument(
            f"places[{number}] ({place.name}) is {meters / 1000:,.0f} km from the city.",
            "Check its lat and lon. Another city joins a trip through route.",
        )


def _without_hours_of_the_whole(catalog: Catalog, merged: dict[str, Place]) -> dict[str, Place]:
    """search_places shows a part with its whole's hours. Handed back, they are not hours of its own."""
    places = catalog.places | merged

    def is_a_copy(part: Place) -> bool:
        wholes = (known.get(part.part_of or "") for known in (catalog.places, places))
        return any(whole and whole.hours == part.hours for whole in wholes)

    return {
        key: place.model_copy(update={"hours": None}) if is_a_copy(place) else place for key, place in merged.items()
    }


def _in_wgs84(row: SuppliedPlace, datum: Datum, number: int) -> SuppliedPlace:
    if row.lat is None and row.lon is None:
        return row
    if row.lat is None or row.lon is None:
        raise InvalidArgument(f"places[{number}] has only one of lat and lon.", "Give both.")
    return row.model_copy(update=dict(zip(("lat", "lon"), to_wgs84(row.lat, row.lon, datum), strict=True)))


def _matching_place(
    catalog: Catalog, row: SuppliedPlace, merged: dict[str, Place], new: list[Place], only_supplied: bool
) -> Place | None:
    """The place that the row corrects. A namesake elsewhere is another place only if the row says so."""
    if row.place_id and (by_id := merged.get(row.place_id) or catalog.places.get(row.place_id)):
        return by_id
    if not row.name:
        return None
    known = _namesakes(catalog, row.name, row.kind)
    if row.lat is None or row.lon is None:
        if len(known) > 1:
            return catalog.find(row.name, [row.kind] if row.kind else VISIT_KINDS)
        return next(iter(known + new), None)
    if row.for_wish:
        # What is done at a place is often among its aliases, and is no correction of it.
        known = [place for place in known if is_own_name(row.name, place)]
    if row.place_id:
        known = [place for place in known if place.place_id not in catalog.supplied]
        new = []
    if only_supplied and not row.kind:
        known = [place for place in known if place.kind != "lodging" or place.place_id in catalog.supplied]
    here = new_place(row)
    # An alias may be something that is done there, such as a boat ride, which starts somewhere else.
    by_own_name = any(is_own_name(row.name, place) for place in known + new)
    reach = _SAME_PLACE_METERS if by_own_name or not only_supplied else _SAME_SPOT_METERS
    near = [place for place in known + new if meters_between(place, here) <= reach]
    is_moved = by_own_name and len(known) == 1 and not row.place_id and known[0].place_id not in merged
    return min(near or (known if is_moved else []), key=lambda place: meters_between(place, here), default=None)


def _namesakes(catalog: Catalog, name: str, kind: PlaceKind | None) -> list[Place]:
    """A sight comes before the hotel area that is named after it."""
    found = catalog.exact_matches(name, [kind] if kind else (*VISIT_KINDS, *TERMINUS_KINDS))
    key = simplified_key(name)
    spelt_so = [place for place in found if key in map(simplified_key, place.names)]
    return [place for place in spelt_so if kind in (None, place.kind)]


def _with_id_from_its_name(catalog: Catalog, row: SuppliedPlace) -> SuppliedPlace:
    """A row with no id or position can only be a correction, so it may name its place as any other tool would."""
    if row.place_id or row.lat is not None or not row.name:
        return row
    if _namesakes(catalog, row.name, row.kind) or catalog.tagged(row.name):
        return row
    found = [place for place in catalog.meant_by(row.name) if row.kind in (None, place.kind)]
    return row.model_copy(update={"place_id": found[0].place_id, "name": None}) if len(found) == 1 else row


def _as_supplied(place: Place, row: SuppliedPlace, catalog: Catalog) -> Place:
    """Under the row's name, and no longer a part of a sight that was not supplied."""
    if row.name and not is_own_name(row.name, place):
        aliases = tuple(name for name in place.names if name != row.name)
        place = place.model_copy(update={"name": row.name, "name_en": None, "aliases": aliases})
    if place.part_of in catalog.places and place.part_of not in catalog.supplied and not row.part_of:
        place = place.model_copy(update={"part_of": None, "hours": place.hours or catalog.whole(place).hours})
    return place


def _with_local_name(place: Place, row: SuppliedPlace, catalog: Catalog) -> Place:
    language = catalog.language
    if row.local_name in (None, catalog.local_name_of(place)):
        return place
    place = place.model_copy(update={"local_name": row.local_name})
    if row.local_name in place.names:
        return place
    if language is Language.EN and not place.name_en:
        names = {"name": row.local_name, "name_en": place.name_in(language), "aliases": (*place.aliases, place.name)}
        return place.model_copy(update=names)
    return place.model_copy(update={"aliases": (*place.aliases, row.local_name)})


def _checked_new_place(row: SuppliedPlace, number: int) -> Place:
    if not row.name or row.lat is None:
        raise InvalidArgument(
            f"places[{number}] ({row.name or row.place_id}) is not a known place, so it needs name, lat and lon.",
            "Give all three, or use the id or name of a place from search_places.",
        )
    return new_place(row)
