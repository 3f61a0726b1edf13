"""Combining a preview's edits into one intent."""

from collections.abc import Iterator, Sequence

from tripwright.domain.brief.brief import Brief
from tripwright.domain.changes.edit_intent import EditIntent
from tripwright.domain.changes.edits import EVERYDAY_OPS, Edit, Op
from tripwright.domain.changes.everyday_edits import EverydayEdits
from tripwright.domain.changes.stop_edits import StopEdits
from tripwright.domain.core.dates_and_times import round_up
from tripwright.domain.plans.plan import Day

# Those not listed are at 0. `reorder` is last, since its position counts the visits as all the others leave them.
_ORDER_OF_OPS: dict[Op, int] = {"running_late": -2, "swap_days": -1, "change_meal": 1, "fill": 2, "reorder": 3}


def intent_of(
    edits: Sequence[Edit], days: Sequence[Day], brief: Brief, now: int, item_ids: Iterator[str]
) -> EditIntent:
    """Raises InvalidArgument, NotFound or AmbiguousPlace for an edit that makes no sense."""
    intent, ops = EditIntent(days, brief, now, item_ids), {edit.op for edit in edits}
    is_everyday = ops & EVERYDAY_OPS or any(edit.again for edit in edits)
    if is_everyday and "running_late" not in ops and now < intent.at(days[-1].date, "24:00"):
        intent.not_before = round_up(now)
    stops = StopEdits(intent, days, brief)
    by_op = stops.by_op | EverydayEdits(edits, intent, stops, days, brief).by_op
    for edit in sorted(edits, key=lambda edit: _ORDER_OF_OPS.get(edit.op, 0)):
        if edit.op in by_op:
            by_op[edit.op](edit)
    return intent
