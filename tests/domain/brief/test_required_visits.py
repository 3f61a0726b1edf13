import pytest

from tests.support.village import TUESDAY, WEDNESDAY, brief, changed, place, stop
from tripwright.domain.brief.required_visits import resolve_must_visit
from tripwright.domain.core.errors import NotFound
from tripwright.domain.request.field_types import MustVisit


def is_met(item, supplied=(), **conditions):
    trip = brief(supplied, days=2, must_visit=[{"place": "Castle"} | conditions])
    return trip.required_visits[0].is_met_by(item, trip.frames[0], trip.catalog)


def resolve(trip, **wish):
    return resolve_must_visit(MustVisit(**wish), trip.catalog, trip.requirement)


@pytest.mark.parametrize(
    ("met", "missed"),
    [
        ({"date": TUESDAY}, {"date": WEDNESDAY}),
        ({"earliest": "10:00"}, {"earliest": "10:01"}),
        ({"latest": "10:00"}, {"latest": "09:59"}),
        ({"minutes": 60}, {"minutes": 61}),
        ({"place": "Keep"}, {"place": "Louvre"}),
    ],
)
def test_a_visit_must_meet_every_condition(met, missed):
    visit = stop("Castle", "10:00", "11:00")
    assert (is_met(visit, **met), is_met(visit, **missed)) == (True, False)


def test_a_visit_counts_from_fifteen_minutes_or_from_less_at_a_quick_sight():
    assert [is_met(stop("Castle", "10:00", end)) for end in ("10:14", "10:15")] == [False, True]
    quick = [changed("Castle", visit_minutes=15)]
    assert [is_met(stop("Castle", "10:00", end), quick) for end in ("10:09", "10:10")] == [False, True]


def test_a_part_of_the_sight_or_a_meal_counts_but_an_event_or_a_rest_does_not():
    assert is_met(stop("Keep", "10:00", "11:00"))
    assert is_met(stop("Grill", "12:00", "13:00"), place="Grill")
    assert [is_met(stop("Castle", "10:00", "11:00", kind=kind)) for kind in ("event", "rest")] == [False, False]


def test_a_choice_has_each_place_once_and_is_labelled_with_four_names_at_most():
    required = resolve(brief(), any_of=["v/Castle", "Keep", "Louvre", "Common", "Grill"])
    assert [each.name for each in required.places] == ["Castle", "Louvre", "Common", "Grill"]
    assert required.label == "Castle or Keep or Louvre or Common"


def test_a_tag_means_the_places_that_have_it_and_may_be_planned_from():
    ruin = [place("Ruin", 9, tags=["history"])]
    assert resolve(brief(ruin), tag="history").place_ids == {"v/Castle", "v/Ruin"}
    assert resolve(brief(ruin, only_supplied_places=True), tag="history").place_ids == {"v/Ruin"}
    with pytest.raises(NotFound, match="zoo"):
        resolve(brief(), tag="zoo")
