"""Why a headline sight, or one that the traveller wished for, is not in a plan."""

from collections.abc import Iterator

from tripwright.domain.brief.plan_costs import expected_against_budget
from tripwright.domain.core.money import ZERO, Category
from tripwright.domain.places.catalog import OUT_OF_TOWN_METERS
from tripwright.domain.places.place import Place
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.shortlist import DAY_OUTING_METERS
from tripwright.domain.planning.solve_outcome import LeftOut
from tripwright.domain.plans.plan import Plan
from tripwright.domain.rules.daily_limits import DailyLimit

Reason = tuple[str, str]
"""A code and a sentence."""

_MIDDAY = (10 * 60, 15 * 60)


def left_out_of(plan: Plan, task: Task) -> list[LeftOut]:
    """Those wished for come first, then the best known."""
    brief, catalog, named = task.brief, task.brief.catalog, task.taste.named
    planned = {catalog.whole(place).place_id for item in plan.all_items() if (place := brief.place(item.place_id))}
    pool = catalog.supplied if brief.requirement.only_supplied_places else catalog.places
    headlines = {place.place_id for place in pool.values() if place.is_headline and task.limits.sees_sights}
    missing = [catalog.places[place_id] for place_id in (headlines | named) - planned]
    missing.sort(key=lambda place: (place.place_id not in named, -(place.score or 0), place.place_id))
    left_out = []
    for place in missing:
        code, message = next(_reasons(place, planned, plan, task))
        left_out.append(LeftOut(place=brief.name_of(place), place_id=place.place_id, reason=code, message=message))
    return left_out


def _reasons(place: Place, planned: set[str], plan: Plan, task: Task) -> Iterator[Reason]:
    """Every reason that applies, the most decisive first."""
    brief, language, say = task.brief, task.brief.language, task.brief.language.say
    if task.limits.is_banned(place):
        yield "avoided", say("按要求避开。", "Ruled out by the request.")
    if place.place_id in task.taste.disliked:
        yield "disliked", say("属于不喜欢的类型。", "It is among the dislikes.")
    if place.place_id in task.taste.not_for_their_age and "grown_up" in place.tags:
        yield "not_for_children", say("不适合年幼的孩子。", "It is not for young children.")
    if task.taste.minds_the_crowds_at(place):
        yield "crowded", say("人太多。", "It is crowded.")
    if place.place_id in task.taste.too_dear:
        yield "too_dear", say("价格高于想要的消费水平。", "It is dearer than the level of spending asked for.")
    alternatives = (set(choice.place_ids) for choice in brief.catalog.choices if place.place_id in choice.place_ids)
    taken = (brief.catalog.places[place_id] for ids in alternatives for place_id in sorted(ids & planned))
    if instead := language.join(map(brief.name_of, taken)):
        yield "alternative", say(f"已安排同类的{instead}。", f"{instead} is planned instead.")
    closed = [day for day in brief.requirement.dates if brief.windows(place, day) == ()]
    closed_on = language.join(map(language.day, closed), 3)
    if len(closed) == brief.requirement.days:
        yield "closed", say(f"{closed_on}不开放。", f"Closed on {closed_on}.")
    open_on = [day for day in brief.requirement.dates if day not in closed]
    late = [day for day in open_on if task.today and brief.is_late_to_book(place, day, task.today)]
    if late and late == open_on:
        zh = "这几天的票现在多半已订不到；如果订到了，把它设为必去。"
        en = "It is usually too late to book for these dates. If you get tickets, make it a must-visit."
        yield "booking_late", say(zh, en)
    meters = round(brief.catalog.meters_from_the_centre(place), -3)
    distance = language.distance(int(meters))
    too_far = say(f"离市区{distance}，来回太费时间。", f"It is {distance} out, too far for the time there is.")
    if meters > DAY_OUTING_METERS:
        yield "too_far", too_far
    for rule in task.rules:
        if isinstance(rule, DailyLimit) and (reason := rule.reason_to_leave_out(place)):
            yield reason
    yield from _if_too_dear(place, plan, task)
    if _is_spoilt_at_midday(place, task):
        zh, en = "天气不好的时段不适合去，其余时间排不下。", "The forecast rules out some hours, and the rest are full."
        yield "weather", say(zh, en)
    if meters > OUT_OF_TOWN_METERS:
        yield "too_far", too_far
    if late_on := language.join(map(language.day, late), 3):
        zh = f"{late_on}现在多半已订不到，其他日子排不下。"
        yield "booking_late", say(zh, f"It is usually too late to book for {late_on}, and the other days are full.")
    if closed:
        yield (
            "closed",
            say(f"{closed_on}不开放，其他日子排不下。", f"Closed on {closed_on}, and the other days are full."),
        )
    if task.taste.has_a_leading_wish and not task.taste.is_liked(place):
        yield "other_wishes", say("时间给了更合心意的地方。", "Its time went to places that suit the wishes better.")
    takes = language.duration(place.usual_minutes)
    yield "no_time", say(f"要{takes}，按这个节奏排不下。", f"It takes {takes}, which does not fit at this pace.")


def _is_spoilt_at_midday(place: Place, task: Task) -> bool:
    if place.exposure == "unknown":
        return False
    middays = [(frame.at(_MIDDAY[0]), frame.at(_MIDDAY[1])) for frame in task.brief.frames]
    return any(risk.overlaps(*midday) for risk in task.risks_to(place) for midday in middays)


def _if_too_dear(place: Place, plan: Plan, task: Task) -> Iterator[Reason]:
    """A flexible budget counts too."""
    brief, requirement = task.brief, task.brief.requirement
    price = brief.tariff.charge(place, requirement.start_date).amount or ZERO
    category: Category = "tickets" if place.kind == "sight" else "meals"
    amounts_left = []
    if category in task.limits.caps:
        amounts_left.append(task.limits.caps[category] - getattr(plan.cost, category))
    if requirement.local_budget is not None and category not in (requirement.budget_excludes or ()):
        amounts_left.append(requirement.local_budget - expected_against_budget(plan.cost, requirement))
    if amounts_left and price > (least := max(ZERO, min(amounts_left))):
        costs, left = brief.money(price), brief.money(least)
        yield (
            "over_budget",
            brief.language.say(
                f"要花{costs}，预算只剩{left}。", f"It costs {costs}, and {left} of the budget is left."
            ),
        )
