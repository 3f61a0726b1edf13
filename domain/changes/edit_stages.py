"""Planning again the stages of a route that some edits touch, each as a trip of its own with a share of the money."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from tripwright.domain.bookings.booked_parts import with_bookings
from tripwright.domain.bookings.booking import Booking
from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import fresh_item_ids
from tripwright.domain.brief.plan_costs import cost_of
from tripwright.domain.changes.apply_edits import EditAttempt, Replanner, apply_edits
from tripwright.domain.changes.edits import Edit, change_from
from tripwright.domain.changes.reshape_days import days_on
from tripwright.domain.changes.saved_plan import SavedPlan, content_of
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.core.base_model import Json
from tripwright.domain.multi_city.city_fields import MONEY_FIELDS
from tripwright.domain.multi_city.current_facts import facts_for
from tripwright.domain.multi_city.elsewhere import left_to_others, used_by
from tripwright.domain.multi_city.fit import at_its_cheapest
from tripwright.domain.multi_city.purse import Amounts, Purse
from tripwright.domain.multi_city.route_costs import scaled
from tripwright.domain.planning.planner import Planner
from tripwright.domain.plans.day_use import DayUse
from tripwright.domain.plans.plan import Cost, Stage
from tripwright.domain.plans.renumber import with_ids
from tripwright.domain.request.fields import Fields
from tripwright.domain.route.plan_trip import plan_trip
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.validation.check_daily_limits import check_travel_days


class StageEdit(NamedTuple):
    stated: Fields
    """Its request as it is to be. So too `brief` and `bookings`."""
    brief: Brief
    bookings: tuple[Booking, ...]
    saved: SavedPlan | None
    """None for a city that is new to the route."""
    edits: Sequence[Edit]
    takes_new_facts: bool = False
    is_asked_for: bool = False
    """It goes to the replanner even with no edit."""

    @property
    def is_touched(self) -> bool:
        return not self.saved or bool(
            self.edits
            or self.is_asked_for
            or self.takes_new_facts
            or change_from(self.saved.content.stated, self.stated)
        )


class StageAttempt(NamedTuple):
    """What one stage was asked, so that it can be asked why it is blocked."""

    number: int
    edits: Sequence[Edit]
    saved: SavedPlan
    planner: Planner
    attempt: EditAttempt


@dataclass(frozen=True)
class EditedStages:
    contents: Sequence[VersionContent] | None
    """None if some stage can't be made valid."""
    attempts: Sequence[StageAttempt]
    failed: int | None = None


