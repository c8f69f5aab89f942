"""Proxies are objects that hold a Z3 term, and behave like a number, a mask, a card or a tuple.

Any operation that a proxy does not support stops the proof. Enums, booleans and None have no
proxies. Reading such a value starts a path for each possibility, so `is` always sees a real value.

A proxy's method `equals` returns a formula which says that another value has the same type and
value.
"""

import operator
from functools import cache
from itertools import pairwise

import attrs
import z3

import nostra
from nostra._formulas.state import BROTHERS, age, kings
from nostra._formulas.terms import Record, flat

from .material import BY_AGE, BY_KIND
from .paths import UnfollowedError

# This is the number of bits in the Z3 bit vector for a set of brothers. A real bit mask needs only
# 24, but we must also model the higher bits that Python's `~` sets.
WIDTH = 32
HOST = "the host"  # The host is the viewer who sees every secret.


class Proxy:
    # This is the `World` object that holds the assumptions and proof obligations of the execution
    # path that is being explored.
    world = None

    def __init__(self, term):
        self.term = term

    def refuse(self, *_):
        raise UnfollowedError(f"the proof cannot follow this use of a {type(self).__name__}")

    __bool__ = __eq__ = __ne__ = __hash__ = __str__ = __repr__ = __format__ = refuse

    def __getattr__(self, name):
        raise UnfollowedError(f"the proof knows no {name} of a {type(self).__name__}")


@cache
def _terms(record):
    terms = flat(record)
    return tuple(term.get_id() for term in terms), terms


def terms_of(value):
    """Return the ids of all the terms in a value of the specification, and the terms themselves."""
    return _terms(value) if isinstance(value, Record) else _terms.__wrapped__(value)


_EQUATIONS = {}
_IN_USE = []  # We keep these terms alive, because Z3 reuses the id of a term that has been freed.


def equal(one, other):
    """Return a formula which says that both values are equal, or just True if they are the same
    terms."""
    (ids, terms), (other_ids, other_terms) = terms_of(one), terms_of(other)
    if ids == other_ids:
        return True
    if (ids, other_ids) not in _EQUATIONS:
        pairs = zip(terms, other_terms, strict=True)
        _EQUATIONS[ids, other_ids] = z3.And([x == y for x, y in pairs if not x.eq(y)])
        _IN_USE.append((terms, other_terms))
    return _EQUATIONS[ids, other_ids]


@cache
def total(pile, value):
    return pile.total(value)


class Number(Proxy):
    __class__ = int  # This makes `isinstance(proxy, int)` true.

    def equals(self, other):
        return type(other) in (Number, int) and equal(self.term, _operand(other))

    def __bool__(self):
        return self != 0

    def __index__(self):
        return self.world.integer(self.term)

    def __neg__(self):
        return Number(-self.term)

    def __mul__(self, other):
        # The solver cannot multiply two symbolic numbers. So `operator.index` makes `other`
        # concrete, which forks the execution into one path for each value that `other` can have.
        if isinstance(other, int):
            return Number(self.term * operator.index(other))
        return NotImplemented

    __rmul__ = __mul__

    def __floordiv__(self, other):
        return Number(self.term / other) if type(other) is int and other > 0 else self.refuse()

    def __mod__(self, other):
        return self - self // other * other

    def __rlshift__(self, other):
        return other << operator.index(self)


def _operand(value):
    if type(value) is Number:
        return value.term
    if isinstance(value, Proxy) or not isinstance(value, int):
        raise UnfollowedError(f"the proof cannot reckon with a {type(value).__name__}")
    return int(value)


for name in "__add__", "__sub__", "__radd__", "__rsub__":

    def compute(self, other, name=name):
        return Number(getattr(self.term, name)(_operand(other)))

    setattr(Number, name, compute)

for name in "__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__":

    def compare(self, other, name=name):
        return self.world.truth(getattr(self.term, name)(_operand(other)))

    setattr(Number, name, compare)


