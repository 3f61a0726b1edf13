import json
import signal
import time

import anyio
import jwt
import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric import ec
from mcp.types import ElicitResult

from tests.support.team import serving, tokens_for
from tripwright.domain.core.errors import InvalidArgument, LimitExceeded
from tripwright.server.cli.main import main
from tripwright.server.http.guards import RateLimiter
from tripwright.server.http.web_app import check_may_listen
from tripwright.server.settings import Settings
from tripwright.server.solve_queue import SolveQueue

ISSUER, AUDIENCE = "https://login.example/team", "https://trips.example/mcp"


def test_only_a_token_gets_in_and_only_under_the_servers_own_names(team):
    token = team.tokens["ann"]
    assert team.post().status_code == team.post("tw_wrong").status_code == team.post("a.b.c").status_code == 401
    assert team.post(**{"X-Forwarded-User": "ann"}).status_code == 401
    assert team.post(token).status_code == 200
    assert team.post(token, Host="trips.example", Origin="https://trips.example").status_code == 200
    assert team.post(token, Host="other.example").status_code == 421
    assert team.post(token, Origin="https://other.example").status_code == 403
    assert team.get("/health").json() == {"status": "ok"}


def test_a_token_from_the_command_line_works_until_it_is_revoked(team):
    def run(*arguments):
        return CliRunner().invoke(main, ["--home", str(team.home), "token", *arguments])

    token = run("create", "李雷", "--scope", "read", "--days", "7").stdout.strip()
    (listed,) = (t for t in json.loads(run("list", "--json").stdout)["tokens"] if t["user"] == "李雷")
    assert team.post(token).status_code == 200 and listed["expires_at"].startswith("2027-01-01")
    assert run("revoke", listed["token_id"]).exit_code == 0 and team.post(token).status_code == 401
    assert "revoked" in run("list").stdout and run("revoke", "k_none").exit_code == 1
    assert run("create", "").exit_code == 2
    assert not any(token.encode() in file.read_bytes() for file in team.home.glob("*.sqlite3"))


@pytest.mark.parametrize(
    ("host", "settings", "has_authentication", "refusal"),
    [
        ("127.0.0.1", {}, False, None),
        ("::1", {}, False, None),
        ("0.0.0.0", {}, False, "Without authentication"),
        ("trips.example", {}, False, "Without authentication"),
        ("", {}, False, "Without authentication"),
        ("127.0.0.1", {"public_url": "https://trips.example"}, False, "Without authentication"),
        ("0.0.0.0", {}, True, "Host headers"),
        ("0.0.0.0", {"allowed_hosts": "a.example, b.example"}, True, None),
    ],
)
def test_where_the_server_may_listen(host, settings, has_authentication, refusal):
    try:
        check_may_listen(host, Settings(**settings), has_authentication=has_authentication)
    except InvalidArgument as error:
        assert refusal and refusal in error.message
    else:
        assert refusal is None


