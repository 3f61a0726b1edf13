from datetime import datetime

import pytest

from tests.support.business import BACK, HOTEL, THERE, TO_HANGZHOU, booking, train
from tests.support.saved_trips import Refused, SavedTrip, items_of
from tests.support.solved_once import solved_once
from tripwright.domain.bookings.mask_personal_numbers import mask_personal_numbers


@pytest.fixture
@solved_once
def trip(tools):
    return SavedTrip(tools, places=None, **TO_HANGZHOU)


@pytest.fixture
@solved_once
def booked(tools):
    trip = SavedTrip(tools, places=None, **TO_HANGZHOU)
    trip.edit(booking(THERE), booking(BACK), booking(HOTEL))
    return trip


def at(trip, moment):
    trip.tools.now = datetime.fromisoformat(f"2027-01-{moment}+08:00")


def test_bookings_fix_the_ends_and_count_in_the_cost(booked):
    plan = booked.plan()
    first, last = items_of(plan)[0], items_of(plan)[-1]
    assert (first["kind"], first["start"], last["kind"], last["end"]) == (
        "arrival",
        THERE["end"],
        "departure",
        BACK["start"],
    )
    assert plan["days"][0]["items"][-1]["name"] == "江畔酒店"
    assert (plan["cost"]["intercity"], plan["cost"]["lodging"]) == (173, 380)
    assert [b["booking_id"] for b in booked("get_trip", booking_kind="train")["bookings"]] == ["b1", "b2"]


@pytest.mark.slow
def test_a_booking_over_the_budget_is_blocked_with_a_way_out(tools):
    trip = SavedTrip(tools, places=None, **TO_HANGZHOU, budget=500)
    blocked = trip.preview(dear := booking(HOTEL | {"cost": 900}))
    assert [violation["code"] for violation in blocked["violations"]] == ["budget_exceeded"]
    assert trip.edit(dear, *blocked["relaxations"][0]["edits"])["cost"]["lodging"] == 900


def test_a_hotel_for_some_nights_leaves_the_others_and_is_counted_to_the_cent(tools):
    stay = {"place": "武林广场", "price_per_night": 200}
    trip = SavedTrip(tools, places=None, **TO_HANGZHOU | {"days": 6, "lodging": [stay], "sightseeing": False})
    plan = trip.edit(booking(HOTEL | {"start": "2027-01-13", "end": "2027-01-16", "cost": 1000}))
    assert [day["items"][-1]["name"] for day in plan["days"][:5]] == ["武林广场", *["江畔酒店"] * 3, "武林广场"]
    assert plan["cost"]["lodging"] == 1400


@pytest.mark.parametrize("must_visit", [[], ["灵隐寺"]])
def test_a_ticket_fixes_its_visit_and_replaces_the_listed_price(tools, must_visit):
    trip = SavedTrip(tools, places=None, **TO_HANGZHOU, sightseeing=False, must_visit=must_visit)
    times = {"start": "2027-01-13T09:30", "end": "2027-01-13T11:30"}
    plan = trip.edit(booking({"kind": "ticket", "name": "灵隐寺门票", "cost": 61} | times))
    (visit,) = (item for item in items_of(plan) if item["kind"] == "visit")
    assert visit["start"] == times["start"] and visit["end"] >= times["end"] and plan["cost"]["tickets"] == 61
    assert trip.preview({"op": "remove", "item_id": visit["item_id"]})["status"] == "blocked"
    trip.edit({"op": "cancel_booking", "booking_id": "b1", "fee": 10})
    assert trip("get_trip")["requirement"].get("must_visit", []) == [{"place": name} for name in must_visit]


