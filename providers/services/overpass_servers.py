"""Getting an answer from Overpass, whose public servers are often busy: from another server, or to a smaller query."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, NamedTuple

from tripwright.domain.core.run_budget_and_trace import Run
from tripwright.providers.gateway.gateway import Gateway, Read
from tripwright.providers.gateway.service import (
    DAY,
    TOO_HEAVY,
    TOO_LARGE,
    CachePolicy,
    Service,
    ServiceFailure,
    ServiceRequest,
    ServiceResponse,
    successful_body,
)
from tripwright.providers.services.adapter import rows


class QuerySize(NamedTuple):
    scale: float
    """Of the sides of the boxes that are searched."""
    seconds: int
    mebibytes: int
    """A busy server admits a query sooner if it declares less than the default, which is 512."""


WHOLE, SMALLER = QuerySize(1, 20, 256), QuerySize(0.5, 10, 128)
_SMALLER_CACHE_SECONDS = DAY


class Answer(NamedTuple, Generic[Read]):
    found: Read
    size: QuerySize


def request_for(statements: str, size: QuerySize, cache_seconds: float = 0) -> ServiceRequest:
    query = f"[out:json][timeout:{size.seconds}][maxsize:{size.mebibytes * 2**20}];{statements}"
    return ServiceRequest(
        "/api/interpreter", form={"data": query}, cache_policy=CachePolicy(cache_seconds, on_disk=True)
    )


def elements_of(response: ServiceResponse) -> list[Any]:
    body = successful_body(response)
    if "runtime error" in str(body.get("remark")):
        raise ServiceFailure("transient", TOO_HEAVY)
    return rows(body["elements"], "id")


async def ask_any_server(
    gateway: Gateway,
    service: Service,
    statements: Callable[[float], str],
    read: Callable[[list[Any]], Read],
    cache_seconds: float,
    run: Run,
) -> Answer[Read]:
    """`statements` gives the query at a scale. Any fresh reply comes before a call, and an expired one after them all.

    Raises:
        ServiceFailure: the first.
    """
    servers = [replace(service, origin=origin) for origin in (service.origin, *service.mirrors)]
    requests = {
        size: request_for(statements(size.scale), size, seconds)
        for size, seconds in ((WHOLE, cache_seconds), (SMALLER, _SMALLER_CACHE_SECONDS))
    }

    def reader(size: QuerySize) -> Callable[[ServiceResponse], Answer[Read]]:
        return lambda response: Answer(read(elements_of(response)), size)

    async def cached(*, even_if_expired: bool) -> Answer[Read] | None:
        for size, request in requests.items():
            for server in servers:
                if answer := await gateway.cached(server, request, reader(size), run, even_if_expired=even_if_expired):
                    return answer
        return None

    if answer := await cached(even_if_expired=False):
        return answer
    failures: list[ServiceFailure] = []
    for size, request in requests.items():
        if size is WHOLE or _may_be_too_large(failures):
            for server in servers:
                try:
                    return await gateway.fetch(server, request, reader(size), run)
                except ServiceFailure as failure:
                    failures.append(failure)
                    if size is WHOLE and failure.detail in (TOO_HEAVY, TOO_LARGE):
                        break
    if answer := await cached(even_if_expired=True):
        return answer
    raise failures[0]


def _may_be_too_large(failures: Sequence[ServiceFailure]) -> bool:
    return any(failure.is_a_time_out or failure.detail == TOO_LARGE for failure in failures)
