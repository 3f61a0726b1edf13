"""Whether a trip's cities know a name, and whether two names or tags mean the same places there."""

from collections.abc import Iterable, Sequence

from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.tags import tag_for


def knows(catalog: Catalog, name: str) -> bool:
    return bool(catalog.matches(name) or catalog.named(name))


def overlaps(name: str, others: Iterable[str], catalogs: Sequence[Catalog]) -> bool:
    """Whether the name or tag has a place in common with any of the others."""
    return any(_meanings(name, catalogs) & _meanings(other, catalogs) for other in others)


def is_covered(name: str, others: Iterable[str], catalogs: Sequence[Catalog]) -> bool:
    """Whether the others take in all that the name means. One section of the Great Wall leaves the rest."""
    covered = {meaning for other in others for meaning in _meanings(other, catalogs)}
    places = _place_ids(name, catalogs)
    return tag_for(name) in covered or (bool(places) and places <= covered)


def _meanings(word: str, catalogs: Sequence[Catalog]) -> set[str]:
    return {tag_for(word), *_place_ids(word, catalogs)}


def _place_ids(word: str, catalogs: Sequence[Catalog]) -> set[str]:
    return {catalog.whole(place).place_id for catalog in catalogs for place in catalog.meant_by(word)}