def test_a_show_is_an_event_with_its_cost(trip):
    show = {
        "kind": "ticket",
        "name": "音乐会",
        "to": "武林广场",
        "start": "2027-01-12T19:30",
        "end": "2027-01-12T21:00",
    }
    before, plan = trip.plan(), trip.edit(booking(show | {"cost": 280}))
    assert trip.item("音乐会", plan)["cost"] == 280 and plan["cost"]["tickets"] >= 280 > before["cost"]["tickets"]
    assert sum(day["cost"] for day in plan["days"]) == pytest.approx(plan["cost"]["total"])


def test_a_connecting_train_costs_money_and_fixes_no_time(booked):
    before = booked.plan()
    after = booked.edit(
        booking(train("12T07:30", "12T08:10", 40) | {"from": "苏州", "to": "上海虹桥", "name": "G7001"})
    )
    assert after["days"] == before["days"] and after["cost"]["intercity"] == 213


def test_nothing_moves_a_booked_train_unless_the_booking_goes_too(booked):
    later = {"departure": {"time": "2027-01-13T21:00"}}
    blocked = booked.preview(change := {"op": "change_requirement", "fields": later})
    assert blocked["relaxations"][0]["edits"] == [{"op": "cancel_booking", "booking_id": "b2"}]
    assert booked.preview(change, *blocked["relaxations"][0]["edits"])["status"] == "pending"
    booked("parse_requirement", fields=later)
    candidate = booked("solve_itinerary", effort="quick", styles=["balanced"])["recommended"]
    assert booked("select_candidate", plan_id=candidate)["status"] == "blocked"


def test_a_new_solve_and_a_revert_keep_the_bookings(booked):
    candidate = booked("solve_itinerary", effort="quick", styles=["exploration"])["recommended"]
    booked.approve(booked("select_candidate", plan_id=candidate)["preview"])
    plan = booked.edit({"op": "revert", "version": 1})
    assert len(booked("get_trip", booking_status="confirmed")["bookings"]) == 3
    assert (items_of(plan)[-1]["end"], plan["cost"]["intercity"]) == (BACK["start"], 173)


def test_a_refund_charges_each_ticket_and_only_once(tools):
    trip = SavedTrip(tools, places=None, **TO_HANGZHOU | {"travelers": 3, "sightseeing": False})
    trip.edit(booking(BACK | {"cost": 3 * 73}))
    at(trip, "10T12:00")
    preview = trip.preview({"op": "refund_ticket", "booking_id": "b1"})
    assert preview["fees"][0]["quote"]["fee"] == 3.5 and "真实" in preview["notice"]
    assert [trip.approve(preview).get("replayed", False) for _ in range(2)] == [False, True]
    assert trip.plan()["cost"]["intercity"] == trip("get_trip", booking_status="refunded")["bookings"][0]["fee"] == 10.5


@pytest.mark.parametrize(("approved_at", "commits"), [("11T19:00:00", True), ("11T19:00:01", False)])
def test_a_tier_that_passes_before_the_approval_stops_it(booked, approved_at, commits):
    at(booked, "11T18:30")
    preview = booked.preview({"op": "refund_ticket", "booking_id": "b2"})
    at(booked, approved_at)
    if commits:
        assert booked.approve(preview)["version"] == 3
        return
    with pytest.raises(Refused, match="expired"):
        booked.approve(preview)
    assert booked("get_trip")["version"] == 2
    assert booked.preview({"op": "refund_ticket", "booking_id": "b2"})["diff"]["bookings"][0]["fee"] == 10


def test_rebooking_to_the_next_day_lengthens_the_trip_and_can_be_done_once(booked):
    at(booked, "12T08:00")
    plan = booked.edit(
        {"op": "rebook_ticket", "booking_id": "b2", "booking": train("14T18:00", "14T19:00", 120, home=True)}
    )
    assert (len(plan["days"]), plan["cost"]["intercity"]) == (3, 73 + 120 + 5)
    again = {
        "op": "rebook_ticket",
        "booking_id": "b2",
        "booking": {"start": "2027-01-14T16:00", "end": "2027-01-14T17:00", "cost": 80},
    }
    blocked = booked.preview(again)
    assert [violation["code"] for violation in blocked["violations"]] == ["ticket_rule"]
    assert booked.edit(again, *blocked["relaxations"][0]["edits"])["cost"]["intercity"] == 73 + 5 + 6 + 80


