"""Which stage of a route each edit of a stop or a day is for."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from tripwright.domain.brief.brief import Brief
from tripwright.domain.changes.check_edit_words import check_is_a_place
from tripwright.domain.changes.concessions import Concession
from tripwright.domain.changes.edits import Edit
from tripwright.domain.changes.find_in_plan import no_such_day, no_such_item
from tripwright.domain.core.dates_and_times import instant, moment_on
from tripwright.domain.places.catalog import ambiguous_place
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.place import Place
from tripwright.domain.plans.findings import Finding
from tripwright.domain.plans.plan import Item, Plan

_OPS_OF_A_STAGE = frozenset(
    {"add", "remove", "move", "reorder", "replace", "retime", "replan_day", "running_late"}
    | {"lighten_day", "swap_days", "change_meal", "closed", "fill"}
)

_SAME_PLACE_METERS = 3000
_MOST_OTHER_DATES = 3


class EditsByStage:
    """Raises NotFound or AmbiguousPlace for an edit that makes no sense."""

    def __init__(self, edits: Sequence[Edit], briefs: Sequence[Brief], plans: Sequence[Plan | None]) -> None:
        """The briefs are those of the stages as they are to be. A stage that is new has no plan."""
        self._briefs, self._plans, self._language = briefs, plans, briefs[0].language
        self.of_stage: list[list[Edit]] = [[] for _ in briefs]
        self.misplaced: list[Finding] = []
        """For the stops that are asked for on a day in another city."""
        self.other_dates: list[Concession] = []
        own = [edit for edit in edits if edit.op in _OPS_OF_A_STAGE]
        for number, edit in enumerate(own):
            is_replaced = any(
                (e.op, e.item_id, e.place) == (edit.op, edit.item_id, edit.place) for e in own[number + 1 :]
            )
            is_swapped_back = edit.op == "swap_days" and own.count(edit) % 2 == 0
            if not ((is_replaced and edit.op in ("add", "move")) or is_swapped_back):
                self._take(edit)

    def _take(self, edit: Edit) -> None:
        if edit.op == "add":
            self._add(edit)
        elif edit.op in ("running_late", "fill"):
            self.of_stage[self._where_they_are(edit)].append(edit)
        elif edit.op == "lighten_day":
            self.of_stage[self._main_stage_on(edit.date)].append(edit)
        elif edit.op == "swap_days":
            self._swap(edit)
        elif edit.op in ("replan_day", "closed"):
            for stage in self._stages_on(edit.date):
                self.of_stage[stage].append(edit)
        else:
            stage, item = self._item(edit.item_id)
            if edit.op == "move" and stage not in self._stages_on(edit.date):
                self._move_out(edit, stage, item)
            elif edit.op == "replace" and stage not in (knowing := self._stages_that_know(edit.place or "")):
                self._note_misplaced(edit.place or "", None, knowing[0])
            else:
                self.of_stage[stage].append(edit)

    def _main_stage_on(self, when: date | None) -> int:
        """On a travel day, the one with more of its sights."""

        def visits(stage: int) -> int:
            days = plan.days if (plan := self._plans[stage]) else ()
            return sum(item.kind == "visit" for day in days if day.date == when for item in day.items)

        return max(self._stages_on(when), key=visits)

    def _swap(self, edit: Edit) -> None:
        assert edit.date and edit.with_date
        own, others = self._main_stage_on(edit.date), self._main_stage_on(edit.with_date)
        if own == others:
            self.of_stage[own].append(edit)
            return
        language, say = self._language, self._language.say
        here, there = (self._briefs[stage].requirement.destination for stage in (own, others))
        one, other = language.day(edit.date), language.day(edit.with_date)
        message = say(f"{one}在{here}，{other}在{there}。", f"{one} is in {here}, and {other} in {there}.")
        if here == there:
            message = say(
                f"{one}和{other}分属在{here}的两次停留。", f"{one} and {other} are in different stays in {here}."
            )
        fix = say(
            "只能对调同一次停留的两天；要改城市的先后，请改 route。", "Swap two days of one stay, or change the route."
        )
        self.misplaced.append(
            Finding(code="wrong_city", message=message, date=edit.date, amount=Decimal(1), unit="days", fix=fix)
        )
        for day, stage in ((edit.date, own), (edit.with_date, others)):
            brief = self._briefs[stage]
            of_the_stay = (other for other in brief.requirement.dates if self._main_stage_on(other) == stage)
            for instead in _nearest_first(set(of_the_stay) - {day}, day, brief)[:1]:
                a, b = language.day(day), language.day(instead)
                # The same swap once more undoes it.
                edits = (edit, Edit(op="swap_days", date=day, with_date=instead))
                self.other_dates.append(Concession(say(f"改为对调{a}和{b}。", f"Swap {a} with {b} instead."), edits))

    def _item(self, item_id: str | None) -> tuple[int, Item]:
        items = ((n, item) for n, plan in enumerate(self._plans) if plan for item in plan.all_items())
        if found := next(((stage, item) for stage, item in items if item.item_id == item_id), None):
            return found
        raise no_such_item(item_id)

    def _stages_on(self, day: date | None) -> list[int]:
        if stages := [n for n, brief in enumerate(self._briefs) if day and brief.frame_on(day)]:
            return stages
        first, last = self._briefs[0].requirement.start_date, self._briefs[-1].requirement.end_date
        raise no_such_day(day, first, last)

    def _places(self, name: str) -> dict[int, Place]:
        """By each stage that knows the name; only by those that have it exactly, if any does."""
        catalogs = {n: brief.catalog for n, brief in enumerate(self._briefs)}
        found = {n: places[0] for n, c in catalogs.items() if (places := c.to_visit_called(name))}
        return {n: place for n, place in found.items() if catalogs[n].exact_matches(name)} or found

    def _stages_that_know(self, name: str) -> list[int]:
        """The longest stay first. If none does, the one with the nearest name, which will say so."""
        nearest = (n for n, brief in enumerate(self._briefs) if brief.catalog.may_be_misspelt(name))
        if knowing := sorted(self._places(name), key=lambda n: -len(self._briefs[n].frames)):
            return knowing
        self._briefs[next(nearest, 0)].catalog.find(name)
        return [0]

    def _add(self, edit: Edit) -> None:
        name = edit.place or ""
        if not self._places(name):
            check_is_a_place(name, self._briefs[self._stages_on(edit.date)[0] if edit.date else 0].catalog)
        knowing, places = self._stages_that_know(name), self._places(name)
        stages = [stage for stage in knowing if not edit.date or stage in self._stages_on(edit.date)]
        if not stages:
            is_planned = self._visit_to(places[knowing[0]], knowing[0]) is not None
            self._note_misplaced(name, edit, knowing[0], is_planned=is_planned)
            return
        if any(meters_between(places[stages[0]], places[other]) > _SAME_PLACE_METERS for other in stages[1:]):
            choices = (f"{self._briefs[n].requirement.destination} ({places[n].place_id})" for n in stages)
            raise ambiguous_place(name, choices, self._language)
        planned = {n: item for n, place in places.items() if (item := self._visit_to(place, n))}
        stage = next((stage for stage in stages if stage in planned), stages[0])
        self.of_stage[stage].append(edit)
        for other, item in planned.items():
            if other != stage and not edit.again and meters_between(item, places[stage]) <= _SAME_PLACE_METERS:
                self.of_stage[other].append(Edit(op="remove", item_id=item.item_id))

    def _visit_to(self, place: Place, stage: int) -> Item | None:
        items = plan.all_items() if (plan := self._plans[stage]) else ()
        return next((item for item in items if item.kind == "visit" and item.place_id == place.place_id), None)

    def _move_out(self, edit: Edit, stage: int, item: Item) -> None:
        """To another stage from which the same place can be reached."""
        places = self._places(item.name) if item.is_visit_or_restaurant else {}
        near = (
            n
            for n in self._stages_on(edit.date)
            if n in places and meters_between(places[n], item) <= _SAME_PLACE_METERS
        )
        if (other := next(near, None)) is None:
            self._note_misplaced(item.name, edit, stage)
            return
        self.of_stage[stage].append(Edit(op="remove", item_id=item.item_id))
        self.of_stage[other].append(Edit(op="add", place=places[other].place_id, date=edit.date, start=edit.start))

    def _where_they_are(self, edit: Edit) -> int:
        """On a travel day: by the place, or else by whether the journey should have left."""
        stages = self._stages_on(edit.date)
        if there := [stage for stage in stages if edit.place and self._briefs[stage].catalog.matches(edit.place)]:
            return there[0]
        for stage in stages[:-1]:
            brief = self._briefs[stage]
            departure = brief.frames[-1].departure
            if (
                departure
                and instant(moment_on(brief.requirement.end_date, edit.start or ""), brief.zone) < departure.time
            ):
                return stage
        return stages[-1]

    def _note_misplaced(self, name: str, edit: Edit | None, stage: int, *, is_planned: bool = False) -> None:
        language, brief = self._language, self._briefs[stage]
        name = brief.name_of(place) if (place := brief.place(name)) else name
        city, dates = brief.requirement.destination, brief.requirement.dates
        span = " – ".join(map(language.day, dict.fromkeys((dates[0], dates[-1]))))
        finding = Finding(
            code="wrong_city",
            message=language.say(
                f"{name}在{city}，在那里的日子是{span}。", f"{name} is in {city}, where the plan is {span}."
            ),
            date=edit.date if edit else None,
            place=name,
            amount=Decimal(1),
            unit="stops",
            fix=language.say(f"改到在{city}的日子。", f"Choose a day in {city}."),
        )
        self.misplaced.append(finding)
        if edit and is_planned:
            message = language.say(f"{name}留在原来的日子。", f"Leave {name} on the day that it has.")
            self.other_dates.append(Concession(message, (edit.model_copy(update={"date": None, "start": None}),)))
        elif edit and (asked := edit.date):
            for day in _nearest_first(dates, asked, brief)[:_MOST_OTHER_DATES]:
                message = language.say(f"{name}改到{language.day(day)}。", f"Make it {language.day(day)} for {name}.")
                self.other_dates.append(Concession(message, (edit.model_copy(update={"date": day}),)))


def _nearest_first(dates: Iterable[date], asked: date, brief: Brief) -> list[date]:
    """Days of arriving or leaving come last."""
    return sorted(dates, key=lambda day: (day not in brief.whole_days, abs(day - asked)))
