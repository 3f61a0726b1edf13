"""What stands against an edit before any search: a lock, a fixed event, the nap, or a sight that is planned already."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.locks_and_history import FixedParts, Pin
from tripwright.domain.changes.concessions import Concession, Objection, objections_from_locks
from tripwright.domain.changes.edit_intent import EditIntent
from tripwright.domain.changes.edits import Edit
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Day, Item, minutes_of
from tripwright.domain.rules.bans import Seen
from tripwright.domain.rules.nap_and_indoors import DailyNap
from tripwright.domain.rules.relaxation import replace_entry, set_parts


def objections_to(intent: EditIntent, days: Sequence[Day], brief: Brief) -> list[Objection]:
    fixed = brief.fixed_parts
    changed = [pin for pin in fixed.pins if pin.item.item_id in intent.changed or _has_no_place_left(pin, brief)]
    locked_days = (
        day
        for day in fixed.days
        if day.date in intent.touched or any(_has_no_place_left(pin, brief) for pin in Pin.all_of(day))
    )
    locks = FixedParts(tuple(changed), tuple(locked_days))
    return [
        *objections_from_locks(locks, brief.language),
        *_from_events_and_arrival(intent, brief),
        *_from_the_nap(intent, brief),
        *_from_repeats(intent, days, brief),
    ]


def _has_no_place_left(pin: Pin, brief: Brief) -> bool:
    """Whether its day has left the trip or now starts or ends somewhere else, or its place is shut or seen."""
    if not (frame := brief.frame_on(pin.date)):
        return True
    if pin.item.is_visit_or_restaurant:
        return pin.item not in brief.fixed_parts.history and is_said_to_be_closed_or_seen(pin.item, pin.date, brief)
    end = {"first": frame.first, "last": frame.last}.get(pin.position)
    return end is not None and end.place_id != pin.item.place_id and pin.item not in brief.fixed_parts.history


def is_said_to_be_closed_or_seen(item: Item, day: date, brief: Brief) -> bool:
    if not (place := brief.place(item.place_id)):
        return False
    return brief.is_said_to_be_closed(place, day) or any(rule.bans(place) for rule in Seen.compile(brief))


def _from_events_and_arrival(intent: EditIntent, brief: Brief) -> Iterator[Objection]:
    """An event and the arrival are the requirement's, and move only with it."""
    say, zone = brief.language.say, brief.zone
    for item_id, was in intent.changed.items():
        item, now = was.item, intent.pins.get(item_id)
        arrival = brief.frames[0].arrival
        if item.kind == "arrival" and now and arrival and arrival.time != instant(now.item.start, zone):
            message = say(f"改为{now.item.start:%H:%M}到达。", f"Arrive at {now.item.start:%H:%M} instead.")
            yield Objection(
                _fixed("arrival_buffer", was, brief), Concession(message, (), set_parts("arrival", time=now.item.start))
            )
        if item.kind != "event":
            continue
        for event in brief.requirement.events or ():
            span = instant(event.start, zone), instant(event.end, zone)
            if (event.name, *span) != (item.name, instant(item.start, zone), instant(item.end, zone)):
                continue
            instead = [event.model_copy(update={"start": now.item.start, "end": now.item.end})] if now else []
            zh, en = (
                (f"更改{event.name}的时间。", f"Change the time of {event.name}.")
                if now
                else (f"不参加{event.name}。", f"Skip {event.name}.")
            )
            yield Objection(
                _fixed("missed_event", was, brief),
                Concession(say(zh, en), (), replace_entry("events", event, *instead)),
            )


def _from_the_nap(intent: EditIntent, brief: Brief) -> Iterator[Objection]:
    """The nap is the same on every day, so one that is removed or moved far takes the requirement with it."""
    say = brief.language.say

    def is_the_nap(item: Item, rule: DailyNap) -> bool:
        frame, place = brief.frame_on(item.start.date()), brief.place(item.place_id)
        span = instant(item.start, brief.zone), instant(item.end, brief.zone)
        return bool(frame and place and item.kind == "rest" and rule.is_kept_by(*span, frame))

    for rule in DailyNap.compile(brief):
        for item_id, was in intent.changed.items():
            now = intent.pins.get(item_id)
            if not is_the_nap(was.item, rule) or (now and is_the_nap(now.item, rule)):
                continue
            if was.item in brief.fixed_parts.history:
                continue
            concession = Concession(say("不再固定午睡。", "Give up the daily nap."), (), rule.drop)
            if now:
                start, minutes = f"{now.item.start:%H:%M}", min(rule.nap.minutes, minutes_of(now.item, brief.zone))
                message = say(f"每天的午睡改到{start}。", f"Nap at {start} every day.")
                concession = Concession(message, (), set_parts("nap", start=start, minutes=minutes))
            yield Objection(_fixed("missing_nap", was, brief), concession)


def _fixed(code: str, pin: Pin, brief: Brief) -> Finding:
    say, item = brief.language.say, pin.item
    return Finding(
        code=code,
        message=say(
            f"{item.name}按要求定在{item.start:%H:%M}。", f"The requirement fixes {item.name} at {item.start:%H:%M}."
        ),
        date=pin.date,
        item_id=item.item_id,
        place=item.name,
        amount=Decimal(1),
        unit="stops",
        fix=say("同时更改要求。", "Change the requirement with it."),
    )


def _from_repeats(intent: EditIntent, days: Sequence[Day], brief: Brief) -> Iterator[Objection]:
    """A visit that is past stays as it was, and does not stand against going again."""
    language, history = brief.language, brief.fixed_parts.history
    visits = [pin for day in days for pin in Pin.all_of(day) if pin.item.kind == "visit" and pin.item not in history]
    for key, visit in intent.required.items():
        for day, item, _ in visits:
            if key != item.place_id or visit.date is None or item.item_id in intent.removed:
                continue
            moved = intent.required.get(item.item_id)
            if not moved or moved.date != visit.date:
                name, there, here = item.name, language.day(day), language.day(visit.date)
                finding = Finding(
                    code="duplicate_visit",
                    message=language.say(f"{there}已经安排了{name}。", f"{name} is already planned on {there}."),
                    date=day,
                    item_id=item.item_id,
                    place=name,
                    amount=Decimal(1),
                    unit="stops",
                    fix=language.say("改用 move；要再去一次，请加 again。", "Move it instead, or add it with again."),
                )
                move = Edit(op="move", item_id=item.item_id, date=visit.date, start=visit.earliest)
                yield Objection(
                    finding, Concession(language.say(f"把{name}改到{here}。", f"Move {name} to {here}."), (move,))
                )
