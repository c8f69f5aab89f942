"""Stand-ins for numbers, masks, cards and piles. Whatever one does not offer raises an error.

Enums, truth values and None have no stand-in: reading one forks, so `is` sees the real thing.
"""

import operator
from dataclasses import dataclass
from functools import cache

import z3

import nostra
from state import BROTHERS, age, kings
from terms import Pile, flat

from .paths import Explorer, branch

# More than a mask needs, so that the sign bits of Python's `~` are there too.
WIDTH = 32


class Proxy:
    def __init__(self, term):
        self.term = term

    def refuse(self, *_):
        raise TypeError(f"the proof cannot follow this use of a {type(self).__name__}")

    __bool__ = __eq__ = __ne__ = __hash__ = refuse


def term_of(value):
    return value.term if isinstance(value, Proxy) else int(value)


class Number(Proxy):
    def __bool__(self):
        return branch(self.term != 0)

    def __neg__(self):
        return Number(-self.term)


for name in "add", "sub", "mul", "radd", "rsub", "rmul":

    def compute(self, other, name=name):
        return Number(getattr(self.term, f"__{name}__")(term_of(other)))

    setattr(Number, f"__{name}__", compute)

for name in "lt", "le", "gt", "ge", "eq", "ne":

    def compare(self, other, name=name):
        return branch(getattr(operator, name)(self.term, term_of(other)))

    setattr(Number, f"__{name}__", compare)


class Mask(Proxy):
    """Some brothers as the package stores them, bit for bit."""

    likely = ()  # Piles of the specification that a mask may turn out to be.

    def __invert__(self):
        return Mask(~self.term)

    def __bool__(self):
        return branch(self.pile().size > 0)

    def pile(self):
        """The same brothers as a pile. A solver cannot see that two long sums are equal, so this
        looks for a pile of the specification, and proves it equal card by card."""
        run = Explorer.current
        claims = {z3.And(self.term == mask_of(pile), is_a_set(pile)): pile for pile in Mask.likely}
        for claim in sorted(claims, key=run.is_known, reverse=True):
            if run.is_known(claim) or (
                run.holds_in_example(claim) and run.counterexample(claim) is None
            ):
                return claims[claim]
        if run.counterexample(z3.ULT(self.term, 2**BROTHERS)) is not None:
            raise ValueError("a mask has bits that are no brother's")
        return Pile(tuple(z3.If(z3.Extract(n, n, self.term) == 1, 1, 0) for n in range(BROTHERS)))


for name in "and", "or", "xor":

    def combine(self, other, name=name):
        return Mask(getattr(self.term, f"__{name}__")(term_of(other)))

    setattr(Mask, f"__{name}__", combine)
    setattr(Mask, f"__r{name}__", combine)


@cache
def mask_of(pile):
    one, zero = z3.BitVecVal(1, 1), z3.BitVecVal(0, 1)
    bits = [z3.If(count > 0, one, zero) for count in reversed(flat(pile))]
    return z3.ZeroExt(WIDTH - BROTHERS, z3.Concat(bits))


@cache
def is_a_set(pile):
    return z3.And([z3.And(count >= 0, count <= 1) for count in flat(pile)])


@cache
def total(pile, value):
    return pile.total(value)


class Brother(Proxy):
    """A card. Its term is a pile of one."""

    age = property(lambda self: Number(total(self.term, age)))
    robe = property(lambda self: list(nostra.Robe)[branch(total(self.term, kings) > 0)])
    _rank = property(lambda self: Number(total(self.term, int)))
    _bit = property(lambda self: Mask(mask_of(self.term)))


class Cards(Proxy):
    """Some specials as the package stores them, or a sorted tuple of cards. Its term is a pile."""

    def __bool__(self):
        return branch(self.term.size > 0)


@dataclass(frozen=True)
class Tickets:
    """A line of tickets: `copies` says how many are for a move, and `size` how many there are."""

    source: object  # Which function made it, and from what.
    copies: object
    size: object

    def __contains__(self, move):
        return branch(self.copies(move) > 0)

    def __eq__(self, other):
        return isinstance(other, Tickets) and self.source == other.source


class Lazy:
    """An object whose attributes are made when they are read, so only then do they fork."""

    def __init__(self, **makers):
        vars(self)["makers"] = makers

    def __getattr__(self, name):
        if name not in self.makers:
            raise AttributeError(f"{name} is unknown to the proof, or must not be read here")
        return self.makers[name]()
