"""Which place is meant by a name as people and tickets write it. An exact name wins, and doubt is not settled here."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from tripwright.domain.places import name_words
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.name_index import Continuation, NameIndex, each_once, is_own_name
from tripwright.domain.places.names import TERMINAL, name_key, simplified, simplified_key
from tripwright.domain.places.place import TERMINUS_KINDS, Place, PlaceKind
from tripwright.domain.places.tags import known_tag
from tripwright.domain.places.usual_names import usually_called

_BRACKET = re.compile(r"[(\[【]((?:[^()\[\]【】]|\([^()]*\))*)[)\]】]")
_AND = re.compile(r"\s(?:and|with|including)\s|[&+、/与和及]", re.IGNORECASE)
_APPOSITION = re.compile(r"\s(?:at|in|of|aka|-)\s|[,:|·•–—]|(?<![A-Za-z])-|-(?![A-Za-z])", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]{3,5}")
_BRANCH = re.compile(r"[(（].*[)）]")
_ROAD = re.compile(r"road|street|avenue|[东南西北中]?路", re.IGNORECASE)
"""A road is often named after some other place."""
_TEMPLE_ENDING = re.compile(r"-?(?:ji|dera|taisha|jingu|jinja|temple|shrine|寺|大社|神社|神宫)", re.IGNORECASE)

_MOST_READINGS = 200
"""Of the pieces of one name. It bounds the work on a long line of brackets and conjunctions."""
_DISTRICT_METERS = 2500
_MOST_CANDIDATES = 6
_FEWEST_WORDS_IN_A_BEGINNING, _FEWEST_CHARACTERS_IN_A_BEGINNING = 2, 3
_MOST_WORDS_LEFT_OFF, _MOST_CHARACTERS_LEFT_OFF = 2, 4
_SHORTEST_LATIN_PIECE, _SHORTEST_CHINESE_PIECE = 3, 2


@dataclass(frozen=True)
class Meaning:
    places: list[Place] = field(default_factory=list)
    """Namesakes, any of which the name fits."""
    candidates: list[Place] = field(default_factory=list)
    """With no `places`: those to ask about."""

    def __bool__(self) -> bool:
        return bool(self.places or self.candidates)


@dataclass
class WrittenName:
    """Reads one name. The rules are tried in the order of `_by_rules`, and each reads the pieces that it leaves."""

    index: NameIndex
    places: Mapping[str, Place]
    supplied: Collection[str]
    choice_members: Callable[[str], list[Place]]
    prefer: Collection[PlaceKind] = ()
    drops_activities: bool = True
    _meanings: dict[str, Meaning] = field(default_factory=dict)

    def meaning(self, name: str) -> Meaning:
        if places := self._by_name(name):
            return Meaning(places)
        if self.choice_members(name):
            return Meaning()
        return self._by_rules(name_words.trimmed(simplified(unicodedata.normalize("NFKC", name))))

    def _piece(self, words: str) -> Meaning:
        piece = name_words.trimmed(words)
        if piece not in self._meanings:
            if not piece or len(self._meanings) >= _MOST_READINGS:
                return Meaning()
            self._meanings[piece] = Meaning()
            places = self._by_name(piece)
            members = [] if places else self.choice_members(piece)
            self._meanings[piece] = Meaning(places, members) or self._by_rules(piece)
        return self._meanings[piece]

    def _by_name(self, name: str) -> list[Place]:
        """A ticket's 上海浦东 is the airport, though anywhere else it is the district."""
        exact = self.index.by_key.get(name_key(name), [])
        said = name_words.terminus_kind_in(name)
        has_the_city = simplified_key(name).startswith(self.index.city_keys)
        kinds = [said] if said else [kind for kind in self.prefer if has_the_city and kind in TERMINUS_KINDS]
        if not kinds or (exact and said) or any(place.kind in kinds for place in exact):
            return exact or usually_called(name, self.index)
        usual = usually_called(name, self.index)
        if any(place.kind in kinds for place in usual):
            return usual
        termini = [place for place in self.index.termini_called(name) if place.kind in kinds]
        return termini or usual

    def _by_rules(self, name: str) -> Meaning:
        if name_words.is_generic(name) or self._is_the_city(name):
            return Meaning()
        for rule in (
            self._bracketed,
            self._with_an_activity,
            self._joined,
            self._with_a_type_word,
            self._run_together,
            self._respelt,
            self._as_a_beginning,
        ):
            meaning = rule(name)
            if meaning:
                return meaning
        return Meaning()

    def _bracketed(self, name: str) -> Meaning:
        """A second name, a code, a district or a note, in the last brackets."""
        brackets = list(_BRACKET.finditer(name))
        if not brackets:
            return Meaning()
        last = brackets[-1]
        outside, inside = name_words.trimmed(f"{name[: last.start()]} {name[last.end() :]}"), last[1].strip()
        first, second = self._piece(outside), self._piece(inside)
        if not outside:
            return second
        if TERMINAL.fullmatch(inside):
            return Meaning(self._by_name(f"{outside} {inside}")) or first
        if not first.places:
            return self._named_only_in_brackets(outside, first, second)
        if not second.places:
            return self._named_only_outside_brackets(outside, inside, first, second)
        if same := _in_common(first.places, second.places):
            return Meaning(same)
        wholes = [self._whole(place) for place in second.places]
        related = [place for place in first.places if place.kind == "sight" and self._whole(place) in wholes]
        termini = [place for place in second.places if place in self.index.termini_called(outside)]
        return Meaning(related or termini or self._in_the_district(first, inside)) or _ambiguous(first, second)

    def _named_only_in_brackets(self, outside: str, first: Meaning, second: Meaning) -> Meaning:
        """As in "London (LHR)" and 长城(慕田峪). In "Starbucks (Louvre)" the bracket only says where."""
        said = name_words.terminus_kind_in(outside)

        def fits(place: Place) -> bool:
            if place.kind in TERMINUS_KINDS:
                is_called_so = place in self.index.termini_called(outside)
                is_only_the_city = not name_words.terminus_stem(outside.partition(",")[0], self.index.city_keys)
                return said in (None, place.kind) and (is_called_so or is_only_the_city)
            return place in first.candidates or known_tag(outside) in place.tags

        return Meaning([place for place in second.places if fits(place)])

    def _named_only_outside_brackets(self, outside: str, inside: str, first: Meaning, second: Meaning) -> Meaning:
        if second.candidates:
            chosen = [place for place in first.places if place in second.candidates]
            return Meaning(chosen) or _ambiguous(first, second)
        if not inside or self._is_the_city(inside):
            return first
        if name_words.points_elsewhere(inside):
            return Meaning()
        if _CODE.fullmatch(inside):
            # The guide has each airport's code, so an unknown one is another airport's.
            return Meaning([p for p in first.places if p.kind != "airport" or not any(map(_CODE.fullmatch, p.names))])
        is_a_remark = name_words.is_a_note(inside) or (inside.isascii() and inside.islower() and not outside.islower())
        if is_a_remark or known_tag(inside):
            return first if self.drops_activities else Meaning()
        # In another script it is a translation, though after a restaurant it may as well be another branch.
        is_a_translation = _is_latin(inside) != _is_latin(outside)
        return Meaning([place for place in first.places if is_a_translation and place.kind != "restaurant"])

    def _in_the_district(self, meaning: Meaning, district: str) -> list[Place]:
        """The sights near an area of that name. A restaurant there may be another branch."""
        named = [place for place in self.index.exactly(district) if is_own_name(district, place)]
        if any(place.kind != "lodging" for place in named):
            return []
        sights = [place for place in meaning.places if place.kind == "sight"]
        return [sight for sight in sights if any(meters_between(sight, area) <= _DISTRICT_METERS for area in named)]

    def _joined(self, name: str) -> Meaning:
        """Two names of one place, or a sight and its part. A name may itself hold a conjunction, so each is tried."""
        doubt = Meaning()
        for pattern in (_AND, _APPOSITION):
            for joint in pattern.finditer(name):
                left, right = name[: joint.start()], name[joint.end() :]
                first, second = self._piece(left), self._piece(right)
                if pattern is _APPOSITION and (placed := self._with_its_location(left, joint[0], right)):
                    return placed
                if not (first.places and second.places):
                    continue
                if one := self._as_one(first.places, second.places, wants_the_whole=pattern is _AND):
                    return Meaning(one)
                doubt = doubt or _ambiguous(first, second)
        return doubt

    def _with_its_location(self, left: str, joint: str, right: str) -> Meaning:
        """A name with its city, its district or a note on the other side of a comma or a dash."""
        first, second = self._piece(left), self._piece(right)
        if self._is_the_city(right):
            return first
        if self._is_the_city(left):
            return second
        if joint.strip().casefold() == "in":
            return Meaning(self._in_the_district(first, name_words.trimmed(right)))
        chosen = [place for place in first.places if place in second.candidates]
        return Meaning(chosen or [place for place in second.places if place in first.candidates])

    def _as_one(self, first: list[Place], second: list[Place], *, wants_the_whole: bool) -> list[Place]:
        if same := _in_common(first, second):
            return same
        for one in first:
            for other in second:
                if one != other and self._whole(one) == self._whole(other):
                    parts = [place for place in (one, other) if place.part_of]
                    return parts if len(parts) == 1 and not wants_the_whole else [self._whole(one)]
        return []

    def _with_an_activity(self, name: str) -> Meaning:
        if not self.drops_activities:
            return Meaning()
        meanings = [self._piece(shorter) for shorter in name_words.without_an_activity(name)]
        certain = [meaning for meaning in meanings if meaning.places]
        return next(filter(None, certain or meanings), Meaning())

    def _with_a_type_word(self, name: str) -> Meaning:
        """The word must be true of the place. After a district's name it means some place there: "Ueno Temple"."""
        for shorter, kind, tags in name_words.without_a_type_word(name):
            places = [] if name_words.is_generic(shorter) else usually_called(shorter, self.index)
            fitting = [p for p in places if p.kind == kind and (not tags or set(tags).intersection(p.tags))]
            if tags and not name_words.is_a_street(tags) and any(place.kind == "lodging" for place in places):
                fitting = [place for place in fitting if is_own_name(shorter, place)]
            if fitting:
                return Meaning(fitting)
        return Meaning()

    def _run_together(self, name: str) -> Meaning:
        """Two names with nothing between them: 故宫太和殿, "Heathrow LHR"."""
        for key, rest in name_words.beginnings_of(name):
            if _is_long_enough(key) and _is_long_enough(name_key(rest)):
                head = name.removesuffix(rest)
                first = self.index.with_key(key) or self.index.termini_called(head)
                if one := first and self._as_one(first, self._by_name(rest), wants_the_whole=False):
                    return Meaning(one)
        return Meaning()

    def _respelt(self, name: str) -> Meaning:
        """As in "Saint Paul Cathedral", or a blend of two of a sight's names."""
        places = self.index.sights_with_the_words(name)
        return Meaning(places) if len(places) == 1 else Meaning(candidates=places)

    def _as_a_beginning(self, name: str) -> Meaning:
        """Only one place may begin so, and enough of its name must be there: "Oxford" is not Oxford Street."""
        if not _is_long_enough(name_key(name)):
            return Meaning()
        continuations = [
            each for each in self.index.beginning_with(name) if each.place.kind in ("sight", "restaurant", "lodging")
        ]
        continuations = [
            each for each in continuations if each.place.kind != "lodging" or self._is_from_the_user(each.place)
        ]
        places = each_once(each.place for each in continuations)
        if len(places) == 1:
            return Meaning(places if any(self._is_enough(name, each) for each in continuations) else [])
        return Meaning(candidates=places if len(places) <= _MOST_CANDIDATES else [])

    def _is_enough(self, beginning: str, continuation: Continuation) -> bool:
        place, rest = continuation
        if _BRANCH.fullmatch(rest):
            return True
        if place.kind != "sight" or name_words.names_a_business(rest) or _ROAD.fullmatch(rest):
            return False
        fewest, most_left_off = _FEWEST_WORDS_IN_A_BEGINNING, _MOST_WORDS_LEFT_OFF
        if name_words.is_chinese(beginning):
            fewest, most_left_off = _FEWEST_CHARACTERS_IN_A_BEGINNING, _MOST_CHARACTERS_LEFT_OFF
        if len(name_words.words_in(rest)) > most_left_off:
            return False
        words = name_words.words_in(beginning.casefold().removeprefix("the "))
        return len(words) >= fewest or self._is_from_the_user(place) or bool(_TEMPLE_ENDING.fullmatch(rest))

    def _is_from_the_user(self, place: Place) -> bool:
        return place.place_id in self.supplied or place.is_own

    def _is_the_city(self, words: str) -> bool:
        return name_key(words).removesuffix("市") in self.index.city_keys

    def _whole(self, place: Place) -> Place:
        return self.places[place.part_of] if place.part_of else place


def _in_common(first: list[Place], second: list[Place]) -> list[Place]:
    """Two sights whose names are both aliases of one hotel area are still two places."""
    same = [place for place in first if place in second]
    is_only_an_area = all(place.kind == "lodging" for place in same)
    return [] if is_only_an_area and not same == first == second else same


def _ambiguous(first: Meaning, second: Meaning) -> Meaning:
    """Both sides, to ask about. A hotel area that shares a sight's name is not worth asking about."""
    sides = (side.places or side.candidates for side in (first, second))
    asked = (place for side in sides for place in [each for each in side if each.kind != "lodging"] or side)
    return Meaning(candidates=each_once(asked))


def _is_latin(words: str) -> bool:
    return name_key(words).isascii()


def _is_long_enough(key: str) -> bool:
    return len(key) >= (_SHORTEST_LATIN_PIECE if key.isascii() else _SHORTEST_CHINESE_PIECE)
