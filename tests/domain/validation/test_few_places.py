import pytest

from tests.support.briefs import in_town, place, plan_of


def warnings_with(count, **fields):
    sights = [place(f"Sight {n}", north_km=n % 5 * 0.3, east_km=n // 5 * 0.3, visit_minutes=90) for n in range(count)]
    plan = plan_of(in_town(sights, days=3, **fields))
    return [warning for warning in plan.warnings if warning.code == "few_places"]


def test_days_that_are_half_empty_for_lack_of_sights_say_so_and_what_to_do():
    (warning,) = warnings_with(5)
    assert "Too few sights are known in Lisbon" in warning.message and "add_places" in warning.fix


def test_enough_sights_need_no_warning():
    assert warnings_with(25) == []


@pytest.mark.parametrize("fields", [{"only_supplied_places": True}, {"purpose": "business"}, {"pace": "relaxed"}])
def test_nor_do_idle_hours_that_were_asked_for(fields):
    assert warnings_with(5, **fields) == []
