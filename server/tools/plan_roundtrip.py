"""plan_roundtrip: weigh the host's offers for the way there, the hotel and the way back."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from tripwright.domain.bookings.booking import nothing_is_booked_notice
from tripwright.domain.brief.brief import Brief
from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.intercity.offer_remarks import remarks_on_a_round_trip
from tripwright.domain.intercity.offers import Hotel, Journey, LeftOutOffer, OfferWeights
from tripwright.domain.intercity.offers_from_12306 import (
    RailwayOffers,
    RailwayOutput,
    read_railway_offers,
    with_railway_output_set_apart,
)
from tripwright.domain.intercity.picks import Pick
from tripwright.domain.intercity.round_trip_context import RoundTripRequest
from tripwright.domain.request.remarks import Remark
from tripwright.server import search_runner
from tripwright.server.app import App, Call
from tripwright.server.services.load import load_trip_in_full
from tripwright.server.services.place_lookup import look_up_trip_places
from tripwright.server.services.result_size import Result, Shrink, fitted_by

_SIDES = ("outbound", "inbound")
_MOST_LEFT_OUT_SHOWN = 20

Journeys = Annotated[tuple[Journey, ...], input_limits.OFFERS]


class RoundTripArguments(Model):
    outbound: Journeys = ()
    inbound: Journeys = ()
    hotels: Annotated[tuple[Hotel, ...], input_limits.OFFERS] = ()
    outbound_12306: RailwayOutput | None = Field(None, description="get-tickets' output, as it came")
    inbound_12306: RailwayOutput | None = None
    outbound_date: Date | None = Field(None, description="That was searched on 12306. Default: the trip's")
    inbound_date: Date | None = None
    trip_id: Name | None = Field(None, description="For its party, events and level")
    city: Name | None = Field(None, description="The destination, if there is no trip")
    level: Name | None = None
    weights: OfferWeights | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_12306_output_set_apart(cls, given: object) -> object:
        for side in _SIDES:
            given = with_railway_output_set_apart(given, side, f"{side}_12306")
        return given


class RoundTripResult(Result):
    picks: list[Pick]
    currency: str
    combinations: int
    left_out: list[LeftOutOffer]
    more_left_out: int = 0
    assumptions: list[Remark]
    notice: str

    def fitted(self) -> Self:
        return fitted_by(
            self._with_left_out(_MOST_LEFT_OUT_SHOWN),
            Shrink(type(self)._with_left_out, most=_MOST_LEFT_OUT_SHOWN, least=0),
        )

    def _with_left_out(self, count: int) -> Self:
        more = self.more_left_out + len(self.left_out[count:])
        return self.model_copy(update={"left_out": self.left_out[:count], "more_left_out": more})


async def plan_roundtrip(call: Call, arguments: RoundTripArguments) -> RoundTripResult:
    brief = None
    if arguments.trip_id:
        found = await look_up_trip_places(call, arguments.trip_id)
        async with call.app.store.reading() as transaction:
            asked = (await load_trip_in_full(transaction, arguments.trip_id, call.app, found)).brief
        if not isinstance(asked, Brief):
            raise InvalidArgument(
                "A route is no round trip to one city.", "Pass its journeys and hotels to add_offers."
            )
        brief = asked
    return await search_runner.run_queued(lambda: _plan(arguments, brief, call.app), call)


def _plan(arguments: RoundTripArguments, brief: Brief | None, app: App) -> RoundTripResult:
    from tripwright.domain.intercity.round_trip import plan_round_trip

    travelers = brief.requirement.travelers if brief else 1
    first, last = (brief.requirement.start_date, brief.requirement.end_date) if brief else (None, None)
    there = _journeys(
        "outbound", arguments.outbound, arguments.outbound_12306, arguments.outbound_date or first, travelers
    )
    back = _journeys("inbound", arguments.inbound, arguments.inbound_12306, arguments.inbound_date or last, travelers)
    request = RoundTripRequest(
        there.journeys, arguments.hotels, back.journeys, brief, arguments.city, arguments.level, app.atlas.gazetteer
    )
    context = request.context(app.today, app.policy.read, is_the_employers=app.policy.own is not None)
    outbound, inbound = request.journeys_on_their_own_clocks(context)
    outcome = plan_round_trip(outbound, arguments.hotels, inbound, arguments.weights or OfferWeights(), context)
    sold_out = (*there.sold_out, *back.sold_out)
    given = (*arguments.outbound, *arguments.inbound)
    no_seats = context.language.say("余票不足。", "It has too few seats left.")
    return RoundTripResult(
        picks=outcome.picks,
        currency=context.currency,
        combinations=outcome.combinations,
        left_out=[
            *outcome.left_out,
            *(LeftOutOffer(id=code, reason="sold_out", message=no_seats) for code in sold_out),
        ],
        assumptions=list(remarks_on_a_round_trip(given, arguments.hotels, outcome.picks, arguments.level, context)),
        notice=nothing_is_booked_notice(context.language),
        next="Show the picks; pass the chosen one's fields to parse_requirement, or to a change_requirement edit."
        if outcome.picks
        else "No return leaves after an arrival, or left_out ruled them out: look for other offers.",
    )


def _journeys(
    side: str, given: Sequence[Journey], output: str | None, day: date | None, travelers: int
) -> RailwayOffers:
    """Those that were given, and those in 12306's `output`."""
    if output is None:
        if not given:
            raise InvalidArgument(f"{side} has no offers.", f"Pass {side}, or {side}_12306.")
        return RailwayOffers(list(given), [])
    if day is None:
        raise InvalidArgument("12306's output has no reliable date.", f"Pass the one searched for as {side}_date.")
    read = read_railway_offers(output, day, travelers, f"{side}_12306")
    return RailwayOffers([*given, *read.journeys], read.sold_out)
