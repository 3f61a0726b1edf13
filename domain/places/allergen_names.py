"""The fourteen allergens of EU 1169/2011, which include the eight of GB 7718, and reading an allergy."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from tripwright.domain.places.food_synonyms import foods_in, spellings
from tripwright.domain.places.word_matching import means_none, mentions, normalise, pattern_of, split_list

_WORDS = {
    "gluten": "含麸质谷物,麸质,小麦,大麦,黑麦,燕麦,面粉,面筋,面食,乳糜泻,酱油,生抽,老抽,"
    "gluten,wheat,barley,rye,oat,celiac,coeliac,soy sauce",
    "crustaceans": "甲壳,虾,蟹,螃蟹,xo酱,海鲜,海产,水产,河鲜,"
    "crustacean,shrimp,prawn,crab,lobster,crayfish,shellfish,shell fish,seafood,sea food",
    "fish": "鱼,海鲜,海产,水产,河鲜,fish,salmon,cod,tuna,anchovy,seafood,sea food",
    "molluscs": "软体动物,软体,贝,蚝,牡蛎,蛤,蛏,螺,鲍鱼,鱿鱼,墨鱼,章鱼,瑶柱,xo酱,海鲜,海产,水产,河鲜,"
    "mollusc,mollusk,oyster,clam,mussel,scallop,squid,octopus,abalone,shellfish,shell fish,seafood,sea food",
    "eggs": "蛋,鸡蛋,鸭蛋,egg",
    "peanuts": "花生,peanut,groundnut,nut",
    "soy": "大豆,黄豆,毛豆,豆腐,豆浆,豆制品,豆豉,腐竹,腐乳,酱油,生抽,老抽,soy,soya,soybean,tofu,soy sauce",
    "milk": "乳,奶,牛奶,牛乳,乳糖,黄油,芝士,milk,dairy,lactose,butter,cheese,cream",
    "tree_nuts": "坚果,核桃,腰果,杏仁,榛子,松子,松仁,开心果,tree nut,nut,walnut,cashew,almond,hazelnut,pistachio,pecan",
    "celery": "芹菜,芹,celery",
    "mustard": "芥末,mustard",
    "sesame": "芝麻,麻酱,香油,麻油,sesame",
    "sulphites": "亚硫酸盐,二氧化硫,sulphite,sulfite",
    "lupin": "羽扇豆,lupin",
}
_LOOK_ALIKES = ("乳鸽", "乳猪", "椰奶", "蟹味菇", "鱼香", "coconut milk", "oyster mushroom")
_VOCABULARY = {allergen: tuple(words.split(",")) for allergen, words in _WORDS.items()}
_ALL_WORDS = (*_LOOK_ALIKES, *(word for words in _VOCABULARY.values() for word in words))
_FILLER = re.compile(
    r"[\d一两二三四五六七八九十几]+\s*[位个名人]|过敏[原源]?|不耐受?|不能吃|不吃|严重|轻微|有人|客人|宾客|同事|制品|[对有忌类品的]"
    r"|\b(?:allerg\w*|intoleran\w*|severe\w*|mild|guests?|one|two|is|are|has|have|an?|to|no|free|products?)\b|[\W\d_]"
)
_NOT_KNOWN = re.compile(
    r"不(知道|清楚|确定|详)|未知|待(定|确认)|还没问|\b(unknown|unsure|not sure|tb[cd]|don.?t know|yes|n/a)\b"
)

_MISSPELLING_SIMILARITY = 0.8

ALLERGENS = tuple(_WORDS)


@lru_cache(maxsize=16_384)
def allergens_in(text: str) -> frozenset[str]:
    """Those of the fourteen that a normalised text names."""
    found = pattern_of(_ALL_WORDS).findall(text.replace("_", " "))
    return frozenset(
        allergen for allergen, words in _VOCABULARY.items() if any(pattern_of(words).fullmatch(word) for word in found)
    )


class Allergy(NamedTuple):
    said: str
    allergens: frozenset[str]
    others: tuple[str, ...]
    """Words outside the fourteen, which only names and ingredients can answer for."""

    @property
    def is_understood(self) -> bool:
        return bool(self.allergens or self.others)

    def is_triggered_by(self, allergens: frozenset[str], description: str) -> bool:
        return bool(self.allergens & allergens) or mentions(description, self.others)


def read_allergies(entries: Iterable[str]) -> tuple[Allergy, ...]:
    said: list[str] = []
    for entry in entries:
        if _NOT_KNOWN.search(normalise(entry)):
            said.append(entry)
        else:
            said += split_list(entry) or [entry]
    return tuple(_read_allergy(piece) for piece in dict.fromkeys(said) if not means_none(piece))


def _read_allergy(said: str) -> Allergy:
    text = normalise(said).replace("_", " ")
    rest = pattern_of(_ALL_WORDS).sub(lambda word: word[0] if word[0] in _LOOK_ALIKES else " ", text)
    words = [*_FILLER.sub(" ", rest).split(), *foods_in(rest)]
    if _NOT_KNOWN.search(text):
        return Allergy(said, frozenset(), ())
    # "penut" may be a food of its own, but is also kept out as peanut.
    misspelt = (
        near
        for word in words
        if word.isascii()
        for near in get_close_matches(word, _ALL_WORDS, 1, _MISSPELLING_SIMILARITY)
    )
    allergens = allergens_in(text).union(*map(allergens_in, misspelt))
    return Allergy(said, allergens, tuple(dict.fromkeys(s for word in words for s in spellings(word))))
