"""For a word that an edit does not take, an error that names the edit that was meant."""

import re

from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.tags import known_tag
from tripwright.domain.wishes.food_wishes import is_about_food

_ABOUT_THE_PACE = re.compile(
    r"relax|\b(eas(y|ier)|light(er)?|slow(er)?|lazy|gentle|leisurely|chill|rest(ful)?|less|fewer|shorter)\b|tir(ed|ing)"
    r"|轻松|休闲|悠闲|休息|累|慢|少走|少一|少点|不赶|太赶|太满",
    re.IGNORECASE,
)
_NO_KIND_OF_FOOD = re.compile(
    r"(an)?other|different|else|anything|better|cheap(er)?|near(er|by)?|closer?|换一家|别的|其他|随便|便宜点?|近一?点|附近",
    re.IGNORECASE,
)
_FOR_FOOD = "Use change_meal with the meal's item_id, and that word in prefer."
_FOR_SIGHTS = "Use fill for some free hours or replan_day for a whole day, with that word in prefer."


def check_is_a_place(word: str, catalog: Catalog) -> None:
    """Raises InvalidArgument for a kind of place or food. Any other name is left to the catalog."""
    if catalog.named(word):
        return
    if is_about_food(word, catalog):
        raise InvalidArgument(f'"{word}" is a kind of food, not a place.', _FOR_FOOD)
    if known_tag(word):
        raise InvalidArgument(f'"{word}" is a kind of place, not one place.', _FOR_SIGHTS)


def check_is_of_sights(word: str, catalog: Catalog) -> None:
    """Raises InvalidArgument unless it is a tag or a name that some place has."""
    if catalog.meant_by(word):
        return
    remedy = "Use a tag or a name from search_places."
    if is_about_food(word, catalog):
        remedy = _FOR_FOOD
    elif _ABOUT_THE_PACE.search(word):
        remedy = "For a day that is too tiring, use lighten_day with its date."
    raise InvalidArgument(f'No known place matches "{word}".', remedy)


def check_is_food(word: str, catalog: Catalog) -> None:
    """Raises InvalidArgument for what is known to be something else. Any other word may be a dish."""
    if is_about_food(word, catalog):
        return
    if named := catalog.exact_matches(word):
        edit = "replace with this item_id" if named[0].kind == "restaurant" else "add"
        raise InvalidArgument(f'"{word}" is a place, not a kind of food.', f"Use {edit}, and that word as place.")
    if known_tag(word) not in (None, "food"):
        raise InvalidArgument(f'"{word}" is no kind of food.', _FOR_SIGHTS)
    if _NO_KIND_OF_FOOD.fullmatch(word):
        remedy = "Leave out prefer for another restaurant on the way, or pick one with search_places and use replace."
        raise InvalidArgument(f'"{word}" is no kind of food.', remedy)
