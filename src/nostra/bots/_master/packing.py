"""An endgame as one number, so that a round changes it by a sum and a dict can look it up quickly.

From the lowest digit, it has the leader's seat, the follower's seat, and the rounds that are left.
A seat has the brothers, the score, and the count of each kind of special.
"""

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


def position_of(leader: PackedSeat, follower: PackedSeat, rounds: int) -> Position:
    return leader + _SEATS * (follower + _SEATS * rounds)


def parts_of(position: Position) -> tuple[PackedSeat, PackedSeat, int]:
    rest, leader = divmod(position, _SEATS)
    rounds, follower = divmod(rest, _SEATS)
    return leader, follower, rounds


def brothers_in(seat: PackedSeat) -> tuple[int, ...]:
    """Their ranks."""
    return _ranks(seat % _POINT)


def score_in(seat: PackedSeat) -> int:
    return seat // _POINT % _SCORES


def spendings(seat: PackedSeat) -> list[tuple[Special, PackedSeat]]:
    """Each kind of special that it holds, and the seat after spending one."""
    return [(kind, seat - one) for kind, one in _kinds(seat // _FIRST_SPECIAL)]


@cache  # A seat has three brothers at most.
def _ranks(bits: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(len(DECK)) if bits >> rank & 1)


@cache
def _kinds(counts: int) -> list[tuple[Special, PackedSeat]]:
    return [(kind, one) for kind, one in _ONE.items() if counts * _FIRST_SPECIAL // one % _COUNTS]
