"""How full the days are: the pace, rests, sights a day, and whether the trip is for business."""

from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import DAILY, NEGATION, is_negated
from tripwright.domain.intake.reader.people import WHO
from tripwright.domain.intake.reader.scanner import CLOCK, DAYPART, Scanner

_NOT = (
    rf"(?:{NEGATION})(?: (?:想|要|用|能|喜欢|希望|安排|行程|节奏|[搞排玩弄]?得|太|那么|过于|很"
    r"|want|like|to|be|too|so|very|an?|it|feel|get|anything|the (?:days?|schedule|trip))){0,5} "
)
_INTENSIVE = (
    r"特种兵式?|排满|紧凑|高强度|暴走|快节奏|intens(?:iv)?e"
    r"|(?:action-|jam-)?packed|fast-? paced?|busy (?:schedule|days?)"
)
_TIRING = r"累|赶(?![高火飞车])|紧张?|满|辛苦|折腾|奔波|tir(?:ing|ed)|rush(?:ed|ing)?|hectic|exhausting|strenuous|busy"
_RELAXED = (
    r"轻松|休闲|悠闲|慢游|慢节奏|慢慢[玩逛]|佛系|躺平|松弛|宽松|放松|怕累|节奏[要放]?慢|慢一[点些]"
    r"|relax(?:ed|ing)|leisurely|laid-? back|easy-? going|slow(?:ly|er)?"
    r"(?:-paced)?|tak(?:e|ing) it easy|easy(?= pace)|chill|unhurried"
)
_PACES = (
    ("relaxed", rf"{_NOT}(?:{_INTENSIVE}|{_TIRING})|{_RELAXED}"),
    ("balanced", r"适中|劳逸结合|张弛有度|(?:moderate|balanced|normal|medium)(?= pace)|balanced"),
    (
        "intensive",
        rf"{_INTENSIVE}|[多]去几个(?:景点|地方)|尽[量可]能?多[玩看逛去]|(?:see )?as much as (?:possible|we can|i can)",
    ),
)


def read_pace(scanner: Scanner, collected: CollectedValues) -> None:
    for pace, words in _PACES:
        for hit in scanner.find(
            rf"(?:节奏|行程)?(?:{words})(?:一?[点些])?(?:的?节奏|打卡| pace| schedule| travel style)?"
        ):
            if not is_negated(hit) and not hit.precedes("的?(?:酒店|餐厅)|hotel|restaurant|food|train|lunch|dinner"):
                collected.set("pace", pace, hit)
                hit.consume()
    for hit in scanner.find(
        rf"{WHO}(?:每天)?(?:(?:需?要|得|needs?(?: an?| to)?) )?"
        rf"(?:(?:{DAYPART}[要想得能]?|需要)(?:回酒店)?休息(?:一下|一会儿?)?|午休|午睡|睡个?午觉|多休息"
        rf"|(?:{DAYPART}|{CLOCK}) (?:rest|break|nap)s?|(?:rest|break|nap)s? "
        rf"(?:{DAYPART}|(?:each|every) {DAYPART}|after lunch)"
        r"|naps?|siesta|(?:need|with) (?:an? |regular |frequent )?(?:rests?|breaks))"
    ):
        if not is_negated(hit):
            collected.set("needs_rest", True, hit)
            hit.consume()
    for hit in scanner.find(
        rf"(?:{DAILY}|一天)(?:只|最多)?[去逛玩看]?(?:一两|一到两|1-2)个(?:地方|景点)(?:就[行好够]了?|即可)?"
        rf"|(?:just |only )?one or two (?:places|sights|things|stops) (?:{DAILY}|a day)"
    ):
        if not is_negated(hit):
            collected.set("sights_a_day", 2, hit)
            hit.consume()
    for hit in scanner.find("出差|商务(?:旅行|行程|出行)|business trip|(?:on|for) business|work trip"):
        if not is_negated(hit):
            collected.set("purpose", "business", hit)
            hit.consume()
