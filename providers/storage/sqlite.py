"""The SQLite file: opening, migrating and locking it. Several processes may share it.

Each transaction opens the file anew, which takes half a millisecond. So a file that was replaced or removed is noticed,
and the write-ahead log, with what it holds of a deleted trip, goes when the last transaction ends.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import anyio

from tripwright.domain.core.errors import StorageFailure
from tripwright.providers.storage.database import APPLICATION_ID, Documents, acquire_within
from tripwright.providers.storage.migrations import SQLITE, Migration

Returned = TypeVar("Returned")

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.001, 0.02
_REMEDIES = {
    "SQLITE_BUSY": "Another program holds the database. Close it, or try again.",
    "SQLITE_LOCKED": "Another program holds the database. Close it, or try again.",
    "SQLITE_FULL": "Free some disk space and try again.",
    "SQLITE_NOTADB": "The file is damaged. Restore it from a backup, or move it away to start afresh.",
    "SQLITE_CORRUPT": "The file is damaged. Restore it from a backup, or move it away to start afresh.",
}
_USUAL_REMEDY = "Check that the data folder can be written and has space, or set TRIPWRIGHT_HOME to one that does."


class _Connection:
    """Statements run on the event loop, since most take less time than handing them to a thread would.

    No wait for another connection's lock holds the loop up.
    """

    def __init__(self, path: Path, lock_timeout_seconds: float) -> None:
        self._lock_timeout_seconds = lock_timeout_seconds
        self._sqlite = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)

    async def execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        return await self._when_unlocked(lambda: self._sqlite.execute(statement, values).fetchall())

    async def commit(self) -> None:
        await self._when_unlocked(self._sqlite.commit)

    async def commit_and_close_in_a_thread(self) -> None:
        """Both wait for the disk."""

        def commit_and_close() -> None:
            self._sqlite.commit()
            self._sqlite.close()

        await self._in_a_thread(commit_and_close)

    async def is_intact(self) -> bool:
        """It reads the whole file."""
        return await self._in_a_thread(lambda: self._sqlite.execute("PRAGMA quick_check").fetchall()) == [("ok",)]

    def close(self) -> None:
        """Undoes whatever is not committed."""
        self._sqlite.close()

    async def _in_a_thread(self, step: Callable[[], Returned]) -> Returned:
        await self.execute(f"PRAGMA busy_timeout = {round(1000 * self._lock_timeout_seconds)}")
        # Leaving the block joins the thread, so even a task that asyncio cancels never closes a connection in use.
        with ThreadPoolExecutor(1) as thread:
            return await asyncio.wrap_future(thread.submit(step))

    async def _when_unlocked(self, step: Callable[[], Returned]) -> Returned:
        deadline, pause = time.monotonic() + self._lock_timeout_seconds, _FIRST_RETRY_SECONDS
        while True:
            try:
                return step()
            except sqlite3.OperationalError as error:
                if _kind_of(error) != "SQLITE_BUSY" or time.monotonic() >= deadline:
                    raise
            await anyio.sleep(pause)
            pause = min(2 * pause, _LONGEST_RETRY_SECONDS)


def _kind_of(error: Exception) -> str:
    """SQLITE_BUSY for SQLITE_BUSY_RECOVERY too."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


class SqliteFile:
    def __init__(
        self,
        path: Path,
        migrations: Sequence[Migration] = SQLITE,
        lock_timeout_seconds: float = 10,
        *,
        is_durable: bool = True,
    ) -> None:
        """The timeout is for waiting on another writer. With `is_durable`, commits wait for disk."""
        self._path, self._lock_timeout_seconds, self._migrations = path, lock_timeout_seconds, migrations
        self._is_durable = is_durable
        # SQLite's writers poll for their turn, and under load some never get it. Those of one process queue here.
        self._writer = anyio.Semaphore(1, fast_acquire=True)

    @asynccontextmanager
    async def transaction(self, *, writes: bool, lock: str = "") -> AsyncIterator[Documents]:
        """All writers take turns, whatever their lock."""
        async with self._connection_in_transaction(writes=writes) as connection:
            yield Documents(connection.execute)
            await (connection.commit_and_close_in_a_thread() if writes and self._is_durable else connection.commit())

    async def check(self) -> None:
        async with self._connection_in_transaction(writes=True) as connection:
            if not await connection.is_intact():
                raise StorageFailure("The database is damaged.", _REMEDIES["SQLITE_CORRUPT"])

    async def close(self) -> None:
        """No connection outlasts its transaction."""

    @asynccontextmanager
    async def _connection_in_transaction(self, *, writes: bool) -> AsyncIterator[_Connection]:
        # A transaction is short, and a caller that was cancelled halfway must not leave it open or unclear.
        with anyio.CancelScope(shield=True):
            try:
                if not self._path.exists():
                    self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                async with acquire_within(self._writer, 3 * self._lock_timeout_seconds) if writes else nullcontext():
                    with closing(_Connection(self._path, self._lock_timeout_seconds)) as connection:
                        if await self._version(connection) < len(self._migrations):
                            await self._migrate(connection)
                        if writes:
                            await self._prepare_to_write(connection)
                        await connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                        yield connection
            except (sqlite3.Error, OSError) as error:
                remedy = _REMEDIES.get(_kind_of(error), _USUAL_REMEDY)
                raise StorageFailure(f"The database {self._path} can't be used: {error}.", remedy) from error

    async def _prepare_to_write(self, connection: _Connection) -> None:
        await connection.execute("PRAGMA foreign_keys = ON")
        await connection.execute(f"PRAGMA synchronous = {'FULL' if self._is_durable else 'OFF'}")
        if self._is_durable:
            await connection.execute("PRAGMA secure_delete = ON")

    async def _version(self, connection: _Connection) -> int:
        # In this order, since another process may create the tables and set the id between the two.
        has_tables = await connection.execute("SELECT 1 FROM sqlite_master LIMIT 1")
        ((application,),) = await connection.execute("PRAGMA application_id")
        ((version,),) = await connection.execute("PRAGMA user_version")
        if has_tables and application != APPLICATION_ID:
            raise StorageFailure(
                f"{self._path} is another program's database.", "Set TRIPWRIGHT_HOME to another folder."
            )
        if version > len(self._migrations):
            raise StorageFailure(f"{self._path} was written by a newer release of Tripwright.", "Upgrade Tripwright.")
        return int(version)

    async def _migrate(self, connection: _Connection) -> None:
        await self._prepare_to_write(connection)
        if self._is_durable:
            # Readers then never wait for a commit. Where no commit waits for the disk, the log only slows opening.
            await connection.execute("PRAGMA journal_mode = WAL")
        await connection.execute("BEGIN IMMEDIATE")
        # Another process may have migrated while this one waited for the lock.
        for migration in self._migrations[await self._version(connection) :]:
            for statement in migration:
                await connection.execute(statement)
        await connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        await connection.execute(f"PRAGMA user_version = {len(self._migrations)}")
        await connection.commit()
