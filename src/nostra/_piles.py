"""A pile of specials, stored as the sorted bytes of their ranks.

Bytes are small, immutable, and quick to search and hash. Sorting them makes equal piles equal,
whatever order the cards came in.
"""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import TypeAlias

from ._enums import SPECIALS, A, Player, Special
from ._rules import Rules

Pile: TypeAlias = bytes

EMPTY: Pile = b""
_CACHE_SIZE = 512  # There are 125 piles and three kinds.

special_rank = SPECIALS.index
_SINGLE = {special: bytes([rank]) for rank, special in enumerate(SPECIALS)}


@lru_cache(_CACHE_SIZE)
def put(pile: Pile, special: Special) -> Pile:
    index = bisect(pile, special_rank(special))
    return pile[:index] + _SINGLE[special] + pile[index:]


def take(pile: Pile, special: Special) -> Pile:
    """The pile less one copy of the special, if it holds any."""
    return pile.replace(_SINGLE[special], EMPTY, 1)


def gained(piles: tuple[Pile, Pile], player: Player, special: Special) -> tuple[Pile, Pile]:
    a, b = piles
    return (put(a, special), b) if player is A else (a, put(b, special))


def lost(piles: tuple[Pile, Pile], player: Player, special: Special) -> tuple[Pile, Pile]:
    a, b = piles
    return (take(a, special), b) if player is A else (a, take(b, special))


def without(pile: Pile, specials: Iterable[Special | None]) -> Pile:
    return reduce(take, filter(None, specials), pile)


def pile_of(specials: Iterable[Special | None]) -> Pile:
    return bytes(sorted(map(special_rank, filter(None, specials))))


@lru_cache(_CACHE_SIZE)
def specials_in(pile: Pile) -> tuple[Special, ...]:
    return tuple([SPECIALS[rank] for rank in pile])


def all_specials(rules: Rules) -> Pile:
    # M2
    plus, minus, swap = _SINGLE.values()
    return plus * rules.plus_cards + minus * rules.minus_cards + swap * rules.swap_cards
