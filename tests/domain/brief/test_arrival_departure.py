import pytest

from tests.support.briefs import brief_of
from tests.support.village import CITY, PLACES, brief, catalog, clock, place
from tripwright.domain.brief.arrival_departure import find_terminus, is_generic_terminus, terminus_name
from tripwright.domain.core.language import Language
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.request.field_types import Transfer

TWO_STATIONS = catalog([place("Riverside Station", 9, "station")])


@pytest.mark.parametrize(("name", "margins"), [("Airfield", (45, 90, 120)), ("Central", (20, 30, 50))])
def test_the_minutes_to_get_out_and_to_be_early_depend_on_the_kind_of_terminus(name, margins):
    terminus = brief(arrival={"place": name, "time": "09:00"}).frames[0].arrival
    assert clock(terminus.time) == "09:00"
    assert (terminus.minutes_to_get_out, terminus.least_minutes_early, terminus.usual_minutes_early) == margins


def test_a_fare_alone_is_no_arrival():
    assert brief(arrival={"cost": 30}).frames[0].arrival is None


@pytest.mark.parametrize(
    ("name", "other_end", "found"),
    [
        (None, None, "Central"),
        ("airport", None, "Airfield"),
        ("Vila airport", None, "Airfield"),
        ("机场", None, "Airfield"),
        (None, "Airfield", "Airfield"),
        (None, "airport", "Airfield"),
        (None, "Zzyzx", "Central"),
        ("station", "Airfield", "Central"),
        ("station", "Riverside Station", "Riverside Station"),
        ("Central", "Riverside Station", "Central"),
    ],
)
def test_an_unnamed_terminus_is_that_of_the_other_end_or_the_main_one(name, other_end, found):
    assert find_terminus(name, Transfer(place=other_end), TWO_STATIONS).name == found


def test_leaving_from_the_station_means_the_one_of_the_arrival():
    ends = {"arrival": {"place": "西安北站", "time": "11:00"}, "departure": {"place": "火车站", "time": "18:00"}}
    assert brief_of(destination="西安", days=2, **ends).frames[-1].departure.place.name == "西安北站"


def test_a_kind_of_terminus_that_the_city_lacks_is_assumed_in_the_centre():
    by_air = Catalog(CITY, None, [PLACES["Castle"], PLACES["Airfield"]], Language.EN)
    assert find_terminus(None, None, by_air).name == "Airfield"
    station = find_terminus("station", None, by_air)
    assert (station.kind, station.source, station.lat) == ("station", "assumed", PLACES["Castle"].lat)
    assert find_terminus("airport", None, Catalog(CITY, None, [PLACES["Central"]], Language.EN)).kind == "airport"


def test_a_place_that_is_really_called_station_is_not_generic():
    assert is_generic_terminus("Station", catalog())
    assert not is_generic_terminus("Station", catalog([place("Station", 9, "station")]))
    assert not is_generic_terminus("Vila Station", catalog([place("Vila Station", 9, "station")]))


@pytest.mark.parametrize(
    ("on_the_ticket", "by_air", "name"),
    [
        ("Central", False, "Central"),
        ("Riverside", False, "Riverside Station"),
        ("Central", True, "airport"),
        ("Zzyzx", True, "airport"),
        ("Zzyzx", False, "Zzyzx"),
        ("Castle", False, "station"),
        (None, False, "station"),
    ],
)
def test_an_unknown_name_on_a_ticket_stays_only_where_there_are_several_termini(on_the_ticket, by_air, name):
    assert terminus_name(on_the_ticket, TWO_STATIONS, by_air=by_air) == name
