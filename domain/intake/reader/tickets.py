"""Text that is copied from a ticket: it gives an arrival or a departure, or else nothing at all."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from tripwright.domain.core.dates_and_times import DAY, format_clock, wall_clock_moment
from tripwright.domain.intake.reader.clock_times import ClockTime
from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.known_names import Mention
from tripwright.domain.intake.reader.scanner import (
    CITY,
    CLAUSE,
    CLOCK,
    DATE,
    PLACE,
    STATION,
    TICKET,
    TICKET_DETAIL,
    Scanner,
    TextSpan,
    compile_pattern,
    has,
)
from tripwright.domain.intake.reader.single_dates import MarkedDate
from tripwright.domain.intake.reader.trip_dates import record_date
from tripwright.domain.places.city import City

_TRAIN = r"(?<![a-z\d])(?-i:[GCZKT]\d{1,4}|D\d{2,4})(?![a-z])(?:次(?:列车)?)?|[a-z]?\d{1,4}次列车|[gdczkt]\d{1,4}次"
_FLIGHT = r"(?<![a-z\d])(?-i:(?!R[MS\d]|US|HK|NT)(?:[A-Z]{2}\s?\d{2,4}|(?:[A-Z]\d|\d[A-Z])\d{3,4}))(?![a-z])"
_NUMBERED = r"(?:flight|train) (?:no\.?|number|#)? \d{2,5}(?![:.]\d| [ap]m)"
_SEAT = r"\d{1,3}[a-fhjk]?"
_DETAIL = (
    rf"\d\d?号?车厢?(?: {_SEAT}(?![:\d点])号?(?:[上中下]铺|座)?)?|\d\d?排{_SEAT}[号座]?"
    rf"|(?:检票口?|登机口|站台|座位号?|车厢|航站楼|(?:gate|seats?|coach|carriage|car|platform|terminal)(?![a-z]))"
    rf" :? [a-z]?{_SEAT}(?![:.]\d| (?:[天人]|days?|nights?|people|[ap]m))(?:[/、-]{_SEAT})*号?"
    rf"|[a-z]?{_SEAT}号?(?:检票口|登机口|站台|航站楼|座位)|[一二]等座|商务座|[硬软][座卧]|经济舱"
    r"|(?:订单号|取票号|booking ref(?:erence)?|pnr) :? [a-z\d]{5,14}"
)
# 2A1C is two adults and a child. Any other such code is a seat, a gate or a grade.
_CODE = r"(?P<party>\da [,+&]? \dc)|(?<![a-z\d])\d{1,3}[abcef](?![a-z\d.])"
_OUTBOUND, _RETURN = "去程|outbound|outward", "回程|返程|return|inbound"
_LEAVES = r"开|发车|出发|起飞|dep(?:art(?:s|ing|ure)?)?|leav(?:es|ing)"
_ARRIVES = r"到达?|抵达|落地|arr(?:iv(?:es|ing|al))?|lands"
_STOP = (
    rf"{STATION}|{PLACE}|{CITY}(?: (?:[东西南北{STATION}{PLACE}]|east|west|south|north"
    r"|虹桥|浦东|首都|大兴|白云|宝安|萧山|双流|天府))?"
)
_TICKET_WORDS = (
    rf"{_STOP}|[{DATE}{CLOCK}{TICKET_DETAIL}]|{_OUTBOUND}|{_RETURN}|{_LEAVES}|{_ARRIVES}"
    r"|车次|航班号?|[车机]票|高铁|[^\x00-\x7f]{0,6}?已购买?|[从至的是]|[坐乘]|my|our|is|flight|train|ticket|from|to|at|on|[\s:()/>→~-]"
)


class _Stop(NamedTuple):
    name: str
    city: City | None
    is_only_a_city: bool


class Ticket(NamedTuple):
    """One journey. An end that the text does not give is None."""

    start: _Stop | None
    end: _Stop | None
    leaves: ClockTime | None
    arrives: ClockTime | None
    day: MarkedDate | None
    is_return: bool


def mark_ticket_details(scanner: Scanner) -> None:
    """Mark train and flight numbers, seats and gates, so that no rule takes their digits for anything else."""
    for pattern in (_DETAIL, f"{_TRAIN}|{_FLIGHT}|{_NUMBERED}", _CODE):
        for hit in scanner.find(pattern):
            if not hit["party"]:
                hit.mark(TICKET_DETAIL)


def mark_tickets(scanner: Scanner) -> None:
    """Make one mark of each ticket, so that its cities and date are not taken for those of the trip."""
    for span in _runs_of_ticket_words(scanner):
        stops = span.find_all(_STOP)
        is_a_ticket = TICKET_DETAIL in span.text or has(f"(?:{_OUTBOUND}|{_RETURN}) :", span.text)
        if is_a_ticket and (len(stops) > 1 or (STATION in span.text and CLOCK in span.text)):
            span.mark(TICKET, _ticket(span, [_stop(stop) for stop in stops]))
    scanner.apply_marks()


def read_tickets(scanner: Scanner, collected: CollectedValues) -> None:
    for hit in scanner.find(TICKET):
        ticket = hit.value(Ticket)
        if ticket is None:
            continue
        if ticket.start and ticket.end and not collected.stated_or_known("destination"):
            _record_cities(*((ticket.end, ticket.start) if ticket.is_return else (ticket.start, ticket.end)), collected)
        starts_here, ends_here = (_is_in(collected.cities, stop, collected) for stop in (ticket.start, ticket.end))
        leaves = _is_in(collected.cities_at("departure"), ticket.start, collected) and not ends_here
        arrives = _is_in(collected.cities_at("arrival"), ticket.end, collected) and not starts_here
        if ticket.start and leaves and ticket.leaves:
            _record_end("departure", ticket.start, ticket.leaves, ticket.day, hit, collected)
        elif ticket.end and arrives and ticket.arrives:
            _record_end("arrival", ticket.end, ticket.arrives, _day_of_arrival(ticket), hit, collected)


def _runs_of_ticket_words(scanner: Scanner) -> Iterator[TextSpan]:
    """Clauses in a row that hold nothing else. A label, or a second date, starts the next ticket."""
    run: TextSpan | None = None
    for clause in scanner.whole.find_all(CLAUSE):
        belongs = not compile_pattern(_TICKET_WORDS).sub("", clause.text) and clause.text.strip() != CITY
        if run and (not belongs or has(f"{_OUTBOUND}|{_RETURN}", clause.text) or _repeats_date(run, clause)):
            yield run
            run = None
        if belongs:
            run = TextSpan(scanner, run.start if run else clause.start, clause.end)
    if run:
        yield run


def _repeats_date(run: TextSpan, clause: TextSpan) -> bool:
    return DATE in clause.text and DATE in run.text


def _stop(span: TextSpan) -> _Stop:
    mention = span.value(Mention)
    return _Stop(span.name, span.value(City) or (mention.city if mention else None), span.text == CITY)


def _ticket(span: TextSpan, stops: list[_Stop]) -> Ticket | None:
    """None where it is not plain which end a stop or a time belongs to."""
    clocks, days = span.values(ClockTime), span.values(MarkedDate)
    if len(stops) > 2 or not 1 <= len(clocks) <= 2 or len(days) > 1:
        return None
    day, is_return = next(iter(days), None), has(_RETURN, span.text)
    if len(stops) == len(clocks) == 2:
        return Ticket(stops[0], stops[1], clocks[0], clocks[1], day, is_return)
    says_leaves, says_arrives = has(_LEAVES, span.text), has(_ARRIVES, span.text)
    if len(stops) == 2:
        if not says_leaves and has(rf"{CLOCK} (?:{_ARRIVES})|(?:arr\w*|lands)[^{CLOCK}]*{CLOCK}", span.text):
            return Ticket(stops[0], stops[1], None, clocks[0], day, is_return)
        return Ticket(stops[0], stops[1], clocks[0], None, day, is_return)
    if len(clocks) == 2:
        is_the_end = has(f"(?:{_ARRIVES}|to) (?:at )?{STATION}", span.text)
        return Ticket(None, stops[0], clocks[0], clocks[1], day, is_return) if is_the_end else None
    if says_arrives and not says_leaves:
        return Ticket(None, stops[0], None, clocks[0], day, is_return)
    is_the_start = (says_leaves or is_return) and not has(f"{_ARRIVES}|{_OUTBOUND}|to {STATION}", span.text)
    return Ticket(stops[0], None, clocks[0], None, day, is_return) if is_the_start else None


def _record_cities(home: _Stop, away: _Stop, collected: CollectedValues) -> None:
    if home.city and away.city and not collected.is_asked("destination"):
        collected.set("destination", away.city.name_in(collected.language))
        if not collected.stated_or_known("origin"):
            collected.set("origin", home.city.name_in(collected.language))


def _is_in(cities: list[City], stop: _Stop | None, collected: CollectedValues) -> bool:
    if not stop:
        return False
    if stop.city:
        return stop.city in cities
    return any(stop.name.casefold() in map(str.casefold, collected.context.names(city)) for city in cities)


def _day_of_arrival(ticket: Ticket) -> MarkedDate | None:
    """A ticket bears the date on which the journey starts."""
    day, leaves, arrives = ticket.day, ticket.leaves, ticket.arrives
    if day and day.on and leaves and arrives and arrives.minutes < leaves.minutes:
        return day._replace(on=day.on + timedelta(days=1))
    return day


def _record_end(
    side: str, stop: _Stop, time: ClockTime, day: MarkedDate | None, source: TextSpan, collected: CollectedValues
) -> None:
    minutes = min(time.minutes, DAY - 1)
    if not stop.is_only_a_city:
        collected.set(f"{side}.place", stop.name, source)
    when = wall_clock_moment(day.on, minutes) if day and day.on else format_clock(minutes)
    collected.set(f"{side}.time", when, source)
    date_field = "start_date" if side == "arrival" else "end_date"
    if day and not collected.stated_or_known(date_field):
        record_date(date_field, day, source, collected)
    source.consume()
