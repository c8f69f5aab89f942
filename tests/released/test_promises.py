"""A program written for a release, and a game saved by it, work in every later one."""

import json
import shutil
import subprocess

import attrs
import pytest

import nostra
from nostra import STANDARD, Rules
from nostra.json import load_game, load_tags, save_game

from ..support import ROOT, python
from . import SAVED, current_facts, kept, lost_facts, pinned_facts, summary_of

RELEASE_0_1 = "1092d0e15612f9f001f80363d437a373ec52b60f"
EXPECTED = json.loads((SAVED / "expected.json").read_text("utf-8"))


def test_nothing_released_is_removed_or_changed():
    assert lost_facts() == []


def test_everything_public_is_pinned():
    assert sorted(current_facts() - pinned_facts()) == [], "run python -m tests.released"


@pytest.mark.parametrize(
    ("name", "changed", "lost"),
    [
        ("__all__", nostra.__all__[1:], "nostra.ACTIONS exists"),
        ("ACTIONS", nostra.ACTIONS[::-1], "ACTIONS[51] = pass"),
        ("apply", lambda state, action: None, "nostra.apply takes move"),
        ("apply", lambda state, move, more: None, "nostra.apply requires (state, move)"),
        ("Claim", nostra.Robe, "nostra.Claim.OLDER = 'older'"),
    ],
    ids=["name", "number", "keyword", "required", "enum"],
)
def test_a_break_is_noticed(name, changed, lost, monkeypatch):
    monkeypatch.setattr(nostra, name, changed)
    assert lost in lost_facts()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_saved_game_opens_whole(name):
    text = (SAVED / name).read_text("utf-8")
    game = load_game(text)
    assert summary_of(game) == EXPECTED[name]
    assert json.loads(save_game(game, tags=load_tags(text))) == json.loads(text)


def test_the_saved_games_cover_each_house_rule_a_start_and_a_forfeit():
    assert {path.relative_to(SAVED).as_posix() for path in SAVED.glob("*/*")} == set(EXPECTED)
    games = [load_game((SAVED / name).read_bytes()) for name in EXPECTED]
    for rule in attrs.fields_dict(Rules):
        assert any(getattr(game.rules, rule) != getattr(STANDARD, rule) for game in games), rule
    assert any(game.start for game in games)
    assert any(isinstance(game.moves[-1], nostra.Forfeit) for game in games)


def test_the_pin_holds_without_the_adapters_libraries():
    script = """
import tests.released as released
released.missing_extras = lambda: released.EXTRAS
print(len(released.lost_facts()))"""
    run = python("-c", script, cwd=ROOT)
    assert run.stdout == "0\n", run.stderr


def test_a_schema_may_allow_more_but_never_less():
    assert kept("schema Move enum: ['a']", {"schema Move enum: ['a', 'b']"})
    assert kept("schema Game.version: {'const': 1}", {"schema Game.version: {'enum': [1, 2]}"})
    assert not kept("schema Move enum: ['a', 'b']", {"schema Move enum: ['a', 'c']"})
    assert not kept("schema Phase enum: ['a']", {"schema Phase enum: ['a', 'b']"})


def test_release_0_1_reads_version_1_and_asks_for_an_upgrade_at_version_2(tmp_path):
    archive = ["git", "archive", "-o", tmp_path / "old.zip", f"{RELEASE_0_1}:src"]
    if not shutil.which("git") or subprocess.run(archive, cwd=ROOT, capture_output=True).returncode:
        pytest.skip("needs the project's history")
    script = "import sys, nostra.json as old; print(old.load_game(sys.stdin.read()).step)"

    def old_reader(text):
        return python("-c", script, typed=text, env={"PYTHONPATH": str(tmp_path / "old.zip")})

    assert old_reader(save_game(nostra.Game.new().forfeit(0))).stdout == "0\n"
    for path in SAVED.glob("v2/*"):
        assert "not 2; upgrade nostra" in old_reader(path.read_text("utf-8")).stderr
