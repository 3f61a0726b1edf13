"""The version that edits start from, and its request after them, for one city or a route."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from tripwright.domain.bookings.apply_to_request import apply_bookings
from tripwright.domain.brief.brief import Brief
from tripwright.domain.changes.booking_edits import EditedBookings
from tripwright.domain.changes.edits import Edit, has_op, with_changed_requirement
from tripwright.domain.changes.saved_plan import SavedPlan
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.changes.version_facts import brief_for_a_change, fields_to_edit, unsettled_questions
from tripwright.domain.core.errors import InvalidArgument, WrongState
from tripwright.domain.multi_city.resolve_route import resolve_route
from tripwright.domain.multi_city.route_brief import RouteBrief
from tripwright.domain.request.fields import Fields

_OPS_FOR_A_CANCELLED_TRIP = ("unlock", "revert", "cancel_trip", "cancel_booking", "refund_ticket")


def starting_point(edits: Sequence[Edit], saved: SavedPlan) -> VersionContent:
    versions = [edit.version for edit in edits if edit.version]
    start = saved.earlier[versions[-1]].content if versions else saved.content
    if start.cancelled and not (edits and all(edit.op in _OPS_FOR_A_CANCELLED_TRIP for edit in edits)):
        raise WrongState("The trip is cancelled.", "Preview a revert to an earlier version to take it up again.")
    return start


def edited_request(
    edits: Sequence[Edit], start: VersionContent, edited_bookings: EditedBookings, saved: SavedPlan
) -> tuple[Fields, Brief, set[date] | None]:
    """The requirement after the edits, its brief, and the dates that take today's facts, or None for all."""
    facts = saved.facts_of(start)
    stated, days = fields_to_edit(start, facts), start.plan.days
    mentioned = {field for edit in edits if edit.op != "unlock" for field in (edit.date, edit.with_date, edit.item_id)}
    named: set[date] | None = {d.date for d in days if mentioned & {d.date, *(item.item_id for item in d.items)}}
    if has_op(edits, "change_requirement"):
        stated, named = with_changed_requirement(stated, edits), None
    if stated.is_a_route:
        remedy = "Pass the route to parse_requirement with this trip_id, solve, and select a candidate."
        raise InvalidArgument("An edit can't make a route of a trip to one city.", remedy)
    if stated.destination != start.stated.destination:
        city = facts.catalog.city
        if not (city and stated.destination in city.names):
            raise InvalidArgument("An edit can't change the destination.", "Start another trip with parse_requirement.")
    if edited_bookings.bookings != start.bookings:
        before = brief_for_a_change(start, stated, None, facts)
        stated = apply_bookings(stated, start.bookings, edited_bookings.bookings, before)
        # A refund is judged on the saved plan's own facts, so that a stop that has closed since can't hold it up.
        if any(edit.op != "refund_ticket" for edit in edits):
            named = None
    return stated, brief_for_a_change(start, stated, named, facts), named


def edited_route(stated: Fields, start: VersionContent, saved: SavedPlan) -> RouteBrief:
    """At the rates that the saved stages have. Raises InvalidArgument if the request raises a question."""
    if not stated.is_a_route or not set(stated.cities) <= saved.facts.keys():
        remedy = "Pass it to parse_requirement with this trip_id, solve, and select a candidate."
        raise InvalidArgument("An edit can't make a trip to one city of a route.", remedy)
    entries = (entry for stage in start.plan.stages for entry in stage.stated.route or ())
    resolved = resolve_route(stated, saved.facts, {entry.city: entry.exchange_rate for entry in entries})
    if lacking := [name for name in stated.cities if not saved.facts[name].catalog.places]:
        raise InvalidArgument(
            f"No places are known for {lacking[0]}.", "Add the city with parse_requirement, and supply them."
        )
    if resolved.route is None:
        raise unsettled_questions(resolved.questions)
    if resolved.route.requirement.currency != start.plan.currency:
        remedy = "Pass the route to parse_requirement with this trip_id, solve, and select a candidate."
        raise InvalidArgument("An edit can't change the trip's currency, which is its first city's.", remedy)
    return replace(resolved.route, kept=start.plan.stages)
