"""The bookings after some edits. They record what happened in the world, so no revert or new solve undoes one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from functools import partial
from itertools import count
from typing import NamedTuple

from tripwright.domain.bookings.apply_to_request import request_matches_booking
from tripwright.domain.bookings.booking import Booking, BookingDetails
from tripwright.domain.bookings.place_journeys_by_time import assumed_end_of, without_rival_guesses
from tripwright.domain.bookings.ticket_fees import PASS_THE_FEE, TicketFee, fee_for, is_same_town
from tripwright.domain.bookings.ticket_time_zones import with_local_times
from tripwright.domain.brief.brief import Brief
from tripwright.domain.changes.concessions import Concession, Objection
from tripwright.domain.changes.edits import Edit, has_op
from tripwright.domain.core import input_limits
from tripwright.domain.core.dates_and_times import instant
from tripwright.domain.core.errors import InvalidArgument, NotFound, WrongState
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import ZERO
from tripwright.domain.places.city import Gazetteer
from tripwright.domain.plans.findings import Finding


class EditedBookings(NamedTuple):
    bookings: tuple[Booking, ...] = ()
    fees: tuple[TicketFee, ...] = ()
    refusals: tuple[Objection, ...] = ()
    binding: tuple[Booking, ...] = ()
    """Those that the plan must follow: not a journey that it never did, whose station has only since become known."""


def apply_booking_edits(
    edits: Sequence[Edit], bookings: Sequence[Booking], brief: Brief, gazetteer: Gazetteer, now: datetime
) -> EditedBookings:
    """A later edit of a booking replaces an earlier.

    Raises:
        InvalidArgument, NotFound, WrongState, LimitExceeded
    """
    edited = with_booking_edits(
        edits, bookings, brief, now, partial(placed_in_the_city, brief=brief, gazetteer=gazetteer)
    )
    settled = without_rival_guesses(edited.bookings, brief)
    is_a_revert = has_op(edits, "revert")
    never_followed = [b for b in bookings if b.is_a_journey and not (is_a_revert or request_matches_booking(b, brief))]
    binding = tuple(booking for booking in settled if booking not in never_followed)
    return edited._replace(bookings=tuple(settled), binding=binding)


def with_booking_edits(
    edits: Sequence[Edit],
    bookings: Sequence[Booking],
    brief: Brief,
    now: datetime,
    placed: Callable[[Booking], Booking],
) -> EditedBookings:
    """`placed` checks a new or rebooked one, and says where it belongs in the trip."""
    by_id, fees, refusals = {booking.booking_id: booking for booking in bookings}, list[TicketFee](), []
    for booking_id, edit in {edit.booking_id: edit for edit in edits if edit.booking_id}.items():
        if (booking := by_id.get(booking_id)) is None:
            raise NotFound(f"The trip has no booking {booking_id}.", "get_trip lists the bookings.")
        fee = _fee(edit, booking, brief, now)
        if fee and not fee.quote.allowed:
            refusals.append(_refusal(edit, booking, fee, brief, now))
            continue
        if fee:
            fees.append(fee)
        changed = _changed(booking, edit, fee.amount if fee else edit.fee or ZERO, now)
        by_id[booking_id] = placed(changed) if edit.booking else changed
    for edit in (edit for edit in edits if edit.op == "add_booking"):
        assert edit.booking
        new = placed(_recorded(edit.booking, by_id, now))
        _check_is_new(new, by_id.values())
        by_id[new.booking_id] = new
    return EditedBookings(tuple(input_limits.BOOKINGS.check(by_id).values()), tuple(fees), tuple(refusals))


def objections_from_bookings(bookings: Sequence[Booking], brief: Brief) -> Iterator[Objection]:
    return (objection_from(b, brief.language) for b in bookings if not request_matches_booking(b, brief))


def objection_from(booking: Booking, language: Language) -> Objection:
    """To a plan that does not follow it."""
    label, when = booking.label(language), f"{language.day(booking.start.date())} {booking.start:%H:%M}"
    finding = Finding(
        code="locked",
        message=language.say(f"已预订{label}（{when}），行程须与之相符。", f"{label} ({when}) is booked."),
        date=booking.start.date(),
        place=label,
        amount=Decimal(1),
        unit="bookings",
        fix=language.say("先改签、退票或取消这项预订。", "Rebook, refund or cancel the booking too."),
    )
    message = language.say(f"取消预订{label}（未计手续费）。", f"Cancel {label}, with no fee counted.")
    return Objection(finding, Concession(message, (Edit(op="cancel_booking", booking_id=booking.booking_id),)))


def _fee(edit: Edit, booking: Booking, brief: Brief, now: datetime) -> TicketFee | None:
    """The railway's fee. None for a cancellation, or where the edit states the fee."""
    if not booking.is_active and (edit.op != "cancel_booking" or edit.fee is None):
        remedy = "Record a new one with add_booking, or correct its fee with cancel_booking and fee."
        raise WrongState(f"The booking {booking.booking_id} is {booking.status} already.", remedy)
    if edit.op == "cancel_booking" or edit.fee is not None:
        return None
    if booking.kind != "train" or brief.requirement.currency != "CNY":
        raise InvalidArgument("Not covered: fees are known only for China Railway tickets, in yuan.", PASS_THE_FEE)
    if edit.booking and not is_same_town(booking.from_, edit.booking.from_):
        raise InvalidArgument("A rebooking can't change the town of departure.", "Use refund_ticket and add_booking.")
    return fee_for(booking, edit.booking, edit.reason, brief.requirement.travelers, now, brief.language)


