"""Meetings and meals at a fixed time and place."""

from tripwright.domain.core.dates_and_times import DAY, format_clock, wall_clock_moment
from tripwright.domain.core.language import HAN
from tripwright.domain.intake.reader.clock_spans import HOURS, start_and_end
from tripwright.domain.intake.reader.clock_times import ClockTime
from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.known_names import Mention
from tripwright.domain.intake.reader.origin_and_destination import candidate_cities
from tripwright.domain.intake.reader.scanner import (
    CITY,
    CLOCK,
    DATE,
    PLACE,
    PROPER,
    STATION,
    STOP,
    Scanner,
    TextSpan,
    compile_pattern,
    has,
    matches_whole,
)
from tripwright.domain.intake.reader.single_dates import MarkedDate
from tripwright.domain.intake.reader.trip_dates import date_of

_ASSUMED_MINUTES = 120
_DINNER = "吃?晚[饭餐]|晚宴|dinner|banquet"
_SHORT_EVENT = (
    rf"开个?会|会议(?!中心|室)|(?<=[个场])会|(?:见|拜访)客户|面试|洽谈|{_DINNER}|吃?午[饭餐]|午宴|吃饭|饭局|聚餐"
    r"|meeting|interview|appointment|lunch"
)
_WHAT = (
    rf"(?:(?:(?<![和跟与请陪])客户|商务|client|business|team|work) )?"
    rf"(?:{_SHORT_EVENT}|培训|论坛|研讨会|婚礼|conference|workshop|seminar|training|wedding)"
)
_WITH_WHOM = (
    r"[和跟与请陪](?:客户|同事|朋友|同学|领导|供应商)们?一?起?"
    r"|with (?:(?:an?|the|my|our) )?(?:client|customer|colleague|friend|supplier|team)s?"
)
_NAME = f"[{CITY}{PLACE}{STATION}]"
_WHERE = (
    rf"[在去](?P<zh>(?:{_NAME}|{HAN}){{1,14}}?)(?=有|参加|{_WITH_WHOM}|{_WHAT})"
    rf"|(?:at|in) (?:the )?(?P<en>(?:{_NAME}|{PROPER})(?: (?:{_NAME}|{PROPER})){{0,3}})"
)
# Any other word may be a denial, a doubt or a bound, as in "no meeting" and "before 9".
_LINKS = r"参加|[我们有一个场要得从的还,:()]|i|we|have|'ve|got|there|is|'s|an?|the|my|our|on|at|from|also|and|attend"
_NOT_A_VENUE = (
    r"[的那这哪家我他她不没或]$|[的不没或]|附近|线上|网上|腾讯$|视频|电话|外面"
    r"|^(?:客户)?(?:公司|酒店|办公室|总部|餐厅|会议室)$|zoom|teams|skype|google meet|webex|^(?:room|office|hotel|hq)"
)


def read_events(scanner: Scanner, collected: CollectedValues) -> None:
    cities = {city.city_id for city in (*candidate_cities(scanner), collected.city) if city}
    clauses = scanner.whole.find_all(f"[^{STOP}]+")
    day = None
    read_to = -1
    for index, clause in enumerate(clauses):
        # A second meeting, straight after the first, is on the same day.
        if clause.start > read_to + 1:
            day = None
        if clause.start <= read_to:
            continue
        # An event may be written in one clause or in two.
        for last in clauses[index : index + 2]:
            span = TextSpan(scanner, clause.start, last.end)
            is_elsewhere = len(cities) > 1 and CITY in span.text
            if not is_elsewhere and _read_event(span, span.value(MarkedDate) or day, collected):
                day = span.value(MarkedDate) or day
                read_to = span.end
                span.consume(keep_marks=CITY)
                break
    scanner.apply_marks()


def _read_event(span: TextSpan, day: MarkedDate | None, collected: CollectedValues) -> bool:
    if not day or day.until or len(span.values(MarkedDate)) > 1 or CLOCK not in span.text:
        return False
    parts = [span.find_all(pattern) for pattern in (_WHAT, HOURS, _WHERE)]
    rest = compile_pattern(f"{_WHERE}|{_WHAT}|{HOURS}|{_WITH_WHOM}|{DATE}|{_LINKS}").sub("", span.text)
    if rest.strip() or any(len(hits) != 1 for hits in parts) or span.scanner.text.startswith("?", span.end):
        return False
    what, hours, where = (hits[0] for hits in parts)
    place = where.part("zh" if where["zh"] else "en")
    on = date_of(day, collected)
    start, end = start_and_end(hours, is_a_late_meal=has(_DINNER, what.text) or has("吃饭|饭局|聚餐", what.text))
    title = "会议" if what.text == "会" else what.name
    is_open_ended = end is None
    if end is None:
        end = start + _ASSUMED_MINUTES if has(_SHORT_EVENT, title) else start
    if not on or not start < end <= DAY or place.text == CITY or has(_NOT_A_VENUE, place.text):
        return False
    name = place.values(Mention)[0].name if matches_whole(f"{CITY}? [{PLACE}{STATION}]", place.text) else place.name
    collected.add(
        "events",
        {"name": title, "place": name, "start": wall_clock_moment(on, start), "end": wall_clock_moment(on, end)},
    )
    when = f"{collected.language.day(on)} {format_clock(start)}-{format_clock(end)}"
    if is_open_ended:
        collected.add_assumption(
            "events",
            f"“{span.name}”没有结束时间，按两小时安排：{when}。",
            f'"{span.name}" has no end time, so two hours are assumed: {when}.',
        )
    elif day.is_inferred or hours["bare"] or not hours.values(ClockTime)[0].is_unambiguous:
        collected.explain_reading("events", span.name, when)
    return True
