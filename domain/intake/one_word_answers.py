"""Short answers, such as "3", "EUR" or a corrected name, which mean something only after their question."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial

from pydantic import ValidationError

from tripwright.domain.core.base_model import Json
from tripwright.domain.intake.reader.numerals import AMOUNT, COUNT, parse_number
from tripwright.domain.intake.reader.scanner import matches_whole
from tripwright.domain.places.catalog import Catalog
from tripwright.domain.places.names import simplified
from tripwright.domain.places.place import TERMINUS_KINDS, VISIT_KINDS, PlaceKind
from tripwright.domain.places.tags import known_tag
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark

_NUMBER_FIELDS = frozenset({"days", "travelers", "children", "budget", "exchange_rate"})
_PLACE_FIELDS = ("must_visit", "events", "meal_wishes", "avoid", "arrival", "departure")
_MAX_ANSWER_LENGTH = 120
_BARE = re.compile(
    r"(?:(?:对|嗯|是的|yes|yeah|sorry|oh)[，, ]*)?(?:我是说|我说的是|就是|是|i meant? |it'?s |it is )?"
    r"(.+?)[吧啊。.!！ ]*",
    re.IGNORECASE,
)
_NUMBER = rf"\d{{1,7}}(?:\.\d{{1,6}})?|{COUNT}|{AMOUNT}"
_CODES = {"timezone": re.compile(r"\w+/[\w/+-]+|UTC"), "currency": re.compile(r"[A-Z]{3}")}


def bare_answer(text: str, asked: Sequence[Remark], stated: Fields, catalog: Catalog) -> Fields | None:
    """The field that the text answers. None unless it is just a value, which fits exactly one of the questions."""
    if not asked or len(text) > _MAX_ANSWER_LENGTH or not (bare := _BARE.fullmatch(text.strip())):
        return None
    readings = []
    for patch in _candidate_patches(bare[1], {question.field for question in asked}, stated, catalog):
        with suppress(ValidationError):
            readings.append(Fields.model_validate(patch))
    return readings[0] if len(readings) == 1 else None


def _candidate_patches(value: str, asked: set[str], stated: Fields, catalog: Catalog) -> Iterator[Json]:
    if matches_whole(_NUMBER, value := simplified(value)):
        amount = Decimal(value) if value[-1].isdecimal() and value.replace(".", "").isdecimal() else parse_number(value)
        yield from ({field: amount} for field in asked & _NUMBER_FIELDS)
    yield from ({field: value} for field, code in _CODES.items() if field in asked and code.fullmatch(value))
    given = stated.to_json()
    for field in asked.intersection(_PLACE_FIELDS, given):
        is_one_place = partial(
            _is_one_place, catalog, TERMINUS_KINDS if field in ("arrival", "departure") else VISIT_KINDS
        )
        if is_one_place(value):
            yield from ({field: replaced} for replaced in _with_one_name_replaced(given[field], value, is_one_place))


def _is_one_place(catalog: Catalog, kinds: Sequence[PlaceKind], name: str) -> bool:
    """Whether the name is that of exactly one place, of a tag, or of a choice such as the Great Wall."""
    return bool(known_tag(name)) or len(catalog.matches(name, kinds) or catalog.meant_by(name)[:1]) == 1


def _with_one_name_replaced(node: object, name: str, is_known: Callable[[str], bool]) -> Iterator[object]:
    """For each unknown place name in the JSON value, a copy with `name` in its place."""
    if isinstance(node, str) and not is_known(node):
        yield name
    elif isinstance(node, list):
        for n, entry in enumerate(node):
            yield from ([*node[:n], new, *node[n + 1 :]] for new in _with_one_name_replaced(entry, name, is_known))
    elif isinstance(node, dict):
        for key in node.keys() & {"place", "any_of", "after"}:
            yield from (node | {key: new} for new in _with_one_name_replaced(node[key], name, is_known))
