from datetime import date
from zoneinfo import ZoneInfo

import pytest

from tests.support.places import place_at
from tripwright.domain.places.festivals import SPRING_FESTIVAL, break_around, festival_day
from tripwright.domain.places.opening_hours import Locale, Window, daylight, is_open_for, read_hours, windows_on
from tripwright.domain.places.public_holidays import is_holiday

UTC, MONDAY = ZoneInfo("UTC"), date(2027, 3, 8)


@pytest.mark.parametrize(
    ("hours", "last_entry", "expected"),
    [
        (None, None, None),
        ("ask at the door", None, None),
        ("Tu-Su 09:00-17:00", None, ()),
        ("09:00-12:00,14:00-17:00", None, (Window(540, 720), Window(840, 1020))),
        ("09:00-17:00", 60, (Window(540, 1020, 960),)),
        ("09:00-17:00, last entry 16:30", 60, (Window(540, 1020, 990),)),
        ("09:00-09:30", 60, (Window(540, 570, 540),)),
        ("24/7", 60, (Window(0, 1440),)),
        ("18:00-02:00", None, (Window(1080, 1560),)),
    ],
)
def test_a_days_windows_are_unknown_empty_or_bounded_by_the_last_entry(hours, last_entry, expected):
    assert windows_on(place_at(0, hours=hours, last_entry_minutes=last_entry), MONDAY, Locale(UTC, None)) == expected


def test_hours_longer_than_two_thousand_characters_are_not_read():
    assert read_hours("每天9:00-17:00".ljust(2000)).osm == "Mo-Su 09:00-17:00"
    assert read_hours("每天9:00-17:00".ljust(2001)) is None


def test_daylight_is_eight_to_six_from_the_latitude_of_65():
    assert daylight(65, 0, MONDAY, UTC) == daylight(-65, 0, MONDAY, UTC) == Window(480, 1080)
    assert daylight(64.9, 0, MONDAY, UTC).open // 60 == 6


def test_an_unknown_country_has_no_holidays():
    assert [is_holiday(date(2027, 1, 1), country) for country in ("CN", "ZZ", None)] == [True, False, False]


def test_a_festival_has_its_date_and_its_break():
    assert festival_day(SPRING_FESTIVAL, 2027) == date(2027, 2, 6)
    assert break_around(date(2026, 10, 3)) == (date(2026, 10, 1), date(2026, 10, 7))
    assert break_around(date(2026, 9, 30)) == (date(2026, 9, 30), date(2026, 9, 30))


@pytest.mark.parametrize(("start", "expected"), [(0, True), (30, False), (23 * 60 + 30, True)])
def test_a_last_entry_at_midnight_holds_in_the_small_hours_of_the_next_day(start, expected):
    bar = place_at(0, hours="18:00-01:00", last_entry_minutes=60)
    assert is_open_for(bar, MONDAY, Locale(UTC, None), start, 15) is expected
