"""A solve fetches the legs of the plan that it recommends. Another's are fetched when it is chosen."""

from functools import partial
from itertools import count
from unittest.mock import patch

import pytest

from tests.support.briefs import TUESDAY
from tests.support.saved_trips import Refused, approve, items_of
from tests.support.stand_in import Reply
from tripwright.domain.planning.leg_lookups import LegLookups

HANGZHOU = {"destination": "Hangzhou", "start_date": TUESDAY, "days": 2, "travelers": 2, "must_visit": ["灵隐寺"]}
TWO_CITIES = {"route": [{"city": "Hangzhou", "nights": 1}, {"city": "Suzhou", "nights": 1}], "start_date": TUESDAY}


def solved(tools, fields):
    """The trip's tools, and the ids of its candidates."""
    trip = partial(tools, trip_id=tools("parse_requirement", fields=fields)["trip_id"])
    result = trip("solve_itinerary", effort="quick", styles=["balanced", "relaxed"])
    return trip, [candidate["plan_id"] for candidate in result["candidates"]]


def sources_of(plan):
    """Of the legs between listed places in town."""
    legs = (item["leg"] for item in items_of(plan) if "leg" in item and item["place_id"])
    return [leg["source"] for leg in legs if leg["mode"] in ("walk", "transit", "taxi")]


def codes_of(plan):
    return {warning["code"] for warning in plan["warnings"]}


def legs_asked(stand_in):
    return sum("direction" in asked.path for asked in stand_in.asked)


@pytest.mark.slow
@pytest.mark.parametrize(("fields", "slowness"), [(HANGZHOU, 2.5), (TWO_CITIES, 1.5)])
def test_another_candidate_is_marked_until_it_is_chosen_and_is_then_saved_on_fetched_legs(
    stand_in, online, fields, slowness
):
    stand_in.slowness = slowness
    trip, (recommended, other) = solved(online(amap_api_key="key"), fields)
    first, second = (trip("get_plan", plan_id=plan_id) for plan_id in (recommended, other))
    assert set(sources_of(first)) == {"amap"} and "legs_not_fetched" not in codes_of(first)
    assert "estimate" in sources_of(second) and "legs_not_fetched" in codes_of(second)
    assert all(trip("validate_plan", plan_id=plan_id)["valid"] for plan_id in (recommended, other))
    stand_in.asked.clear()
    chosen = trip("select_candidate", plan_id=other, request_id="once")
    saved, asked = trip("get_plan"), legs_asked(stand_in)
    assert chosen["status"] == "committed" and "legs were looked up" in chosen["next"] and asked
    assert set(sources_of(saved)) == {"amap"} and "legs_not_fetched" not in codes_of(saved)
    assert trip("validate_plan", plan_id="v1")["valid"]
    assert trip("select_candidate", plan_id=other, request_id="once") == chosen and legs_asked(stand_in) == asked


def test_the_recommended_plan_is_saved_with_no_call_and_another_replaces_it_by_a_preview(stand_in, online):
    tools = online(amap_api_key="key")
    trip, (recommended, other) = solved(tools, HANGZHOU)
    stand_in.asked.clear()
    trip("select_candidate", plan_id=recommended)
    assert not stand_in.asked
    approve(tools, trip("select_candidate", plan_id=other)["preview"])
    assert set(sources_of(trip("get_plan", plan_id="v2"))) == {"amap"}


def test_a_stop_that_fetched_times_cost_is_named_and_a_plan_that_they_break_is_not_saved(stand_in, online):
    trip, (_, other) = solved(online(amap_api_key="key"), HANGZHOU | {"days": 1, "day_end": "19:30", "modes": ["taxi"]})
    stops = (item for item in items_of(trip("get_plan", plan_id=other)) if item["kind"] in ("visit", "meal"))
    shown = {stop["name"] for stop in stops if stop["place_id"]}
    stand_in.slowness = 15
    # Whether a repair finds its way back to the legs that the solve has fetched is luck.
    no_repair = patch("tripwright.domain.planning.retime_fetched_legs.repair", return_value=None)
    with no_repair, pytest.raises(Refused, match="does not fit the travel times"):
        trip("select_candidate", plan_id=other)
    assert not trip("get_trip").get("version")
    said = trip("select_candidate", plan_id=other)["next"]
    lost = shown - {item["name"] for item in items_of(trip("get_plan"))}
    assert lost and all(name in said.partition("Dropped")[2] for name in lost)


def test_if_the_service_fails_by_then_the_choice_is_saved_on_estimates_and_says_so(stand_in, online):
    trip, (_, other) = solved(online(amap_api_key="key"), HANGZHOU)
    stand_in.faults["amap"] = Reply({"status": "0", "infocode": "10003"})
    trip("select_candidate", plan_id=other)
    saved = trip("get_plan")
    assert "estimate" in sources_of(saved) and {"provider_degraded", "travel_estimated"} <= codes_of(saved)


def test_an_outage_during_the_solve_is_said_of_every_candidate(stand_in, online):
    stand_in.faults["amap"] = Reply(b"Bad gateway", 502)
    trip, plan_ids = solved(online(amap_api_key="key"), HANGZHOU | {"days": 1})
    assert ["provider_degraded" in codes_of(trip("get_plan", plan_id=plan_id)) for plan_id in plan_ids] == [True] * 2


def test_where_estimates_are_ruled_out_every_candidate_is_fetched(online):
    trip, plan_ids = solved(online(amap_api_key="key", routes=["amap"]), HANGZHOU | {"days": 1})
    assert [set(sources_of(trip("get_plan", plan_id=plan_id))) for plan_id in plan_ids] == [{"amap"}] * 2


def test_where_no_service_covers_the_city_nothing_is_marked(online):
    trip, plan_ids = solved(online(amap_api_key="key"), {"destination": "Rome", "start_date": TUESDAY, "days": 1})
    assert ["legs_not_fetched" in codes_of(trip("get_plan", plan_id=plan_id)) for plan_id in plan_ids] == [False] * 2


@pytest.mark.slow
def test_a_trip_that_fetched_times_make_impossible_has_no_candidates(stand_in, online):
    stand_in.slowness = 12
    _, plan_ids = solved(online(amap_api_key="key"), HANGZHOU | {"days": 1, "day_end": "13:00", "modes": ["taxi"]})
    assert not plan_ids


def test_another_candidate_is_looked_up_where_the_service_covers_none_of_the_recommended_ones_legs(online):
    tools, look_up, calls = online(amap_api_key="key"), LegLookups.look_up, count()

    def all_but_the_first(lookups, days, brief):
        if not lookups._is_postponed and next(calls):
            look_up(lookups, days, brief)

    with patch.object(LegLookups, "look_up", all_but_the_first):
        trip, (recommended, other) = solved(tools, HANGZHOU)
    assert set(sources_of(trip("get_plan", plan_id=recommended))) == {"estimate"}
    assert set(sources_of(trip("get_plan", plan_id=other))) == {"amap"}
