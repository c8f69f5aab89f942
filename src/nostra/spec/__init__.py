"""This module proves or refutes your own claims about the game, with the formal specification. It
needs ``pip install ".[spec]"``.

The guide :doc:`../how-to/prove` shows how to use it.
"""

from .._values.extras import needs_extra

with needs_extra("spec"):
    from ._answers import Proved, Refuted, Undecided
    from ._check import check
    from ._constants import (
        AGE_ROLL,
        BOTH_RIGHT,
        BOTH_WRONG,
        CONTEST,
        DEAL,
        DRAW,
        DRAW_SPECIAL,
        FOLLOW,
        FORFEIT,
        LAST_CARD,
        LEAD,
        MAJORITY,
        NOBODY,
        NONE,
        OLDER,
        ONE_RIGHT,
        OPENING_ROLL,
        OVER,
        ROUND_LIMIT,
        SPECIAL,
        YOUNGER,
        A,
        B,
    )
    from ._notation import And, Formula, If, Implies, Not, Number, Or, other
    from ._records import Pile, Seat, State

__all__ = [
    "AGE_ROLL",
    "BOTH_RIGHT",
    "BOTH_WRONG",
    "CONTEST",
    "DEAL",
    "DRAW",
    "DRAW_SPECIAL",
    "FOLLOW",
    "FORFEIT",
    "LAST_CARD",
    "LEAD",
    "MAJORITY",
    "NOBODY",
    "NONE",
    "OLDER",
    "ONE_RIGHT",
    "OPENING_ROLL",
    "OVER",
    "ROUND_LIMIT",
    "SPECIAL",
    "YOUNGER",
    "A",
    "And",
    "B",
    "Formula",
    "If",
    "Implies",
    "Not",
    "Number",
    "Or",
    "Pile",
    "Proved",
    "Refuted",
    "Seat",
    "State",
    "Undecided",
    "check",
    "other",
]
