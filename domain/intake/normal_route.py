"""One form for a trip's cities: a plain destination, or a route of two or more that starts at the destination."""

import re
from collections.abc import Sequence
from itertools import groupby

from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Json
from tripwright.domain.places.city import Gazetteer
from tripwright.domain.request.city_key import key_of_city
from tripwright.domain.request.field_types import RouteCity
from tripwright.domain.request.fields import Fields

_BETWEEN_CITIES = re.compile(
    r"\s*(?:->|\s-\s|[,，、/+＋&;；:：→>—–]|\b(?:and|then|to)\b)\s*|(?<![ -~])\s+", re.IGNORECASE
)
# These also occur inside names, such as Aix-en-Provence and 呼和浩特.
_WEAK_SEPARATORS = "-和与及到加 "
_MOST_NIGHTS = input_limits.DAYS.most - 1


def with_normal_route(fields: Fields, gazetteer: Gazetteer) -> Fields:
    """The route decides the destination. Each city has one spelling, and none follows itself.

    A route of one city becomes the destination, and a destination that lists cities becomes a route.

    Raises:
        LimitExceeded: if the destination lists more cities than a route may have.
    """
    entries = fields.route or [RouteCity(city=name) for name in _cities_listed_in(fields.destination, gazetteer)]
    spellings = {key_of_city(entry.city, gazetteer): entry.city for entry in reversed(entries)}
    rows = groupby(entries, key=lambda entry: spellings[key_of_city(entry.city, gazetteer)])
    route = input_limits.CITIES.check(tuple(_as_one_stay(city, list(row)) for city, row in rows))
    update: Json = {"route": route if len(route) > 1 else None}
    if route:
        update["destination"] = route[0].city
    has_length = fields.days or (fields.start_date and fields.end_date)
    if len(route) == 1 and route[0].nights is not None and not has_length:
        update["days"] = route[0].nights + 1
    return fields.model_copy(update=update)


def _cities_listed_in(destination: str | None, gazetteer: Gazetteer) -> list[str]:
    """Empty unless two are known. An unknown name among them is kept, and the name of their country is not."""
    if not destination or gazetteer.find(destination) or gazetteer.find_region(destination):
        return []
    parts = filter(None, _BETWEEN_CITIES.split(destination))
    names = [name for part in parts for name in _run_together(part, gazetteer) or [part]]
    cities = [city for name in names if (city := gazetteer.find(name))]
    if len({city.city_id for city in cities}) < 2:
        return []
    return [name for name in names if gazetteer.find(name) or not any(gazetteer.lies_in(c, name) for c in cities)]


def _run_together(text: str, gazetteer: Gazetteer) -> list[str]:
    """The cities in 苏州杭州 or "Rome-Venice". Empty unless the text holds nothing else."""
    names = []
    while text:
        end = next((end for end in range(len(text), 1, -1) if gazetteer.find(text[:end])), None)
        if end is None:
            return []
        names.append(text[:end].strip("- "))
        text = text[end:] if gazetteer.find(text[end:]) else text[end:].lstrip(_WEAK_SEPARATORS)
    return names


def _as_one_stay(city: str, row: Sequence[RouteCity]) -> RouteCity:
    if len(row) == 1:
        return row[0].model_copy(update={"city": city})
    fewest = min(sum(entry.fewest_nights for entry in row), _MOST_NIGHTS)
    most = sum(entry.most_nights for entry in row)
    nights: Json = {"min_nights": fewest or None, "max_nights": most if most <= _MOST_NIGHTS else None}
    if all(entry.nights is not None for entry in row):
        nights = {"nights": fewest}
    return RouteCity(
        city=city,
        on=tuple(dict.fromkeys(day for entry in row for day in entry.on or ())) or None,
        journey=row[0].journey,
        exchange_rate=next((entry.exchange_rate for entry in row if entry.exchange_rate), None),
        **nights,
    )
