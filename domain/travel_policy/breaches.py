"""Where a trip, or an offer for one, is outside the travel policy."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.bookings.hotel_bookings import check_in_and_out
from tripwright.domain.bookings.journey_bookings import trip_end_of
from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.journeys_and_stays import mode_of
from tripwright.domain.brief.trip_ends import name_of_way
from tripwright.domain.core.dates_and_times import dates_from, in_zone
from tripwright.domain.core.language import Language, pluralise
from tripwright.domain.core.money import ZERO, format_money, rounded
from tripwright.domain.plans.findings import Breach
from tripwright.domain.request.field_types import TripEnd
from tripwright.domain.travel_policy.policy import PolicyTerms
from tripwright.domain.travel_policy.seat_classes import TicketedMode, is_a_sleeper, rank_of


@dataclass(frozen=True)
class PolicyChecker:
    """Each check yields the breaches of one limit. A value that equals its limit passes."""

    terms: PolicyTerms
    travelers: int
    language: Language

    def check_level_and_currency(self) -> Iterator[Breach]:
        """An unknown level, or a currency that the policy has no amounts in, is itself a breach."""
        terms = self.terms
        if not terms.policy.has_level(terms.level):
            yield Breach(code="policy", rule="level", message=terms.policy.question_about(terms.level, self.language))
        elif not terms.has_amounts:
            zh, en = f"差旅政策没有以{terms.currency}计的标准。", f"The policy has no amounts in {terms.currency}."
            yield self._breach("currency", zh, en)

    def check_class(self, name: str, mode: TicketedMode, cabin: str | None, day: date) -> Iterator[Breach]:
        limits = self.terms.on(day)
        allowed = limits.flight_cabin if mode == "flight" else limits.train_seat
        if not (allowed and cabin) or is_a_sleeper(cabin):
            return
        if (rank := rank_of(cabin, mode)) is None:
            zh, en = (
                f"{name}的{cabin}无法与标准（{allowed}）比较。",
                f"{name}: {cabin} can't be ranked against {allowed}.",
            )
            yield self._breach("class", zh, en, name, day)
        elif (above := rank - (rank_of(allowed, mode) or 0)) > 0:
            zh, en = f"{name}是{cabin}，标准是{allowed}。", f"{name} is {cabin}; the policy allows {allowed}."
            yield self._breach("class", zh, en, name, day, Decimal(above), "classes")

    def check_planned_class(self, end: TripEnd, brief: Brief) -> Iterator[Breach]:
        """Checks the class of a fare that was picked and is not booked yet."""
        way = brief.ends[end]
        if way.terminus and way.fare is not None:
            name = name_of_way(end, self.language)
            mode: TicketedMode = "flight" if mode_of(way) == "flight" else "train"
            yield from self.check_class(name, mode, way.cabin, brief.requirement.date_of(end))

    def check_advance_booking(self, name: str, booked_on: date, day: date) -> Iterator[Breach]:
        least = self.terms.on(day).advance_days or 0
        notice = max(0, (day - booked_on).days)
        if notice < least:
            zh = f"{name}提前{notice}天预订，政策要求{least}天。"
            en = f"{name} is booked {pluralise(notice, 'day')} ahead; the policy asks for {least}."
            yield self._breach("advance_days", zh, en, name, day, Decimal(least - notice), "days")

    def check_hotel_rate(self, name: str, rate: Decimal, nights: Sequence[date]) -> Iterator[Breach]:
        if exceeded_caps := [
            cap for night in nights if (cap := self.terms.on(night).hotel_cap) is not None and rate > cap
        ]:
            price, limit = self._money(rate), self._money(min(exceeded_caps))
            zh, en = f"{name}每晚{price}，标准是{limit}。", f"{name} is {price} a night; the cap is {limit}."
            yield self._breach("hotel_cap", zh, en, name, nights[0], rate - min(exceeded_caps), self.terms.currency)

    def check_hotel_stars(self, name: str, stars: float | None, day: date) -> Iterator[Breach]:
        if stars and (most := self.terms.on(day).hotel_stars) is not None and stars > most:
            zh, en = (
                f"{name}是{stars:g}星，标准是{most:g}星。",
                f"{name} has {stars:g} stars; the policy allows {most:g}.",
            )
            yield self._breach("hotel_stars", zh, en, name, day, Decimal(f"{stars - most:.1f}"), "stars")

    def threshold(self, day: date) -> Decimal | None:
        each = self.terms.on(day).approval_threshold
        return None if each is None else each * self.travelers

    def check_total(self, cost: Decimal, day: date) -> Iterator[Breach]:
        if (threshold := self.threshold(day)) is not None and cost > threshold:
            spent, limit = self._money(cost), self._money(threshold)
            zh, en = f"总花费{spent}，超过{limit}须审批。", f"The total is {spent}; over {limit} needs approval."
            yield self._breach("approval_threshold", zh, en, None, None, cost - threshold, self.terms.currency)

    def without_excused(self, breaches: Iterable[Breach], excused: Sequence[Breach], day: date) -> tuple[Breach, ...]:
        """Those that are new, or worse than what was approved."""
        tolerance = (self.terms.on(day).tolerance or ZERO) * self.travelers

        def is_excused(breach: Breach) -> bool:
            amount = breach.amount or ZERO
            if breach.rule == "approval_threshold":
                amount -= tolerance
            # A class that was approved for a pick covers the ticket that is then booked for that day.
            by = "date" if breach.rule == "class" else "place"
            alike = (old for old in excused if (old.rule, getattr(old, by)) == (breach.rule, getattr(breach, by)))
            return any(amount <= (old.amount or ZERO) for old in alike)

        return tuple(breach for breach in breaches if not is_excused(breach))

    def _money(self, amount: Decimal) -> str:
        return format_money(amount, self.terms.currency, self.language)

    def _breach(
        self,
        rule: str,
        zh: str,
        en: str,
        name: str | None = None,
        day: date | None = None,
        amount: Decimal | None = None,
        unit: str | None = None,
    ) -> Breach:
        message = self.language.say(zh, en)
        return Breach(code="policy", rule=rule, message=message, place=name, date=day, amount=amount, unit=unit)


def unbooked_ends(brief: Brief, bookings: Sequence[Booking]) -> list[TripEnd]:
    booked = {trip_end_of(booking, brief) for booking in bookings if booking.is_active and booking.is_a_journey}
    is_a_stage = brief.requirement.route is not None
    return [name for name, end in brief.ends.items() if name not in booked and not (is_a_stage and end.is_free)]


def breaches_of(
    brief: Brief, cost: Decimal, bookings: Sequence[Booking], policy_checker: PolicyChecker
) -> Iterator[Breach]:
    yield from policy_checker.check_level_and_currency()
    for stay in brief.stays.all:
        if not (stay.cost and stay.nights):
            continue
        rate = rounded(stay.cost / (stay.nights * stay.rooms))
        yield from policy_checker.check_hotel_rate(
            brief.name_of(stay.place), rate, dates_from(stay.check_in, stay.nights)
        )
        if stay.chosen:
            yield from policy_checker.check_hotel_stars(brief.name_of(stay.place), stay.chosen.stars, stay.check_in)
    for booking in (booking for booking in bookings if booking.is_active):
        name, day = booking.label(brief.language), in_zone(booking.start, brief.zone).date()
        if booking.kind == "hotel":
            yield from policy_checker.check_hotel_stars(name, booking.stars, check_in_and_out(booking, brief)[0])
        elif booking.kind == "train" or booking.kind == "flight":
            yield from policy_checker.check_class(name, booking.kind, booking.cabin, day)
            # The way home is often bought late, and a rebooked ticket was judged when it was bought.
            if trip_end_of(booking, brief) == "arrival" and not booking.rebooked_at:
                yield from policy_checker.check_advance_booking(
                    name, in_zone(booking.paid_at or booking.recorded_at, brief.zone).date(), day
                )
    for end in unbooked_ends(brief, bookings):
        yield from policy_checker.check_planned_class(end, brief)
    yield from policy_checker.check_total(cost, brief.requirement.start_date)
