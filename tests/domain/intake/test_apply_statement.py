from datetime import date

import pytest

from tripwright.domain.core.language import Language
from tripwright.domain.intake.apply_statement import Statement, apply_statement
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.city import City, Gazetteer
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark

GAZETTEER = Gazetteer(
    City(name=name, city_id=name, country="", timezone="UTC", currency=currency)
    for name, currency in [("Paris", "EUR"), ("Rome", "EUR"), ("Tokyo", "JPY")]
)
TRIP = {"destination": "Paris", "language": "en", "start_date": "2027-05-03", "days": 3}
TALK = {"name": "Talk", "place": "Hall", "start": "2027-05-04T10:00", "end": "2027-05-04T11:00"}
CITY_SPECIFIC = {
    "timezone": "UTC",
    "currency": "EUR",
    "exchange_rate": 2,
    "typical_costs": {"meal": 9},
    "arrival": {"place": "Orly"},
    "departure": {"place": "Orly"},
    "lodging": [{"place": "Inn"}],
    "must_visit": [{"place": "Louvre"}],
    "events": [TALK],
}


def apply(before, text="", clear=(), asked=(), is_for_a_copy=False, **fields):
    statement = Statement(text, Fields(**fields), clear, is_for_a_copy)
    questions = [Remark(field=field, message="?") for field in asked]
    return apply_statement(
        statement,
        Fields(**TRIP | before),
        questions,
        date(2027, 1, 1),
        GAZETTEER,
        lambda city: Catalog(city, None, (), Language.EN),
    )


def test_fields_win_over_text_and_the_difference_is_reported():
    outcome = apply({}, "4 people", travelers=5)
    assert (outcome.stated.travelers, [note.field for note in outcome.notes]) == (5, ["travelers"])


def test_text_adds_to_a_list():
    assert apply({"interests": ["zoo"]}, "we like museums").stated.interests == ("zoo", "museum")


def test_a_question_stays_open_until_its_field_is_set_or_cleared():
    outcome = apply({}, asked=["end_date", "budget", "pace", "travelers"], clear=["budget"], days=2, pace="relaxed")
    assert [question.field for question in outcome.open_questions] == ["travelers"]


def test_another_city_clears_what_belonged_to_the_old_one_and_another_spelling_does_not():
    moved = apply(CITY_SPECIFIC | {"pace": "relaxed"}, destination="Rome")
    assert moved.stated.to_json() == TRIP | {"destination": "Rome", "pace": "relaxed", "exchange_rate": 2}
    assert [note.field for note in moved.notes] == ["destination", "must_visit", "events"]
    assert apply(CITY_SPECIFIC, destination="paris").stated.to_json().items() >= CITY_SPECIFIC.items()


@pytest.mark.parametrize(
    ("before", "said", "currency"),
    [
        ({"budget": 900}, {"destination": "Tokyo"}, "EUR"),
        ({"budget_caps": {"meals": 90}}, {"destination": "Tokyo"}, "EUR"),
        ({"budget": 900}, {"destination": "Rome"}, None),
        ({"budget": 900}, {"destination": "Tokyo", "budget": 90_000}, None),
        ({}, {"destination": "Tokyo"}, None),
    ],
)
def test_only_an_old_budget_keeps_the_old_currency(before, said, currency):
    assert apply(before, **said).stated.budget_currency == currency


@pytest.mark.parametrize(
    ("said", "events"),
    [
        ({"days": 2}, [TALK]),
        ({"days": 1}, None),
        ({"start_date": "2027-05-04"}, [TALK]),
        ({"start_date": "2027-05-05"}, None),
        ({"days": 1, "events": [TALK]}, [TALK]),
    ],
)
def test_an_event_goes_when_the_dates_leave_it_unless_it_is_restated(said, events):
    assert apply({"events": [TALK]}, **said).stated.to_json().get("events") == events


def test_an_event_that_never_fitted_stays_to_be_asked_about():
    assert apply({"days": 1, "events": [TALK]}, start_date="2027-06-01").stated.to_json()["events"] == [TALK]


def test_a_copy_takes_its_events_to_the_new_dates():
    copy = apply({"events": [TALK]}, is_for_a_copy=True, start_date="2027-06-03")
    assert copy.stated.to_json()["events"] == [TALK | {"start": "2027-06-04T10:00", "end": "2027-06-04T11:00"}]
    assert [note.field for note in copy.notes] == ["start_date"]
