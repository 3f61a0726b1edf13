"""`tripwright doctor`: the settings, the database, the search, and whether each service in use answers."""

from importlib.metadata import version

import click

from tripwright.domain.core.errors import StorageFailure, TripwrightError
from tripwright.providers.gateway.service import ServiceFailure
from tripwright.server.app import Call
from tripwright.server.cli.run_tool import FAILURE, SUCCESS
from tripwright.server.search_warm_up import until_ready
from tripwright.server.settings import read_settings


async def doctor_command(call: Call) -> int:
    settings = read_settings()
    external = call.app.external
    failures = 0
    _print_row("tripwright", version("tripwright"))
    _print_row("data folder", settings.home.expanduser())
    _print_row("approval", settings.approval)
    _print_row("toolsets", ", ".join(settings.toolsets))
    _print_row("clock", f"fixed at {settings.now.isoformat()}" if settings.now else "the system's")
    _print_row("cache", "on" if settings.cache else "off")
    for kind, chain in external.chains.items():
        _print_row(kind, ", ".join(chain))
    try:
        await call.app.store.check()
        _print_row("database", "ok  PostgreSQL" if settings.database_url else "ok")
    except StorageFailure as failure:
        failures += 1
        _print_row("database", f"FAILED: {failure.message} {failure.remedy}")
    if not await _check_the_search(call):
        failures += 1
    for what, file in (("policy", call.app.policy), ("catalog", call.app.banquet_catalog)):
        try:
            file.read()
            _print_row(what, f"ok  {file.own}" if file.own else "the example")
        except TripwrightError as failure:
            failures += 1
            _print_row(what, f"FAILED: {failure.message}")
    for adapter in external.adapters:
        name = adapter.service.name
        origin = adapter.service.origin
        if settings.offline:
            _print_row(name, f"not asked, since TRIPWRIGHT_OFFLINE is set  {origin}")
            continue
        call.run.restart_deadline()
        try:
            await adapter.check(call.run)
            _print_row(name, f"ok  {origin}")
        except ServiceFailure as failure:
            failures += 1
            _print_row(name, f"FAILED: {failure}  {origin}")
    for name, needs in external.not_set_up.items():
        _print_row(name, f"not set up; it needs {needs}")
    return FAILURE if failures else SUCCESS


async def _check_the_search(call: Call) -> bool:
    try:
        folder = await until_ready(call)
        from tripwright.domain.planning.search.self_check import finds_the_best_day

        works = finds_the_best_day()
    except Exception as error:
        _print_row("search", f"FAILED: {type(error).__name__}: {error}")
        return False
    cached = f"cached in {folder}" if folder else "not cached, so it is compiled at every start"
    _print_row(
        "search", f"ok  {cached}" if works else "FAILED: it solves a small day wrongly. Install Tripwright again."
    )
    return works


def _print_row(what: str, state: object) -> None:
    click.echo(f"{what:12} {state}")
