"""What is written reads back the same, fits its schema, and holds no secret."""

import json
import shutil
import subprocess
from types import UnionType
from typing import Union, get_args, get_origin

import attrs
import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

import nostra
from nostra import Action, Event, Game, Move, Rules, View, testing
from nostra._json.shapes import KINDS
from nostra.bots import play_game, random_bot
from nostra.json import dumps, from_data, load_game, loads, save_game, schema, to_data

from ..support import ALL_MOVES, ROOT, VIEWERS, A, B, python, stalled, states_of, tokens

EVENTS = tuple[Event, ...]
VALIDATORS = {
    kind: Draft202012Validator(schema(kind))
    for kind in (View, Event, EVENTS, Action, Move, Rules, Game)
}
GAME = Game.new(seed=2**200 + 1)


def assert_round_trip(value, kind):
    text = dumps(value)
    assert json.loads(text) == to_data(value)
    # The reprs differ where a plain 0 or string stands for an enum.
    assert (back := loads(text, kind)) == value
    assert repr(back) == repr(value)


@settings(max_examples=settings().max_examples // 2)
@given(testing.games(finished=True))
def test_every_value_of_a_game_reads_back(game):
    assert_round_trip(game.rules, Rules)
    for viewer in VIEWERS:
        assert_round_trip(game.events(viewer), EVENTS)
        for state in states_of(game):
            assert_round_trip(nostra.view_of(state, viewer), View)
    for event in game.events(A):
        assert_round_trip(event, Event)
    for length in range(len(game.moves) + 1):
        part = Game.replay(game.moves[:length], seed=game.seed, rules=game.rules, start=game.start)
        assert load_game(save_game(part)) == part


def test_every_move_is_its_token():
    for move in ALL_MOVES:
        assert to_data(move) == str(move)
        assert_round_trip(move, Move)
        assert VALIDATORS[Move].is_valid(str(move))
        assert VALIDATORS[Action].is_valid(str(move)) == isinstance(move, Action)


@given(testing.games())
def test_a_loaded_game_plays_on_as_the_original_would(game):
    loaded = load_game(save_game(game))
    while (player := game.to_act) is not None and game.step < 80:
        action = game.view(player).legal_actions[-1]
        game, loaded = game.play(player, action), loaded.play(player, action, step=game.step)
    assert loaded == game
    assert loaded.events(B) == game.events(B)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js on the PATH")
def test_saved_games_survive_javascript():
    games = [load_game(path.read_bytes()) for path in ROOT.glob("tests/saved_games/*/*.json")]
    games.append(Game.new(seed=2**53 + 1, rules=Rules(max_rounds=10**15)))
    script = """for (const line of require("fs").readFileSync(0, "utf8").split("\\n"))
        console.log(JSON.stringify(JSON.parse(line)))"""
    lines = subprocess.check_output(
        ["node", "-e", script], input="\n".join(map(save_game, games)), text=True
    ).splitlines()
    assert list(map(load_game, lines)) == games


def test_the_formats_are_as_documented():
    game = Game.new(seed=7, rules=Rules(brothers=1))
    assert json.loads(save_game(game)) == {
        "format": "nostra-game",
        "version": 3,
        "rules": attrs.asdict(game.rules),
        "seed": "7",
        "moves": tokens(game.moves).split(),
    }
    played = nostra.CardPlayed(B, nostra.Claim.OLDER, None)
    assert dumps(played) == '{"type": "card_played", "player": 1, "claim": "older", "card": null}'
    assert [type(part) for part in to_data(played).values()] == [str, int, str, type(None)]


def test_the_type_of_a_value_has_the_kinds_that_travel():
    def members(kind):
        return set(get_args(kind)) if get_origin(kind) in (Union, UnionType) else {kind}

    assert members(nostra.json._Value) == set().union(*map(members, KINDS.values()))


def integers_in(shape):
    if isinstance(shape, dict) and shape.get("type") == "integer":
        yield shape
    elif isinstance(shape, dict | list):
        for part in shape.values() if isinstance(shape, dict) else shape:
            yield from integers_in(part)


@pytest.mark.parametrize("kind", [nostra.OpenView, nostra.Event, Rules])
def test_every_integer_in_a_schema_has_its_bounds(kind):
    integers = list(integers_in(schema(kind)))
    assert integers
    assert [each for each in integers if "minimum" not in each and "enum" not in each] == []


def test_a_long_game_saves_and_loads():
    game = Game.replay(stalled(20_000), seed=1, rules=Rules(brothers=1))
    assert load_game(save_game(game)) == game


@pytest.mark.parametrize("kind", VALIDATORS, ids=range(len(VALIDATORS)))
def test_a_schema_is_valid_and_the_callers_own(kind):
    Draft202012Validator.check_schema(schema(kind))
    schema(kind).clear()
    assert schema(kind) == VALIDATORS[kind].schema


@settings(max_examples=settings().max_examples // 3)
@given(testing.games(), testing.states())
def test_what_is_written_fits_its_schema(game, state):
    VALIDATORS[Game].validate(json.loads(save_game(game)))
    VALIDATORS[Rules].validate(to_data(game.rules))
    VALIDATORS[EVENTS].validate(to_data(game.events(A)[-30:]))
    for viewer in VIEWERS:
        VALIDATORS[View].validate(to_data(nostra.view_of(state, viewer)))


VIEW, SAVED = to_data(GAME.view(A)), json.loads(save_game(GAME))
ROLLED = {"type": "rolled_off", "phase": "contest", "rolls": [1, 2], "winner": 1}
WRONG = [
    (View, VIEW | {"hand": ["K13"]}),
    (View, VIEW | {"viewer": 2}),
    (View, VIEW | {"viewer": True}),
    (View, VIEW | {"round": 0}),
    (View, VIEW | {"phase": None}),
    (View, VIEW | {"seats": VIEW["seats"][:1]}),
    (View, VIEW | {"seats": [VIEW["seats"][0] | {"hand_size": 10**9}] * 2}),
    (View, VIEW | {"special_discard": ["plus"] * 25}),
    (View, VIEW | {"legal_actions": ["roll:1"]}),
    (View, {key: VIEW[key] for key in VIEW if key != "clinched"}),
    (Event, ROLLED | {"type": "rolled"}),
    (Event, ROLLED | {"rolls": [1, 7]}),
    (Event, ROLLED | {"rolls": [1, 2, 3]}),
    (Event, {"player": 0}),
    (EVENTS, ROLLED),
    (Rules, {"brothers": 13}),
    (Rules, {"max_rounds": 0}),
    (Rules, {"clamp_ages": 1}),
    (Rules, {"jokers": 1}),
    (Move, "rolloff:3-3"),
    (Game, SAVED | {"version": 4}),
    (Game, SAVED | {"result": {"winner": 0}}),
    (Game, SAVED | {"seed": "-1"}),
    (Game, SAVED | {"seed": 1.5}),
    (Game, SAVED | {"note": ""}),
    (Game, SAVED | {"start": {"leader": 0}}),
]


@pytest.mark.parametrize(("kind", "data"), WRONG, ids=range(len(WRONG)))
def test_schema_and_reader_both_refuse(kind, data):
    assert not VALIDATORS[kind].is_valid(data)
    with pytest.raises(nostra.ParseError):
        load_game(json.dumps(data)) if kind is Game else from_data(data, kind)


def test_views_and_events_may_gain_keys():
    seats = [seat | {"mood": 1} for seat in VIEW["seats"]]
    for kind, old, new in (View, VIEW, {"seats": seats}), (Event, ROLLED, {}):
        newer = old | new | {"added": [{}]}
        VALIDATORS[kind].validate(newer)
        assert from_data(newer, kind) == from_data(old, kind)


def forced(value, name, part):
    """A copy with that part, which its constructor may refuse."""
    object.__setattr__(twin := attrs.evolve(value), name, part)
    return twin


@pytest.mark.parametrize("write", [dumps, to_data])
def test_no_seed_or_hidden_card_can_be_written(write):
    for secret in GAME, GAME.state:
        with pytest.raises(TypeError, match=r"holds secrets.*save_game"):
            write(secret)
    view = GAME.view(A)
    smuggled = [
        GAME.seed,
        GAME.moves,
        GAME.state.seats,
        GAME.state.seats[B],
        (GAME,),
        [GAME.state],
        {"game": GAME},
        forced(view, "seats", GAME.state.seats),
        forced(view, "legal_actions", GAME.moves),
        *(forced(view, name, GAME) for name in attrs.fields_dict(View)),
    ]
    for value in smuggled:
        with pytest.raises(TypeError):
            write(value)


def test_a_view_names_no_card_but_those_the_viewer_sees():
    text = dumps(GAME.view(A)) + dumps(GAME.events(A))
    assert [card for card in GAME.rules.deck if f'"{card}"' in text] == list(GAME.view(A).hand)


def test_wrong_arguments_are_type_errors():
    game = play_game((random_bot, random_bot), seed=1)
    for call, message in [
        (lambda: save_game(game.state), "game must be a Game"),
        (lambda: load_game(ROOT), "text must be a str or bytes"),
        (lambda: load_game("{}", max_bytes=None), "max_bytes must be an integer"),
        (lambda: loads("{}", Game), "load_game"),
        (lambda: from_data({}, "View"), "kind must be one of the types View"),
        (lambda: schema(nostra.State), "kind must be one of the types Game"),
    ]:
        with pytest.raises(TypeError, match=message):
            call()


def test_only_this_module_loads_cattrs():
    check = "import sys, nostra.text, nostra.bots; print('cattrs' in sys.modules)"
    assert python("-c", check).stdout == "False\n"
