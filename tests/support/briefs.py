"""Briefs and plans for tests and benchmarks, with no server or database."""

from datetime import date

from tripwright.domain.brief.resolve_request import resolve_request
from tripwright.domain.core.language import Language
from tripwright.domain.intercity.offers import NO_OFFERS
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import MealTimes
from tripwright.domain.places.legs import SuppliedLeg
from tripwright.domain.places.merge_supplied import merge_places, resolve_legs
from tripwright.domain.places.supplied_places import SuppliedPlace
from tripwright.domain.planning.planner import Planner
from tripwright.domain.planning.solve import solve
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.patch import apply_patch
from tripwright.domain.request.styles import STYLE_OF_PACE, STYLES
from tripwright.domain.route.plan_trip import plan_trip
from tripwright.domain.validation.judge_itinerary import judge_itinerary
from tripwright.domain.validation.read_itinerary import ItineraryDay, read_itinerary
from tripwright.providers.guide.load_guide import BuiltInAtlas

TODAY = date(2026, 12, 25)
ATLAS = BuiltInAtlas()
PLANNER = Planner(TODAY)
ALL_GUIDE_CITIES = [city.name_en for city in ATLAS.gazetteer.cities if ATLAS.has_guide(city)]

# A made-up town on Lisbon's ground. 0.009 degrees of latitude are a kilometre.
LAT, LON = 38.71, -9.14
MONDAY, TUESDAY, WEDNESDAY = "2027-03-08", "2027-03-09", "2027-03-10"


def place(name, north_km=0.0, east_km=0.0, **facts):
    return {"name": name, "lat": LAT + 0.009 * north_km, "lon": LON + 0.0115 * east_km} | facts


TOWN = [
    place("Hotel", kind="lodging"),
    place("Station", -3, kind="station"),
    place("Airport", 12, kind="airport"),
    place("Castle", 1, hours="Tu-Su 09:00-17:00 ", price=10, visit_minutes=120, score=95, tags=["history"]),
    place("Museum", 0, 1, hours="10:00-18:00, last entry 17:00", price=8, visit_minutes=90, score=85, tags=["museum"]),
    place("Garden", -1, -1, hours="08:00-20:00", price=0, visit_minutes=60, score=80, tags=["garden"]),
    place("Tower", 0, 6, hours="09:00-21:00", price=20, visit_minutes=60, score=82, tags=["viewpoint"]),
    place("Gallery", 2, 2, hours="10:00-19:00", price=5, visit_minutes=75, score=72, tags=["gallery"]),
    place("Abbey", 0, -8, hours="09:00-17:00", price=12, visit_minutes=90, score=88, tags=["temple"]),
    place("Grill", 0.5, kind="restaurant", hours="11:00-22:00", price=25, score=85, tags=["barbecue"]),
    place("Greens", 0, 0.5, kind="restaurant", hours="11:00-22:00", price=15, score=80, tags=["vegetarian"]),
]


def catalog_of(city_name, places=(), language=Language.EN):
    city = ATLAS.gazetteer.find(city_name)
    if city_name == "Lisbon":
        # The made-up town eats at the default hours.
        city = city.model_copy(update={"meal_times": MealTimes()})
    guide = ATLAS.guide_for(city) if city else None
    rows = [SuppliedPlace(**row) for row in places]
    added, updated, _ = merge_places(Catalog(city, guide, [], language), rows, "wgs84")
    return Catalog(city, guide, added + updated, language, gazetteer=ATLAS.gazetteer)


def understood(places=(), legs=(), **fields):
    stated = Fields(**fields)
    catalog = catalog_of(stated.destination or "", places, stated.language or Language.EN)
    return resolve_request(stated, catalog, resolve_legs(catalog, [SuppliedLeg(**leg) for leg in legs]), TODAY)


def brief_of(places=(), legs=(), **fields):
    understanding = understood(places, legs, **fields)
    assert understanding.brief, understanding.questions
    return understanding.brief


def in_town(places=TOWN, legs=(), **fields):
    usual = {"destination": "Lisbon", "start_date": TUESDAY, "days": 1, "travelers": 2, "typical_costs": {"meal": 20}}
    return brief_of(places, legs, **usual | fields)


def at(name, start=None, end=None, **more):
    """A line of an itinerary."""
    return {"place": name, "start": start, "end": end} | more


def itinerary(**items_by_date):
    return [ItineraryDay(date=day, items=items) for day, items in items_by_date.items()]


def solved(brief, styles=STYLES, effort="quick", draft=()):
    return solve(brief, styles, effort, PLANNER, draft)


def plan_of(brief, effort="quick"):
    """In the style of the trip's own pace."""
    style = {"intensive": "exploration"}.get(brief.requirement.pace, brief.requirement.pace)
    outcome = solved(brief, [style], effort)
    assert outcome.status == "solved", outcome
    return outcome.candidates[0].plan


def whole_trip(brief, offers=NO_OFFERS, effort="quick", draft=()):
    """With its journeys and stay chosen, in the style of its own pace."""
    return plan_trip(brief, [STYLE_OF_PACE[brief.requirement.pace]], effort, PLANNER, draft, offers=offers)


def relaxed(brief, relaxation):
    stated = apply_patch(Fields(**brief.requirement.to_json()), Fields(**relaxation.fields))
    return resolve_request(stated, brief.catalog, brief.supplied_legs, TODAY).brief


def verdict_on(days, brief):
    return judge_itinerary(read_itinerary(days, brief), brief, TODAY)[1]


def visits(plan):
    return {item.name: item for item in plan.all_items() if item.kind == "visit"}
