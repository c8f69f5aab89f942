"""Expected results that this package did not produce."""

import json

import pytest

import nostra
from nostra import Game, Player, Rules

from ..support import ROOT, moves, tokens

ROUNDS, GAMES = (
    json.loads((ROOT / "tests/vectors" / name).read_text("utf-8"))
    for name in ("rounds.json", "games.json")
)


def observed(state, events):
    ended = [event for event in events if isinstance(event, nostra.RoundEnded)]
    last, result = ended[-1] if ended else None, state.result
    piles = {"hands": "hand", "draw_piles": "draw_pile", "won": "won", "specials": "specials"}
    return {
        **{
            key: [tokens(getattr(seat, pile)) for seat in state.seats]
            for key, pile in piles.items()
        },
        "scores": [seat.score for seat in state.seats],
        "special_discard": tokens(state.special_discard),
        "round": state.round,
        "leader": name(state.leader),
        "to_act": name(state.to_act),
        "result": result and {"winner": name(result.winner), "reason": result.reason},
        "last_round": last
        and {"verdict": last.verdict, "winner": name(last.winner), "ages": [*last.ages]},
    }


def name(player):
    return player and player.name


@pytest.mark.parametrize("vector", ROUNDS, ids=lambda vector: vector["name"])
def test_a_rounds_moves_give_what_its_vector_expects(vector):
    position = vector["position"] | {"leader": Player[vector["position"]["leader"]]}
    state, events = nostra.position(**position, rules=Rules(**vector["rules"])), []
    for move in moves(vector["moves"]):
        events += nostra.events_of(state, move, None)
        state = nostra.apply(state, move)
    found = observed(state, events)
    assert {key: found[key] for key in vector["expect"]} == vector["expect"]


@pytest.mark.parametrize("vector", GAMES)
def test_replaying_a_game_gives_its_result(vector):
    game = Game.replay(moves(vector["moves"]), rules=Rules(**vector["rules"]))
    found = observed(game.state, game.events(None))
    assert {key: found[key] for key in vector["expect"]} == vector["expect"]


@pytest.mark.parametrize("vector", GAMES)
def test_the_seed_and_the_actions_give_the_same_chance_moves(vector):
    game = Game.new(seed=int(vector["seed"]), rules=Rules(**vector["rules"]))
    for move in moves(vector["moves"]):
        if isinstance(move, nostra.Action):
            game = game.play(game.to_act, move)
        elif isinstance(move, nostra.Forfeit):
            game = game.forfeit(move.player)
    assert tokens(game.moves) == vector["moves"]
