"""The ``nostra`` command, run as people run it."""

import os
import re
import shutil
import signal
from importlib.metadata import version

import pytest

from nostra import Rules
from nostra.json import load_game

from ..support import ALWAYS_FIRST, POSIX, ROOT, command, python, started, wait_for_prompt


def test_demo_prints_the_same_game_for_the_same_seed_and_no_secret():
    one, again, other = (command(f"demo --seed {seed}").stdout for seed in (7, 7, 8))
    assert one == again != other
    assert "wins the game" in one.splitlines()[-1]
    assert "draws King" not in one


def test_demo_takes_house_rules_and_speaks_german():
    run = command("demo --seed 7 --language de --rule max_rounds=2 --rule CLAMP-AGES=True")
    assert run.stdout.splitlines()[-1].startswith("Die letzte Runde ist gespielt.")
    assert "Runde 3" not in run.stdout


@pytest.mark.parametrize(
    ("language", "end"), [("en", "All brothers are won."), ("de", "Alle Brüder sind gewonnen.")]
)
def test_play_reaches_a_result(language, end):
    run = command(f"play --seed 7 --language {language}", typed=ALWAYS_FIRST)
    assert run.stderr == ""
    assert run.returncode == 0
    assert run.stdout.splitlines()[-1].startswith(end)


def test_each_level_plays_its_own_game():
    flags = "play --seed 2 --rule brothers=5 --level"
    runs = [command(flags, level, typed=ALWAYS_FIRST) for level in ("easy", "medium", "hard")]
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert len({run.stdout for run in runs}) == 3


def test_play_gives_hints_and_help_and_takes_typed_moves():
    typed = "banana\n\n0\n7\n²\nK12 o\npass\nHELP\n4k y\nquit\nno\n1\n"
    text = command("play --seed 7 --rule die_faces=6 --rule clamp_ages=true", typed=typed).stdout
    assert text.count("Pick a number from 1 to 6.") == 3
    for expected in (
        "  3  King 4: older",
        "'banana' is not an action",
        "That brother is not in your hand.",
        "That cannot be played now.",
        "79 of the 156",
        "House rules in this game: A changed age stays within the printed ages. Round limit: 200.",
        'You play King 4 face down and claim "younger".',
    ):
        assert expected in text
    assert text.endswith("Goodbye.\n")


def test_version_prints_the_installed_release():
    assert command("--version").stdout == f"nostra {version('nostra')}\n"


def test_help_shows_how_to_give_a_rule():
    assert "--rule NAME=VALUE" in command("play --help").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "required: command"),
        ("demo --seed -1", "from 0 to 2**256 - 1"),
        ("demo --seed x", "from 0 to 2**256 - 1"),
        ("demo --language fr", "invalid choice"),
        ("play --position R1A", "is not a position"),
        ("demo --language README.md", "not TOML"),
        ("demo --rule handsize=2", "did you mean 'hand_size'?"),
        ("print deck.html --back-offset 8 0", "each back offset must be from -7 to 7"),
        ("print deck.html --back-offset 1 0 --fronts-only", "not allowed with"),
        ("demo --rule zzz=2", "choose from special_window"),
        ("demo --rule brothers", "expected brothers=VALUE"),
        ("play --rule brothers=13", "brothers must be from 1 to 12"),
        ("play --rule clamp_ages=maybe", "clamp_ages must be a bool"),
    ],
)
def test_a_bad_flag_names_its_fault(words, message):
    run = command(words)
    assert run.returncode == 2
    assert message in run.stderr.splitlines()[-1]


def test_end_of_input_says_goodbye():
    run = command("play")
    assert run.returncode == 0
    assert run.stderr == ""
    assert run.stdout.splitlines()[-1] == "Goodbye."


def test_a_terminal_without_umlauts_gets_them_spelt_out():
    run = command(
        "play --seed 7 --language de", typed="ä\nK4 aelter\n", env={"PYTHONIOENCODING": "ascii"}
    )
    assert run.stderr == ""
    assert run.returncode == 0
    assert 'Du legst Koenig 4 verdeckt aus und sagst "aelter".' in run.stdout


@POSIX
def test_ctrl_c_leaves_quietly():
    # A shell's background job inherits an ignored SIGINT.
    with started(
        "play", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        wait_for_prompt(process)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stderr.read().strip() == b""


@POSIX
@pytest.mark.parametrize("words", ["demo", "play", "demo --rule brothers=1"])
def test_a_closed_pipe_leaves_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    with started(words, stdout=writer) as process:
        os.close(writer)
        assert process.stderr.read() == b""
        assert process.wait() == 141


@pytest.mark.parametrize("junk", [4095, 4096, 10_000])
def test_a_long_line_is_one_refused_line(junk):
    text = command("play --seed 7", typed="x" * junk + "1\n").stdout
    assert text.count("is not an action") == 1
    assert "face down" not in text


@pytest.mark.parametrize("typed", ["\ufeff3\r\n", "3.\n", "\ufeffolder K4\n", 'K4 "older"\n'])
def test_the_prompt_reads_what_is_plainly_meant(typed):
    assert 'King 4 face down and claim "older"' in command("play --seed 7", typed=typed).stdout


def test_the_command_runs_from_a_zip_with_no_metadata(tmp_path):
    archive = shutil.make_archive(tmp_path / "nostra", "zip", ROOT / "src", "nostra")
    script = f"""
import importlib.metadata, sys
importlib.metadata.Distribution.discover = lambda **_: iter(())
sys.path.insert(0, {archive!r})
import nostra._cli
assert ".zip" in nostra.__file__
nostra._cli.main(["demo", "--seed", "7"])"""
    assert python("-c", script).stdout == command("demo --seed 7").stdout


def test_play_starts_at_a_position_and_gives_the_odds_of_each_special():
    line = "R1A_N1.0.0.0_K1.0.0.MinusSwap_0_N1Older_brothers-1.die-faces-2"
    text = command("play --position", line, typed="K1 younger\nswap\n").stdout
    for expected in (
        "Round 1. You follow.",
        "Without another special: Both are wrong: 100%",
        "2  Swap   Both are right: 100%\n",
        "You are both right: you win Noble 1, Bot wins King 1.",
    ):
        assert expected in text


def test_the_odds_say_when_the_bot_can_still_change_them():
    line = "R1A_N1.0.0.Swap_K1.0.0.Plus_0_N1Younger.K1Younger.Pass_brothers-1"
    text = command("play --position", line, typed="quit\n").stdout
    (plus,), (passing,) = (re.findall(rf"\d  {name} .*", text) for name in ("Plus", "Pass"))
    assert plus.endswith("100%, but only if the bot passes")
    assert passing.endswith("100%")


@pytest.mark.parametrize(
    ("flags", "limit"), [("", 200), ("--rule max_rounds=none", None), ("--rule max_rounds=9", 9)]
)
def test_a_new_game_has_a_round_limit_unless_the_flags_say_otherwise(flags, limit, tmp_path):
    command(f"play {flags} --save", file := tmp_path / "game", typed="quit\n")
    assert load_game(file.read_bytes()).rules == Rules(max_rounds=limit)
