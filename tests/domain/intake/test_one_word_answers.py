import pytest

from tests.support.places import catalog_with, place_at
from tripwright.domain.intake.one_word_answers import bare_answer
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark

CATALOG = catalog_with(
    place_at(0, "Tower"),
    place_at(1, "Gate"),
    place_at(2, "Gate"),
    place_at(3, "Central", kind="station"),
    place_at(4, "Central"),
)


def answer(text, field, **stated):
    fields = bare_answer(text, [Remark(field=field, message="?")], Fields(**stated), CATALOG)
    return fields and fields.to_json()[field]


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        ("3".ljust(120), "days", 3),
        ("3".ljust(121), "days", None),
        ("0", "days", None),
        ("2.5", "days", None),
        ("two", "children", 2),
        ("4", "travelers", 4),
        ("五千", "budget", 5000),
        ("5k", "budget", 5000),
        ("1.5万", "budget", 15_000),
        ("two grand", "budget", 2000),
        ("3", "pace", None),
        ("EUR", "days", None),
        ("yes", "currency", None),
    ],
)
def test_an_answer_is_short_and_fits_its_field(text, field, expected):
    assert answer(text, field) == expected


def test_a_name_replaces_the_only_unknown_one_if_it_is_one_place():
    assert answer("Tower", "avoid", avoid=["zoo", "Towre"]) == ["zoo", "Tower"]
    assert answer("Central", "arrival", arrival={"place": "Centrl"}) == {"place": "Central"}
    assert answer("Tower", "avoid", avoid=["Towre", "Bridge"]) is None
    assert answer("Gate", "avoid", avoid=["Gaet"]) is None
