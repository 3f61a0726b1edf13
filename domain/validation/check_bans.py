"""Violations by a stop at a place that is unknown, avoided, seen before, up stairs, or not known to suit the diet."""

from collections.abc import Iterator

from tripwright.domain.places.place import Place
from tripwright.domain.plans.findings import Finding
from tripwright.domain.rules.bans import Diet, Seen, StepFree
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.validation.checked_day import CheckedDay


def check_places(day: CheckedDay, rules: RuleSet) -> Iterator[Finding]:
    say = rules.brief.language.say
    fix = say("去掉或换一处。", "Remove or replace it.")
    for stop in day.stops:
        item, name = stop.item, stop.item.name
        if stop.place is None and (item.kind == "visit" or (item.kind == "meal" and item.place_id)):
            message = say(f"没有找到“{name}”。", f'No place called "{name}" is known.')
            yield stop.finding("unknown_place", message, fix, 1, "stops")
        elif stop.is_visit_or_restaurant and stop.place and rules.bans(stop.place):
            yield stop.finding("avoided_place", _why_it_is_banned(stop.place, name, rules), fix, 1, "stops")


def _why_it_is_banned(place: Place, name: str, rules: RuleSet) -> str:
    language, diets = rules.brief.language, rules.of_kind(Diet)
    if any(diet.bans(place) for diet in diets):
        words = language.join(diet.word for diet in diets)
        return language.say(
            f"不能确定{name}符合饮食要求（{words}）。", f"{name} is not known to suit the diet ({words})."
        )
    if any(rule.bans(place) for rule in rules.of_kind(StepFree)):
        return language.say(f"{name}要走台阶。", f"{name} needs stairs.")
    if any(rule.bans(place) for rule in rules.of_kind(Seen)):
        return language.say(f"{name}已经去过。", f"{name} has been seen before.")
    return language.say(f"按要求不该安排{name}。", f"{name} is ruled out by the request.")
