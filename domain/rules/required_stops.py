"""The rules that put stops into a plan: must-visits and their order, a meal at a place, an event, any sight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.build_day import meal_name
from tripwright.domain.brief.day_frames import FixedEvent
from tripwright.domain.brief.required_visits import RequiredVisit
from tripwright.domain.core.dates_and_times import local
from tripwright.domain.plans.plan import Plan
from tripwright.domain.request.field_types import MealWish
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.rules.relaxation import RelaxationStep, replace_entry
from tripwright.domain.rules.rule import Rule, Sacrifice

_TIMES_OF_A_VISIT = ("earliest", "latest", "at", "until", "minutes")
_SUN_TIMES = {
    "sunrise": ("日出时", "at sunrise"),
    "sunset": ("日落时", "at sunset"),
    "after_dark": ("天黑以后", "after dark"),
}


@dataclass(frozen=True, eq=False)
class MustVisitRule(Rule):
    index: int
    required: RequiredVisit

    field = "must_visit"

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        for index, required in enumerate(brief.required_visits):
            yield cls(brief, index, required)

    @property
    def id(self) -> str:
        return f"{self.field}[{self.index}]"

    @property
    def sacrifice(self) -> Sacrifice:
        return Sacrifice.A_VISITS_CONDITIONS if self.conditions() else Sacrifice.A_PLACE

    def conditions(self) -> str:
        """Its date, times and length in brackets, or nothing if it has none."""
        stated, language = self.required.stated, self.brief.language
        parts = []
        if stated.date:
            parts.append(language.day(stated.date))
        if stated.earliest:
            parts.append(language.say(f"{stated.earliest}以后开始", f"starting from {stated.earliest}"))
        if stated.latest:
            parts.append(language.say(f"{stated.latest}以前开始", f"starting by {stated.latest}"))
        if stated.at:
            parts.append(language.say(*_SUN_TIMES[stated.at]))
        if stated.until:
            parts.append(language.say(f"待到{stated.until}", f"staying until {stated.until}"))
        if stated.minutes:
            parts.append(language.duration(stated.minutes))
        return language.say(f"（{'，'.join(parts)}）", f" ({', '.join(parts)})") if parts else ""

    def words(self) -> str:
        what = self.required.label + self.conditions()
        return self.brief.language.say(f"必去{what}", f"visiting {what}")

    def drop(self, requirement: Requirement) -> Requirement:
        """Its order's rule may have changed the entry already, so an equal one without `after` is it too."""
        stated, visits = self.required.stated, list(requirement.must_visit or ())
        unordered = stated.model_copy(update={"after": None})
        entry = next((v for v in visits if v is stated), None) or next((v for v in visits if v == unordered), stated)
        return replace_entry("must_visit", entry)(requirement)

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        """At any hour, then on any day too, then not at all."""
        say, label, stated = self.brief.language.say, self.required.label, self.required.stated
        looser, steps = stated, []
        if any(getattr(stated, part) for part in _TIMES_OF_A_VISIT):
            looser = looser.model_copy(update=dict.fromkeys(_TIMES_OF_A_VISIT))
            message = say(f"{label}不限钟点和时长。", f"Visit {label} at any hour, for any length.")
            steps.append(RelaxationStep(message, replace_entry("must_visit", stated, looser)))
        if stated.date:
            looser = looser.model_copy(update={"date": None})
            message = say(f"{label}不限哪一天。", f"Visit {label} on any day.")
            steps.append(RelaxationStep(message, replace_entry("must_visit", stated, looser)))
        return [*steps, RelaxationStep(say(f"不再必去{label}。", f"Give up {label} as a must."), self.drop)]


