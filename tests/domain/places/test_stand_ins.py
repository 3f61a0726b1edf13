import pytest

from tests.support.briefs import brief_of, catalog_of, plan_of, visits


def beside(name, known, city, north=0.0005):
    there = catalog_of(city).find(known)
    return {"name": name, "lat": there.lat + north, "lon": there.lon}


def alternatives(city, row):
    catalog = catalog_of(city, [row])
    (own,) = catalog.supplied
    return [catalog.places[i].name for choice in catalog.choices if own in choice.place_ids for i in choice.place_ids]


@pytest.mark.parametrize(
    ("city", "name", "known"),
    [
        ("Beijing", "庙会（地坛公园）", "地坛公园"),
        ("Rome", "Evening concert in the Pantheon", "Pantheon"),
        ("London", "华纳兄弟哈利波特影城", "哈利·波特片场"),
    ],
)
def test_a_sight_on_the_same_site_with_the_same_words_stands_in_for_the_guides(city, name, known):
    assert len(alternatives(city, beside(name, known, city))) == 2


def test_a_neighbour_of_another_name_and_a_namesake_elsewhere_do_not():
    assert alternatives("Rome", beside("Pasta class", "Pantheon", "Rome")) == []
    assert alternatives("Rome", beside("Pantheon in miniature", "Pantheon", "Rome", north=0.02)) == []


def test_a_trip_has_the_wished_one_and_not_the_other():
    row = beside("Evening concert in the Pantheon", "Pantheon", "Rome") | {"for_wish": "music", "price": 0}
    trip = {"destination": "Rome", "start_date": "2027-04-13", "days": 2, "themes": [{"name": "music"}]}
    assert [name for name in visits(plan_of(brief_of([row], **trip))) if "Pantheon" in name] == [row["name"]]
