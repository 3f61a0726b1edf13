import json
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from tests.support.paths import ROOT
from tests.support.saved_trips import SavedTrip, Tools
from tripwright.domain.core.errors import StorageFailure
from tripwright.server.cli.main import main
from tripwright.server.host_setup import HOSTS, command_line


def run(*arguments, typed=""):
    return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)


def test_plan_prints_the_days_with_costs_and_assumptions():
    result = run("plan", "去杭州玩两天，灵隐寺必须去")
    assert result.exit_code == 0
    assert all(words in result.stdout for words in ("第1天", "第2天", "灵隐寺", "午餐", "合计", "按以下假设安排"))


@pytest.mark.slow
def test_plan_as_json_has_every_day():
    printed = json.loads(run("plan", "6 days in Beijing", "--json").stdout)
    assert (printed["status"], len(printed["plan"]["days"]), printed["plan"]["more_dates"]) == ("solved", 6, [])


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("I want to visit Beijing [bold]xyzzy[/bold]", 3, "[bold]xyzzy"),
        ("2 days in Lisbon", 3, "no guide"),
        ("北京玩3天，两个人，预算100元", 3, "把预算提高到"),
        ("去北京玩45天", 1, "limit_exceeded"),
    ],
)
def test_the_exit_status_tells_a_question_from_a_failure(text, status, words):
    result = run("plan", text)
    assert result.exit_code == status and words in result.output


def test_wrong_use_is_status_2_and_a_bad_setting_is_named(monkeypatch):
    assert run("config", "notepad").exit_code == 2
    monkeypatch.setenv("TRIPWRIGHT_NOW", "yesterday")
    result = run("plan", "2 days in Beijing")
    assert result.exit_code == 1 and "TRIPWRIGHT_NOW" in result.stderr


@pytest.fixture
def folder_with_python_files(tmp_path):
    """A host starts a server in the user's own project, whose files may be named like a library."""
    (tmp_path / "click.py").write_text("raise SystemExit('the wrong click')")
    return tmp_path


@pytest.mark.parametrize("host", HOSTS)
def test_config_gives_a_command_that_runs_in_a_folder_with_python_files(host, folder_with_python_files):
    printed = run("config", host).stdout
    if host == "claude-code":
        command = shlex.split(printed.partition(" -- ")[2])
    else:
        (servers,) = json.loads(printed).values()
        command = [servers["tripwright"]["command"], *servers["tripwright"]["args"]]
    assert Path(command[0]).is_absolute()
    assert "version" in subprocess.check_output([*command, "--version"], cwd=folder_with_python_files, text=True)


def test_the_script_and_the_command_for_approving_run_in_a_folder_with_python_files(folder_with_python_files):
    for command in ([sys.executable, ROOT / "scripts/run.py", "--version"], shlex.split(command_line("--version"))):
        assert "version" in subprocess.check_output(command, cwd=folder_with_python_files, text=True)


def test_config_prints_no_set_up_unless_the_search_is_ready():
    with patch(
        "tripwright.server.search_warm_up.wait_until_ready",
        side_effect=StorageFailure("The disk is full.", "Make room."),
    ):
        result = run("config", "cursor")
    assert (result.exit_code, result.stdout) == (1, "") and "The disk is full." in result.stderr


@pytest.mark.parametrize(("typed", "status", "version", "pending"), [("y\n", 0, 2, 0), ("n\n", 0, 1, 0), ("", 3, 1, 1)])
def test_approve_shows_the_diff_and_does_as_it_is_told(tmp_path, typed, status, version, pending):
    trip = SavedTrip(Tools(tmp_path / "home"), must_visit=["Garden"])
    preview = trip.preview({"op": "change_requirement", "fields": {"must_visit": [], "avoid": ["Garden"]}})
    result = run("approve", preview["preview_id"], "--reason", "hay fever", typed=typed)
    assert result.exit_code == status and "Removed: Garden" in result.stdout and "must_visit: − Garden" in result.stdout
    state = trip("get_trip")
    assert (state["version"], len(state["previews"])) == (version, pending)
    assert state["versions"][-1].get("reason") == ("hay fever" if version == 2 else None)


def test_trips_show_and_trace_read_what_a_server_stored(tmp_path):
    trip = SavedTrip(Tools(tmp_path / "home"))
    run_id = trip.tools.run_id
    trip("lock_items", item_ids=[trip.id_of("Castle")])
    assert all(word in run("trips").stdout for word in (trip.trip_id, "Lisbon", "planned"))
    assert all(word in run("show", trip.trip_id).stdout for word in ("Castle", "locked", "v1", "selection"))
    assert json.loads(run("show", trip.trip_id, "--plan", "c1", "--json").stdout)["version"] is None
    assert run_id in run("trace").stdout and "version=1" in run("trace", run_id).stdout
    assert [run(command, "nothing").exit_code for command in ("show", "trace", "approve")] == [1, 1, 1]
