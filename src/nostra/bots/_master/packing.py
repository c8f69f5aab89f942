"""This module packs an endgame position into one integer, for the solver.

An integer is a fast dictionary key, and the result of a round can simply be added to it. From its
lowest digits up, it holds the leader's seat, the follower's seat, and whether the number of rounds
left is odd. That number includes the position's own round. A packed seat holds a bit for each
brother, the score, and the count of each kind of special.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from ..._values.cards import DECK, Card, rank_of
from ..._values.enums import SPECIALS, Special

PackedSeat: TypeAlias = int
Position: TypeAlias = int

_POINT = 1 << len(DECK)
_SCORES, _COUNTS = 256, 8
_FIRST_SPECIAL = _POINT * _SCORES
_ONE: dict[Special, PackedSeat] = {
    kind: _FIRST_SPECIAL * _COUNTS**index for index, kind in enumerate(SPECIALS)
}
_SEATS: int = _FIRST_SPECIAL * _COUNTS ** len(SPECIALS)


def packed_seat(
    brothers: Iterable[Card], won: Iterable[Card], specials: Iterable[Special]
) -> PackedSeat:
    bits = sum([1 << rank_of(card) for card in brothers])
    score = sum([card.age for card in won])
    return bits + score * _POINT + sum([_ONE[kind] for kind in specials])


def position_of(leader: PackedSeat, follower: PackedSeat, is_odd: bool) -> Position:
    return leader + _SEATS * (follower + _SEATS * is_odd)


def parts_of(position: Position) -> tuple[PackedSeat, PackedSeat, bool]:
    rest, leader = divmod(position, _SEATS)
    is_odd, follower = divmod(rest, _SEATS)
    return leader, follower, bool(is_odd)


def repeated(position: Position) -> Position:
    """Return the position a round later, with the same cards and the other player leading."""
    leader, follower, is_odd = parts_of(position)
    return position_of(follower, leader, not is_odd)


def size_of(position: Position) -> tuple[int, int]:
    """Return the number of brothers that each player has, and the number of all their specials."""
    leader, follower, _ = parts_of(position)
    return len(brothers_in(leader)), len(specials_in(leader) + specials_in(follower))


def brothers_in(seat: PackedSeat) -> tuple[int, ...]:
    """Return the ranks of the seat's brothers."""
    return _ranks(seat % _POINT)


def score_in(seat: PackedSeat) -> int:
    return seat // _POINT % _SCORES


def specials_in(seat: PackedSeat) -> tuple[Special, ...]:
    return _specials(seat // _FIRST_SPECIAL)


def spendings(seat: PackedSeat) -> list[tuple[Special, PackedSeat]]:
    """List each kind of special that the seat holds, with the seat after spending one of that
    kind."""
    return [(kind, seat - one) for kind, one in _kinds(seat // _FIRST_SPECIAL)]


@cache  # The cache stays small, because a seat has at most three brothers.
def _ranks(bits: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(len(DECK)) if bits >> rank & 1)


@cache
def _kinds(counts: int) -> list[tuple[Special, PackedSeat]]:
    return [(kind, one) for kind, one in _ONE.items() if kind in _specials(counts)]


@cache
def _specials(counts: int) -> tuple[Special, ...]:
    copies = {kind: counts * _FIRST_SPECIAL // one % _COUNTS for kind, one in _ONE.items()}
    return tuple(Counter(copies).elements())
