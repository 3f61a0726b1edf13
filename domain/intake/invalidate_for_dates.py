"""Clearing the fields that no longer apply once a trip's dates change."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tripwright.domain.core.base_model import Json
from tripwright.domain.core.dates_and_times import in_zone
from tripwright.domain.core.language import Language
from tripwright.domain.places.city import City
from tripwright.domain.request.defaults import with_defaults
from tripwright.domain.request.field_types import MealWish, MustVisit, RouteCity, Theme
from tripwright.domain.request.fields import DATE_FIELDS, Fields
from tripwright.domain.request.remarks import Remark


class _Invalidated(NamedTuple):
    field: str
    left: object
    """What is left of its value."""
    zh: str
    en: str
    """What was lost, in words."""


class _TripDates(NamedTuple):
    first: date
    last: date
    zone: ZoneInfo

    @classmethod
    def of(cls, stated: Fields, city: City | None, today: date) -> "_TripDates | None":
        fields, _ = with_defaults(stated, city, today)
        if fields.start_date and fields.end_date and fields.start_date <= fields.end_date:
            return cls(fields.start_date, fields.end_date, ZoneInfo(fields.timezone or "UTC"))
        return None

    def day_of(self, when: object) -> date | None:
        if isinstance(when, datetime):
            return in_zone(when, self.zone).date()
        return when if isinstance(when, date) else None

    def contains(self, when: object) -> bool:
        return (day := self.day_of(when)) is not None and self.first <= day <= self.last


def invalidate_for_new_dates(
    before: Fields, after: Fields, said: Fields, city: City | None, today: date, language: Language
) -> tuple[Fields, list[Remark]]:
    """Clear what fitted the old dates, does not fit the new ones, and was not just `said`.

    Anything else that does not fit is a contradiction, and is left to be asked about.
    """
    if all(getattr(said, field) is None for field in DATE_FIELDS) or not (old := _TripDates.of(before, city, today)):
        return after, []
    # A length alone moves the end, and a start alone takes the length along, whatever the old tickets say.
    if after.days is None and after.end_date is None:
        after = after.model_copy(update={"days": (old.last - old.first).days + 1})
    new = _TripDates.of(after, city, today)
    if new is None or new == old:
        return after, []
    invalidated = [entry for entry in _invalidated_fields(after, old, new) if getattr(said, entry.field) is None]
    left: Json = {entry.field: entry.left or None for entry in invalidated}
    notes = [
        Remark(field=field, message=language.say(f"日期变了，{zh}。", f"With the new dates, {en}."))
        for field, _, zh, en in invalidated
    ]
    return after.model_copy(update=left), notes


def _invalidated_fields(stated: Fields, old: _TripDates, new: _TripDates) -> Iterator[_Invalidated]:
    def is_lost(when: object) -> bool:
        return old.contains(when) and not new.contains(when)

    for field, transfer, was, now, zh in (
        ("arrival", stated.arrival, old.first, new.first, "到达"),
        ("departure", stated.departure, old.last, new.last, "离开"),
    ):
        if transfer and old.day_of(transfer.time) == was != now:
            rest = transfer.model_copy(update={"time": None, "cost": None}) if transfer.place else None
            yield _Invalidated(field, rest, f"原来的{zh}时间和票价作废", f"the old {field} time and fare are void")
    for field in ("must_visit", "themes", "meal_wishes"):
        wishes: tuple[MustVisit | Theme | MealWish, ...] = getattr(stated, field) or ()
        if names := [_label(wish) for wish in wishes if is_lost(wish.date)]:
            undated = tuple(wish.model_copy(update={"date": None}) if is_lost(wish.date) else wish for wish in wishes)
            zh, en = Language.ZH.join(names), Language.EN.join(names)
            yield _Invalidated(field, undated, f"{zh}不再限定哪一天", f"any day will do for {en}")
    route = stated.route or ()
    undated_route = tuple(_without_lost_dates(entry, is_lost) for entry in route)
    if names := [entry.city for entry, left in zip(route, undated_route, strict=True) if entry != left]:
        zh, en = Language.ZH.join(names), Language.EN.join(names)
        yield _Invalidated(
            "route",
            undated_route,
            f"原定在{zh}的日期或前往的班次作废",
            f"the old dates or journeys for {en} are void",
        )
    events, stays = stated.events or (), stated.lodging or ()
    if names := [event.name for event in events if is_lost(event.start)]:
        zh, en = Language.ZH.join(names), Language.EN.join(names)
        yield _Invalidated(
            "events", tuple(e for e in events if not is_lost(e.start)), f"{zh}不在行程之内", f"the trip misses {en}"
        )
    ends = {day for stay in stays for day in (stay.check_in, stay.check_out)}
    if any(map(is_lost, ends)):
        undated_stays = tuple(stay.model_copy(update={"check_in": None, "check_out": None}) for stay in stays)
        yield _Invalidated(
            "lodging", undated_stays, "原来的入住和退房日期作废", "the old check-in and check-out dates are void"
        )
    elif moved := {day for day, now in ((old.first, new.first), (old.last, new.last)) if day != now} & ends:
        open_ended = tuple(
            stay.model_copy(update={end: None for end in ("check_in", "check_out") if getattr(stay, end) in moved})
            for stay in stays
        )
        yield _Invalidated("lodging", open_ended, "住宿随之延长", "the stay is extended to match")


def _without_lost_dates(entry: RouteCity, is_lost: Callable[[object], bool]) -> RouteCity:
    journey = entry.journey
    if journey and (is_lost(journey.departure) or is_lost(journey.arrival)):
        journey = journey.model_copy(update=dict.fromkeys(("departure", "arrival", "cost")))
        journey = journey if journey.to_json() else None
    on = entry.on and (tuple(day for day in entry.on if not is_lost(day)) or None)
    return entry.model_copy(update={"on": on, "journey": journey})


def _label(wish: MustVisit | Theme | MealWish) -> str:
    if isinstance(wish, MealWish):
        return wish.place or wish.dish or wish.cuisine or str(wish.meal)
    return wish.name if isinstance(wish, Theme) else wish.label
