import re
from functools import cache
from pathlib import Path

import pytest

from tests.support.briefs import catalog_of
from tests.support.places import catalog_with, place_at
from tripwright.domain.core.errors import AmbiguousPlace, UnknownPlace
from tripwright.domain.core.language import Language
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.place import TERMINUS_KINDS

MANUAL = Path(__file__).parents[3] / "docs" / "names.md"
EXAMPLES = re.findall(r"^\|[^|]+\| ([A-Z]\w+) \| ([^|]+) \| ([^|]+) \|$", MANUAL.read_text(encoding="utf-8"), re.M)


@cache
def guide(city):
    return catalog_of(city, (), Language.EN)


def answer(catalog, name):
    try:
        return catalog.find(name).name_in(Language.EN)
    except (AmbiguousPlace, UnknownPlace) as error:
        return f"`{error.code}`"


def supplied(*places):
    return Catalog(None, None, places, Language.EN)


def test_every_example_in_the_manual_gives_what_it_says():
    examples = [example for example in EXAMPLES if example[0] != "City"]
    assert len(examples) == 15
    assert [(city, name, answer(guide(city), name)) for city, name, _ in examples] == examples


@pytest.mark.parametrize(
    ("city", "written", "place"),
    [
        ("Tokyo", "Ueno Zoo（上野動物園）", "ueno-zoo"),
        ("Tokyo", "Zojo-ji (ぞうじょうじ)", "zojoji"),
        ("Tokyo", "Kaminarimon + Nakamise", "sensoji"),
        ("Tokyo", "Evening walk along the Meguro River", "meguro-river"),
        ("Tokyo", "Kappabashi Shopping District", "kappabashi"),
        ("Tokyo", "Tokyo (NRT)", "narita-airport"),
        ("Beijing", "国家游泳中心(水立方)", "water-cube"),
        ("Beijing", "长城（八达岭）", "badaling"),
        ("Beijing", "天坛祈年殿", "hall-of-prayer"),
        ("Beijing", "參觀雍和宮", "lama-temple"),
        ("Beijing", "恭王府（需预约）", "prince-gong-mansion"),
        ("Beijing", "Visit Yiheyuan", "summer-palace"),
        ("Beijing", "北京西站南广场", "beijing-west"),
        ("Shanghai", "虹桥T1", "hongqiao-airport"),
        ("Shanghai", "上海虹桥(SHA)", "hongqiao-airport"),
        ("London", "LGW - London Gatwick", "gatwick"),
        ("London", "Gatwick South Terminal", "gatwick"),
        ("London", "Waterloo Railway Station", "waterloo"),
        ("Paris", "Paris CDG Terminal 2F", "charles-de-gaulle"),
        ("Paris", "Musée du Louvre, Paris", "louvre"),
    ],
)
def test_a_name_is_found_as_people_and_tickets_write_it(city, written, place):
    assert guide(city).find(written).place_id == f"{city.lower()}/{place}"


@pytest.mark.parametrize(
    ("city", "written"),
    [
        ("Tokyo", "Skytree Hostel"),
        ("Tokyo", "Ueno Temple"),
        ("Tokyo", "Ginza & Tsukiji"),
        ("Tokyo", "Shibuya (Harajuku)"),
        ("Tokyo", "Ichiran (中野)"),
        ("Tokyo", "Dinner in Shinjuku"),
        ("Tokyo", "Tower"),
        ("Beijing", "天坛医院"),
        ("Beijing", "星巴克(颐和园)"),
        ("Beijing", "天津南站"),
        ("London", "Oxford"),
        ("London", "Gatwick Airport (JFK)"),
        ("London", "Hilton (Gatwick)"),
        ("London", "Victoria Bus Station"),
        ("Paris", "Louvre (Lens)"),
        ("Paris", "Notre-Dame (Louvre)"),
        ("Shanghai", "圆明园"),
    ],
)
def test_a_name_that_may_be_another_place_matches_nothing(city, written):
    assert guide(city).matches(written) == []


def test_a_city_and_a_district_are_an_airport_only_on_a_ticket():
    shanghai = guide("Shanghai")
    assert [place.kind for place in shanghai.matches("上海浦东", TERMINUS_KINDS)] == ["airport"]
    assert [place.kind for place in shanghai.matches("上海浦东")] == ["lodging"]


def test_a_beginning_is_found_until_a_second_place_shares_it():
    shrine, garden = place_at(0, "Kitano Tenman Taisha"), place_at(900, "Kitano Tenman Garden")
    assert catalog_with(shrine).find("Kitano Tenman") == shrine
    assert answer(catalog_with(shrine, garden), "Kitano Tenman") == "`ambiguous_place`"


def test_one_word_is_enough_for_a_supplied_sight_but_not_for_a_hotel():
    grove, hotel = place_at(0, "Sagano Bamboo Grove"), place_at(9, "Kamo River Hotel")
    assert [answer(supplied(grove, hotel), name) for name in ("Sagano", "Kamo River")] == [
        "Sagano Bamboo Grove",
        "`not_found`",
    ]
    assert catalog_with(grove).matches("Sagano") == []


def test_an_exact_name_beats_a_looser_reading_and_an_alias():
    park, walk = place_at(0, "Elm Park", aliases=["Elm Park Walk"]), place_at(900, "Elm Park Walk")
    assert catalog_with(park, walk).matches("elm park walk") == [walk]


def test_an_exact_match_and_a_lodging_drop_no_words():
    tokyo = guide("Tokyo")
    assert tokyo.exact_matches("Ginza Shopping Street") == tokyo.lodging_matches("Ginza Shopping Street") == []
    assert [place.name for place in tokyo.exact_matches("明治神宮")] == ["明治神宫"]


def test_a_ban_keeps_its_activity_but_reads_a_second_name():
    beijing = guide("Beijing")
    assert beijing.meant_by("故宫夜景") == []
    assert [place.name for place in beijing.meant_by("故宫(紫禁城)")] == ["故宫"]


def test_an_activity_at_a_choice_stands_for_its_members():
    assert guide("Beijing").find_any("游览长城") == guide("Beijing").find_any("长城")


@pytest.mark.parametrize("written", ["(" * 120, "()" * 60, "故宫和" * 40, "a, " * 40, "游" * 120, "-", "(x) & " * 20])
def test_a_line_of_brackets_or_conjunctions_is_simply_not_found(written):
    assert guide("Beijing").matches(written) in ([], guide("Beijing").matches("故宫"))
