"""A conflict in the traveller's words, with the facts behind it and the estimates that its proof rests on."""

from collections.abc import Sequence

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.day_frames import DEFAULT_DAY_END, DEFAULT_DAY_START
from tripwright.domain.brief.required_visits import RequiredVisit
from tripwright.domain.core.dates_and_times import DAY, format_clock
from tripwright.domain.planning.conflicts.minimal_conflict import ConflictSet
from tripwright.domain.planning.solve_outcome import Conflict
from tripwright.domain.request.remarks import Remark
from tripwright.domain.rules.bans import Ban
from tripwright.domain.rules.budget_and_caps import BudgetCovers, MoneyLimit
from tripwright.domain.rules.daily_limits import DailyLimit
from tripwright.domain.rules.required_stops import MustVisitRule
from tripwright.domain.rules.rule import Rule


def describe_conflict(conflict: ConflictSet, brief: Brief) -> Conflict:
    remarks = []
    for rule in conflict.members:
        message = rule.words()
        if isinstance(rule, MustVisitRule):
            message += _fact_about(rule.required, conflict.members, brief)
        remarks.append(Remark(field=rule.field, message=message))
    return Conflict(constraints=tuple(remarks), minimal=conflict.minimal, rests_on=_premises(conflict.members, brief))


def _premises(members: Sequence[Rule], brief: Brief) -> tuple[str, ...]:
    requirement, say, meal = brief.requirement, brief.language.say, brief.tariff.prices.meal
    is_money = [isinstance(rule, MoneyLimit | BudgetCovers) for rule in members]
    premises = []
    if any(is_money) and requirement.meals and meal is not None:
        price = brief.money(meal)
        zh = f"每顿饭按人均{price}的估价计，有更便宜的已知餐馆则按其价格。"
        premises.append(say(zh, f"Meals count at an estimated {price} a head, or less at a cheaper listed place."))
    zh = "没有给出或查到的路程，时间和车费是估算的。"
    premises.append(say(zh, "Legs that were not supplied or looked up have estimated times and fares."))
    if not all(is_money):
        zh = "每处至少游览通常时长的三分之二。"
        premises.append(say(zh, "A visit lasts at least two thirds of its usual length."))
        if not (requirement.day_start and requirement.day_end):
            hours = f"{requirement.day_start or DEFAULT_DAY_START}–{requirement.day_end or DEFAULT_DAY_END}"
            premises.append(say(f"每天默认在{hours}之间活动。", f"By default, days run {hours}."))
    return tuple(premises)


def _fact_about(required: RequiredVisit, members: Sequence[Rule], brief: Brief) -> str:
    """A clause with the price, size or hours of a must-visit, whichever the conflict's other members run into."""
    if len(required.places) > 1 or any(isinstance(rule, Ban) for rule in members):
        return ""
    cost = brief.tariff.charge(required.places[0], required.stated.date or brief.requirement.start_date).amount
    if cost and any(isinstance(rule, MoneyLimit) for rule in members):
        return brief.language.say(f"，要花{brief.money(cost)}", f", which costs {brief.money(cost)}")
    for rule in members:
        if isinstance(rule, DailyLimit) and (use := rule.use_by_a_must_visit(required)):
            return use
    return _hours_of(required, brief)


def _hours_of(required: RequiredVisit, brief: Brief) -> str:
    language, dates = brief.language, [required.stated.date] if required.stated.date else brief.requirement.dates
    windows = {day: brief.windows(required.places[0], day) for day in dates}
    if closed := language.join((language.day(day) for day, known in windows.items() if known == ()), 3):
        return language.say(f"，{closed}不开放", f", closed on {closed}")
    limited = (w for known in windows.values() for w in known or () if w.close - w.open < DAY)
    hours = language.join((f"{format_clock(w.open)}–{format_clock(w.close)}" for w in limited), 2)
    return language.say(f"，{hours}开放", f", open {hours}") if hours else ""
