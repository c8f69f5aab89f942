"""Why termination is not a theorem: a standard game that goes round in a circle."""

from z3 import And, Implies, Int, simplify

from actions import Action, Arguments, deal, draw, follow, lead, opening_roll, verdict
from state import BOTH_WRONG, NONE, OLDER, STANDARD, YOUNGER, Move, State, brother, start
from terms import Term, among, mapped, same

N1, K1 = brother(0), brother(1)

Line = list[tuple[Action, Arguments]]
# A gets the nobles and B the kings. Each draws their three youngest, and A leads.
SET_UP: Line = [(deal, {"card": brother(card)}) for card in range(0, 24, 2)]
SET_UP += [(draw, {"card": brother(card)}) for card in (0, 2, 4, 1, 3, 5)]
SET_UP += [(opening_roll, {"pips": 2, "pips_b": 1})]
BY_A: Arguments = {"card": N1, "claim": OLDER}
BY_B: Arguments = {"card": K1, "claim": YOUNGER}
DRAW_AGAIN: Line = [(verdict, {}), (draw, {"card": N1}), (draw, {"card": K1})]
CYCLE: Line = [(lead, BY_A), (follow, BY_B), *DRAW_AGAIN, (lead, BY_B), (follow, BY_A), *DRAW_AGAIN]


def run(s: State, line: Line) -> tuple[State, Term]:
    """The state after the moves, and that each was allowed and nobody was ever right."""
    facts = []
    for action, arguments in line:
        step = action(
            mapped(simplify, s.but(verdict=NONE)), mapped(simplify, Move().but(**arguments))
        )
        s = step.after
        facts += [step.guard, among(s.verdict, NONE, BOTH_WRONG)]
    return s, And(facts)


def stall() -> Term:
    """The stall. In any round *n*, `N1` claims "older" and `K1` "younger". Both are drawn again.
    Two such rounds give the same reachable state in round *n* + 2."""
    s, reached = run(start(STANDARD), SET_UP + CYCLE)
    n = Int("n")
    t, legal = run(s.but(round=n), CYCLE)
    return And(reached, Implies(n >= 1, And(legal, same(t, s.but(round=n + 2)))))
