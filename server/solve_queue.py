"""The queue for the search. It is bounded, and a user's first job goes ahead of another user's backlog."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import anyio

from tripwright.domain.core.errors import LimitExceeded

_TRY_AGAIN = "Nothing was changed. Try again in a moment."


class _Waiter(NamedTuple):
    user: str
    backlog: int
    """How many turns the user had or awaited on joining the queue."""
    turn: anyio.Event


class SolveQueue:
    def __init__(self, solvers: int, most_waiting: int) -> None:
        self._solvers = self._free = solvers
        self._most_waiting = most_waiting
        self._waiting: list[_Waiter] = []
        self._backlogs: Counter[str] = Counter()

    @property
    def running(self) -> int:
        return self._solvers - self._free

    @asynccontextmanager
    async def turn(self, user: str, timeout_seconds: float) -> AsyncIterator[None]:
        """Raises LimitExceeded if the queue is full, the user has half of it, or the timeout passes."""
        own = sum(waiter.user == user for waiter in self._waiting)
        if not self._free and (len(self._waiting) >= self._most_waiting or 2 * own >= self._most_waiting):
            raise LimitExceeded(f"The server is busy: {len(self._waiting)} solves are waiting already.", _TRY_AGAIN)
        waiter = _Waiter(user, self._backlogs[user], anyio.Event())
        self._backlogs[user] += 1
        self._waiting.append(waiter)
        self._start_next()
        try:
            with anyio.move_on_after(timeout_seconds):
                await waiter.turn.wait()
            if not waiter.turn.is_set():
                raise LimitExceeded("The server is busy: no solver came free in time.", _TRY_AGAIN)
            yield
        finally:
            self._backlogs -= Counter([user])
            if waiter.turn.is_set():
                self._free += 1
                self._start_next()
            else:
                self._waiting.remove(waiter)

    def _start_next(self) -> None:
        if self._free and self._waiting:
            waiter = min(self._waiting, key=lambda waiter: waiter.backlog)
            self._waiting.remove(waiter)
            self._free -= 1
            waiter.turn.set()
