"""A route through a town that is known only by the places that the host supplies."""

import pytest

from tests.support.saved_trips import SavedTrip, Tools

TOWN = [
    {"name": "Rainbow Beach", "lat": 47.84, "lon": 86.68, "city": "Burqin", "visit_minutes": 90, "price": 45},
    {"name": "Riverside Inn", "kind": "lodging", "lat": 47.70, "lon": 86.87, "city": "Burqin"},
    {"name": "Birch Park", "lat": 47.87, "lon": 88.12, "city": "Altay", "visit_minutes": 90, "price": 0},
]
ROUTE = [{"city": "Altay", "nights": 1}, {"city": "Burqin", "nights": 2, "journey": {"mode": "car"}}]


def test_it_has_the_countrys_prices_and_a_drive_ends_at_its_lodging(tmp_path):
    tools = Tools(tmp_path)
    trip_id = tools("parse_requirement", fields={"route": ROUTE, "start_date": "2027-09-21"})["trip_id"]
    tools("add_places", trip_id=trip_id, places=TOWN)
    plan = tools("solve_itinerary", trip_id=trip_id, effort="quick", styles=["balanced"])["plan"]
    items = [item for day in plan["days"] for item in day["items"]]
    assert all(stay["price_per_night"] for stay in plan["stays"]) and plan["journeys"][0]["cost"]
    assert all(item["cost"] for item in items if item["kind"] == "meal")
    assert [(item["lat"], item["lon"]) for item in items if item["kind"] == "arrival"] == [(47.70, 86.87)]
    tools("select_candidate", trip_id=trip_id, plan_id="c1")
    edits = [{"op": "change_requirement", "fields": {"travelers": 2}}]
    preview = tools("preview_edit", trip_id=trip_id, base_version=1, edits=edits)
    assert all(item["cost"] for day in preview["days"] for item in day["items"] if item["kind"] == "meal")


@pytest.mark.slow
def test_a_holiday_is_warned_of_once_for_the_whole_route(tmp_path):
    trip = SavedTrip(Tools(tmp_path), (), route=["Suzhou", "Hangzhou"], start_date="2027-10-01", days=3)
    (warning,) = (warning for warning in trip.plan()["warnings"] if warning["code"] == "holiday_crowds")
    assert "1 Oct" in warning["message"] and "3 Oct" in warning["message"]


def test_a_flight_is_priced_by_the_budgets_rate_where_the_currency_has_no_other(tmp_path):
    tools, route = Tools(tmp_path), ["Hanoi", {"city": "Saigon", "journey": {"mode": "flight"}}]
    money = {"budget": 2000, "budget_currency": "USD", "exchange_rate": 25_000}
    trip_id = tools("parse_requirement", fields={"route": route, "days": 3} | money)["trip_id"]
    places = [{"name": "Lake", "lat": 21.03, "lon": 105.85}, {"name": "Market", "lat": 10.77, "lon": 106.70}]
    tools("add_places", trip_id=trip_id, places=places)
    (flight,) = tools("solve_itinerary", trip_id=trip_id, effort="quick", styles=["balanced"])["plan"]["journeys"]
    assert 50 < flight["cost"] / 25_000 < 250


def test_a_city_with_no_guide_is_not_left_after_an_empty_morning(tmp_path):
    tools, route = Tools(tmp_path), [{"city": "Madrid", "nights": 3}, {"city": "Seville", "nights": 2}]
    trip_id = tools("parse_requirement", fields={"route": route, "start_date": "2027-05-03"})["trip_id"]
    for city, lat, lon, count in (("Madrid", 40.40, -3.70, 14), ("Seville", 37.37, -5.99, 6)):
        facts = {"lon": lon, "visit_minutes": 100, "score": 85, "hours": "10:00-20:00"}
        places = [{"name": f"{city} {n}", "lat": lat + 0.003 * n} | facts for n in range(count)]
        tools("add_places", trip_id=trip_id, places=places)
    (train,) = tools("solve_itinerary", trip_id=trip_id, effort="quick", styles=["balanced"])["plan"]["journeys"]
    assert not "2027-05-06T12:00" < train["departure"] < "2027-05-06T16:00"
