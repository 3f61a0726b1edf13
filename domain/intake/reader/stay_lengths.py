"""The time in one city of several, as against the length of the whole trip."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Json
from tripwright.domain.intake.reader.city_roles import role_of
from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import RANGE, is_negated
from tripwright.domain.intake.reader.corrections import is_past
from tripwright.domain.intake.reader.loose_dates import WEEK
from tripwright.domain.intake.reader.numerals import COUNT, parse_count
from tripwright.domain.intake.reader.scanner import CITY, END, LENGTH, Hit, Scanner, TextSpan, has, matches_whole
from tripwright.domain.intake.reader.trip_length import record_days
from tripwright.domain.places.city import City

_NUMBER = (
    r"(?:(?P<least>至少|最少|at least)|(?P<most>最多|至多|at most|up to|no more than))? [玩待住呆]?"
    rf"(?:(?P<low>{COUNT}) (?:{RANGE}|or) )?(?P<n>{COUNT}|an?(?= (?:night|day|week)))"
)
_UNIT = (
    rf"(?:(?P<days>(?:天(?!半)|日(?![元本游])|-? days?(?!-? trip))(?:{COUNT}[晚夜])?)"
    rf"|(?P<nights>个?晚上?|夜|-? nights?)|(?P<weeks>个?{WEEK}|-? weeks?))"
)
_AFTER_ITS_CITY = (
    rf"(?P<city>{CITY}) (?:for|[:(]|进,?(?=[玩待住呆])|[想要]?[改换][成为到])? "
    rf"(?P<length>{_NUMBER}(?:{_UNIT}|(?={END}| (?:and|then)\b)))"
)
_BEFORE_ITS_CITY = rf"(?P<length>{_NUMBER}(?:{_UNIT}|(?= in\b))) (?:in|at|[在去给])? (?P<city>{CITY})"
_ANY_LENGTH = rf"(?:{COUNT}|a)(?:{_UNIT})|fortnight|半个月"
_IN_ONE_LIST = r"(?:[,、/&+和与及跟加→>-]|and|to|plus)? (?:and|>)?"
_THEN = r"(?:, )?(?:再|然后|接着|之后|(?:and )?then|followed by)(?: (?:再|去|到|on|to)){0,2}"
_MAX_CITY_MENTIONS = 40


class StayLength(NamedTuple):
    city_position: int
    """Where its city is named in the request."""
    fewest: int | None
    most: int | None
    is_in_days: bool

    def as_nights(self, *, is_last: bool) -> Json:
        """Days in a city are that many nights, except in the last, where the trip ends on one of them."""
        fewest, most = (
            None if n is None else max(input_limits.DAYS.check(n + 1 - (self.is_in_days and is_last)) - 1, 0)
            for n in (self.fewest, self.most)
        )
        if fewest == most:
            return {"nights": most, "min_nights": None, "max_nights": None}
        return {"nights": None, "min_nights": fewest, "max_nights": most}


def mark_stay_lengths(scanner: Scanner, collected: CollectedValues) -> None:
    """Mark the lengths that belong to one city, before they can be taken for the trip's."""
    text = scanner.whole
    mentions = text.find_all(CITY)
    if len(mentions) > _MAX_CITY_MENTIONS:
        return
    stops = [city for city in mentions if role_of(city) not in ("none", "origin", "residence", "theirs")]
    named = {city.values(City)[0].city_id for city in stops}
    if len(named | {city.city_id for city in collected.cities}) < 2:
        return
    hits = [hit for hit in _lengths_beside_cities(text) if any(hit.part("city").start == c.start for c in stops)]
    own = [hit for hit in hits if not _is_shared(hit, hits, stops)]
    if len(own) < len(hits):
        # Beside a length for a list of cities, another one is a part of it only if its city is in that list.
        own = [hit for hit in own if sum(city.value(City) == hit.value(City) for city in stops) > 1]
    if len(own) == 1 and not _is_a_part(own[0], text, len(named), collected):
        return
    is_in_days = None
    for hit in own:
        if _has_unit(hit):
            is_in_days = not hit["nights"]
        if is_in_days is not None:
            hit.part("length").mark(LENGTH, _length_of(hit, is_in_days))
    scanner.apply_marks()


def record_as_the_trips_length(scanner: Scanner, collected: CollectedValues) -> None:
    """For a trip that turns out to have one city."""
    for hit in scanner.find(LENGTH):
        if length := hit.value(StayLength):
            count = length.most or length.fewest or 0
            if length.is_in_days or not collected.stated("days"):
                record_days(hit, count if length.is_in_days else count + 1, not length.is_in_days, collected)


def _lengths_beside_cities(text: TextSpan) -> Iterator[Hit]:
    """In their order. A length between two cities goes the way that most of the others do."""
    after, before = (text.find_all(pattern) for pattern in (_AFTER_ITS_CITY, _BEFORE_ITS_CITY))
    taken: list[Hit] = []
    for hit in (*before, *after) if len(before) > len(after) else (*after, *before):
        length = hit.part("length")
        is_free = not any(hit.start < other.end and other.start < hit.end for other in taken)
        has_a_unit = _has_unit(hit) or any(_has_unit(other) and other.end <= hit.start for other in (*after, *before))
        if is_free and has_a_unit and not is_negated(length) and not is_past(length) and not length.follows("第"):
            taken.append(hit)
    yield from sorted(taken, key=lambda hit: hit.start)


def _has_unit(hit: Hit) -> bool:
    return bool(hit["days"] or hit["nights"] or hit["weeks"])


def _is_shared(hit: Hit, hits: Sequence[Hit], stops: Sequence[Hit]) -> bool:
    """As in 苏州加杭州四天 and "8 days in Rome, Florence and Venice"."""
    city = hit.part("city")
    with_a_length = {other.part("city").start for other in hits}
    for other in (other for other in stops if other.start not in with_a_length):
        start, end = (other.end, city.start) if city.start == hit.start else (city.end, other.start)
        if start <= end and matches_whole(_IN_ONE_LIST, hit.scanner.text[start:end]):
            return True
    return False


def _is_a_part(hit: Hit, text: TextSpan, cities_named: int, collected: CollectedValues) -> bool:
    """Whether the only length beside a city leaves time for the others."""
    return (
        len(text.find_all(_ANY_LENGTH)) > 1
        or bool(collected.stated("end_date"))
        or (cities_named == 1 and bool(collected.known.destination))
        or has(f"^{_THEN} {CITY}", text.text[hit.end :].strip())
    )


def _length_of(hit: Hit, is_in_days: bool) -> StayLength:
    scale = 7 if hit["weeks"] else 1
    count = scale * parse_count(hit["n"])
    fewest = min(scale * parse_count(hit["low"]), count) if hit["low"] else count
    position = hit.part("city").position
    return StayLength(position, None if hit["most"] else fewest, None if hit["least"] else count, is_in_days)
