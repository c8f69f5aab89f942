"""This module defines the truth values and numbers from which users build their claims.

The specification is written with Z3's own terms, but those are not safe in a user's hands. Z3 gives
`x == 1` a truth value, so Python's `and` silently drops a part of a claim. It also accepts Python's
`False` as a formula, and a mistaken comparison often produces just that. Either slip can turn a
false claim into a true one. So we wrap each term in an object that raises an error instead.
"""

from collections.abc import Iterable
from typing import NoReturn, final, overload

import z3

from .._formulas import terms
from .._formulas.terms import NOBODY, A, B, Term, among, same
from .._prover.counterexample import WORDS
from .._values.checks import between, wrong_type
from ._constants import Constant

_NO_TRUTH_VALUE = (
    "a claim is about all states at once, so Python cannot tell whether a part of it is true. "
    "Instead of `and`, `or`, `not`, `if`, `in`, `all`, `any`, `min`, `max` or `a < b < c`, "
    "use spec.And, spec.Or, spec.Not, spec.Implies or spec.If"
)


class Symbolic:
    """This is the base class of everything that stands for an unknown value in a claim."""

    def __init__(self, term: Term) -> None:
        self._term = term

    def _alike(self, other: object) -> Term:
        """Return the term of `other`. Raise a TypeError unless it is the same kind of thing."""
        if type(other) is not type(self):
            raise wrong_type("the other side", f"a spec.{type(self).__name__} too", other)
        return other._term

    # Python expects a bool from `==` and `!=`, but a claim needs a formula.
    def __eq__(self, other: object) -> "Formula":  # type: ignore[override]
        return Formula(same(self._term, self._alike(other)))

    def __ne__(self, other: object) -> "Formula":  # type: ignore[override]
        return Not(self == other)

    def __bool__(self) -> bool:
        raise TypeError(_NO_TRUTH_VALUE)

    def __hash__(self) -> NoReturn:
        # Otherwise `s.phase in {LEAD, FOLLOW}` would be False, without ever calling `==`.
        raise TypeError(_NO_TRUTH_VALUE)

    def __repr__(self) -> str:
        return f"<spec.{type(self).__name__}>"


@final
class Formula(Symbolic):
    """A formula is true in some states, and false in others. ``s.round == 1`` is an example.

    Combine formulas with :func:`And`, :func:`Or`, :func:`Not` and :func:`Implies`. For two
    formulas, ``==`` means "if and only if". Python's ``and``, ``or``, ``not`` and ``if`` raise a
    ``TypeError``.
    """

    def _alike(self, other: object) -> Term:
        return z3.BoolVal(other) if isinstance(other, bool) else super()._alike(other)


@final
class Number(Symbolic):
    """A number is an integer that depends on the state, such as ``s.round``.

    You can use ``+``, ``-``, ``*`` and ``abs`` on numbers and Python's integers. ``//`` and ``%``
    need a positive Python integer on the right. Comparing two numbers gives a :class:`Formula`.
    """

    def __init__(self, term: Term, field: str = "") -> None:
        super().__init__(term)
        self._field = field

    def _alike(self, other: object) -> Term:
        if self._field in WORDS:
            return word_of(self._field, other)
        return number_of("the other side", other)

    def __lt__(self, other: "Number | int") -> Formula:
        return Formula(self._term < self._alike(other))

    def __le__(self, other: "Number | int") -> Formula:
        return Formula(self._term <= self._alike(other))

    def __gt__(self, other: "Number | int") -> Formula:
        return Formula(self._term > self._alike(other))

    def __ge__(self, other: "Number | int") -> Formula:
        return Formula(self._term >= self._alike(other))

    def __add__(self, other: "Number | int") -> "Number":
        return Number(self._term + self._alike(other))

    def __sub__(self, other: "Number | int") -> "Number":
        return Number(self._term - self._alike(other))

    def __mul__(self, other: "Number | int") -> "Number":
        return Number(self._term * self._alike(other))

    def __radd__(self, other: int) -> "Number":
        return self + other

    def __rsub__(self, other: int) -> "Number":
        return Number(self._alike(other) - self._term)

    def __rmul__(self, other: int) -> "Number":
        return self * other

    # Z3 and Python agree on `//` and `%` only if the divisor is positive.
    def __floordiv__(self, divisor: int) -> "Number":
        return Number(self._term / between("a divisor", divisor, 1))

    def __mod__(self, divisor: int) -> "Number":
        return Number(self._term % between("a divisor", divisor, 1))

    def __neg__(self) -> "Number":
        return 0 - self

    def __abs__(self) -> "Number":
        return If(self < 0, -self, self)


