"""Routes through the tools: what the server chooses, and the days that it makes of that."""

from datetime import datetime

import pytest

from tests.support.routes import FIRST, Route, between_cities, nights_of, town_in, visits_in
from tests.support.saved_trips import Refused, items_of
from tests.support.stand_in import StandIn


def test_a_travel_day_is_one_day_from_one_hotel_to_the_next(tools):
    plan = Route(tools).solved()
    ((leaves, arrives),), (journey,) = between_cities(plan), plan["journeys"]
    day = next(day for day in plan["days"] if leaves in day["items"])
    assert [d["date"] for d in plan["days"]] == [FIRST, "2027-03-10", "2027-03-11", "2027-03-12"]
    assert (day["items"][0]["name"], day["items"][-1]["name"]) == ("Hotel", "Porto Hotel")
    assert (leaves["city"], arrives["city"], arrives["leg"]["mode"], arrives["leg"]["minutes"]) == (
        "Lisbon",
        "Porto",
        "train",
        175,
    )
    assert (journey["departure"], journey["arrival"], journey["source"]) == (leaves["end"], arrives["start"], "typical")
    assert sorted(meal for item in day["items"] for meal in item.get("meals", ())) == ["dinner", "lunch"]
    assert len({item["item_id"] for item in items_of(plan)}) == len(items_of(plan))


def test_the_total_is_the_sum_of_the_days_and_all_in_adds_the_typical_prices(tools):
    plan = Route(tools).solved()
    cost, rooms = plan["cost"], sum(s["price_per_night"] * nights_of(plan)[s["city"]] for s in plan["stays"])
    assert cost["total"] == pytest.approx(sum(day["cost"] for day in plan["days"]))
    assert (cost["intercity"], cost["all_in"]["intercity"], cost["all_in"]["lodging"]) == (None, 64, rooms)
    assert cost["all_in"]["total"] == pytest.approx(cost["total"] + 64 + rooms)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "nights"),
    [
        ([{"city": "Lisbon", "nights": 1}, "Porto"], {"Lisbon": 1, "Porto": 3}),
        (["Lisbon", {"city": "Porto", "max_nights": 1}], {"Lisbon": 3, "Porto": 1}),
        ([{"city": "Lisbon", "on": ["2027-03-12"]}, "Porto"], {"Lisbon": 3, "Porto": 1}),
    ],
)
def test_stated_nights_and_dates_are_kept(tools, route, nights):
    assert nights_of(Route(tools, route=route, days=5).solved()) == nights


def test_nights_in_each_city_give_the_length(tools):
    route = [{"city": "Lisbon", "nights": 2}, {"city": "Porto", "nights": 1}]
    assert tools("parse_requirement", fields={"route": route})["requirement"]["days"] == 4


@pytest.mark.slow
def test_a_slow_party_sees_less_of_each_city_and_does_not_give_one_up(tools):
    party = {"travelers": 3, "seniors": 2, "pace": "relaxed", "origin": "南京", "typical_costs": None}
    assert nights_of(Route(tools, route=["成都", "重庆"], days=6, **party).solved()) == {"成都": 3, "重庆": 2}


@pytest.mark.slow
def test_the_city_with_more_for_this_traveller_gets_more_nights(tools):
    def nights_in_hangzhou(**wishes):
        return nights_of(Route(tools, route=["杭州", "上海"], days=8, typical_costs=None, **wishes).solved())["杭州"]

    assert nights_in_hangzhou(interests=["nature", "tea"]) > nights_in_hangzhou(interests=["art", "shopping"])


@pytest.mark.slow
def test_a_small_town_from_openstreetmap_is_seen_even_beside_a_great_city(tmp_path):
    with StandIn() as services:
        tools, town = services.tools(tmp_path, routes=["estimate"]), services.city["name"]
        plan = Route(tools, route=["Paris", town], start_date="2027-03-15", typical_costs=None).solved()
    assert len(visits_in(town, plan)) >= 2 and nights_of(plan)[town] >= 1


def test_a_must_visit_that_is_closed_decides_the_order(tools):
    """The castle is shut on Mondays, and this trip starts on one."""
    route = [{"city": "Lisbon", "nights": 0}, {"city": "Porto", "nights": 2}]
    plan = Route(tools, route=route, any_order=True, start_date="2027-03-08", days=3, must_visit=["Castle"]).solved()
    assert plan["journeys"][0]["to"] == "Lisbon" and "Castle" in [v["name"] for v in visits_in("Lisbon", plan)]


