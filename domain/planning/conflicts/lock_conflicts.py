"""Locks in a proof. A locked stop implies a must-visit at its time, so a clash of those is a clash of the locks."""

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.locks_and_history import NOTHING_FIXED
from tripwright.domain.plans.plan import minutes_of
from tripwright.domain.request.field_types import MustVisit
from tripwright.domain.rules.required_stops import MustVisitRule
from tripwright.domain.rules.rule import Rule
from tripwright.domain.rules.rule_set import RuleSet


class _LockedStop(MustVisitRule):
    field = "locks"

    def words(self) -> str:
        stated, label, language = self.required.stated, self.required.label, self.brief.language
        assert stated.date
        when = f"{language.day(stated.date)} {stated.earliest}"
        return language.say(f"{label}锁定在{when}", f"the lock on {label}, {when}")


def with_locks_as_must_visits(brief: Brief) -> Brief:
    must_visits = list(brief.requirement.must_visit or ())
    for day, item, _ in brief.fixed_parts.every_pin:
        if item.is_visit_or_restaurant and item.place_id in brief.catalog.places and item.start.date() == day:
            clock, minutes = f"{item.start:%H:%M}", minutes_of(item, brief.zone)
            must_visits.append(MustVisit(place=item.place_id, date=day, earliest=clock, latest=clock, minutes=minutes))
    requirement = brief.requirement.model_copy(update={"must_visit": tuple(must_visits)})
    return brief.with_fixed_parts(NOTHING_FIXED).under(requirement)


def rules_with_locks(with_locks: Brief, original: Brief) -> list[Rule]:
    """The stated rules of `with_locks`. The must-visits that it has beyond the original's are worded as locks."""
    return [
        _LockedStop(rule.brief, rule.index, rule.required)
        if isinstance(rule, MustVisitRule) and rule.index >= len(original.required_visits)
        else rule
        for rule in RuleSet(with_locks).stated()
    ]
