"""Running a command, and printing its result."""

import json
import sys
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import NoReturn

import anyio
import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tripwright.domain.core.base_model import one_line
from tripwright.domain.core.errors import TripwrightError
from tripwright.domain.core.users import User
from tripwright.server.app import Call, random_id
from tripwright.server.runs import run_traced
from tripwright.server.search_warm_up import COMPILING
from tripwright.server.settings import read_settings
from tripwright.server.wiring import bootstrap

SUCCESS = 0
FAILURE = 1
NO_ANSWER_YET = 3


def run(name: str, command: Callable[[Call], Awaitable[int]]) -> NoReturn:
    """Exits with the command's status."""
    has_announced_compiling = False

    async def progress(done: float, message: str) -> None:
        nonlocal has_announced_compiling
        if message == COMPILING and not has_announced_compiling:
            has_announced_compiling = True
            click.echo(f"{COMPILING}…", err=True)

    async def as_the_user() -> int:
        app = replace(bootstrap(read_settings()), is_a_command=True).used_by(User(user or ""))
        try:
            return await run_traced(app, run_id, f"cli_{name}", command, progress)
        finally:
            await app.store.close()

    run_id = random_id("run")
    user = click.get_current_context().find_root().params["user"]
    try:
        sys.exit(anyio.run(as_the_user))
    except TripwrightError as error:
        fail(error, f" ({run_id})")


def fail(error: TripwrightError, suffix: str = "") -> NoReturn:
    click.echo(f"{error.code}: {error.message}\n{error.remedy}{suffix}", err=True)
    sys.exit(FAILURE)


def as_name(argument: str) -> str:
    """An id as it was typed, fit to be looked up and quoted."""
    return one_line(argument.encode(errors="replace").decode())[:120] or "?"


def print_json(data: object) -> None:
    click.echo(json.dumps(data, ensure_ascii=False, indent=2))


def console() -> Console:
    return Console(highlight=False, markup=False, emoji=False)


def print_table(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(*headers, box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    if table.row_count:
        console().print(table)
