"""Questions about fields that are missing and have no default, or that contradict each other."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import combinations
from zoneinfo import ZoneInfo

from tripwright.domain.core.dates_and_times import format_moment, in_zone, instant, moment_on, read_clock, read_day_end
from tripwright.domain.core.language import Language, pluralise
from tripwright.domain.places.city import City
from tripwright.domain.places.names import name_key
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark

QuestionWords = tuple[str, str, str]
"""The field, and the question in Chinese and in English."""

_MAX_EVENT_MINUTES = 18 * 60
_MOST_QUESTIONS_IN_AN_ERROR = 5
_HOW_LONG = "days", "玩几天（或哪天到哪天）？", "For how many days (or from when to when)?"


def questions_about(fields: Fields, city: City | None, *, has_guide: bool) -> list[Remark]:
    """The questions to put to the traveller. `fields` must have their defaults filled in."""
    return _remarks((*_destination_questions(fields, city, has_guide), *_other_questions(fields)), fields)


def questions_in_a_line(questions: Sequence[Remark]) -> str:
    """The first few, for an error's message."""
    return " ".join(f"[{question.field}] {question.message}" for question in questions[:_MOST_QUESTIONS_IN_AN_ERROR])


def contradictions_in(fields: Fields) -> list[Remark]:
    """Those of the questions that are about fields which contradict each other."""
    return _remarks((words for words in _other_questions(fields) if words != _HOW_LONG), fields)


def _remarks(asked: Iterable[QuestionWords], fields: Fields) -> list[Remark]:
    language = fields.language or Language.EN
    return [Remark(field=field, message=language.say(zh, en)) for field, zh, en in asked]


def _other_questions(fields: Fields) -> list[QuestionWords]:
    zone = ZoneInfo(fields.timezone or "UTC")
    # Each of these checks makes sense only once the one before it has passed.
    about_dates = (
        list(_transfer_order_questions(fields, zone))
        or list(_date_questions(fields))
        or list(_outside_trip_questions(fields, zone))
    )
    return [
        *about_dates,
        *_party_questions(fields),
        *_time_questions(fields, zone),
        *_visit_order_questions(fields),
        *(_route_questions(fields) if fields.is_a_route else _lodging_questions(fields)),
    ]


def _destination_questions(fields: Fields, city: City | None, has_guide: bool) -> Iterator[QuestionWords]:
    name = fields.destination
    if not name:
        yield "destination", "想去哪个城市？", "Which city is the trip to?"
        return
    if not fields.timezone:
        yield (
            "timezone",
            f"{name}在哪个时区（如 Asia/Shanghai）？",
            f"Which time zone is {name} in (such as Europe/Paris)?",
        )
    if not fields.currency:
        yield "currency", f"{name}用哪种货币（如 CNY）？", f"Which currency is used in {name} (such as EUR)?"
    elif city and has_guide and fields.currency != city.currency:
        yield (
            "currency",
            f"{name}的价格以{city.currency}计。是指预算用{fields.currency}吗（budget_currency）？",
            f"{name} uses {city.currency}. Is it the budget that is in {fields.currency} (budget_currency)?",
        )
    elif fields.budget_currency not in (None, fields.currency) and not fields.exchange_rate:
        yield (
            "exchange_rate",
            f"1 {fields.budget_currency}按多少{fields.currency}计算？",
            f"How many {fields.currency} should 1 {fields.budget_currency} count as?",
        )


def _transfer_order_questions(fields: Fields, zone: ZoneInfo) -> Iterator[QuestionWords]:
    arrives, leaves = (transfer.time if transfer else None for transfer in (fields.arrival, fields.departure))
    if (
        isinstance(arrives, datetime)
        and isinstance(leaves, datetime)
        and instant(leaves, zone) <= instant(arrives, zone)
    ):
        first, last = format_moment(arrives), format_moment(leaves)
        yield (
            "departure",
            f"离开（{last}）不晚于到达（{first}），哪一个需要改？",
            f"The departure ({last}) is not after the arrival ({first}). Which should change?",
        )


def _date_questions(fields: Fields) -> Iterator[QuestionWords]:
    start, end, days = fields.start_date, fields.end_date, fields.days
    if start and end and end < start:
        yield (
            "end_date",
            f"结束日期{end}早于开始日期{start}，哪一个需要改？",
            f"The last day ({end}) is before the first ({start}). Which should change?",
        )
    elif days and not start:
        yield "start_date", "整个行程哪天开始？", "On which day does the whole trip start?"
    elif not (start and end and days):
        yield _HOW_LONG
    elif (span := (end - start).days + 1) != days:
        yield (
            "days",
            f"{start}到{end}是{span}天，不是{days}天，以哪个为准？",
            f"{start} to {end} is {span} days, not {days}. Which is right?",
        )


