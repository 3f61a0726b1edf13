"""The values, assumptions and questions that the reader's rules have collected so far."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from tripwright.domain.core.base_model import Json
from tripwright.domain.intake.reader.corrections import is_correction
from tripwright.domain.intake.reader.reader_context import ReaderContext, Reading
from tripwright.domain.intake.reader.scanner import TextSpan
from tripwright.domain.places.city import City
from tripwright.domain.request.defaults import check_year
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark


class CollectedValues:
    """A field inside an object is named with a dot, as in "arrival.time"."""

    def __init__(self, context: ReaderContext) -> None:
        self.context = context
        self.known = context.known
        self.language = context.language
        self.first_date: date | None = None
        """The first date written out, from which dates with no year take theirs."""
        self.last_day_of_period: date | None = None
        self.stays: list[Json] = []
        """Dated stays, where the hotel changes. What is recorded under "lodging" holds for each."""
        self._values: Json = {}
        self._quotes: dict[str, str] = {}
        self._positions: dict[str, tuple[int, bool]] = {}
        """Where each value was read, and whether as a correction."""
        self._assumptions: list[Remark] = []
        self._questions: dict[str, str] = {}
        self._withdrawn: list[str] = []
        self._withdrawn_entries: list[tuple[str, str]] = []

    def stated(self, field: str) -> Any:
        """The value that the text gives. None if it gives none, or if the field has become a question."""
        return None if self.is_asked(field) else self._values.get(field)

    def stated_or_known(self, field: str) -> Any:
        """The value that the text gives, or else the one known before. None if the field has become a question."""
        return self._values.get(field, getattr(self.known, field)) if not self.is_asked(field) else None

    def position_of(self, field: str) -> int | None:
        """Where in the request the field was read."""
        return self._positions[field][0] if field in self._positions else None

    def is_asked(self, field: str) -> bool:
        return field in self._questions

    @property
    def city(self) -> City | None:
        name = self.stated_or_known("destination")
        return self.context.gazetteer.find(name) if name else None

    @property
    def is_a_route(self) -> bool:
        return len(self._names_of_the_stops) > 1

    @property
    def cities(self) -> list[City]:
        """The listed cities of the trip in their order, or all those of its region."""
        gazetteer, names = self.context.gazetteer, self._names_of_the_stops
        if len(names) == 1 and (region := gazetteer.find_region(names[0])):
            return gazetteer.cities_of(region)
        return [city for name in names if (city := gazetteer.find(name))]

    def cities_at(self, side: str) -> list[City]:
        """Those in which the "arrival" or the "departure" may be."""
        if not self.is_a_route or self.stated_or_known("any_order"):
            return self.cities
        city = self.context.gazetteer.find(self._names_of_the_stops[0 if side == "arrival" else -1])
        return [city] if city else []

    @property
    def _names_of_the_stops(self) -> list[str]:
        if route := self.stated("route"):
            return [entry["city"] for entry in route]
        destination = self.stated_or_known("destination")
        if self.known.route and destination and not self.stated("destination"):
            return [entry.city for entry in self.known.route]
        return [destination] if destination else []

    def set(self, field: str, value: object, source: TextSpan | str | None = None) -> None:
        """Record a value. A second, different one makes the field a question, unless the later corrects the earlier."""
        if isinstance(source, TextSpan):
            position = source.position, is_correction(source)
            earlier = self._positions.setdefault(field, position)
            if self._values.get(field, value) != value and max(position, earlier)[1]:
                if position < earlier:
                    return
                self._assumptions = [r for r in self._assumptions if r.field != field or source.name in r.message]
                self._values[field] = value
                self._quotes[field] = source.name
                self._positions[field] = position
        words = source.name if isinstance(source, TextSpan) else source or str(value)
        first = self._quotes.setdefault(field, words)
        if self._values.setdefault(field, value) != value:
            self.ask_which_is_right(field, first, words)

    def ask_which_is_right(self, field: str, first: str, second: str) -> None:
        self.ask(
            field, f"“{first}”和“{second}”不一致，以哪个为准？", f'"{first}" and "{second}" disagree. Which is right?'
        )

    def add(self, field: str, entry: object) -> None:
        entries = self._values.setdefault(field, [])
        if entry not in entries:
            entries.append(entry)

    def withdraw(self, fields: Sequence[str], source: TextSpan) -> None:
        """Take back fields, and say so if they were known before this text."""
        self._withdrawn += fields
        if names := self.language.join(field for field in fields if getattr(self.known, field) is not None):
            self.explain_reading(fields[0], source.name, self.language.say(f"取消 {names} ", f"clearing {names}"))

    def withdraw_entry(self, field: str, entry: str) -> None:
        self._withdrawn_entries.append((field, entry))

    def add_assumption(self, field: str, zh: str, en: str) -> None:
        self._assumptions.append(Remark(field=field, message=self.language.say(zh, en)))

    def explain_reading(self, field: str, words: str, meaning: str) -> None:
        """Add an assumption that tells the traveller how their words were understood."""
        self.add_assumption(field, f"“{words}”按{meaning}理解。", f'"{words}" is taken as {meaning}.')

    def ask(self, field: str, zh: str, en: str) -> None:
        self._questions.setdefault(field, self.language.say(zh, en))

    def forget(self, field: str) -> None:
        for by_field in (self._values, self._quotes, self._positions):
            by_field.pop(field, None)
        self._assumptions = [remark for remark in self._assumptions if remark.field != field]

    def drop_question(self, field: str) -> None:
        """Drop a question that another one covers."""
        if self._questions.pop(field, None):
            self._values.pop(field, None)

    def to_reading(self, unread: tuple[str, ...]) -> Reading:
        fields: Json = {}
        for field, value in self._values.items():
            if not self.is_asked(field):
                outer, _, inner = field.partition(".")
                fields[outer] = {**fields.get(outer, {}), inner: value} if inner else value
        if "lodging" in fields or self.stays:
            fields["lodging"] = [fields.get("lodging", {}) | stay for stay in self.stays or [{}]]
        for day in _dates_in(fields):
            check_year(day)
        assumptions = (remark for remark in self._assumptions if not self.is_asked(remark.field))
        return Reading(
            Fields.model_validate(fields),
            tuple(dict.fromkeys(Remark(field=r.field.partition(".")[0], message=r.message) for r in assumptions)),
            tuple(Remark(field=field.partition(".")[0], message=text) for field, text in self._questions.items()),
            unread,
            tuple(self._withdrawn),
            tuple(self._withdrawn_entries),
            self.last_day_of_period,
        )


def _dates_in(value: object) -> Iterator[date]:
    if isinstance(value, date):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _dates_in(part)
