import re
from pathlib import Path

import numpy as np
import pytest

from tests.support.saved_trips import SavedTrip
from tests.support.stand_in import HANG, Reply
from tripwright.domain.places.outlines import UNCOVERED, topmost_at
from tripwright.providers.services.osm_coast import Bounds
from tripwright.providers.services.osm_outlines import outlines_from
from tripwright.server.services import city_maps

# Positions are in hundredths of a degree, north and east, in a box from 0 to 10.
BOX = Bounds(0, 0, 0.1, 0.1)
TRIP = {"destination": "Smalltown", "start_date": "2027-03-09", "days": 1, "travelers": 2, "currency": "EUR"}


def way(*points, role="outer", **tags):
    geometry = [{"lat": north / 100, "lon": east / 100} for north, east in points]
    return {"type": "way", "id": 1, "role": role, "tags": tags, "geometry": geometry}


def coast(*points):
    return way(*points, natural="coastline")


def seen(elements, *points):
    outlines = outlines_from(elements, BOX)
    return ["land" if n == UNCOVERED else outlines[n].kind for n in topmost_at(np.array(points) / 100, outlines)]


def test_a_lake_in_pieces_is_joined_and_keeps_its_island():
    shores = [way((1, 1), (1, 9), (9, 9)), way((1, 1), (9, 1), (9, 9))]
    island = way((4, 4), (4, 6), (6, 6), (6, 4), (4, 4), role="inner")
    lake = {"type": "relation", "id": 2, "tags": {"natural": "water"}, "members": [*shores, island]}
    park = way((0, 0), (0, 10), (3, 10), (3, 0), (0, 0), leisure="park")
    assert seen([lake, park], (2, 2), (8, 8), (5, 5), (0.5, 5), (9.5, 5)) == ["water", "water", "land", "park", "land"]


@pytest.mark.parametrize(("tags", "meters"), [({"width": "120"}, 120), ({}, 25), ({"width": "wide"}, 25)])
def test_a_river_is_a_line_with_a_width(tags, meters):
    (river,) = outlines_from([way((1, 1), (1.001, 1), (9, 9), waterway="river", name="Tejo", **tags)], BOX)
    assert (river.name, river.width, len(river.points)) == ("Tejo", meters, 2)


@pytest.mark.parametrize(
    ("coasts", "sea", "land"),
    [
        ([coast((5, 5), (11, 5)), coast((-1, 5), (5, 5))], [(1, 9), (9, 9)], [(1, 1), (9, 1)]),
        ([coast((11, 5), (5, 5), (-1, 5))], [(1, 1), (9, 1)], [(1, 9), (9, 9)]),
        ([coast((-1, 3), (5, 3), (11, 3)), coast((11, 7), (5, 7), (-1, 7))], [(1, 5), (9, 5)], [(5, 1), (5, 9)]),
        ([coast((-1, 7), (5, 7), (11, 7)), coast((11, 3), (5, 3), (-1, 3))], [(5, 1), (5, 9)], [(1, 5), (9, 5)]),
        ([coast((-1, 6), (5, 6), (5, 4), (-1, 4))], [(1, 1), (9, 1), (9, 9), (1, 9)], [(2, 5)]),
        ([coast((-1, 4), (5, 4), (5, 6), (-1, 6))], [(2, 5)], [(1, 1), (9, 9)]),
        ([coast((4, 4), (4, 6), (6, 6), (6, 4), (4, 4))], [(1, 1), (9, 9)], [(5, 5)]),
        ([coast((4, 4), (4, 16), (6, 16), (6, 4), (4, 4))], [(1, 1), (9, 9), (1, 9)], [(5, 5), (5, 9)]),
    ],
    ids=["east", "west", "strait", "isthmus", "cape", "inlet", "island", "half an island"],
)
def test_the_sea_is_on_the_right_of_the_coastline(coasts, sea, land):
    assert seen(coasts, *sea, *land) == ["water"] * len(sea) + ["land"] * len(land)


@pytest.mark.parametrize(
    "element",
    [
        way((1, 1), (1, 9), (9, 9), natural="water"),
        way((1, 1), waterway="river"),
        coast((-1, 5), (5, 5)),
        {"type": "way", "id": 1, "tags": {"natural": "water"}, "geometry": [None, {"lat": 999, "lon": 0}]},
        {"type": "relation", "id": 1, "tags": {"leisure": "park"}},
        {"tags": 3},
        "x",
    ],
)
def test_what_has_no_shape_is_passed_over(element):
    assert outlines_from([element], BOX) == ()


def page_of(trip):
    return Path(trip("export_plan", format="html")["path"]).read_text("utf-8")


def outline_queries(stand_in):
    return [asked for asked in stand_in.calls_to("overpass") if "out geom" in asked.params["data"]]


def test_a_solve_fetches_the_outlines_once_and_a_page_draws_them_with_no_call(stand_in, online):
    stand_in.outlines[0]["tags"]["name"] = "Mill <b>Pond"
    trip = SavedTrip(online(), places=None, **TRIP)
    trip("solve_itinerary", effort="quick", styles=["balanced"])
    assert len(outline_queries(stand_in)) == 1
    stand_in.asked.clear()
    page = page_of(trip)
    assert re.findall(r'<path class="(\w+) area"', page) == ["park", "water"]
    assert "Mill &lt;b&gt;Pond" in page and "© OpenStreetMap contributors" in page and not stand_in.asked


@pytest.mark.slow
@pytest.mark.parametrize("fault", [Reply(b"<html>", 400), Reply({"elements": []}), HANG])
def test_with_no_outlines_a_plan_has_no_warning_and_its_map_is_plain(stand_in, online, fault, monkeypatch):
    monkeypatch.setattr(city_maps, "_MOST_SECONDS_FOR_OUTLINES", 0.2)
    stand_in.faults["overpass"] = [None, None, fault]
    trip = SavedTrip(online(), places=None, **TRIP)
    assert "provider_degraded" not in str(trip.plan()["warnings"])
    page = page_of(trip)
    assert 'class="grid"' in page and ' area"' not in page and len(outline_queries(stand_in)) <= 1


def test_nothing_is_fetched_that_could_not_be_kept(stand_in, online):
    trip = SavedTrip(online(cache=False), places=None, **TRIP)
    stand_in.asked, before = [], outline_queries(stand_in)
    assert 'class="grid"' in page_of(trip) and not before and not stand_in.asked


def test_a_ride_has_its_colour_from_the_cached_metro(stand_in, online):
    far = {"name": "Fort", "lat": stand_in.city["latitude"] + 0.04, "lon": stand_in.city["longitude"], "score": 99}
    trip = SavedTrip(online(), places=[far], **TRIP, modes=["walk", "transit"], must_visit=["Fort"])
    stand_in.asked.clear()
    assert '<path class="track" style="--colour:#0000ff"' in page_of(trip) and not stand_in.asked
