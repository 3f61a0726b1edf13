"""With no offers: the journeys, the area and the room that are chosen, and how they give way."""

from datetime import date, datetime

import pytest

from tests.support.briefs import TODAY, brief_of, itinerary, place, relaxed, whole_trip
from tripwright.domain.brief.way_from_home import usual_services
from tripwright.domain.intercity.offers import NO_OFFERS
from tripwright.domain.places.room_prices import RoomLevel
from tripwright.domain.route.choices import Choices
from tripwright.domain.route.estimate import Estimate

TRIP = {
    "destination": "北京",
    "origin": "上海",
    "start_date": "2027-04-13",
    "days": 4,
    "travelers": 2,
    "language": "zh",
}
SHORT = TRIP | {"destination": "杭州", "days": 2}


def chosen(**fields):
    return next(Estimate(Choices(brief_of(**TRIP | fields), NO_OFFERS, TODAY)).best_first()).arranged


def planned(draft=(), **fields):
    outcome = whole_trip(brief_of(**fields), draft=draft)
    assert outcome.status == "solved", outcome
    return outcome.candidates[0].plan


def warnings(plan):
    return {warning.code: warning for warning in plan.warnings}


def test_a_couple_with_6000_yuan_leaves_home_comes_back_and_stays_within_it():
    plan = planned(**TRIP, budget=6000, travel_by=["train"])
    there, back = plan.journeys
    assert (there.from_station, there.to_station, there.departure) == (
        "上海虹桥站",
        "北京南站",
        datetime(2027, 4, 13, 8),
    )
    assert (there.source, there.name, there.cost, there.on_sale_from) == ("typical", None, 1240, date(2027, 3, 30))
    assert (back.origin, back.destination, back.arrival.date()) == ("北京", "上海", date(2027, 4, 16))
    assert (plan.days[0].items[0].start, plan.days[-1].items[-1].end) == (there.arrival, back.departure)
    (stay,), cost = plan.stays, plan.cost
    assert (cost.lodging, cost.intercity) == (None, None)
    assert cost.all_in.total == cost.total + 2480 + 3 * stay.price_per_night <= 6000
    assert "为了省钱" in stay.why and "journey_typical" in warnings(plan) and "over_budget" not in warnings(plan)


def test_three_people_with_1500_yuan_still_get_a_plan_and_are_told_by_how_much_it_is_over():
    plan = planned(**SHORT | {"days": 3, "travelers": 3, "budget": 1500, "lodging": ["西湖东侧"]})
    assert plan.cost.total <= 1500 and (plan.stays[0].source, plan.stays[0].rooms) == ("user", 2)
    assert warnings(plan)["over_budget"].amount == plan.cost.all_in.total - 1500 > 0


@pytest.mark.slow
def test_a_budget_that_covers_typical_prices_is_hard_and_each_way_out_works():
    brief = brief_of(**SHORT, budget=400, budget_covers=["lodging", "intercity"])
    outcome = whole_trip(brief)
    assert outcome.status == "infeasible"
    assert {constraint.field for constraint in outcome.conflict.constraints} == {"budget", "budget_covers"}
    assert outcome.relaxations and all(whole_trip(relaxed(brief, way)).candidates for way in outcome.relaxations)
    raised = relaxed(brief, outcome.relaxations[0])
    assert whole_trip(raised).candidates[0].plan.cost.all_in.total <= raised.requirement.budget


@pytest.mark.parametrize(
    ("fields", "level"),
    [
        ({}, RoomLevel.MIDRANGE),
        ({"budget": 6000}, RoomLevel.ECONOMY),
        ({"budget": 40_000}, RoomLevel.LUXURY),
        ({"spending": "comfortable"}, RoomLevel.UPSCALE),
        ({"spending": "thrifty", "travelers": 1}, RoomLevel.DORM),
        ({"budget": 2000, "travelers": 3, "children": 1}, RoomLevel.ECONOMY),
        ({"hotel": {"stars": 4}, "budget": 6000}, RoomLevel.UPSCALE),
        ({"hotel": {"max_price": 400}}, RoomLevel.ECONOMY),
        ({"budget_caps": {"lodging": 1200}}, RoomLevel.ECONOMY),
    ],
)
def test_the_room_follows_the_money_and_the_party(fields, level):
    assert chosen(**fields).stay.level is level


def test_the_area_follows_the_plan_and_the_request():
    meeting = {"name": "会", "place": "国贸", "start": "2027-04-14T09:00", "end": "2027-04-14T17:00"}
    assert chosen().stay.place.name == "王府井"
    assert chosen(avoid=["王府井"]).stay.place.name != "王府井"
    assert "国贸" in chosen(purpose="business", events=[meeting]).stay.place.name
    assert chosen(hotel={"near": "颐和园", "within_meters": 500}).stay.place.name == "颐和园"


