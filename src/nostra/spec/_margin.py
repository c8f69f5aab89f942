"""This module evaluates a formula on real states, and measures how close it is to being false.

Each truth value is computed as an integer, which we call its *margin*. The margin is positive if
the formula is true, and negative if it is false. It is never 0. Its size says roughly how much the
numbers in the formula would have to change to flip its truth value. For example, the margin of
`score < 100` is 30 if the score is 70. The search follows falling margins towards a game in which
the formula is false.
"""

import operator
from collections.abc import Callable, Sequence

import z3

from .._formulas.terms import Term
from .._prover.subterms import subterms


def _of_bool(value: int) -> int:
    return 1 if value else -1


def _all(*margins: int) -> int:
    """A true `And` is as safe as its weakest part. A false one needs every false part to flip."""
    shortfall = sum(margin for margin in margins if margin < 0)
    return shortfall or min(margins, default=1)


def _any(*margins: int) -> int:
    return -_all(*(-margin for margin in margins))


def _at_most(a: int, b: int) -> int:
    return b - a + 1 if a <= b else b - a


def _equal(a: int, b: int) -> int:
    return 1 if a == b else -abs(a - b)


def _equivalent(a: int, b: int) -> int:
    return _any(_all(a, b), _all(-a, -b))


_OPERATIONS: dict[int, Callable[..., int]] = {
    z3.Z3_OP_AND: _all,
    z3.Z3_OP_OR: _any,
    z3.Z3_OP_NOT: operator.neg,
    z3.Z3_OP_IMPLIES: lambda condition, consequence: _any(-condition, consequence),
    z3.Z3_OP_ITE: lambda condition, then, otherwise: then if condition > 0 else otherwise,
    z3.Z3_OP_TRUE: lambda: 1,
    z3.Z3_OP_FALSE: lambda: -1,
    z3.Z3_OP_EQ: _equal,
    z3.Z3_OP_LE: _at_most,
    z3.Z3_OP_LT: lambda a, b: _at_most(a + 1, b),
    z3.Z3_OP_GE: lambda a, b: _at_most(b, a),
    z3.Z3_OP_GT: lambda a, b: _at_most(b + 1, a),
    z3.Z3_OP_ADD: lambda *numbers: sum(numbers),
    z3.Z3_OP_SUB: operator.sub,
    z3.Z3_OP_MUL: operator.mul,
    z3.Z3_OP_IDIV: operator.floordiv,
    z3.Z3_OP_MOD: operator.mod,
}


class Margin:
    """Calling this object with a value for each variable returns the margin of the formula."""

    def __init__(self, formula: Term, variables: Sequence[Term]) -> None:
        # We keep all values in one list. The variables come first, and each step appends one value,
        # which it computes from those at some earlier places.
        self._steps: list[tuple[Callable[..., int], list[int]]] = []
        places = {variable.get_id(): place for place, variable in enumerate(variables)}
        for term, arguments in subterms(formula):
            if term.get_id() in places:
                convert = _of_bool if z3.is_bool(term) else int
                self._steps.append((convert, [places[term.get_id()]]))
            else:
                self._steps.append(
                    (_operation(term), [places[each.get_id()] for each in arguments])
                )
            places[term.get_id()] = len(variables) + len(self._steps) - 1

    def __call__(self, values_of_variables: Sequence[int]) -> int:
        values = list(values_of_variables)
        for operation, places in self._steps:
            values.append(operation(*[values[place] for place in places]))
        return values[-1]


def _operation(term: Term) -> Callable[..., int]:
    if z3.is_int_value(term):
        number: int = term.as_long()
        return lambda: number
    if z3.is_eq(term) and z3.is_bool(term.arg(0)):
        return _equivalent
    return _OPERATIONS[term.decl().kind()]
