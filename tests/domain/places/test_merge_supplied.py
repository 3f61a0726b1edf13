import pytest
from pydantic import ValidationError

from tests.support.places import catalog_with, north, place_at
from tripwright.domain.core.errors import AmbiguousPlace, InvalidArgument
from tripwright.domain.places.merge_supplied import merge_places
from tripwright.domain.places.supplied_places import SuppliedPlace

PALACE = place_at(
    0, "Palace", hours="09:00-17:00", last_entry_minutes=60, price=60, off_season={"months": [1], "price": 40}
)


def merge(*rows, places=(PALACE,)):
    return merge_places(catalog_with(*places), [SuppliedPlace(**row) for row in rows], "wgs84")


@pytest.mark.parametrize(("meters", "added"), [(1499, 1), (1501, 2)])
def test_namesakes_within_1500_metres_are_one_place(meters, added):
    assert len(merge({"name": "Cafe"} | north(0), {"name": "cafe"} | north(meters)).added) == added


def test_a_distant_namesake_moves_the_known_place_unless_it_has_its_own_id():
    row = {"name": "Palace"} | north(9000)
    assert [place.place_id for place in merge(row).updated] == ["Palace@0"]
    assert [place.place_id for place in merge(row | {"place_id": "mine"}).added] == ["mine"]


def test_a_namesake_of_another_kind_is_another_place():
    assert [place.kind for place in merge({"name": "Palace", "kind": "station"} | north(0)).added] == ["station"]


def test_a_correction_to_one_of_two_namesakes_is_ambiguous():
    with pytest.raises(AmbiguousPlace):
        merge({"name": "Palace", "price": 1}, places=(PALACE, place_at(9000, "Palace")))


def test_a_place_may_be_a_thousand_kilometres_from_the_city():
    assert len(merge({"name": "Far"} | north(999_999)).added) == 1
    with pytest.raises(InvalidArgument, match="1,000 km"):
        merge({"name": "Far"} | north(1_000_001))


def test_a_corrected_fact_drops_what_the_guide_knew_about_it():
    (priced,), (timed,) = (
        merge({"name": "Palace", "price": 5}).updated,
        merge({"name": "Palace", "hours": "24/7"}).updated,
    )
    assert (priced.off_season, priced.last_entry_minutes) == (None, 60)
    assert (timed.off_season.price, timed.last_entry_minutes) == (40, None)


def test_a_renamed_place_keeps_its_old_name_as_an_alias():
    (place,) = merge({"place_id": "Palace@0", "name": "Castle", "tags": ["博物馆", "museums"]}).updated
    assert (place.names, place.tags) == (("Castle", "Palace"), ("museum",))


@pytest.mark.parametrize(
    ("field", "allowed", "refused"),
    [
        ("lat", 90, 90.1),
        ("lat", -90, -90.1),
        ("lon", 180, 180.1),
        ("lon", -180, -180.1),
        ("score", 100, 101),
        ("score", 0, -1),
        ("tags", ("a",) * 20, ("a",) * 21),
    ],
)
def test_a_row_is_bounded(field, allowed, refused):
    assert getattr(SuppliedPlace(**{field: allowed}), field) == allowed
    with pytest.raises(ValidationError):
        SuppliedPlace(**{field: refused})
