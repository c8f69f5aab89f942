"""This module turns a user's function into a formula."""

import inspect
from collections.abc import Callable

from attrs import frozen
from z3 import Bool, Int, substitute

from .._formulas import state
from .._formulas.terms import Term, flat, free
from .._prover.obligations import S
from .._values.checks import wrong_type
from ._notation import Formula, term_of
from ._records import State

# In the prover's state `S`, `verdict` is always NONE and `dead_heat` always false. A claim must
# also hold just after a round has ended, so we make those two fields unknown too.
BEFORE = S.but(verdict=Int("verdict"), dead_heat=Bool("dead_heat"))
AFTER = free("after", BEFORE).but(rules=BEFORE.rules)


@frozen(eq=False)
class Statement:
    """A statement is a user's claim, as a formula about `BEFORE` and `AFTER`."""

    name: str
    formula: Term
    is_about_a_move: bool

    def over(self, before: state.State, after: state.State) -> Term:
        """Return the formula which says that the claim is true for this move."""
        return substitute(
            self.formula, *zip(flat((BEFORE, AFTER)), flat((before, after)), strict=True)
        )

    def at(self, s: state.State) -> Term:
        """Return the formula which says that a claim about one state is true in `s`."""
        return self.over(s, s)


def statement_of(name: str, claim: Callable[..., Formula]) -> Statement:
    """Call the user's function to get its formula.

    We call it only once, so that the proof and the search are about the same formula even if the
    function would give another one each time.
    """
    if not callable(claim):
        raise wrong_type(name, "a function, such as lambda s: s.round >= 1", claim)
    # A parameter with a default gets no state, as in `lambda s, player=player: ...`.
    parameters = inspect.signature(claim).parameters.values()
    count = sum(parameter.default is parameter.empty for parameter in parameters)
    if count not in (1, 2):
        raise TypeError(f"{name} must take one state or two, but it takes {count} arguments")
    states = [State(AFTER)] if count == 1 else [State(BEFORE), State(AFTER)]
    return Statement(name, term_of(f"the result of {name}", claim(*states)), count == 2)
