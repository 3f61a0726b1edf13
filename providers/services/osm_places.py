"""OpenStreetMap elements as places. OSM has no ratings, so a place is ranked by how much is recorded of it."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.names import name_key
from tripwright.domain.places.place import Exposure, Place, PlaceKind
from tripwright.domain.places.tags import CUISINES, known_tag
from tripwright.providers.services.adapter import LONGEST_NAME, position, price, text

Tags = Mapping[str, str]

_SAME_PLACE_METERS = 400

_FAME_OF_TAG = {"wikidata": 8, "wikipedia": 6, "heritage": 5, "opening_hours": 3, "website": 2}
_FAME_OF_AN_ATTRACTION = 8
_FAME_PER_DOUBLING_OF_LANGUAGES = 4.5
_SCORE_FOR_AN_AREA = 6
# Past this score further points count for less, so that a large city has a few headline sights and not fifty.
_DAMPED_FROM_SCORE = 88
_DAMPING = 0.4
_HIGHEST_SIGHT_SCORE = 99
_HIGHEST_OTHER_SCORE = 89
_MAJOR_SIGHT_SCORE = 85
_AVERAGE_SIGHT_SCORE = 65
_RESTAURANT_SCORE = 48
_SCORE_FOR_KNOWN_HOURS = 6
_SCORE_FOR_LOCAL_FOOD = 5
_SCORE_FOR_A_CUISINE = 2
_PENALTY_FOR_A_CHAIN = 20

_OTHER_NAMES = (
    "name",
    "name:zh",
    "name:zh-Hans",
    "name:zh-Hant",
    "alt_name",
    "alt_name:en",
    "official_name",
    "old_name",
)


class SightType(NamedTuple):
    tags: tuple[str, ...]
    score: int
    minutes: int
    exposure: Exposure
    is_free: bool = False
    needs_fame: bool = False
    """It is a sight only if it is marked as one, or has a Wikidata entry."""


# The first that an element matches.
_SIGHTS: dict[tuple[str, str], SightType] = {
    ("tourism", "museum"): SightType(("museum", "culture"), 56, 80, "indoor"),
    ("tourism", "zoo"): SightType(("zoo", "family"), 58, 180, "outdoor"),
    ("tourism", "aquarium"): SightType(("zoo", "family"), 56, 100, "indoor"),
    ("tourism", "theme_park"): SightType(("theme_park", "family"), 56, 240, "outdoor"),
    ("historic", "castle|palace|fort|citadel"): SightType(("palace", "history"), 60, 100, "mixed"),
    ("amenity", "place_of_worship"): SightType(("temple", "architecture"), 48, 30, "indoor", needs_fame=True),
    ("amenity", "marketplace"): SightType(("market", "food"), 48, 45, "unknown", is_free=True, needs_fame=True),
    ("leisure", "garden"): SightType(("garden", "nature"), 48, 60, "outdoor", needs_fame=True),
    ("leisure", "park"): SightType(("park", "nature"), 40, 30, "outdoor", is_free=True, needs_fame=True),
    ("tourism", "viewpoint"): SightType(("viewpoint", "photo"), 48, 30, "outdoor"),
    ("tourism", "gallery"): SightType(("gallery", "art"), 48, 50, "indoor", needs_fame=True),
    ("historic", "archaeological_site|ruins"): SightType(
        ("historic_site", "history"), 48, 50, "outdoor", needs_fame=True
    ),
    ("historic", "memorial|monument|tomb"): SightType(
        ("landmark", "history"), 28, 10, "outdoor", is_free=True, needs_fame=True
    ),
    ("tourism", "artwork"): SightType(("landmark", "art"), 26, 10, "outdoor", is_free=True, needs_fame=True),
    ("amenity", "theatre"): SightType(("landmark", "architecture"), 28, 15, "outdoor", is_free=True, needs_fame=True),
    ("historic", ".+"): SightType(("historic_site", "history"), 38, 30, "unknown", needs_fame=True),
    ("tourism", "attraction"): SightType(("landmark",), 42, 40, "unknown"),
}


class MappedPlace(NamedTuple):
    place: Place
    tags: Tags


def mapped_places(elements: Iterable[Any]) -> list[MappedPlace]:
    """The best known first, and each only once. An element that is no place, or is malformed, is passed over."""
    found = [entry for element in elements if (entry := _mapped_place(element))]
    kept: dict[str, list[Place]] = {}
    places = []
    for place, tags in sorted(found, key=lambda entry: (-(entry.place.score or 0), entry.place.place_id)):
        # What another element for the same place might share with it.
        keys = {name_key(tags["name"]), *filter(None, [tags.get("wikidata")])}
        namesakes = (other for key in keys for other in kept.get(key, ()))
        if not any(
            other.kind == place.kind and meters_between(other, place) < _SAME_PLACE_METERS for other in namesakes
        ):
            places.append(MappedPlace(place, tags))
            for key in keys:
                kept.setdefault(key, []).append(place)
    return places


def _mapped_place(element: Any) -> MappedPlace | None:
    if not (isinstance(element, dict) and isinstance(element.get("tags"), dict)):
        return None
    tags = {key: value for key, raw in element["tags"].items() if (value := text(raw, 500))}
    centre = element.get("center") or element
    try:
        lat, lon = position(centre.get("lat"), centre.get("lon"))
        place_id = f"osm/{element['type'][0]}{int(element['id'])}"
    except (LookupError, TypeError, ValueError, AttributeError):
        return None
    is_gone = any(tags.get(key) == "yes" for key in ("disused", "abandoned")) or tags.get("access") in ("no", "private")
    if "name" not in tags or is_gone:
        return None
    facts = _sight(tags, is_an_area=element["type"] != "node") or _restaurant(tags) or _station_airport_or_hotel(tags)
    if not facts:
        return None
    name = (tags.get("name:zh-Hans") or tags.get("name:zh") or tags["name"])[:LONGEST_NAME]
    english = (tags.get("name:en") or tags["name"])[:LONGEST_NAME]
    others = {part[:LONGEST_NAME] for key in _OTHER_NAMES for part in tags.get(key, "").split(";") if part.strip()}
    street = " ".join(filter(None, (tags.get("addr:street"), tags.get("addr:housenumber"))))[:LONGEST_NAME]
    place = Place.model_validate(
        {"place_id": place_id, "name": name, "name_en": english, "aliases": sorted(others - {name, english})}
        | {"lat": lat, "lon": lon, "source": "osm", "address": street or None, "hours": tags.get("opening_hours")}
        | {"local_name": tags["name"][:LONGEST_NAME]}
        | facts
    )
    return MappedPlace(place, tags)


def own_languages(tags: Tags) -> int:
    """In how many the map names it."""
    return sum(key.startswith("name:") for key in tags)


def _fame(tags: Tags) -> float:
    points = sum(points for key, points in _FAME_OF_TAG.items() if key in tags)
    if tags.get("tourism") == "attraction":
        points += _FAME_OF_AN_ATTRACTION
    return points + _FAME_PER_DOUBLING_OF_LANGUAGES * math.log2(max(1, own_languages(tags)))


def sight_type_of(tags: Tags) -> SightType | None:
    return next(
        (sight_type for (key, values), sight_type in _SIGHTS.items() if re.fullmatch(values, tags.get(key, ""))), None
    )


def score_and_minutes(points: float, sight_type: SightType) -> dict[str, object]:
    damped = min(points, _DAMPED_FROM_SCORE) + _DAMPING * max(0, points - _DAMPED_FROM_SCORE)
    minutes = round(sight_type.minutes * _visit_length_factor(points) / 5) * 5 + 5
    return {"score": round(min(_HIGHEST_SIGHT_SCORE, damped)), "visit_minutes": minutes}


def _sight(tags: Tags, *, is_an_area: bool) -> dict[str, object] | None:
    sight_type = sight_type_of(tags)
    if sight_type is None or (sight_type.needs_fame and "wikidata" not in tags and tags.get("tourism") != "attraction"):
        return None
    score = sight_type.score + _fame(tags)
    # What is mapped as a building or an area is usually more than what is mapped as a point.
    if is_an_area and sight_type.tags[0] != "park":
        score += _SCORE_FOR_AN_AREA
    facts: dict[str, object] = {
        "kind": "sight",
        "tags": sight_type.tags,
        **score_and_minutes(score, sight_type),
        "exposure": "indoor" if sight_type.exposure == "unknown" and "building" in tags else sight_type.exposure,
        "price": _admission(tags, sight_type),
    }
    if sight_type.exposure == "outdoor" and sight_type.is_free and sight_type.tags[0] == "landmark":
        facts["hours"] = "24/7"
    return facts


def _visit_length_factor(score: float) -> float:
    if score >= _MAJOR_SIGHT_SCORE:
        return 1.4
    return 1 if score >= _AVERAGE_SIGHT_SCORE else 0.7


def _admission(tags: Tags, sight_type: SightType) -> Decimal | None:
    if charge := re.match(r"(\d+(?:\.\d+)?) ?[A-Z]{3}(?:/person)?$", tags.get("charge", "")):
        return price(charge[1])
    is_free = tags.get("fee") == "no" or (sight_type.is_free and "fee" not in tags)
    return Decimal(0) if is_free else None


def _restaurant(tags: Tags) -> dict[str, object] | None:
    if tags.get("amenity") != "restaurant":
        return None
    words = tags.get("cuisine", "").replace("regional", "local").split(";")
    kinds = [tag for word in words if word and (tag := known_tag(word)) in CUISINES]
    diets = {
        "halal": tags.get("diet:halal") in ("yes", "only"),
        "vegan": tags.get("diet:vegan") == "only",
        "vegetarian": tags.get("diet:vegetarian") == "only",
        "vegetarian_options": "yes" in (tags.get("diet:vegetarian"), tags.get("diet:vegan")),
    }
    score = _RESTAURANT_SCORE + _fame(tags)
    if "opening_hours" in tags:
        score += _SCORE_FOR_KNOWN_HOURS
    if "local" in kinds:
        score += _SCORE_FOR_LOCAL_FOOD
    if kinds:
        score += _SCORE_FOR_A_CUISINE
    if tags.keys() & {"brand", "brand:wikidata", "drive_through"} or "burger" in words:
        score -= _PENALTY_FOR_A_CHAIN
    named = (*kinds, *(diet for diet, applies in diets.items() if applies))
    return {"kind": "restaurant", "tags": tuple(dict.fromkeys(named)), "score": round(min(_HIGHEST_OTHER_SCORE, score))}


def _station_airport_or_hotel(tags: Tags) -> dict[str, object] | None:
    """The score serves only to order them."""
    is_metro = tags.get("station") in ("subway", "light_rail", "monorail", "funicular", "miniature")
    kinds: dict[PlaceKind, bool] = {
        "station": tags.get("railway") == "station" and not is_metro,
        "airport": tags.get("aeroway") == "aerodrome" and "iata" in tags,
        "lodging": tags.get("tourism") in ("hotel", "hostel", "guest_house", "motel", "apartment"),
    }
    kind = next((kind for kind, applies in kinds.items() if applies), None)
    return {"kind": kind, "score": min(_HIGHEST_OTHER_SCORE, round(_fame(tags))), "hours": None} if kind else None
