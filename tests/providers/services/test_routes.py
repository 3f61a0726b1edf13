import json

import pytest

from tests.support.briefs import TUESDAY
from tests.support.saved_trips import SavedTrip, items_of
from tests.support.stand_in import KEYS, Reply

HANGZHOU = {"places": (), "destination": "Hangzhou", "start_date": TUESDAY, "days": 2, "travelers": 2}


def legs_of(plan):
    return [item["leg"] for item in items_of(plan) if "leg" in item]


@pytest.mark.slow
@pytest.mark.parametrize("service", ["osrm", "valhalla", "amap", "baidu"])
@pytest.mark.parametrize("slowness", [1, 2.5])
def test_a_plan_is_valid_on_the_times_that_a_service_gives(stand_in, online, service, slowness):
    stand_in.slowness = slowness
    trip = SavedTrip(online(routes=[service, "estimate"], **KEYS), **HANGZHOU, must_visit=["灵隐寺"])
    plan = trip.plan()
    covered = [leg for leg in legs_of(plan) if service in ("amap", "baidu") or leg["mode"] != "transit"]
    assert {leg["source"] for leg in covered} == {service} and plan["attribution"]
    assert trip("validate_plan", plan_id="c1")["valid"] and trip("validate_plan", plan_id="v1")["valid"]
    assert len(stand_in.asked) <= 3 * len(legs_of(plan))


def test_an_edit_fetches_only_its_new_legs_and_is_approved_with_no_service(stand_in, online):
    trip = SavedTrip(online(**KEYS), **HANGZHOU)
    visit = next(item for item in items_of(trip.plan()) if item["kind"] == "visit")
    stand_in.asked.clear()
    preview = trip.preview({"op": "remove", "item_id": visit["item_id"]})
    assert sum("direction" in asked.path for asked in stand_in.asked) == 1
    assert {leg["source"] for leg in legs_of(preview)} == {"amap"}
    trip.tools = online(routes=["estimate"])
    assert trip.approve(preview)["status"] == "committed"


def test_routes_fail_over_and_falling_back_to_an_estimate_is_reported(stand_in, online):
    stand_in.faults["amap"] = Reply({"status": "0", "infocode": "10001"})
    plan = SavedTrip(online(**KEYS), **HANGZHOU).plan()
    assert {leg["source"] for leg in legs_of(plan)} == {"baidu"} and "provider_degraded" not in str(plan["warnings"])
    stand_in.faults["baidu"] = Reply({"status": 302})
    plan = SavedTrip(online(**KEYS), **HANGZHOU).plan()
    assert {leg["source"] for leg in legs_of(plan)} == {"estimate"}
    assert plan["warnings"][0]["code"] == "provider_degraded" and "baidu: quota" in plan["warnings"][0]["message"]


@pytest.mark.parametrize("error_code", [171, 441])
def test_valhalla_is_held_to_a_road_nearby_and_a_leg_with_none_is_estimated(stand_in, online, error_code):
    stand_in.faults["valhalla"] = Reply({"error_code": error_code}, 400)
    plan = SavedTrip(online(routes=["valhalla", "estimate"]), only_supplied_places=True, modes=["walk", "taxi"]).plan()
    assert {leg["source"] for leg in legs_of(plan)} == {"estimate"} and "bad reply" not in str(plan["warnings"])
    asked = json.loads(stand_in.calls_to("valhalla")[0].params["json"])
    assert [end["search_cutoff"] for end in (*asked["sources"], *asked["targets"])] == [1000, 1000]


def test_amap_is_asked_in_its_own_datum_and_only_about_china(stand_in, online):
    trip = SavedTrip(online(amap_api_key="key"), **HANGZHOU)
    home = items_of(trip.plan())[0]
    origins = (map(float, call.params["origin"].split(",")) for call in stand_in.asked if "origin" in call.params)
    shifts = {(round(lon - home["lon"], 3), round(lat - home["lat"], 3)) for lon, lat in origins}
    assert (0.005, -0.002) in shifts and (0, 0) not in shifts
    stand_in.asked.clear()
    SavedTrip(online(amap_api_key="key"), only_supplied_places=True)
    assert not stand_in.calls_to("amap")


def test_a_trip_that_fetched_times_make_impossible_is_not_delivered(stand_in, online):
    stand_in.slowness, tools = 12, online(amap_api_key="key")
    fields = {"destination": "Hangzhou", "days": 1, "must_visit": ["灵隐寺"], "day_end": "13:00", "modes": ["taxi"]}
    trip_id = tools("parse_requirement", fields=fields)["trip_id"]
    assert tools("solve_itinerary", trip_id=trip_id, effort="quick")["status"] in ("infeasible", "no_plan_found")


def test_the_cache_changes_the_calls_and_not_the_plan(stand_in, online):
    plans, calls = [], []
    for cache in (False, True, True):
        stand_in.asked.clear()
        plans.append(SavedTrip(online(routes=["osrm", "estimate"], cache=cache), **HANGZHOU).plan()["days"])
        calls.append(len(stand_in.asked))
    assert plans[0] == plans[1] == plans[2] and calls[0] == calls[1] > calls[2] == 0


def test_a_service_has_the_last_word_on_what_is_possible(stand_in, online):
    events = [
        {"name": name, "place": name, "start": f"{TUESDAY}T{start}", "end": f"{TUESDAY}T{end}"}
        for name, start, end in (("灵隐寺", "10:00", "11:00"), ("雷峰塔", "11:20", "12:00"))
    ]
    days = [{"date": TUESDAY, "items": [{"place": e["place"], "start": e["start"], "end": e["end"]} for e in events]}]
    for stand_in.slowness, is_possible in ((0.5, True), (3, False)):
        tools = online(amap_api_key="key")
        trip_id = tools("parse_requirement", fields={"destination": "杭州", "days": 1, "events": events})["trip_id"]
        assert (tools("solve_itinerary", trip_id=trip_id, effort="quick")["status"] == "solved") == is_possible
        assert tools("validate_plan", trip_id=trip_id, days=days)["valid"] == is_possible


@pytest.mark.parametrize("service", ["amap", "baidu"])
def test_a_services_transit_keeps_its_lines_and_stations(online, service):
    plan = SavedTrip(online(routes=[service, "estimate"], **KEYS), **HANGZHOU, modes=["walk", "transit"]).plan()
    ride = {"mode": "metro", "minutes": 10, "line": "地铁1号线", "from": "甲站", "to": "乙站", "stops": 3}
    steps = [leg["steps"] for leg in legs_of(plan) if leg["mode"] == "transit"]
    assert steps and all(each == [{"mode": "walk", "minutes": 4}, ride] for each in steps)
