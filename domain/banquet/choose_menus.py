"""A thrifty and a generous menu for each kind of table, or the reason why there is none."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from tripwright.domain.banquet.arrangement import MenuConflict
from tripwright.domain.banquet.banquet_fields import MenuTier
from tripwright.domain.banquet.caterer_catalog import Dish
from tripwright.domain.banquet.courses import COURSES
from tripwright.domain.banquet.menu_constraints import MenuConstraint, constraints_of
from tripwright.domain.banquet.menu_score import bonuses_of
from tripwright.domain.banquet.venue_and_assumptions import ResolvedBanquet
from tripwright.domain.core.money import format_money, to_cents
from tripwright.domain.request.remarks import Remark

_THRIFTY_PERCENT = 75


class Menus(NamedTuple):
    main: tuple[Dish, ...] = ()
    halal: tuple[Dish, ...] = ()
    """Empty unless some tables are halal and others are not."""


def menus_for(banquet: ResolvedBanquet) -> dict[MenuTier, Menus] | MenuConflict:
    """Each table gets an equal share of the budget, so tables that are not full don't pass it."""
    from tripwright.domain.banquet.menu_search import best_menu, cheapest_menu, price_of

    dishes = banquet.catalog.dishes
    budget = to_cents(banquet.food_budget) // banquet.tables
    has_both_kinds = 0 < banquet.halal_tables < banquet.tables
    kinds = [False, True] if has_both_kinds else [banquet.is_all_halal]
    cheapest_menus = []
    for constraints in (constraints_of(banquet, is_halal=is_halal) for is_halal in kinds):
        if (start := cheapest_menu(dishes, constraints)) is None:
            return _conflict(banquet, _minimal_conflict(dishes, constraints, None), None)
        cheapest_menus.append((constraints, start))
    constraints, most_expensive = max(cheapest_menus, key=lambda pair: price_of(pair[1]))
    if price_of(most_expensive) > budget:
        needed = -(-price_of(most_expensive) * banquet.tables // (100 * banquet.guests))
        return _conflict(banquet, _minimal_conflict(dishes, constraints, budget), Decimal(needed))
    bonuses = bonuses_of(banquet)
    generous, thrifty = [], []
    for constraints, start in cheapest_menus:
        full = best_menu(dishes, constraints, bonuses, aim=budget, most=budget, start=start)
        aim = max(price_of(start), price_of(full) * _THRIFTY_PERCENT // 100)
        most = max(price_of(start), price_of(full) - 1)
        generous.append(_in_serving_order(full))
        thrifty.append(_in_serving_order(best_menu(dishes, constraints, bonuses, aim=aim, most=most, start=start)))
    return {"thrifty": Menus(*thrifty), "generous": Menus(*generous)}


def _in_serving_order(menu: Sequence[Dish]) -> tuple[Dish, ...]:
    return tuple(sorted(menu, key=lambda d: (list(COURSES).index(d.course), d.vegetarian, -d.price, d.id)))


def _minimal_conflict(
    dishes: Sequence[Dish], constraints: Sequence[MenuConstraint], budget: int | None
) -> list[MenuConstraint]:
    """Drops each constraint without which there still is no menu."""
    from tripwright.domain.banquet.menu_search import cheapest_menu, price_of

    kept = list(constraints)
    for constraint in constraints:
        rest = [other for other in kept if other is not constraint]
        menu = cheapest_menu(dishes, rest)
        if menu is None or (budget is not None and price_of(menu) > budget):
            kept = rest
    return kept


def _conflict(banquet: ResolvedBanquet, constraints: Sequence[MenuConstraint], needed: Decimal | None) -> MenuConflict:
    language, currency, say = banquet.language, banquet.catalog.currency, banquet.language.say
    parts = [Remark(field=constraint.field, message=constraint.words) for constraint in reversed(constraints)]
    remedy = ""
    if needed is not None:
        given, enough = (
            format_money(a or Decimal(0), currency, language) for a in (banquet.fields.budget_per_guest, needed)
        )
        parts.insert(0, Remark(field="budget_per_guest", message=say(f"每位{given}", f"{given} a guest")))
        remedy = say(f"每位{enough}即可。", f" {enough} a guest would do.")
    elif any(constraint.courses for constraint in constraints):
        remedy = say("可以减少道数，或在目录里加菜。", " Ask for fewer dishes, or add some to the catalog.")
    listed = say("；", "; ").join(part.message for part in parts)
    message = say(f"目录里配不出同时满足这些的菜单：{listed}。", f"No menu from the catalog meets all of: {listed}.")
    return MenuConflict(message=message + remedy, demands=tuple(parts), budget_needed=needed)