def test_each_end_keeps_its_own_mode_station_and_bounds():
    arranged = chosen(arrival={"mode": "flight", "latest": "11:00"}, departure={"place": "北京站", "earliest": "17:20"})
    assert (arranged.arrival.mode, arranged.arrival.time) == ("flight", datetime(2027, 4, 13, 11))
    assert (arranged.departure.terminus.name, arranged.departure.time) == ("北京站", datetime(2027, 4, 16, 17, 20))


def test_a_sleeper_is_for_the_thrifty_and_never_for_business():
    assert (chosen(spending="thrifty").arrival.cabin, chosen().arrival.cabin) == ("硬卧", None)
    assert chosen(spending="thrifty", purpose="business").arrival.cabin is None


def test_children_pay_their_share_of_a_typical_fare():
    assert chosen(travel_by=["train"], travelers=4, child_ages=[4, 9]).arrival.cost == 620 * 2.5


def test_a_long_flight_east_leaves_the_day_before_and_each_time_is_local():
    plan = planned(
        **TRIP | {"origin": "London", "days": 2, "budget": 3000, "budget_currency": "GBP", "exchange_rate": 10}
    )
    there = plan.journeys[0]
    assert (there.departure.date(), there.departure.utcoffset().seconds) == (date(2027, 4, 12), 3600)
    assert there.arrival.tzinfo is None and there.arrival.date() == date(2027, 4, 13)
    assert plan.cost.all_in.in_budget_currency == plan.cost.all_in.total / 10


def test_a_stated_time_is_kept_and_gets_only_a_typical_fare():
    plan = planned(**SHORT, arrival={"place": "杭州东站", "time": "10:37"}, departure={"time": "18:00", "cost": 99})
    there, back = plan.journeys
    assert (there.source, f"{there.arrival:%H:%M}", there.cost_typical, back.cost) == ("user", "10:37", True, 99)
    assert (plan.cost.intercity, plan.cost.all_in.intercity) == (99, 99 + there.cost)


def test_a_morning_meeting_far_from_home_means_the_night_before():
    meeting = {"name": "会", "place": "国贸", "start": "2027-04-13T09:00", "end": "2027-04-13T12:00"}
    plan = planned(**TRIP | {"days": 2, "purpose": "business", "events": [meeting]})
    assert plan.journeys[0].arrival.date() == plan.stays[0].check_in == date(2027, 4, 12)
    assert plan.days[0].items[0].kind == "lodging" and "extra_night" in warnings(plan)


def test_a_typical_journey_gives_way_to_a_must_visit():
    late = {"place": "西湖", "date": "2027-04-14", "earliest": "20:30"}
    plan = planned(**SHORT, must_visit=[late])
    assert plan.journeys[1].departure > datetime(2027, 4, 14, 22)


def test_a_mode_that_is_not_known_to_go_there_is_said_and_never_infeasible():
    plan = planned(**TRIP | {"destination": "东京", "days": 1, "travel_by": ["train"]})
    assert (plan.journeys, plan.cost.all_in.intercity) == ((), None) and "journey_unplanned" in warnings(plan)


def test_a_conflict_of_the_request_itself_names_no_typical_journey():
    closed = {"place": "故宫", "date": "2027-04-12"}
    outcome = whole_trip(brief_of(**TRIP | {"start_date": "2027-04-12", "days": 2, "must_visit": [closed]}))
    assert [constraint.field for constraint in outcome.conflict.constraints] == ["must_visit"]
    assert not any(way.fields.keys() & {"arrival", "departure", "lodging"} for way in outcome.relaxations)


def test_a_draft_loses_no_stop_to_a_typical_journey():
    draft = itinerary(**{"2027-04-13": [{"place": "故宫", "start": "09:00", "end": "12:00"}]})
    plan = planned(draft, **TRIP | {"days": 1, "meals": []})
    assert [(stop.name, f"{stop.start:%H:%M}") for stop in plan.days[0].stops] == [("故宫", "09:00")]


def test_what_only_an_offer_could_show_of_a_hotel_is_left_to_check():
    assert "泳池" in warnings(planned(**SHORT, hotel={"features": ["泳池"]}))["hotel_unverified"].message


def test_the_days_are_made_lean_enough_to_pay_for_the_room():
    plan = planned(**SHORT | {"origin": None, "budget": 500, "must_visit": ["灵隐寺"]})
    assert plan.cost.all_in.lodging > 0 and plan.cost.all_in.total <= 500


def test_a_named_hotel_with_no_price_says_that_its_price_is_a_guess():
    hotel = {"place": "竹林山房", "near": "灵隐寺"}
    guessed = planned(**SHORT, lodging=[hotel], budget=30_000)
    assert "豪华酒店" in warnings(guessed)["room_price_unknown"].message
    assert "room_price_unknown" not in warnings(planned(**SHORT, lodging=[hotel | {"price_per_night": 5000}]))


