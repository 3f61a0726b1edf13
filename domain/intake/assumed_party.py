"""The party of a request that says "we" and gives no number. Two is nearer than the default of one."""

from tripwright.domain.core.language import Language
from tripwright.domain.intake.reader.common_words import is_negated
from tripwright.domain.intake.reader.corrections import is_past
from tripwright.domain.intake.reader.party import ALONE
from tripwright.domain.intake.reader.scanner import Scanner, has
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark

_PAIR = 2
_PARTNER = "wife|husband|partner|(?:girl|boy)friend"
_WE = (
    rf"my (?:{_PARTNER}) and (?:i|me)|(?:me and|with) my (?:{_PARTNER})|we|our|(?<!let\s)(?-i:us)(?! (?:\$|dollars?))"
    r"|[我咱][们俩]|[和跟](?:闺蜜|老[婆公]|[男女]朋友|对象)"
)


def with_an_assumed_party(fields: Fields, text: str, language: Language) -> tuple[Fields, list[Remark]]:
    """It is a default and no reading, so it holds even where the clause with "we" in it is unread."""
    is_larger = fields.children or fields.child_ages or max(fields.seniors or 0, len(fields.ages or ())) > _PAIR
    if fields.travelers or is_larger:
        return fields, []
    scanner = Scanner(text)
    words = next((hit.name for hit in scanner.find(_WE) if not is_negated(hit) and not is_past(hit)), None)
    if not words or has(ALONE, scanner.text):
        return fields, []
    message = language.say(
        f"没有读到人数，“{words}”按{_PAIR}人理解。",
        f'No party size was read; "{words}" is taken as {_PAIR} travellers.',
    )
    return fields.model_copy(update={"travelers": _PAIR}), [Remark(field="travelers", message=message)]
