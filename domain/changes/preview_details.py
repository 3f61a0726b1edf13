"""The days and the warnings that a preview shows of a change."""

from collections.abc import Iterator

from tripwright.domain.bookings.booking_warnings import warnings_about_bookings, warnings_for_active_bookings
from tripwright.domain.changes.locks import mark_locked
from tripwright.domain.changes.proposal import PlanChange
from tripwright.domain.changes.saved_plan import SavedPlan
from tripwright.domain.changes.stage_contents import stages_of
from tripwright.domain.changes.version_facts import brief_as_approved
from tripwright.domain.changes.weather_impact import exposed_in
from tripwright.domain.core.language import Language
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Day
from tripwright.domain.weather.outlook import weather_warning


def changed_days(change: PlanChange, saved: SavedPlan) -> tuple[Day, ...]:
    days = [day for day in change.content.plan.days if day.date in change.changes.changed_dates]
    return mark_locked(days, saved.fixed_parts_after(change.edits))


def warnings_about_a_change(change: PlanChange, saved: SavedPlan | None, language: Language) -> tuple[Finding, ...]:
    """Those on the changed days, and any that is new. For a cancellation, what is still booked."""
    content = change.content
    dates = change.changes.changed_dates
    if change.changes.trip_status == "cancelled":
        return tuple(warnings_for_active_bookings(content.bookings, language))
    if saved is None:
        return ()
    exposed = exposed_in(content, saved) if saved.facts.keys() >= set(content.stated.cities) else []
    weather = (weather_warning(stop, content.language) for stop in exposed if stop.date in dates)
    known = saved.content.plan.warnings
    new = (warning for warning in content.plan.warnings if warning.date in dates or warning not in known)
    return (*_about_bookings(change, saved), *weather, *new)


def _about_bookings(change: PlanChange, saved: SavedPlan) -> Iterator[Finding]:
    for stage in stages_of(change.content) if change.changes.bookings else ():
        own = [each for each in change.changes.bookings if each.now in stage.bookings]
        yield from warnings_about_bookings(own, brief_as_approved(stage, saved.facts_of(stage)))
