from dataclasses import replace
from datetime import datetime
from functools import cache
from types import SimpleNamespace

import pytest

from tests.support.banquets import NOW, USUAL, example_catalog
from tests.support.town_trip import changed
from tripwright.domain.banquet.banquet_fields import BanquetFields
from tripwright.domain.changes.banquet_changes import (
    BanquetPatch,
    check_confirmable,
    check_may_leave,
    confirm_banquet,
    patch_banquet,
    propose_confirmation,
)
from tripwright.domain.changes.banquet_in_trip import place_banquet, without_skipping_the_banquet
from tripwright.domain.changes.edits import Edit, WayOut
from tripwright.domain.changes.preview import Decision
from tripwright.domain.changes.proposal import BanquetConfirmation, PlanChange
from tripwright.domain.changes.saved_plan import Blocked
from tripwright.domain.core.errors import InvalidArgument, StaleVersion, WrongState
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.field_types import Event
from tripwright.domain.request.fields import Fields

DINNER = Event(name="Gala", place="Grill", start="2027-03-09T18:00", end="2027-03-09T20:00")
YES = Decision(status="committed", channel="view", by="ann")


def patched(before, **fields):
    return patch_banquet(before, BanquetPatch(BanquetFields(**fields)), None, NOW, example_catalog, lambda: "b_1")


@cache
def ready():
    return patched(None, **USUAL)


def change_of(banquet, trip=None):
    return propose_confirmation(banquet, trip, None, None).banquet


def test_only_a_patch_that_changes_something_raises_the_revision():
    draft = patched(None, guests=10)
    assert [b.revision for b in (draft, patched(draft), patched(draft, guests=20))] == [0, 0, 1]
    assert propose_confirmation(draft, None, None, None) is None


def test_a_confirmation_is_proposed_once_and_raises_the_revision(saved_plan):
    assert type(propose_confirmation(ready(), None, None, None)) is BanquetConfirmation
    assert (
        propose_confirmation(changed(ready(), trip_blockers=(Finding(code="x", message="x"),)), None, None, None)
        is None
    )
    change = changed(change_of(ready()), event=DINNER)
    done = confirm_banquet(ready(), change, YES, NOW)
    assert (done.status, done.revision, done.confirmed.channel, done.confirmed.by) == ("confirmed", 1, "view", "ann")
    assert done.events == confirm_banquet(done, change, YES, NOW).events == (DINNER,)
    assert propose_confirmation(done, None, None, None) is None
    in_a_trip = propose_confirmation(done, None, None, saved_plan.change_to(saved_plan.content, "Why."))
    assert (type(in_a_trip), in_a_trip.banquet.revision) == (PlanChange, 1)
    assert saved_plan.is_changed_by(in_a_trip)


def test_a_later_revision_trip_version_or_failed_inspection_stops_the_confirmation(stored_trip):
    change, catalog = change_of(ready(), stored_trip), example_catalog()
    check_confirmable(change, ready(), stored_trip, example_catalog)
    failed = changed(catalog, dishes=tuple(changed(dish, food_safety="failed") for dish in catalog.dishes))
    for banquet, trip in (
        (changed(ready(), revision=1), stored_trip),
        (ready(), changed(stored_trip, version=2)),
        (ready(), None),
        (changed(ready(), catalog=failed), stored_trip),
    ):
        with pytest.raises(StaleVersion):
            check_confirmable(change, banquet, trip, example_catalog)


def test_a_banquet_cannot_leave_a_live_trip_that_has_it_as_an_event(stored_trip):
    banquet, hosting = changed(ready(), events=(DINNER,)), changed(stored_trip, saved_as=Fields(events=(DINNER,)))
    check_may_leave(banquet, stored_trip)
    check_may_leave(banquet, changed(hosting, status="cancelled"))
    with pytest.raises(WrongState):
        check_may_leave(banquet, hosting)


def placed(saved, starts="09T18:00", **facts):
    start = datetime.fromisoformat(f"2027-03-{starts}")
    usual = {
        "name": "Gala",
        "venue_name": "Ballroom",
        "currency": "EUR",
        "starts": start,
        "ends": start.replace(hour=22),
    }
    return place_banquet(SimpleNamespace(**dict(ready().arrangement) | usual | facts), saved, ())


@pytest.mark.parametrize(
    ("clock", "meal"), [("09:59", None), ("10:00", "lunch"), ("15:59", "lunch"), ("16:00", "dinner")]
)
def test_a_banquet_is_lunch_from_ten_and_dinner_from_four(saved_plan, clock, meal):
    assert placed(saved_plan, f"09T{clock}").event.meal == meal


def test_a_banquet_needs_a_live_trip_with_its_currency_and_date(saved_plan):
    cancelled = replace(
        saved_plan, active=changed(saved_plan.active, content=changed(saved_plan.content, cancelled=True))
    )
    with pytest.raises(InvalidArgument, match="CNY"):
        placed(saved_plan, currency="CNY")
    with pytest.raises(InvalidArgument, match="outside the trip"):
        placed(saved_plan, "11T18:00")
    with pytest.raises(InvalidArgument, match="cancelled"):
        placed(cancelled)


def test_only_an_unknown_venue_is_added_and_only_a_guessed_position_is_a_risk(saved_plan):
    known, located = placed(saved_plan, venue_name="Grill"), placed(saved_plan, venue_position=(38.7, -9.1))
    assert (known.venue, known.risks, located.venue.lat, located.risks) == (None, (), 38.7, ())
    assert [risk.code for risk in placed(saved_plan, venue_position=None).risks] == ["location_assumed"]


def test_giving_the_banquet_up_is_no_way_to_fit_it_in():
    keep, skip = (
        WayOut(message="", edits=(Edit(op="change_requirement", fields=Fields(events=e)),)) for e in ((DINNER,), ())
    )
    missed, dear = (
        Finding(code="missed_event", message="Gala is missed."),
        Finding(code="budget_exceeded", message="Gala"),
    )
    assert without_skipping_the_banquet(DINNER, Blocked([missed, dear], [skip, keep])) == Blocked([dear], [keep])
    assert without_skipping_the_banquet(DINNER, Blocked([missed], [])).violations == [missed]
