"""A PostgreSQL database that several replicas share: connecting, migrating and locking."""

import zlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import anyio
import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

from tripwright.domain.core.errors import InvalidArgument, StorageFailure
from tripwright.providers.storage.database import APPLICATION_ID, Documents, acquire_within
from tripwright.providers.storage.migrations import POSTGRESQL, Migration

Connection = psycopg.AsyncConnection[tuple[Any, ...]]

_MOST_CONNECTIONS = 10


class Postgres:
    def __init__(
        self, url: str, migrations: Sequence[Migration] = POSTGRESQL, lock_timeout_seconds: float = 10
    ) -> None:
        """The timeout is for waiting on another writer.

        Raises:
            InvalidArgument
        """
        try:
            given: dict[str, Any] = conninfo_to_dict(url)
        except psycopg.Error:
            # Its message would quote the password.
            remedy = "Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with special characters escaped."
            raise InvalidArgument("TRIPWRIGHT_DATABASE_URL can't be read.", remedy) from None
        usual = {
            "connect_timeout": 5,
            "tcp_user_timeout": 15_000,
            "keepalives_idle": 15,
            "application_name": "tripwright",
        }
        self._options: dict[str, Any] = usual | given | {"client_encoding": "UTF8"}
        self._migrations, self._lock_timeout_seconds = migrations, lock_timeout_seconds
        self._idle: list[Connection] = []
        self._connection_slots = anyio.Semaphore(_MOST_CONNECTIONS, fast_acquire=True)

    @asynccontextmanager
    async def transaction(self, *, writes: bool, lock: str = "") -> AsyncIterator[Documents]:
        # A writer sees each commit before its lock; a reader sees one moment throughout.
        begin = _begin_with(lock) if writes else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        # A transaction is short, and a caller that was cancelled halfway must not leave it open or unclear.
        with anyio.CancelScope(shield=True):
            try:
                async with (
                    acquire_within(self._connection_slots, 3 * self._lock_timeout_seconds),
                    self._connection_in_transaction(begin) as connection,
                ):
                    yield Documents(partial(_execute, connection))
                    await connection.commit()
            except psycopg.errors.LockNotAvailable as error:
                raise StorageFailure("Another writer holds the database.", "Try again.") from error
            except psycopg.Error as error:
                cause = error.diag.message_primary or str(error).partition("\n")[0]
                remedy = "Try again shortly. If it lasts, check PostgreSQL and TRIPWRIGHT_DATABASE_URL."
                raise StorageFailure(f"PostgreSQL can't be used: {cause}.", remedy) from error

    async def check(self) -> None:
        async with self.transaction(writes=True) as documents:
            await documents.run("UPDATE tripwright_schema SET version = version")

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().close()

    @asynccontextmanager
    async def _connection_in_transaction(self, begin: str) -> AsyncIterator[Connection]:
        connection = None
        try:
            while True:
                is_new = not self._idle
                connection = await self._connect() if is_new else self._idle.pop()
                try:
                    await connection.execute(begin, prepare=False)
                    break
                except psycopg.OperationalError:
                    # One that was idle while the database restarted. Nothing was done on it, so another may stand in.
                    if is_new or not connection.broken:
                        raise
                    await connection.close()
            yield connection
        finally:
            if connection:
                await self._return_to_pool(connection)

    async def _return_to_pool(self, connection: Connection) -> None:
        with suppress(psycopg.Error):
            await connection.rollback()
        if connection.info.transaction_status == TransactionStatus.IDLE:
            self._idle.append(connection)
        else:
            await connection.close()

    async def _connect(self) -> Connection:
        connection = await Connection.connect(autocommit=True, **self._options)
        try:
            # A replica that hangs in a transaction must not hold its user's lock for ever.
            limits = (
                f"SET lock_timeout = {max(1, round(1000 * self._lock_timeout_seconds))}; SET statement_timeout = 30000"
            )
            await connection.execute(f"{limits}; SET idle_in_transaction_session_timeout = 30000")
            if await self._version(connection) < len(self._migrations):
                await self._migrate(connection)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def _version(self, connection: Connection) -> int:
        try:
            ((version,),) = await _execute(connection, "SELECT coalesce(max(version), 0) FROM tripwright_schema", ())
        except psycopg.errors.UndefinedTable:
            return 0
        if version > len(self._migrations):
            raise StorageFailure("The database was written by a newer release of Tripwright.", "Upgrade Tripwright.")
        return int(version)

    async def _migrate(self, connection: Connection) -> None:
        await connection.execute(_begin_with("schema"))
        await connection.execute("CREATE TABLE IF NOT EXISTS tripwright_schema (version INTEGER NOT NULL)")
        # Another replica may have migrated while this one waited for the lock.
        for migration in self._migrations[await self._version(connection) :]:
            for statement in migration:
                await connection.execute(statement)
        await connection.execute("DELETE FROM tripwright_schema")
        await _execute(connection, "INSERT INTO tripwright_schema VALUES (?)", [len(self._migrations)])
        await connection.commit()


def _begin_with(lock: str) -> str:
    key = zlib.crc32(lock.encode()) // 2
    return f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({APPLICATION_ID}, {key})"


async def _execute(connection: Connection, statement: str, values: Sequence[object]) -> list[Any]:
    """PostgreSQL's text can't hold NUL. No stored key has one, and JSON escapes it."""
    row = [value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in values]
    cursor = await connection.execute(statement.replace("?", "%s"), row)
    return await cursor.fetchall() if cursor.description else []
