"""This module defines our notation: piles, pairs and records of Z3 terms. Nothing here is specific
to the rules.

Python's ``and``, ``or``, ``not`` and ``if`` do not work on a Z3 term. On an equation, they even
give a wrong result without an error. So we use ``And``, ``Or``, ``Not``, ``If`` and ``pick``
instead.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeAlias, TypeVar

from z3 import And, BoolVal, Const, If, IntVal, Or, Sum

# Z3 has no type annotations. A term may also be a Python int or bool, which stands for a constant.
Term: TypeAlias = Any
T = TypeVar("T")

A, B, NOBODY = range(3)
PLAYERS = (A, B)


@dataclass(frozen=True, eq=False)
class Record:
    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


@dataclass(frozen=True, eq=False)
class Pile(Record):
    """A pile. It says how many copies of each card lie in one place."""

    counts: tuple[Term, ...]

    @cached_property
    def size(self) -> Term:
        return Sum(self.counts)

    def total(self, value: Callable[[int], int]) -> Term:
        return Sum([value(card) * count for card, count in enumerate(self.counts)])

    def copies_of(self, card: "Pile") -> Term:
        return Sum([If(wanted > 0, count, 0) for count, wanted in self._beside(card)])

    def holds(self, card: "Pile") -> Term:
        """Return a formula which says that `card` is a pile of exactly one card, and that this pile
        contains that card."""
        return And(*[count >= 0 for count in card.counts], card.size == 1, card.within(self))

    def within(self, other: "Pile") -> Term:
        return And([mine <= theirs for mine, theirs in self._beside(other)])

    def less(self, other: "Pile") -> "Pile":
        """Remove the other pile's cards from this one. No count goes below zero."""
        return Pile(
            tuple(If(mine > theirs, mine - theirs, 0) for mine, theirs in self._beside(other))
        )

    def blurred(self) -> "Pile":
        """Return a pile of the same size that reveals nothing about which cards are in it."""
        return Pile((self.size, *[IntVal(0)] * (len(self.counts) - 1)))

    def __add__(self, other: "Pile") -> "Pile":
        return Pile(tuple(mine + theirs for mine, theirs in self._beside(other)))

    def __sub__(self, other: "Pile") -> "Pile":
        return Pile(tuple(mine - theirs for mine, theirs in self._beside(other)))

    def _beside(self, other: "Pile") -> Iterator[tuple[Term, Term]]:
        return zip(self.counts, other.counts, strict=True)


@dataclass(frozen=True, eq=False)
class Pair(Record, Generic[T]):
    """A pair. It holds one value for each player, and can be indexed by a term."""

    a: T
    b: T

    def __getitem__(self, player: Term) -> T:
        if isinstance(player, int):
            return (self.a, self.b)[player]
        return pick(player == A, self.a, self.b)


def each(of: Callable[[int], T]) -> Pair[T]:
    return Pair(of(A), of(B))


def both(claim: Callable[[int], Term]) -> Term:
    return And(claim(A), claim(B))


def other(player: Term) -> Term:
    return 1 - player


def among(term: Term, *values: int) -> Term:
    return Or([term == value for value in values])


def between(low: Term, term: Term, high: Term) -> Term:
    return And(low <= term, term <= high)


def mapped(function: Callable[..., Term], first: T, *more: T) -> T:
    """Map. This applies a function to the corresponding terms of records that have the same
    shape."""
    if isinstance(first, Record):
        parts = {
            field.name: mapped(function, *(getattr(value, field.name) for value in (first, *more)))
            for field in fields(first)
        }
        return first.but(**parts)
    whole: Any
    if isinstance(first, tuple):
        whole = tuple(mapped(function, *parts) for parts in zip(first, *more, strict=True))
    else:
        whole = function(*map(_as_term, (first, *more)))
    result: T = whole
    return result


def _as_term(value: Term) -> Term:
    if isinstance(value, int):
        return BoolVal(value) if isinstance(value, bool) else IntVal(value)
    return value


def free(name: str, shape: T) -> T:
    """Unknowns. This returns a record of the given shape, with a new variable in place of each
    term."""
    numbers = itertools.count()
    return mapped(lambda term: Const(f"{name}.{next(numbers)}", term.sort()), shape)


def flat(value: object) -> list[Term]:
    """Flattening. This lists all the terms of a record, in order."""
    found: list[Term] = []
    mapped(found.append, value)
    return found


def pick(condition: Term, then: T, otherwise: T) -> T:
    """Choice. This works like ``If``, but chooses between whole records."""
    if isinstance(condition, bool):
        return then if condition else otherwise
    return mapped(lambda x, y: x if x.eq(y) else If(condition, x, y), then, otherwise)


def same(first: T, second: T) -> Term:
    return And([x == y for x, y in zip(flat(first), flat(second), strict=True) if not x.eq(y)])
