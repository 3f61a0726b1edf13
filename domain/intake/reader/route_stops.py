"""Which mentions of cities are the stops of a route, and what is said of each."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tripwright.domain.core.language import HAN
from tripwright.domain.intake.reader.city_roles import ENTERS, FROM, LEAVES, OR, Role, opens_a_list, role_of
from tripwright.domain.intake.reader.common_words import NEGATION, WISH, is_filler, unmarked_clause_before
from tripwright.domain.intake.reader.corrections import is_correction
from tripwright.domain.intake.reader.scanner import CITY, LENGTH, PROPER, TextSpan, compile_pattern, has, matches_whole
from tripwright.domain.intake.reader.stay_lengths import StayLength

_BEFORE_THE_FIRST = r"先[去到飞玩在]?|第一站[是去到]?|into|(?:start|begin|land|arriv)\w* in|first(?: to)?"
_BEFORE_THE_LAST = r"最后(?:一站)?[是去到飞在从]?|finally(?: to)?|(?:end|finish)(?:ing)?(?: up)? in"
_BEFORE_THE_WAY_OUT, _AFTER_THE_WAY_OUT = r"out of|(?:home|back) from", r"(?:飞|坐飞机|坐高铁)?(?:回|返|离开)"
_ADDS = r"也|还(?!是)|再|顺便|顺路|加上?|增加|also|add|include|too|as well|then|side trip"
_ON_THE_WAY = "顺便|顺路"
_DAY_TRIP = r"[抽留]出?一天|其中有?一天|(?:side|day)-? trips?(?: out)? to"
_A_CHOICE = (
    r"[二三]选一|选一个|哪个|哪一?座|纠结|either|vs|versus|which (?:one|city|is)|(?:decid|choos|torn)\w* between"
)
_NEXT_IN_A_LIST = r"(?:(?:[、+→>,-]|再|然后|去|到|and|then|to) ){0,4}"


class CityMention(NamedTuple):
    span: TextSpan
    name: str
    role: Role

    @property
    def length(self) -> StayLength | None:
        lengths = self.span.scanner.whole.values(StayLength)
        return next((length for length in lengths if length.city_position in self.span.extent), None)

    @property
    def is_first(self) -> bool:
        return self.span.follows(_BEFORE_THE_FIRST) or self.span.precedes(f"{ENTERS}|first$")

    @property
    def is_last(self) -> bool:
        return (
            self.role == "home"
            or self.is_the_way_out
            or self.span.follows(_BEFORE_THE_LAST)
            or self.span.precedes("last$")
        )

    @property
    def is_the_way_out(self) -> bool:
        is_back = self.span.follows("从") and self.span.precedes(_AFTER_THE_WAY_OUT)
        return (
            is_back
            or self.span.precedes(f"进?{LEAVES}")
            or has(f"(?:{_BEFORE_THE_WAY_OUT}) $", unmarked_clause_before(self.span))
        )

    @property
    def is_added(self) -> bool:
        """Whether it comes on top of other cities."""
        clause = f"{self.span.before} {self.span.after}"
        return has(_ADDS, clause) and not has(NEGATION, self.span.before)

    @property
    def is_a_day_trip(self) -> bool:
        return self.role == "outing" and has(_DAY_TRIP, unmarked_clause_before(self.span))


def with_roles_on_a_route(cities: Sequence[CityMention], known: Sequence[str], origin: str | None) -> list[CityMention]:
    """Some mentions seem to be the origin, or nothing at all, until they are seen beside the others."""
    homes = {city.name for city in cities if _is_plainly_home(city)} or {origin} - {None}
    result: list[CityMention] = []
    for city in cities:
        earlier = [other for other in result if other.name == city.name and other.role == "destination"]
        others = {other.name for other in cities if other.role == "destination"}
        is_on_the_route = len({*others, *known}) > 1 and (bool(earlier) or city.name in known)
        if city.role == "origin":
            starts_a_list = bool(homes) and city.name not in homes and city.span.precedes(f"(?:-{{0,2}}>|→|-) {CITY}")
            is_a_stop = starts_a_list or (is_on_the_route and (city.is_the_way_out or any(e.length for e in earlier)))
        else:
            is_a_stop = city.role == "bare" and (
                bool(city.length)
                or (city.span.precedes("也[想要]?去|too|as well") and _says_nothing_else(city))
                or city.span.precedes(f"[后再]{CITY}")
                or city.span.follows(f"{CITY}[后再]")
                or any(_has_an_unlisted_city_between(*pair) for pair in pairwise(cities) if city in pair)
            )
        result.append(city._replace(role="destination") if is_a_stop else city)
    return result


def stops_among(cities: Sequence[CityMention], known: Sequence[str]) -> list[CityMention] | None:
    """The mentions of the cities that the trip goes to. None where the text leaves a choice, or a doubt."""
    homes = {city.name for city in cities if city.role in ("origin", "residence")} - {*known}
    away = [city for city in cities if city.name not in homes]
    named = {city.name for city in away if _is_plainly_a_stop(city, away, bool(homes), known)}
    if any(_is_one_of_a_choice(city) for city in away):
        return None
    first = known[0] if known else next((city.name for city in away if city.name in named), None)
    ends = {city.name for city in away if city.role == "home"}
    if len({*named, *known}) < 2 and ends & named:
        return None
    doubtful = (
        city
        for city in away
        if city.role == "destination" or (city.role == "bare" and is_filler(city.span.before + city.span.after))
    )
    if any(city.name not in named for city in doubtful):
        return None
    stops = [
        city
        for city in away
        if (city.name in named and city.role in ("destination", "bare"))
        or (city.role == "home" and city.name == first and len({*named, *known}) > 1)
        or (city.role == "outing" and first and _is_a_firm_outing(city, len({*named, *known})))
    ]
    firsts = {city.name: city for city in reversed(stops)}.values()
    corrections = [city for city in stops if city in firsts and is_correction(city.span) and not city.is_added]
    if corrections and corrections[0] != stops[0] and not known:
        return corrections if not has(",", corrections[0].span.text_until(corrections[-1].span)) else None
    return stops


def is_a_second_stay(city: CityMention, earlier: Sequence[CityMention]) -> bool:
    """Whether a city that was named before is visited again, and not merely spoken of again."""
    same = [other for other in earlier if other.name == city.name]
    if city.role == "home" or (city.is_last and any(other.is_first for other in same)):
        return True
    if city.length:
        return earlier[-1].name != city.name and any(other.length for other in same) and not is_correction(city.span)
    is_next = matches_whole(_NEXT_IN_A_LIST, earlier[-1].span.text_until(city.span))
    return is_next and not city.is_first and not city.is_last and not city.span.after


def _has_an_unlisted_city_between(first: CityMention, second: CityMention) -> bool:
    gap = first.span.scanner.context[first.span.end : second.span.start]
    return matches_whole(f", {PROPER}(?:,|,? and)|、{HAN}{{2,5}}[、和]", gap)


def _says_nothing_else(city: CityMention) -> bool:
    clause = f"{city.span.before} {city.span.after}"
    return is_filler(compile_pattern(f"{_ADDS}|{_BEFORE_THE_FIRST}|{_BEFORE_THE_LAST}|first|last").sub("", clause))


def _is_plainly_home(city: CityMention) -> bool:
    return city.role == "residence" or (
        city.role == "origin" and (city.span.follows(FROM) or city.span.precedes("出发"))
    )


def _is_plainly_a_stop(
    city: CityMention, cities: Sequence[CityMention], has_origin: bool, known: Sequence[str]
) -> bool:
    """The traveller may live "in" a city, or in one that stands alone."""
    span = city.span
    if city.role not in ("destination", "bare"):
        return False
    if city.name in known or city.is_first or city.is_last or (city.is_added and bool(known or city != cities[0])):
        return city.role == "destination" or city.name in known or _says_nothing_else(city)
    is_alone = not (span.before or span.after) and role_of(span) == "bare"
    if is_alone and not has_origin and has("^, (?:去|到|to|in)", span.scanner.context[span.end : span.end + 5]):
        return False
    if city.role == "bare":
        neighbours = span.scanner.text[max(0, span.start - 3) : span.end + 3]
        is_listed = has(f"{CITY}, {CITY}", neighbours) and all(other.role == "bare" for other in cities)
        return is_listed or (is_filler(span.before + span.after) and (has_origin or (bool(known) and len(cities) == 1)))
    is_of_the_trip = has(f"{LENGTH}|{CITY}|玩", span.before + span.after) or opens_a_list(span)
    return not span.follows("在|in") or is_of_the_trip or has_origin


def _is_one_of_a_choice(city: CityMention) -> bool:
    span = city.span
    before, after = span.unmarked_around()
    text = span.scanner.context
    is_one_of_two = text.count(CITY) == 2 and span.precedes(f"/ {CITY}")
    return city.role in ("destination", "bare") and (
        is_one_of_two
        or has(f"^{LENGTH}? ,? {OR} (?:{LENGTH} (?:in)? )?{CITY}", text[span.end :].strip())
        or (has(_A_CHOICE, f"{before[-30:]} {after[:20]}") and CITY in span.before + span.after)
    )


def _is_a_firm_outing(city: CityMention, cities: int) -> bool:
    """With several cities, nothing says which one a day trip is from."""
    before, after = city.span.unmarked_around()
    clause = unmarked_clause_before(city.span)
    is_hedged = has(WISH, compile_pattern(_ON_THE_WAY).sub("", f"{before[-30:]} {after[:12]}"))
    if is_hedged:
        return False
    return cities == 1 if city.is_a_day_trip else has(_ON_THE_WAY, clause) or bool(city.length)
