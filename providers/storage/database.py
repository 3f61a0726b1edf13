"""What SQLite and PostgreSQL have in common: transactions of queries whose rows are models, stored as JSON."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Protocol, TypeVar

import anyio
from pydantic import ValidationError

from tripwright.domain.core.base_model import FOR_STORAGE, Model
from tripwright.domain.core.errors import StorageFailure

APPLICATION_ID = int.from_bytes(b"TrpW")

Stored = TypeVar("Stored", bound=Model)


class Documents:
    """A statement marks each of its values with `?`."""

    def __init__(self, execute: Callable[[str, Sequence[object]], Awaitable[Iterable[Any]]]) -> None:
        self._execute = execute

    async def run(self, statement: str, *values: object) -> list[Any]:
        row = [
            value.model_dump_json(exclude_defaults=True, context=FOR_STORAGE) if isinstance(value, Model) else value
            for value in values
        ]
        return list(await self._execute(statement, row))

    async def one(self, model: type[Stored], query: str, *values: object) -> Stored | None:
        return next(iter(await self.all(model, query, *values)), None)

    async def all(self, model: type[Stored], query: str, *values: object) -> list[Stored]:
        return [read_stored(model, document) for (document,) in await self.run(query, *values)]


class ParsedDocuments:
    """Models by their stored text, so that none is ever out of date. Callers share them, as they are immutable."""

    def __init__(self, most_characters: int) -> None:
        self._most_characters, self._characters = most_characters, 0
        self._parsed: dict[tuple[type[Model], str], Any] = {}

    def parse(self, model: type[Stored], document: str) -> Stored:
        """Raises ValidationError."""
        parsed: Stored | None = self._parsed.get((model, document))
        if parsed is None:
            parsed = self._parsed[model, document] = model.model_validate_json(document)
            self._characters += len(document)
            if self._characters > self._most_characters:
                self._parsed, self._characters = {}, 0
        return parsed


_PARSED = ParsedDocuments(most_characters=1_000_000)


def read_stored(model: type[Stored], document: str) -> Stored:
    """Raises StorageFailure."""
    try:
        return _PARSED.parse(model, document)
    except ValidationError as error:
        remedy = "Restore the database from a backup, or start a new trip."
        raise StorageFailure(f"A stored record ({model.__name__}) is damaged.", remedy) from error


@asynccontextmanager
async def acquire_within(semaphore: anyio.Semaphore, lock_timeout_seconds: float) -> AsyncIterator[None]:
    """Raises StorageFailure if the timeout passes first."""
    with anyio.move_on_after(lock_timeout_seconds) as waiting:
        await semaphore.acquire()
    if waiting.cancelled_caught:
        raise StorageFailure("The database is busy.", "Try again.")
    try:
        yield
    finally:
        semaphore.release()


class Database(Protocol):
    """It is created and migrated on first use. Every method raises StorageFailure if it can't be used."""

    def transaction(self, *, writes: bool, lock: str = "") -> AbstractAsyncContextManager[Documents]:
        """Writers with the same `lock` take turns, across processes."""

    async def check(self) -> None:
        """Checks that it can be written and is not damaged."""

    async def close(self) -> None: ...
