from pathlib import Path

import pytest

from tests.support.routes import Route
from tests.support.saved_trips import Refused, approve

TRIP = {
    "destination": "杭州",
    "origin": "上海",
    "start_date": "2027-04-13",
    "days": 2,
    "travelers": 2,
    "language": "zh",
}
THERE = {"id": "G1", "mode": "高铁", "departure": "2027-04-13T08:00", "arrival": "2027-04-13T09:00", "price": 73}
BACK = THERE | {"id": "G2", "departure": "2027-04-14T19:00", "arrival": "2027-04-14T20:00"}
HOTEL = {"id": 7, "name": "湖边小住", "lat": 30.255, "lon": 120.165, "price_per_night": 420, "features": ["含早"]}
FROM_12306 = """
G7301 上海虹桥 -> 杭州东 08:05 -> 09:00 历时：00:55
- 二等座: 有票 73元
G7302 杭州东 -> 上海虹桥 19:10 -> 20:05 历时：00:55
- 二等座: 有票 73元
G7304 杭州东 -> 上海虹桥 20:10 -> 21:05 历时：00:55
- 二等座: 剩余1张票 73元
"""


@pytest.fixture
def trip(tools):
    trip_id = tools("parse_requirement", fields=TRIP)["trip_id"]
    return lambda tool, **arguments: tools(tool, trip_id=trip_id, **arguments)


def solved(trip):
    return trip("solve_itinerary", effort="quick", styles=["balanced"])


def test_a_solve_takes_the_offers_and_a_booking_later_replaces_one_in_its_place(trip, tools):
    added = trip("add_offers", journeys=[THERE, BACK], hotels=[HOTEL | {"seller": "x"}])
    assert (added["added"], added["outbound"], added["inbound"], added["hotels"]) == (3, 1, 1, 1)
    assert [remark["message"] for remark in added["assumptions"]] == ["没有用到：seller。"]
    trip("add_places", places=[{"name": "某处", "lat": 30.2, "lon": 120.1}])
    result = solved(trip)
    plan = result["plan"]
    assert [(each["source"], each["offer_id"]) for each in (*plan["journeys"], *plan["stays"])] == [
        ("offer", "G1"),
        ("offer", "G2"),
        ("offer", "7"),
    ]
    assert result["candidates"][0]["all_in"] == plan["cost"]["all_in"]["total"] == plan["cost"]["total"]
    assert trip("validate_plan", plan_id="c1")["valid"]
    trip("select_candidate", plan_id="c1")
    assert trip("get_trip").get("bookings", []) == []
    room = {"kind": "hotel", "name": "湖边小住", "start": "2027-04-13", "end": "2027-04-14", "cost": 399}
    preview = trip("preview_edit", base_version=1, edits=[{"op": "add_booking", "booking": room}])
    assert (preview["diff"]["cost_delta"], preview["diff"]["changed_dates"]) == (-21, [])
    approve(tools, preview)
    assert trip("get_plan")["stays"][0]["source"] == "booking"
    assert solved(trip)["plan"]["days"][0]["items"][-1]["lat"] == HOTEL["lat"]


def test_12306s_text_gives_both_ways_their_dates_and_says_what_is_sold_out(trip):
    added = trip("add_offers", journeys=[FROM_12306])
    assert (added["outbound"], added["inbound"]) == (1, 1) and "G7304" in added["assumptions"][0]["message"]
    there, back = solved(trip)["plan"]["journeys"]
    assert (there["name"], there["to_station"], back["departure"]) == ("G7301", "杭州东站", "2027-04-14T19:10")


@pytest.mark.slow
def test_on_a_route_a_train_of_12306s_is_for_the_day_that_the_plan_makes_its_journey(tools):
    trip = Route(tools, route=["上海", "杭州"], days=3, typical_costs=None)
    train = FROM_12306.split("G7302")[0]
    with pytest.raises(Refused, match="No plan says on which day 上海 is left for 杭州"):
        trip("add_offers", journeys=[train])
    (planned,) = trip.solved()["journeys"]
    added = trip("add_offers", journeys=[train])
    (offered,) = trip.solved()["journeys"]
    assert (added["added"], added["between"]) == (1, 1)
    assert (offered["name"], offered["departure"]) == ("G7301", planned["departure"][:10] + "T08:05")


