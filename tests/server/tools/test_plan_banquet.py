import json
from pathlib import Path

import pytest

from tests.support.banquets import USUAL, example_catalog, example_with
from tests.support.saved_trips import Refused, SavedTrip, Tools, items_of

OUTING = {"destination": "杭州", "start_date": "2027-02-05", "days": 2, "travelers": 10}
DINNER = USUAL | {"name": "团建晚宴", "venue": "room", "guests": 10}


def approve(tools, result):
    return tools("approve_preview", **{name: result["preview"][name] for name in ("preview_id", "approval_token")})


def refusal(call, *arguments, **more):
    with pytest.raises(Refused) as refused:
        call(*arguments, **more)
    return refused.value.code


def test_a_banquet_is_asked_about_patched_confirmed_and_a_change_needs_a_new_approval(tools):
    first = tools("plan_banquet", fields={"name": "年会", "guests": 100})
    assert first["status"] == "needs_clarification" and "preview" not in first
    assert "allergies" in {question["field"] for question in first["questions"]}
    its = {"banquet_id": first["banquet_id"]}
    ready = tools("plan_banquet", **its, fields=USUAL)
    assert (ready["status"], ready["is_example"]) == ("waiting_confirmation", True)
    assert approve(tools, ready)["status"] == "committed" and approve(tools, ready)["replayed"]
    assert tools("plan_banquet", **its)["status"] == tools("plan_banquet", **its, fields=USUAL)["status"] == "confirmed"

    overtaken = tools("plan_banquet", **its, fields={"guests": 90})
    changed = tools("plan_banquet", **its, fields={"guests": 120})
    assert changed["status"] == "waiting_confirmation" and "100 → 120" in changed["preview"]["banquet"][0]
    assert refusal(approve, tools, overtaken) == "stale_version"

    def exported(**more):
        plan = json.loads(tools("export_plan", **its, format="json", **more)["content"])
        return plan["status"], plan["slots"]["guests"]["value"]

    assert (exported(), exported(plan_id="draft")) == (("confirmed", 100), ("waiting_confirmation", 120))
    approve(tools, changed)
    assert exported() == ("confirmed", 120)
    assert tools("list_trips")["banquets"] == [its | {"name": "年会", "status": "confirmed"}]


def test_a_blocked_banquet_has_no_preview(tools):
    result = tools("plan_banquet", fields=USUAL | {"venue": "room"})
    assert result["status"] == "blocked" and result["blockers"] and "preview" not in result


def test_a_dish_that_fails_an_inspection_after_the_preview_stops_the_approval(tmp_path):
    file = tmp_path / "catalog.json"
    file.write_text(json.dumps(example_catalog().to_json()))
    tools = Tools(tmp_path, catalog_file=file)
    ready = tools("plan_banquet", fields=USUAL)
    failed = ready["menu"][0]["dish_id"]
    file.write_text(json.dumps(example_with(failed, food_safety="failed").to_json()))
    assert refusal(approve, tools, ready) == "stale_version"
    assert failed not in [line["dish_id"] for line in tools("plan_banquet", banquet_id=ready["banquet_id"])["menu"]]


def test_the_hosts_catalog_is_kept_and_a_large_banquet_fits_a_result_whole(tools):
    catalog = example_catalog().to_json() | {"version": "7", "is_example": False}
    fields = USUAL | {"guests": 200, "halal_tables": 2, "allergies": ["花生"], "drinks": ["啤酒"], "requests": ["致辞"]}
    banquet_id = tools("plan_banquet", catalog=catalog)["banquet_id"]
    result = tools("plan_banquet", banquet_id=banquet_id, fields=fields, notes=["去年上菜慢"])
    assert (result["catalog_version"], result["status"]) == ("7", "waiting_confirmation")
    assert result["halal_menu"] and result["notes"] and "cut_short" not in result


@pytest.mark.parametrize("format_", ["markdown", "csv", "html"])
def test_an_export_keeps_a_name_as_text(tools, format_):
    banquet_id = tools("plan_banquet", fields=USUAL | {"name": "=1+1 <b>x</b>"})["banquet_id"]
    text = Path(tools("export_plan", banquet_id=banquet_id, format=format_)["path"]).read_text("utf-8-sig")
    assert "1+1" in text and (not text.startswith("=") if format_ == "csv" else "<b>x" not in text)


