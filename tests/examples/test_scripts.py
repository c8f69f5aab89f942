"""The examples run."""

import os
import re
import subprocess
import sys
import time

import pytest

from examples.tournament import table
from nostra import ACTIONS
from nostra.bots import match, random_bot

from ..support import ROOT, needs_adapters, python


def test_the_text_table_plays_to_the_end():
    typed = "".join(f"{action}\n" for action in ["banana", *ACTIONS]) * 300
    run = python("examples/text_table.py", typed=typed, cwd=ROOT)
    assert run.stderr == ""
    assert run.returncode == 0
    assert "'banana' is not an action" in run.stdout
    assert run.stdout.splitlines()[-1].startswith("All brothers are won.")


def test_leaving_the_text_table_forfeits():
    assert "Human forfeits." in python("examples/text_table.py", cwd=ROOT).stdout


CLUSTER = """
import subprocess, sys
from distributed import LocalCluster

if __name__ == "__main__":
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        command = [sys.executable, *sys.argv[1:], "--scheduler", cluster.scheduler_address]
        raise SystemExit(subprocess.call(command))
"""


@pytest.mark.slow
def test_a_tournament_gives_one_result_on_any_workers(tmp_path):
    (tmp_path / "cluster.py").write_text(CLUSTER)
    command = [ROOT / "examples/tournament.py", "--bots", "random", "heuristic", "--deals", 25]
    runs = [
        python(*command, "--workers", 1, cwd=tmp_path),
        python(*command, "--workers", 3, cwd=tmp_path),
        python("cluster.py", *command, cwd=tmp_path),
    ]
    assert [run.returncode for run in runs] == [0, 0, 0], runs
    (report,) = {run.stdout for run in runs}
    assert re.search(r"random +heuristic +\d\.\d% +\d\.\d% to \d+\.\d%", report)
    assert (tmp_path / "tournament.png").read_bytes().startswith(b"\x89PNG")


def test_a_tournament_takes_house_rules_as_the_command_line_does(tmp_path):
    command = [ROOT / "examples/tournament.py", "--bots", "random", "heuristic", "--workers", 1]
    # With one brother each, the heuristic bot cannot win nearly every game.
    run = python(*command, "--rule", "Brothers = 1", cwd=tmp_path)
    assert float(re.search(r"heuristic +([\d.]+)%", run.stdout)[1]) > 10
    assert "did you mean 'brothers'" in python(*command, "--rule", "bruthers=1").stderr


def test_a_tournament_reports_a_bot_that_fails():
    outcome = match((random_bot, lambda view, rng: 1 / 0), deals=2)
    *_, last = table({("random", "mine"): outcome})
    assert last.startswith("In random against mine, mine forfeited 4 of the games. The bot failed")


@pytest.mark.slow
def test_cfr_makes_a_small_game_less_exploitable():
    needs_adapters()
    run = python("examples/solve_small_game.py", "--iterations", 4, cwd=ROOT)
    first, second, fourth = (float(line.split()[1]) for line in run.stdout.splitlines()[1:])
    assert first > second > fourth > 0
    assert fourth < first / 4


@pytest.mark.slow
def test_a_scheduler_that_goes_away_gives_one_line(tmp_path):
    dask = [sys.executable, "-m", "distributed.cli.dask_scheduler", "--host", "127.0.0.1"]
    flags = ["--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen([*dask, *flags], stderr=subprocess.PIPE, text=True) as scheduler:
        address = next(m[0] for line in scheduler.stderr if (m := re.search(r"tcp://\S+", line)))
        command = [sys.executable, ROOT / "examples/tournament.py", "--scheduler", address]
        env = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
        with subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, cwd=tmp_path, env=env
        ) as run:
            next(line for line in scheduler.stderr if "Receive client connection" in line)
            time.sleep(1)
            scheduler.kill()
            _, complaint = run.communicate(timeout=100)
    assert run.returncode == 1
    assert complaint == f"tournament.py: the scheduler at {address} went away\n"
