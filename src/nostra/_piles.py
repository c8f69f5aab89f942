"""A pile of brothers or of specials, stored as the sorted bytes of their ranks.

Bytes are small, immutable, and quick to search and hash. Sorting them makes equal piles equal,
whatever order the cards came in.
"""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from ._cards import DECK, Card
from ._enums import SPECIALS, Special

Pile: TypeAlias = bytes

EMPTY: Pile = b""
CACHE_SIZE = 4096  # Holds all 2,325 hands of the standard game.

special_rank = SPECIALS.index
_SINGLE = tuple(bytes([rank]) for rank in range(len(DECK)))


def put(pile: Pile, rank: int) -> Pile:
    index = bisect(pile, rank)
    return pile[:index] + _SINGLE[rank] + pile[index:]


def take(pile: Pile, rank: int) -> Pile:
    """The pile less one copy of the card, if it holds any."""
    return pile.replace(_SINGLE[rank], EMPTY, 1)


def without(pile: Pile, ranks: Iterable[int]) -> Pile:
    for rank in ranks:
        pile = take(pile, rank)
    return pile


def pile_of(ranks: Iterable[int]) -> Pile:
    return bytes(sorted(ranks))


def card_pile(cards: Iterable[Card | None]) -> Pile:
    return pile_of([card._rank for card in cards if card is not None])


def special_pile(specials: Iterable[Special | None]) -> Pile:
    return pile_of([special_rank(special) for special in specials if special is not None])


@lru_cache(CACHE_SIZE)
def cards_in(pile: Pile) -> tuple[Card, ...]:
    return tuple([DECK[rank] for rank in pile])


@lru_cache(CACHE_SIZE)
def specials_in(pile: Pile) -> tuple[Special, ...]:
    return tuple([SPECIALS[rank] for rank in pile])
