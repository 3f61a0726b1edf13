"""Comparing names as people type them."""

import os
import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from tripwright.domain.core.language import HAN

_SMALL_WORDS = frozenset({"the", "of", "at", "in"})
TERMINAL = re.compile(
    r"(?<![a-z])t\d[a-g]?(?![a-z\d])(?:航站楼)?|第?[\d一二三]号?(?:航站楼|航厦|ターミナル)"
    r"|\bterminal (?:\d[a-g]?|[a-z])\b|\b(?:north|south|international|domestic) terminal\b",
    re.IGNORECASE,
)
_LAST_TERMINAL = re.compile(rf"[\s(（,，-]*(?:{TERMINAL.pattern})[)）]?$", re.IGNORECASE)
_HAN = re.compile(HAN)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The name without case, width, accents, spaces, punctuation or a leading "the"."""
    folded = unicodedata.normalize("NFKD", name).casefold().strip().removeprefix("the ")
    return "".join(character for character in folded if character.isalnum()) or folded


def without_a_terminal(name: str) -> str:
    return _LAST_TERMINAL.sub("", name)


def words_key(name: str) -> str:
    """The same for "Mutianyu Great Wall" and "the Great Wall at Mutianyu"."""
    return " ".join(sorted(map(name_key, set(re.findall(r"\w+", name.casefold())) - _SMALL_WORDS)))


@lru_cache(maxsize=16_384)
def keys_of(place_name: str) -> tuple[str, str]:
    """Both keys of a name. Cached, because every tool call indexes the same few hundred names."""
    return name_key(place_name), words_key(place_name)


@lru_cache(maxsize=16_384)
def simplified(name: str) -> str:
    return _to_simplified()(name) if _HAN.search(name) else name


@lru_cache(maxsize=4096)
def simplified_key(name: str) -> str:
    """`name_key`, and the same for traditional and simplified characters."""
    return name_key(simplified(name))


def sounds_like(typed: str, name: str) -> bool:
    """Whether a Chinese name can be read as what was typed: pinyin, or as many characters with the same sounds."""
    key, spelt = name_key(name), name_key(typed)
    if len(key) < 2 or not _HAN.search(key):
        return False
    if not spelt.isascii():
        return len(spelt) == len(key) and all(readings_of(a) & readings_of(b) for a, b in zip(spelt, key, strict=True))
    reached = {0}
    for character in key:
        reached = {at + len(r) for at in reached for r in readings_of(character) if spelt.startswith(r, at)}
    return len(spelt) in reached


@cache
def _to_simplified() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@cache
def readings_of(character: str) -> frozenset[str]:
    """Every pinyin reading of a character (重 is chong and zhong). Choosing by phrase would need a 50 MB table."""
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
    from pypinyin import Style, pinyin

    (readings,) = pinyin(character, style=Style.NORMAL, heteronym=True)
    return frozenset(spelling for reading in readings for spelling in (reading, reading.replace("v", "u")))
