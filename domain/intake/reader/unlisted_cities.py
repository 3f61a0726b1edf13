"""An origin or a destination that the gazetteer does not hold."""

from tripwright.domain.core.language import HAN
from tripwright.domain.intake.reader.city_roles import TO
from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import is_negated
from tripwright.domain.intake.reader.corrections import is_past
from tripwright.domain.intake.reader.known_names import Mention
from tripwright.domain.intake.reader.loose_dates import MONTH
from tripwright.domain.intake.reader.scanner import (
    CITY,
    CONSUMED,
    DESTINATION,
    END,
    LENGTH,
    PERIOD,
    PLACE,
    PROPER,
    READ,
    START,
    Hit,
    Scanner,
    TextSpan,
    has,
)
from tripwright.domain.places.city import City
from tripwright.domain.places.names import name_key, sounds_like
from tripwright.domain.places.tags import known_tag

_NOT_A_NAME = (
    r"[的了趟哪那这我你他她们几个些么吗呢不没想要带和看吃逛买住玩去到从一两点]"
    r"|地方|海边|国外|国内|外地|外面|周边|附近|郊|城市|南方|北方|景点"
    r"|酒店|公司|机场|朋友|孩子|旅|度假|出差|行程|计划|安排|预算|大概"
    r"|准备|打算|早|晚|立刻|马上|随时|直接|然后|家|学校|单位|高铁|飞机|火车|开车|当天"
    r"|尽快|年|月|周|时间|改|换|总共|规划|亲子|休闲|轻松|深度|家庭|情侣|自驾|暑假|寒假"
    rf"|{MONTH}|i|the|my|an?|total|town|advance|mind|all|summer|winter|spring|autumn|fall|europe|asia|africa|somewhere"
    r"|budget|hotel|easter|thanksgiving|see|visit|go|relax|there|english|chinese"
)
_SIGHT = (
    r"(?:[馆寺园塔街宫庙]|广场|大学|museum|temple|park|garden"
    r"|tower|palace|square|hotel|inn|beach|hill|street|centre|center)$"
)
_UNLISTED_DESTINATION = (
    rf"(?:目的地[是:为]?|(?<![回过])(?:去一?趟?|到|前往|飞往))(?P<name>{HAN}{{2,7}}?)"
    rf"(?=玩|游玩|旅游|旅行|度假|出差|自由行|看|[待过]?[{LENGTH}{PERIOD}]|{END})",
    rf"{START}(?P<name>{HAN}{{2,5}}?)(?={LENGTH}游|玩{LENGTH})",
    rf"(?:(?<=[{LENGTH}{PERIOD}]) in|(?:(?<=[{LENGTH}{PERIOD}{CONSUMED}{CITY}])"
    r"|^|trip|travel\w*|go(?:ing)?|fly\w*|head\w*) to"
    rf"|(?:holiday|vacation|trip) in|visit(?:ing)?(?= {PROPER} for {LENGTH})|destination(?::| is)) (?P<name>{PROPER})",
    rf"(?<={LENGTH}) in (?P<name>[a-z]{{3,20}})(?={END}| with| for| from)",
)
_UNLISTED_ORIGIN = (
    rf"(?:从|坐标|{START}(?={HAN}{{2,3}}出发))(?P<zh>{HAN}{{2,5}}?)(?=出发|{TO}|(?<=坐标..){END})"
    rf"|(?:from|(?:fly|flying) out of|(?:live|based) in) (?P<en>(?:st\.\s)?{PROPER})"
    rf"(?={END}| (?:to|on|for|with|and|by|in|next|this)\b| [{READ}])"
)


def could_be_a_city(name: TextSpan) -> bool:
    return not has(_NOT_A_NAME, name.text) and not known_tag(name.text)


def has_length_in_unlisted_city(scanner: Scanner) -> bool:
    """As "3 days in Orvieto" has, which outweighs a listed city where the traveller merely is."""
    stays = scanner.whole.find_all(rf"(?<={LENGTH}) (?:trip )?(?:in|to) (?P<name>{PROPER})")
    return any(_is_a_destination(hit) and not has(_SIGHT, hit["name"]) for hit in stays)


def read_unlisted_origin(scanner: Scanner, collected: CollectedValues) -> None:
    for hit in scanner.find(_UNLISTED_ORIGIN):
        source = hit.part("zh" if hit["zh"] else "en")
        is_of_a_thing = hit.follows(r"far|walk\w*|away|minutes?|mins?|km|miles?|views?|seen|tips?|tickets?|apart")
        if (
            not collected.stated_or_known("origin")
            and not is_of_a_thing
            and not is_past(hit)
            and not hit.precedes("飞[走回]")
            and not _cities_in(source, collected)
            and could_be_a_city(source)
            and not has(_SIGHT, source.text)
        ):
            collected.set("origin", source.name, source)
            hit.consume()


def read_unlisted_destination(scanner: Scanner, collected: CollectedValues) -> None:
    for pattern in _UNLISTED_DESTINATION:
        for hit in scanner.find(pattern):
            if not collected.stated("destination") and _is_a_destination(hit):
                _record_unlisted(hit.part("name"), collected)


def _is_a_destination(hit: Hit) -> bool:
    return could_be_a_city(hit.part("name")) and not (is_negated(hit) or hit.follows("必须|一定要|必"))


def _cities_in(name: TextSpan, collected: CollectedValues) -> list[City]:
    """The cities in the province or country of that name."""
    key = name_key(name.unmarked).removesuffix("省")
    return [city for city in collected.context.gazetteer.cities if key in map(name_key, city.regions)]


def _record_unlisted(source: TextSpan, collected: CollectedValues) -> None:
    name, key, cities = source.name, name_key(source.name), collected.context.gazetteer.cities
    if "洲" in name and (meant := collected.context.gazetteer.find(name.replace("洲", "州"))):
        collected.set("destination", meant.name, source)
        collected.explain_reading("destination", name, meant.name)
        source.mark(DESTINATION)
    elif region := collected.context.gazetteer.find_region(name):
        collected.set("destination", region.name_in(collected.language), source)
        source.mark(DESTINATION)
    elif in_region := _cities_in(source, collected):
        examples = collected.language.join([city.name_in(collected.language) for city in in_region[:3]])
        collected.ask(
            "destination", f"去{name}的哪座城市？比如{examples}。", f"Which city in {name}? For example: {examples}."
        )
        source.mark(DESTINATION)
    elif home := next((city for city in cities if key in map(name_key, collected.context.names(city))), None):
        city = home.name_in(collected.language)
        collected.ask(
            "destination",
            f"{name}是{city}的一处地点。目的地是{city}吗？",
            f"{name} is a place in {city}. Is the trip to {city}?",
        )
        source.mark(PLACE, Mention(name))
    elif not has(_SIGHT, name):
        collected.set("destination", name, source)
        if not name.isascii() and (alike := next((city for city in cities if sounds_like(name, city.name)), None)):
            zh, en = f"“{name}”是指{alike.name}吗？", f'Is "{name}" meant to be {alike.name_in(collected.language)}?'
            collected.add_assumption("destination", zh, en)
        source.mark(DESTINATION)
