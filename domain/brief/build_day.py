"""Building a day's items, names, prices and totals from stops whose times are already decided."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.plan_costs import charge_for
from tripwright.domain.brief.slack import slack_of
from tripwright.domain.core.dates_and_times import instant, local
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import total
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.legs import Leg
from tripwright.domain.places.place import Place
from tripwright.domain.places.tags import tag_for, tag_name
from tripwright.domain.plans.plan import Day, Item, ItemKind
from tripwright.domain.request.field_types import Meal


@dataclass(frozen=True)
class TimedStop:
    """Something done from one instant to another. With `nearby`, it is not at `place` but wherever is handy there."""

    kind: ItemKind
    place: Place
    start: int
    end: int
    leg: Leg | None = None
    meals: tuple[Meal, ...] = ()
    nearby: bool = False
    name: str | None = None
    note: str | None = None
    item_id: str | None = None
    is_free_time: bool = False
    dish: str | None = None


def fresh_item_ids(after: int = 0) -> Iterator[str]:
    return (f"i{number}" for number in count(1 + after))


def highest_item_number(items: Iterable[Item]) -> int:
    return max((int(item.item_id[1:]) for item in items), default=0)


def write_day(day: date, entries: Sequence[TimedStop], brief: Brief, item_ids: Iterator[str]) -> Day:
    return day_of(day, [write_item(entry, day, brief, item_ids) for entry in entries], brief)


def refresh_day(day: Day, brief: Brief) -> Day:
    """The same stops, times and modes, with the names, prices and legs of another brief. History stays as it was."""
    items: list[Item] = []
    here: Place | None = None
    for item in day.items:
        place = brief.place(item.place_id) if item.place_id else here
        if item.is_in_another_area:
            place = spot_of(item, brief.catalog)
        if place and item not in brief.fixed_parts.history:
            legs = brief.travel.legs(here, place) if here else {}
            leg = (
                legs.get(item.leg.mode_in_town)
                if item.leg
                else min(legs.values(), key=lambda way: way.minutes, default=None)
            )
            start, end = instant(item.start, brief.zone), instant(item.end, brief.zone)
            name = item.name if item.kind in ("rest", "event") or item.is_in_another_area else None
            entry = TimedStop(
                item.kind,
                place,
                start,
                end,
                leg,
                item.meals,
                nearby=not item.place_id,
                name=name,
                note=item.note,
                is_free_time=item.is_free_time,
                dish=item.dish,
            )
            item = write_item(entry, day.date, brief, iter([item.item_id]))
        items.append(item)
        here = place
    return day_of(day.date, items, brief)


def spot_of(item: Item, catalog: Catalog) -> Place:
    """Where the legs of an item at no known place start and end."""
    return (None if item.place_id else catalog.at(item.lat, item.lon)) or Place(
        place_id=f"{item.lat},{item.lon}", name=item.name, kind="sight", lat=item.lat, lon=item.lon, source=""
    )


def day_of(day: date, items: Sequence[Item], brief: Brief) -> Day:
    legs = [item.leg for item in items if item.leg]
    return Day(
        date=day,
        items=tuple(items),
        walk_meters=sum(item.walk_meters for item in items) + sum(leg.walk_meters for leg in legs),
        cost=total(item.cost for item in items) + total(leg.cost for leg in legs),
        slack_minutes=slack_of(day, items, brief),
    )


def meal_name(meal: Meal, language: Language) -> str:
    return language.say({"breakfast": "早餐", "lunch": "午餐", "dinner": "晚餐"}[meal], meal)


def name_of_a_hotel_rest(language: Language) -> str:
    return language.say("回住处休息", "Rest at the hotel")


def write_item(entry: TimedStop, day: date, brief: Brief, item_ids: Iterator[str]) -> Item:
    item = Item(
        item_id=entry.item_id or next(item_ids),
        kind=entry.kind,
        name=entry.name or (_nearby_meal(entry.meals[0], brief) if entry.nearby else brief.name_of(entry.place)),
        place_id=None if entry.nearby else entry.place.place_id,
        lat=entry.place.lat,
        lon=entry.place.lon,
        start=local(entry.start, brief.zone),
        end=local(entry.end, brief.zone),
        cost=None,
        leg=entry.leg,
        meals=entry.meals,
        walk_meters=entry.place.walk_in(entry.end - entry.start) if entry.kind == "visit" else 0,
        note=entry.note,
        is_free_time=entry.is_free_time,
        dish=entry.dish,
    )
    return item.model_copy(update={"cost": charge_for(item, day, brief).amount})


def _nearby_meal(meal: Meal, brief: Brief) -> str:
    language = brief.language
    return with_the_diet(language.say(f"附近{meal_name(meal, language)}", f"{meal.capitalize()} nearby"), brief)


def with_the_diet(name: str, brief: Brief) -> str:
    language = brief.language
    diet = language.join((tag_name(tag_for(word), language) for word in brief.requirement.diet or ()), most=3)
    return language.say(f"{name}（{diet}）", f"{name} ({diet})") if diet else name
