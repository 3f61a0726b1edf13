"""The itinerary as a report, a table, JSON and GeoJSON."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import pairwise

from tripwright.domain.core.base_model import Json
from tripwright.domain.places.legs import mode_name
from tripwright.domain.plans.plan import Day, Item, PlannedJourney, PlannedStay
from tripwright.domain.plans.reservation_words import reservation_in_words
from tripwright.server.display.booking_references import reference_of, reference_words
from tripwright.server.display.day_map import numbers_of
from tripwright.server.display.displayed_plan import DisplayedPlan
from tripwright.server.display.stretches import stretches_of
from tripwright.server.exports.bookings import (
    active_bookings,
    booking_line,
    bookings_beside_the_plan,
    bookings_section,
    tickets_for,
)
from tripwright.server.exports.item_details import items_of_journeys_and_stays, notes_on, price_of, way_to
from tripwright.server.exports.report import Link, Report, ReportCell, ReportSection

_COLUMNS = {
    "Date": "日期",
    "Start": "开始",
    "End": "结束",
    "Kind": "类型",
    "Place": "地点",
    "Cost": "花费",
    "Way there": "交通方式",
    "Minutes": "路上分钟",
    "Fare": "车费",
    "Currency": "货币",
    "Latitude": "纬度",
    "Longitude": "经度",
    "Note": "备注",
    "Map": "导航",
    "Sources": "数据来源",
    "Lines": "乘车路线",
    "All in": "全程花费",
    "City": "城市",
    "Time zone": "时区",
    "Journey": "城际交通",
    "Stay": "住宿",
    "Reference": "订单号",
    "Local name": "当地名称",
    "Bookings": "其他预订",
    "To book": "需要预约",
}


def itinerary_report(displayed: DisplayedPlan) -> Report:
    say = displayed.language.say
    words = displayed.words
    plan = displayed.plan
    parts = [
        ReportSection(displayed.route_words.title, lines=displayed.route_words.lines),
        bookings_section(displayed),
        *(_day(day, number, displayed) for number, day in enumerate(plan.days, 1)),
    ]
    budget = displayed.requirement.local_budget
    against = [] if budget is None else [say("预算", "The budget is ") + words.money(budget)]
    parts += [
        ReportSection(say("花费", "Cost"), lines=[*words.cost_lines(plan.cost), *against]),
        *(ReportSection(title, lines=lines) for title, lines in words.notes(plan)),
    ]
    return Report(
        displayed.title,
        displayed.language,
        [f"{displayed.subtitle} · {displayed.status_label}", displayed.all_in],
        parts,
        displayed.sources,
    )


def _day(day: Day, number: int, displayed: DisplayedPlan) -> ReportSection:
    say, words, route = displayed.language.say, displayed.words, displayed.route_words
    parts = displayed.parts_of(day)
    has_cities = len(parts) > 1

    def row(item: Item) -> list[ReportCell]:
        name = words.headline(item, day)
        link = displayed.link(item)
        references = (reference_words(t.reference, displayed.language) for t in tickets_for(item, displayed))
        notes = " · ".join(filter(None, (item.local_name, *references, notes_on(item, displayed))))
        if item.locked:
            notes = say("已锁定。", "Locked. ") + notes
        way, cost = way_to(item, displayed), price_of(item, displayed)
        city = [route.city(item.city)] if has_cities else []
        return [words.hours(item), *city, Link(name, link) if link else name, way, cost, notes]

    time, *others = say("时间,安排,怎么去,花费,备注", "Time,What,Way there,Cost,Notes").split(",")
    overnight = [route.ride_in_a_line(part.night_journey) for part in parts if part.night_journey]
    return ReportSection(
        " · ".join(filter(None, (words.day_title(number), displayed.language.day(day.date), route.cities_of(day)))),
        [time, *([say("城市", "City")] if has_cities else []), *others],
        list(map(row, day.items)),
        [*overnight, words.day_totals(day), *(line for _, line in displayed.weather_on(day))],
    )


def itinerary_rows(displayed: DisplayedPlan) -> Iterator[Sequence[ReportCell]]:
    """One row for each item and no other, so that it sorts and sums. The first has the sources and total."""
    yield [displayed.language.say(zh, en) for en, zh in _COLUMNS.items()]
    sources = " · ".join(displayed.sources)
    all_in: Decimal | None = displayed.plan.cost.whole_trip
    route, arranged = displayed.route_words, list(items_of_journeys_and_stays(displayed.plan))
    beside = [
        (_row_of(b.start.date(), b.label(displayed.language), displayed), b)
        for b in bookings_beside_the_plan(displayed)
    ]
    to_book = [(_row_of(each.date, each.name, displayed), each) for each in displayed.plan.to_book]
    for day in displayed.plan.days:
        for item in day.items:
            leg, own = item.leg, [part for at, part in arranged if at is item]
            booked = [*tickets_for(item, displayed), *(booking for at, booking in beside if at is item)]
            references = (*(reference_of(part, displayed.bookings) for part in own), *(b.reference for b in booked))
            way = [mode_name(leg.mode, displayed.language), leg.minutes, leg.cost] if leg else [None] * 3
            what = [str(day.date), f"{item.start:%H:%M}", f"{item.end:%H:%M}", item.kind, item.name, item.cost]
            yield [
                *what,
                *way,
                displayed.plan.currency,
                item.lat,
                item.lon,
                notes_on(item, displayed),
                displayed.link(item),
                sources,
                displayed.words.steps(leg) if leg else None,
                all_in,
                route.city(item.city),
                str(displayed.zone_of(item.city) or displayed.plan.timezone),
                " | ".join(route.line(part) for part in own if isinstance(part, PlannedJourney)),
                " | ".join(route.line(part) for part in own if isinstance(part, PlannedStay)),
                " | ".join(filter(None, references)),
                item.local_name,
                " | ".join(booking_line(booking, displayed) for booking in booked),
                " | ".join(reservation_in_words(each, displayed.language) for at, each in to_book if at is item),
            ]
            sources, all_in = "", None


def _row_of(on: date, name: str, displayed: DisplayedPlan) -> Item:
    """The item of that name on that date, or else the first of the trip's nearest day."""
    day = min(displayed.plan.days, key=lambda day: abs(day.date - on))
    return next((item for item in day.items if item.name == name), day.items[0])


