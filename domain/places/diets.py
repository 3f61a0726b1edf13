"""Whether a restaurant or a dish suits a diet, an allergy, or someone who eats no chilli. It is model-compiled."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tripwright.domain.core.language import Language
from tripwright.domain.places.allergen_names import Allergy, allergens_in, read_allergies
from tripwright.domain.places.names import name_key
from tripwright.domain.places.place import Dish, Place
from tripwright.domain.places.tags import tag_for
from tripwright.domain.places.word_matching import mentions, normalise


class _Allergen(NamedTuple):
    cuisines: str
    """The tags of cooking that is built on it."""
    dishes: str
    """Words for dishes that have it without naming it."""
    hides_in: str
    hides_in_en: str


_ALLERGENS = {
    "crustaceans": _Allergen(
        "seafood",
        "云吞,艇仔粥,三鲜,天妇罗,wonton,tempura",
        "虾米、虾皮、虾籽、虾酱、XO酱、烧卖和云吞的馅、汤底",
        "dried shrimp, shrimp paste, XO sauce, dumpling fillings and stock",
    ),
    "molluscs": _Allergen(
        "seafood", "艇仔粥,蚵,海蛎", "蚝油、干贝、XO酱、汤底", "oyster sauce, dried scallop, XO sauce and stock"
    ),
    "fish": _Allergen(
        "seafood,japanese",
        "鳝,鳗,艇仔粥,寿司,eel,sushi",
        "鱼露、鱼丸、高汤",
        "fish sauce, dashi, anchovy and Worcestershire sauce",
    ),
    "peanuts": _Allergen(
        "",
        "宫保,担担面,夫妻肺片,小面,酸辣粉,艇仔粥,沙茶,麻酱,热干面,satay",
        "花生油、麻酱、蘸料、凉菜和面上的花生碎",
        "frying oil, sesame paste, satay, dips, garnishes and desserts",
    ),
    "tree_nuts": _Allergen(
        "", "五仁,pesto,baklava,macaron,korma", "糕点、凉菜、青酱", "pastries, pesto, curries, salads and ice cream"
    ),
    "gluten": _Allergen(
        "noodles,dumplings,pizza",
        "面,饺,包,饼,馍,pasta,bread,sandwich,pie,bagel,burger,pastry,tempura",
        "酱油、挂糊、勾芡、共用的炸油",
        "soy sauce, batter, thickened sauces and shared fryers",
    ),
    "milk": _Allergen("pizza", "gelato,cacio", "黄油、糕点、奶油汤", "butter, ghee, sauces and pastries"),
    "eggs": _Allergen(
        "", "双皮奶,carbonara", "挂糊、炒饭、面条、蛋黄酱", "batter, fried rice, fresh pasta and mayonnaise"
    ),
    "soy": _Allergen("", "豆花,miso", "酱油、豆瓣酱、豆油", "soy sauce, miso, bean pastes and frying oil"),
    "sesame": _Allergen(
        "middle_eastern", "热干面,hummus", "香油、麻酱、蘸料、凉菜", "sesame oil, tahini, dips and breads"
    ),
}
_SAYS_ALLERGY = re.compile(r"过敏|不耐|乳糜泻|allerg|intoleran|co?eliac")
_SAYS_WITHOUT = re.compile(r"不能?吃|忌|无|\b(no|free)\b")
_SAYS_ANOTHER_DIET = re.compile(r"清真|穆斯林|回族|犹太|素|斋|猪|halal|muslim|kosher|jain|veg|pork|meat")
_CHILLI = re.compile(
    r"(不能?[吃要]?|吃不了|[怕忌免无少])?(太|麻|辛)?辣(椒|的|菜|味|食)?(食物|菜)?"
    r"|((no|not|non|nothing)[ -])?(too |very )?(spicy|spice|chill?i(es)?)( food| dishes)?"
)
# Around a diet in a tag, as in "certified halal" or "coeliac-safe". Tags have no spaces.
_AROUND_A_DIET = re.compile(
    r"^(certified|dedicated|fully|100|提供)|(certified|friendly|safe|options?|menu|restaurant|餐厅|餐|馆|认证|友好|选项)$"
)
_ALSO_SUITS = {"vegetarian": ("vegetarian_options", "vegan")}
_HOT_CUISINES = frozenset({"sichuan", "hunan"})


def means_chilli(word: str) -> bool:
    """In a list of what is not eaten."""
    return bool(_CHILLI.fullmatch(normalise(word)))


def is_hot(food: Place | Dish) -> bool:
    """Whether someone who eats no chilli is left with nothing."""
    if isinstance(food, Place) and (food.kind != "restaurant" or food.mild):
        return False
    return food.is_spicy or "辣" in food.name or not _HOT_CUISINES.isdisjoint(food.tags)


@lru_cache(maxsize=256)
def allergies_in(diet: str) -> tuple[Allergy, ...]:
    """Empty where the words may also mean a diet such as halal, which a place must be known to suit."""
    said = "gluten free" if tag_for(diet) == "gluten_free" else diet
    text, allergies = normalise(said), read_allergies([said])
    if _SAYS_ANOTHER_DIET.search(text) or not all(allergy.is_understood for allergy in allergies):
        return ()
    names_only_allergens = _SAYS_WITHOUT.search(text) and not any(allergy.others for allergy in allergies)
    return allergies if _SAYS_ALLERGY.search(text) or names_only_allergens else ()


@lru_cache(maxsize=1024)
def _diet_called(word: str) -> str:
    bare = _AROUND_A_DIET.sub("", name_key(word))
    allergens = {allergen for allergy in allergies_in(word) + allergies_in(bare) for allergen in allergy.allergens}
    return "gluten_free" if allergens == {"gluten"} else tag_for(bare)


def has_diet_tag(tags: Iterable[str], diet: str) -> bool:
    """In any usual spelling of either."""
    wanted = _diet_called(diet)
    return not {wanted, *_ALSO_SUITS.get(wanted, ())}.isdisjoint(map(_diet_called, tags))


def suits_diet(food: Place | Dish, diets: Iterable[str]) -> bool:
    """For an allergy this means only that its cooking is known, and is not built on the allergen."""
    return all(_suits(food, diet) for diet in diets)


def _suits(food: Place | Dish, diet: str) -> bool:
    if has_diet_tag(food.tags, diet):
        return True
    is_known = isinstance(food, Dish) or bool(food.tags)
    if means_chilli(diet):
        return is_known and not is_hot(food)
    allergies = allergies_in(diet)
    return is_known and bool(allergies) and not any(_is_built_on(food, allergy) for allergy in allergies)


def _is_built_on(food: Place | Dish, allergy: Allergy) -> bool:
    """By its cuisine, its name, or what its tip says to order."""
    tips = (food.tip, food.tip_en) if isinstance(food, Place) else ()
    text = normalise(" | ".join(filter(None, (food.name, food.name_en, *tips))))
    return allergy.is_triggered_by(allergens_in(text), text) or any(
        set(row.cuisines.split(",")).intersection(food.tags) or mentions(text, tuple(row.dishes.split(",")))
        for row in _rows_of([allergy])
    )


def _rows_of(allergies: Iterable[Allergy]) -> list[_Allergen]:
    allergens = {allergen for allergy in allergies for allergen in allergy.allergens}
    return [row for allergen, row in _ALLERGENS.items() if allergen in allergens]


def where_allergens_hide(diets: Iterable[str], language: Language) -> str:
    rows = _rows_of(allergy for diet in diets for allergy in allergies_in(diet))
    places = language.say("；", "; ").join(language.say(row.hides_in, row.hides_in_en) for row in rows)
    return places or language.say("配料、酱汁和汤底", "ingredients, sauces and stock")
