"""The hours at which each day starts and ends."""

from tripwright.domain.core.dates_and_times import format_clock
from tripwright.domain.intake.reader.clock_times import NOON, ClockTime
from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import DAILY, RANGE, is_filler, is_negated, is_wished
from tripwright.domain.intake.reader.scanner import CLOCK, CONSUMED, DATE, PLACE, STATION, Hit, Scanner, has

_STARTS = (
    rf"{CLOCK}(?:[之以]?后|左右)?[再才]?(?:出门|出发|开始)|(?:不早于|不要早于){CLOCK}(?:出门|出发|开始)?"
    rf"|(?:不要?|不想|别)在?{CLOCK}[之以]?前(?:出门|出发)|{CLOCK}[之以]?前不(?:出门|出发|安排)"
    rf"|(?:start(?:ing)?|begin|set(?:ting)? (?:out|off)|head out|leave the hotel)(?: (?:the days?|{DAILY}))? "
    rf"(?:at|after|from|around|no earlier than) {CLOCK}|(?:nothing|no starts?|(?:not|don't|never) start) before {CLOCK}"
)
_ENDS = (
    rf"{CLOCK}(?:[之以]?前|左右)?(?:必须|一定|[要得就]){{0,2}}"
    rf"(?:回到?(?:酒店|住处|宾馆|民宿)(?:休息)?|结束|收工)|不晚于{CLOCK}(?:回酒店|结束)"
    rf"|(?:back(?: (?:at|to|in) (?:the|our|my) hotel)?|finish(?:ed)?|done|end(?: the days?| {DAILY})?) "
    rf"(?:by|before|at|no later than) {CLOCK}|nothing after {CLOCK}"
)
_EARLIEST_UNMARKED_START = 5 * 60


def read_day_start_and_end(scanner: Scanner, collected: CollectedValues) -> None:
    for hit in scanner.find(rf"{DAILY}(?:从| from)? {CLOCK} {RANGE} {CLOCK}|{CLOCK} {RANGE} {CLOCK} {DAILY}"):
        if not is_wished(hit) and is_filler(hit.after):
            _record_hour("day_start", hit.values(ClockTime)[0], hit, collected)
            _record_hour("day_end", hit.values(ClockTime)[1], hit, collected)
    for field, words in (("day_start", _STARTS), ("day_end", _ENDS)):
        for hit in scanner.find(rf"(?:{DAILY} )?(?:{words})(?: {DAILY})?"):
            is_of_one_day = has(f"[{DATE}{STATION}{PLACE}]", hit.before + hit.after) or hit.precedes("去|前往")
            if not (
                is_of_one_day or is_negated(hit) or is_wished(hit) or ("出发" in hit.text and hit.follows(CONSUMED))
            ):
                _record_hour(field, hit.values(ClockTime)[0], hit, collected)


def _record_hour(field: str, time: ClockTime, hit: Hit, collected: CollectedValues) -> None:
    minutes = time.minutes + NOON if field == "day_end" and not time.is_unambiguous else time.minutes
    if field == "day_start" and not time.is_unambiguous and minutes < _EARLIEST_UNMARKED_START:
        minutes += NOON
    collected.set(field, format_clock(minutes), hit)
    hit.consume()