class Mask(Proxy):
    """This stands for a bit mask of brothers, as the package stores them."""

    __class__ = int

    def equals(self, other):
        return type(other) in (Mask, int) and equal(self.term, _bits(other))

    def __invert__(self):
        return Mask(~self.term)

    def __bool__(self):
        return self.world.truth(self.world.pile_of(self.term).size > 0)

    def __eq__(self, other):
        return self.world.truth(self.term == _bits(other))

    def __ne__(self, other):
        return not self == other


def _bits(value):
    if type(value) is Mask:
        return value.term
    if type(value) is not int or value.bit_length() >= WIDTH:
        raise UnfollowedError("the proof cannot take this for a mask")
    return z3.BitVecVal(value, WIDTH)


for name in "__and__", "__or__", "__xor__", "__rand__", "__ror__", "__rxor__":

    def combine(self, other, name=name):
        return Mask(getattr(self.term, name)(_bits(other)))

    setattr(Mask, name, combine)


@cache
def mask_of(pile):
    one, zero = z3.BitVecVal(1, 1), z3.BitVecVal(0, 1)
    bits = [z3.If(count > 0, one, zero) for count in reversed(flat(pile))]
    return z3.ZeroExt(WIDTH - BROTHERS, z3.Concat(bits))


class Brother(Proxy):
    """This stands for a card. Its term is a pile that holds only that card."""

    __class__ = nostra.Card

    age = property(lambda self: Number(total(self.term, age)))
    _rank = property(lambda self: Number(total(self.term, int)))
    _bit = property(lambda self: Mask(mask_of(self.term)))

    @property
    def robe(self):
        is_king = self.world.truth(total(self.term, kings) > 0)
        return nostra.Robe.KING if is_king else nostra.Robe.NOBLE

    def equals(self, other):
        if type(other) is nostra.Card:
            return self.term.counts[BY_AGE.members.index(other)] == 1
        return type(other) is Brother and equal(self.term, other.term)

    def __bool__(self):
        return True

    def __eq__(self, other):
        return self.world.truth(self.equals(other))

    def __ne__(self, other):
        return not self == other


class Sorted(Proxy):
    """This stands for a sorted tuple of cards or moves, or for the bytes that store specials.

    Its term is a `Pile`, which says how many copies of each possible item there are.
    """

    __class__ = property(lambda self: self.order.container)

    def __init__(self, order, term):
        self.order, self.term = order, term

    def equals(self, other):
        if type(other) is Sorted:
            return other.order is self.order and equal(self.term, other.term)
        if type(other) is not self.order.container:
            return False
        # `Seat` copies its specials into a new tuple by iterating over them. Iterating over a
        # `Sorted` proxy yields a single `Members` object, which stands for all the items. So the
        # copy is a tuple of one `Members`, and we compare with the term of that object.
        if self.order is BY_KIND and len(other) == 1 and type(other[0]) is Members:
            return other[0].order is self.order and equal(self.term, other[0].term)
        if self.order is BY_AGE and other and all(type(card) is Brother for card in other):
            rising = [a._rank.term < b._rank.term for a, b in pairwise(other)]
            return z3.And(equal(self.term, _together(*(card.term for card in other))), *rising)
        pile = self.order.pile_of(other)
        return pile is not None and equal(self.term, pile)

    def __bool__(self):
        return self.world.truth(self.term.size > 0)

    def __iter__(self):
        yield Members(self.order, self.term)

    def __add__(self, other):
        return (*self, *other) if self.order.container is tuple else self.refuse()

    def __contains__(self, wanted):
        places = zip(self.order.members, self.term.counts, strict=True)
        there = [
            z3.And(count > 0, *claims)
            for member, count in places
            if (claims := _is_move(wanted, member)) is not None
        ]
        return self.world.truth(z3.Or(there))

    def __getitem__(self, ticket):
        if type(ticket) is not Ticket:
            self.refuse()
        self.world.require("the tickets", equal(self.term, ticket.luck.term))
        self.world.require("the number of tickets", ticket.among.equals(Number(self.term.size)))
        return ticket.luck.move


