"""Luggage, far outings, scenic rides and holiday rooms, in cities that have a guide."""

from datetime import date, datetime, timedelta

import pytest

from tests.support.routes import Route, between_cities, nights_of
from tests.support.saved_trips import items_of
from tripwright.domain.places.room_prices import holiday_factor

GUIDED = {"typical_costs": None, "language": "zh", "start_date": "2027-04-13"}


@pytest.mark.slow
def test_the_last_day_stays_in_town_and_fetches_the_luggage(tools):
    leaves = {"departure": {"place": "西安北站", "time": "19:00"}, "must_visit": [{"place": "兵马俑"}]}
    plan = Route(tools, **GUIDED, route=["成都", {"city": "西安", "nights": 2}], days=4, **leaves).solved()
    last = plan["days"][-1]["items"]
    assert [item.get("note") for item in last if item["kind"] == "lodging"][-1] == "取行李"
    assert not any("兵马俑" in item["name"] for item in last)
    assert any("dinner" in item.get("meals", ()) for item in last) or "晚餐" in last[-1]["note"]
    assert sum("模型整理的指南" in warning["message"] for warning in plan["warnings"]) == 1


@pytest.mark.slow
def test_a_theme_park_gets_a_day_with_no_journey(tools):
    asked = {"arrival": {"mode": "flight"}, "must_visit": [{"place": "环球影城", "city": "大阪"}]}
    plan = Route(tools, **GUIDED, route=["大阪", "京都"], days=4, **asked).solved()
    assert nights_of(plan)["大阪"] >= 2
    assert any("环球影城" in item["name"] for item in plan["days"][1]["items"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "asked", "mode"),
    [
        (["桂林", "阳朔"], {"must_visit": [{"place": "漓江"}]}, "ferry"),
        (["桂林", "阳朔"], {"avoid": ["漓江游船"]}, "bus"),
    ],
)
def test_the_river_cruise_is_the_journey_and_is_not_taken_twice(tools, route, asked, mode):
    plan = Route(tools, **GUIDED, route=route, days=3, **asked).saved()("get_plan")
    assert [journey["mode"] for journey in plan["journeys"]] == [mode]
    assert "漓江游船" not in [item["name"] for item in items_of(plan)]
    assert not any("按在市中心" in warning["message"] for warning in plan["warnings"])


@pytest.mark.parametrize(
    ("first", "country", "is_dearer"),
    [(date(2026, 10, 1), "CN", True), (date(2026, 10, 20), "CN", False), (date(2026, 7, 13), "FR", False)],
)
def test_rooms_cost_more_only_in_a_long_break(first, country, is_dearer):
    assert (holiday_factor([first, first + timedelta(1)], country) > 1) == is_dearer


@pytest.mark.slow
def test_a_wish_in_one_city_leaves_the_next_a_day_for_what_it_is_famous_for(tools):
    walls = [{"name": "长城", "places": ["慕田峪长城", "八达岭长城"]}]
    plan = Route(tools, **GUIDED, route=["北京", "西安"], days=6, origin="上海", themes=walls).solved()
    assert nights_of(plan)["西安"] >= 2
    assert any("兵马俑" in item["name"] for item in items_of(plan))


def test_by_rail_from_yangshuo_has_no_cruise_back_to_it(tools):
    plan = Route(tools, **GUIDED, route=["阳朔", {"city": "桂林", "nights": 2}], days=4, travel_by=["train"]).solved()
    assert [journey["mode"] for journey in plan["journeys"]] == ["train"]
    assert "漓江游船" not in [item["name"] for item in items_of(plan)]


def test_the_border_is_crossed_with_no_ticket(tools):
    plan = Route(tools, **GUIDED, route=["香港", "深圳"], days=2).solved()
    assert [(journey["to_station"], journey["cost"]) for journey in plan["journeys"]] == [("福田口岸", 0)]
    assert not any("→" in entry["name"] for entry in plan.get("to_book", ()))


def test_neighbouring_cities_go_by_a_local_train_with_nothing_to_book(tools):
    plan = Route(tools, **GUIDED, route=["京都", "大阪"], days=3).solved()
    ((departure, _),) = between_cities(plan)
    assert "随到随走" in plan["journeys"][0]["cabin"]
    assert datetime.fromisoformat(departure["end"]) - datetime.fromisoformat(departure["start"]) < timedelta(minutes=45)
    assert not any("→" in entry["name"] for entry in plan.get("to_book", ()))


def test_nobody_moves_on_at_dawn_or_reaches_the_next_hotel_at_night(tools):
    (journey,) = Route(tools, **GUIDED, route=["南京", "杭州"], days=4).solved()["journeys"]
    assert journey["departure"][11:16] >= "08:30" and journey["arrival"][11:16] <= "20:35"
