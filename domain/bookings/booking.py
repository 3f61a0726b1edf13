"""A booking, as a host describes it and as a version keeps it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, GetJsonSchemaHandler, model_validator
from pydantic_core import CoreSchema

from tripwright.domain.bookings.mask_personal_numbers import Masked
from tripwright.domain.core.base_model import UNLISTED, Json, Model, Name, matching
from tripwright.domain.core.dates_and_times import ExactMoment, Moment, is_a_date
from tripwright.domain.core.language import Language
from tripwright.domain.core.money import ZERO, Price, format_money
from tripwright.domain.rail.change_request import TicketKind
from tripwright.domain.request.field_types import Stars

BookingKind = Literal["train", "flight", "hotel", "ticket"]
BookingStatus = Literal["confirmed", "cancelled", "refunded"]
AssumedEnd = Literal["arrival", "departure", "neither"]

_KINDS: dict[BookingKind, tuple[str, str]] = {
    "train": ("火车", "train"),
    "flight": ("航班", "flight"),
    "hotel": ("酒店", "hotel"),
    "ticket": ("门票", "ticket"),
}
_CHECK_IN_AND_OUT = {"start": "T14:00", "end": "T12:00"}


class BookingDetails(Model):
    booking_id: Annotated[str, matching(r"[A-Za-z0-9_-]{1,40}", "up to 40 letters, digits, _ or -")] | None = None
    kind: BookingKind | None = None
    status: Name | None = None
    name: Masked | None = Field(None, description="Train or flight number, hotel, or sight")
    from_: Masked | None = Field(None, alias="from")
    to: Masked | None = Field(None, description="For a hotel or a show, where it is")
    start: Moment = Field(description="YYYY-MM-DDTHH:MM; each time local to its end")
    end: Moment
    cost: Price | None = Field(description="For the whole party")
    reference: Masked | None = None
    cabin: Masked | None = Field(None, description="Cabin or seat class")
    stars: Stars | None = None
    quantity: Annotated[int, Field(ge=1, le=200)] | None = Field(None, description="Tickets or rooms")
    ticket_kind: TicketKind | None = None
    paid_at: ExactMoment | None = None
    city: Name | None = None
    """On a route: where it is, or where a journey between two of its cities leads."""
    end_unknown: bool = Field(False, json_schema_extra=UNLISTED)
    """No end was given. `end` then repeats `start`, since results have always had one."""

    @model_validator(mode="before")
    @classmethod
    def _fill_in_what_a_ticket_may_lack(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        ends = _CHECK_IN_AND_OUT.items() if given.get("kind") == "hotel" else ()
        given = {"cost": None} | given | {end: given[end] + at for end, at in ends if is_a_date(given.get(end))}
        if not given.get("end") and "start" in given:
            return given | {"end": given["start"], "end_unknown": True}
        return given | {"end_unknown": False} if given.get("end") != given.get("start") else given

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        """A result always has `end` and `cost`. A host need not give them."""
        schema = handler(core_schema)
        if handler.mode == "validation":
            own = handler.resolve_ref_schema(schema)
            own["required"] = [name for name in own["required"] if name not in ("end", "cost")]
        return schema


class Booking(BookingDetails):
    booking_id: str
    kind: BookingKind
    status: BookingStatus
    recorded_at: Moment
    fee: Price = ZERO
    """What changes to it have cost so far."""
    rebooked_at: ExactMoment | None = None
    original_departure: Moment | None = None
    assumed_end: AssumedEnd | None = None
    """The end of the trip that a journey was taken to be, where its stations' names did not say."""
    is_between_cities: bool = False
    """Of a route. Its `assumed_end` is then "neither"."""

    @property
    def is_active(self) -> bool:
        return self.status == "confirmed"

    @property
    def is_a_journey(self) -> bool:
        return self.kind in ("train", "flight")

    def label(self, language: Language) -> str:
        route = "→".join(filter(None, (self.from_, self.to))) if self.is_a_journey else None
        return " ".join(filter(None, (self.name or language.say(*_KINDS[self.kind]), route)))


class BookingChange(Model):
    was: Booking | None = None
    now: Booking
    fee: Price
    """What this change costs."""

    def in_words(self, currency: str, language: Language) -> str:
        say, was, now = language.say, self.was, self.now

        def money(amount: Decimal | None) -> str:
            return say("价格未知", "price unknown") if amount is None else format_money(amount, currency, language)

        def describe(booking: Booking) -> str:
            when = f"{language.day(booking.start.date())} {booking.start:%H:%M}"
            return f"{booking.label(language)} {when}{say('，', ', ')}{money(booking.cost)}"

        fee = say(f"；手续费{money(self.fee)}", f"; fee {money(self.fee)}")
        if was is None:
            return say("记下预订：", "Booking recorded: ") + describe(now)
        if was.model_copy(update={"assumed_end": now.assumed_end}) == now:
            return say("改记为中转的一程：", "Now counted as a connection: ") + describe(now)
        if now.is_active:
            return say("记下改签：", "Rebooking recorded: ") + f"{describe(was)} ⇒ {describe(now)}{fee}"
        if now.status == "refunded":
            return say("记下退票：", "Refund recorded: ") + describe(now) + fee
        return say("记下取消：", "Cancellation recorded: ") + describe(now) + fee


def booking_changes(old: Sequence[Booking], new: Sequence[Booking]) -> tuple[BookingChange, ...]:
    before = {booking.booking_id: booking for booking in old}
    changes = []
    for booking in new:
        if booking not in old:
            was = before.get(booking.booking_id)
            fee_before = was.fee if was else ZERO
            changes.append(BookingChange(was=was, now=booking, fee=max(ZERO, booking.fee - fee_before)))
    return tuple(changes)


def nothing_is_booked_notice(language: Language) -> str:
    return language.say(
        "Tripwright 只做计算和记录，没有购买、退掉或改签任何真实的票或房间。",
        "Tripwright only works out and records: no real ticket or room was bought, refunded or changed.",
    )
