"""Changing the stated fields: applying a patch, clearing fields, and saying what a change overruled or removed."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from pydantic import ValidationError

from tripwright.domain.core.base_model import Json
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.language import Language
from tripwright.domain.core.validation_messages import describe_validation_errors
from tripwright.domain.places.names import name_key
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark

# Each of these lists is one answer (which modes, which hotel), so it is replaced even with `add_to_lists`.
_REPLACED_BY_TEXT = frozenset({"modes", "meals", "child_ages", "ages", "lodging", "travel_by"})
# An entry replaces an older one with which it shares all the keys of any one of these groups.
_IDENTIFYING_KEYS: dict[str, list[tuple[str, ...]]] = {
    "must_visit": [("place",)],
    "themes": [("name",), ("date",)],
    "meal_wishes": [("place",), ("dish",), ("cuisine",), ("date", "meal")],
}


def apply_patch(stated: Fields, patch: Fields, *, add_to_lists: bool = False) -> Fields:
    """The fields with the patch applied. Objects merge; lists are replaced, or extended with `add_to_lists`."""
    old, new = _dump(stated), _dump(patch)
    merged = _without_outdated_dates(old, new)
    if stated.budget_currency and patch.budget_currency not in (None, stated.budget_currency):
        merged.pop("exchange_rate", None)
    for field, value in new.items():
        if isinstance(value, dict):
            merged[field] = merged.get(field, {}) | value
        elif add_to_lists and field == "lodging" and len(value) == len(merged.get(field, ())) == 1:
            merged[field] = [merged[field][0] | value[0]]
        elif add_to_lists and isinstance(value, list) and field not in _REPLACED_BY_TEXT:
            merged[field] = [
                *(e for e in merged.get(field, ()) if not any(_is_same_entry(field, e, other) for other in value)),
                *value,
            ]
        else:
            merged[field] = value
    return Fields.model_validate(merged)


def clear_fields(stated: Fields, names: Sequence[str]) -> Fields:
    """Unset fields, or parts of them such as `arrival.time`.

    Raises:
        InvalidArgument: if a name is not a field, or is a part that its field needs.
    """
    remaining = _dump(stated)
    for name in names:
        field, _, part = name.partition(".")
        if field not in Fields.model_fields:
            nearest = get_close_matches(field, Fields.model_fields, 1, 0)[0]
            raise InvalidArgument(f'clear: "{name[:60]}" is not a field.', f"The nearest field is {nearest}.")
        if part and isinstance(remaining.get(field), dict):
            remaining[field].pop(part, None)
        elif not part:
            remaining.pop(field, None)
    try:
        return Fields.model_validate({field: value for field, value in remaining.items() if value != {}})
    except ValidationError as error:
        raise InvalidArgument(f"clear: {describe_validation_errors(error)}", "Clear the whole field.") from error


def disagreements(text: Fields, fields: Fields, language: Language) -> Iterator[Remark]:
    """A remark for each scalar that a call gives differently in its text and in its `fields`, which win."""
    given = _scalar_values(_dump(fields))
    for field, read in _scalar_values(_dump(text)).items():
        if field in given and name_key(str(given[field])) != name_key(str(read)):
            yield Remark(
                field=field.partition(".")[0],
                message=language.say(
                    f"{field}：文字里是{read}，fields 里是{given[field]}，以后者为准。",
                    f"{field}: the text says {read} and the fields say {given[field]}; the fields were used.",
                ),
            )


def dropped(before: Fields, after: Fields, language: Language) -> Iterator[Remark]:
    """Remarks that name the must-visits, events and required restaurants that a patch removed."""
    for field, old, new in (
        ("must_visit", [wish.label for wish in before.must_visit or ()], [w.label for w in after.must_visit or ()]),
        ("events", [event.name for event in before.events or ()], [event.name for event in after.events or ()]),
        ("meal_wishes", required_restaurants(before), required_restaurants(after)),
    ):
        if gone := language.join(name for name in old if name not in new):
            yield Remark(field=field, message=language.say(f"已从要求中去掉：{gone}。", f"No longer required: {gone}."))


def required_restaurants(fields: Fields) -> list[str]:
    return [wish.place for wish in fields.meal_wishes or () if wish.place]


def _dump(fields: Fields) -> Json:
    return fields.model_dump(mode="json", exclude_none=True)


def _scalar_values(fields: Json) -> Json:
    plain = {field: value for field, value in fields.items() if not isinstance(value, dict | list)}
    parts = {f"{field}.{k}": v for field, value in fields.items() if isinstance(value, dict) for k, v in value.items()}
    return plain | parts


def _is_same_entry(field: str, entry: object, other: object) -> bool:
    if not (isinstance(entry, dict) and isinstance(other, dict)):
        return entry == other
    return entry == other or any(
        all(key in entry and entry[key] == other.get(key) for key in keys) for keys in _IDENTIFYING_KEYS.get(field, ())
    )


def _without_outdated_dates(old: Json, new: Json) -> Json:
    """Any two of start, end and length give the third, so a patch to one may outdate another."""
    kept = dict(old)
    has_start = "start_date" in old or "start_date" in new
    moves_end = "days" in new or ("start_date" in new and "days" in old)
    if "end_date" not in new and has_start and moves_end:
        kept.pop("end_date", None)
    if "end_date" in new and "days" not in new and has_start:
        kept.pop("days", None)
    if "end_date" in new and "days" in new:
        kept.pop("start_date", None)
    return kept
