"""Wikidata: how many languages' Wikipedias have an article on a sight, and its Chinese and English names."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tripwright.domain.core.run_budget_and_trace import Run
from tripwright.providers.gateway.service import (
    DAY,
    NOT_CACHED,
    CachePolicy,
    ServiceFailure,
    ServiceRequest,
    ServiceResponse,
    successful_body,
)
from tripwright.providers.services.adapter import Adapter, text

# Five calls. Wikimedia allows ten a minute to a client that gives no contact.
_MOST_IDS, _IDS_A_CALL = 250, 50
# One id that is malformed, or is past 2**31, fails its whole call.
_ID = re.compile(r"Q[1-9][0-9]{0,8}")
_CHINESE = ("zh-hans", "zh-cn", "zh")
_WIKIS_OF_NO_LANGUAGE = {
    f"{name}wiki"
    for name in (
        "commons",
        "species",
        "meta",
        "mediawiki",
        "wikidata",
        "sources",
        "outreach",
        "wikimania",
        "foundation",
    )
}
_CACHE_POLICY = CachePolicy(90 * DAY, on_disk=True, serve_stale_on_failure=True)


class Entity(NamedTuple):
    wikipedias: int
    chinese_name: str | None = None
    english_name: str | None = None


class Wikidata(Adapter):
    async def entities(self, ids: Iterable[str], run: Run) -> dict[str, Entity]:
        """Of the first 250 ids that are well formed. One that has been deleted is left out."""
        asked = [each for each in dict.fromkeys(ids) if _ID.fullmatch(each)][:_MOST_IDS]
        found: dict[str, Entity] = {}
        for first in range(0, len(asked), _IDS_A_CALL):
            found |= await self._fetch(_request(asked[first : first + _IDS_A_CALL], _CACHE_POLICY), read_entities, run)
        return found

    def _probe(self) -> tuple[ServiceRequest, Callable[[ServiceResponse], object]]:
        return _request(["Q64"], NOT_CACHED), read_entities


def _request(ids: Iterable[str], cache_policy: CachePolicy) -> ServiceRequest:
    params = {"action": "wbgetentities", "ids": "|".join(ids), "props": "sitelinks|labels", "format": "json"}
    return ServiceRequest("/w/api.php", params | {"languages": "|".join((*_CHINESE, "en"))}, cache_policy=cache_policy)


def read_entities(response: ServiceResponse) -> dict[str, Entity]:
    """By the id that was asked about, also where that now redirects to another."""
    body = successful_body(response)
    if error := body.get("error"):
        raise ServiceFailure(
            "rate" if error["code"] in ("ratelimited", "maxlag") else "bad_reply", "it refused the ids"
        )
    return {
        (entity.get("redirects") or {}).get("from", key): _entity(entity)
        for key, entity in body["entities"].items()
        if "missing" not in entity
    }


def _entity(entity: Any) -> Entity:
    sites = [site for site in entity.get("sitelinks") or () if site.endswith("wiki")]
    labels = {language: text(label["value"]) for language, label in (entity.get("labels") or {}).items()}
    chinese = next(filter(None, map(labels.get, _CHINESE)), None)
    return Entity(len(set(sites) - _WIKIS_OF_NO_LANGUAGE), chinese, labels.get("en"))
