"""Format version 2: tags, timeouts and starts in mid-round."""

import json

import pytest
from jsonschema import validate

import nostra
from nostra import Game, ParseError
from nostra.json import from_data, load_game, load_tags, save_game, schema, to_data

from ..support import after, puzzle

GAME = Game.new(seed=7)
MID_ROUND = Game.new(start=after(puzzle(), "N1:older"))


@pytest.mark.parametrize(
    ("game", "tags"),
    [
        (GAME, None),
        (GAME.forfeit(0), {}),
        (Game.new(start=puzzle()), None),
        (GAME, {"A": "<b>Jörg\n\ud800", "": ""}),
        (GAME.forfeit(0, timeout=True), None),
        (MID_ROUND, None),
    ],
)
def test_any_game_is_saved_whole_in_the_current_format(game, tags):
    text = save_game(game, tags=tags)
    assert json.loads(text)["version"] == 3
    assert load_game(text) == game
    assert load_tags(text) == (tags or {})
    validate(json.loads(text), schema(Game))


@pytest.mark.parametrize(
    ("tags", "error", "message"),
    [
        ([("a", "b")], TypeError, "a mapping|an object"),
        ({"a": 1}, TypeError, "the tag 'a' must be a str|a string for each key"),
        (dict.fromkeys(map(str, range(101)), ""), nostra.InvalidValueError, "at most 100 tags"),
        ({"x" * 101: ""}, nostra.InvalidValueError, "longer than 100 characters"),
        ({"a": "x" * 2001}, nostra.InvalidValueError, "'a' is longer than 2000 characters"),
    ],
)
def test_bad_tags_are_neither_written_nor_read(tags, error, message):
    with pytest.raises(error, match=message):
        save_game(GAME, tags=tags)
    with pytest.raises(ParseError, match=f"tags: .*({message})"):
        load_tags(json.dumps(json.loads(save_game(GAME)) | {"tags": tags}))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start": None}, "start: this key is required"),
        ({"start_actions": ["K1:older"]}, "start_actions: K1 is not in A's hand"),
        ({"start_actions": ["N1:older", "K1:older"]}, "start_actions: .* but K1:older is its last"),
    ],
)
def test_a_bad_start_in_mid_round_is_refused(changes, message):
    with pytest.raises(ParseError, match=message):
        load_game(json.dumps(json.loads(save_game(MID_ROUND)) | changes))


@pytest.mark.parametrize(
    ("hand", "message"),
    [([], "contradict view.seats"), (["N1", "K4", "K4"], "a brother lies in two places")],
)
def test_an_open_view_whose_seats_do_not_fit_is_refused(hand, message):
    data = to_data(nostra.open_view(GAME.state))
    data["seats"][0]["hand"] = hand
    with pytest.raises(ParseError, match=message):
        from_data(data, nostra.OpenView)
