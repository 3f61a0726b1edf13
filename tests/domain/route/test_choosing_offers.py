"""Offers are chosen together with the days."""

from random import Random

import pytest

from tests.support.briefs import TODAY, TOWN, TUESDAY, WEDNESDAY, in_town, place, relaxed, whole_trip
from tests.support.offers import offers_for, random_offers, random_town, shortfall_of
from tripwright.domain.request.field_types import HotelDemands
from tripwright.domain.validation.validator import validate

NO_HOTEL = [each for each in TOWN if each.get("kind") != "lodging"]


def there(id_, leaves, arrives, price=40, **more):
    times = {"departure": f"{TUESDAY}T{leaves}", "arrival": f"{TUESDAY}T{arrives}"}
    return {"id": id_, "mode": "train", "to": "Station", "price": price} | times | more


def back(id_, leaves, arrives, price=40, **more):
    times = {"departure": f"{WEDNESDAY}T{leaves}", "arrival": f"{WEDNESDAY}T{arrives}"}
    return {"id": id_, "mode": "train", "from": "Station", "price": price} | times | more


def hotel(id_, north_km, price, **more):
    return place(id_.title(), north_km) | {"id": id_, "price_per_night": price} | more


JOURNEYS = [there("early", "08:00", "09:30", 46), there("late", "13:00", "14:30"), back("home", "18:00", "19:30")]
HOTELS = [
    hotel("central", 0.3, 100, beds=1, stars=3, features=["Free WiFi"]),
    hotel("far", 24, 85, beds=2, stars=3, features=["swimming pool"]),
    hotel("grand", 0.2, 300, beds=2, stars=5, features=["泳池", "free parking"]),
]


def trip(**fields):
    return in_town(NO_HOTEL, days=2, **fields)


def solved(brief, journeys=JOURNEYS, hotels=HOTELS):
    return whole_trip(brief, offers_for(brief, journeys, hotels))


def taken(outcome):
    plan = outcome.candidates[0].plan
    return [each.offer_id for each in (plan.journeys[0], *plan.stays, plan.journeys[1])]


def test_an_earlier_train_is_worth_a_morning_and_a_cheap_hotel_far_out_is_not_cheap():
    outcome = solved(trip())
    assert taken(outcome) == ["early", "central", "home"]
    cost = outcome.candidates[0].plan.cost
    assert (cost.intercity, cost.lodging, cost.all_in.total) == (172, 100, cost.total)


def test_a_morning_is_not_worth_any_price():
    assert taken(solved(trip(), [there("early", "08:00", "09:30", 400), *JOURNEYS[1:]]))[0] == "late"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"budget_caps": {"intercity": 165}}, ["late", "central", "home"]),
        ({"budget_caps": {"lodging": 90}}, ["late", "far", "home"]),
        ({"arrival": {"earliest": "10:00"}}, ["late", "central", "home"]),
        ({"hotel": {"features": ["pool", "parking"]}}, ["early", "grand", "home"]),
        ({"hotel": {"beds": 2, "max_price": 200}}, ["late", "far", "home"]),
        ({"hotel": {"beds": 2, "near": "Castle"}}, ["early", "grand", "home"]),
        ({"hotel": {"any_of": ["Far"]}}, ["late", "far", "home"]),
        ({"avoid": ["wifi", "Far"]}, ["early", "grand", "home"]),
        ({"spending": "luxury"}, ["early", "grand", "home"]),
    ],
)
def test_the_request_steers_the_choice(fields, expected):
    """With the far hotel, the early train's morning would go on taking the luggage there."""
    assert taken(solved(trip(**fields))) == expected


def test_an_event_rules_out_the_better_train():
    call = {"name": "Call", "place": "Tower", "start": f"{WEDNESDAY}T17:00", "end": f"{WEDNESDAY}T19:00"}
    assert taken(solved(trip(events=[call]), [*JOURNEYS, back("night", "21:30", "23:00", 90)]))[2] == "night"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"hotel": {"features": ["sauna"], "beds": 2}}, ["a hotel with: sauna"]),
        ({"hotel": {"stars": 5, "max_price": 150}}, ["at least 5 stars", "at most 150 EUR a night"]),
        ({"travel_by": ["flight"]}, ["going only by flight"]),
        ({"departure": {"earliest": "19:00"}}, ["leaving no earlier than 19:00"]),
    ],
)
def test_if_no_offer_fits_the_demands_that_rule_them_out_are_named_and_each_way_out_works(fields, words):
    brief = trip(**fields)
    outcome = solved(brief)
    assert outcome.status == "infeasible"
    assert [c.message for c in outcome.conflict.constraints if c.field != "offers"] == words
    assert outcome.relaxations and all(solved(relaxed(brief, way)).candidates for way in outcome.relaxations)


def test_a_budget_below_the_cheapest_offers_is_infeasible_and_says_which_it_took():
    brief = trip(budget=200)
    outcome = solved(brief)
    assert [constraint.field for constraint in outcome.conflict.constraints] == ["budget", "offers"]
    assert "late" in outcome.conflict.rests_on[0] and "Far" in outcome.conflict.rests_on[0]
    assert all(solved(relaxed(brief, way)).candidates for way in outcome.relaxations)


def test_what_fails_on_the_cheap_train_for_time_and_on_the_early_one_for_money_is_not_called_proven():
    visit = {"place": "Castle", "date": TUESDAY, "latest": "11:00"}
    outcome = solved(trip(must_visit=[visit], budget_caps={"intercity": 165}))
    assert (outcome.status, outcome.conflict) == ("no_plan_found", None)


def test_offers_for_other_dates_are_not_used_and_the_plan_says_so():
    plan = solved(trip(start_date="2027-03-16"), hotels=()).candidates[0].plan
    assert plan.journeys == () and [w.code for w in plan.warnings].count("offers_unused") == 2


def test_an_offer_with_no_price_is_not_taken_for_free():
    unpriced = [hotel("mystery", 0, None), *HOTELS]
    assert taken(solved(trip(), hotels=unpriced))[1] == "central"
    plan = solved(trip(), hotels=unpriced[:1]).candidates[0].plan
    assert plan.cost.lodging is None and plan.cost.all_in.lodging > 0 and plan.stays[0].price_typical


def test_the_validator_rejects_an_offer_that_breaks_a_demand():
    brief = trip()
    plan = solved(brief).candidates[0].plan
    stricter = brief.requirement.model_copy(update={"hotel": HotelDemands(beds=2), "travel_by": ("bus",)})
    violations = validate(plan.days, brief.as_planned_in(plan).under(stricter), TODAY).violations
    assert [violation.code for violation in violations] == ["demand_not_met"] * 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_choice_is_within_a_hundredth_of_trying_every_combination(seed):
    random = Random(seed)
    brief = random_town(random, days=2)
    assert shortfall_of(brief, random_offers(brief, random, 2), "quick") <= 0.01
