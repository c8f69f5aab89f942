"""A program written for a release, and a game saved by it, work in every later one."""

import json

import attrs
import pytest

import nostra
from nostra import STANDARD, Rules
from nostra.json import load_game, load_tags, save_game, to_data

from ..support import ROOT, python
from . import SAVED, SNAPSHOT, snapshot, summary_of

EXPECTED = json.loads((SAVED / "expected.json").read_text("utf-8"))
PINNED = SNAPSHOT.read_text("utf-8").splitlines()


def test_the_api_is_that_of_its_snapshot():
    assert snapshot() == PINNED, "if the change is meant, run python -m tests.released"


@pytest.mark.parametrize(
    ("name", "changed"),
    [
        ("__all__", nostra.__all__[1:]),
        ("ACTIONS", nostra.ACTIONS[::-1]),
        ("apply", lambda state, action: None),
        ("apply", lambda state, move, more: None),
        ("Claim", nostra.Robe),
    ],
    ids=["name", "number", "keyword", "required", "enum"],
)
def test_the_snapshot_shows_a_break(name, changed, monkeypatch):
    monkeypatch.setattr(nostra, name, changed)
    assert snapshot() != PINNED


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_saved_game_opens_whole(name):
    text = (SAVED / name).read_text("utf-8")
    game = load_game(text)
    assert summary_of(game) == EXPECTED[name]
    saved_again = json.loads(save_game(game, tags=load_tags(text)))
    result = {"result": to_data(game.result)} if game.result else {}
    assert saved_again == result | json.loads(text) | {"version": 3}


def test_the_saved_games_cover_each_house_rule_a_start_and_a_forfeit():
    assert {path.relative_to(SAVED).as_posix() for path in SAVED.glob("*/*")} == set(EXPECTED)
    games = [load_game((SAVED / name).read_bytes()) for name in EXPECTED]
    for rule in attrs.fields_dict(Rules):
        assert any(getattr(game.rules, rule) != getattr(STANDARD, rule) for game in games), rule
    assert any(game.start for game in games)
    assert any(isinstance(game.moves[-1], nostra.Forfeit) for game in games)


def test_the_snapshot_needs_none_of_the_adapters_libraries():
    script = """
import tests.released as released
released.missing_extras = lambda: released.EXTRAS
print(*released.snapshot(), sep="\\n")"""
    run = python("-c", script, cwd=ROOT)
    assert run.stdout.splitlines() == PINNED, run.stderr
