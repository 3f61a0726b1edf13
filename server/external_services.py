"""The outside services, wired from the settings. Nothing is called here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import takewhile
from typing import TypeVar

from pydantic import SecretStr

from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.ports import Atlas, Forecaster, PlaceFinder, Router
from tripwright.providers.gateway.cache import Cache
from tripwright.providers.gateway.gateway import Gateway
from tripwright.providers.gateway.service import Service
from tripwright.providers.gateway.transport import Transport
from tripwright.providers.services.adapter import Adapter
from tripwright.providers.services.amap import Amap
from tripwright.providers.services.baidu import Baidu
from tripwright.providers.services.fallback_chains import ForecasterChain, PlaceFinderChain, RouterChain
from tripwright.providers.services.geocoder import Geocoder
from tripwright.providers.services.open_meteo import OpenMeteo
from tripwright.providers.services.open_routers import Osrm, Valhalla
from tripwright.providers.services.overpass import Overpass
from tripwright.providers.services.qweather import Credentials, QWeather
from tripwright.providers.services.wikidata import Wikidata
from tripwright.server.settings import Settings

Chosen = TypeVar("Chosen", bound=Adapter)

PUBLIC_SERVICES = (
    Service("open_meteo", "https://api.open-meteo.com", per_second=5),
    Service("geocoding", "https://geocoding-api.open-meteo.com", per_second=5),
    Service(
        "overpass",
        "https://overpass-api.de",
        mirrors=("https://overpass.private.coffee",),
        per_second=1,
        timeout=26,
        is_serial=True,
        pause_after_429=30,
        repeats_after_a_time_out=False,
    ),
    # Some networks block it, and a plan can do without it.
    Service(
        "wikidata",
        "https://www.wikidata.org",
        per_second=3,
        timeout=6,
        repeats_after_a_time_out=False,
        rest_seconds=600,
    ),
    Service("osrm", "https://routing.openstreetmap.de", per_second=1, is_serial=True),
    Service("valhalla", "https://valhalla1.openstreetmap.de", per_second=1, is_serial=True),
    Service("amap", "https://restapi.amap.com", per_second=2),
    Service("baidu", "https://api.map.baidu.com", per_second=2),
    Service("qweather", "", per_second=5),
)
_CALLS_A_SECOND_IF_SELF_HOSTED = 50
_SETTINGS_NEEDED = {
    "amap": "AMAP_API_KEY",
    "baidu": "BAIDU_MAP_AK",
    "qweather": "QWEATHER_API_HOST, and QWEATHER_PRIVATE_KEY or QWEATHER_API_KEY",
}


@dataclass(frozen=True)
class ExternalServices:
    place_finder: PlaceFinder | None
    cached_place_finder: PlaceFinder | None
    """The same, answering only from the cache. None if there is no cache."""
    router: Router | None
    forecaster: Forecaster
    chains: dict[str, Sequence[str]]
    adapters: Sequence[Adapter]
    """Those that are in a chain."""
    not_set_up: dict[str, str]
    """Services that need a key and have none, with the settings that they need."""


def gateway_for(settings: Settings, wall_clock: Callable[[], float]) -> Gateway:
    user_agent = f"tripwright/{version('tripwright')} ({settings.contact or 'an MCP travel planner'})"
    cache = Cache(settings.home.expanduser() / "cache.sqlite3") if settings.cache else None
    return Gateway(Transport(user_agent), cache, settings.offline, wall_clock)


def external_services_for(settings: Settings, atlas: Atlas, gateway: Gateway) -> ExternalServices:
    """Raises InvalidArgument if a chain names a service that has no key."""
    services = {service.name: _configured(service, settings) for service in PUBLIC_SERVICES}
    amap_key = _plain(settings.amap_api_key)
    baidu_key = _plain(settings.baidu_map_ak)
    secrets = _plain(settings.qweather_private_key), _plain(settings.qweather_api_key)
    credentials = Credentials(settings.qweather_project_id, settings.qweather_key_id, *secrets)
    amap = Amap(gateway, services["amap"], amap_key) if amap_key else None
    baidu = Baidu(gateway, services["baidu"], baidu_key) if baidu_key else None
    qweather = (
        QWeather(gateway, services["qweather"], credentials) if any(secrets) and services["qweather"].origin else None
    )
    keyed = {"amap": amap, "baidu": baidu, "qweather": qweather}
    maps = [name for name in ("amap", "baidu") if keyed[name]]
    # AMap's forecast has no hours, so it comes after Open-Meteo's.
    forecasts = [name for name in ("qweather", "open_meteo", "amap") if name not in keyed or keyed[name]]
    chains: dict[str, Sequence[str]] = {
        "places": settings.places or ["guide", *maps, "osm"],
        "routes": settings.routes or [*maps, "estimate"],
        "weather": settings.weather or forecasts,
    }
    finders: list[Overpass | Amap | Baidu] = _chosen(
        chains["places"], osm=Overpass(gateway, services["overpass"]), amap=amap, baidu=baidu
    )
    osrm = Osrm(gateway, services["osrm"])
    valhalla = Valhalla(gateway, services["valhalla"])
    asked = list(takewhile(lambda name: name != "estimate", chains["routes"]))
    routers: list[Osrm | Valhalla | Amap | Baidu] = _chosen(asked, osrm=osrm, valhalla=valhalla, amap=amap, baidu=baidu)
    forecasters: list[OpenMeteo | QWeather | Amap] = _chosen(
        chains["weather"], open_meteo=OpenMeteo(gateway, services["open_meteo"]), qweather=qweather, amap=amap
    )
    geocoder = Geocoder(gateway, services["geocoding"])
    geocoders = [geocoder] if finders else []
    wikidata = Wikidata(gateway, services["wikidata"]) if settings.wikidata and "osm" in chains["places"] else None
    rankers = [wikidata] if wikidata else []
    adapters = {a.service.name: a for a in (*geocoders, *finders, *rankers, *routers, *forecasters)}
    place_finder = PlaceFinderChain(geocoder, finders, atlas, wikidata) if finders else None
    return ExternalServices(
        place_finder=place_finder,
        cached_place_finder=place_finder.from_the_cache() if place_finder and gateway.cache else None,
        router=RouterChain(routers, "estimate" in chains["routes"]) if routers and not settings.offline else None,
        forecaster=ForecasterChain(forecasters),
        chains=chains,
        adapters=list(adapters.values()),
        not_set_up={name: _SETTINGS_NEEDED[name] for name, adapter in keyed.items() if not adapter},
    )


def _configured(service: Service, settings: Settings) -> Service:
    """A public server's rate limit does not apply to a self-hosted one."""
    if url := getattr(settings, f"{service.name}_url"):
        origin, *mirrors = [url] if isinstance(url, str) else url
        if {origin, *mirrors}.isdisjoint((service.origin, *service.mirrors)):
            service = replace(service, per_second=_CALLS_A_SECOND_IF_SELF_HOSTED, pause_after_429=0)
        service = replace(service, origin=origin, mirrors=tuple(mirrors))
    elif service.name == "qweather" and settings.qweather_api_host:
        service = replace(
            service, origin="https://" + settings.qweather_api_host.strip().removeprefix("https://").rstrip("/")
        )
    if settings.calls_per_second and (url or service.name in _SETTINGS_NEEDED):
        return replace(service, per_second=settings.calls_per_second)
    return service


def _chosen(names: Sequence[str], **adapters: Chosen | None) -> list[Chosen]:
    if missing := next((name for name in names if name in adapters and not adapters[name]), None):
        raise InvalidArgument(
            f"{missing} is in a chain of providers, and is not set up.", f"Set {_SETTINGS_NEEDED[missing]}."
        )
    return [adapter for name in dict.fromkeys(names) if (adapter := adapters.get(name))]


def _plain(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value().strip() if secret else None