def test_a_flight_needs_its_fee_stated(trip):
    trip.edit(booking(BACK | {"kind": "flight", "from": "HGH", "to": "PEK", "cost": 900}))
    assert items_of(trip.plan())[-1]["name"] == "杭州萧山国际机场"
    with pytest.raises(Refused, match="Not covered"):
        trip.preview({"op": "refund_ticket", "booking_id": "b1"})
    assert trip.edit({"op": "refund_ticket", "booking_id": "b1", "fee": 180})["cost"]["intercity"] == 180


def test_a_cancelled_trip_still_records_its_refunds(booked):
    booked.edit({"op": "cancel_trip"})
    at(booked, "11T12:00")
    booked.edit({"op": "refund_ticket", "booking_id": "b1"})
    assert booked("get_trip")["status"] == "cancelled" and booked("check_policy")["expenses"]["total_claim"] == 14.5
    assert booked.edit({"op": "revert", "version": 2})["cost"]["intercity"] == 114.5


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (booking(THERE), "recorded already"),
        (booking(BACK | {"end": BACK["start"]}), "does not end after"),
        (booking(train("02T09:00", "02T10:00", home=True)), "outside the trip"),
        (booking(HOTEL | {"start": "2027-03-01", "end": "2027-03-02"}), "outside the trip"),
        ({"op": "cancel_booking", "booking_id": "b9"}, "no booking b9"),
        ({"op": "cancel_booking", "booking_id": "b1", "fee": 500}, "more than the booking cost"),
        ({"op": "rebook_ticket", "booking_id": "b1", "booking": THERE | {"from": "南京南"}}, "town of departure"),
    ],
)
def test_a_booking_that_makes_no_sense_is_refused_with_its_cause(booked, edit, cause):
    with pytest.raises(Refused, match=cause):
        booked.preview(edit)


def test_private_numbers_reach_no_result_and_no_file(trip, tmp_path):
    preview = trip.preview(booking(THERE | {"reference": "E123456789 张三 11010519491231002X 13812345678"}))
    trip.approve(preview)
    assert trip("get_trip")["bookings"][0]["reference"] == "E123456789 张三 **************002X *******5678"
    stored = b"".join(file.read_bytes() for file in (tmp_path / "home").iterdir()) + str(preview).encode()
    assert b"1101051949" not in stored and b"1381234" not in stored


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("+86 138-1234-5678", "+** ***-****-5678"),
        ("电话0571-88881234", "电话****-****1234"),
        ("１３８１２３４５６７８", "*******５６７８"),
        ("passport no. 533380006", "passport no. *****0006"),
        ("(415) 555-0132", "(***) ***-0132"),
        ("110105 19491231 002x", "****** ******** 002x"),
        ("EA1234567", "*****4567"),
        ("G7501 2027-01-12 781-2345678901 EK12345678", "G7501 2027-01-12 781-2345678901 EK12345678"),
    ],
)
def test_masking_hides_people_and_leaves_orders(text, shown):
    assert mask_personal_numbers(text) == shown == mask_personal_numbers(shown)


def test_a_copy_on_new_dates_takes_the_timetable_and_no_booking(booked):
    copy = booked.tools("parse_requirement", copy_of=booked.trip_id, fields={"start_date": "2027-02-16"})
    fields = copy["requirement"]
    assert copy["status"] == "ready" and fields["events"][0]["start"] == "2027-02-16T14:00"
    assert (fields["departure"]["time"], fields["lodging"][0]["check_out"]) == ("2027-02-17T19:00", "2027-02-17")
    assert booked.tools("get_trip", trip_id=copy["trip_id"])["bookings"] == []
