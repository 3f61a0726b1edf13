import pytest

from tests.support.briefs import (
    MONDAY,
    TODAY,
    TUESDAY,
    WEDNESDAY,
    brief_of,
    in_town,
    itinerary,
    plan_of,
    solved,
    visits,
)
from tests.support.random_trips import GUIDE_CITIES, broken_draft
from tripwright.domain.validation.validator import validate


def at(name, start, end):
    return {"place": name, "start": start, "end": end}


SOUND_DAY = [at("Garden", "10:03", "11:01"), at("Grill", "12:10", "13:00"), at("Museum", "14:00", "15:30")]


def repaired(brief, **days):
    outcome = solved(brief, draft=itinerary(**days))
    (candidate,) = outcome.candidates
    return candidate.plan, {(change.change, change.name): change.why for change in outcome.changes}


def times(day):
    return [at(stop.name, f"{stop.start:%H:%M}", f"{stop.end:%H:%M}") for stop in day.stops]


def test_a_valid_draft_comes_back_as_it_is():
    plan, changes = repaired(in_town(), **{TUESDAY: SOUND_DAY})
    assert times(plan.days[0]) == SOUND_DAY and not changes


def test_a_broken_day_is_mended_and_a_sound_one_left_alone():
    rushed = [at("Castle", "09:00", "11:00"), at("Tower", "11:00", "12:00")]
    plan, changes = repaired(in_town(days=2), **{TUESDAY: SOUND_DAY, WEDNESDAY: rushed})
    assert times(plan.days[0]) == SOUND_DAY
    assert [item.name for item in plan.days[1].items if item.kind == "visit"] == ["Castle", "Tower"]
    assert "Castle to Tower takes" in changes["retimed", "Tower"]
    assert ("retimed", "Castle") not in changes


def test_a_closed_sight_is_dropped_rather_than_disturb_a_sound_day():
    monday = [at("Castle", "09:00", "11:00"), at("Tower", "14:00", "15:00")]
    plan, changes = repaired(in_town(start_date=MONDAY, days=2), **{MONDAY: monday, TUESDAY: SOUND_DAY})
    assert times(plan.days[1]) == SOUND_DAY and "closed" in changes["removed", "Castle"]


def test_a_closed_must_visit_moves_to_a_day_when_it_is_open():
    brief = in_town(start_date=MONDAY, days=2, must_visit=["Castle"])
    plan, changes = repaired(brief, **{MONDAY: [at("Castle", "09:00", "11:00")], TUESDAY: SOUND_DAY})
    assert str(visits(plan)["Castle"].start.date()) == TUESDAY and "closed" in changes["moved", "Castle"]
    assert {"Garden", "Museum"} <= set(visits(plan))


def test_a_forgotten_must_visit_is_added_and_an_invented_place_is_named():
    plan, changes = repaired(
        in_town(must_visit=["Tower"]), **{TUESDAY: [*SOUND_DAY, at("Moon base", "16:00", "17:00")]}
    )
    assert set(visits(plan)) >= {"Garden", "Museum", "Tower"}
    assert {("added", "Tower"), ("removed", "Moon base")} <= set(changes)


def test_a_stop_that_is_not_found_is_a_warning_and_its_day_stays_as_drafted():
    drafted = [at("Moon base", "08:00", "09:30"), *SOUND_DAY]
    plan, changes = repaired(in_town(days=2), **{TUESDAY: drafted, WEDNESDAY: [at("Atlantis", "09:00", "17:00")]})
    assert (times(plan.days[0]), times(plan.days[1])) == (SOUND_DAY, [])
    assert [w.place for w in plan.warnings if w.code == "unknown_place"] == ["Moon base", "Atlantis"]
    assert set(changes) == {("removed", "Moon base"), ("removed", "Atlantis")}


def test_a_stop_with_no_time_is_not_retimed_and_no_reason_comes_from_another_day():
    monday = [at("Castle", "09:00", "11:00"), at("Tower", "14:00", "15:00")]
    untimed = [{"place": name} for name in ("Garden", "Museum", "Gallery")]
    _, changes = repaired(
        in_town(start_date=MONDAY, days=2, must_visit=["Abbey"]), **{MONDAY: monday, TUESDAY: untimed}
    )
    assert not {name for change, name in changes if change == "retimed"} & {"Garden", "Museum", "Gallery"}
    assert [name for (_, name), why in changes.items() if "closed" in why] == ["Castle"]


def test_a_look_from_outside_that_a_repair_drops_is_reported():
    rushed = [
        at("Castle", "09:00", "11:00"),
        at("Tower", "11:00", "12:00"),
        at("Museum (from outside)", "19:00", "19:20"),
    ]
    plan, changes = repaired(in_town(), **{TUESDAY: rushed})
    assert "Museum (from outside)" not in [item.name for item in plan.all_items()]
    assert changes["removed", "Museum (from outside)"].startswith("Its day was planned again")


def test_a_day_that_the_draft_omits_is_planned():
    plan, _ = repaired(in_town(days=2), **{TUESDAY: SOUND_DAY})
    assert times(plan.days[0]) == SOUND_DAY and any(item.kind == "visit" for item in plan.days[1].items)


def test_a_draft_for_an_impossible_trip_gets_the_conflict():
    draft = itinerary(**{MONDAY: [at("Castle", "09:00", "11:00")]})
    assert solved(in_town(start_date=MONDAY, must_visit=["Castle"]), draft=draft).status == "infeasible"


@pytest.mark.slow
@pytest.mark.parametrize("city", GUIDE_CITIES)
def test_seeded_broken_drafts_come_back_valid(city):
    brief = brief_of(destination=city, days=3, travelers=2, must_visit=[{"tag": "museum"}], departure={"time": "19:00"})
    plan = plan_of(brief)
    for seed in range(8):
        outcome = solved(brief, draft=broken_draft(plan, brief, seed))
        assert outcome.changes is not None
        assert validate(outcome.candidates[0].plan.days, brief, TODAY).valid


def test_a_draft_with_no_times_is_scheduled_with_meals():
    plan, _ = repaired(in_town(), **{TUESDAY: [{"place": "Castle"}, {"place": "Tower"}]})
    assert list(visits(plan)) == ["Castle", "Tower"]
    assert [meal for item in plan.all_items() for meal in item.meals] == ["lunch", "dinner"]
