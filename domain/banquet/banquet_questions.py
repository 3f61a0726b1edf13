"""What must still be asked, and the state of each slot."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from tripwright.domain.banquet.arrangement import Slot
from tripwright.domain.banquet.banquet_fields import REQUIRED, SLOTS
from tripwright.domain.banquet.caterer_catalog import CatalogRow, rows_like
from tripwright.domain.banquet.courses import LARGEST_TABLE
from tripwright.domain.banquet.dish_wishes import dishes_satisfying
from tripwright.domain.banquet.venue_and_assumptions import ResolvedBanquet
from tripwright.domain.core.base_model import Json
from tripwright.domain.core.language import Language
from tripwright.domain.places.food_synonyms import MEAT, foods_in
from tripwright.domain.places.word_matching import mentions, normalise, pattern_of
from tripwright.domain.request.remarks import Remark

_HALAL = ("清真", "穆斯林", "回民", "回族", "halal", "muslim")
_MEATLESS = ("全素", "纯素", "素宴", "素食", "吃素", "vegetarian", "vegan")
_QUESTIONS = {
    "date": ("宴会在哪一天？", "On which date is the banquet?"),
    "time": ("几点开席？", "At what time does the meal start?"),
    "venue": ("在哪里办？", "Where is it held?"),
    "guests": ("一共多少位宾客？", "How many guests are there?"),
    "budget_per_guest": ("每位的餐标是多少（只算菜品）？", "What is the budget a guest, for the dishes alone?"),
    "allergies": (
        "有宾客对什么食物过敏吗？没有也请说明。",
        "Is any guest allergic to a food? Please say so if none is.",
    ),
}


def questions_of(banquet: ResolvedBanquet) -> tuple[Remark, ...]:
    asked = (
        *_ask_for_missing_slots(banquet),
        *_ask_about_seating(banquet),
        *_ask_about_diets(banquet),
        *_ask_about_unknown_names(banquet),
    )
    return tuple(Remark(field=field, message=banquet.language.say(zh, en).strip()) for field, zh, en in asked)


def slots_of(banquet: ResolvedBanquet) -> dict[str, Slot]:
    language, level = banquet.language, banquet.service_level
    stated = banquet.fields.to_json()
    if banquet.venue:
        stated["venue"]["name"] = banquet.venue.label(language)
    assumed: Json = {
        "name": language.say("宴会", "Banquet"),
        "tables": banquet.tables or None,
        "menu": {"choice": "generous"},
        "drinks": [row.label(language) for _, row in banquet.drinks if row],
        "halal_tables": 0,
        "service_level": level.label(language) if level else None,
        "supplies": [row.label(language) for _, row in banquet.supplies if row],
        "requests": [],
    }
    slots = {}
    for slot in SLOTS:
        if slot in stated:
            slots[slot] = Slot(state="given", value=stated[slot], set_at=banquet.request.set_at.get(slot))
        else:
            slots[slot] = Slot(state="missing" if assumed.get(slot) is None else "assumed", value=assumed.get(slot))
    return slots


def _ask_for_missing_slots(banquet: ResolvedBanquet) -> Iterator[tuple[str, str, str]]:
    for slot in REQUIRED:
        if getattr(banquet.fields, slot) is None:
            suggestions = _catalog_suggestions("", banquet.catalog.venues if slot == "venue" else (), banquet.language)
            yield slot, _QUESTIONS[slot][0] + suggestions, _QUESTIONS[slot][1] + suggestions


def _ask_about_seating(banquet: ResolvedBanquet) -> Iterator[tuple[str, str, str]]:
    guests, tables, halal = banquet.guests, banquet.tables, banquet.halal_tables
    if guests and (tables > guests or banquet.seats > LARGEST_TABLE):
        yield (
            "tables",
            f"{guests}位宾客排不成{tables}桌（每桌1至{LARGEST_TABLE}位）。要几桌？",
            f"{guests} guests don't make {tables} tables of 1 to {LARGEST_TABLE}. How many tables are there?",
        )
    if 0 < tables < halal:
        yield (
            "halal_tables",
            f"清真{halal}桌多于总共的{tables}桌。其中几桌是清真？",
            f"{halal} halal tables are more than the {tables} in all. How many of those are halal?",
        )


def _ask_about_diets(banquet: ResolvedBanquet) -> Iterator[tuple[str, str, str]]:
    """A diet that is only liked would still put pork on the table."""
    wishes = banquet.wishes
    said = normalise(" | ".join((*(wishes.must or ()), *(wishes.likes or ()))))
    asked = normalise(" | ".join(request.name for request in banquet.fields.requests or ()))
    if banquet.fields.halal_tables is None and mentions(f"{said} | {asked}", _HALAL):
        yield "halal_tables", "要几桌清真？", "How many of the tables are halal?"
    if mentions(said, _MEATLESS) and not any(
        pattern_of(MEAT).fullmatch(normalise(word)) for word in wishes.avoid or ()
    ):
        yield (
            "menu",
            "整桌都不要荤菜吗（menu.avoid 写“肉”）？若不是，去掉这条即可：热菜本来就有四分之一是素的。",
            "Is the whole menu to be meatless (menu.avoid: meat)? If not, drop it: a quarter of the hot dishes are.",
        )


def _ask_about_unknown_names(banquet: ResolvedBanquet) -> Iterator[tuple[str, str, str]]:
    fields, catalog, language = banquet.fields, banquet.catalog, banquet.language
    if fields.venue and not banquet.venue:
        name, suggestions = fields.venue.name, _catalog_suggestions(fields.venue.name, catalog.venues, language)
        yield (
            "venue",
            f"“{name}”是哪个场地？{suggestions}若不在目录里，它能坐多少人？",
            f'Which venue is "{name}"?{suggestions} If it is not in the catalog, how many does it seat?',
        )
    if fields.service_level and catalog.service_levels and not banquet.service_level:
        name, suggestions = fields.service_level, _catalog_suggestions("", catalog.service_levels, language)
        yield (
            "service_level",
            f"“{name}”是哪一档服务？{suggestions}",
            f'Which level of service is "{name}"?{suggestions}',
        )
    for said in (allergy.said for allergy in banquet.allergies if not allergy.is_understood):
        yield "allergies", f"“{said}”：具体对哪些食物过敏？", f'"{said}": which foods are guests allergic to?'
    for wish in banquet.wishes.must or ():
        if not (dishes_satisfying(wish, catalog.dishes) or mentions(normalise(wish), (*_HALAL, *_MEATLESS))):
            similar = [dish for food in foods_in(normalise(wish)) for dish in dishes_satisfying(food, catalog.dishes)]
            suggestions = _catalog_suggestions(wish, similar or catalog.dishes, language)
            yield (
                "menu",
                f"目录里没有“{wish}”，换成哪道菜？{suggestions}",
                f'The catalog has no "{wish}". What instead?{suggestions}',
            )
    for slot, orders, rows in (
        ("drinks", fields.drinks, catalog.drinks),
        ("supplies", fields.supplies, catalog.supplies),
    ):
        for order in orders or ():
            if len(alike := rows_like(order.name, rows)) > 1:
                suggestions = _catalog_suggestions("", alike, language)
                yield slot, f"“{order.name}”指哪一种？{suggestions}", f'Which is meant by "{order.name}"?{suggestions}'


def _catalog_suggestions(name: str, rows: Sequence[CatalogRow], language: Language) -> str:
    labels = [row.label(language) for row in rows]
    names = language.join(get_close_matches(name, labels, 4, 0) if name else labels)
    return language.say(f"目录里有：{names}。", f" The catalog has {names}.") if names else ""
