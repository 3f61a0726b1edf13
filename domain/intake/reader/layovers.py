"""A stop between two flights or trains."""

from datetime import date, datetime

from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import is_negated
from tripwright.domain.intake.reader.numerals import COUNT, parse_count
from tripwright.domain.intake.reader.scanner import DESTINATION, LENGTH, STATION, Scanner, has
from tripwright.domain.intake.reader.single_dates import MarkedDate

_WHERE = f"[{DESTINATION}{STATION}]"
_LAYOVER = r"中转|转机|(?:lay|stop)[-\s]?over|in transit|transiting"
_OVERNIGHT = r"过夜|隔夜|[次翌隔][日天]|[一两1-9]个?晚|住|overnight|(?:next|following) (?:day|morning)|nights?|hotel"
_MAX_SAME_DAY_HOURS = 16


def read_layover(scanner: Scanner, collected: CollectedValues) -> None:
    """A layover is a trip of one day, unless anything says that it runs into a second."""
    arrives, leaves = (collected.stated(f"{side}.time") for side in ("arrival", "departure"))
    for hit in scanner.find(_LAYOVER):
        # 去巴黎，要转机 is about the way there.
        is_here = hit.follows(_WHERE) or hit.precedes(f"(?:in|at|through)? (?:the )?{_WHERE}")
        if is_negated(hit) or not is_here or collected.is_asked("destination"):
            continue
        if collected.stated_or_known("days"):
            hit.consume()
        elif _is_within_a_day(scanner, arrives, leaves, collected):
            collected.set("days", 1, hit)
            collected.explain_reading("days", hit.name, collected.language.say("当天到、当天走", "a trip of one day"))
            hit.mark(LENGTH)


def _is_within_a_day(
    scanner: Scanner, arrives: datetime | str | None, leaves: datetime | str | None, collected: CollectedValues
) -> bool:
    text = scanner.whole
    dates: set[date | int | None] = {day.on or day.number for day in text.values(MarkedDate)}
    dates |= {collected.stated_or_known("start_date"), collected.stated_or_known("end_date")}
    dates |= {time.date() for time in (arrives, leaves) if isinstance(time, datetime)}
    clocks = [f"{time:%H:%M}" if isinstance(time, datetime) else time for time in (arrives, leaves) if time]
    hours = [parse_count(hit["n"]) for hit in text.find_all(rf"(?P<n>{COUNT})(?:个?多?小时|-? (?:hours?|hrs?|h))")]
    return (
        len(dates - {None}) <= 1
        and clocks == sorted(clocks)
        and max(hours, default=0) <= _MAX_SAME_DAY_HOURS
        and not has(_OVERNIGHT, scanner.request)
    )
