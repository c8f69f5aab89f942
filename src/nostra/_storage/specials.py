"""A pile of specials is stored as sorted bytes, with one byte for the kind of each card.

Bytes are small, immutable, and quick to search and hash. Sorting them makes equal piles equal,
whatever order the cards came in.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import TypeAlias

from .._values.enums import SPECIALS, Special
from .._values.rules import Rules

Specials: TypeAlias = bytes

NO_SPECIALS: Specials = b""
# The cache can hold every result of `plus_one`, whose arguments are one of 125 piles and one of 3
# kinds of special.
_CACHE_SIZE = 512
_SINGLE = {special: bytes([rank]) for rank, special in enumerate(SPECIALS)}


@lru_cache(_CACHE_SIZE)
def plus_one(specials: Specials, special: Special) -> Specials:
    return bytes(sorted(specials + _SINGLE[special]))


def less_one(specials: Specials, special: Special) -> Specials:
    """Return the pile with one card of this kind removed. If it has none, return it unchanged."""
    return specials.replace(_SINGLE[special], NO_SPECIALS, 1)


def specials_of(cards: Iterable[Special]) -> Specials:
    return bytes(sorted(map(SPECIALS.index, cards)))


@lru_cache(_CACHE_SIZE)
def specials_in(specials: Specials) -> tuple[Special, ...]:
    return tuple([SPECIALS[rank] for rank in specials])


def every_special(rules: Rules) -> Specials:
    plus, minus, swap = _SINGLE.values()
    return plus * rules.plus_cards + minus * rules.minus_cards + swap * rules.swap_cards


def specials_but(rules: Rules, cards: Iterable[Special]) -> tuple[Special, ...]:
    return specials_in(reduce(less_one, cards, every_special(rules)))
