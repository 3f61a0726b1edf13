"""The order of a route's stays, from those that it had and the cities that a text names, adds or drops."""

from collections.abc import Sequence
from dataclasses import dataclass

from tripwright.domain.core.base_model import Json
from tripwright.domain.intake.reader.common_words import CHANGE
from tripwright.domain.intake.reader.dropped_cities import DroppedCity
from tripwright.domain.intake.reader.route_stops import CityMention, is_a_second_stay
from tripwright.domain.intake.reader.scanner import CITY, has

_ONLY = r"只[想要]?[去玩留]|(?:only|just)(?: (?:go to|visit|do))?"
_IN_ORDER = rf"(?:再|然后|接着|后|then|before|>|→)(?: (?:去|到|to))? {CITY}"


@dataclass
class RouteStay:
    name: str
    entry: Json
    mentions: list[CityMention]


def stays_in_order(
    known: Sequence[RouteStay], stops: Sequence[CityMention], dropped: Sequence[DroppedCity]
) -> list[RouteStay]:
    """Empty where it is not plain whether a city is added or takes the place of the others."""
    replaced = {city.name: city.replacement.name for city in dropped if city.replacement}
    gone = {city.name for city in dropped}
    kept = [
        RouteStay(
            replaced[stay.name], stay.entry | {"city": replaced[stay.name], "journey": None, "exchange_rate": None}, []
        )
        if stay.name in replaced
        else RouteStay(stay.name, stay.entry, [])
        for stay in known
        if stay.name in replaced or stay.name not in gone
    ]
    listed = _listed(stops)
    names, listed_names = {stay.name for stay in kept}, {stay.name for stay in listed}
    new = [stop for stop in stops if stop.name not in names]
    is_only = any(stop.span.follows(_ONLY) and not stop.length for stop in stops[:1])
    is_changed_to = any(stop.span.follows(f"(?:{CHANGE})(?: to)?") and not stop.length for stop in stops[:1])
    is_added = bool(dropped) or any(
        stop.is_added or stop.role == "outing" or (len(listed) == 1 and (stop.is_first or stop.is_last))
        for stop in new[:1]
    )
    if is_only or (is_changed_to and not dropped) or (new and (names <= listed_names or not is_added)):
        if len(listed) == 1 and kept and not (is_only or is_changed_to):
            return []
        entries = {stay.name: stay.entry for stay in reversed(kept)}
        stays = [RouteStay(stay.name, entries.pop(stay.name, stay.entry), stay.mentions) for stay in listed]
    else:
        stays = _added_to(kept, listed, is_in_order=any(has(_IN_ORDER, stop.span.scanner.text) for stop in stops[:1]))
    return _with_its_ends(stays)


def _listed(stops: Sequence[CityMention]) -> list[RouteStay]:
    stays: list[RouteStay] = []
    for index, stop in enumerate(stops):
        same = [stay for stay in stays if stay.name == stop.name]
        if same and not is_a_second_stay(stop, stops[:index]):
            same[-1].mentions.append(stop)
        else:
            stays.append(RouteStay(stop.name, {"city": stop.name}, [stop]))
    return stays


def _added_to(kept: list[RouteStay], listed: Sequence[RouteStay], *, is_in_order: bool) -> list[RouteStay]:
    """New cities go last, though before a return to the first. Those that are named in an order swap places."""
    stays = list(kept)
    named = []
    for stay in listed:
        is_a_return = stay.mentions[0].role == "home"
        candidates = stays[-1:] if is_a_return else stays
        if same := next((other for other in candidates if other.name == stay.name and not other.mentions), None):
            same.mentions = stay.mentions
            named.append(same)
        else:
            is_a_loop = len(stays) > 1 and stays[0].name == stays[-1].name
            stays.insert(len(stays) - 1 if is_a_loop else len(stays), stay)
    if not is_in_order:
        return stays
    in_order = iter(named)
    return [next(in_order) if any(stay is other for other in named) else stay for stay in stays]


def _with_its_ends(stays: list[RouteStay]) -> list[RouteStay]:
    """The first and last city in their places, and the way back from a day trip."""

    def rank(stay: RouteStay) -> int:
        if any(mention.is_first for mention in stay.mentions):
            return -1
        return 1 if any(mention.is_last for mention in stay.mentions) else 0

    stays = sorted(stays, key=rank)
    if len(stays) > 1 and stays[0].name != stays[-1].name:
        is_there_and_back = any(mention.is_first and mention.is_the_way_out for mention in stays[0].mentions)
        if is_a_day_trip := any(mention.is_a_day_trip for mention in stays[-1].mentions):
            stays[-1].entry = stays[-1].entry | {"nights": 0}
        if is_there_and_back or is_a_day_trip:
            stays.append(RouteStay(stays[0].name, {"city": stays[0].entry["city"]}, []))
    return stays if len({stay.name for stay in stays}) > 1 else stays[:1]
