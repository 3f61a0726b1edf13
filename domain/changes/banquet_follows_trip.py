"""What a change to a trip does to its banquets: each follows its event."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tripwright.domain.banquet.banquet_request import BanquetRequest
from tripwright.domain.banquet.banquet_summary import describe_banquet_changes
from tripwright.domain.banquet.caterer_catalog import CatererCatalog
from tripwright.domain.banquet.reschedule_banquet import rescheduled
from tripwright.domain.banquet.stored_banquet import Banquet, Confirmation
from tripwright.domain.changes.banquet_events import events_of_banquet, local_start
from tripwright.domain.changes.edits import Edit, WayOut
from tripwright.domain.changes.saved_plan import Blocked, SavedPlan
from tripwright.domain.changes.stage_contents import briefs_as_approved
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.core.money import ZERO
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.field_types import Event
from tripwright.domain.request.fields import Fields


class FollowedBanquet(NamedTuple):
    banquet: Banquet
    """As the commit stores it."""
    lines: tuple[str, ...]
    """What the preview says of it."""


def follow_trip(
    banquets: Sequence[Banquet], saved: SavedPlan, content: VersionContent, catalog: Callable[[], CatererCatalog]
) -> Iterator[FollowedBanquet]:
    """Those of the trip's banquets that change if `content` takes the saved plan's place."""
    for banquet in banquets:
        before, after = _events_before_and_after(banquet, banquets, saved.content, content)
        if after[:1] == before[:1] or (after and after[0] in before):
            continue
        if after:
            was = before[0] if before else None
            yield _follow_event(banquet, was, after[0], saved, content, banquet.catalog or catalog())
        else:
            yield FollowedBanquet(banquet.as_cancelled(), (cancellation_in_words(banquet),))


def second_event_of_a_banquet(banquets: Sequence[Banquet], saved: SavedPlan, content: VersionContent) -> Blocked | None:
    for banquet in banquets:
        before, after = _events_before_and_after(banquet, banquets, saved.content, content)
        if len(after) > max(1, len(before)):
            name, say = banquet.arrangement.name, banquet.arrangement.language.say
            message = say(f"宴会“{name}”在行程里会出现两次。", f'The banquet "{name}" would be in the trip twice.')
            fix = say("只留一次；另一场请另起名称。", "Keep one, or give the other a name of its own.")
            ways = [_way_to_keep_only(kept, after, content, banquet) for kept in after]
            return Blocked([Finding(code="banquet_twice", message=message, fix=fix)], ways)
    return None


def cancellation_in_words(banquet: Banquet) -> str:
    name = banquet.arrangement.name
    return banquet.arrangement.language.say(
        f"宴会“{name}”取消。如已向场地预订，请自行通知对方。",
        f'The banquet "{name}" is cancelled. If you have booked it, tell the venue yourself.',
    )


def _events_before_and_after(
    banquet: Banquet, banquets: Sequence[Banquet], old: VersionContent, new: VersionContent
) -> tuple[list[Event], list[Event]]:
    """A cancelled trip has none. An event that was there before, and was not the banquet's, does not become so."""
    old_events, new_events = (() if c.cancelled else c.basis.grounded.events or () for c in (old, new))
    before = events_of_banquet(banquet, banquets, old_events, ZoneInfo(old.plan.timezone))
    candidates = [event for event in new_events if event in before or event not in old_events]
    after = events_of_banquet(banquet, banquets, candidates, ZoneInfo(new.plan.timezone), before)
    return before, after


def _way_to_keep_only(kept: Event, twice: Sequence[Event], content: VersionContent, banquet: Banquet) -> WayOut:
    pairs = zip(content.stated.events or (), content.basis.grounded.events or (), strict=True)
    events = tuple(stated for stated, grounded in pairs if grounded is kept or grounded not in twice)
    language = banquet.arrangement.language
    when = f"{language.day(kept.start.date())} {kept.start:%H:%M}"
    return WayOut(
        message=language.say(f"只留{when}的一场。", f"Keep only the one on {when}."),
        edits=(Edit(op="change_requirement", fields=Fields(events=events)),),
    )


