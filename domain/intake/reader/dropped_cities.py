"""Cities that a text takes out of a route."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tripwright.domain.intake.reader.common_words import is_negated
from tripwright.domain.intake.reader.route_stops import CityMention
from tripwright.domain.intake.reader.scanner import CITY, END, TextSpan, compile_pattern, matches_whole

_DROPS = (
    r"不(?:想|打算|用|要)?去|不要|去掉|删掉|删除|取消|跳过"
    r"|drop|skip|remove|cut|cancel|forget|leave out|take out|without|no"
    r"|(?:don't|do not|not|no longer)(?: want to)? (?:go(?:ing)? to|visit(?:ing)?)"
)
_IS_DROPPED = r"就?(?:不去|不想去|不要|算了|去掉|删掉|取消)"
_REPLACES_IT = rf"(?:[改换][成为到去]|with|for|to) {CITY}"
_GOES_ON = rf"(?= (?:[了吧啦]|[和、]|and\b|or\b|then\b|from the\b|any ?more|please)|{END})"
_LEAD_CHARACTERS = 30


class DroppedCity(NamedTuple):
    name: str
    words: TextSpan
    """The city and the words that drop it."""
    replacement: CityMention | None = None


def dropped_cities(cities: Sequence[CityMention]) -> Iterator[DroppedCity]:
    last: DroppedCity | None = None
    for index, city in enumerate(cities):
        span, text = city.span, city.span.scanner.text
        ends = compile_pattern(_GOES_ON).match(text, span.end) is not None
        replaced = compile_pattern(f" {_REPLACES_IT}").match(text, span.end)
        dropped = compile_pattern(_IS_DROPPED + _GOES_ON).match(text, span.end)
        swap = _with_lead(span, "把|replace|swap|change|switch")
        if replaced and (swap or not replaced[0][:-1].isascii()) and index + 1 < len(cities):
            words = TextSpan(span.scanner, (swap or span).start, replaced.end() - 1)
            last = DroppedCity(city.name, words, cities[index + 1])
        elif index and (instead := _with_lead(span, "(?:instead|in place) of")):
            last = DroppedCity(city.name, instead, cities[index - 1])
        elif dropped:
            last = DroppedCity(city.name, TextSpan(span.scanner, (swap or span).start, dropped.end()))
        elif ends and (words_before := _with_lead(span, _DROPS)) and not is_negated(words_before):
            last = DroppedCity(city.name, words_before)
        elif ends and last and not last.replacement and matches_whole("[和、]|and|or", last.words.text_until(span)):
            last = DroppedCity(city.name, span)
        else:
            continue
        yield last


def _with_lead(city: TextSpan, words: str) -> TextSpan | None:
    found = TextSpan(city.scanner, max(0, city.start - _LEAD_CHARACTERS), city.start).find_all(f"(?:{words}) $")
    return TextSpan(city.scanner, found[0].start, city.end) if found else None
