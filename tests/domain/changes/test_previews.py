import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from tests.support.briefs import TUESDAY
from tests.support.saved_trips import Refused, SavedTrip, Tools

ADD, CANCEL = {"op": "add", "place": "Tower", "date": TUESDAY}, {"op": "cancel_trip"}


def refusal(action, *arguments, **options):
    with pytest.raises(Refused) as raised:
        action(*arguments, **options)
    return raised.value.code


def test_a_preview_changes_nothing_and_its_approval_applies_once(trip):
    first, preview = trip.plan(), trip.preview(ADD)
    assert trip.plan() == first and trip.plan(preview["preview_id"])["days"][0] == preview["days"][0]
    done, again = trip.approve(preview), trip.approve(preview)
    assert (done["version"], done["channel"]) == (2, "token") and again == done | {"replayed": True}
    assert trip.plan("v1")["days"] == first["days"] and trip.plan()["days"][0] == preview["days"][0]
    assert trip("get_plan", compare_to="v1")["diff"] == preview["diff"]
    assert [(v["channel"], v["why"]) for v in trip("get_trip")["versions"]][1] == ("token", "Add Tower.")


def test_a_token_fits_only_its_own_preview(trip):
    one, other = trip.preview(ADD), trip.preview(CANCEL)
    assert refusal(trip.approve, one | {"approval_token": other["approval_token"]}) == "invalid_token"
    assert refusal(trip.approve, one | {"preview_id": "p_none"}) == "not_found"
    trip.approve(one)
    assert refusal(trip.approve, one | {"approval_token": "guess"}) == "invalid_token"
    assert refusal(trip.approve, other) == "stale_version"
    assert refusal(trip, "preview_edit", base_version=1, edits=[CANCEL]) == "stale_version"
    assert trip("get_trip")["version"] == 2 and trip("get_trip")["previews"] == []


def test_a_preview_expires_after_a_day(trip, tools):
    preview = trip.preview(ADD)
    tools.now += timedelta(hours=24)
    assert refusal(trip.approve, preview) == "expired" and trip("get_trip")["previews"] == []


def test_a_rejected_preview_stays_rejected_and_a_committed_one_cannot_be_rejected(trip, tools):
    one, other = trip.preview(ADD), trip.preview(CANCEL)
    assert tools("reject_preview", preview_id=one["preview_id"])["status"] == "rejected"
    assert refusal(trip.approve, one) == "wrong_state"
    trip.approve(other)
    assert refusal(tools, "reject_preview", preview_id=other["preview_id"]) == "wrong_state"


def test_a_replay_and_a_restarted_server_each_issue_a_token_that_works(trip, tmp_path):
    first, again = (trip("preview_edit", base_version=1, edits=[ADD], request_id="r") for _ in range(2))
    assert again | {"approval_token": first["approval_token"]} == first
    trip.tools = Tools(tmp_path / "home")
    (listed,) = trip("get_trip")["previews"]
    assert [trip.approve(preview).get("replayed") for preview in (listed, again, first)] == [None, True, True]


def test_a_preview_whose_stored_content_was_altered_does_not_commit(trip, tmp_path):
    preview = trip.preview(ADD)
    with closing(sqlite3.connect(tmp_path / "home" / "tripwright.sqlite3", isolation_level=None)) as database:
        database.execute("UPDATE previews SET document = replace(document, 'Gallery', 'Galleria')")
        with pytest.raises(sqlite3.IntegrityError, match="never changes"):
            database.execute("UPDATE versions SET document = '{}'")
    assert refusal(trip.approve, preview) == "storage_failure" and trip("get_trip")["version"] == 1


def test_deleting_waits_for_approval_then_leaves_nothing_of_the_trip(tools, tmp_path):
    trip = SavedTrip(tools, origin="Xanadu")
    trip.preview({"op": "change_requirement", "fields": {"origin": "Xanadu City"}})
    preview = trip("delete_trip", request_id="r")
    assert trip("get_trip")["version"] == 1
    assert trip.approve(preview)["status"] == "committed" and trip.approve(preview)["replayed"]
    assert refusal(trip, "get_trip") == "not_found"
    assert not any(b"Xanadu" in file.read_bytes() for file in (tmp_path / "home").iterdir())


def test_nothing_can_be_edited_or_locked_before_a_plan_is_saved(tools):
    trip_id = tools("parse_requirement", text="2 days in Beijing")["trip_id"]
    assert refusal(tools, "preview_edit", trip_id=trip_id, base_version=1, edits=[CANCEL]) == "wrong_state"
    assert refusal(tools, "lock_items", trip_id=trip_id, item_ids=["i1"]) == "wrong_state"
    assert refusal(tools, "select_candidate", trip_id=trip_id, plan_id="c1") == "not_found"


@pytest.mark.slow
def test_a_huge_diff_is_cut_short_and_each_day_of_it_can_be_fetched(tools):
    trip = SavedTrip(tools, places=(), destination="Beijing", days=24)
    preview = trip.preview({"op": "change_requirement", "fields": {"lodging": ["国贸"], "day_start": "10:30"}})
    assert preview["diff"]["cut_short"] and len(preview["diff"]["changed_dates"]) == 24
    day = trip("get_plan", plan_id=preview["preview_id"], compare_to="v1", date=preview["more_dates"][-1])
    assert day["diff"]["added"] and "cut_short" not in day["diff"]
    assert trip.approve(trip("get_trip")["previews"][0])["status"] == "committed"


def test_a_full_disk_is_a_storage_failure_and_the_preview_can_be_approved_later(trip, monkeypatch):
    preview, connect = trip.preview(ADD), sqlite3.connect

    def with_no_room(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", with_no_room)
        with pytest.raises(Refused, match=r"storage_failure.*Free some disk space"):
            trip.approve(preview)
    assert trip("get_trip")["version"] == 1 and trip.approve(preview)["version"] == 2
