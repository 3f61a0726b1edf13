"""What an edit costs beside a solve, whether reads slow down with many trips, and commits killed by a timer.

python -m benchmarks.lifecycle
"""

import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from tests.support.crashes import crash
from tests.support.host import BEIJING, HANGZHOU, SHANGHAI
from tests.support.saved_trips import SavedTrip, Tools


def seconds(action, *arguments, clock=time.process_time, **options) -> float:
    started = clock()
    action(*arguments, **options)
    return clock() - started


def saved_trip(tools: Tools, text: str) -> SavedTrip:
    return SavedTrip(tools, places=(), **tools("parse_requirement", text=text)["requirement"])


def edits_beside_a_solve(home: Path) -> None:
    shares: dict[str, list[float]] = {}
    for text, place in ((HANGZHOU, "西泠印社"), (BEIJING, "雍和宫"), (SHANGHAI, "Jing'an Temple")):
        trip = saved_trip(Tools(home), text)
        solve = median(seconds(trip, "solve_itinerary") for _ in range(3))
        for day in (days := trip.plan()["days"]):
            visit = [item for item in day["items"] if item["kind"] == "visit"][-1]
            last, meals = visit["item_id"], [item["item_id"] for item in day["items"] if item["kind"] == "meal"]
            other = next(each["date"] for each in days if each is not day)
            for edit in (
                {"op": "add", "place": place, "date": day["date"]},
                {"op": "remove", "item_id": last},
                {"op": "replace", "item_id": last, "place": place},
                {"op": "reorder", "item_id": last, "position": 1},
                {"op": "retime", "item_id": last, "minutes": 50},
                {"op": "running_late", "date": day["date"], "start": "11:30"},
                {"op": "replan_day", "date": day["date"]},
                {"op": "lighten_day", "date": day["date"]},
                {"op": "swap_days", "date": day["date"], "with_date": other},
                {"op": "shift_dates", "date": date.fromisoformat(day["date"]) + timedelta(days=371)},
                *({"op": "change_meal", "item_id": meal} for meal in meals[-1:]),
                *({"op": "change_meal", "item_id": meal, "prefer": ["hotpot"]} for meal in meals[-1:]),
                {"op": "closed", "place": visit["place_id"], "date": day["date"]},
                {"op": "seen", "place": visit["place_id"]},
                {"op": "fill", "date": day["date"], "start": "15:00", "minutes": 120},
                {"op": "add", "place": visit["place_id"], "date": other, "again": True},
            ):
                if trip.preview(edit)["status"] == "pending":
                    edits = (seconds(trip, "preview_edit", base_version=1, edits=[edit]) for _ in range(3))
                    shares.setdefault("add again" if "again" in edit else edit["op"], []).append(median(edits) / solve)
    for op, each in shares.items():
        print(f"{op:13} {median(each):.2f} of a solve's CPU time at the median, {max(each):.2f} at worst ({len(each)})")


def with_copies(home: Path, count: int) -> SavedTrip:
    """One planned trip, and all its rows again under other ids."""
    trip = saved_trip(Tools(home), BEIJING)
    trip.edit({"op": "change_requirement", "fields": {"origin": "Tianjin"}})
    with closing(sqlite3.connect(home / "tripwright.sqlite3")) as database, database:
        for copy in (f"t_{number}" for number in range(count - 1)):
            document = "replace(document, :old, :new)"
            for table, columns in (
                ("trips", f"NULL, owner, :new, status, {document}"),
                ("versions", "owner, :new, number, document"),
                ("previews", f"NULL, owner, preview_id || :new, :new, base_version, 0, is_decided, {document}, NULL"),
            ):
                key = "subject_id" if table == "previews" else "trip_id"
                statement = f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE owner = '' AND {key} = :old"
                database.execute(statement, {"old": trip.trip_id, "new": copy})
    return trip


def reads(home: Path) -> None:
    few, many = with_copies(home / "few", 10), with_copies(home / "many", 10_000)
    for name, read in {
        "get_plan": lambda trip: trip("get_plan"),
        "get_trip": lambda trip: trip("get_trip"),
        "list_trips, the last nine": lambda trip: trip.tools("list_trips", cursor="t_8"),
    }.items():
        pairs = [[seconds(read, trip, clock=time.perf_counter) for trip in (few, many)] for _ in range(100)]
        with_few, with_many = map(median, zip(*pairs, strict=True))
        print(f"{name}: {1000 * with_many:.0f} ms with 10,000 trips, {with_many / with_few:.2f} times that with 10")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print("200 commits killed by a timer:", crash(Path(folder, "crashes"), "timer"))
        edits_beside_a_solve(Path(folder, "edits"))
        reads(Path(folder))