def _outside_trip_questions(fields: Fields, zone: ZoneInfo) -> Iterator[QuestionWords]:
    start, end = fields.start_date, fields.end_date
    assert start and end

    def day_of(moment: datetime) -> date:
        return in_zone(moment, zone).date()

    for field, transfer, expected, zh, en in (
        (
            "arrival",
            fields.arrival,
            start,
            "到达日期是{}，但行程从{}开始",
            "The arrival is on {}, but the trip starts on {}",
        ),
        (
            "departure",
            fields.departure,
            end,
            "离开日期是{}，但行程到{}结束",
            "The departure is on {}, but the trip ends on {}",
        ),
    ):
        if transfer and isinstance(transfer.time, datetime) and (day := day_of(transfer.time)) != expected:
            yield field, zh.format(day, expected) + "，以哪个为准？", en.format(day, expected) + ". Which is right?"
    dated = [("must_visit", wish.label, wish.date) for wish in fields.must_visit or ()]
    dated += [("events", event.name, day_of(event.start)) for event in fields.events or ()]
    dated += [("meal_wishes", wish.place, wish.date) for wish in fields.meal_wishes or () if wish.place]
    dated += [("route", entry.city, day) for entry in fields.route or () for day in entry.on or ()]
    for field, name, when in dated:
        if when and not start <= when <= end:
            yield (
                field,
                f"{name}定在{when}，不在行程（{start}到{end}）之内，哪一个需要改？",
                f"{name} is on {when}, outside the trip ({start} to {end}). Which should change?",
            )


def _party_questions(fields: Fields) -> Iterator[QuestionWords]:
    children, seniors, travelers = fields.children or 0, fields.seniors or 0, fields.travelers or 0
    if children + seniors > travelers:
        yield (
            "travelers",
            f"{children}个孩子加{seniors}位老人超过了总人数{travelers}，一共几人？",
            f"{children} children and {seniors} seniors are more than {travelers} travellers. How many in all?",
        )
    if (ages := len(fields.child_ages or ())) > children:
        yield (
            "children",
            f"给出了{ages}个孩子的年龄，但孩子是{children}个，一共几个孩子？",
            f"There are {ages} ages for {children} children. How many children are there?",
        )
    if (ages := len(fields.ages or ())) > (adults := max(travelers - children, 0)):
        yield (
            "ages",
            f"给出了{ages}个成人的年龄，但成人是{adults}位，一共几位成人，各多大？",
            f"There are more ages ({ages}) than adults ({adults}). How many adults are there, and how old?",
        )


def _time_questions(fields: Fields, zone: ZoneInfo) -> Iterator[QuestionWords]:
    if fields.day_start and fields.day_end and read_day_end(fields.day_end) <= read_clock(fields.day_start):
        yield (
            "day_end",
            f"每天{fields.day_start}出门却要{fields.day_end}前回来，哪一个需要改？",
            f"Days would start at {fields.day_start} and end at {fields.day_end}. Which should change?",
        )
    for wish in fields.must_visit or ():
        if wish.earliest and wish.latest and wish.latest < wish.earliest:
            yield (
                "must_visit",
                f"{wish.label}最早{wish.earliest}、最晚{wish.latest}开始，哪一个需要改？",
                f"{wish.label} is to start after {wish.earliest} and before {wish.latest}. Which should change?",
            )
    for end, day in (("arrival", fields.start_date), ("departure", fields.end_date)):
        transfer = getattr(fields, end)
        if day and transfer and transfer.earliest and transfer.latest:
            first, last = moment_on(day, transfer.earliest), moment_on(day, transfer.latest)
            if instant(last, zone) < instant(first, zone):
                yield (
                    end,
                    f"最早{first:%H:%M}、最晚{last:%H:%M}，哪一个需要改？",
                    f"The {end} is to be after {first:%H:%M} and before {last:%H:%M}. Which should change?",
                )
    for event in fields.events or ():
        if not 0 < instant(event.end, zone) - instant(event.start, zone) <= _MAX_EVENT_MINUTES:
            yield (
                "events",
                f"{event.name}几点开始、几点结束？结束须晚于开始，连续多天的请每天列一条。",
                f"When does {event.name} start and end? It must end after it starts, with one entry for each day.",
            )


def _visit_order_questions(fields: Fields) -> Iterator[QuestionWords]:
    by_name = {name_key(wish.label): wish for wish in fields.must_visit or ()}
    for wish in by_name.values():
        if not wish.after or not (earlier := by_name.get(name_key(wish.after))):
            continue
        is_circular = name_key(earlier.after or "") == name_key(wish.label)
        if is_circular or (wish.date and earlier.date and wish.date < earlier.date):
            yield (
                "must_visit",
                f"{wish.label}要排在{wish.after}之后，这与其他要求矛盾。先去哪一个？",
                f"{wish.label} is to come after {wish.after}, which the rest contradicts. Which comes first?",
            )
            return


def _route_questions(fields: Fields) -> Iterator[QuestionWords]:
    if fields.days and (cities := len(fields.cities)) > fields.days:
        yield (
            "route",
            f"{fields.days}天走不了{cities}座城市。多玩几天，还是少去几座？",
            f"{cities} cities do not fit into {pluralise(fields.days, 'day')}. More days, or fewer cities?",
        )


def _lodging_questions(fields: Fields) -> Iterator[QuestionWords]:
    stays = fields.lodging or ()
    undated = sum(not (stay.check_in or stay.check_out) for stay in stays) > 1
    backwards = any(stay.check_in and stay.check_out and stay.check_out < stay.check_in for stay in stays)
    spans = [(stay.check_in, stay.check_out) for stay in stays if stay.check_in and stay.check_out]
    overlapping = any(a[0] < b[1] and b[0] < a[1] for a, b in combinations(spans, 2))
    if undated or backwards or overlapping:
        yield "lodging", "每处住宿各是哪天入住、哪天退房？", "What are the check-in and check-out dates of each stay?"
