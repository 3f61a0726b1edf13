"""A service, a request to it, and the ways in which one fails."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

FailureKind = Literal["credentials", "quota", "rate", "transient", "bad_reply", "setting"]

DAY = 86_400
TIMED_OUT = "timed out"
TOO_HEAVY = "the query ran out of time or memory"
TOO_LARGE = "too large"


class ServiceFailure(Exception):
    """`detail` is in this program's own words. It never holds a URL, a key or a reply."""

    def __init__(self, kind: FailureKind, detail: str, retry_after: float | None = None) -> None:
        super().__init__(f"{kind.replace('_', ' ')} ({detail})")
        self.kind, self.detail, self.retry_after = kind, detail, retry_after

    @property
    def is_a_time_out(self) -> bool:
        """Here, or at the server."""
        return self.detail in (TIMED_OUT, TOO_HEAVY, "HTTP 504")


@dataclass(frozen=True)
class Service:
    name: str
    origin: str
    per_second: float
    timeout: float = 8
    is_serial: bool = False
    """Its terms allow one connection at a time."""
    pause_after_429: float = 0
    """The shortest pause in seconds, whatever Retry-After says."""
    repeats_after_a_time_out: bool = True
    rest_seconds: float = 60
    """How long it is not called, once it keeps failing."""
    mirrors: tuple[str, ...] = ()
    """Further origins with the same data."""


class CachePolicy(NamedTuple):
    """How a reply may be cached. With no `seconds`, it is not."""

    seconds: float = 0
    on_disk: bool = False
    serve_stale_on_failure: bool = False
    """Whether an expired reply is used when the service fails."""


NOT_CACHED = CachePolicy()


@dataclass(frozen=True)
class ServiceRequest:
    path: str
    params: Mapping[str, Any] = field(default_factory=dict)
    form: Mapping[str, str] | None = None
    """Makes it a POST."""
    cache_policy: CachePolicy = NOT_CACHED
    meter: str = ""
    """Names the part of the service that is asked, where each part has a quota and a permission of its own."""
    secret_params: Mapping[str, str] = field(default_factory=dict, repr=False)
    secret_headers: Mapping[str, str] = field(default_factory=dict, repr=False)


class ServiceResponse(NamedTuple):
    status: int
    body: Any
    """Parsed JSON."""


def successful_body(response: ServiceResponse) -> Any:
    """The body, for a service that reports errors by HTTP status."""
    if response.status != 200:
        raise failure_of_status(response.status)
    return response.body


def failure_of_status(status: int) -> ServiceFailure:
    kinds: dict[int, FailureKind] = {
        401: "credentials",
        402: "quota",
        403: "credentials",
        408: "transient",
        429: "rate",
    }
    return ServiceFailure(kinds.get(status, "transient" if status >= 500 else "bad_reply"), f"HTTP {status}")