@cache
def _together(first, *more):
    return sum(more, first)


def _is_move(wanted, move):
    """Return the conditions under which `wanted`, a move whose fields may be symbolic, equals the
    concrete move `move`. Return None if the two moves are of different types, and so can never be
    equal."""
    if not isinstance(move, nostra.Move):
        raise UnfollowedError("the proof can look only for a move among others")
    if type(wanted) is not type(move):
        return None
    pairs = [(getattr(wanted, n), getattr(move, n)) for n in attrs.fields_dict(type(move))]
    return [x.equals(y) if isinstance(x, Proxy) else x is y for x, y in pairs]


# A `Run` is a placeholder inside a list. It takes up one position, but stands for any number of
# consecutive real items.


class Run(Proxy):
    """This is a single list element that stands for a sequence of unknown items, of any length.

    If the items are events, `viewer` is the viewer for whom `seen_by` has removed their secrets, or
    `HOST` if nothing has been removed.
    """

    def __init__(self, name, viewer=HOST):
        self.name, self.viewer = name, viewer

    key = property(lambda self: (type(self), self.name, self.viewer))
    size = property(lambda self: z3.Int(f"number of {self.name}"))

    def equals(self, other):
        return isinstance(other, Run) and self.key == other.key

    def heard_by(self, viewer):
        return type(self)(self.name, viewer) if self.viewer == HOST else self.refuse()


class Perhaps(Run):
    """This is a placeholder in a list of events. It stands for one event if its condition is true,
    and otherwise for no event."""

    event = property(lambda self: self.name)
    size = property(lambda self: z3.If(self.event.when, 1, 0))
    key = property(lambda self: (_event_key(self.event), self.viewer))


@cache
def _event_key(event):
    ids, terms = terms_of((event.when, *event.facts.values()))
    _IN_USE.append(terms)
    return event.name, event.secret, ids


class Members(Run):
    """This is a single placeholder for all the items of a `Sorted`, which is the proxy for a sorted
    tuple. We need it because the number of items is unknown, so they cannot be listed one by
    one."""

    def __init__(self, order, term):
        self.order, self.term = order, term

    key = property(lambda self: (self.order, terms_of(self.term)[0]))
    size = property(lambda self: self.term.size)
    _bit = property(lambda self: Mask(mask_of(self.term)) if self.order is BY_AGE else None)


class Log(list):
    """This stands for a table's log of any length. The code may append to it, but may not read
    it."""

    __bool__ = __len__ = __iter__ = __getitem__ = __contains__ = __eq__ = Proxy.refuse
    __delitem__ = __setitem__ = clear = pop = remove = insert = reverse = sort = Proxy.refuse


# The proxies below stand for a random number that the code uses to pick one of the legal moves. We
# do not model the number's value. Instead, the contract says in advance which symbolic move is
# picked. When the code uses the proxy as an index into the legal moves, it gets that move.


class Luck(Proxy):
    """This stands for a random float from 0 up to 1."""

    def __init__(self, tickets, move):
        self.term, self.move = tickets, move

    def equals(self, other):
        return type(other) is type(self) and equal(self.term, other.term)

    def __mul__(self, count):
        return Stretched(self, count) if type(count) is Number else self.refuse()


class Lot(Luck):
    """This stands for a random integer, such as the hash of a seed."""

    __mul__ = Proxy.refuse

    def __mod__(self, count):
        return Ticket(self, count) if type(count) is Number else self.refuse()


class Ticket(Proxy):
    """This stands for a random index into a list whose length is `among`."""

    def __init__(self, luck, among):
        self.luck, self.among = luck, among


class Stretched(Ticket):
    """This stands for a random float times a list's length. Rounding it down gives a `Ticket`."""

    def __floor__(self):
        return Ticket(self.luck, self.among)
