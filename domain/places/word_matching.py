"""Finding a word in what a person or a catalog wrote, in Chinese or English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from tripwright.domain.places.names import simplified

_SEPARATORS = re.compile(r"[,;/+&、。]|以及|还有|[和与及或](?!牛)|\b(?:and|or)\b")
_NOTHING = re.compile(
    r"((大家|所有人)?[都均]?(暂?无|没有?|不需?要|不用|不)(人|任何|已知)?(食物)?(过敏[原源史]?|忌口|要求)?"
    r"|(none|no|nil|nothing|nobody|no one)( known)?( food)?( allerg(y|ies|ens))?)[.。!]?"
)


def normalise(text: str) -> str:
    """In lower case, half width and simplified characters."""
    return simplified(unicodedata.normalize("NFKC", text).casefold().strip())


def split_list(text: str) -> list[str]:
    """The entries of a list that was written as prose."""
    return [piece.strip() for piece in _SEPARATORS.split(normalise(text)) if piece.strip()]


def means_none(text: str) -> bool:
    return bool(_NOTHING.fullmatch(normalise(text)))


@lru_cache(maxsize=1024)
def pattern_of(words: tuple[str, ...]) -> re.Pattern[str]:
    """Longest first, so that 鱿鱼 is not read as 鱼. An English word is found whole, singular or plural."""
    return re.compile("|".join(map(_word_pattern, sorted(words, key=lambda word: (-len(word), word)))) or "(?!)")


def mentions(text: str, words: Iterable[str]) -> bool:
    """Both must have been through `normalise`."""
    return bool(pattern_of(tuple(words)).search(text))


def _word_pattern(word: str) -> str:
    if not word.isascii():
        return re.escape(word)
    stem = re.sub(r"(?<=\w{3})(ies|es|s|e|y)$", "", word)
    return rf"(?<![a-z]){re.escape(stem)}(?:ies|es|s|e|y)?(?![a-z])"
