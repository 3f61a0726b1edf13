"""Every outside call: cached as its terms allow, shared while in flight, paced, retried, and paid from the run."""

import hashlib
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from typing import TypeVar

import anyio

from tripwright.domain.core.errors import WorkLimit
from tripwright.domain.core.run_budget_and_trace import Run
from tripwright.providers.gateway.cache import Cache, CachedReply
from tripwright.providers.gateway.pacing import Pacing
from tripwright.providers.gateway.service import CachePolicy, Service, ServiceFailure, ServiceRequest, ServiceResponse
from tripwright.providers.gateway.transport import Exchange, Transport

Read = TypeVar("Read")

_FIRST_BACKOFF_SECONDS = 0.4
_LONGEST_WAIT_SECONDS = 10
_SECONDS_KEPT_FOR_PLANNING = 8


@dataclass
class _PendingCall:
    finished: anyio.Event = field(default_factory=anyio.Event)
    outcome: Exchange | ServiceFailure | None = None
    """None if its caller was cancelled."""


@dataclass
class Gateway:
    transport: Transport
    cache: Cache | None
    is_offline: bool
    wall_clock: Callable[[], float]
    """Ages what is cached."""
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], Awaitable[None]] = anyio.sleep
    _pacing: dict[tuple[str, str], Pacing] = field(default_factory=dict)
    _serial_locks: dict[str, anyio.Lock] = field(default_factory=dict)
    _pending_calls: dict[str, _PendingCall] = field(default_factory=dict)

    async def fetch(
        self, service: Service, request: ServiceRequest, read: Callable[[ServiceResponse], Read], run: Run
    ) -> Read:
        """`read` raises ServiceFailure for an error that a reply reports. Its other errors count as a bad reply.

        Raises:
            ServiceFailure
        """
        key, cache_policy = _key_of(service, request), request.cache_policy
        cached = await self._from_the_cache(key, cache_policy)
        if cached and self._is_fresh(cached, cache_policy):
            with suppress(ServiceFailure):
                return _read_cached(cached, service, read, run)
        try:
            exchange = await self._shared_call(key, lambda: self._with_retries(key, service, request, read, run))
        except ServiceFailure:
            if not (cached and cache_policy.serve_stale_on_failure):
                raise
            return _read_exchange(Exchange(200, cached.content), read)
        if self.cache and cache_policy.seconds and exchange.status == 200:
            await self.cache.put(key, cache_policy, CachedReply(self.wall_clock(), exchange.content))
        return _read_exchange(exchange, read)

    async def cached(
        self,
        service: Service,
        request: ServiceRequest,
        read: Callable[[ServiceResponse], Read],
        run: Run,
        *,
        even_if_expired: bool,
    ) -> Read | None:
        """As `fetch`, with no call. None if no reply is cached."""
        cached = await self._from_the_cache(_key_of(service, request), request.cache_policy)
        if cached and (even_if_expired or self._is_fresh(cached, request.cache_policy)):
            with suppress(ServiceFailure):
                return _read_cached(cached, service, read, run)
        return None

    async def _from_the_cache(self, key: str, cache_policy: CachePolicy) -> CachedReply | None:
        return await self.cache.get(key, cache_policy) if self.cache and cache_policy.seconds else None

    def _is_fresh(self, cached: CachedReply, cache_policy: CachePolicy) -> bool:
        return 0 <= self.wall_clock() - cached.stored_at < cache_policy.seconds

    async def _shared_call(self, key: str, call: Callable[[], Awaitable[Exchange]]) -> Exchange:
        """Callers with the same key share one call. If its caller is cancelled, the next in line makes it."""
        while pending := self._pending_calls.get(key):
            await pending.finished.wait()
            if isinstance(pending.outcome, ServiceFailure):
                raise pending.outcome
            if pending.outcome:
                return pending.outcome
        pending = self._pending_calls[key] = _PendingCall()
        try:
            pending.outcome = exchange = await call()
            return exchange
        except ServiceFailure as failure:
            pending.outcome = failure
            raise
        finally:
            del self._pending_calls[key]
            pending.finished.set()

    async def _with_retries(
        self, key: str, service: Service, request: ServiceRequest, read: Callable[[ServiceResponse], object], run: Run
    ) -> Exchange:
        """The run gives up on a call that keeps failing, however often it is asked for."""
        if self.is_offline:
            raise ServiceFailure("transient", "offline")
        pacing = self._pacing.setdefault((service.name, service.origin), Pacing(service))
        backoff = _FIRST_BACKOFF_SECONDS
        failure = ServiceFailure("transient", "it keeps failing")
        async with self._serial_locks.setdefault(service.name, anyio.Lock()) if service.is_serial else nullcontext():
            while not run.has_given_up_on(key):
                seconds = await self._wait_for_turn(service, pacing, request.meter, run)
                exchange = None
                try:
                    exchange = await self.transport.send(service, request, seconds)
                    _read_exchange(exchange, read)
                except ServiceFailure as error:
                    failure = error
                else:
                    pacing.succeeded()
                    run.note("provider", service=service.name, outcome="ok")
                    return exchange
                run.note("provider", service=service.name, outcome=failure.kind)
                run.count_failure(key)
                pacing.failed(failure, self.clock(), request.meter)
                if failure.kind not in ("rate", "transient"):
                    break
                if failure.is_a_time_out and not service.repeats_after_a_time_out:
                    break
                asked = failure.retry_after or (exchange.retry_after if exchange else None)
                pause = backoff if asked is None else asked
                if failure.kind == "rate":
                    pause = max(pause, service.pause_after_429)
                pacing.hold_off(self.clock(), pause)
                backoff *= 2
                if pause > _LONGEST_WAIT_SECONDS:
                    break
        raise failure

    async def _wait_for_turn(self, service: Service, pacing: Pacing, meter: str, run: Run) -> float:
        """Waits for the service's rate limit, and gives the seconds that the call may take."""
        pacing.check(self.clock(), meter)
        while wait := pacing.wait_for_a_turn(self.clock()):
            if wait > min(_LONGEST_WAIT_SECONDS, run.seconds_left - _SECONDS_KEPT_FOR_PLANNING):
                raise pacing.last_failure or ServiceFailure("rate", "its pace leaves no time in this call")
            await self.sleep(wait)
            pacing.check(self.clock(), meter)
        try:
            run.spend("provider_calls")
        except WorkLimit:
            raise ServiceFailure("quota", "this call's budget is spent") from None
        if (seconds := min(service.timeout, run.seconds_left - _SECONDS_KEPT_FOR_PLANNING)) <= 0:
            raise ServiceFailure("transient", "no time is left in this call")
        pacing.take_a_turn(self.clock())
        return seconds


def _key_of(service: Service, request: ServiceRequest) -> str:
    """Adapters round positions before they ask, so the path and parameters hold the mode and the rounded position."""
    asked = repr((service.origin, request.path, sorted(request.params.items()), request.form))
    return f"{service.name} {hashlib.sha256(asked.encode()).hexdigest()}"


def _read_cached(cached: CachedReply, service: Service, read: Callable[[ServiceResponse], Read], run: Run) -> Read:
    found = _read_exchange(Exchange(200, cached.content), read)
    run.note("provider", service=service.name, outcome="cached")
    return found


def _read_exchange(exchange: Exchange, read: Callable[[ServiceResponse], Read]) -> Read:
    try:
        return read(exchange.response)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise ServiceFailure("bad_reply", "not in the documented shape") from None
