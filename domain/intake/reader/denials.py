"""Words that deny a need or a taste, such as 不怕热 and "no nap", and so take back what was known."""

from typing import NamedTuple

from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import CLAUSE_END, is_negated
from tripwright.domain.intake.reader.known_names import Mention
from tripwright.domain.intake.reader.meal_wishes import BREAKFAST, is_about_the_hotel
from tripwright.domain.intake.reader.midday import NAP
from tripwright.domain.intake.reader.mobility import STROLLER, WHEELCHAIR
from tripwright.domain.intake.reader.people import WHO
from tripwright.domain.intake.reader.plain_statements import is_meant
from tripwright.domain.intake.reader.scanner import DATE, DENIAL, PLACE, Scanner, TextSpan, has
from tripwright.domain.intake.reader.traveller_traits import EU_CITIZENS, JET_LAG, LUXURY, STEP_FREE, THRIFTY
from tripwright.domain.request.field_types import Hardship


class _Denial(NamedTuple):
    field: str
    words: str
    value: str | None = None
    """The one value or entry that is denied, where the field has others."""
    is_false: bool = False
    """Left open, the field would be guessed from the journey, the language or a remembered preference."""
    hardship: Hardship | None = None
    """What goes from `minds` with it."""


_NO = (
    r"(?:(?:不再?(?:用|需要|要|必|是|想|打算)?|没有?|无需|别|取消|去掉)(?:安排|考虑|[带推坐用太])?"
    r"|(?:no(?: more| longer)?|not|never|(?:do|does|is|are|wo)n't|dont|drop|skip|cancel)"
    r"(?: (?:needs?|for|to|be|have|take|use|bring(?:ing)?|want|plan|on|an?|the|any)){0,4})"
)
_NO_MATTER = (
    r"[也都]?(?:没关系|没事|无所谓|没问题|可以|不怕|不介意)|(?:is|are) (?:fine|ok|okay|no problem|not a problem)"
)
_DOES_NOT_MIND = r"不太?(?:怕|介意|在乎)|(?:(?:do|does)(?:n't| not) mind|(?:fine|ok|okay) with)(?: the)?"
_CLOSING_WORDS = r"(?: (?:needed|trip|旅?游|any ?more|after all|this time))*"


def _not_needed(words: str) -> str:
    return f"{_NO} (?:{words})|(?:{words})就?(?:不用|不要|不需要|不带|取消)(?:安排)?"


def _not_minded(words: str) -> str:
    return f"(?:{_DOES_NOT_MIND}) (?:{words})|(?:{words}) (?:{_NO_MATTER})"


_DENIALS = (
    _Denial("nap", _not_needed(NAP)),
    _Denial("indoors", _not_minded("[热晒]一?点?|heat"), hardship="heat"),
    _Denial("dislikes", _not_minded("冷一?点?|cold"), "outdoor", hardship="cold"),
    _Denial("crowds", _not_minded("人多一?点?|人挤人|拥?挤一?点?|crowds")),
    _Denial("spending", _not_needed(THRIFTY), "thrifty"),
    _Denial("spending", f"{_not_needed(LUXURY)}|nothing (?:too )?fancy", "luxury"),
    _Denial("step_free", _not_needed(f"{STEP_FREE}|{WHEELCHAIR}"), is_false=True, hardship="walking"),
    _Denial("step_free", _not_minded("[爬走]?(?:楼梯|台阶)|stairs"), is_false=True, hardship="stairs"),
    _Denial("step_free", _not_needed(STROLLER)),
    _Denial("jet_lag", _not_needed(JET_LAG), is_false=True),
    _Denial("eu_citizens", f"{_not_needed(EU_CITIZENS)}|non-? eu(?: citizens?)?", is_false=True),
    _Denial("meals", _not_needed(f"吃?(?:{BREAKFAST})"), "breakfast"),
)
_NOT_SEEN = (
    rf"(?:其实)?(?:还?没有?[去看逛]过{PLACE}|{PLACE}还?没有?[去看逛]过)"
    rf"|(?:never|haven't|have not) (?:been to|seen|visited) (?:the )?{PLACE}"
)


def mark_denials(scanner: Scanner) -> None:
    """Before the rules that would read the same words as a need."""
    for denial in _DENIALS:
        for hit in scanner.find(f"{WHO}(?:{denial.words}){_CLOSING_WORDS}{CLAUSE_END}"):
            if _is_a_plain_denial(hit) and not (denial.field == "meals" and is_about_the_hotel(hit)):
                hit.mark(DENIAL, denial)


def read_denials(scanner: Scanner, collected: CollectedValues) -> None:
    """One person's denial of what the same text states for another stays unread."""
    for hit in scanner.find(DENIAL):
        field, _, value, is_false, hardship = hit.values(_Denial)[0]
        stated = collected.stated(field)
        if stated and (value is None or value in stated):
            continue
        if hardship and hardship in (collected.stated("minds") or ()):
            if field != "step_free":
                continue
        elif hardship in (collected.known.minds or ()):
            collected.withdraw_entry("minds", hardship)
        if is_false:
            collected.set(field, False)
            if getattr(collected.known, field):
                collected.explain_reading(field, hit.name, f"{field}: false")
        elif value and field != "spending":
            collected.withdraw_entry(field, value)
        elif value is None or collected.known.spending in (None, value):
            collected.withdraw(["nap", "needs_rest"] if field == "nap" and collected.known.nap else [field], hit)
        hit.consume()
    for hit in scanner.find(f"(?:{_NOT_SEEN}){CLAUSE_END}"):
        if (
            collected.known.seen
            and _is_a_plain_denial(hit)
            and (name := hit.values(Mention)[0].name) in collected.known.seen
        ):
            collected.withdraw_entry("seen", name)
            hit.consume()


def _is_a_plain_denial(denial: TextSpan) -> bool:
    """Not if it is about one day, is half of 要不要, or is itself denied."""
    is_a_question = has("^[^,.]*[?]", denial.unmarked_around()[1]) or denial.follows("[要用需是有怕]")
    return is_meant(denial) and not (DATE in denial.before or is_a_question or is_negated(denial))
