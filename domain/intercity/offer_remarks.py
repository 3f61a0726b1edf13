"""What the traveller is told of offers: what was assumed, converted or left unused."""

from collections.abc import Iterator, Sequence

from tripwright.domain.core.base_model import one_line
from tripwright.domain.core.language import Language, pluralise
from tripwright.domain.intercity.offer_context import OfferContext
from tripwright.domain.intercity.offers import Hotel, Journey
from tripwright.domain.intercity.picks import Pick
from tripwright.domain.intercity.rides_in_town import position_of
from tripwright.domain.request.remarks import Remark
from tripwright.domain.request.requirement import Requirement
from tripwright.domain.travel_policy.level_checks import remarks_on_the_terms


def remarks_on_added_offers(
    given: Sequence[Journey | Hotel], hotels: Sequence[Hotel], sold_out: Sequence[str], trip: Requirement
) -> Iterator[Remark]:
    """`hotels` are those of the given offers as they are kept, with any position that was found."""
    language = trip.language
    if names := language.join(sold_out):
        yield Remark(
            field="journeys", message=language.say(f"余票不足：{names}。", f"Too few seats are left on: {names}.")
        )
    if names := language.join(hotel.name or hotel.id for hotel in hotels if hotel.lat is None):
        zh = f"不知道这些酒店的位置，比较时按较远的算：{names}。可以给出 lat 和 lon，或在 near 里写已知的地点。"
        en = f"These hotels have no known position, and count as far out: {names}."
        en += " Give lat and lon, or a known place as near."
        yield Remark(field="hotels", message=language.say(zh, en))
    if others := language.join(o.currency for o in given if o.currency and o.currency != trip.currency):
        zh = f"{others}的价格已按行程的汇率或欧洲央行的参考汇率换算。"
        en = f"Prices in {others} were converted, at the trip's own rate or else the European Central Bank's."
        yield Remark(field="currency", message=language.say(zh, en))
    yield from _about_unused_fields(given, language)


def remarks_on_a_round_trip(
    journeys: Sequence[Journey],
    hotels: Sequence[Hotel],
    picks: Sequence[Pick],
    level: str | None,
    context: OfferContext,
) -> Iterator[Remark]:
    language = context.language
    policy_checker = context.policy_checker
    people = context.travelers
    rooms = context.rooms
    if policy_checker:
        level = level or (context.brief.requirement.level if context.brief else None)
        yield from remarks_on_the_terms(policy_checker.terms, level, language)
        yield from (
            Remark(field="policy", message=breach.message) for breach in policy_checker.check_level_and_currency()
        )
    zh = f"价格按{people}张全价票、{rooms}间房计。"
    en = f"Prices are for {pluralise(people, 'full fare')} and {pluralise(rooms, 'room')}."
    yield Remark(field="travelers", message=language.say(zh, en))
    if any(pick.nights and not pick.hotel for pick in picks):
        yield Remark(field="hotels", message=language.say("价格不含住宿。", "The prices leave out the lodging."))
    yield from _about_positions(hotels, picks, context)
    if any(pick.price is None for pick in picks):
        zh = "有一类报价全都没有价格，所以选不出最佳和最便宜的。"
        en = "A whole list has no prices, so nothing is best or cheapest."
        yield Remark(field="price", message=language.say(zh, en))
    yield from _about_unused_fields([*journeys, *hotels], language)


def _about_positions(hotels: Sequence[Hotel], picks: Sequence[Pick], context: OfferContext) -> Iterator[Remark]:
    """Those of the picked hotels come first."""
    language, brief = context.language, context.brief
    if brief is None:
        if any(hotel.near for hotel in hotels):
            zh = "没有给出 trip_id，所以没有比较酒店的远近。"
            en = "With no trip_id, the rides to and from each hotel are not counted."
            yield Remark(field="hotels", message=language.say(zh, en))
        return
    picked = {pick.hotel for pick in picks}
    unplaced = sorted((hotel for hotel in hotels if not position_of(hotel, brief)), key=lambda h: h.id not in picked)
    if names := language.join(f"{h.name or h.id} ({h.near})" if h.near else h.name or h.id for h in unplaced):
        zh = (
            f"不知道这些酒店的位置：{names}。比较时按最远的算；选中后，日程里的位置只是假设。"
            "可以在 near 里写已知的地点，或用 add_places 给出位置。"
        )
        en = (
            f"The position of these hotels is not known: {names}. They are ranked as the worst placed, and a plan could"
            " only assume where they are. Give a known place as near, or the position with add_places."
        )
        yield Remark(field="hotels", message=language.say(zh, en))


def _about_unused_fields(offers: Sequence[Journey | Hotel], language: Language) -> Iterator[Remark]:
    if unused := language.join(one_line(name)[:30] for offer in offers for name in offer.model_extra or ()):
        yield Remark(field="offers", message=language.say(f"没有用到：{unused}。", f"These were not used: {unused}."))
