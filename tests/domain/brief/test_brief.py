import pytest

from tests.support.briefs import brief_of
from tests.support.village import LEGS, PLACES, WEDNESDAY, brief, changed, clock, day, day_out, stop
from tripwright.domain.brief.locks_and_history import FixedParts
from tripwright.domain.places.legs import KnownLeg, SuppliedLeg
from tripwright.domain.request.field_types import MustVisit

ROUTED = LEGS["taxi"].model_copy(update={"source": "osrm", "minutes": 77})
LOCKS = FixedParts(days=(day(),))


def taxi_to_the_castle(trip):
    return trip.travel.legs(trip.place("v/Ritz"), trip.place("v/Castle"))["taxi"]


def openings(hours, **facts):
    """In minutes from Tuesday's midnight."""
    trip = brief()
    frame = trip.frames[0]
    windows = trip.openings(changed("Castle", hours=hours, **facts), frame)
    return windows and [tuple(at - frame.at(0) for at in window if at) for window in windows]


def test_openings_include_the_days_before_and_after_and_join_at_midnight():
    assert openings("Mo 20:00-02:00") == [(-240, 120)]
    assert openings("We 09:00-17:00", last_entry_minutes=60) == [(1980, 2460, 2400)]
    assert openings("Tu 20:00-24:00; We 00:00-03:00") == [(1200, 1620)]
    assert openings("Tu 09:00-12:00,13:00-17:00") == [(540, 720), (780, 1020)]
    assert (openings("Fr 09:00-17:00"), openings(None)) == ([], None)


def test_a_place_is_found_by_id_even_if_its_position_was_assumed():
    trip = brief(lodging=["Zzyzx"])
    assert trip.place("assumed/zzyzx").name == "Zzyzx"
    assert (trip.place("v/Nowhere"), trip.place(None), trip.frame_on(WEDNESDAY)) == (None, None, None)


def test_only_supplied_places_hides_the_rest_but_never_a_must_visit():
    trip = brief([changed("Louvre")], only_supplied_places=True, must_visit=["Castle"])
    assert [trip.is_left_out_of_the_catalog(PLACES[name]) for name in ("Louvre", "Castle", "Common")] == [
        False,
        False,
        True,
    ]
    assert not brief().is_left_out_of_the_catalog(PLACES["Common"])


def test_an_avoided_word_stands_for_the_places_that_it_means():
    assert brief(avoid=["history", "Grill"]).avoided == {"history": {"v/Castle"}, "Grill": {"v/Grill"}}


def test_a_further_must_visit_widens_no_day_and_leaves_the_first_brief_alone():
    trip = brief(must_visit=["Castle"])
    more = trip.also_requiring([MustVisit(place="Common", latest="05:00")])
    assert [[each.label for each in one.required_visits] for one in (trip, more)] == [["Castle"], ["Castle", "Common"]]
    assert clock(more.frames[0].opens) == "07:00"
    assert more.with_legs([KnownLeg.of("v/Ritz", "v/Castle", ROUTED)]).is_a_must_visit("v/Common")


def test_locks_and_legs_are_carried_into_a_derived_brief():
    trip = brief()
    locked = trip.with_fixed_parts(LOCKS)
    longer = locked.under(brief(days=2).requirement)
    assert (len(longer.frames), longer.fixed_parts, taxi_to_the_castle(longer).source) == (2, LOCKS, "user")
    assert locked.with_legs([KnownLeg.of("v/Ritz", "v/Castle", ROUTED)]).fixed_parts == LOCKS
    assert not trip.fixed_parts.has_locks


def test_the_users_leg_wins_over_a_services_and_that_over_an_estimate():
    routed = [KnownLeg.of("v/Ritz", "v/Castle", ROUTED)]
    own = SuppliedLeg(origin="v/Ritz", destination="v/Castle", mode="taxi", minutes=33)
    assert [taxi_to_the_castle(brief(legs=legs).with_legs(routed)).minutes for legs in ([], [own])] == [77, 33]


@pytest.mark.parametrize(
    ("source", "moved", "is_reused"),
    [
        ("osrm", None, True),
        ("user", None, False),
        ("estimate", None, False),
        ("osrm", "Ritz", False),
        ("osrm", "Castle", False),
    ],
)
def test_a_plans_leg_is_reused_only_if_a_service_timed_it_and_neither_end_has_moved(source, moved, is_reused):
    planned = day_out(stop("Castle", "10:00", "12:00", leg=ROUTED.model_copy(update={"source": source})))
    trip = brief([changed(moved, lon=0.001)] if moved else [], legs=[])
    assert (taxi_to_the_castle(trip.with_the_legs_of([planned])).minutes == 77) is is_reused


def test_a_plans_leg_does_not_replace_one_that_the_user_has_since_supplied_for_the_way_back():
    own = SuppliedLeg(origin="v/Castle", destination="v/Ritz", mode="taxi", minutes=33)
    planned = day_out(stop("Castle", "10:00", "12:00", leg=ROUTED))
    assert taxi_to_the_castle(brief(legs=[own]).with_the_legs_of([planned])).minutes == 33


def test_as_stated_keeps_the_requests_own_must_visits_and_drops_the_added_ones():
    trip = brief(must_visit=[{"place": "Castle"}]).also_requiring([MustVisit(place="Ritz")])
    assert [visit.stated.place for visit in trip.as_stated().required_visits] == ["Castle"]
    assert len(trip.required_visits) == 2


def test_a_city_with_no_guide_eats_at_its_countrys_hours():
    plaza = [{"name": "Plaza", "lat": 40.415, "lon": -3.707}]
    assert brief_of(plaza, destination="Madrid", days=1).meal_times.dinner[0] == 20 * 60 + 30
