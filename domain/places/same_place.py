"""Whether a row of someone's list is a place that is already known. The nearer they are, the looser the name may be."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from tripwright.domain.core.language import HAN
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.coordinates import Point, Position, meters_between
from tripwright.domain.places.names import simplified, simplified_key, sounds_like, words_key
from tripwright.domain.places.place import Place, PlaceKind
from tripwright.domain.places.supplied_places import SuppliedPlace
from tripwright.domain.places.tags import CATEGORIES, known_tag
from tripwright.domain.places.usual_names import usual_keys

_NAMESAKE_METERS, _LARGE_SITE_METERS = 2000, 6000
_NEIGHBOUR_METERS, _NEXT_DOOR_METERS, _SAME_SPOT_METERS = 400, 150, 40
_LARGE_SITE_VISIT_MINUTES = 120
_STRIP_DEGREES = 0.004  # of latitude: just over _NEIGHBOUR_METERS
_MIN_SIMILARITY = 80  # of 100: Colosseo and Colosseum have 82
_MIN_LATIN_KEY, _MIN_CHINESE_KEY = 5, 3
_LONGEST_ADDED_WORD = 6
_SIGHTS_TO_EAT_AT = frozenset({"market", "food", "street", "old_town", "tea"})
_SECOND_NAME = re.compile(r"\s*[(（].*[)）]\s*$")
_WHOLE_BEFORE_A_PART = re.compile(rf".*{HAN}\s*[-—·•]\s*(?={HAN})")


def _strip_of(at: Point) -> int:
    return math.floor(at.lat / _STRIP_DEGREES)


class KnownPlaces:
    """Indexed by name and by strip of latitude, so that a row costs the same however many there are."""

    def __init__(self, catalog: Catalog, *, try_pinyin: bool) -> None:
        self._try_pinyin = try_pinyin
        self._city_keys = [simplified_key(name) for name in (catalog.city.names if catalog.city else ())]
        self._places: dict[str, Place] = {}
        self._own_by_name: defaultdict[str, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._guide_by_name: defaultdict[str, list[str]] = defaultdict(list)
        self._guide_by_strip: defaultdict[int, list[str]] = defaultdict(list)
        self._guide_keys: dict[str, set[str]] = {}
        for place in catalog.places.values():
            self.put(place)

    def put(self, place: Place) -> None:
        """A place stays indexed as it first was, so that a loose match does not lead to looser ones."""
        place_id, is_new = place.place_id, place.place_id not in self._places
        self._places[place_id] = place
        if not is_new:
            return
        if place.is_own:
            self._own_by_name[simplified_key(place.name)][_strip_of(place)].append(place_id)
            return
        self._guide_keys[place_id] = set(map(simplified_key, place.names))
        self._guide_by_strip[_strip_of(place)].append(place_id)
        for key in {*self._guide_keys[place_id], *map(words_key, place.names)}:
            self._guide_by_name[key].append(place_id)

    def same_as(self, row: SuppliedPlace, aliases: Sequence[str], likely_kind: PlaceKind | None) -> Place | None:
        name, kind = row.name or "", row.kind or likely_kind or "sight"
        namesakes = self._namesakes(row, aliases, likely_kind)
        if row.lat is None or row.lon is None:
            own = [self._places[i] for ids in self._own_by_name.get(simplified_key(name), {}).values() for i in ids[:2]]
            found = [place for place in own if _may_be(row.kind, place)] + namesakes
            # An area to stay in often has the name of its sight.
            found = [place for place in found if place.kind == kind] or found
            return found[0] if len(found) == 1 else None
        here = Position(row.lat, row.lon)
        candidates = (
            self._own_nearby(name, row.kind or likely_kind, here)
            or [place for place in namesakes if meters_between(place, here) <= _namesake_meters(place)]
            or list(self._named_alike_nearby(name, kind, here))
        )
        return min(candidates, key=lambda place: (place.kind != kind, meters_between(place, here)), default=None)

    def sight_on_the_spot(self, new: Place) -> Place | None:
        """The guide's sight that a new one may be under quite another name."""
        near = (place for place, meters in self._guide_nearby(new) if meters <= _SAME_SPOT_METERS)
        return next((place for place in near if place.kind == new.kind == "sight"), None)

    def _own_nearby(self, name: str, kind: PlaceKind | None, here: Position) -> list[Place]:
        """Branches of one chain share a name, and are different places. Next door, a kind is corrected."""
        strips, strip = self._own_by_name.get(simplified_key(name)), _strip_of(here)
        if not strips:
            return []
        places = (self._places[i] for near in (strip - 1, strip, strip + 1) for i in strips.get(near, ()))
        return [
            place
            for place in places
            if meters_between(place, here) <= (_NEIGHBOUR_METERS if kind in (None, place.kind) else _NEXT_DOOR_METERS)
        ]

    def _namesakes(self, row: SuppliedPlace, aliases: Sequence[str], likely_kind: PlaceKind | None) -> list[Place]:
        """The guide's places that have the row's name, or else that name without what people add to one."""
        name = row.name or ""
        if exact := self._called(simplified_key(name), row.kind):
            return exact
        kind = row.kind or likely_kind
        bare = simplified(_WHOLE_BEFORE_A_PART.sub("", _SECOND_NAME.sub("", name)))
        for key in (words_key(name), *usual_keys(bare, self._city_keys), *map(simplified_key, aliases)):
            if found := self._called(key, kind):
                return found
        start, _, last_word = name.rpartition(" ")
        if start and (
            found := [p for p in self._called(simplified_key(start), kind) if known_tag(last_word) in p.tags]
        ):
            return found
        if self._try_pinyin and name.isascii() and not known_tag(name):
            sounding = (i for i, keys in self._guide_keys.items() if any(sounds_like(name, key) for key in keys))
            return [self._places[i] for i in sounding if _may_be(kind, self._places[i])]
        return []

    def _called(self, key: str, kind: PlaceKind | None) -> list[Place]:
        return [self._places[i] for i in self._guide_by_name.get(key, ()) if _may_be(kind, self._places[i])]

    def _guide_nearby(self, here: Point) -> Iterator[tuple[Place, float]]:
        strip = _strip_of(here)
        width = _STRIP_DEGREES / math.cos(math.radians(here.lat))
        for near in (strip - 1, strip, strip + 1):
            for place in (self._places[i] for i in self._guide_by_strip.get(near, ())):
                if abs(place.lon - here.lon) < width and (meters := meters_between(place, here)) <= _NEIGHBOUR_METERS:
                    yield place, meters

    def _named_alike_nearby(self, name: str, kind: PlaceKind, here: Position) -> Iterator[Place]:
        """灵隐飞来峰 is 飞来峰. The guide's lodgings are areas, which no hotel is."""
        key, category = simplified_key(name), known_tag(name.rpartition(" ")[2])
        for place, meters in self._guide_nearby(here):
            if place.kind != kind or kind == "lodging":
                continue
            keys = [known for known in self._guide_keys[place.place_id] if _is_distinctive(known)]
            is_another_sort = category in CATEGORIES and category not in place.tags
            is_next_door = meters <= _NEXT_DOOR_METERS and not is_another_sort
            if any(_has_a_word_before(key, known) or (is_next_door and _are_alike(key, known)) for known in keys):
                yield place


def _may_be(kind: PlaceKind | None, place: Place) -> bool:
    """A food market is on one person's list of sights and on another's list of places to eat."""
    if kind == "restaurant" and place.kind == "sight":
        return not _SIGHTS_TO_EAT_AT.isdisjoint(place.tags)
    return kind in (None, place.kind) or (kind, place.kind) == ("sight", "restaurant")


def _namesake_meters(place: Place) -> int:
    return _LARGE_SITE_METERS if place.usual_minutes >= _LARGE_SITE_VISIT_MINUTES else _NAMESAKE_METERS


def _is_distinctive(key: str) -> bool:
    return len(key) >= (_MIN_LATIN_KEY if key.isascii() else _MIN_CHINESE_KEY)


def _has_a_word_before(key: str, known: str) -> bool:
    """More than a word makes it something named after the place, as "Pullman Paris Tour Eiffel" is."""
    return key.endswith(known) and len(key) - len(known) <= _LONGEST_ADDED_WORD


def _are_alike(key: str, known: str) -> bool:
    return known in key or (_is_distinctive(key) and key in known) or fuzz.ratio(key, known) >= _MIN_SIMILARITY
