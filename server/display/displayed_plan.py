"""One plan, with all that a page or an export shows beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.brief.way_from_home import own_currency_of
from tripwright.domain.core.language import Language, pluralise
from tripwright.domain.packing.packing_list import StoredPackingList
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.coordinates import to_gcj02
from tripwright.domain.places.legs import Step
from tripwright.domain.places.place import Place
from tripwright.domain.plans.plan import Day, Item, Plan
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.weather.outlook import DayOutlook
from tripwright.domain.weather.risks import LEVELS
from tripwright.server.display.city_map import CityMap
from tripwright.server.display.rides import Ride, ride_of
from tripwright.server.display.route_wording import RouteWording
from tripwright.server.display.stretches import PartOfADay, is_a_route, parts_of
from tripwright.server.display.wording import Wording

_ZONES_OF_CHINA = ("Asia/Shanghai", "Asia/Urumqi")
_MOST_CITIES_IN_A_TITLE = 4


@dataclass(frozen=True)
class DisplayedPlan:
    plan: Plan
    trip_id: str
    plan_id: str
    version: int | None
    saved_version: int
    is_cancelled: bool
    is_outdated: bool
    requirement: Requirement
    catalogs: Mapping[str, Catalog]
    """By each city's name in the plan, in its order."""
    zones: Mapping[str, ZoneInfo]
    maps: Mapping[str, CityMap]
    """Both by the same names."""
    outlooks: Sequence[DayOutlook]
    bookings: Sequence[Booking]
    credits: Sequence[str]
    packing: StoredPackingList | None

    @property
    def language(self) -> Language:
        return self.requirement.language

    @property
    def catalog(self) -> Catalog:
        """The first city's."""
        return next(iter(self.catalogs.values()))

    def catalog_of(self, item: Item) -> Catalog:
        return self.catalogs.get(item.city or "", self.catalog)

    def place_of(self, item: Item) -> Place | None:
        return self.catalog_of(item).places.get(item.place_id or "")

    def map_of(self, item: Item) -> CityMap:
        return self.maps.get(item.city or "") or next(iter(self.maps.values()))

    def ride_of(self, step: Step, item: Item) -> Ride | None:
        """For a step of the leg to that item."""
        return ride_of(step, self.map_of(item).network)

    def name_of_city(self, name: str) -> str:
        city = self.catalogs[name].city
        return city.name_in(self.language) if city else name

    def zone_of(self, city: str | None) -> ZoneInfo | None:
        """Also of home, and of a city that has left the route. None if it is not known."""
        if city and city in self.zones:
            return self.zones[city]
        known = self.catalog.gazetteer.find(city) if city else None
        return ZoneInfo(known.timezone) if known else None

    @cached_property
    def is_a_route(self) -> bool:
        return is_a_route(self.plan)

    def parts_of(self, day: Day) -> list[PartOfADay]:
        return parts_of(day, self.plan)

    @property
    def days_by_city(self) -> list[tuple[str, list[tuple[int, Day]]]]:
        """Each day with its number, under the city that it ends in."""
        runs = groupby(enumerate(self.plan.days, 1), key=lambda numbered: numbered[1].items[-1].city)
        return [(self.route_words.city(city), list(days)) for city, days in runs]

    def weather_on(self, day: Day) -> list[tuple[str, str]]:
        """The level and the words for each city that the day is in. A travel day's name their city."""
        say, is_in_several = self.language.say, len(self.parts_of(day)) > 1
        lines = []
        for outlook in (outlook for outlook in self.outlooks if outlook.date == day.date):
            city = self.route_words.city(outlook.city)
            lead = say(f"{city}天气：", f"Weather in {city}: ") if is_in_several else say("天气：", "Weather: ")
            lines.append((outlook.level, lead + outlook.summary))
        return list(dict.fromkeys(lines))

    def weather_level(self, day: Day) -> str:
        """The worst of its cities'. Empty with no forecast."""
        return max((level for level, _ in self.weather_on(day)), key=LEVELS.index, default="")

    @property
    def route_words(self) -> RouteWording:
        names = {name: self.name_of_city(name) for name in self.catalogs}
        return RouteWording(self.plan, self.language, names, self.bookings)

    @property
    def words(self) -> Wording:
        return Wording(self.language, self.plan.currency, self.is_a_route)

    @property
    def title(self) -> str:
        say, days, count = self.language.say, len(self.plan.days), len(self.catalogs)
        if count > _MOST_CITIES_IN_A_TITLE:
            first, last = (self.route_words.city(self.plan.days[end].items[end].city) for end in (0, -1))
            return say(f"{first}到{last}，{count}城{days}天", f"{days} days in {count} cities, {first} to {last}")
        name = self.language.join(map(self.name_of_city, self.catalogs))
        return say(f"{name}{days}天", f"{pluralise(days, 'day')} in {name}")

    @property
    def subtitle(self) -> str:
        language = self.language
        first = self.plan.days[0].date
        last = self.plan.days[-1].date
        dates = " – ".join(map(language.day, dict.fromkeys((first, last))))
        people = self.plan.travelers
        return language.say(
            f"{first.year}年{dates} · {people}人", f"{dates} {last.year} · {pluralise(people, 'traveller')}"
        )

    @property
    def all_in(self) -> str:
        return self.words.all_in(self.plan.cost, own_currency_of(self.requirement, self.catalog.gazetteer))

    @property
    def status_label(self) -> str:
        say = self.language.say
        if self.is_cancelled:
            return say("已取消", "Cancelled")
        if not self.version:
            return say("要求已变，需重新规划", "Out of date") if self.is_outdated else say("未保存", "Not saved")
        if self.version == self.saved_version:
            return say(f"已保存 · 第{self.version}版", f"Saved · version {self.version}")
        return say(f"旧版 · 第{self.version}版", f"Superseded · version {self.version}")

    @property
    def sources(self) -> list[str]:
        language = self.language
        own = language.say("Tripwright 城市指南（模型整理，{}）", "Tripwright's city guide (model-compiled, {})")
        packed = self.packing.packing.attribution if self.packing else ()
        dates = [catalog.guide.compiled for catalog in self.catalogs.values() if catalog.guide]
        guides = [own.format(min(dates))] if dates else []
        return list(dict.fromkeys([*guides, *self.credits, *packed]))

    @property
    def sources_with_maps(self) -> list[str]:
        return list(dict.fromkeys([*self.sources, *(credit for each in self.maps.values() for credit in each.credits)]))

    def notes_on(self, item: Item) -> list[str]:
        """Its own note, such as the dish to try, and the tip for its place unless the note has that."""
        place = self.place_of(item) if item.is_visit_or_restaurant else None
        note = item.note or (place.tip_in(self.language) if place else None)
        return list(filter(None, (note, None if (item.tip or "") in (note or "") else item.tip)))

    def link(self, item: Item) -> str | None:
        """To the place on a map that can navigate there: AMap in its own datum inside China, else Google Maps."""
        if not item.place_id or item.kind == "rest":
            return None
        city = self.catalog_of(item).city
        is_in_china = city.country == "CN" if city else self.plan.timezone in _ZONES_OF_CHINA
        if is_in_china:
            lat, lon = to_gcj02(item.lat, item.lon)
            place = self.place_of(item)
            query = {"position": f"{lon},{lat}", "name": (place or item).name, "coordinate": "gaode", "callnative": 1}
            return "https://uri.amap.com/marker?" + urlencode(query, safe=",", quote_via=quote)
        return f"https://www.google.com/maps/search/?api=1&query={item.lat},{item.lon}"
