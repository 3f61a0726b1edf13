import re

import pytest

from tests.support.paths import ROOT
from tests.support.saved_trips import SavedTrip, items_of
from tripwright.domain.core.language import HAN

CITIES = sorted(file.stem for file in (ROOT / "providers" / "guide" / "cities").glob("*.toml"))
FULLEST = [("hongkong", "en"), ("venice", "zh"), ("suzhou", "en")]
FAMILY = {"start_date": "2027-05-11", "days": 3, "travelers": 4, "child_ages": [12, 14]}
BUSY = {"pace": "intensive", "interests": ["history", "food"], "prefer_mode": "transit"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("city", "language"),
    [
        pytest.param(city, language, marks=() if (city, language) in FULLEST else pytest.mark.slow)
        for city in CITIES
        for language in ("zh", "en")
    ],
)
def test_a_result_holds_a_busy_familys_whole_three_days(tools, city, language):
    trip_id = tools("parse_requirement", fields=FAMILY | BUSY | {"destination": city, "language": language})["trip_id"]
    solved, read = tools("solve_itinerary", trip_id=trip_id, effort="quick"), tools("get_plan", trip_id=trip_id)
    assert len(solved["plan"]["days"]) == len(read["days"]) == 3
    assert "cut_short" not in read and any("tip" in item for item in items_of(read))


def test_a_solve_gives_up_the_tips_of_a_short_plan_before_its_days(tools):
    tip = "很长的提示。" * 80
    places = [
        {"name": f"S{n}", "lat": 38.71, "lon": -9.14 + n / 1000, "visit_minutes": 45, "tip": tip} for n in range(20)
    ]
    trip = SavedTrip(tools, places=places, days=3)
    solved = trip("solve_itinerary", effort="quick", styles=["balanced"])
    assert solved["cut_short"] and len(solved["plan"]["days"]) == 3
    assert {item.get("tip") for item in items_of(solved["plan"])} == {None}
    assert {item.get("tip") for item in items_of(trip.plan()) if item["kind"] == "visit"} == {tip}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("city", "language", "name", "local_name"),
    [
        ("Beijing", "en", "Temple of Heaven", "天坛"),
        ("Beijing", "zh", "天坛", None),
        ("Tokyo", "zh", "东京晴空塔", "東京スカイツリー"),
        ("Tokyo", "zh", "浅草寺", None),
        ("Hong Kong", "en", "Victoria Peak", "太平山頂"),
        ("Rome", "en", "Trevi Fountain", "Fontana di Trevi"),
        ("London", "zh", "大英博物馆", "British Museum"),
        ("London", "en", "British Museum", None),
    ],
)
def test_a_stop_has_its_tip_and_the_name_on_its_signs_where_that_differs(tools, city, language, name, local_name):
    fields = {"destination": city, "language": language, "start_date": "2027-05-11", "days": 1, "must_visit": [name]}
    trip = SavedTrip(tools, places=None, **fields)
    item, found = trip.item(name), trip("search_places", query=local_name or name)["places"][0]
    assert item.get("local_name") == found.get("local_name") == local_name
    assert item["tip"] == found["tip"] and bool(re.search(HAN, item["tip"])) == (language == "zh")


def test_a_place_that_is_handed_back_or_corrected_keeps_its_local_name_and_booking_rules(tools):
    trip = SavedTrip(tools, places=None, destination="Rome", start_date="2027-01-12", days=1, must_visit=["Colosseum"])
    found = trip("search_places", query="Colosseum")["places"][0]
    (corrected,) = trip("add_places", places=[found | {"source": "user", "price": 1}])["places"]
    assert (corrected["name"], corrected["local_name"]) == (found["name"], "Colosseo")
    assert [(e["book_from"], e["status"]) for e in trip.plan()["to_book"] if "Colosseum" in e["name"]] == [
        ("2026-12-13", "now")
    ]
