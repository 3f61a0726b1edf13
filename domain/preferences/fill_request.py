"""Preferences fill the gaps in a trip's requirement, and give way to whatever the trip says."""

from collections.abc import Iterator

from tripwright.domain.core.language import Language
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.diets import suits_diet
from tripwright.domain.places.legs import mode_name
from tripwright.domain.places.place import Place
from tripwright.domain.places.tags import tag_name
from tripwright.domain.preferences.preferences import OPPOSITES, Preferences, without_tags
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.patch import clear_fields, required_restaurants
from tripwright.domain.request.remarks import Remark

_TEMPLATES = {
    "origin": ("从{}出发", "starting from {}"),
    "pace": ("节奏{}", "a pace that is {}"),
    "diet": ("饮食要求{}", "a diet that is {}"),
    "interests": ("喜欢{}", "a liking for {}"),
    "dislikes": ("不喜欢{}", "a dislike of {}"),
    "cuisines": ("爱吃{}", "a taste for {}"),
    "modes": ("只用{}", "getting about by {}"),
    "max_walk_meters": ("每天步行不超过{}", "at most {} on foot a day"),
    "max_walk_leg_meters": ("每段步行不超过{}", "at most {} on foot at a stretch"),
    "day_start": ("{}以后出门", "setting out from {}"),
    "needs_rest": ("下午{}休息", "{} afternoon rest"),
    "crowds": ("避开人多的地方", "avoiding crowds"),
    "spending": ("花费{}", "spending that is {}"),
    "step_free": ("{}避开台阶", "{} need to avoid stairs"),
}
_LEVEL_NAMES_ZH = {
    "pace": {"relaxed": "轻松", "balanced": "适中", "intensive": "紧凑"},
    "spending": {"thrifty": "节俭", "moderate": "适中", "comfortable": "宽裕", "luxury": "奢华"},
}


def preferences_in_force(remembered: Preferences, stated: Fields) -> Preferences:
    """The remembered preferences that the trip has not changed or cleared since they were filled in."""
    return Preferences.of({field: value for field, value in remembered if getattr(stated, field) == value})


def without_preferences(stated: Fields, remembered: Preferences) -> Fields:
    return clear_fields(stated, list(preferences_in_force(remembered, stated).to_json()))


def preferences_that_apply(remembered: Preferences, own: Fields, catalog: Catalog) -> Preferences:
    """The remembered preferences that the trip's `own` fields neither set nor contradict."""
    left = {field: value for field, value in remembered.to_json().items() if getattr(own, field) is None}
    required = [*(wish.place or "" for wish in own.must_visit or ()), *required_restaurants(own)]
    must_visits = [place for name in required for place in catalog.matches(name)]
    for field, opposites in OPPOSITES.items():
        against = [word for other in opposites for word in getattr(own, other) or ()]
        if field == "dislikes":
            against += [wish.label for wish in own.must_visit or ()]
            against += [wish.cuisine for wish in own.meal_wishes or () if wish.cuisine]
            against += [tag for theme in own.themes or () for tag in theme.tags or ()]
        else:
            against += [*(own.avoid or ()), *(own.seen or ())]
        left[field] = without_tags(left.get(field, ()), against)
    contradicted = _contradicted(remembered, own, must_visits, catalog)
    return Preferences.of({field: value for field, value in left.items() if not contradicted.get(field)})


def _contradicted(remembered: Preferences, own: Fields, must_visits: list[Place], catalog: Catalog) -> dict[str, bool]:
    """For each preference that can conflict with the trip's own fields, whether it does."""
    walk_limit = remembered.max_walk_meters
    start = remembered.day_start
    fixed_times = [own.day_end, *(wish.latest for wish in own.must_visit or ())]
    has_sunrise = "sunrise" in (*(wish.at for wish in own.must_visit or ()), *(p.best_time for p in must_visits))
    return {
        "origin": remembered.origin in (own.destination, *(catalog.city.names if catalog.city else ())),
        "pace": own.has_seniors_or_young_children and remembered.pace != "relaxed",
        "needs_rest": own.has_seniors_or_young_children and not remembered.needs_rest,
        "diet": not all(suits_diet(p, remembered.diet or ()) for p in must_visits if p.kind == "restaurant"),
        "max_walk_meters": walk_limit is not None
        and any(catalog.whole(p).least_walk > walk_limit for p in must_visits),
        "day_start": start is not None and (has_sunrise or any(time <= start for time in fixed_times if time)),
        "step_free": bool(remembered.step_free) and any(place.needs_stairs for place in must_visits),
    }


def fill_from_preferences(own: Fields, remembered: Preferences) -> Fields:
    return own.model_copy(update={field: value for field, value in remembered if value is not None})


def remarks_on_preferences(
    used: Preferences, offered: Preferences, own: Fields, language: Language
) -> Iterator[Remark]:
    """A remark for each preference that was used, and for each that the trip overruled."""
    for field, value in offered:
        if (kept := getattr(used, field)) is not None:
            words = in_words(field, kept, language)
            zh, en = f"按记住的偏好：{words}。", f"From the remembered preferences: {words}."
            yield Remark(field=field, message=language.say(zh, en))
        elif value not in (None, getattr(own, field)) and field != "origin":
            words = in_words(field, value, language)
            zh, en = (
                f"以这次的要求为准，未用记住的偏好：{words}。",
                f"This trip overrules a remembered preference: {words}.",
            )
            yield Remark(field=field, message=language.say(zh, en))


def in_words(field: str, value: object, language: Language) -> str:
    if isinstance(value, tuple):
        value = language.join((mode_name if field == "modes" else tag_name)(word, language) for word in value)
    elif isinstance(value, bool):
        value = language.say("要", "an" if field == "needs_rest" else "a") if value else language.say("不", "no")
    elif isinstance(value, int):
        value = language.distance(value)
    elif field in _LEVEL_NAMES_ZH:
        value = language.say(_LEVEL_NAMES_ZH[field][str(value)], str(value))
    return language.say(*_TEMPLATES[field]).format(value)