@pytest.mark.slow
def test_in_a_trip_it_is_that_evenings_dinner_and_counts_in_the_budget(tools):
    trip = SavedTrip(tools, places=(), **OUTING)
    before, ready = trip.plan(), trip("plan_banquet", fields=DINNER)
    assert ready["preview"]["diff"]["changed_dates"] == ["2027-02-05"] and trip.plan() == before
    assert "location_assumed" in [risk["code"] for risk in ready["risks"]]
    assert approve(tools, ready)["version"] == 2

    def dinners(plan):
        items = [item for item in plan["days"][0]["items"] if "dinner" in item.get("meals", ())]
        return [(item["kind"], item["name"], item["start"][11:], item["cost"]) for item in items]

    after = trip.plan()
    assert dinners(after) == [("event", "团建晚宴", "18:00", ready["total"])] and after["days"][1] == before["days"][1]
    assert after["cost"]["meals"] > ready["total"]

    its = {"banquet_id": ready["banquet_id"]}
    assert tools("plan_banquet", **its)["status"] == "confirmed"
    later = tools("plan_banquet", **its, fields={"time": "18:30", "name": "庆功宴"})
    approve(tools, later)
    assert dinners(trip.plan()) == [("event", "庆功宴", "18:30", later["total"])]
    solved = trip.plan(trip("solve_itinerary", effort="quick", styles=["balanced"])["recommended"])
    assert dinners(solved) == dinners(trip.plan())
    assert sum(item["place_id"] == trip.item("庆功宴")["place_id"] for item in items_of(solved)) == 1

    trip.edit({"op": "revert", "version": 1})
    assert tools("plan_banquet", **its)["status"] == "waiting_confirmation"


@pytest.mark.slow
def test_a_banquet_that_its_trip_cannot_take_is_blocked_with_the_way_out(tools):
    trip = SavedTrip(tools, places=(), **OUTING, budget=4000, sightseeing=False)
    dear = trip("plan_banquet", fields=DINNER | {"budget_per_guest": 500, "menu": {"courses": {"hot": 20}}})
    assert (dear["status"], dear["blockers"][0]["code"]) == ("blocked", "budget_exceeded")
    assert dear["preview"]["relaxations"] and "approval_token" not in dear["preview"]
    elsewhen = tools("plan_banquet", banquet_id=dear["banquet_id"], fields={"date": "2027-03-01"})
    assert (elsewhen["status"], elsewhen["blockers"][0]["code"]) == ("blocked", "trip_conflict")
    assert tools("list_trips")["banquets"][0]["status"] == "blocked"


@pytest.mark.slow
def test_a_stale_trip_stops_both_the_banquet_and_the_event(tools):
    trip = SavedTrip(tools, places=(), **OUTING)
    ready = trip("plan_banquet", fields=DINNER)
    trip.edit({"op": "change_requirement", "fields": {"origin": "上海"}})
    assert refusal(approve, tools, ready) == "stale_version"
    assert "confirmed_at" not in tools("plan_banquet", banquet_id=ready["banquet_id"])


def test_a_confirmed_sheet_warns_first_of_an_allergy_that_was_declared_since(tools):
    ready = tools("plan_banquet", fields=USUAL | {"name": "年会", "menu": {"likes": ["海鲜"]}})
    approve(tools, ready)
    its = {"banquet_id": ready["banquet_id"]}
    assert "不再安全" not in tools("export_plan", **its, format="markdown")["content"]
    assert tools("plan_banquet", **its, fields={"allergies": ["海鲜"]})["risks"][0]["code"] == "allergen_clash"
    sheet = tools("export_plan", **its, format="markdown")["content"]
    assert sheet.index("不再安全") < sheet.index("已确认。")


def test_a_banquet_replaces_only_its_own_event_and_is_bound_to_its_trips_version(tools):
    meeting = {"name": "团建晚宴", "place": "雷峰塔", "start": "2027-02-06T10:00", "end": "2027-02-06T11:00"}
    trip = SavedTrip(tools, places=(), **OUTING, events=[meeting], sightseeing=False)
    for day in ("2027-02-05", "2027-02-06"):
        approve(tools, last := trip("plan_banquet", fields=DINNER | {"date": day}))
    assert [item["name"] for item in items_of(trip.plan()) if item["kind"] == "event"] == ["团建晚宴"] * 3

    its = {"banquet_id": last["banquet_id"]}
    noted = tools("plan_banquet", **its, notes=["上次空调太冷"])
    assert refusal(tools, "plan_banquet", **its, clear=["trip_id"]) == "wrong_state"
    trip.edit({"op": "revert", "version": 1})
    assert refusal(approve, tools, noted) == "stale_version"
    assert "trip_id" not in tools("plan_banquet", **its, clear=["trip_id"])
