"""This module defines the names for players, phases and the like that a claim can use."""

from typing import NoReturn, Self

from .._formulas import state, terms

_ONE_AT_A_TIME = "compare with one constant at a time, as in Or(s.phase == LEAD, s.phase == FOLLOW)"


class Constant(int):
    """A constant is one of the specification's numbers, together with its name.

    Different things share a number. For example, `NONE` and `A` are both 0, so `s.winner == NONE`
    would say that A has won. The name lets us refuse such a comparison.
    """

    name: str

    def __new__(cls, value: int, name: str = "") -> Self:
        constant = super().__new__(cls, value)
        constant.name = name
        return constant

    # As plain integers, `LEAD or FOLLOW` would be `LEAD`, and `LEAD | FOLLOW` some other phase.
    def __bool__(self) -> bool:
        raise TypeError(_ONE_AT_A_TIME)

    def __or__(self, other: int) -> NoReturn:
        raise TypeError(_ONE_AT_A_TIME)


A: int = Constant(terms.A, "A")
B: int = Constant(terms.B, "B")
NOBODY: int = Constant(terms.NOBODY, "NOBODY")

DEAL: int = Constant(state.DEAL, "DEAL")
DRAW: int = Constant(state.DRAW, "DRAW")
OPENING_ROLL: int = Constant(state.OPENING_ROLL, "OPENING_ROLL")
LEAD: int = Constant(state.LEAD, "LEAD")
FOLLOW: int = Constant(state.FOLLOW, "FOLLOW")
SPECIAL: int = Constant(state.SPECIAL, "SPECIAL")
CONTEST: int = Constant(state.CONTEST, "CONTEST")
AGE_ROLL: int = Constant(state.AGE_ROLL, "AGE_ROLL")
DRAW_SPECIAL: int = Constant(state.DRAW_SPECIAL, "DRAW_SPECIAL")
OVER: int = Constant(state.OVER, "OVER")

NONE: int = Constant(state.NONE, "NONE")
OLDER: int = Constant(state.OLDER, "OLDER")
YOUNGER: int = Constant(state.YOUNGER, "YOUNGER")

BOTH_RIGHT: int = Constant(state.BOTH_RIGHT, "BOTH_RIGHT")
ONE_RIGHT: int = Constant(state.ONE_RIGHT, "ONE_RIGHT")
BOTH_WRONG: int = Constant(state.BOTH_WRONG, "BOTH_WRONG")

LAST_CARD: int = Constant(state.LAST_CARD, "LAST_CARD")
MAJORITY: int = Constant(state.MAJORITY, "MAJORITY")
ROUND_LIMIT: int = Constant(state.ROUND_LIMIT, "ROUND_LIMIT")
FORFEIT: int = Constant(state.FORFEIT, "FORFEIT")
