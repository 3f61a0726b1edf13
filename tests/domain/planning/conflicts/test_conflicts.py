import pytest

from tests.support.briefs import MONDAY, PLANNER, TOWN, TUESDAY, WEDNESDAY, brief_of, in_town, place, relaxed, solved
from tests.support.brute_force import has_a_plan, most_points, tiny_brief
from tests.support.counts import cases
from tests.support.random_trips import random_brief
from tripwright.domain.planning.conflicts.feasibility import Feasibility
from tripwright.domain.planning.conflicts.minimal_conflict import narrow_down, without
from tripwright.domain.planning.search_effort import allowance
from tripwright.domain.planning.search_modes import Goal, Margins
from tripwright.domain.planning.search_task import Task
from tripwright.domain.rules.rule_set import RuleSet


def meeting(name, where, start, end):
    return {"name": name, "place": where, "start": f"{TUESDAY}T{start}", "end": f"{TUESDAY}T{end}"}


NOISE = {"max_walk_meters": 20_000, "avoid": ["Gallery"], "day_start": "08:00"}
CONFLICTS = {
    "closed": ({"start_date": MONDAY, "must_visit": ["Castle", "Garden"]}, ["must_visit"]),
    "too poor to eat": ({"budget": 30}, ["budget"]),
    "a ticket over its cap": ({"budget_caps": {"tickets": 30}, "must_visit": ["Tower"]}, ["budget_caps", "must_visit"]),
    "a dear hotel": (
        {"days": 2, "budget": 400, "lodging": [{"place": "Hotel", "price_per_night": 390}]},
        ["budget", "lodging"],
    ),
    "wanted and banned": ({"must_visit": ["Gallery"]}, ["avoid", "must_visit"]),
    "off the diet": ({"must_visit": ["Grill"], "diet": ["vegetarian"]}, ["diet", "must_visit"]),
    "two places at once": (
        {"events": [meeting("A", "Tower", "10:00", "11:00"), meeting("B", "Abbey", "11:10", "12:00")]},
        ["events"] * 2,
    ),
    "a train too soon": (
        {"departure": {"place": "Station", "time": "10:30"}, "must_visit": ["Abbey"]},
        ["departure", "must_visit"],
    ),
    "too far on foot": (
        {"modes": ["walk"], "max_walk_meters": 5000, "must_visit": ["Abbey"]},
        ["max_walk_meters", "modes", "must_visit"],
    ),
    "a taxi that can't be paid": (
        {
            "must_visit": [{"place": "Abbey", "latest": "09:35"}],
            "day_start": "09:00",
            "budget_caps": {"local_transport": 11},
        },
        ["budget_caps", "day_start", "must_visit"],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("fields", "blamed"), CONFLICTS.values(), ids=CONFLICTS)
def test_a_conflict_names_only_its_members_and_every_way_out_solves(fields, blamed):
    brief = in_town(**NOISE | fields)
    outcome = solved(brief)
    assert outcome.status == "infeasible" and outcome.conflict.minimal
    assert sorted(member.field for member in outcome.conflict.constraints) == blamed
    assert 1 <= len(outcome.relaxations) <= 3
    assert all(solved(relaxed(brief, way), ["balanced"]).status == "solved" for way in outcome.relaxations)


def test_the_budget_is_raised_by_no_more_than_it_must_be():
    """Two meals for two at 20, and a ticket each at 10, all within a walk."""
    outcome = solved(in_town([TOWN[0], TOWN[3]], budget=50, must_visit=["Castle"]))
    assert outcome.relaxations[0].fields == {"budget": 100}
    assert "estimated 20 EUR" in outcome.conflict.rests_on[0]


def test_a_later_train_is_offered_with_its_amount():
    outcome = solved(in_town(**CONFLICTS["a train too soon"][0]))
    assert outcome.relaxations[0].message == "Leave 1 h later, at 11:30."


def test_two_separate_conflicts_get_one_relaxation_that_mends_both():
    brief = in_town(budget=30, must_visit=["Gallery"], avoid=["Gallery"])
    (way,) = solved(brief).relaxations
    assert "budget" in way.fields and solved(relaxed(brief, way)).status == "solved"


@pytest.mark.slow
def test_too_many_must_visits_are_proven_so():
    names = ["故宫", "颐和园", "天坛", "慕田峪", "圆明园", "国家博物馆", "雍和宫"]
    outcome = solved(brief_of(destination="北京", start_date=TUESDAY, days=1, must_visit=names))
    assert outcome.status == "infeasible" and outcome.conflict.minimal
    assert len(outcome.conflict.constraints) < len(names)
    assert outcome.relaxations[0].fields["days"] > 1


def test_a_stop_on_the_way_is_not_overlooked_by_the_proof():
    """The far sight is out of reach in one walk, but not in two with a stop between."""
    places = [TOWN[0], place("Near", 0.7), place("Also near", 0.7, 0.1), place("Far", 1.4)]
    brief = in_town(places, modes=["walk"], max_walk_leg_meters=1100, must_visit=["Far"], meals=[])
    assert not Feasibility(brief, PLANNER).is_impossible(brief.requirement)
    assert solved(brief).status == "solved"


def test_without_a_proof_it_is_not_called_infeasible(monkeypatch):
    monkeypatch.setattr("tripwright.domain.planning.conflicts.feasibility._PROOF_EFFORT", 0)
    outcome = solved(in_town(**CONFLICTS["a taxi that can't be paid"][0]))
    assert (outcome.status, outcome.conflict) == ("no_plan_found", None)
    assert outcome.relaxations


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(cases(8, 25)))
def test_brute_force_agrees_on_whether_there_is_a_plan(seed):
    brief = tiny_brief(seed)
    assert solved(brief, ["balanced"]).status == ("solved" if has_a_plan(brief) else "infeasible")


