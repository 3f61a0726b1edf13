"""A plan and its locks, as results show them."""

from collections.abc import Collection
from datetime import date
from typing import Self

from tripwright.domain.bookings.to_book import StillToBook
from tripwright.domain.brief.locks_and_history import FixedParts
from tripwright.domain.changes.change_summary import Changes, field_changes
from tripwright.domain.changes.changed_facts import changed_facts_in
from tripwright.domain.changes.find_in_plan import day_on
from tripwright.domain.changes.locks import mark_locked
from tripwright.domain.changes.newer_facts import broken_since_saved
from tripwright.domain.changes.version_facts import brief_as_approved
from tripwright.domain.changes.weather_impact import exposed_in
from tripwright.domain.core.base_model import Json
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.plans.plan import Plan
from tripwright.domain.plans.source_credits import credits_for_scores, credits_of
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.trip.trip import Locks, Trip
from tripwright.domain.weather.outlook import weather_warning
from tripwright.domain.wishes.report import wish_results
from tripwright.server.app import Call
from tripwright.server.services.find_plan import NamedPlan, find_plan
from tripwright.server.services.load import (
    load_locks,
    load_saved,
    load_trip,
)
from tripwright.server.services.result_size import Result, is_small_enough, largest_that_fits
from tripwright.server.services.still_to_book import load_still_to_book, still_to_book_in

_MOST_UNPRICED_NAMES = 12
_LAST_UNPRICED_NAMES = 4
_MOST_TO_BOOK_ON_OTHER_DAYS = 16


class PlanView(Plan):
    trip_id: str
    plan_id: str
    version: int | None
    more_dates: tuple[Date, ...]
    attribution: tuple[str, ...] = ()

    @classmethod
    def of(cls, plan: Plan, trip_id: str, plan_id: str, fixed_parts: FixedParts, **more: object) -> Self:
        names = {"trip_id": trip_id, "plan_id": plan_id, "version": None, "more_dates": ()}
        return cls.model_validate(
            dict(plan)
            | names
            | {"stages": (), "days": mark_locked(plan.days, fixed_parts), "attribution": credits_of(plan.days)}
            | more
        )

    def with_booking_and_tips(self, to_book: StillToBook) -> Self:
        places = (to_book.places.place_of(item) for day in self.days for item in day.items)
        return self.model_copy(
            update={
                "attribution": (*self.attribution, *credits_for_scores(places)),
                "days": to_book.places.with_tips_and_local_names(self.days, [day.date for day in self.days]),
                "warnings": to_book.with_todays_warnings(self.warnings),
                "to_book": to_book.reservations,
            }
        )

    def only(self, dates: Collection[date]) -> Self:
        """Those days, with the warnings that are about them or about the whole trip, and the most urgent to book."""
        of_other_days = [each for each in self.to_book if each.date not in dates]
        cut = of_other_days[_MOST_TO_BOOK_ON_OTHER_DAYS:]
        unpriced = self.cost.unpriced
        if (unnamed := len(unpriced) - _MOST_UNPRICED_NAMES) > 1:
            unpriced = (
                *unpriced[: _MOST_UNPRICED_NAMES - _LAST_UNPRICED_NAMES],
                f"… (+{unnamed})",
                *unpriced[-_LAST_UNPRICED_NAMES:],
            )
        return self.model_copy(
            update={
                "days": tuple(day for day in self.days if day.date in dates),
                "cost": self.cost.model_copy(update={"unpriced": unpriced}),
                "warnings": tuple(w for w in self.warnings if w.date is None or w.date in dates),
                "to_book": tuple(each for each in self.to_book if each not in cut),
                "more_dates": (*(day.date for day in self.days if day.date not in dates), *self.more_dates),
            }
        )

    def without_tips(self) -> Self:
        days = (
            day.model_copy(update={"items": tuple(item.model_copy(update={"tip": None}) for item in day.items)})
            for day in self.days
        )
        return self.model_copy(update={"days": tuple(days)})

    def first_days(self, count: int) -> Self:
        return self.only([day.date for day in self.days[:count]])


class PlanResult(PlanView, Result):
    cancelled: bool = False
    diff: Changes | None = None

    def for_a_host(self) -> Json:
        """Most plans fit whole, and are then serialised only once."""
        data = self.first_days(len(self.days)).to_json()
        return data if is_small_enough(data) else super().for_a_host()

    def fitted(self) -> Self:
        result = largest_that_fits(self.first_days, len(self.days))
        if not (diff := self.diff) or result.fits:
            return result
        return largest_that_fits(lambda count: result.model_copy(update={"diff": diff.first(count)}), most=300)


async def read_plan(
    call: Call, trip_id: str, plan_id: str | None, day: date | None = None, compare_to: str | None = None
) -> PlanResult:
    async with call.app.store.reading() as transaction:
        trip = await load_trip(transaction, trip_id)
        found = await find_plan(transaction, trip, plan_id)
        fixed_parts = await load_locks(transaction, trip)
        other = await find_plan(transaction, trip, compare_to) if compare_to else None
        saved = None
        if found.content and trip.version:
            saved = await load_saved(transaction, trip, call.app, also=[found.content])
            to_book = still_to_book_in(found.content, saved.facts, saved.now)
        else:
            to_book = await load_still_to_book(transaction, trip, found, call.app)
    more: dict[str, object] = {"next": _next_step(found, trip), "version": found.version}
    if (content := found.content) and saved:
        wet = (weather_warning(stop, content.language) for stop in exposed_in(content, saved))
        facts = saved.facts
        broken = broken_since_saved(content, facts, saved.now)
        warnings = (*broken, *wet, *changed_facts_in(content, facts), *found.plan.warnings)
        if broken and found.version == trip.version:
            more["next"] = "Newer facts break this plan: show the first warnings, and preview the edit in their fix."
        more |= {"warnings": warnings, "cancelled": content.cancelled}
        if not (found.plan.has_judged_wishes or found.plan.stages):
            more["wishes"] = wish_results(found.plan.days, RuleSet(brief_as_approved(content, saved.facts_of(content))))
    if other:
        contents = (other.content.stated, found.content.stated) if other.content and found.content else None
        diff = Changes.of(
            other.plan, found.plan, by_id=bool(contents), requirement=field_changes(*contents) if contents else ()
        )
        more["diff"] = diff.on(day) if day else diff
    result = PlanResult.of(found.plan, trip.trip_id, found.plan_id, fixed_parts, **more).with_booking_and_tips(to_book)
    if result.cancelled:
        result = result.model_copy(update={"warnings": (), "to_book": ()})
    if day:
        on_the_day = tuple(each for each in result.to_book if each.date == day)
        return result.only([day_on(result.days, day).date]).model_copy(update={"more_dates": (), "to_book": on_the_day})
    return result


def _next_step(found: NamedPlan, trip: Trip) -> str:
    if found.is_outdated:
        return "The trip has changed since this was planned; call solve_itinerary for a current plan."
    if found.content and found.content.cancelled and found.version:
        return "The trip is cancelled in this version; a revert edit takes it up again."
    if found.version and found.version != trip.version:
        return f"This is not the saved plan, which is version {trip.version}; a revert edit brings it back."
    return "Show this to the traveller, with its warnings, wishes and to_book; fetch any more_dates by date."


class LocksView(Locks):
    item_ids: tuple[str, ...]
    dates: tuple[Date, ...]