def _follow_event(
    banquet: Banquet,
    was: Event | None,
    event: Event,
    saved: SavedPlan,
    content: VersionContent,
    catalog: CatererCatalog,
) -> FollowedBanquet:
    """The confirmation that the event stands for comes into force, at the event's time and under its name."""
    say = banquet.arrangement.language.say
    catalogs = [brief.catalog for brief in briefs_as_approved(content, saved.facts)]
    start = local_start(event, ZoneInfo(content.plan.timezone))

    def is_at_its_venue(confirmation: Confirmation) -> bool:
        if was and was.place == event.place and confirmation == banquet.confirmed:
            return True
        name = confirmation.arrangement.venue_name or ""
        return event.place in [place.place_id for catalog in catalogs for place in catalog.matches(name)]

    here = [confirmation for confirmation in reversed(banquet.confirmations) if is_at_its_venue(confirmation)]
    linked = banquet.with_event(event)
    if not here:
        zh = f"宴会“{event.name}”不在确认过的场地，确认随之撤回；请用 plan_banquet 给出场地并重新确认。"
        en = (
            f'The banquet "{event.name}" is not at the venue that was confirmed, so it is no longer confirmed. '
            "Give the venue to plan_banquet, and confirm it again."
        )
        draft = _with_draft_at(linked.with_confirmation(None), event.name, start, catalog, saved.now)
        return FollowedBanquet(draft, (say(zh, en),))
    chosen = next((c for c in here if c.arrangement.total == event.cost), here[0])
    brief, plan = rescheduled(chosen.brief, chosen.arrangement, event.name, start, catalog, saved.now)
    after = linked.with_confirmation(chosen.model_copy(update={"brief": brief, "arrangement": plan}))
    if banquet.has_an_unapproved_draft:
        after = _with_draft_at(after, event.name, start, catalog, saved.now)
    else:
        after = after.model_copy(update={"brief": _with_allergies_of(banquet, brief), "arrangement": plan})
    return FollowedBanquet(after, tuple(_lines(banquet, after, event, catalog)))


def _with_allergies_of(banquet: Banquet, brief: BanquetRequest) -> BanquetRequest:
    """Going back to an earlier menu does not undo an allergy that was declared since."""
    allergies = tuple(dict.fromkeys((*(brief.fields.allergies or ()), *(banquet.brief.fields.allergies or ()))))
    return brief.model_copy(update={"fields": brief.fields.model_copy(update={"allergies": allergies})})


def _with_draft_at(banquet: Banquet, name: str, start: datetime, catalog: CatererCatalog, now: datetime) -> Banquet:
    brief, plan = rescheduled(banquet.brief, banquet.arrangement, name, start, catalog, now)
    return banquet.model_copy(update={"brief": brief, "arrangement": plan})


def _lines(before: Banquet, after: Banquet, event: Event, catalog: CatererCatalog) -> Iterator[str]:
    assert after.confirmed
    plan = after.confirmed.arrangement
    say, name = plan.language.say, plan.name
    if before.confirmed:
        yield say(
            f"宴会“{name}”随行程更改，仍为已确认。", f'The banquet "{name}" follows the trip, and stays confirmed.'
        )
    else:
        yield say(f"宴会“{name}”恢复为已确认。", f'The banquet "{name}" is confirmed again.')
    yield from describe_banquet_changes(before.confirmations[-1].arrangement, plan)
    if event.cost != plan.total:
        counted, total = plan.format_money(event.cost or ZERO), plan.format_money(plan.total)
        yield say(
            f"行程按{counted}计，宴会合计是{total}；再调用一次 plan_banquet 即可改正。",
            f"The trip counts {counted} for it, but its total is {total}. Calling plan_banquet puts that right.",
        )
    yield from (caution.message for caution in after.cautions(catalog))
