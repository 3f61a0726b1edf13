import csv
import io
import json
from datetime import date, datetime
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

import pytest
from click.testing import CliRunner
from icalendar import Calendar
from markdown_it import MarkdownIt

from tests.support.briefs import TOWN, TUESDAY, place
from tests.support.saved_trips import Refused, SavedTrip, items_of
from tripwright.domain.places.coordinates import Position, meters_between, to_wgs84
from tripwright.server.cli.main import main

HOSTILE = ["=1+1", "@SUM(A1);-2+3", "＝cmd|' /C calc'!A0", "<b>x</b> | [y](http://z) *w*", "a\r\nEND:VEVENT\u2028b,c"]


def exported(trip, format_, **more):
    return Path(trip("export_plan", format=format_, **more)["path"]).read_bytes().decode()


def events_of(trip, **more):
    events = Calendar.from_ical(exported(trip, "ics", **more)).walk("VEVENT")
    return {str(event["uid"]).partition("@")[0].rpartition("-")[2]: event for event in events}


@pytest.fixture
def hostile(tools):
    places = [place(name, 0.1 * n, visit_minutes=30, hours="24/7") for n, name in enumerate(HOSTILE, 1)]
    trip = SavedTrip(tools, [*TOWN[:3], *places], days=1, language="zh")
    names = {item["name"] for item in items_of(trip.plan()) if item["kind"] == "visit"}
    assert len(names) == len(HOSTILE)
    return trip, names


@pytest.mark.parametrize("format_", ["markdown", "html", "ics", "geojson", "csv", "json"])
def test_each_format_has_every_stop_and_lies_in_the_data_folder(trip, format_, tmp_path):
    result = trip("export_plan", format=format_)
    text = Path(result["path"]).read_bytes().decode()
    assert Path(result["path"]).is_relative_to(tmp_path / "home")
    assert result.get("content") == (None if format_ == "html" else text)
    assert all(name in text for name in ("Castle", "Grill", "Museum", "Garden", "Gallery", "Greens"))


@pytest.mark.parametrize("name", ["trip_id", "plan_id"])
def test_no_argument_names_a_path(trip, name, tmp_path):
    with pytest.raises(Refused, match="not_found"):
        trip.tools("export_plan", **{"trip_id": trip.trip_id, "format": "csv", name: "../../x"})
    assert not list(tmp_path.rglob("*.csv"))


def test_a_deleted_trip_leaves_no_export(trip):
    path = Path(trip("export_plan", format="csv")["path"])
    trip.approve(trip("delete_trip"))
    assert not path.parent.exists()


@pytest.mark.parametrize("first", ["2027-03-27", "2027-10-30"])
def test_the_calendar_reads_back_to_the_same_instants_across_a_clock_change(tools, first):
    night = date.fromisoformat(first).replace(day=int(first[-2:]) + 1)
    # In October, this is the second time that Lisbon's clocks show 01:30.
    show = {"name": "Fado", "place": "Grill", "start": f"{night}T01:30+00:00", "end": f"{night}T02:30+00:00"}
    trip, zone = SavedTrip(tools, start_date=first, events=[show]), ZoneInfo("Europe/Lisbon")
    events, items = events_of(trip), {item["item_id"]: item for item in items_of(trip.plan())}
    own_zone = Calendar.from_ical(exported(trip, "ics")).timezones[0].to_tz(lookup_tzid=False)
    assert str(events.pop("stay1").start.date()) == first
    assert {event.start.utcoffset().seconds for event in events.values()} == {0, 3600}
    for item_id, event in events.items():
        for read, written in ((event.start, items[item_id]["start"]), (event.end, items[item_id]["end"])):
            moment = datetime.fromisoformat(written)
            assert read.timestamp() == moment.replace(tzinfo=moment.tzinfo or zone).timestamp()
            assert read.tzinfo != zone or read.replace(tzinfo=own_zone).timestamp() == read.timestamp()
    assert "Fado" in [event["summary"] for event in events.values()]


