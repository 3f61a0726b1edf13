"""The rules that keep places out of a plan: something to avoid or seen before, a diet, and stairs."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from tripwright.domain.brief.brief import Brief
from tripwright.domain.places.diets import suits_diet
from tripwright.domain.places.place import Place
from tripwright.domain.plans.plan import Plan
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.rules.relaxation import RelaxationStep, replace_entry
from tripwright.domain.rules.rule import Rule, Sacrifice


class Ban(Rule):
    @abstractmethod
    def bans(self, place: Place) -> bool: ...


@dataclass(frozen=True, eq=False)
class BanByAWord(Ban):
    """One entry of its field's list."""

    index: int
    word: str

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        for index, word in enumerate(getattr(brief.requirement, cls.field) or ()):
            yield cls(brief, index, word)

    @property
    def id(self) -> str:
        return f"{self.field}[{self.index}]"

    def drop(self, requirement: Requirement) -> Requirement:
        return replace_entry(self.field, self.word)(requirement)


class Avoid(BanByAWord):
    field = "avoid"
    sacrifice = Sacrifice.A_PLACE

    def bans(self, place: Place) -> bool:
        """Avoiding a sight avoids its parts too."""
        avoided = self.brief.avoided[self.word]
        return place.place_id in avoided or place.part_of in avoided

    def words(self) -> str:
        return self.brief.language.say(f"不去{self.word}", f"avoiding {self.word}")

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        message = self.brief.language.say(f"不再避开{self.word}。", f"Stop avoiding {self.word}.")
        return [RelaxationStep(message, self.drop)]


class Seen(BanByAWord):
    field = "seen"
    sacrifice = Sacrifice.A_PLACE

    @cached_property
    def _place_ids(self) -> set[str]:
        return self.brief.catalog.whole_ids(self.word)

    def bans(self, place: Place) -> bool:
        """With its parts and ceremonies."""
        return not self._place_ids.isdisjoint((place.place_id, place.part_of, place.ceremony_of))

    def words(self) -> str:
        return self.brief.language.say(f"{self.word}已经去过", f"having seen {self.word}")

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        message = self.brief.language.say(f"{self.word}可以再去。", f"Allow {self.word} again.")
        return [RelaxationStep(message, self.drop)]


class StepFree(Ban):
    field = "step_free"
    sacrifice = Sacrifice.A_DIET_OR_ACCESS

    @classmethod
    def compile(cls, brief: Brief) -> Iterator[Self]:
        if brief.requirement.step_free:
            yield cls(brief)

    def bans(self, place: Place) -> bool:
        """Only what is known to need stairs. A part needs them if its whole does."""
        return place.needs_stairs or (place.steps is None and self.brief.catalog.whole(place).needs_stairs)

    def words(self) -> str:
        return self.brief.language.say("不走台阶", "no stairs")

    def drop(self, requirement: Requirement) -> Requirement:
        return requirement.model_copy(update={"step_free": False})

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        return [RelaxationStep(self.brief.language.say("允许有台阶的地方。", "Allow places with stairs."), self.drop)]


class Diet(BanByAWord):
    field = "diet"
    sacrifice = Sacrifice.A_DIET_OR_ACCESS

    def bans(self, place: Place) -> bool:
        """A restaurant that is not known to suit the diet is ruled out."""
        return place.kind == "restaurant" and not suits_diet(place, [self.word])

    def words(self) -> str:
        return self.brief.language.say(f"饮食要求：{self.word}", f"the diet: {self.word}")

    def relaxations(self, plan: Plan) -> list[RelaxationStep]:
        message = self.brief.language.say(f"不限{self.word}。", f"Drop the diet: {self.word}.")
        return [RelaxationStep(message, self.drop)]
