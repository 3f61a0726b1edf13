"""All the options for a trip's two journeys and its stay that its request allows."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.trip_ends import name_of_way
from tripwright.domain.core.money import total
from tripwright.domain.intercity.offer_context import OfferContext
from tripwright.domain.intercity.offers import Offers
from tripwright.domain.plans.arrangements import NOTHING_ARRANGED
from tripwright.domain.plans.findings import Finding
from tripwright.domain.request.field_types import TRIP_ENDS, TripEnd, has_an_open_time
from tripwright.domain.route.journey_options import JourneyOptions
from tripwright.domain.route.options import JourneyOption, RuledOut, StayOption
from tripwright.domain.route.stay_options import StayOptions
from tripwright.domain.rules.demands import hotel_demands, journey_demands
from tripwright.domain.travel_policy.breaches import PolicyChecker


class Choices:
    """No list is empty. Where all offers are ruled out it has typical options, and `ruled_out` says so."""

    def __init__(self, brief: Brief, offers: Offers, today: date, policy_checker: PolicyChecker | None = None) -> None:
        self.brief = brief = brief.with_arrangements(NOTHING_ARRANGED)
        self._context = OfferContext.of(brief, today, policy_checker)
        self.ruled_out: list[RuledOut[Any]] = []
        self.warnings: list[Finding] = []
        self.journeys = {end: self._journeys(end, offers) for end in TRIP_ENDS}
        self.stays = self._stays(offers)

    @property
    def has_offers(self) -> bool:
        journeys = (options[0].journey for options in self.journeys.values())
        return any(chosen and chosen.source == "offer" for chosen in (*journeys, self.stays[0].stay))

    def _journeys(self, end: TripEnd, offers: Offers) -> list[JourneyOption]:
        brief, way = self.brief, name_of_way(end, self.brief.language).lower()
        options, demands = JourneyOptions(end, brief, self._context), list(journey_demands(end, brief))

        def allowed(among: Iterable[JourneyOption]) -> list[JourneyOption]:
            return [o for o in among if o.journey and all(demand.is_met_by(o.journey) for demand in demands)]

        if not has_an_open_time(brief.ends[end].stated):
            if offers.at(end):
                self._warn_of_unused_offers(way, f"{end}.time 已经定了", f"{end}.time is stated")
            return [options.for_a_stated_time()]
        offered = list(options.offered(offers.at(end)))
        if fitting := allowed(offered):
            return fitting
        if offered:
            self.ruled_out.append(RuledOut(way, [option.journey for option in offered if option.journey], demands))
        elif offers.at(end):
            self._warn_of_unused_offers(way, "日期或出发地都与行程不符", "none is for the trip's dates and origin")
        return allowed(options.typical()) or [JourneyOption(None)]

    def _stays(self, offers: Offers) -> list[StayOption]:
        brief, what = self.brief, self.brief.language.say("酒店", "the hotel")
        least_fares = total(min(option.cost for option in options) for options in self.journeys.values())
        options = StayOptions(brief, self._context, least_fares + total(brief.fares))
        if not brief.stays.is_open:
            if offers.hotels:
                self._warn_of_unused_offers(what, "lodging 已经定了", "lodging is stated")
            return options.for_a_stated_place()
        if offers.hotels and brief.requirement.days > 1:
            offered, demands = list(options.offered(offers.hotels)), list(hotel_demands(brief))
            if fitting := [o for o in offered if o.stay and all(demand.is_met_by(o.stay) for demand in demands)]:
                return fitting
            self.ruled_out.append(RuledOut(what, [option.stay for option in offered if option.stay], demands))
        return options.typical()

    def _warn_of_unused_offers(self, what: str, zh: str, en: str) -> None:
        message = self.brief.language.say(f"{what}的报价没有用上：{zh}。", f"The offers for {what} are not used: {en}.")
        self.warnings.append(Finding(code="offers_unused", message=message))