def test_a_new_version_updates_the_same_events_and_cancels_what_went(trip):
    candidate, first = events_of(trip, plan_id="c1"), events_of(trip)
    garden, museum = trip.id_of("Garden"), trip.id_of("Museum")
    trip.edit({"op": "remove", "item_id": garden}, {"op": "retime", "item_id": museum, "start": "15:00"})
    second = events_of(trip)
    assert candidate.keys() == first.keys() == second.keys()
    assert all(second[item_id]["sequence"] > event["sequence"] for item_id, event in first.items())
    assert (first[museum].start.hour, second[museum].start.hour) == (14, 15)
    assert [item_id for item_id, event in second.items() if event["status"] == "CANCELLED"] == [garden]


@pytest.mark.slow
def test_a_trip_to_one_city_has_an_event_for_each_journey_which_its_booking_replaces(tools):
    trip = SavedTrip(tools, (), destination="Hangzhou", origin="Shanghai", start_date=TUESDAY, days=2)
    typical, there = events_of(trip), trip.plan()["journeys"][0]
    assert [str(typical[key]["status"]) for key in ("journey1", "journeyhome")] == ["TENTATIVE"] * 2
    ticket = {"from": there["from_station"], "to": there["to_station"], "start": there["departure"]}
    ticket |= {"kind": "train", "name": "G7501", "end": there["arrival"], "cost": 73, "reference": "E1234"}
    trip.edit({"op": "add_booking", "booking": ticket})
    booked = events_of(trip)["journey1"]
    assert (booked["summary"], booked["status"]) == ("Shanghai → Hangzhou · G7501", "CONFIRMED")
    assert booked.start == typical["journey1"].start and "ref. E1234" in booked["description"]


def test_a_journey_with_one_known_end_is_an_event_at_that_moment(tools):
    trip = SavedTrip(tools, (), destination="Hangzhou", start_date=TUESDAY, days=1, departure={"time": "19:00"})
    events = events_of(trip)
    assert "journey1" not in events and "dtend" not in events["journeyhome"]
    assert events["journeyhome"].start.hour == 19


def test_no_name_adds_a_line_to_a_calendar(hostile):
    trip, names = hostile
    lines, events = exported(trip, "ics").splitlines(), events_of(trip)
    assert lines.count("END:VEVENT") == len(events) and max(len(line.encode()) for line in lines) <= 75
    assert names <= {str(event["summary"]) for event in events.values()}


@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_is_a_formula_and_excel_reads_the_chinese(hostile, delimiter):
    text = exported(hostile[0], "csv")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert text.startswith("\ufeff日期,") and "'=1+1" in text and ",-9.14," in text
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@＝")) and not cell[1:].replace(".", "").isdigit()]


def test_no_name_is_markup_in_markdown(hostile):
    trip, names = hostile
    inline = [t for t in MarkdownIt().enable("table").parse(exported(trip, "markdown")) if t.type == "inline"]
    assert {child.type for token in inline for child in token.children} == {"text", "link_open", "link_close"}
    assert names <= {child.content for token in inline for child in token.children}


def test_links_use_amap_in_its_own_datum_in_china_and_google_elsewhere(trip, tools):
    def points(of):
        features = json.loads(exported(of, "geojson"))["features"]
        return [
            (f["geometry"]["coordinates"], urlsplit(f["properties"]["map"]))
            for f in features
            if "map" in f["properties"]
        ]

    for (lon, lat), url in points(trip):
        assert (url.hostname, parse_qs(url.query)["query"]) == ("www.google.com", [f"{lat},{lon}"])
    for (lon, lat), url in points(SavedTrip(tools, (), destination="Hangzhou", days=1)):
        there = Position(*map(float, reversed(parse_qs(url.query)["position"][0].split(","))))
        assert url.hostname == "uri.amap.com" and meters_between(there, Position(lat, lon)) > 300
        assert meters_between(Position(*to_wgs84(*there, "gcj02")), Position(lat, lon)) < 2


def test_the_command_writes_where_it_is_told(trip, tmp_path):
    def export(*more):
        return CliRunner().invoke(main, ["export", trip.trip_id, "--format", "csv", *more])

    assert Path(export().stdout.strip()).read_bytes() == export("-o", "-").stdout_bytes
    assert Path(export("-o", str(tmp_path)).stdout.strip()) == tmp_path / "itinerary-v1.csv"
    assert export("--document", "packing").exit_code == 1
