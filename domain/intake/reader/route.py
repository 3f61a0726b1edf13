"""A trip to several cities, and follow-ups that change which they are."""

from collections.abc import Sequence
from itertools import pairwise

from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Json
from tripwright.domain.core.language import pluralise
from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import is_negated
from tripwright.domain.intake.reader.dropped_cities import DroppedCity, dropped_cities
from tripwright.domain.intake.reader.known_names import Mention
from tripwright.domain.intake.reader.route_journeys import mode_into, record_ways_there_and_back
from tripwright.domain.intake.reader.route_order import RouteStay, stays_in_order
from tripwright.domain.intake.reader.route_stops import CityMention, stops_among
from tripwright.domain.intake.reader.scanner import (
    CITY,
    CONSUMED,
    DATE,
    DESTINATION,
    LENGTH,
    PLACE,
    Scanner,
    TextSpan,
)
from tripwright.domain.intake.reader.single_dates import MarkedDate
from tripwright.domain.places.city import City

_ANY_ORDER = (
    r"(?:先后|城市)?顺序(?:都|可以)?(?:随意|随便|无所谓|不限|不重要|行|可以|可调整?|你来?(?:定|安排))"
    r"|不[限分](?:先后)?顺序|不分先后"
    r"|(?:in )?(?:any|whatever|whichever|no particular) order(?: (?:is fine|is best|works(?: best)?))?"
    r"|(?:the )?order (?:doesn't matter|does not matter|is flexible|is up to you)"
)
_THIS_ORDER = r"按照?(?:这个|此)?顺序|顺序不[能要]?[变改]|in (?:that|this) order"
_BEFORE_A_STOP = (
    r"(?:再|先|后|接着|之后|中间想?|最后|顺便|顺路|增?加上?|第一站|一趟|[去到回飞往是只]|返回|[抽留]出?一天|[+>→-]"
    r"|add|include|first|finally|followed by|back|return(?:ing)?|on(?:wards?)?|in ?to|out of|home|from|to|in"
    r"|(?:end|finish|begin)(?:n?ing)?(?: up)?|(?:side|day)-? trips?"
    r"|(?:[坐乘搭]坐?)?(?:高铁|动车|火车|飞机)|train|flight|fly(?:ing)?|driv(?:e|ing))"
)
_AFTER_A_STOP = r"飞?[进出]+(?![发差])|(?:飞|坐飞机|坐高铁)?(?:回国|回家|回|返程|离开)(?=$|[,.])|first|last"


def read_order(scanner: Scanner, collected: CollectedValues) -> None:
    for hit in scanner.find(f"(?P<any>{_ANY_ORDER})|{_THIS_ORDER}"):
        if not is_negated(hit):
            collected.set("any_order", bool(hit["any"]), hit)
            hit.consume()


def read_route(scanner: Scanner, cities: Sequence[CityMention], collected: CollectedValues) -> list[CityMention] | None:
    """Record the route, and give the mentions that are no part of it. None if the text is not about a route."""
    known = _known_stays(collected)
    names = [stay.name for stay in known]
    dropped = [city for city in dropped_cities(cities) if city.name in names or _is_named_before(city, cities)]
    replacements = [city.replacement._replace(role="destination") for city in dropped if city.replacement]
    gone = {city.name for city in dropped}
    rest = [next((r for r in replacements if r.span == c.span), c) for c in cities if c.name not in gone]
    stops = stops_among(rest, names)
    if stops is None:
        return None
    outings = _outings_of_the_guide(stops, collected)
    stops = [stop for stop in stops if stop not in outings]
    stays = stays_in_order(known, stops, dropped)
    if not stays or (len(stays) < 2 and not collected.known.is_a_route and not outings):
        return None
    _record(scanner.visible, stays, known, collected)
    on_the_route = {stay.name for stay in stays}
    for city in rest:
        if city in outings:
            city.span.mark(PLACE, Mention(city.span.name, kind="outing"))
        elif city.name in on_the_route and city.role != "none":
            city.span.mark(DESTINATION, city.span.value(City))
    for span in (*(city.span for city in cities if city.name in gone), *(city.words for city in dropped)):
        span.consume()
    return [city for city in rest if city.name not in on_the_route and city not in outings]