@dataclass(frozen=True, eq=False)
class VisitOrder(Rule):
    """The place that a must-visit comes after is visited too, and earlier."""

    index: int
    first: RequiredVisit
    second: RequiredVisit

    field = "must_visit"
    sacrifice = Sacrifice.A_VISITS_CONDITIONS

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        for index, required in enumerate(brief.required_visits):
            if required.after:
                yield cls(brief, index, required.after, required)

    @property
    def id(self) -> str:
        return f"{self.field}[{self.index}].after"

    def words(self) -> str:
        first, second = self.first.label, self.second.label
        return self.brief.language.say(f"先去{first}，再去{second}", f"visiting {first} before {second}")

    def drop(self, requirement: Requirement) -> Requirement:
        """The must-visit's own rule may have changed the entry already, so it is found by its two names."""
        names = self.second.stated.label, self.second.stated.after
        visits = (
            visit.model_copy(update={"after": None}) if (visit.label, visit.after) == names else visit
            for visit in requirement.must_visit or ()
        )
        return requirement.model_copy(update={"must_visit": tuple(visits)})

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        first, second = self.first.label, self.second.label
        message = self.brief.language.say(
            f"{second}不必排在{first}之后。", f"Let {second} come without {first} before it."
        )
        return [RelaxationStep(message, self.drop)]


@dataclass(frozen=True, eq=False)
class MealAtAPlace(Rule):
    index: int
    wish: MealWish
    visits: Sequence[RequiredVisit]

    field = "meal_wishes"
    sacrifice = Sacrifice.A_PLACE

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        for index, wish in enumerate(brief.requirement.meal_wishes or ()):
            if wish.place:
                yield cls(brief, index, wish, brief.required_meals[index])

    @property
    def id(self) -> str:
        return f"{self.field}[{self.index}]"

    def words(self) -> str:
        language, wish, name = self.brief.language, self.wish, self.visits[0].label
        meal = meal_name(wish.meal, language) if wish.meal else language.say("一顿饭", "a meal")
        if wish.date:
            return language.say(
                f"{language.day(wish.date)}在{name}吃{meal}", f"{meal} at {name} on {language.day(wish.date)}"
            )
        if wish.every_day:
            return language.say(f"每天在{name}吃{meal}", f"{meal} at {name} every day")
        return language.say(f"在{name}吃{meal}", f"{meal} at {name}")

    def drop(self, requirement: Requirement) -> Requirement:
        return replace_entry(self.field, self.wish)(requirement)

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        """Once, at any meal of any day, then not at all."""
        say, wish, name = self.brief.language.say, self.wish, self.visits[0].label
        steps = [RelaxationStep(say(f"不再必须去{name}。", f"Give up the meal at {name}."), self.drop)]
        if wish.date or wish.meal or wish.every_day:
            message = say(f"{name}不限哪一顿。", f"Eat at {name} once, at any meal.")
            steps.insert(0, RelaxationStep(message, replace_entry(self.field, wish, MealWish(place=wish.place))))
        return steps


@dataclass(frozen=True, eq=False)
class EventRule(Rule):
    index: int
    event: FixedEvent

    field = "events"
    sacrifice = Sacrifice.AN_EVENT

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        for index, event in enumerate(brief.events):
            yield cls(brief, index, event)

    @property
    def id(self) -> str:
        return f"{self.field}[{self.index}]"

    def words(self) -> str:
        language, name = self.brief.language, self.event.name
        start, end = local(self.event.start, self.brief.zone), local(self.event.end, self.brief.zone)
        when = f"{language.day(start.date())} {start:%H:%M}–{end:%H:%M}"
        return language.say(f"{name}，{when}", f"{name}, {when}")

    def drop(self, requirement: Requirement) -> Requirement:
        return replace_entry(self.field, self.event.stated)(requirement)

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        name = self.event.name
        return [RelaxationStep(self.brief.language.say(f"不参加{name}。", f"Skip {name}."), self.drop)]


class Sightseeing(Rule):
    """A plan has at least one sight or event, unless the request turns sightseeing off."""

    field = "sightseeing"
    sacrifice = Sacrifice.ALL_SIGHTSEEING

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        if brief.requirement.sightseeing is not False:
            yield cls(brief)

    def words(self) -> str:
        return self.brief.language.say("至少游览一处景点", "seeing at least one sight")

    def drop(self, requirement: Requirement) -> Requirement:
        return requirement.model_copy(update={"sightseeing": False})

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        return [RelaxationStep(self.brief.language.say("不安排观光。", "Plan no sightseeing."), self.drop)]