def _changed(booking: Booking, edit: Edit, fee: Decimal, now: datetime) -> Booking:
    if not booking.is_active:
        return booking.model_copy(update={"fee": fee})
    if edit.booking is None:
        if booking.cost is not None and fee > booking.cost:
            raise InvalidArgument("The fee is more than the booking cost.", "Pass the part that is not refunded.")
        status = "refunded" if edit.op == "refund_ticket" else "cancelled"
        return booking.model_copy(update={"status": status, "fee": booking.fee + fee})
    _check_status(edit.booking)
    if edit.booking.kind not in (None, booking.kind):
        raise InvalidArgument("A rebooking keeps its kind.", "Use refund_ticket and add_booking.")
    given = {name: value for name, value in edit.booking if value is not None and name not in ("booking_id", "status")}
    history = {"fee": booking.fee + fee, "rebooked_at": now.replace(microsecond=0), "original_departure": booking.start}
    outdated = {"cost": None} | ({"name": None} if booking.is_a_journey else {})
    return booking.model_copy(update=outdated | given | history)


def _recorded(details: BookingDetails, known: dict[str, Booking], now: datetime) -> Booking:
    _check_status(details)
    if details.kind is None:
        raise InvalidArgument("The booking has no kind.", "Pass train, flight, hotel or ticket.")
    if details.booking_id in known:
        raise InvalidArgument(f"There is a booking {details.booking_id} already.", "Leave booking_id out.")
    booking_id = details.booking_id or next(f"b{n}" for n in count(1) if f"b{n}" not in known)
    return Booking.model_validate(dict(details) | {"booking_id": booking_id, "status": "confirmed", "recorded_at": now})


def _check_status(details: BookingDetails) -> None:
    if details.status not in (None, "confirmed", "booked", "active", "paid"):
        raise InvalidArgument("A booking is recorded once it is confirmed.", "Leave status out.")


def _check_is_new(new: Booking, known: Iterable[Booking]) -> None:
    same = {"kind", "name", "from_", "to", "start", "end", "cost", "reference"}
    twins = (b for b in known if b.is_active and b.model_dump(include=same) == new.model_dump(include=same))
    if twin := next(twins, None):
        remedy = "If it is a second order for the same party, give it its own reference."
        raise InvalidArgument(f"This is recorded already, as {twin.booking_id}.", remedy)


def placed_in_the_city(booking: Booking, brief: Brief, gazetteer: Gazetteer) -> Booking:
    """With its times checked, and for a journey its end of the trip and its time zones."""
    if booking.is_a_journey:
        booking = booking.model_copy(update={"assumed_end": assumed_end_of(booking, brief, gazetteer)})
        return with_local_times(booking, brief, gazetteer)
    if booking.end_unknown and booking.kind == "hotel":
        raise InvalidArgument("A hotel needs its day of check-out.", "Pass that date as end.")
    if not booking.end_unknown and instant(booking.end, brief.zone) <= instant(booking.start, brief.zone):
        raise InvalidArgument("The booking does not end after it starts.", "Correct start or end.")
    return booking


def _refusal(edit: Edit, booking: Booking, fee: TicketFee, brief: Brief, now: datetime) -> Objection:
    say, label = brief.language.say, booking.label(brief.language)
    finding = Finding(code="ticket_rule", message=fee.quote.rule, date=booking.start.date(), place=label)
    new = () if edit.booking is None else (Edit(op="add_booking", booking=_as_a_new_booking(edit.booking, booking)),)
    refund = Edit(op="refund_ticket", booking_id=booking.booking_id)
    if new and fee_for(booking, None, edit.reason, fee.tickets, now, brief.language).quote.allowed:
        return Objection(
            finding, Concession(say(f"退掉{label}，另买新票。", f"Refund {label} and buy anew."), (refund, *new))
        )
    lost = Edit(op="cancel_booking", booking_id=booking.booking_id, fee=booking.cost)
    message = say(f"{label}作废，票款不退。", f"Write {label} off, with nothing back.")
    if new:
        message += say("另买新票。", " Buy anew.")
    return Objection(finding, Concession(message, (lost, *new)))


def _as_a_new_booking(new: BookingDetails, old: Booking) -> BookingDetails:
    inherited = {name: getattr(new, name) or getattr(old, name) for name in ("kind", "from_", "to", "quantity")}
    return new.model_copy(update=inherited | {"booking_id": None})
