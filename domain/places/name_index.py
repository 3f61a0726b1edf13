"""Indexes of the names of a catalog's places, so that finding one name never scans them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tripwright.domain.places.name_words import beginnings_of, spelling_of, terminus_stem
from tripwright.domain.places.names import keys_of, name_key, readings_of, simplified, simplified_key, words_key
from tripwright.domain.places.place import TERMINUS_KINDS, Place
from tripwright.domain.places.tags import known_tag

_LONGEST_SYLLABLE = 6
_FEWEST_CHARACTERS_IN_PINYIN = 2


class Continuation(NamedTuple):
    """A place, and what follows a beginning in one of its names."""

    place: Place
    rest: str


def each_once(places: Iterable[Place]) -> list[Place]:
    return list({place.place_id: place for place in places}.values())


def is_own_name(name: str, place: Place) -> bool:
    """Whether it is the place's name in either language, and not merely an alias."""
    own = (place.name, place.name_en or place.name)
    return simplified_key(name) in map(simplified_key, own)


class NameIndex:
    """Each index is built when it is first needed. Results are in the order of `places`."""

    def __init__(self, places: Iterable[Place], city_names: Sequence[str]) -> None:
        self._places = tuple(places)
        self.city_keys = tuple(map(name_key, city_names))

    def exactly(self, name: str) -> list[Place]:
        """The places with this name or alias, whatever its case, punctuation, word order or script."""
        return self.by_key.get(name_key(name)) or self.by_key.get(words_key(name)) or self.in_another_script(name)

    def with_key(self, key: str) -> list[Place]:
        """In simplified or traditional characters."""
        if key in self.by_key or key.isascii():
            return self.by_key.get(key, [])
        return self._by_simplified.get(simplified(key), [])

    def in_another_script(self, name: str) -> list[Place]:
        """Pinyin, or traditional for simplified characters and the other way round."""
        key = name_key(name)
        if not key.isascii():
            return self.with_key(key)
        if known_tag(name) or not self._chinese_keys:
            return []
        keys = sorted(self._keys_read_as(key), key=self._chinese_keys.__getitem__)
        return each_once(place for each in keys for place in self.by_key[each])

    def beginning_with(self, name: str) -> list[Continuation]:
        return self._by_beginning.get(simplified_key(name), [])

    def sights_with_the_words(self, name: str) -> list[Place]:
        """Those of which it holds one whole name, and otherwise only words of their other names."""
        words = spelling_of(name)
        rarest = min((self._sights_by_word.get(word, []) for word in sorted(words)), key=len, default=[])

        def fits(place: Place) -> bool:
            spellings = [spelling for spelling in map(spelling_of, place.names) if spelling]
            return any(spelling <= words for spelling in spellings) and words <= frozenset().union(*spellings)

        return list(filter(fits, rarest))

    def termini_called(self, name: str) -> list[Place]:
        """The stations and airports of this name, once the city and words such as "station" are left out of both."""
        stem = terminus_stem(name, self.city_keys)
        return each_once(self._by_terminus_stem.get(stem, [])) if stem else []

    @cached_property
    def by_key(self) -> dict[str, list[Place]]:
        index = defaultdict(list)
        for place in self._places:
            for key in dict.fromkeys(key for name in place.names for key in keys_of(name)):
                index[key].append(place)
        return dict(index)

    def _keys_read_as(self, pinyin: str) -> Iterator[str]:
        """Spells the pinyin out a syllable at a time, following only characters that some name goes on with."""
        spelt: defaultdict[int, set[str]] = defaultdict(set, {0: {""}})
        for start in range(len(pinyin)):
            for beginning in spelt[start]:
                for end in range(start + 1, min(start + _LONGEST_SYLLABLE, len(pinyin)) + 1):
                    longer = (beginning + character for character in self._by_reading.get(pinyin[start:end], ()))
                    spelt[end].update(self._chinese_prefixes.intersection(longer))
        return (key for key in spelt[len(pinyin)] if key in self._chinese_keys)

    @cached_property
    def _chinese_keys(self) -> dict[str, int]:
        """Each with its position."""
        keys = (key for key in self.by_key if not key.isascii() and " " not in key)
        return {key: at for at, key in enumerate(keys) if len(key) >= _FEWEST_CHARACTERS_IN_PINYIN}

    @cached_property
    def _chinese_prefixes(self) -> set[str]:
        return {key[: end + 1] for key in self._chinese_keys for end in range(len(key))}

    @cached_property
    def _by_reading(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for character in set("".join(self._chinese_keys)):
            for reading in readings_of(character):
                index[reading].append(character)
        return dict(index)

    @cached_property
    def _by_simplified(self) -> dict[str, list[Place]]:
        index: defaultdict[str, list[Place]] = defaultdict(list)
        for key, places in self.by_key.items():
            index[simplified(key)] += places
        return {key: each_once(places) for key, places in index.items()}

    @cached_property
    def _by_beginning(self) -> dict[str, list[Continuation]]:
        index = defaultdict(list)
        for place in self._places:
            for name in place.names:
                for key, rest in beginnings_of(name):
                    index[key].append(Continuation(place, rest))
        return dict(index)

    @cached_property
    def _sights_by_word(self) -> dict[str, list[Place]]:
        index = defaultdict(list)
        for place in self._places:
            if place.kind == "sight":
                for word in frozenset().union(*map(spelling_of, place.names)):
                    index[word].append(place)
        return dict(index)

    @cached_property
    def _by_terminus_stem(self) -> dict[str, list[Place]]:
        index = defaultdict(list)
        for place in self._places:
            if place.kind in TERMINUS_KINDS:
                for name in place.names:
                    index[terminus_stem(name, self.city_keys)].append(place)
        return dict(index)
