"""Which of a trip's events are a given banquet's."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from tripwright.domain.banquet.stored_banquet import Banquet
from tripwright.domain.core.dates_and_times import in_zone
from tripwright.domain.request.field_types import Event


def local_start(event: Event, zone: ZoneInfo) -> datetime:
    return in_zone(event.start, zone).replace(tzinfo=None)


def events_of_banquet(
    banquet: Banquet, banquets: Sequence[Banquet], events: Sequence[Event], zone: ZoneInfo, before: Sequence[Event] = ()
) -> list[Event]:
    """Those with a name that it has had, and the time or the cost that went with it.

    With none such, an event that replaces one of `before` is it if it keeps the name, or the place and the time or
    cost. An event that another of the trip's `banquets` has at present is never this one's.
    """

    def key(event: Event) -> tuple[str, datetime]:
        return event.name, local_start(event, zone)

    def has_had(event: Event) -> bool:
        return any(key(own) == key(event) or (own.name, own.cost) == (event.name, event.cost) for own in banquet.events)

    def keeps_the_place(event: Event, old: Event) -> bool:
        return event.place == old.place and (key(event)[1] == key(old)[1] or event.cost == old.cost)

    others = (other for other in banquets if other.banquet_id != banquet.banquet_id and not other.is_cancelled)
    taken = {key(other.events[-1]) for other in others if other.events}
    free = [event for event in events if key(event) not in taken]
    return (
        [event for event in free if has_had(event)]
        or [event for event in free for old in before if event.name == old.name][:1]
        or [event for event in free for old in before if keeps_the_place(event, old)][:1]
    )
