"""The ways of getting about in a city that are allowed."""

from tripwright.domain.core.units import MODES, Mode
from tripwright.domain.intake.reader.collected_values import CollectedValues
from tripwright.domain.intake.reader.common_words import is_filler, is_negated, is_wished
from tripwright.domain.intake.reader.scanner import Scanner, has

_MODES: dict[Mode, str] = {
    "transit": "地铁|公交车?|公共交通|metro|subway|bus(?:es)?|public transport(?:ation)?|(?:public )?transit",
    "taxi": "打车|打的|出租车?|网约车|taxis?|cabs?|uber|didi",
    "walk": "步行|走路|walk(?:ing)?|on foot",
}
_MODE = f"(?:{'|'.join(_MODES.values())})"
_MODE_LIST = rf"{_MODE}(?: (?:[和或加、/+]|and|or)? {_MODE}){{0,3}}"


def read_modes(scanner: Scanner, collected: CollectedValues) -> None:
    allowed = set(MODES)
    for hit in scanner.find(
        rf"(?:(?P<only>只能?|全程|仅|必须|only|must)|不[要想能]?|别|no|never|without|don't|avoid)"
        rf"(?: (?:[坐乘用靠]|take|use|by|using|taking|the|any)){{0,2}} {_MODE_LIST}"
        rf"(?:出行)?|{_MODE_LIST} (?P<last>only)"
    ):
        named = {mode for mode, words in _MODES.items() if has(words, hit.text)}
        is_only = bool(hit["only"] or hit["last"])
        # "No buses" leaves the metro, and 不想走路 is about distance.
        is_partial = not is_only and (
            "walk" in named or ("transit" in named and not has("公共交通|public|transit", hit.text))
        )
        if not (is_partial or is_negated(hit) or is_wished(hit)) and is_filler(hit.after):
            if is_only:
                allowed &= named | {"walk"}
            else:
                allowed -= named
            hit.consume()
    if allowed != set(MODES):
        collected.set("modes", [mode for mode in MODES if mode in allowed])
