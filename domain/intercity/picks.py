"""A chosen round trip, and what it sets in the trip."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from tripwright.domain.brief.brief import Brief
from tripwright.domain.core.base_model import Json, Model
from tripwright.domain.core.dates_and_times import dates_from
from tripwright.domain.core.money import Money, total
from tripwright.domain.intercity.offer_context import OfferContext
from tripwright.domain.intercity.offers import Hotel, Journey
from tripwright.domain.intercity.rides_in_town import place_of, position_of
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.relative_areas import side_of
from tripwright.domain.plans.findings import Breach
from tripwright.domain.request.field_types import Lodging, Transfer
from tripwright.domain.request.fields import Fields


class Scores(Model):
    overall: float
    time: float
    price: float
    comfort: float
    preference: float


class Pick(Model):
    labels: tuple[str, ...]
    outbound: str
    hotel: str | None
    inbound: str
    price: Money | None
    """For the whole party."""
    minutes: int
    """Of the two journeys."""
    ride_minutes: int | None = None
    """In town, between the stations, the hotel and the events. Estimated, and only for a trip."""
    nights: int
    summary: str
    score: Scores
    drawbacks: tuple[str, ...]
    findings: tuple[Breach, ...]
    fields: Json
    """For parse_requirement, or a change_requirement edit."""


class Combination(NamedTuple):
    outbound: Journey
    hotel: Hotel | None
    inbound: Journey
    check_in: date
    nights: int


def pick_of(combination: Combination, labels: Sequence[str], score: Scores, context: OfferContext) -> Pick:
    outbound, hotel, inbound, check_in, nights = combination
    language = context.language
    journeys = ((outbound, True), (inbound, False))
    costs = [_fare(journey, context) for journey, _ in journeys]
    findings = [
        breach for journey, is_outbound in journeys for breach in context.breaches_of(journey, is_outbound=is_outbound)
    ]
    if hotel:
        costs.append(None if hotel.price_per_night is None else hotel.price_per_night * context.rooms * nights)
    if policy_checker := context.policy_checker:
        if hotel:
            name = hotel.name or hotel.id
            findings += policy_checker.check_hotel_rate(
                name, total([hotel.price_per_night]), dates_from(check_in, nights)
            )
            findings += policy_checker.check_hotel_stars(name, hotel.stars, check_in)
        findings += policy_checker.check_total(
            total(costs), context.time_at_destination(outbound, is_outbound=True).date()
        )
    parts = [_describe(outbound, context), _describe(inbound, context)]
    if hotel:
        parts.insert(1, hotel.name or hotel.id)
    return Pick(
        labels=tuple(labels),
        outbound=outbound.id,
        hotel=hotel.id if hotel else None,
        inbound=inbound.id,
        price=None if None in costs else total(costs),
        minutes=context.minutes_of(outbound) + context.minutes_of(inbound),
        nights=nights,
        summary=language.say("；", "; ").join(parts),
        score=score,
        drawbacks=tuple(
            language.say(f"{journey.name or journey.id}{hardship.zh}", f"{journey.name or journey.id} {hardship.en}")
            for journey, is_outbound in journeys
            for hardship in context.hardships_of(journey, is_outbound=is_outbound)
        ),
        findings=tuple(findings),
        fields=_request_fields(combination, context),
    )


def _fare(journey: Journey, context: OfferContext) -> Decimal | None:
    return None if journey.price is None else journey.price * context.travelers


def _describe(journey: Journey, context: OfferContext) -> str:
    leaves, arrives = journey.departure, journey.arrival
    later = f" ({days:+})" if (days := (arrives.date() - leaves.date()).days) else ""
    route = "→".join(filter(None, (journey.from_, journey.to)))
    when = f"{context.language.day(leaves.date())} {leaves:%H:%M}–{arrives:%H:%M}{later}"
    return " ".join(filter(None, (journey.name or journey.id, journey.cabin, route, when)))


def _request_fields(combination: Combination, context: OfferContext) -> Json:
    outbound, hotel, inbound, check_in, nights = combination
    arrives, leaves = (
        context.time_at_destination(outbound, is_outbound=True),
        context.time_at_destination(inbound, is_outbound=False),
    )
    arrival, departure = (
        Transfer(
            place=context.terminus_of(journey, is_outbound=is_outbound),
            time=when,
            cost=_fare(journey, context),
            cabin=journey.cabin,
        )
        for journey, when, is_outbound in ((outbound, arrives, True), (inbound, leaves, False))
    )
    fields = Fields(start_date=arrives.date(), end_date=leaves.date(), arrival=arrival, departure=departure)
    if not hotel:
        return fields.to_json() | ({} if nights else {"lodging": []})
    stay = Lodging(
        place=hotel.name or hotel.id,
        near=_near(hotel, check_in, context.brief) if context.brief else hotel.near,
        check_in=check_in,
        check_out=check_in + timedelta(days=nights),
        price_per_night=hotel.price_per_night,
        rooms=context.rooms,
    )
    return fields.model_copy(update={"lodging": (stay,)}).to_json()


def _near(hotel: Hotel, check_in: date, brief: Brief) -> str | None:
    """A name that the trip can find. An area that is not known is never swapped for another."""
    catalog = brief.catalog
    if hotel.near and (len(catalog.matches(hotel.near, ["lodging"])) == 1 or side_of(hotel.near, catalog)):
        return hotel.near
    if catalog.lodging_matches(hotel.name or "?"):
        return None
    spot = position_of(hotel, brief) or (None if hotel.near else brief.stays.on(check_in))
    if own := place_of(hotel):
        spot = min(catalog.places.values(), key=lambda place: meters_between(place, own))
    return brief.name_of(spot) if spot and spot.place_id in catalog.places else None