def consume_route_words(scanner: Scanner, collected: CollectedValues) -> None:
    """The words that join a route's cities. The rules for arriving and leaving need them first."""
    if collected.stated("route") or collected.is_a_route:
        for hit in scanner.find(
            rf"(?:{_BEFORE_A_STOP} ){{1,6}}(?={DESTINATION})|(?<=[{DESTINATION}{LENGTH}]) (?:{_AFTER_A_STOP})"
            rf"|(?:最后|finally)?(?:回到?|返回|back to) (?={CONSUMED})"
        ):
            hit.consume()


def _known_stays(collected: CollectedValues) -> list[RouteStay]:
    known, gazetteer = collected.known, collected.context.gazetteer
    entries = [entry.to_json() for entry in known.route or ()]
    if not entries and known.destination and not gazetteer.find_region(known.destination):
        entries = [{"city": known.destination}]
    cities = [gazetteer.find(entry["city"]) for entry in entries]
    return [
        RouteStay(city.name_in(collected.language) if city else entry["city"], entry, [])
        for city, entry in zip(cities, entries, strict=True)
    ]


def _is_named_before(dropped: DroppedCity, cities: Sequence[CityMention]) -> bool:
    return any(city.name == dropped.name and city.span.end <= dropped.words.start for city in cities)


def _outings_of_the_guide(stops: Sequence[CityMention], collected: CollectedValues) -> list[CityMention]:
    """The towns that are seen from another of the trip's cities, unless they have a guide or a stay of their own."""
    context = collected.context
    bases = [*collected.cities, *(city for stop in stops if (city := stop.span.value(City)))]
    outings = []
    for stop in stops:
        town = stop.span.value(City)
        if town and town not in collected.cities and not stop.length and not context.gazetteer.guide_for(town):
            others = (base for base in bases[: input_limits.CITIES.most] if base != town)
            if any(town.name in context.names(base) for base in others if context.gazetteer.guide_for(base)):
                outings.append(stop)
    return outings


def _record(text: str, stays: Sequence[RouteStay], known: Sequence[RouteStay], collected: CollectedValues) -> None:
    if len(stays) > (most := input_limits.CITIES.most):
        collected.drop_question("days")
        collected.ask(
            "route",
            f"一条路线最多{most}座城市，这里有{len(stays)}座。保留哪些？",
            f"A route has at most {most} cities, and this has {len(stays)}. Which should it keep?",
        )
        return
    old_journeys = {(first.name, second.name) for first, second in pairwise(known)}
    route = []
    for previous, stay in zip([None, *stays], stays, strict=False):
        entry = stay.entry | _nights_and_dates_of(stay, is_first=previous is None, is_last=stay is stays[-1])
        journey = stay.entry.get("journey") if previous and (previous.name, stay.name) in old_journeys else None
        if previous and (mode := mode_into(stay.mentions, collected)):
            journey = (journey or {}) | {"mode": mode}
        route.append({key: value for key, value in (entry | {"journey": journey}).items() if value is not None})
    if route != [stay.entry for stay in known]:
        collected.set("destination", route[0]["city"])
        collected.set("route", route)
        _record_the_sum_of_the_nights(route, collected)
    if len(stays) > 1:
        record_ways_there_and_back(text, [stay.mentions for stay in stays], collected)


def _nights_and_dates_of(stay: RouteStay, *, is_first: bool, is_last: bool) -> Json:
    said: Json = {}
    for mention in stay.mentions:
        if (length := mention.length) and not mention.is_a_day_trip:
            said |= length.as_nights(is_last=is_last)
        if not is_first and not mention.is_the_way_out and (day := _date_of(mention.span)):
            said["on"] = [*said.get("on", ()), day.values(MarkedDate)[0].on]
            day.consume()
    return said


def _date_of(city: TextSpan) -> TextSpan | None:
    """The date in 5日到西安 and in "Venice on 8 May", where the clause is about that city alone."""
    clause = city.clause
    dates = clause.find_all(rf"{DATE}(?= (?:[要得想]?[到在去]|in|to) {CITY})|(?<={CITY}\son\s){DATE}")
    day = clause.value(MarkedDate)
    is_alone = clause.text.count(CITY) == clause.text.count(DATE) == 1
    return dates[0] if dates and is_alone and day and day.on and not day.until else None


def _record_the_sum_of_the_nights(route: Sequence[Json], collected: CollectedValues) -> None:
    if any("nights" not in entry for entry in route) or collected.stated("days") or collected.stated("end_date"):
        return
    days = 1 + sum(entry["nights"] for entry in route)
    if days != collected.known.days:
        en = f"The time in each city adds up to {pluralise(days, 'day')}."
        collected.add_assumption("days", f"各城市的时间合计{days}天。", en)
    collected.set("days", days)
