"""An event keeps its date when a trip's dates shift. One that the trip would miss needs the traveller's word."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from tripwright.domain.changes.edits import Edit, WayOut, change_from, has_op, with_changed_requirement
from tripwright.domain.changes.saved_plan import Blocked
from tripwright.domain.core.language import Language
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.field_types import Event
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.moved_dates import first_and_last_day, later_by


def events_left_behind(edits: Sequence[Edit], before: Fields) -> Blocked | None:
    """Its ways out are yet to be tried."""
    after, language = with_changed_requirement(before, edits), before.language or Language.EN
    ends = first_and_last_day(after)
    if not (ends and before.start_date and has_op(edits, "shift_dates")):
        return None
    offset, events = ends[0] - before.start_date, after.events or ()
    missed = [event for event in events if not ends[0] <= event.start.date() <= ends[1]]
    if not missed:
        return None
    names = language.join(event.name for event in missed)

    def way_out(zh: str, en: str, left: Iterator[Event]) -> WayOut:
        changed = after.model_copy(update={"events": tuple(left) or None})
        return WayOut(message=language.say(zh, en), edits=tuple(change_from(after, changed)))

    moved = (later_by(event, offset) if event in missed else event for event in events)
    return Blocked(
        [_finding(event, language) for event in missed],
        [
            way_out(f"{names}也一起改期。", f"Move {names} along with the trip.", moved),
            way_out(f"不参加{names}。", f"Skip {names}.", (event for event in events if event not in missed)),
        ],
    )


def _finding(event: Event, language: Language) -> Finding:
    day = language.day(event.start.date())
    return Finding(
        code="missed_event",
        message=language.say(
            f"{event.name}在{day}，不在新的日期之内。", f"{event.name} is on {day}, outside the new dates."
        ),
        date=event.start.date(),
        place=event.name,
        amount=Decimal(1),
        unit="stops",
        fix=language.say("一起改期，或不参加。", "Move it too, or skip it."),
    )