def test_an_offer_replaces_the_one_with_its_id_and_replace_forgets_them_all(trip):
    trip("add_offers", journeys=[THERE, BACK])
    assert trip("add_offers", journeys=[THERE | {"price": 50}])["outbound"] == 1
    assert solved(trip)["plan"]["cost"]["intercity"] == 246
    assert trip("add_offers", replace=True)["inbound"] == 0


def test_a_price_in_another_currency_is_converted_at_the_trips_rate(trip):
    trip("parse_requirement", fields={"budget_currency": "GBP", "exchange_rate": 10})
    trip("add_offers", hotels=[HOTEL | {"price_per_night": 45, "currency": "GBP"}])
    assert solved(trip)["plan"]["cost"]["lodging"] == 450


def test_a_candidate_whose_offer_has_changed_is_stale(trip):
    trip("add_offers", hotels=[HOTEL])
    solved(trip)
    trip("add_offers", hotels=[HOTEL | {"price_per_night": 900}])
    with pytest.raises(Refused, match="stale_version"):
        trip("select_candidate", plan_id="c1")


@pytest.mark.parametrize(
    ("offers", "cause"),
    [
        (
            {"journeys": [BACK, THERE | {"arrival": "2027-04-13T07:00"}]},
            r'journeys\[1\] \("G1"\) does not arrive after',
        ),
        ({"journeys": [THERE, THERE]}, 'the id "G1" is used 2 times'),
        ({"journeys": [THERE | {"from_city": "北京", "to_city": "西安"}]}, "does not lead into or out of 杭州"),
        ({"journeys": [THERE | {"price": -1}]}, r"journeys\[0\].price"),
        ({"journeys": [THERE | {"currency": "XXX"}]}, "is in XXX"),
        ({"journeys": ["G1 to somewhere"]}, "line 1, is no train"),
        ({"hotels": [{"id": "a", "lat": 30.2}]}, "needs both lat and lon"),
        ({"hotels": [HOTEL | {"lat": 60.1, "lon": 30.2}]}, "km from 杭州"),
        ({"hotels": [HOTEL | {"city": "苏州"}]}, "is in 苏州"),
        ({"hotels": [HOTEL | {"id": n} for n in range(501)]}, "limit_exceeded"),
        ({}, "no journeys and no hotels"),
    ],
)
def test_a_malformed_offer_is_named_with_its_cause_and_nothing_is_kept(trip, offers, cause):
    with pytest.raises(Refused, match=cause):
        trip("add_offers", **offers)
    counts = trip("add_offers", journeys=[BACK])
    assert (counts["outbound"], counts["hotels"]) == (0, 0)


def test_an_area_has_its_prices_and_can_be_passed_back_as_it_came(trip):
    (area,) = trip("search_places", query="西湖东侧", kind="lodging", limit=1)["places"]
    assert area["price_per_night"] == area["room_prices"]["midrange"] and area["tip"]
    assert trip("add_places", places=[area])["added"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("format_", ["markdown", "html", "ics", "csv", "geojson"])
def test_every_export_has_the_whole_trips_cost_and_the_lines_to_ride(trip, format_):
    plan = solved(trip)["plan"]
    text = Path(trip("export_plan", format=format_)["path"]).read_text("utf-8").replace("\n ", "").replace("\\,", ",")
    whole = plan["cost"]["all_in"]["total"]
    assert (f"{whole}" if format_ == "csv" else f"全程约{round(whole):,}元") in text
    legs = (item.get("leg", {}) for day in plan["days"] for item in day["items"])
    assert next(step["line"] for leg in legs for step in leg.get("steps", ()) if "line" in step) in text
