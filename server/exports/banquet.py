"""A banquet as a report."""

from collections.abc import Sequence

from tripwright.domain.banquet.arrangement import Arrangement, CostLine, MenuLine
from tripwright.domain.banquet.banquet_summary import choice_name, describe_banquet, slot_name, spell_value
from tripwright.domain.banquet.courses import course_name
from tripwright.domain.core.language import Language
from tripwright.server.exports.report import Report, ReportCell, ReportSection

_STATUSES = {
    "needs_clarification": ("未确认：还有问题待回答。", "Not confirmed: some questions are open."),
    "blocked": ("未确认：有问题须先解决。", "Not confirmed: something blocks it."),
    "waiting_confirmation": ("未确认：等待批准。", "Not confirmed: it is waiting for approval."),
    "confirmed": ("已确认。", "Confirmed."),
    "cancelled": ("已取消。", "Cancelled."),
}
_STATES = {"missing": "缺", "assumed": "假定", "given": "已提供"}


def banquet_report(plan: Arrangement, status: str, cautions: Sequence[str] = ()) -> Report:
    language = plan.language
    say = language.say
    obstacles = [question.message for question in plan.questions] + [blocker.message for blocker in plan.blockers]
    total: list[ReportCell] = [
        say("合计（已知部分）", "Total of what is known"),
        None,
        None,
        None,
        plan.total,
        None,
        None,
    ]
    parts = [
        ReportSection(
            say("须先解决", "To settle first"), lines=obstacles + ([plan.conflict.message] if plan.conflict else [])
        ),
        _menu(say("菜单", "Menu"), plan.menu, language),
        _menu(say("清真菜单", "Halal menu"), plan.halal_menu, language),
        _other_menu(plan),
        _costs(say("酒水", "Drinks"), plan.drinks, language),
        _costs(say("物料", "Supplies"), plan.supplies, language),
        _costs(say(f"费用（{plan.currency}）", f"Costs ({plan.currency})"), plan.costs, language, total),
        ReportSection(
            say("流程", "Run sheet"),
            say("时间,事项,特殊要求", "Time,Task,Special requests").split(","),
            [[step.time, step.task, language.join(step.requests, len(step.requests))] for step in plan.run_sheet],
        ),
        ReportSection(say("风险", "Risks"), lines=[risk.message for risk in plan.risks]),
        ReportSection(say("以往活动的备注", "Notes from past events"), lines=plan.notes),
        _slots(plan),
    ]
    source = say(f"目录版本 {plan.catalog_version}", f"Catalog version {plan.catalog_version}")
    return Report(plan.name, language, [*cautions, say(*_STATUSES[status]), *describe_banquet(plan)], parts, [source])


def _menu(title: str, menu: Sequence[MenuLine], language: Language) -> ReportSection:
    headings = language.say("类别,菜品,份数,单价,小计,来源", "Course,Dish,Servings,Unit price,Subtotal,Source")
    rows: list[list[ReportCell]] = [
        [course_name(line.course, language), line.name, line.quantity, line.unit_price, line.subtotal, line.source]
        for line in menu
    ]
    return ReportSection(title, headings.split(","), rows)


def _other_menu(plan: Arrangement) -> ReportSection:
    language = plan.language
    say = plan.language.say
    other = plan.other_menu
    if not other:
        return ReportSection("")
    changes = (
        (say("换上：", "With: "), other.adds),
        (say("换下：", "Without: "), other.drops),
        (say("清真桌换上：", "Halal tables, with: "), other.halal_adds),
        (say("清真桌换下：", "Halal tables, without: "), other.halal_drops),
    )
    lines = [words + language.join(names, len(names)) for words, names in changes if names]
    choice = choice_name(other.choice, language)
    total = plan.format_money(other.total)
    return ReportSection(
        say(f"另一份菜单（{choice}）", f"The {choice} menu"), lines=[*lines, say(f"合计{total}", f"Total {total}")]
    )


def _costs(title: str, lines: Sequence[CostLine], language: Language, *more: Sequence[ReportCell]) -> ReportSection:
    def figure(amount: ReportCell) -> ReportCell:
        return language.say("待确认", "to be confirmed") if amount is None else amount

    headings = language.say(
        "项目,数量,单位,单价,小计,价格来源,数量来源", "Item,Quantity,Unit,Unit price,Subtotal,Price from,Quantity from"
    )
    rows = [
        [
            line.name,
            figure(line.quantity),
            line.unit,
            figure(line.unit_price),
            figure(line.subtotal),
            line.source,
            line.basis,
        ]
        for line in lines
    ]
    return ReportSection(title, headings.split(","), [*rows, *more] if rows else [])


def _slots(plan: Arrangement) -> ReportSection:
    language = plan.language
    say = plan.language.say
    rows = [
        [slot_name(name, language), spell_value(slot.value, language), say(_STATES[slot.state], slot.state)]
        for name, slot in plan.slots.items()
    ]
    return ReportSection(say("要求", "What was asked for"), say("项目,内容,状态", "Slot,Value,State").split(","), rows)