def test_a_hostels_beds_are_not_shown_as_rooms():
    (stay,) = planned(**SHORT | {"travelers": 1}, spending="thrifty").stays
    assert "床位" in stay.name


@pytest.mark.parametrize(("child_ages", "rooms"), [([3, 7], 1), ([7, 14], 1), ([13, 16], 2), ([2, 5, 8], 2)])
def test_children_share_their_parents_room_as_far_as_it_has_beds(child_ages, rooms):
    assert chosen(travelers=2 + len(child_ages), child_ages=child_ages).stay.rooms == rooms


ABROAD = {"destination": "曼谷", "origin": None, "budget": 12_000, "budget_currency": "CNY"}


def test_a_budget_in_yuan_for_a_trip_abroad_pays_for_the_flights():
    plan = planned(**TRIP | ABROAD)
    assert [journey.mode for journey in plan.journeys] == ["flight", "flight"]
    assert plan.cost.all_in.intercity > plan.cost.all_in.total / 3 and plan.cost.all_in.in_budget_currency <= 12_000


@pytest.mark.parametrize(
    "fields",
    [
        {"budget_excludes": ["intercity"]},
        {"budget_currency": "THB"},
        {"language": "en"},
        {"days": 2},
        {"arrival": {"mode": "train"}},
        {"destination": "香港"},
    ],
)
def test_no_flight_from_china_is_assumed_where_the_request_suggests_none(fields):
    assert brief_of(**TRIP | ABROAD | fields).requirement.origin is None


@pytest.mark.parametrize("fields", [{"hotel": {"features": ["青旅"]}}, {"spending": "thrifty", "travelers": 4}])
def test_who_asks_for_a_hostel_or_is_one_of_a_thrifty_group_gets_a_bed(fields):
    assert chosen(**fields).stay.level is RoomLevel.DORM


def test_who_came_to_idle_at_a_beach_stays_beside_it():
    theme = {"name": "躺平", "places": ["亚龙湾"], "amount": "mostly"}
    stay = chosen(destination="三亚", pace="relaxed", spending="comfortable", themes=[theme]).stay
    assert stay.place.name == "亚龙湾"


@pytest.mark.parametrize("cabin", ["硬座", "Hard seat"])
def test_a_hard_seat_is_on_an_ordinary_train_with_its_length_and_fare(cabin):
    weekend = {"destination": "长沙", "origin": "武汉", "days": 2, "travelers": 1}
    fast, slow = chosen(**weekend).arrival, chosen(**weekend, arrival={"mode": "train", "cabin": cabin}).arrival
    assert 200 <= slow.minutes <= 250 and 45 <= slow.cost <= 60
    assert fast.minutes < 100 and fast.cost > 150


@pytest.mark.parametrize("day_start", ["10:00", "11:00", "12:00"])
def test_late_risers_do_not_fly_at_dawn(day_start):
    flight = chosen(destination="首尔", origin="青岛", days=3, day_start=day_start).arrival
    assert flight.mode == "flight" and flight.time.hour >= 12


def in_a_village(lat, lon, **fields):
    places = [place(f"景点{n}") | {"lat": lat + n / 200, "lon": lon} for n in range(6)]
    return brief_of(places, **TRIP | {"destination": "某某村", "timezone": "Asia/Shanghai", "currency": "CNY"} | fields)


def test_a_place_that_is_not_known_by_name_still_has_the_way_there_and_back():
    there, back = whole_trip(in_a_village(30.6, 119.88, travel_by=["car"])).candidates[0].plan.journeys
    assert there.mode == back.mode == "car"
    assert 140 <= there.minutes <= 200 and 150 <= there.cost <= 300


def test_such_a_place_eats_when_its_neighbours_do():
    in_xinjiang, near_hangzhou = in_a_village(43.3, 84.0), in_a_village(30.6, 119.88)
    assert (in_xinjiang.meal_times.dinner[0], near_hangzhou.meal_times.dinner[0]) == (19 * 60 + 30, 17 * 60 + 30)


def test_an_airport_of_unknown_position_is_a_ride_out_of_town():
    plan = whole_trip(in_a_village(43.3, 84.0, travel_by=["flight"])).candidates[0].plan
    to_the_airport = plan.days[-1].items[-1].leg
    assert to_the_airport.mode != "walk" and to_the_airport.meters > 15_000
    assert any("20公里" in warning.message for warning in plan.warnings if warning.code == "location_assumed")


def test_a_flight_beside_a_quick_train_is_taken_only_when_asked_for():
    def modes(**fields):
        brief = brief_of([place("晋祠") | {"lat": 37.71, "lon": 112.44}], **TRIP | {"destination": "太原"} | fields)
        return {service.mode for service in usual_services("arrival", brief)}

    assert (modes(origin="济南"), modes(origin="济南", travel_by=["flight"])) == ({"train"}, {"flight"})
    assert modes(origin="南昌") == {"train", "flight"}