class StageEditor:
    def __init__(
        self, whole: SavedPlan, purse: Purse, planner: Planner, replanner: Replanner, *, has_new_limits: bool
    ) -> None:
        self._whole, self._purse, self._planner, self._replanner = whole, purse, planner, replanner
        self._has_new_limits = has_new_limits

    def edit(self, stages: Sequence[StageEdit], items_made: int) -> EditedStages:
        too_full = self._travel_days_over_a_new_limit(stages)
        stages = [_with_days_planned_anew(stage, too_full) for stage in stages]
        contents = {n: stage.saved.content for n, stage in enumerate(stages) if stage.saved}
        least = {n: self._least_for(stage) for n, stage in enumerate(stages) if stage.is_touched}
        attempts = list[StageAttempt]()
        for number in list(least):
            spent = [content.plan.cost for n, content in contents.items() if n not in least]
            share = self._purse.share_of(number, least, spent)
            del least[number]
            most = self._purse.left_after([*spent, *least.values()])
            others = [
                content.plan
                for n, content in contents.items()
                if n != number and (n not in least or self._keeps_its_dates(stages[n]))
            ]
            catalogs = [stage.brief.catalog for stage in stages]
            used = used_by([plan] for plan in others) | self._half_of_each_limit(too_full, number, stages)
            planner = replace(
                self._planner, elsewhere=replace(left_to_others(catalogs[number], catalogs, others, ()), used=used)
            )
            content, attempt = self._edited(number, stages[number], share, planner, items_made)
            if content is None and most != share:
                content, attempt = self._edited(number, stages[number], most, planner, items_made)
            if attempt:
                attempts.append(attempt)
            if content is None:
                return EditedStages(None, attempts, number)
            contents[number], items_made = _as_a_stage(content, stages[number]), max(items_made, content.items_made)
        return EditedStages([contents[number] for number in range(len(stages))], attempts)

    def _travel_days_over_a_new_limit(self, stages: Sequence[StageEdit]) -> set[date]:
        """Each city's part may keep the limit by itself, and so would not be repaired."""
        kept = [
            Stage(stated=s.stated, plan=s.saved.content.plan) for s in stages if s.saved and self._keeps_its_dates(s)
        ]
        return {violation.date for violation in check_travel_days(kept, RuleSet(stages[0].brief)) if violation.date}

    @staticmethod
    def _half_of_each_limit(days: set[date], number: int, stages: Sequence[StageEdit]) -> dict[date, DayUse]:
        """What a stage leaves to the next, on a day that both plan anew."""
        own, later = stages[number].brief.requirement, stages[number + 1 :]
        half = DayUse((own.max_walk_meters or 0) // 2, (own.max_activity_minutes or 0) // 2)
        return {own.end_date: half} if later and own.end_date in days else {}

    @staticmethod
    def _keeps_its_dates(stage: StageEdit) -> bool:
        was = stage.saved.content.stated if stage.saved else None
        return was is not None and (was.arrival, was.departure) == (stage.stated.arrival, stage.stated.departure)

    def _least_for(self, stage: StageEdit) -> Cost:
        """What it would cost at its present level, unless the limits change."""
        if self._has_new_limits or not stage.saved:
            return cost_of(
                (), at_its_cheapest(stage.brief, facts_for(stage.stated, self._whole.facts).offers, self._planner.today)
            )
        was, now = stage.saved.content.plan, stage.brief.requirement
        nights = Decimal(max(1, now.days - 1)) / max(1, len(was.days) - 1)
        return scaled(was.cost, nights * now.travelers / was.travelers)

    def _edited(
        self, number: int, stage: StageEdit, amounts: Amounts, planner: Planner, items_made: int
    ) -> tuple[VersionContent | None, StageAttempt | None]:
        money = self._purse.fields_for(amounts) if amounts else {}
        if not stage.saved:
            return self._planned_anew(stage, amounts, planner, items_made), None
        start = _with_money(stage.saved.content, {} if self._has_new_limits else money)
        changes = change_from(start.stated, stage.stated.model_copy(update=money))
        if stage.takes_new_facts and not changes:
            changes = [Edit(op="change_requirement", fields=Fields())]
        fixed = {pin.date for pin in stage.saved.fixed_parts.every_pin} | {i.start.date() for i in start.past_items}
        plan = start.plan.model_copy(update={"days": tuple(days_on(stage.brief.requirement.dates, start, fixed))})
        start = start.model_copy(update={"plan": plan, "bookings": stage.bookings, "items_made": items_made})
        saved, edits = stage.saved.for_a_stage(start, stage.saved.locks), [*changes, *stage.edits]
        attempt = apply_edits(edits, saved, planner, self._replanner, try_other_journeys=True)
        return attempt.content, StageAttempt(number, edits, saved, planner, attempt)

    def _planned_anew(
        self, stage: StageEdit, amounts: Amounts, planner: Planner, items_made: int
    ) -> VersionContent | None:
        facts, style = facts_for(stage.stated, self._whole.facts), self._whole.content.style
        brief = self._purse.limited(stage.brief, amounts)
        if not (candidates := plan_trip(brief, [style], "normal", planner, (), facts.risks, facts.offers).candidates):
            return None
        plan = with_ids(candidates[0].plan, fresh_item_ids(items_made))
        brief = stage.brief.as_planned_in(plan)
        return content_of(with_bookings(plan, stage.bookings, brief), stage.stated, brief, style)


def _with_days_planned_anew(stage: StageEdit, days: set[date]) -> StageEdit:
    own = (day for day in stage.brief.requirement.dates if day in days)
    return stage._replace(edits=[*stage.edits, *(Edit(op="replan_day", date=day) for day in own)])


def _with_money(content: VersionContent, money: Json) -> VersionContent:
    basis = content.basis.model_copy(update={"grounded": content.basis.grounded.model_copy(update=money)})
    return content.model_copy(update={"stated": content.stated.model_copy(update=money), "basis": basis})


def _as_a_stage(content: VersionContent, stage: StageEdit) -> VersionContent:
    """With no share of the money, since that changes with every other stage."""
    return _with_money(content, dict.fromkeys(MONEY_FIELDS)).model_copy(update={"stated": stage.stated})