def test_the_journey_leaves_after_an_event_and_arrives_before_the_next(tools):
    events = [
        {"name": "Talk", "place": "Museum", "start": "2027-03-10T09:00", "end": "2027-03-10T11:00"},
        {"name": "Dinner", "place": "Porto Grill", "start": "2027-03-10T19:00", "end": "2027-03-10T21:00"},
    ]
    (journey,) = Route(tools, events=events).solved()["journeys"]
    assert "2027-03-10T12:00" <= journey["departure"] <= "2027-03-10T15:00"


def test_the_journey_keeps_to_the_stated_hours_of_the_day(tools):
    plan = Route(tools, day_start="10:30", day_end="19:00").solved()
    assert all(d["items"][0]["end"][11:] >= "10:30" and d["items"][-1]["start"][11:] <= "19:00" for d in plan["days"])


def test_flying_into_one_city_and_out_of_another(tools):
    plan = Route(tools, origin="London").solved()
    ways = [(journey["from"], journey["to"], journey["mode"]) for journey in plan["journeys"]]
    assert ways == [("London", "Lisbon", "flight"), ("Lisbon", "Porto", "train"), ("Porto", "London", "flight")]


@pytest.mark.slow
def test_a_departure_from_the_first_city_returns_to_it_and_sees_nothing_twice(tools):
    trip = Route(tools, route=["Florence", "Venice"], days=6, typical_costs=None)
    departure = {"place": "Firenze Santa Maria Novella", "time": "2027-03-14T20:00"}
    parsed, plan = trip("parse_requirement", fields={"departure": departure}), trip.solved()
    assert any("returns to Florence" in each["message"] for each in parsed["assumptions"])
    assert [arrival["city"] for _, arrival in between_cities(plan)] == ["Venice", "Florence"]
    names = [visit["name"] for visit in visits_in("Florence", plan)]
    assert len(names) == len(set(names))


@pytest.mark.slow
def test_a_night_train_needs_no_room_and_opens_the_next_day(tools):
    route = ["北京", {"city": "西安", "journey": {"cabin": "硬卧"}}]
    plan = Route(tools, route=route, typical_costs=None).solved()
    ((leaves, arrives),) = between_cities(plan)
    assert leaves["end"][:10] < arrives["start"][:10] and sum(nights_of(plan).values()) == 2
    assert any(day["items"][0] == arrives for day in plan["days"])


def test_a_city_in_another_zone_has_its_offset_and_a_journey_its_true_length(tools):
    plan = Route(tools, route=["Lisbon", "Madrid"]).solved()
    ((leaves, arrives),) = between_cities(plan)
    assert {item["start"][16:] for item in items_of(plan) if item["city"] == "Madrid"} == {"+01:00"}
    taken = datetime.fromisoformat(arrives["start"]) - datetime.fromisoformat(leaves["end"] + "Z")
    assert taken.total_seconds() == 60 * arrives["leg"]["minutes"]


@pytest.mark.slow
def test_a_city_with_another_currency_is_priced_in_the_trips(tools):
    route = ["深圳", {"city": "香港", "exchange_rate": 0.5}]
    trip = Route(tools, route=route, days=3, typical_costs=None, must_visit=["香港故宫文化博物馆"], travelers=1)
    local = tools("search_places", city="香港", query="香港故宫文化博物馆")["places"][0]["price"]
    assert trip("search_places", query="香港故宫文化博物馆")["places"][0]["price"] == local / 2
    plan = trip.saved().plan()
    visit = trip.item("香港故宫文化博物馆", plan)
    assert plan["currency"] == "CNY" and (visit.get("meals") or visit["cost"] == local / 2)
    assert trip("validate_plan", plan_id="v1")["valid"] and "facts_changed" not in [w["code"] for w in plan["warnings"]]


@pytest.mark.slow
def test_a_day_trip_that_two_cities_share_is_made_once(tools):
    plan = Route(tools, route=["Kyoto", "Osaka"], days=7, typical_costs=None, interests=["Nara Park"]).solved()
    assert [item["name"] for item in items_of(plan)].count("Nara Park") == 1


def test_candidates_differ_and_share_their_journeys(tools):
    trip = Route(tools, route=["苏州", "杭州"], typical_costs=None)
    plans = [trip.plan(each["plan_id"]) for each in trip.solve(styles=[])["candidates"]]
    assert len({tuple(item["name"] for item in items_of(plan)) for plan in plans}) == len(plans) == 3
    assert all(plan["journeys"] == plans[0]["journeys"] for plan in plans)


def test_each_wish_is_reported_once_and_a_single_meal_is_had_in_one_city(tools):
    wishes = {"interests": ["museum", "beach"], "meal_wishes": [{"cuisine": "barbecue"}], "dislikes": ["temple"]}
    plan = Route(tools, **wishes).solved()
    statuses = sorted((wish["wish"], wish["status"]) for wish in plan["wishes"])
    assert statuses == [("barbecue", "met"), ("beach", "unmet"), ("museum", "partly"), ("temple", "met")]
    assert [warning["code"] for warning in plan["warnings"]].count("wish_unmet") == 1


