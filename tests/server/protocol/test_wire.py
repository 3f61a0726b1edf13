import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from tests.support.counts import cases
from tests.support.host import HANGZHOU
from tests.support.paths import ROOT
from tripwright.server.protocol.tool_list import TOOLS


def keys_in(node):
    children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return set(node if isinstance(node, dict) else ()).union(*map(keys_in, children))


@pytest.mark.anyio
async def test_every_tool_is_described_in_flat_small_schemas(host):
    tools = (await host.client.list_tools()).tools
    names = {
        "parse_requirement",
        "search_places",
        "add_places",
        "solve_itinerary",
        "validate_plan",
        "get_plan",
        "list_trips",
    }
    assert {tool.name for tool in tools} >= names
    for tool in tools:
        assert tool.title and tool.annotations and tool.output_schema and 0 < len(tool.description) < 2048
        assert not keys_in(tool.input_schema) & {"$ref", "$defs", "anyOf", "oneOf", "allOf"}
        assert '"type": [' not in json.dumps(tool.input_schema)
        assert not keys_in(tool.output_schema) & {"$ref", "enum", "additionalProperties"}
    sizes = {tool.name: len(json.dumps([tool.name, tool.description, tool.input_schema])) for tool in tools}
    assert sum(size for name, size in sizes.items() if "plan" in TOOLS[name].toolsets) < 40_000
    assert sum(sizes.values()) < 54_000


def parts_of(schema):
    yield schema
    for part in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from parts_of(part)


@pytest.mark.parametrize("name", TOOLS)
def test_an_input_schema_has_only_what_googles_and_openais_sdks_convert(name):
    """scripts/convert_tools.py tries the SDKs themselves."""
    for part in parts_of(TOOLS[name].tool.input_schema):
        assert part.keys() <= {"type", "description", "properties", "required", "items", "enum", "const"}
        assert part["type"] in ("object", "array", "string", "integer", "number", "boolean")
        assert bool(part.get("properties")) == (part["type"] == "object")
        assert ("items" in part) == (part["type"] == "array")
        assert set(part.get("required", ())) <= set(part.get("properties", ()))
        assert all(isinstance(value, str) and value for value in part.get("enum", ()))
        assert part.get("const", "") in part.get("description", "")


@pytest.mark.anyio
async def test_the_instructions_lead_to_the_tools(host):
    assert "parse_requirement" in host.client.instructions and len(host.client.instructions) < 2048


@contextmanager
def server_from_mcp_json(hash_seed):
    """Yields a function that calls a tool. Every line that the process prints must be a JSON-RPC message."""
    entry = json.loads((ROOT / "mcp.json").read_text())["mcpServers"]["tripwright"]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | entry["env"] | {"PATH": path, "PYTHONHASHSEED": hash_seed}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([entry["command"], *entry["args"]], cwd=ROOT, env=environment, **pipes) as process:
        ids = count(1)

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0"} | message), file=process.stdin, flush=True)

        def request(method, **params):
            send(id=(sent := next(ids)), method=method, params=params)
            return next(reply for reply in map(json.loads, process.stdout) if reply.get("id") == sent)["result"]

        request(
            "initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo={"name": "test", "version": "1"}
        )
        send(method="notifications/initialized")
        yield lambda tool, **given: json.loads(request("tools/call", name=tool, arguments=given)["content"][0]["text"])
        process.stdin.close()
        assert all(json.loads(line)["jsonrpc"] == "2.0" for line in process.stdout)
    assert process.returncode == 0


@pytest.mark.slow
def test_two_real_processes_share_their_trips_and_give_the_same_plan():
    with server_from_mcp_json("1") as one, server_from_mcp_json("2") as other:
        plans = []
        for call in (one, other):
            trip_id = call("parse_requirement", text=HANGZHOU)["trip_id"]
            assert call("add_places", trip_id=trip_id, places=[{"name": "雷峰塔", "price": 45}])["updated"] == 1
            assert call("search_places", trip_id=trip_id, query="雷峰塔")["places"][0]["price"] == 45
            result = call("solve_itinerary", trip_id=trip_id)
            assert other("validate_plan", trip_id=trip_id, plan_id=result["recommended"])["valid"]
            plans.append((result["candidates"], one("get_plan", trip_id=trip_id)["days"]))
        assert plans[0] == plans[1]
        assert len(one("list_trips")["trips"]) == 2


@pytest.mark.slow
def test_of_two_processes_that_approve_rival_previews_exactly_one_commits():
    with server_from_mcp_json("1") as one, server_from_mcp_json("2") as other, ThreadPoolExecutor(2) as both:
        trip_id = one("parse_requirement", text="a day in Beijing")["trip_id"]
        one("select_candidate", trip_id=trip_id, plan_id=one("solve_itinerary", trip_id=trip_id)["recommended"])

        def approve(call, preview):
            result = call("approve_preview", preview_id=preview["preview_id"], approval_token=preview["approval_token"])
            return result.get("code") or result["status"]

        for version in range(1, 1 + cases(5, 30)):
            rivals = [[{"op": "change_requirement", "fields": {"origin": f"{name}{version}"}}] for name in "ab"]
            previews = [one("preview_edit", trip_id=trip_id, base_version=version, edits=edits) for edits in rivals]
            outcomes = list(both.map(approve, (one, other), previews))
            assert sorted(outcomes) == ["committed", "stale_version"]
            assert (
                other("get_trip", trip_id=trip_id)["requirement"]["origin"]
                == f"{'ab'[outcomes.index('committed')]}{version}"
            )
