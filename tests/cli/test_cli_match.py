"""``nostra match`` reports and saves its games, and leaves no program running."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import time
from functools import partial

import pytest

from nostra import Rules
from nostra.bots import LEVELS, match, random_bot
from nostra.json import load_game, load_tags

from ..support import POSIX, ROOT, calls_noted_in, command, entrant, have_ended, started

GUIDE = (ROOT / "docs/how-to/matches.md").read_text("utf-8")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.jsonl"


def test_the_guides_match_prints_what_it_shows_and_its_progress():
    words, shown = re.search(r"\$ nostra (.*?)\n(.*?)```", GUIDE, re.S).groups()
    run = command(words)
    assert (run.returncode, run.stdout) == (0, shown)
    assert run.stderr.splitlines() == [f"Played {n} of 100 games" for n in range(10, 101, 10)]


def test_the_guides_bot_in_javascript_plays_without_a_failure(file):
    if not shutil.which("node"):
        pytest.skip("needs node on the PATH")
    (file.parent / "bot.mjs").write_text(re.search(r"```js\n(.*?)```", GUIDE, re.S)[1])
    run = command("match --deals 2 --save games.jsonl", "node bot.mjs", "easy", cwd=file.parent)
    assert run.stdout.startswith("node bot.mjs scores ")
    results = [json.loads(line)["result"] for line in file.read_text().splitlines()]
    assert [result["reason"] for result in results] == ["last_card"] * 4


@pytest.mark.parametrize("jobs", [1, 2])
def test_it_saves_the_games_of_the_library_with_the_bots_names(jobs, file):
    command(f"match medium Easy --deals 3 --seed 7 --rule brothers=3 --jobs {jobs} --save", file)
    expected = match((LEVELS["medium"], random_bot), deals=3, seed=7, rules=Rules(brothers=3))
    lines = file.read_bytes().splitlines()
    assert tuple(map(load_game, lines)) == expected.games
    seatings = [{"A": "medium", "B": "Easy"}, {"A": "Easy", "B": "medium"}]
    assert list(map(load_tags, lines)) == seatings * 3
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600


def test_two_bots_of_one_name_are_told_apart():
    assert re.match(r"easy \(1\) scores .* against easy \(2\)", command("match easy easy").stdout)


@pytest.mark.parametrize("name", [".", "missing/games.jsonl"])
def test_a_file_that_cannot_be_written_is_refused_before_any_game(name, tmp_path):
    run = command("match easy easy --deals 1 --save", tmp_path / name)
    assert (run.returncode, run.stderr[:20]) == (1, "nostra: cannot write")


@POSIX
def test_a_full_disk_leaves_whole_deals(file):
    resource = pytest.importorskip("resource")
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (10_000, 10_000))
    # Under this limit Python would cut its bytecode files short, and so spoil them for other tests.
    env = {"PYTHONDONTWRITEBYTECODE": "1"}
    run = command("match easy easy --seed 7 --save", file, preexec_fn=limit, env=env)
    assert "cannot write" in run.stderr
    seeds = [load_game(line).seed for line in file.read_bytes().splitlines()]
    assert seeds[0::2] == seeds[1::2] != []


def test_a_failure_is_printed_and_kept_in_the_tags(file):
    name = shlex.join(entrant("hangs"))
    run = command("match --deals 1 --seconds 0.2 easy", name, "--save", file)
    tags = [load_tags(line) for line in file.read_bytes().splitlines()]
    assert run.returncode == 0
    assert [each["failure"][:40] for each in tags] == [
        "The program gave no answer within 0.2 s."
    ] * 2
    assert f"Game 2: {name} forfeits. {tags[1]['failure']}\n" in run.stdout
    assert run.stdout.endswith(f"{name} failed in 2 of the games.\n")


def test_a_file_is_replaced_only_when_asked_and_only_by_games(file):
    file.write_text("mine")
    assert "it exists; add --overwrite" in command("match easy easy --save", file).stderr
    run = command("match easy mastre --overwrite --save", file)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert re.search('Cannot start "mastre".*hard, master', run.stderr)
    assert file.read_text() == "mine"
    command("match easy easy --deals 1 --overwrite --save", file)
    assert len(list(map(load_game, file.read_bytes().splitlines()))) == 2


@pytest.mark.parametrize("flags", [["--deals=0", "easy"], ["--jobs=x", "easy"], [""], ["a 'b"]])
def test_a_bad_flag_is_refused(flags):
    run = command("match easy", *flags)
    assert (run.returncode, "Traceback" in run.stderr) == (2, False)


def wait_for_lines(path, count):
    deadline = time.monotonic() + 120
    while not path.exists() or path.read_bytes().count(b"\n") < count:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def started_as_from_a_shell(number, *words, **options):
    """Start the command in a process group of its own, and with this signal not being ignored."""
    heed = None if number == signal.SIGKILL else partial(signal.signal, number, signal.SIG_DFL)
    return started(*words, process_group=0, preexec_fn=heed, **options)


@POSIX
@pytest.mark.parametrize(
    ("name", "send", "status"),
    [
        ("SIGINT", "killpg", 130),
        ("SIGTERM", "kill", 143),
        ("SIGTERM", "killpg", 143),
        ("SIGHUP", "kill", 129),
        ("SIGHUP", "killpg", 129),
        ("SIGQUIT", "killpg", -3),
        ("SIGKILL", "kill", -9),
    ],
)
def test_no_program_outlives_a_match_that_is_stopped(name, send, status, tmp_path):
    number, log = getattr(signal, name), tmp_path / "calls"
    stuck = shlex.join(entrant("has_a_child_and_hangs", log))
    words = "match --jobs 2 --seconds 900 easy"
    with started_as_from_a_shell(number, words, stuck, cwd=tmp_path) as run:
        wait_for_lines(log, 2)
        getattr(os, send)(run.pid, number)
        # The workers hold standard error, so it closes only when they have ended.
        _, complaint = run.communicate(timeout=120)
    assert run.returncode == status
    # A terminal that is closed hangs up on the whole group. That kills the helper process of
    # `multiprocessing`, which then complains to a terminal that nobody reads.
    assert b"Traceback" not in complaint or (name, send) == ("SIGHUP", "killpg")
    assert have_ended({call[key] for call in calls_noted_in(log) for key in ("pid", "child")})


@POSIX
def test_an_interrupted_match_keeps_whole_deals(file):
    words = "match easy easy --deals 1000000000 --jobs 2 --save"
    with started_as_from_a_shell(signal.SIGINT, words, file) as run:
        wait_for_lines(file, 4)
        os.killpg(run.pid, signal.SIGINT)
        assert run.communicate(timeout=120) == (b"", b"\n")
    seeds = [load_game(line).seed for line in file.read_bytes().splitlines()]
    assert seeds[0::2] == seeds[1::2] != []


@POSIX
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting():
    with started_as_from_a_shell(signal.SIGINT, "match easy easy --deals 1") as run:
        listing = ["pgrep", "-P", str(run.pid), "-f", "spawn_main"]
        while not (worker := subprocess.run(listing, capture_output=True).stdout):
            assert run.poll() is None
        os.kill(int(worker), signal.SIGINT)
        _, complaint = run.communicate(timeout=120)
    assert (run.returncode, b"Traceback" in complaint) == (0, False)


@POSIX
def test_a_worker_that_is_killed_gives_one_line(tmp_path):
    log = tmp_path / "calls"
    with started("match --deals 100000 easy", shlex.join(entrant("names_its_parent", log))) as run:
        wait_for_lines(log, 1)
        os.kill(json.loads(log.read_text().splitlines()[0])["parent"], signal.SIGKILL)
        _, complaint = run.communicate(timeout=120)
    assert run.returncode == 1
    assert complaint == b"nostra: a process that was playing the games has been killed\n"
