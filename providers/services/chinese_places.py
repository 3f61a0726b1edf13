"""What AMap's and Baidu's places have in common: GCJ-02, star ratings, and categories in Chinese words."""

import re
from collections.abc import Iterable
from typing import Any

from tripwright.domain.core.language import Language
from tripwright.domain.places.city import City
from tripwright.domain.places.coordinates import meters_between, to_wgs84
from tripwright.domain.places.place import Exposure, Place, PlaceKind
from tripwright.domain.places.tags import CUISINES, DIETS
from tripwright.providers.gateway.service import CachePolicy
from tripwright.providers.services.adapter import number, position, price, text

IN_MEMORY_ONLY = CachePolicy(seconds=1800)
"""Their terms forbid storing. A city's places are held in memory for as long as one conversation needs them."""

FARTHEST_METERS = 60_000
"""From a city's centre. A prefecture's own list may reach three times as far."""

_CLOSED = re.compile("暂停开放|暂停营业|已关闭|停业|装修中|建设中")
_KINDS: dict[PlaceKind, str] = {
    "restaurant": "餐饮|美食",
    "lodging": "住宿|酒店|宾馆",
    "airport": "飞机场|;机场$",
    "station": ";火车站$",
    "sight": "风景名胜|旅游景点|博物馆|美术馆|科技馆|展览馆|纪念馆|天文馆|文化传媒",
}
# No sights, but where people meet, study, shop or see a show.
_VENUES = re.compile("商务住宅|房地产|公司企业|政府机构|科教文化|教育培训|医疗|购物|体育休闲|休闲娱乐|运动健身")
_SIGHT_TYPES: tuple[tuple[str, tuple[str, ...], int, Exposure], ...] = (
    ("博物|科技馆|纪念馆|展览馆|天文馆", ("museum", "culture"), 120, "indoor"),
    ("美术馆|艺术馆", ("gallery", "art"), 90, "indoor"),
    ("水族馆|海洋馆", ("zoo", "family"), 150, "indoor"),
    ("动物园", ("zoo", "family"), 180, "outdoor"),
    ("游乐|乐园", ("theme_park", "family"), 300, "outdoor"),
    ("寺|庙|道观|教堂", ("temple", "history"), 75, "mixed"),
    ("植物园", ("garden", "nature"), 120, "outdoor"),
    ("公园|广场|湿地", ("park", "nature"), 75, "outdoor"),
    ("古镇|古城|老街|步行街", ("old_town", "history"), 120, "outdoor"),
    ("", ("landmark",), 90, "unknown"),
)

_USUAL_STARS = 4
_SCORE_OF_USUAL_STARS = 62
_SCORE_PER_STAR = 14
_SCORE_FOR_GRADE = {"4A": 7, "5A": 14}
_SCORE_FOR_FIRST_RANK = 10
_HIGHEST_SCORE = 99


def _score(stars: float | None, grade: str, rank: int) -> int:
    """From the users' rating, the official grade of a scenic area, and the rank in the service's list."""
    score = _SCORE_OF_USUAL_STARS + _SCORE_PER_STAR * ((stars or _USUAL_STARS) - _USUAL_STARS)
    if official := re.search("[45]A", grade):
        score += _SCORE_FOR_GRADE[official[0]]
    score += max(0, _SCORE_FOR_FIRST_RANK - rank / 2)
    return round(max(0, min(_HIGHEST_SCORE, score)))


def _kind_of(category: str) -> PlaceKind | None:
    return next((kind for kind, words in _KINDS.items() if re.search(words, category)), None)


def _main_category(categories: str) -> str:
    """The first of a place's categories. A campus or a tower that is also listed as a sight is that sight."""
    first, *others = re.split("[|,]", categories)
    return first if _kind_of(first) else next((other for other in others if _kind_of(other) == "sight"), first)


def has_a_chinese_name(city: City) -> bool:
    return Language.of(city.name) is Language.ZH


def in_reach_of(city: City, places: Iterable[Place]) -> list[Place]:
    centre = city.position
    return [place for place in places if centre is None or meters_between(place, centre) <= FARTHEST_METERS]


def chinese_place(source: str, key: Any, name: Any, category: Any, lat: Any, lon: Any, **more: Any) -> Place | None:
    """None for what is shut, malformed, or nowhere that a traveller goes. `rank` is its place in the service's list."""
    name, key = text(name), text(key)
    category = _main_category(text(category, 500) or "")
    kind = _kind_of(category)
    is_a_venue = kind is None and bool(_VENUES.match(category))
    if is_a_venue:
        kind = "sight"
    if (
        not (name and key and kind)
        or _CLOSED.search(f"{name} {more.get('status')}")
        or number(lat) is None
        or number(lon) is None
    ):
        return None
    north, east = to_wgs84(*position(lat, lon), "gcj02")
    score = _score(number(more.get("rating")), str(more.get("grade")), more["rank"])
    facts: dict[str, object] = {"score": score} if kind in ("sight", "restaurant") else {}
    aliases = [alias for alias in (text(more.get("aliases"), 300) or "").split("|") if alias]
    if is_a_venue:
        facts = {"only_if_asked": True}
    elif kind == "sight":
        _, tags, minutes, exposure = next(
            sight_type
            for sight_type in _SIGHT_TYPES
            if re.search(sight_type[0], f"{category.rpartition(';')[2]} {name}")
        )
        facts |= {"tags": tags, "visit_minutes": minutes, "exposure": exposure}
        # A spot inside a sight is named after it, as in 故宫博物院-太和殿. 雷峰塔 only has a parent.
        if text(more.get("parent")) and (spot := name.partition("-")[2]):
            facts["only_if_asked"] = True
            aliases.append(spot)
    elif kind == "restaurant":
        facts["tags"] = [tag for tag, words in (CUISINES | DIETS).items() if words[0] in f"{category} {name}"]
    if facts:
        facts |= {"hours": text(more.get("hours"), 500), "price": price(more.get("price")) or None}
    return Place.model_validate(
        {"place_id": f"{source}/{key}", "name": name, "aliases": aliases, "kind": kind, "source": source}
        | {"lat": north, "lon": east, "address": text(more.get("address"))}
        | facts
    )
