"""A set of brothers as an integer with one bit for each card, the youngest lowest."""

from collections.abc import Iterable
from typing import TypeAlias, TypeVar

from ._cards import DECK, Card
from ._rules import Rules

Mask: TypeAlias = int
_Sum = TypeVar("_Sum", int, bytes, tuple[Card, ...])


def _sums(terms: list[_Sum], nothing: _Sum) -> list[_Sum]:
    """For each mask over the terms, the sum of those that it holds."""
    sums = [nothing]
    for term in terms:
        sums += [earlier + term for earlier in sums]
    return sums


def _by_halves(terms: list[_Sum], nothing: _Sum) -> tuple[list[_Sum], list[_Sum]]:
    # Two tables of 4,096 entries stand in for one of 16 million.
    return _sums(terms[:12], nothing), _sums(terms[12:], nothing)


_NO_CARDS: tuple[Card, ...] = ()
_LOW_CARDS, _HIGH_CARDS = _by_halves([(*_NO_CARDS, card) for card in DECK], _NO_CARDS)
_LOW_RANKS, _HIGH_RANKS = _by_halves([bytes([card._rank]) for card in DECK], b"")
_LOW_AGES, _HIGH_AGES = _by_halves([card.age for card in DECK], 0)


def cards_in(mask: Mask) -> tuple[Card, ...]:
    return _LOW_CARDS[mask & 0xFFF] + _HIGH_CARDS[mask >> 12]


def ranks_in(mask: Mask) -> bytes:
    return _LOW_RANKS[mask & 0xFFF] + _HIGH_RANKS[mask >> 12]


def points_in(mask: Mask) -> int:
    # E2: printed ages count.
    return _LOW_AGES[mask & 0xFFF] + _HIGH_AGES[mask >> 12]


def mask_of(cards: Iterable[Card]) -> Mask:
    mask = 0
    for card in cards:
        mask |= card._bit
    return mask


def all_brothers(rules: Rules) -> Mask:
    return (1 << 2 * rules.brothers) - 1
