"""Where the traveller left the dates to the server, a start that leaves time to book."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.core.language import Language
from tripwright.domain.places.place import Place
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark
from tripwright.domain.rules.rule_set import RuleSet

_WEEK = 7
_MOST_NAMES = 3


class OpenDates(Model):
    """A stated start that is the server's own choice, which it may make again as the request grows."""

    start: Date
    last_day: Date | None = None
    """Of the month or week that the traveller named. None if they gave no dates at all."""


class ChosenStart(NamedTuple):
    start: date
    remarks: list[Remark]


def is_free_to_move(stated: Fields) -> bool:
    """Whether nothing but the start has a date."""
    return not _has_a_date(stated.model_copy(update={"start_date": None}))


def start_with_time_to_book(briefs: Sequence[Brief], today: date, last_day: date | None) -> ChosenStart:
    """The first start with the advised notice for all that is required, and for each city's headline sights.

    It moves by whole weeks where it can, which keeps the weekdays. It gives way to `last_day`, and to any day on which
    something required would be closed.
    """
    requirement, language = briefs[0].requirement, briefs[0].language
    start = requirement.start_date
    notice = {brief.name_of(place): _notice_for(place) for brief in briefs for place in _places_to_book(brief)}
    notice |= _notice_for_holiday_trains(briefs)
    short = sorted((name for name in notice if notice[name] > (start - today).days), key=lambda name: -notice[name])
    if not short or start < today:
        return ChosenStart(start, [])
    needed = notice[short[0]] - (start - today).days
    room = (last_day - requirement.end_date).days if last_day else needed + _WEEK
    shifts = (needed + -needed % _WEEK, *range(needed, needed + _WEEK), *range(needed - 1, 0, -1))
    shift = next((days for days in shifts if days <= room and all(_stays_open(b, days) for b in briefs)), 0)
    start += timedelta(shift)
    still_short = [name for name in short if notice[name] > (start - today).days]
    return ChosenStart(start, [_remark(start, short, still_short, language)])


def _has_a_date(value: object) -> bool:
    if isinstance(value, Model):
        return any(_has_a_date(part) for _, part in value)
    return any(map(_has_a_date, value)) if isinstance(value, tuple) else isinstance(value, date)


def _notice_for(place: Place) -> int:
    """A day more where tickets go as they are released, so that the hour of their release is still to come."""
    ahead = place.book_ahead_days or 0
    opens = place.booking.opens_days if place.booking else None
    return ahead + 1 if opens is not None and opens <= ahead else ahead


def _notice_for_holiday_trains(briefs: Sequence[Brief]) -> dict[str, int]:
    brief = briefs[0]
    country, connections = brief.locale.country, brief.catalog.gazetteer.connections
    railway = connections.railway_in(country) if connections and country else None
    has_journeys = brief.requirement.origin or len(briefs) > 1
    if not (railway and has_journeys):
        return {}
    notice = max(railway.notice_for(day, country) for day in brief.requirement.dates)
    return {brief.language.say("假期火车票", "holiday trains"): notice}


def _places_to_book(brief: Brief) -> Iterator[Place]:
    """Of several that would meet a must-visit, the easiest to book."""
    for required in brief.all_required:
        if required.stated.cost is None and required.places:
            yield min(required.places, key=_notice_for)
    if brief.requirement.is_for_sights:
        rules = RuleSet(brief)
        sights = (place for place in brief.catalog.of_kind("sight") if place.is_headline and not rules.bans(place))
        yield from (place for place in sights if place.sells_out_days != 0)


def _stays_open(brief: Brief, shift: int) -> bool:
    """Whether each thing that is required is open on every day of the trip on which it was."""

    def is_open(places: Sequence[Place], day: date) -> bool:
        return any(brief.windows(place, day) != () for place in places)

    return all(
        is_open(required.places, day + timedelta(shift))
        for required in brief.all_required
        for day in brief.requirement.dates
        if is_open(required.places, day)
    )


def _remark(start: date, short: Sequence[str], still_short: Sequence[str], language: Language) -> Remark:
    day, names = language.day(start), language.join(still_short or short, _MOST_NAMES)
    zh, en = f"日期未定，按{start.year}年{day}出发安排", f"The dates were open, so it starts on {day} {start.year}"
    if still_short:
        message = language.say(f"{zh}；预约{names}仍然偏紧。", f"{en}. That is still short notice to book {names}.")
    else:
        message = language.say(f"{zh}，留出预约{names}的时间。", f"{en}, which leaves time to book {names}.")
    return Remark(field="start_date", message=message)
