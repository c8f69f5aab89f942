"""This module plays two concrete games. One contains every kind of move, and the other repeats for
ever."""

from functools import cache
from typing import TypeAlias

from z3 import And, Implies, Int, simplify

from . import actions as do
from .actions import Action, Arguments
from .state import (
    BOTH_WRONG,
    NONE,
    OLDER,
    PLUS,
    STANDARD,
    SWAP,
    YOUNGER,
    Move,
    State,
    brother,
    special,
    start,
)
from .terms import A, Term, among, mapped, same

Line: TypeAlias = list[tuple[Action, Arguments]]

N1, K1, N2, K2, N3, K3, N4, K4, N5, K5 = map(brother, range(10))
# In this set-up, A gets the nobles and B the kings. Each draws their three youngest, and A leads.
SET_UP: Line = [(do.deal, {"card": brother(card)}) for card in range(0, 24, 2)]
SET_UP += [(do.draw, {"card": card}) for card in (N1, N2, N3, K1, K2, K3)]
SET_UP += [(do.opening_roll, {"pips": 2, "pips_b": 1})]


def run(s: State, line: Line) -> list[tuple[Term, State]]:
    """Playing a list of moves. For each move, this returns two things: a formula which says that
    the move is legal, and the state after the move."""
    steps = []
    for action, arguments in line:
        step = action(s.but(verdict=NONE), mapped(simplify, Move().but(**arguments)))
        s = mapped(simplify, step.after)
        steps.append((step.guard, s))
    return steps


TOUR: Line = [
    *SET_UP,
    (do.lead, {"card": N1, "claim": OLDER}),
    (do.follow, {"card": K1, "claim": OLDER}),
    (do.verdict, {}),
    (do.draw_special, {"special": special(PLUS)}),
    (do.draw, {"card": N4}),
    (do.draw, {"card": K4}),
    (do.lead, {"card": K2, "claim": OLDER}),
    (do.follow, {"card": N3, "claim": OLDER}),
    (do.choose, {}),
    (do.verdict, {}),
    (do.draw_special, {"special": special(SWAP)}),
    (do.draw, {"card": N5}),
    (do.draw, {"card": K5}),
    (do.lead, {"card": N2, "claim": OLDER}),
    (do.follow, {"card": K3, "claim": OLDER}),
    (do.choose, {"special": special(PLUS)}),
    (do.choose, {"special": special(SWAP)}),
    (do.contest, {"pips": 2, "pips_b": 1}),
    (do.age_roll, {"pips": 3}),
    (do.forfeit, {"player": A}),
]


@cache
def _tour() -> list[Term]:
    return [guard for guard, _ in run(start(STANDARD), TOUR)]


def reached(action: Action) -> Term:
    """Every action can happen. The list ``TOUR`` above is a standard game that contains every kind
    of move. The proof checks this formula once for each kind. It says that the tour reaches a move
    of that kind without breaking a rule."""
    return And(_tour()[: [each for each, _ in TOUR].index(action) + 1])


BY_A: Arguments = {"card": N1, "claim": OLDER}
BY_B: Arguments = {"card": K1, "claim": YOUNGER}
AGAIN: Line = [(do.verdict, {}), (do.draw, {"card": N1}), (do.draw, {"card": K1})]
CYCLE: Line = [(do.lead, BY_A), (do.follow, BY_B), *AGAIN]
CYCLE += [(do.lead, BY_B), (do.follow, BY_A), *AGAIN]


def stall() -> Term:
    """The stall. This formula says that a game can go on for ever. In each of the two rounds of
    ``CYCLE``, A plays `N1` as "older", and B plays `K1` as "younger". Both are wrong, so each
    shuffles their brother back, and then happens to draw him again. After the two rounds, the state
    is the same as before, except that the round number is higher by 2."""

    def all_wrong(steps: list[tuple[Term, State]]) -> Term:
        return And([And(guard, among(t.verdict, NONE, BOTH_WRONG)) for guard, t in steps])

    n, opening = Int("n"), run(start(STANDARD), SET_UP + CYCLE)
    _, s = opening[-1]
    circle = run(s.but(round=n), CYCLE)
    _, t = circle[-1]
    goes_round = And(all_wrong(circle), same(t, s.but(round=n + 2)))
    return And(all_wrong(opening), Implies(n >= 1, goes_round))