def itinerary_json(displayed: DisplayedPlan) -> Json:
    """The plan as `get_plan` has it, with its bookings and their references."""
    plan = {name: value for name, value in displayed.plan.to_json().items() if name != "next"}
    for name in ("journeys", "stays"):
        for part, written in zip(getattr(displayed.plan, name), plan.get(name, ()), strict=True):
            if reference := reference_of(part, displayed.bookings):
                written["reference"] = reference
    more: Json = {"requirement": displayed.requirement.to_json(), "attribution": displayed.sources}
    if bookings := active_bookings(displayed):
        more["bookings"] = [booking.to_json() for booking in bookings]
    return plan | more | ({"packing": displayed.packing.packing.to_json()} if displayed.packing else {})


def itinerary_geojson(displayed: DisplayedPlan) -> Json:
    """A point for each place, and straight lines: one for each day in each city, and one for each journey between."""
    features, route = [], displayed.route_words
    for day in displayed.plan.days:
        numbers = numbers_of(day)
        for part in displayed.parts_of(day):
            path = [item for item in part.items if item.place_id]
            where = {"date": str(day.date), "city": route.city(part.city)}
            for item in path:
                facts = item.model_dump(mode="json", include={"item_id", "name", "kind", "start", "end", "cost"})
                more = where | {"number": numbers.get(item.item_id), "map": displayed.link(item)}
                if item.leg and item.leg.steps:
                    more["steps"] = displayed.words.steps(item.leg)
                tickets = " | ".join(booking_line(ticket, displayed) for ticket in tickets_for(item, displayed))
                details = {"local_name": item.local_name, "note": notes_on(item, displayed), "booking": tickets}
                more |= {name: value for name, value in details.items() if value}
                features.append(_feature("Point", [item.lon, item.lat], facts | more))
            if len({(item.lon, item.lat) for item in path}) > 1:
                line = [[item.lon, item.lat] for item in path]
                features.append(_feature("LineString", line, {"name": displayed.language.day(day.date)} | where))
    for before, after in pairwise(stretches_of(displayed.plan)):
        if journey := after.way_in:
            line = [[item.lon, item.lat] for item in (before.items[-1], after.items[0])]
            facts = {"name": route.ends(journey), "date": str(before.items[-1].end.date()), "mode": journey.mode}
            facts["journey"] = route.line(journey)
            features.append(_feature("LineString", line, facts))
    about = {
        "name": displayed.title,
        "all_in": displayed.all_in,
        "journeys_and_stays": route.lines,
        "bookings": [booking_line(booking, displayed) for booking in active_bookings(displayed)],
        "to_book": [reservation_in_words(each, displayed.language) for each in displayed.plan.to_book],
        "timezone": displayed.plan.timezone,
        "attribution": displayed.sources,
    }
    return {"type": "FeatureCollection", **about, "features": features}


def _feature(kind: str, coordinates: object, properties: Json) -> Json:
    return {"type": "Feature", "geometry": {"type": kind, "coordinates": coordinates}, "properties": properties}
