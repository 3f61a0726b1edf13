"""The expense sheet: what was or will be spent, how much of it can be claimed, and the allowances."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import get_args

from tripwright.domain.bookings.apply_to_request import COST_CATEGORIES
from tripwright.domain.bookings.booking import Booking
from tripwright.domain.bookings.hotel_bookings import check_in_and_out
from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.stays import Stay
from tripwright.domain.brief.trip_ends import name_of_way
from tripwright.domain.business.policy_stages import PolicyStage
from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import Date, dates_from, in_zone
from tripwright.domain.core.money import ZERO, Category, Money, category_name, rounded, total
from tripwright.domain.plans.plan import Cost
from tripwright.domain.travel_policy.breaches import PolicyChecker, unbooked_ends
from tripwright.domain.travel_policy.seat_classes import TicketedMode

_TOO_HIGH = "超出舱位标准，按标准舱位的票价报销。", "Above the allowed class, whose fare is what can be claimed."
_NOT_BOOKED = "尚未记下预订。", "No booking is recorded."
_NO_RULE = "政策没有规定，凭票确认。", "The policy has no rule for it: settle it from receipts."


class Expense(Model):
    date: Date
    category: Category
    name: str
    amount: Money | None
    claimable: Money | None
    """None where it can't be told."""
    over_cap: Money | None = ZERO
    reference: str | None = None
    note: str | None = None
    city: str | None = None
    """On a route: where it was spent. A journey has the city that it leads to, and the way home the last."""


class DailyAllowance(Model):
    category: Category
    rate: Money
    days: int
    travelers: int
    amount: Money


class ExpenseSheet(Model):
    currency: str
    lines: tuple[Expense, ...]
    allowances: tuple[DailyAllowance, ...]
    spent: Money
    claimable: Money
    """Of the lines. The allowances come on top."""
    over_cap: Money
    allowance: Money
    total_claim: Money
    undecided: tuple[str, ...]
    """Lines whose claimable part is not known, and so is in no total."""


def expense_sheet(stages: Sequence[PolicyStage], cost: Cost | None) -> ExpenseSheet:
    """`cost` is None for a cancelled trip, which has only its fees to claim."""
    brief = stages[-1].brief
    allowances = tuple(_allowances(stages)) if cost else ()
    lines = [line for stage in stages for line in _in_its_city(_fees(stage.brief, stage.bookings), stage, stages)]
    for stage in stages:
        lines += _in_its_city(_spent(stage) if cost else _still_booked(stage.brief, stage.bookings), stage, stages)
    if cost:
        lines.sort(key=lambda line: line.date)
        lines += _remainders(brief, cost, tuple(lines), {allowance.category for allowance in allowances})
    claimable, allowance = total(line.claimable for line in lines), total(a.amount for a in allowances)
    return ExpenseSheet(
        currency=brief.requirement.currency,
        lines=tuple(lines),
        allowances=allowances,
        spent=total(line.amount for line in lines),
        claimable=claimable,
        over_cap=total(line.over_cap for line in lines),
        allowance=allowance,
        total_claim=claimable + allowance,
        undecided=tuple(dict.fromkeys(line.name for line in lines if line.claimable is None)),
    )


def _in_its_city(lines: Iterable[Expense], stage: PolicyStage, stages: Sequence[PolicyStage]) -> Iterator[Expense]:
    city = stage.brief.requirement.destination if len(stages) > 1 else None
    return (line.model_copy(update={"city": city}) for line in lines)


def _spent(stage: PolicyStage) -> Iterator[Expense]:
    brief, bookings = stage.brief, stage.bookings
    yield from (*_way_in(stage), *_journeys(brief, bookings, stage.checker), *_events(brief, bookings))
    for stay in brief.stays.all:
        dates = stay.check_in, stay.check_out
        reference = _references(b for b in bookings if b.kind == "hotel" and check_in_and_out(b, brief) == dates)
        yield from (night.model_copy(update={"reference": reference}) for night in _nights(stay, brief, stage.checker))


def _references(bookings: Iterable[Booking]) -> str | None:
    return ", ".join(dict.fromkeys(b.reference for b in bookings if b.is_active and b.reference)) or None


def _journeys(brief: Brief, bookings: Sequence[Booking], policy_checker: PolicyChecker) -> Iterator[Expense]:
    requirement, too_high = brief.requirement, brief.language.say(*_TOO_HIGH)
    for journey in (booking for booking in bookings if booking.is_active and booking.is_a_journey):
        line = _booking_line(journey, brief)
        mode: TicketedMode = "train" if journey.kind == "train" else "flight"
        is_too_high = any(policy_checker.check_class(line.name, mode, journey.cabin, line.date))
        yield _undecided(line, too_high) if is_too_high else line
    for end in unbooked_ends(brief, bookings):
        name, fare = name_of_way(end, brief.language), brief.ends[end].fare
        line = _fully_claimable(requirement.date_of(end), "intercity", name, fare)
        line = line.model_copy(update={"note": brief.language.say(*_NOT_BOOKED)})
        yield _undecided(line, too_high) if any(policy_checker.check_planned_class(end, brief)) else line


