"""Uniformly random playouts. Each function plays one game and returns the decisions made."""

import copy
from random import Random

import nostra

try:
    import chess
    import pyspiel
    import rlcard
except ModuleNotFoundError as error:
    raise SystemExit(f'{error}. Run: pip install ".[bench]"') from None

rng = Random(0)
UNO_GAME = rlcard.make("uno", config={"seed": 0}).game
UNO_ENVIRONMENT = rlcard.make("uno", config={"seed": 0})
GOOFSPIEL = pyspiel.load_game_as_turn_based("goofspiel", {"num_cards": 12, "imp_info": True})


def nostra_states():
    state, decisions = nostra.initial_state(), 0
    while not state.is_over:
        if state.to_act is None:
            state = nostra.apply(state, nostra.sample_chance(state, rng))
        else:
            state = nostra.apply(state, rng.choice(nostra.legal_actions(state)))
            decisions += 1
    return decisions


def nostra_playouts():
    state, decisions = nostra.advance(nostra.initial_state(), None, rng), 0
    while not state.is_over:
        state = nostra.advance(state, rng.choice(nostra.legal_actions(state)), rng)
        decisions += 1
    return decisions


def nostra_game():
    game = nostra.Game.new(seed=rng.getrandbits(128))
    while (player := game.to_act) is not None:
        game = game.play(player, rng.choice(game.view(player).legal_actions))
    return game.step


def uno_game():
    # Each step returns the next legal actions, so they are not asked for again.
    (state, _), decisions = UNO_GAME.init_game(), 0
    while not UNO_GAME.is_over():
        state, _ = UNO_GAME.step(rng.choice(state["legal_actions"]))
        decisions += 1
    return decisions


def uno_environment():
    (state, _), decisions = UNO_ENVIRONMENT.reset(), 0
    while not UNO_ENVIRONMENT.is_over():
        state, _ = UNO_ENVIRONMENT.step(rng.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def python_chess():
    board = chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board.ply()


def goofspiel():
    state, decisions = GOOFSPIEL.new_initial_state(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))  # Its chance is uniform.
    return decisions


def copies():
    """What each peer must do before it can try a move and still keep the position."""
    UNO_GAME.init_game()
    board, state = chess.Board(), GOOFSPIEL.new_initial_state()
    for _ in range(18):
        board.push(rng.choice(list(board.legal_moves)))
        state.apply_action(rng.choice(state.legal_actions()))
    return {
        "RLCard UNO, deepcopy": lambda: copy.deepcopy(UNO_GAME),
        "python-chess, copy(stack=False)": lambda: board.copy(stack=False),
        "goofspiel, clone": state.clone,
    }
