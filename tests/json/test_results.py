"""A saved game states its result, and loading checks it."""

import json

import pytest
from hypothesis import given

from nostra import Game, ParseError, Rules, testing
from nostra.bots import play_game, random_bot
from nostra.json import load_game, load_tags, save_game, to_data, write_game

from ..support import moves, puzzle

GAME = play_game((random_bot, random_bot), seed=7)
SAVED = json.loads(save_game(GAME))


@given(testing.games())
def test_just_a_finished_game_states_its_result(game):
    saved = json.loads(save_game(game))
    assert saved.get("result", "absent") == (to_data(game.result) if game.is_over else "absent")


def test_the_result_may_be_left_out():
    assert load_game(json.dumps({key: SAVED[key] for key in SAVED if key != "result"})) == GAME


@pytest.mark.parametrize(
    "change", [{"winner": None}, {"scores": [1, 2]}, {"reason": "majority"}, {"timed_out": True}]
)
def test_another_result_is_refused_and_both_are_shown(change):
    stated = SAVED["result"] | change
    with pytest.raises(ParseError) as caught:
        load_game(json.dumps(SAVED | {"result": stated}))
    said, real = json.dumps(stated), json.dumps(SAVED["result"])
    assert str(caught.value) == f"result: the file states {said}, but its moves give {real}"


def test_a_result_is_refused_if_the_game_is_not_over():
    with pytest.raises(ParseError, match="its moves do not end the game"):
        load_game(json.dumps(SAVED | {"moves": SAVED["moves"][:30]}))


def test_a_game_that_was_played_by_other_rules_than_it_states_is_refused():
    start = puzzle(("swap", ""), rules={"max_rounds": 1, "swap_changes_owner": False})
    saved = json.loads(save_game(Game.replay(moves("N1:older K3:younger swap"), start=start)))
    saved["rules"]["swap_changes_owner"] = Rules().swap_changes_owner
    with pytest.raises(ParseError, match="result: the file states"):
        load_game(json.dumps(saved))


def test_a_finished_game_keeps_its_tags_when_it_is_saved_again(tmp_path):
    write_game(GAME, path := tmp_path / "game", tags={"A": "Ann"})
    write_game(GAME.undo(3), path)
    assert load_tags(path.read_bytes()) == {"A": "Ann"}
