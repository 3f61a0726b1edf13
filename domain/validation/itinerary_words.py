"""What a line of an itinerary says besides a place's name: a meal, a rest, the hotel, or several places in one."""

import re
from typing import Literal, NamedTuple

from tripwright.domain.request.field_types import Meal

How = Literal["at", "in", "near"]
"""A meal is at a place, in an area, or only near one."""

_MEAL_WORDS: dict[str, Meal] = {"午餐": "lunch", "午饭": "lunch", "中饭": "lunch", "lunch": "lunch"}
_MEAL_WORDS |= {"晚餐": "dinner", "晚饭": "dinner", "dinner": "dinner", "supper": "dinner"}
_MEAL_WORDS |= {"早餐": "breakfast", "早饭": "breakfast", "breakfast": "breakfast"}
_MEAL = f"(?P<meal>{'|'.join(_MEAL_WORDS)})"
_COLON = r"\s*[：:·–-]\s*"
_MEAL_NEARBY = re.compile(rf"(?:附近|就近)?吃?{_MEAL}(?: nearby| break|[：: ]*附近)?")
_MEAL_SOMEWHERE: tuple[tuple[How, str], ...] = (
    ("near", rf"{_MEAL} (?:near|around) (?P<where>.+)"),
    ("near", rf"{_MEAL}(?:{_COLON}|\s*)(?P<where>.+)(?:附近|周边|一带)"),
    ("near", rf"在?(?P<where>.+)(?:附近|周边|一带)(?:吃|享用|解决)?{_MEAL}"),
    ("at", rf"{_MEAL}(?: at |{_COLON})(?P<where>.+)"),
    ("in", rf"{_MEAL} (?:in|on) (?P<where>.+)"),
    ("in", rf"[在去到]?(?P<where>.+?)\s*(?:吃|享用|解决)?{_MEAL}"),
)
_NEARBY = re.compile(r"附近|nearby")
_REST = re.compile(
    r"休息|午休|(休息、)?自由活动.*|酒店早[餐饭]|rest|breakfast at( the)? hotel|break|(rest and )?free time.*"
    r"|吃早饭、歇脚|breakfast and a break"
)
_REST_AT_THE_LODGING = re.compile(
    r"[回在]?(住处|酒店|民宿)(休息|午休|午睡)|午睡|(rest|nap) at( the)? hotel|(afternoon )?nap|siesta"
    r"|回住处吃早饭、补觉|breakfast and a rest at the hotel"
)
_FREE_TIME_WORDS = ("自由活动", "Free time")
_LODGING = re.compile(
    r"(返?回|入住)?(酒店|住处|宾馆|民宿)(办理)?(入住|退房)?|(办理)?(入住|退房)"
    r"|((back|return) to |check.?(in at|out of) )?(the |my |our )?(hotel|lodging)( check.?(in|out))?|check.?(in|out)"
)
_FROM_OUTSIDE = re.compile(r"外观|远观|外景|不入内|\b(outside|exterior)\b", re.IGNORECASE)
_AT_NIGHT = re.compile(r"夜景|\b((at|by) night|night view)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"\s*[（(].*")
_BETWEEN_NAMES = re.compile(r"\s*(?:[&+＋、，,/→➡—]+|->| and | then )\s*|(?<=[^\x00-\x7f])[-和与及](?=[^\x00-\x7f])")
_LIST_IN_BRACKETS = re.compile(r"[（(][^)）]*[,，、+&/]")


class MealSomewhere(NamedTuple):
    meal: Meal
    where: str
    how: How


def meal_nearby(line: str) -> Meal | None:
    found = _MEAL_NEARBY.fullmatch(_words(line))
    return _MEAL_WORDS[found["meal"]] if found else None


def meal_somewhere(line: str) -> MealSomewhere | None:
    for how, pattern in _MEAL_SOMEWHERE:
        if found := re.fullmatch(pattern, line, re.IGNORECASE):
            return MealSomewhere(_MEAL_WORDS[found["meal"].casefold()], found["where"], how)
    return None


def says_nearby(line: str) -> bool:
    return bool(_NEARBY.fullmatch(_words(line)))


def says_rest(line: str) -> bool:
    return bool(_REST.fullmatch(_words(line)))


def says_rest_at_the_lodging(line: str) -> bool:
    return bool(_REST_AT_THE_LODGING.fullmatch(_words(line)))


def says_free_time(line: str) -> bool:
    return line in _FREE_TIME_WORDS


def says_lodging(line: str) -> bool:
    return bool(_LODGING.fullmatch(_words(line)))


def says_from_outside(line: str) -> bool:
    return bool(_FROM_OUTSIDE.search(line))


def says_at_night(line: str) -> bool:
    return bool(_AT_NIGHT.search(line))


def names_in(line: str) -> list[str]:
    """The line cut wherever people join two names. A list in brackets is cut from the name before it, too."""
    if _LIST_IN_BRACKETS.search(line):
        line = re.sub(r"[（()）]", ",", line)
    return [name for name in _BETWEEN_NAMES.split(line) if name]


def _words(line: str) -> str:
    return _BRACKETS.sub("", line).casefold()