def test_the_command_refuses_to_be_published_without_authentication(monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_PUBLIC_URL", "https://trips.example")
    result = CliRunner().invoke(main, ["serve", "--http", "--port", "0"])
    assert result.exit_code == 1 and "token create" in result.stderr


@pytest.mark.slow
def test_a_jwt_names_the_user_and_each_user_has_a_rate_limit(tmp_path):
    key, strangers = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    public = jwt.algorithms.ECAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": "1"}
    (tmp_path / "keys.json").write_text(json.dumps({"keys": [public]}))

    def token(signer=key, algorithm="ES256", **changes):
        claims = {"iss": ISSUER, "aud": AUDIENCE, "sub": "ann", "exp": time.time() + 3600, "scope": "read plan"}
        claims = {name: value for name, value in (claims | changes).items() if value is not None}
        return jwt.encode(claims, signer, algorithm, {"kid": "1"})

    async def use(served):
        async with served.connected(token(), "legacy") as ann, served.connected(token(sub="bob")) as bob:
            trip_id = await ann.trip("2 days in Beijing")
            assert (await bob.fails("get_trip", trip_id=trip_id))["code"] == "not_found"
            ann.http.headers["Authorization"] = f"Bearer {token(scope=None, scp=['read'])}"
            assert (await ann.fails("delete_trip", trip_id=trip_id))["code"] == "forbidden"

    settings = {"jwt_issuer": ISSUER, "jwt_keys": tmp_path / "keys.json", "public_url": "https://trips.example"}
    with serving(tmp_path, requests_per_minute=12, **settings) as served:
        anyio.run(use, served)
        wrong = [{"iss": "https://other.example"}, {"aud": "other"}, {"exp": 1}, {"exp": None}, {"sub": ""}]
        wrong += [
            {"signer": strangers},
            {"signer": None, "algorithm": "none"},
            {"signer": "k" * 32, "algorithm": "HS256"},
        ]
        assert [served.post(token(**changes)).status_code for changes in wrong] == [401] * len(wrong)
        assert "resource_metadata" in served.post().headers["WWW-Authenticate"]
        described = served.get("/.well-known/oauth-protected-resource/mcp").json()
        assert (described["resource"], described["authorization_servers"]) == (AUDIENCE, [ISSUER])
        refused = next(r for r in (served.post(token(sub="eve")) for _ in range(99)) if r.status_code != 200)
        assert refused.status_code == 429 and int(refused.headers["Retry-After"]) > 0
        assert served.post(token(sub="fay")).status_code == 200


def test_requests_are_regained_evenly():
    now = 0
    allowances = RateLimiter(6, lambda: now)
    assert [allowances.seconds_to_wait("ann") for _ in range(8)] == [0] * 6 + [10, 10]
    now = 10
    assert [allowances.seconds_to_wait("ann") for _ in range(2)] == [0, 10]


@pytest.mark.anyio
async def test_the_solve_queue_is_bounded_and_serves_a_newcomer_before_a_backlog():
    queue, go, order = SolveQueue(1, 4), anyio.Event(), []

    async def solve(user):
        async with queue.turn(user, 600):
            await go.wait()
            order.append(user)

    async with anyio.create_task_group() as tasks:
        for user, refused in (("ann", None), ("ann", None), ("ann", "ann"), ("bob", None), ("cat", "dan")):
            tasks.start_soon(solve, user)
            await anyio.wait_all_tasks_blocked()
            if refused:
                with pytest.raises(LimitExceeded):
                    await solve(refused)
        go.set()
    assert order == ["ann", "bob", "cat", "ann", "ann"]
    async with queue.turn("ann", 0):
        with pytest.raises(LimitExceeded, match="in time"):
            await queue.turn("bob", 0).__aenter__()
    await solve("bob")


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_stop_lets_the_solve_in_progress_finish(tmp_path, mode):
    async def solve(served):
        signalled = []

        async def stop_it(*_):
            if not signalled:
                signalled.append(served.process.send_signal(signal.SIGTERM))

        async with served.connected(mode=mode) as host:
            await host.client.list_tools()
            trip = {"trip_id": await host.trip("3 days in Beijing")}
            result = await host.client.call_tool("solve_itinerary", trip, progress_callback=stop_it)
            assert signalled and result.structured_content["status"] == "solved"
            assert await anyio.to_thread.run_sync(served.process.wait) == 0

    with serving(tmp_path) as served:
        anyio.run(solve, served)


@pytest.mark.slow
def test_two_replicas_share_previews_commit_once_and_outlive_a_restart_of_the_database(tmp_path, postgres):
    url = postgres.new_database()
    token = tokens_for(tmp_path, url, ann=None)["ann"]

    async def use(one, two):
        async with one.connected(token) as here, two.connected(token, "legacy") as there:
            trip_id = await here.trip(destination="杭州", days=1)
            await there.call("solve_itinerary", trip_id=trip_id, effort="quick", styles=["balanced"])
            await here.call("select_candidate", trip_id=trip_id, plan_id="c1")

            async def previewed(version, origin):
                edit = {"op": "change_requirement", "fields": {"origin": origin}}
                preview = await there.call("preview_edit", trip_id=trip_id, base_version=version, edits=[edit])
                return {name: preview[name] for name in ("preview_id", "approval_token")}

            assert (await here.call("approve_preview", **await previewed(1, "苏州")))["version"] == 2
            rivals, outcomes = [await previewed(2, origin) for origin in ("南京", "武汉")], []

            async def approve(host, approval):
                outcome = json.loads((await host.client.call_tool("approve_preview", approval)).content[0].text)
                outcomes.append(outcome.get("code") or ("replayed" if outcome.get("replayed") else outcome["status"]))

            async with anyio.create_task_group() as tasks:
                for number in range(12):
                    tasks.start_soon(approve, (here, there)[number % 2], rivals[number // 2 % 2])
            assert sorted(outcomes) == ["committed"] + ["replayed"] * 5 + ["stale_version"] * 6

            pending = await previewed(3, "西安")
            postgres.stop()
            try:
                assert one.get("/health").status_code == two.post(token).status_code == 503
            finally:
                postgres.start()
            assert (await here.call("approve_preview", **pending))["version"] == 4
            assert len((await there.call("get_trip", trip_id=trip_id))["versions"]) == 4
            return await previewed(4, "成都")

    async def ask_on_one_and_answer_on_the_other(one, two, approval):
        async def person(context, params):
            host.http.event_hooks["request"].append(to_the_other)
            return ElicitResult(action="accept", content={"approve": True})

        async def to_the_other(request):
            request.url = type(request.url)(two.url)

        async with one.connected(token, elicitation_callback=person) as host:
            assert (await host.call("approve_preview", **approval))["channel"] == "form"

    with serving(tmp_path / "1", database_url=url) as one, serving(tmp_path / "2", database_url=url) as two:
        anyio.run(ask_on_one_and_answer_on_the_other, one, two, anyio.run(use, one, two))
    assert not list(tmp_path.rglob("*.sqlite3"))
