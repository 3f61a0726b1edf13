"""Making a write happen once, however often its request is repeated."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Generic, Self, TypeVar

from pydantic import Field

from tripwright.domain.core.base_model import Model, Name
from tripwright.domain.core.errors import RequestConflict
from tripwright.domain.ports import Store, StoredReply, Transaction
from tripwright.server.app import App
from tripwright.server.services.pruning import prune
from tripwright.server.services.result_size import Result


class WriteArguments(Model):
    request_id: Name | None = Field(None, description="Makes a retry safe")


class WriteResult(Result):
    async def with_unstored_parts(self, transaction: Transaction) -> Self:
        """Adds what must not be stored with the reply, such as a token. A replay gets a new one."""
        return self


class TripResult(WriteResult):
    trip_id: str


AnyWriteResult = TypeVar("AnyWriteResult", bound=WriteResult)


class IdempotentRequest(Generic[AnyWriteResult]):
    def __init__(self, arguments: WriteArguments, result: type[AnyWriteResult]) -> None:
        self._arguments = arguments
        self._result = result

    async def replay(self, transaction: Transaction) -> AnyWriteResult | None:
        """The first result, if the request was made before.

        Raises:
            RequestConflict: if its id was used with other arguments.
        """
        reply = await transaction.reply(self._arguments.request_id) if self._arguments.request_id else None
        if reply and reply.fingerprint != self._fingerprint:
            raise RequestConflict("This request_id was used before with other arguments.", "Use a new request_id.")
        return self._result.model_validate_json(reply.result) if reply else None

    async def once(self, app: App, write: Callable[[Transaction], Awaitable[AnyWriteResult]]) -> AnyWriteResult:
        """The write and the record of its result commit together."""
        async with app.store.writing() as transaction:
            result = await self.replay(transaction)
            if result is None:
                result = await write(transaction)
                await self.record(transaction, result, app.now())
            return await result.with_unstored_parts(transaction)

    async def record(self, transaction: Transaction, result: AnyWriteResult, now: datetime) -> None:
        """Ends a write, and prunes. A trip that was deleted keeps no replies."""
        trip_id = getattr(result, "trip_id", None)
        if self._arguments.request_id and (trip_id is None or await transaction.trip(trip_id)):
            reply = StoredReply(self._fingerprint, result.model_dump_json(exclude_defaults=True))
            await transaction.save_reply(self._arguments.request_id, trip_id, reply)
        await prune(transaction, now)

    async def replayed(self, store: Store) -> AnyWriteResult | None:
        """`replay` in a transaction of its own, for a request with long work to do before it writes."""
        if not self._arguments.request_id:
            return None
        async with store.writing() as transaction:
            earlier = await self.replay(transaction)
            return await earlier.with_unstored_parts(transaction) if earlier else None

    @property
    def _fingerprint(self) -> str:
        """It is stored, so a class of arguments can't be renamed without failing the retry of an earlier call."""
        call = json.dumps([type(self._arguments).__name__, self._arguments.to_json()], sort_keys=True)
        return hashlib.sha256(call.encode()).hexdigest()
