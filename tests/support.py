"""Helpers that several test files share."""

import os
import subprocess
import sys
from itertools import accumulate
from pathlib import Path

import pytest

import nostra
from nostra import Player, Rules

ROOT = Path(__file__).parent.parent
A, B = Player
VIEWERS = (A, B, None)
RULE_IDS = {
    f"{letter}{number}"
    for letter, count in {"M": 3, "S": 4, "R": 10, "V": 4, "E": 4, "K": 4, "T": 11}.items()
    for number in range(1, count + 1)
}


def moves(tokens):
    return [nostra.parse_move(token) for token in tokens.split()]


def after(state, tokens):
    for move in moves(tokens):
        state = nostra.apply(state, move)
    return state


def tokens(values):
    return " ".join(map(str, values))


def states_of(game):
    """The state before each of the game's moves, and the one after the last."""
    first = game.start or nostra.initial_state(game.rules)
    return list(accumulate(game.moves, nostra.apply, initial=first))


def moves_at(state):
    """Every legal move but the forfeits."""
    return nostra.legal_actions(state) or [move for move, _ in nostra.chance_outcomes(state)]


def puzzle(specials=("", ""), *, rules=None, **changes):
    """Three brothers: A leads with N1 K2 in hand and N3 to draw, B has K1 K3 and N2."""
    arguments = {
        "hands": ("N1 K2", "K1 K3"),
        "draw_piles": ("N3", "N2"),
        "won": ("", ""),
        "leader": A,
    }
    rules = Rules(**{"brothers": 3, "hand_size": 2, **(rules or {})})
    return nostra.position(**arguments | changes, specials=specials, rules=rules)


def stalled(rounds):
    """The moves of a game of one brother in which both players are wrong, round after round."""
    two_rounds = moves("N1:older K1:younger draw:N1 draw:K1 K1:younger N1:older draw:N1 draw:K1")
    return moves("deal:N1 draw:N1 draw:K1 rolloff:2-1") + two_rounds * (rounds // 2)


def needs_adapters():
    for module in "numba", "pettingzoo", "pyspiel":
        pytest.importorskip(module, reason='needs pip install ".[batch,openspiel,pettingzoo]"')


def python(*arguments, typed="", env=None, **options):
    """Run another interpreter to its end."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=typed,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        **options,
    )


ALL_MOVES = [
    *nostra.ACTIONS,
    *(kind(card) for kind in (nostra.Deal, nostra.Draw) for card in nostra.STANDARD.deck),
    *map(nostra.DrawSpecial, nostra.Special),
    *(nostra.RollOff(a, b) for a in range(1, 7) for b in range(1, 7) if a != b),
    *map(nostra.Roll, range(1, 7)),
    *(nostra.Forfeit(player, timeout) for player in Player for timeout in (False, True)),
]
