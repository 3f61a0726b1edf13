import pytest

TRIP = {
    "route": ["Beijing", "Xi'an", "Shanghai"],
    "start_date": "2027-05-03",
    "days": 9,
    "arrival": {"place": "Beijing South"},
    "departure": {"place": "Pudong Airport"},
    "must_visit": ["Forbidden City", "Terracotta Army", "My aunt's garden"],
    "lodging": [{"place": "Inn", "city": "西安"}],
}
DATED = {
    "route": ["Beijing", {"city": "Xi'an", "on": ["2027-05-06"], "journey": {"departure": "2027-05-06T09:00"}}],
    "start_date": "2027-05-03",
    "days": 6,
}


def test_only_what_belonged_to_a_lost_city_is_cleared(say):
    outcome = say(TRIP, {"route": ["Beijing", "Shanghai"]})
    stated = outcome.stated
    assert [wish.place for wish in stated.must_visit] == ["Forbidden City", "My aunt's garden"]
    assert (stated.lodging, bool(stated.arrival and stated.departure)) == (None, True)
    assert [note.field for note in outcome.notes] == ["route", "must_visit"]


def test_a_lost_citys_closures_and_second_visits_go_with_it(say):
    # Left in, each would be reported as matching no known place.
    closed = [{"place": "Terracotta Army", "date": "2027-05-06"}]
    trip = TRIP | {"revisit": ["Terracotta Army", "Forbidden City"], "closed": closed}
    stated = say(trip, {"route": ["Beijing"]}).stated
    assert (stated.revisit, stated.closed) == (("Forbidden City",), None)


@pytest.mark.parametrize(
    ("patch", "kept"),
    [
        ({"route": ["Xi'an", "Beijing", "Shanghai"]}, (False, True)),
        ({"route": ["Beijing", "Xi'an"]}, (True, False)),
        ({"clear": ["route"]}, (True, False)),
        ({"route": ["Shanghai", "Xi'an", "Beijing"], "any_order": True}, (True, True)),
        ({"route": ["Beijing", "Xi'an"], "any_order": True}, (True, False)),
    ],
)
def test_the_arrival_and_departure_go_with_their_cities(say, patch, kept):
    stated = say(TRIP, patch).stated
    assert (bool(stated.arrival), bool(stated.departure)) == kept


def test_a_destination_replaces_the_route_unless_it_is_its_first_city(say):
    assert say(TRIP, {"destination": "北京"}).stated.cities == TRIP["route"]
    assert say(TRIP, {"destination": "Xi'an"}).stated.cities == ["Xi'an"]


def test_a_city_keeps_its_entries_when_it_becomes_part_of_a_route(say):
    stated = say({"destination": "Xi'an", "must_visit": ["Terracotta Army"]}, {"route": ["Beijing", "西安"]}).stated
    assert [wish.place for wish in stated.must_visit] == ["Terracotta Army"]


def test_a_budget_keeps_its_currency_and_prices_in_the_old_one_go(say):
    trip = {"route": ["London", "Paris"], "budget": 2000, "must_visit": [{"place": "Louvre", "cost": 20}]}
    stated = say(trip, {"route": ["Paris", "London"]}).stated
    assert (stated.budget_currency, stated.to_json()["must_visit"]) == ("GBP", [{"place": "Louvre"}])


def test_new_dates_clear_the_routes_own_and_a_copy_moves_them(say):
    assert say(DATED, {"start_date": "2027-06-03"}).stated.route[1].to_json() == {"city": "Xi'an"}
    moved = say(DATED, {"start_date": "2027-06-03", "copy": True}).stated.route[1].to_json()
    assert moved == {"city": "Xi'an", "on": ["2027-06-06"], "journey": {"departure": "2027-06-06T09:00"}}
