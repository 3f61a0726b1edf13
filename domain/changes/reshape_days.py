"""A stay's days when it gets longer or shorter: its two ends keep their journeys, and whole days come or go."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from tripwright.domain.changes.version import VersionContent
from tripwright.domain.plans.plan import Day
from tripwright.domain.request.field_types import MealWish, MustVisit, Theme

_SCORE_IF_UNKNOWN, _FAME_EXPONENT = 70, 6


def shifted(day: Day, offset: timedelta) -> Day:
    items = (item.model_copy(update={"start": item.start + offset, "end": item.end + offset}) for item in day.items)
    return day.model_copy(update={"date": day.date + offset, "items": tuple(items)})


def days_on(dates: Sequence[date], content: VersionContent, fixed_dates: Collection[date]) -> Sequence[Day]:
    """Without the new days, which are yet to be planned. It is the least of the whole days that goes.

    They stay as they are if a day that is tied to its date, or is among the `fixed_dates`, would move or go.
    """
    days: list[Day | None] = list(content.plan.days)
    if len(days) < 2 or len(dates) < 2 or len(days) == len(dates):
        return content.plan.days
    tied = {*fixed_dates, *_dates_asked_for(content)}
    for day in sorted(content.plan.days[1:-1], key=lambda day: (day.date in tied, _value_of(day, content))):
        if len(days) > len(dates):
            days.remove(day)
    starts_earlier = dates[0] < content.plan.days[0].date
    position = 1 if starts_earlier else len(days) - 1
    days[position:position] = [None] * (len(dates) - len(days))
    moved = [shifted(day, when - day.date) for day, when in zip(days, dates, strict=True) if day]
    return moved if all(day in moved for day in content.plan.days if day.date in tied) else content.plan.days


def _dates_asked_for(content: VersionContent) -> set[date]:
    stated = content.stated
    dated: tuple[MustVisit | Theme | MealWish, ...] = (
        *(stated.must_visit or ()),
        *(stated.themes or ()),
        *(stated.meal_wishes or ()),
    )
    with_an_event = (day.date for day in content.plan.days if any(item.kind == "event" for item in day.items))
    return {*(entry.date for entry in dated if entry.date), *with_an_event}


def _value_of(day: Day, content: VersionContent) -> tuple[int, float]:
    """Its must-visits, and then the fame of its sights."""
    scores = {place.place_id: place.score for place in content.basis.places}
    required = {name for visit in content.basis.grounded.must_visit or () for name in visit.any_of or (visit.place,)}
    visits = [item.place_id or "" for item in day.items if item.kind == "visit"]
    fame = sum((scores.get(place_id) or _SCORE_IF_UNKNOWN) ** _FAME_EXPONENT for place_id in visits)
    return len(required.intersection(visits)), fame