ONE_DAY_WITH_A_PLAN = [0, 1, 2, 13, 14, 20, 23, 26, 27, 32, 33, 38, 39]
"""Seeds of `tiny_brief`."""
IMPOSSIBLE = [8, 62, 23, 30, 37, 39, 41, 44, 60, 28]
"""Seeds of `random_brief`."""


@pytest.mark.slow
@pytest.mark.parametrize("seed", ONE_DAY_WITH_A_PLAN[: cases(5, 13)])
def test_brute_force_agrees_on_the_best_score(seed):
    brief, work = tiny_brief(seed), allowance("normal", 1, 3).work
    found = PLANNER.attempt(Task.of(brief), work) or PLANNER.attempt(Task.of(brief, Margins.NONE), work)
    assert found.solution.points == most_points(found.compiled.problem)


@pytest.mark.slow
@pytest.mark.parametrize("seed", IMPOSSIBLE[: cases(3, 10)])
def test_a_minimal_conflict_solves_without_any_one_member(seed):
    brief = random_brief(seed)
    feasibility, every = Feasibility(brief, PLANNER), RuleSet(brief).stated()
    assert feasibility.is_impossible(brief.requirement)
    assert not PLANNER.skeleton(Task.of(brief, Margins.NONE), Goal.ANY_PLAN_VIA_OTHER_SIGHTS)
    members, minimal = narrow_down(every, feasibility)
    assert members and minimal
    for member in members:
        rest = without(brief.requirement, [rule for rule in every if rule is member or rule not in members])
        assert solved(brief.under(rest), ["balanced"]).status == "solved"


@pytest.mark.parametrize(
    ("more_places", "fields"),
    [
        ([], {"budget": 60, "must_visit": ["Garden"], "modes": ["walk"]}),
        ([], {"days": 2, "must_visit": [{"place": "Grill", "date": day} for day in (TUESDAY, WEDNESDAY)]}),
        ([place("Pier", 0.3, hours="24/7")], {"must_visit": [{"place": "Pier", "earliest": "23:30"}]}),
        ([place("Market", 0.3, hours="18:00-09:00")], {"must_visit": ["Market"], "day_end": "17:00"}),
        ([], {"days": 2, "events": [meeting("Vigil", "Abbey", "20:00", "23:00") | {"end": f"{WEDNESDAY}T08:00"}]}),
        ([], {"must_visit": [{"tag": "history", "minutes": 30 + more} for more in range(12)]}),
    ],
    ids=[
        "one cheap restaurant twice",
        "a restaurant on two days",
        "past midnight",
        "last night's hours",
        "overnight",
        "many at once",
    ],
)
def test_an_unusual_trip_is_not_mistaken_for_an_impossible_one(more_places, fields):
    assert solved(in_town([*TOWN, *more_places], **fields), ["balanced"]).status == "solved"


def test_hours_wider_than_the_default_are_not_dropped_into_a_tighter_trip():
    fish = place("Fish market", 0.3, hours="05:00-07:00", price=100)
    outcome = solved(in_town([*TOWN, fish], must_visit=["Fish market"], day_start="05:00", budget=100))
    assert [member.field for member in outcome.conflict.constraints] == ["budget", "must_visit"]
    assert "200 EUR" in outcome.conflict.constraints[1].message


def test_a_layover_too_short_for_anything_may_stay_at_the_airport():
    ends = {"arrival": {"place": "Airport", "time": "10:00"}, "departure": {"time": "13:00"}}
    outcome = solved(in_town(must_visit=["Castle"], **ends))
    assert {"must_visit": [], "sightseeing": False} in [way.fields for way in outcome.relaxations]


@pytest.mark.slow
def test_a_comfortable_budget_is_offered_beside_the_least():
    least, comfortable = solved(brief_of(destination="Beijing", days=3, travelers=2, budget=100)).relaxations
    assert least.fields["budget"] < 6 * 2 * 70 <= comfortable.fields["budget"]


def test_skipping_an_event_keeps_the_dates_that_were_assumed_from_it():
    fair = place("Fair", 0.3, hours="Tu 09:00-12:00")
    brief = in_town(
        [*TOWN, fair], start_date=None, must_visit=["Fair"], events=[meeting("Call", "Tower", "09:00", "12:00")]
    )
    (skipping,) = (way for way in solved(brief).relaxations if "events" in way.fields)
    assert skipping.fields["start_date"] == TUESDAY


def test_a_conflict_is_not_called_minimal_if_no_plan_is_found_without_one_member(monkeypatch):
    brief = in_town(must_visit=["Tower"], budget_caps={"tickets": 1})
    feasibility, every = Feasibility(brief, PLANNER), RuleSet(brief).stated()
    assert narrow_down(every, feasibility).minimal
    monkeypatch.setattr(feasibility, "any_plan", lambda requirement: not requirement.must_visit)
    members, minimal = narrow_down(every, feasibility)
    assert (len(members), minimal) == (2, False)
