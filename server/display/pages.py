"""HTML, from one set of templates for both the view and the exported page. Every value is escaped."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from tripwright.domain.brief.plan_costs import expected_against_budget
from tripwright.domain.changes.change_summary import Changes
from tripwright.domain.core.language import Language
from tripwright.domain.places.legs import mode_name
from tripwright.domain.planning.score import travel_minutes
from tripwright.domain.plans.reservation_words import when_to_book
from tripwright.domain.trip.trip import StoredCandidate
from tripwright.server.display.day_map import day_map, numbers_of
from tripwright.server.display.displayed_plan import DisplayedPlan
from tripwright.server.display.map_layout import WIDTH
from tripwright.server.display.overview_map import overview_map
from tripwright.server.display.tool_names import without_tool_names


class CandidateCard(NamedTuple):
    candidate: StoredCandidate
    is_recommended: bool
    facts: dict[str, str]
    only_here: str
    """The sights that no other candidate has."""


def candidate_cards(
    candidates: Sequence[StoredCandidate], recommended: str | None, language: Language
) -> list[CandidateCard]:
    sights = {c.plan_id: [item.name for item in c.plan.all_items() if item.kind == "visit"] for c in candidates}
    cards = []
    for candidate in candidates:
        own = sights[candidate.plan_id]
        days = candidate.plan.days
        others = {name for plan_id, names in sights.items() if plan_id != candidate.plan_id for name in names}
        walk = language.distance(round(sum(day.walk_meters for day in days) // len(days), -2))
        road = language.duration(travel_minutes(days) // len(days))
        facts = {
            language.say("景点", "Sights"): str(len(own)),
            language.say("每天步行", "On foot a day"): walk,
            language.say("每天路上", "Travel a day"): road,
        }
        only_here = language.join((name for name in own if name not in others), 3) if others else ""
        cards.append(CandidateCard(candidate, candidate.plan_id == recommended, facts, only_here))
    return cards


class PendingPreview(NamedTuple):
    """A preview, as its approver sees it."""

    why: str
    lines: Sequence[str]
    changes: Changes
    before: DisplayedPlan | None
    after: DisplayedPlan | None
    may_decide: bool
    awaits_an_approver: bool
    needs_a_reason: bool


class Notice(NamedTuple):
    title: str
    lines: Sequence[str] = ()
    tone: str = "plain"


def render(template: str, language: Language, **values: object) -> str:
    return _environment().get_template(template).render(language=language, say=language.say, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tripwright.server.display"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "day_map": day_map,
        "overview_map": overview_map,
        "map_width": WIDTH,
        "numbers_of": numbers_of,
        "when_to_book": when_to_book,
        "mode_name": mode_name,
        "expected_against_budget": expected_against_budget,
        "change_kinds": _change_kinds,
    }
    environment.filters["without_tool_names"] = without_tool_names
    return environment


def _change_kinds(changes: Changes) -> dict[str, str]:
    kinds = ("retimed", "moved", "removed", "added")
    return {entry.item_id: kind for kind in kinds for entry in getattr(changes, kind)}