def term_of(name: str, formula: object) -> Term:
    """Return the Z3 term of a formula. `name` says what the formula is, for an error message."""
    if isinstance(formula, bool):
        raise TypeError(
            f"{name} must be a formula, but it is Python's {formula}. If it is meant to depend on "
            "the state, compare with `==` instead of `is`. If not, test it with an ordinary `if`."
        )
    if not isinstance(formula, Formula):
        raise wrong_type(name, "a formula, such as s.round >= 1", formula)
    return formula._term


def And(*formulas: Formula | Iterable[Formula]) -> Formula:  # noqa: N802
    """Say that all the formulas are true.

    :param formulas: any number of formulas, or of lists of formulas.
    :return: a formula. It is true if there are no formulas at all.
    """
    return Formula(z3.And(_terms_of("each argument of And", formulas)))


def Or(*formulas: Formula | Iterable[Formula]) -> Formula:  # noqa: N802
    """Say that at least one of the formulas is true.

    :param formulas: any number of formulas, or of lists of formulas.
    :return: a formula. It is false if there are no formulas at all.
    """
    return Formula(z3.Or(_terms_of("each argument of Or", formulas)))


def _terms_of(name: str, arguments: Iterable[Formula | Iterable[Formula]]) -> list[Term]:
    groups = (each if isinstance(each, Iterable) else [each] for each in arguments)
    return [term_of(name, formula) for group in groups for formula in group]


def Not(formula: Formula) -> Formula:  # noqa: N802
    """Say that a formula is false.

    :param formula: any formula.
    :return: its negation.
    """
    return Formula(z3.Not(term_of("the argument of Not", formula)))


def Implies(condition: Formula, consequence: Formula) -> Formula:  # noqa: N802
    """Say that if one formula is true, then so is another.

    :param condition: the formula that picks out the states that you mean.
    :param consequence: the formula that is true in those states.
    :return: a formula. It is also true wherever the condition is false.
    """
    name = "each argument of Implies"
    return Formula(z3.Implies(term_of(name, condition), term_of(name, consequence)))


@overload
def If(condition: Formula, then: Formula, otherwise: Formula) -> Formula: ...
@overload
def If(condition: Formula, then: Number | int, otherwise: Number | int) -> Number: ...
def If(  # noqa: N802
    condition: Formula, then: Formula | Number | int, otherwise: Formula | Number | int
) -> Formula | Number:
    """Choose between two numbers or two formulas, like Python's ``x if condition else y``.

    :param condition: the formula that decides.
    :param then: the result in states where the condition is true.
    :param otherwise: the result in all other states.
    :return: a number or a formula, like ``then`` and ``otherwise``.
    """
    test, name = term_of("the condition of If", condition), "each branch of If"
    if isinstance(then, Formula) or isinstance(otherwise, Formula):
        return Formula(z3.If(test, term_of(name, then), term_of(name, otherwise)))
    return Number(z3.If(test, number_of(name, then), number_of(name, otherwise)))


def other(player: Number | int) -> Number:
    """Name a player's opponent, as in ``s.seats[other(s.leader)]``.

    :param player: ``A``, ``B``, or a player who depends on the state.
    :return: the other player, or ``NOBODY`` if ``player`` is ``NOBODY``.
    """
    term = word_of("player", player)
    return Number(z3.If(among(term, A, B), terms.other(term), NOBODY), "player")


def word_of(field: str, value: object) -> Term:
    """Return the Z3 term of a value for a field such as `phase`, whose numbers stand for words.

    Refuse a value that is meant for another kind of field.
    """
    # The package never returns a state in the phase `VERDICT`, so we do not offer that word.
    names = [word.upper() for word in WORDS[field] if word != "verdict"]
    expected = f"one of {', '.join(f'spec.{name}' for name in names)}"
    if isinstance(value, Constant) and value.name not in names:
        raise TypeError(f"{field} is never spec.{value.name}, but always {expected}")
    if isinstance(value, Number) and WORDS.get(value._field) not in (None, WORDS[field]):
        raise TypeError(f"{field} and {value._field} are different kinds of things")
    return number_of(f"a value for {field}", value, expected)


def number_of(name: str, number: object, expected: str = "an integer or a spec.Number") -> Term:
    """Return the Z3 term of a number. `name` says what the number is, for an error message."""
    if isinstance(number, Number):
        return number._term
    if isinstance(number, bool) or not isinstance(number, int):
        raise wrong_type(name, expected, number)
    return z3.IntVal(int(number))
