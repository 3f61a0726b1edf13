"""The one free day of a business trip, which is then all that there is to plan."""

from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.numerals import COUNT
from tripwright.domain.intake.reader.scanner import CLOCK, DATE, END, PERIOD, START, Hit, Scanner, has
from tripwright.domain.intake.reader.single_dates import MarkedDate
from tripwright.domain.intake.reader.trip_dates import record_date

_BUSINESS = "出差|business trip|work trip|on business|for work"
_FREE_DAY = (
    rf"{START}(?:{DATE}(?:能|可以)?(?:(?:空出来?|空|多[留待]|有空)一整?天|有一整?天(?:空闲?|时间)|全天有空)"
    rf"| (?:(?:i|we)(?: have|'ve got) {DATE} (?:free|off)|{DATE} is free)){END}"
)


def read_free_day(scanner: Scanner, collected: CollectedValues) -> None:
    if collected.stated_or_known("start_date") or collected.known.days:
        return
    work, free = scanner.whole.find_all(_BUSINESS), scanner.whole.find_all(_FREE_DAY)
    if len(free) != 1 or not work or not (day := free[0].values(MarkedDate)[0]).on:
        return
    dates_of_the_work = work[0].clause.find_all(f"[{DATE}{PERIOD}]")
    if _has_more_to_plan(free[0], dates_of_the_work):
        return
    record_date("start_date", day, free[0].find_all(DATE)[0], collected)
    collected.set("days", 1, free[0])
    collected.explain_reading("days", free[0].name, collected.language.say("只安排这一天", "the only day to plan"))
    for span in (*dates_of_the_work, *free):
        span.consume()
    scanner.apply_marks()


def _has_more_to_plan(free_day: Hit, dates_of_the_work: list[Hit]) -> bool:
    """Another date, a length, or an hour on a working day makes the trip longer than its free day."""
    text = free_day.scanner.text
    rest = f"{text[: free_day.start]} {text[free_day.end :]}"
    return (
        sum(map(rest.count, (DATE, PERIOD))) > len(dates_of_the_work)
        or has(f"{COUNT}-? (?:[天晚]|days?|nights?)", rest)
        or CLOCK in text[: free_day.start]
    )