def _way_in(stage: PolicyStage) -> Iterator[Expense]:
    if (journey := stage.unbooked_way_in) and journey.departure:
        say, name = stage.brief.language.say, f"{journey.origin} → {journey.destination}"
        line = _fully_claimable(
            journey.departure.date(), "intercity", name, None if journey.cost_typical else journey.cost
        )
        line = line.model_copy(update={"note": say(*_NOT_BOOKED)})
        yield _undecided(line, say(*_TOO_HIGH)) if any(stage.class_of_the_way_in()) else line


def _events(brief: Brief, bookings: Sequence[Booking]) -> Iterator[Expense]:
    note = brief.language.say(*_NO_RULE)
    for event in (event for event in brief.requirement.events or () if event.cost):
        day = in_zone(event.start, brief.zone).date()
        named = (b for b in bookings if b.kind == "ticket" and (b.name or b.to) == event.name)
        reference = _references(b for b in named if in_zone(b.start, brief.zone).date() == day)
        line = _fully_claimable(day, "meals" if event.meal else "tickets", event.name, event.cost)
        yield _undecided(line.model_copy(update={"reference": reference}), note)


def _still_booked(brief: Brief, bookings: Sequence[Booking]) -> Iterator[Expense]:
    note = brief.language.say("行程已取消，这项预订还没有退。", "The trip is cancelled, and this booking is not.")
    return (_undecided(_booking_line(booking, brief), note) for booking in bookings if booking.is_active)


def _booking_line(booking: Booking, brief: Brief) -> Expense:
    day, name = in_zone(booking.start, brief.zone).date(), booking.label(brief.language)
    return _fully_claimable(day, COST_CATEGORIES[booking.kind], name, booking.cost).model_copy(
        update={"reference": booking.reference}
    )


def _undecided(line: Expense, note: str) -> Expense:
    return line.model_copy(update={"claimable": None, "over_cap": None, "note": note})


def _fees(brief: Brief, bookings: Sequence[Booking]) -> Iterator[Expense]:
    for booking in (booking for booking in bookings if booking.fee and booking.kind != "ticket"):
        name = brief.language.say("退改费：", "Change fee: ") + booking.label(brief.language)
        line = _fully_claimable(
            in_zone(booking.start, brief.zone).date(), COST_CATEGORIES[booking.kind], name, booking.fee
        )
        yield line.model_copy(update={"reference": booking.reference})


def _nights(stay: Stay, brief: Brief, policy_checker: PolicyChecker) -> Iterator[Expense]:
    """The last night takes what rounding leaves over."""
    for number, night in enumerate(dates_from(stay.check_in, stay.nights), 1):
        line = _fully_claimable(night, "lodging", brief.name_of(stay.place), None)
        cap = policy_checker.terms.on(night).hotel_cap
        if stay.cost is not None:
            share = rounded(stay.cost / stay.nights)
            amount = share if number < stay.nights else stay.cost - share * (stay.nights - 1)
            over = ZERO if cap is None else max(ZERO, amount - cap * stay.rooms)
            line = line.model_copy(update={"amount": amount, "claimable": amount - over, "over_cap": over})
        yield line


def _remainders(
    brief: Brief, cost: Cost, listed: Sequence[Expense], covered_by_allowance: set[Category]
) -> Iterator[Expense]:
    """For each category, the planned cost that no other line has, so that the lines add up to the plan's total."""
    say = brief.language.say
    for category in reversed(get_args(Category)):
        amount = (getattr(cost, category) or ZERO) - total(e.amount for e in listed if e.category == category)
        line = _fully_claimable(brief.requirement.end_date, category, category_name(category, brief.language), amount)
        if category in covered_by_allowance:
            note = say("按计划估算，由补助包干。", "As planned. The allowance is claimed instead.")
        elif category == "tickets":
            note = say("个人开支。", "A personal expense.")
        else:
            note = say(*_NO_RULE)
        is_ruled = category in covered_by_allowance or category == "tickets"
        if amount:
            yield line.model_copy(update={"claimable": ZERO if is_ruled else None, "note": note})


def _fully_claimable(day: date, category: Category, name: str, amount: Decimal | None) -> Expense:
    return Expense(date=day, category=category, name=name, amount=amount, claimable=amount)


def _allowances(stages: Sequence[PolicyStage]) -> Iterator[DailyAllowance]:
    """For each calendar day of the trip. A travel day has the rate of the city that it ends in."""
    limits = {day: stage.checker.terms.on(day) for stage in stages for day in stage.brief.requirement.dates}.values()
    travelers = stages[0].brief.requirement.travelers
    fields: dict[Category, str] = {"meals": "meal_allowance", "local_transport": "local_allowance"}
    for category, field in fields.items():
        rates = [rate for day in limits if (rate := getattr(day, field)) is not None]
        for rate in dict.fromkeys(rates):
            days = rates.count(rate)
            yield DailyAllowance(
                category=category, rate=rate, days=days, travelers=travelers, amount=rate * days * travelers
            )
