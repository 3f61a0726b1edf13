"""plan_roundtrip: weigh the host's offers for the way there, the hotel and the way back."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from tripwright.domain.bookings.booking import nothing_is_booked_notice
from tripwright.domain.bookings.ticket_time_zones import city_of_station
from tripwright.domain.brief.brief import Brief
from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.language import Language
from tripwright.domain.intercity.offer_context import OfferContext, zone_of_the_destination
from tripwright.domain.intercity.offer_remarks import remarks_on_a_round_trip
from tripwright.domain.intercity.offers import Hotel, Journey, LeftOutOffer, OfferWeights
from tripwright.domain.intercity.offers_from_12306 import (
    RailwayOutput,
    read_railway_offers,
    with_railway_output_set_apart,
)
from tripwright.domain.intercity.picks import Pick
from tripwright.domain.places.city import City
from tripwright.domain.request.remarks import Remark
from tripwright.domain.travel_policy.breaches import PolicyChecker
from tripwright.domain.travel_policy.level_checks import check_level
from tripwright.server import search_runner
from tripwright.server.app import App, Call
from tripwright.server.services.load import load_trip_in_full, look_up_trip_places
from tripwright.server.services.result_size import Result, Shrink, fitted_by

_SIDES = ("outbound", "inbound")
_JOURNEYS_SAMPLED = 5
"""To guess the city and the language from, where there is no trip."""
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
    sold_out = list[str]()
    first, last = (brief.requirement.start_date, brief.requirement.end_date) if brief else (None, None)
    outbound = _journeys("outbound", arguments, first, travelers, sold_out)
    inbound = _journeys("inbound", arguments, last, travelers, sold_out)
    context = _offer_context(arguments, outbound, inbound, brief, app)
    if brief or _city_at(outbound, app) or app.atlas.gazetteer.find(arguments.city or ""):
        outbound = [context.on_its_own_clock(journey, app.atlas.gazetteer, is_outbound=True) for journey in outbound]
        inbound = [context.on_its_own_clock(journey, app.atlas.gazetteer, is_outbound=False) for journey in inbound]
    outcome = plan_round_trip(outbound, arguments.hotels, inbound, arguments.weights or OfferWeights(), context)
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
    side: str, arguments: RoundTripArguments, day: date | None, travelers: int, sold_out: list[str]
) -> list[Journey]:
    journeys = list(getattr(arguments, side))
    output = getattr(arguments, f"{side}_12306")
    if output is None and not journeys:
        raise InvalidArgument(f"{side} has no offers.", f"Pass {side}, or {side}_12306.")
    if output is None:
        return journeys
    if (day := getattr(arguments, f"{side}_date") or day) is None:
        raise InvalidArgument("12306's output has no reliable date.", f"Pass the one searched for as {side}_date.")
    read = read_railway_offers(output, day, travelers, f"{side}_12306")
    sold_out += read.sold_out
    return [*journeys, *read.journeys]


def _offer_context(
    arguments: RoundTripArguments,
    outbound: Sequence[Journey],
    inbound: Sequence[Journey],
    brief: Brief | None,
    app: App,
) -> OfferContext:
    gazetteer = app.atlas.gazetteer
    trip = brief.requirement if brief else None
    name = trip.destination if trip else arguments.city
    city = brief.catalog.city if brief else gazetteer.find(name or "") or _city_at(outbound, app)
    priced = (offer.currency for offer in (*outbound, *arguments.hotels, *inbound) if offer.currency)
    currency = trip.currency if trip else next(priced, (city and city.currency) or "CNY")
    words = " ".join(filter(None, (name, *(journey.to for journey in outbound[:_JOURNEYS_SAMPLED]))))
    language, travelers = (trip.language, trip.travelers) if trip else (Language.of(words), 1)
    level = arguments.level or (trip.level if trip else None)
    policy_checker = None
    if level or (app.policy.own and (trip is None or trip.purpose == "business")):
        terms = app.policy.read().terms_for(level, name or (city.name if city else None), currency, gazetteer)
        check_level(terms, language)
        policy_checker = PolicyChecker(terms, travelers, language)
    if brief:
        return OfferContext.of(brief, app.today, policy_checker)
    return OfferContext(
        zone_of_the_destination(city, outbound), None, currency, language, 1, 1, app.today, None, policy_checker
    )


def _city_at(journeys: Sequence[Journey], app: App) -> City | None:
    cities = (city_of_station(journey.to, app.atlas.gazetteer) for journey in journeys[:_JOURNEYS_SAMPLED])
    return next(filter(None, cities), None)