def test_one_budget_holds_for_all_the_cities(tools):
    free = Route(tools).solved()["cost"]["total"]
    assert Route(tools, budget=round(0.8 * free)).solved()["cost"]["total"] <= round(0.8 * free)


@pytest.mark.slow
def test_a_cap_holds_for_all_the_cities(tools):
    assert (
        Route(tools).solved()["cost"]["tickets"]
        > 40
        >= Route(tools, budget_caps={"tickets": 40}).solved()["cost"]["tickets"]
    )


def test_offers_between_the_cities_and_for_each_hotel_are_chosen_among(tools):
    trip = Route(tools)
    train = {"mode": "train", "from_city": "Lisbon", "to_city": "Porto", "arrival": "2027-03-11T17:55"}
    journeys = [
        train | {"id": name, "departure": "2027-03-11T15:05", "price": price}
        for name, price in (("dear", 90), ("cheap", 30))
    ]
    added = trip("add_offers", journeys=journeys)
    plan = trip.solved()
    ((_, arrives),) = between_cities(plan)
    assert (added["between"], plan["journeys"][0]["offer_id"], plan["cost"]["intercity"], arrives["leg"]["cost"]) == (
        2,
        "cheap",
        60,
        60,
    )


@pytest.mark.slow
def test_a_hotel_offer_goes_to_the_city_that_it_is_in(tools):
    trip = Route(tools, route=["苏州", "杭州"], typical_costs=None)
    trip("add_offers", hotels=[{"id": "h", "name": "湖边", "lat": 30.255, "lon": 120.16, "price_per_night": 400}])
    assert [(stay["city"], stay["source"]) for stay in trip.solved()["stays"]] == [
        ("苏州", "typical"),
        ("杭州", "offer"),
    ]


def test_the_city_that_lacks_places_is_named(tools):
    trip_id = tools("parse_requirement", fields={"route": ["杭州", "Porto"], "days": 5})["trip_id"]
    result = tools("solve_itinerary", trip_id=trip_id)
    assert (result["status"], result["cities"]) == ("needs_places", ["Porto"]) and "Porto" in result["next"]


def test_a_supplied_place_goes_to_the_nearest_city_and_comes_back_in_order(tools):
    trip = Route(tools)
    rows = [
        {"name": "Bridge", "lat": 41.14, "lon": -8.61},
        {"name": "Castle", "price": 1},
        town_in("Porto")[3] | {"price": 2},
    ]
    assert [place["name"] for place in trip("add_places", places=rows)["places"]] == [
        "Bridge",
        "Castle",
        "Porto Castle",
    ]
    assert trip("search_places", city="Porto", query="Bridge")["places"][0]["name"] == "Bridge"
    with pytest.raises(Refused, match="not on the route"):
        trip("add_places", places=[{"name": "Far", "lat": 1, "lon": 1, "city": "Madrid"}])


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"route": ["北京", "西安", "上海"], "days": 2}, "route", "2天走不了3座城市"),
        ({"route": ["北京", "西安"], "days": 5, "must_visit": ["钟楼"]}, "must_visit", "哪座城市"),
        (
            {"route": ["北京", "西安"], "days": 5, "must_visit": [{"place": "豫园", "city": "上海"}]},
            "must_visit",
            "没有上海",
        ),
        ({"route": ["北京", "西安"], "days": 5, "lodging": ["如家"]}, "lodging", "哪座城市"),
        ({"route": ["北京", "西安"], "days": 5, "arrival": {"place": "西安北站"}}, "arrival", "从哪座城市开始"),
        ({"route": ["北京", {"city": "西安", "on": ["2027-05-01"]}], "days": 5}, "start_date", "哪天开始"),
        ({"destination": "云南"}, "days", "几天"),
    ],
)
def test_what_cannot_be_settled_is_asked_at_once(tools, fields, field, words):
    (question,) = tools("parse_requirement", fields=fields)["questions"]
    assert question["field"] == field and words in question["message"]


def test_more_than_ten_cities_are_refused(tools):
    with pytest.raises(Refused, match="10 cities a route"):
        tools("parse_requirement", fields={"route": [f"City {n}" for n in range(11)], "days": 30})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "days"), [(["Beijing", "Xi'an", "Chengdu", "Shanghai"], 12), (["Nanjing", "Suzhou", "Hangzhou"], 10)]
)
def test_a_broad_interest_does_not_give_one_city_the_others_days(tools, route, days):
    trip = Route(tools, route=route, days=days, typical_costs=None, interests=["history"])
    nights = nights_of(trip.solved()).values()
    assert min(nights) >= 2 and max(nights) <= 4
