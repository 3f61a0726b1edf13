"""A supplied place that is one of the guide's under another name, or something done there. A trip takes one of them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tripwright.domain.core.language import HAN
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.names import simplified
from tripwright.domain.places.place import VISIT_KINDS, Place, PlaceSet

_SAME_SITE_METERS, _SAME_SITE_DEGREES = 250, 0.003
_WORD = re.compile(rf"{HAN}|(?:(?!{HAN})\w)+")


def stand_ins(supplied: Iterable[Place], in_the_guide: Sequence[Place]) -> Iterator[PlaceSet]:
    """Each with the supplied place first."""
    known = {place.place_id: place for place in in_the_guide if place.kind in VISIT_KINDS}
    for own in (place for place in supplied if place.kind in VISIT_KINDS and place.place_id not in known):
        near = (p for p in known.values() if p.kind == own.kind and abs(p.lat - own.lat) < _SAME_SITE_DEGREES)
        if same := [p.place_id for p in near if meters_between(p, own) <= _SAME_SITE_METERS and _is_alike(own, p)]:
            yield PlaceSet(name=own.name, place_ids=(own.place_id, *same))


def _is_alike(own: Place, known: Place) -> bool:
    """One name has all the words of the other, in any order, or the supplied name has all those of an alias."""
    words = _words(own.name)
    others = (_words(name) for name in (known.name, known.name_en) if name)
    has_an_alias = any(_words(alias) <= words for alias in known.aliases)
    return has_an_alias or any(words <= other or other <= words for other in others)


def _words(name: str) -> set[str]:
    """Each Chinese character counts as one."""
    return set(_WORD.findall(simplified(name).casefold()))
