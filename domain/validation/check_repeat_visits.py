"""Visiting one sight twice: a violation, or only a warning where people go back on purpose."""

from collections.abc import Iterator, Sequence

from tripwright.domain.brief.brief import Brief
from tripwright.domain.plans.findings import Finding
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.validation.checked_day import CheckedDay, CheckedStop

_WORTH_GOING_BACK_TO = frozenset({"street", "market", "old_town"})


def check_repeat_visits(days: Sequence[CheckedDay], rules: RuleSet) -> Iterator[Finding]:
    """A sight and its own parts are one place. Going back to a restaurant is no fault."""
    brief = rules.brief
    for first, again in _repeats(days, brief):
        if not _is_an_acceptable_repeat(first, again, brief):
            fix = brief.language.say("合并为一次游览。", "Make them one visit.")
            yield again.finding("duplicate_visit", _message(first, again, brief), fix, 1, "stops")


def warn_of_return_visits(days: Sequence[CheckedDay], brief: Brief) -> Iterator[Finding]:
    for first, again in _repeats(days, brief):
        if _is_an_acceptable_repeat(first, again, brief):
            fix = brief.language.say("如果不是有意再去，可以换一处。", "Replace it, unless going back is the idea.")
            yield again.finding("duplicate_visit", _message(first, again, brief), fix, 1, "stops")


def _repeats(days: Sequence[CheckedDay], brief: Brief) -> Iterator[tuple[CheckedStop, CheckedStop]]:
    """Each that was not asked for, after the earlier visit of the same name, or else the first to that sight."""
    seen: dict[str, list[CheckedStop]] = {}
    for stop in (stop for day in days for stop in day.stops):
        if stop.place and stop.item.kind == "visit" and stop.place.place_id not in brief.revisited:
            earlier = seen.setdefault(brief.catalog.whole(stop.place).place_id, [])
            if earlier:
                yield next((other for other in earlier if other.item.name == stop.item.name), earlier[0]), stop
            earlier.append(stop)


def _is_an_acceptable_repeat(first: CheckedStop, again: CheckedStop, brief: Brief) -> bool:
    """To a street or market, to another part of a free sight in the open such as a lake, or after a visit now past."""
    assert again.place
    if first.item in brief.fixed_parts.history:
        return True
    sight = brief.catalog.whole(again.place)
    if not sight.price and not _WORTH_GOING_BACK_TO.isdisjoint(sight.tags):
        return True
    return sight.price == 0 and sight.exposure == "outdoor" and first.item.name != again.item.name


def _message(first: CheckedStop, again: CheckedStop, brief: Brief) -> str:
    assert again.place
    say, when = brief.language.say, brief.language.day(first.date)
    name, other, sight = again.item.name, first.item.name, brief.name_of(brief.catalog.whole(again.place))
    if name == other:
        return say(f"{when}已经安排了{name}。", f"{name} is already planned on {when}.")
    return say(
        f"{name}是第二次去{sight}：{when}已有{other}。",
        f"{name} is a second visit to {sight}, after {other} on {when}.",
    )
