"""An endgame as one number, so that a round changes it by a sum and a dict can look it up quickly.

From the lowest digit, it has the leader's side, the follower's side, and the rounds that are left.
A side has the brothers, the score, and the count of each kind of special.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from ..._values.cards import DECK, Card, rank_of
from ..._values.enums import SPECIALS, Special

Side: TypeAlias = int
Position: TypeAlias = int

_POINT = 1 << len(DECK)
_SCORES, _COUNTS = 256, 8
_FIRST_SPECIAL = _POINT * _SCORES
_ONE: dict[Special, Side] = {
    kind: _FIRST_SPECIAL * _COUNTS**index for index, kind in enumerate(SPECIALS)
}
_SIDES: int = _FIRST_SPECIAL * _COUNTS ** len(SPECIALS)


def side_of(brothers: Iterable[Card], won: Iterable[Card], specials: Iterable[Special]) -> Side:
    bits = sum([1 << rank_of(card) for card in brothers])
    score = sum([card.age for card in won])
    return bits + score * _POINT + sum([_ONE[kind] for kind in specials])


def position_of(leader: Side, follower: Side, rounds: int) -> Position:
    return leader + _SIDES * (follower + _SIDES * rounds)


def parts_of(position: Position) -> tuple[Side, Side, int]:
    rest, leader = divmod(position, _SIDES)
    rounds, follower = divmod(rest, _SIDES)
    return leader, follower, rounds


def brothers_in(side: Side) -> tuple[int, ...]:
    """Their ranks."""
    return _ranks(side % _POINT)


def score_in(side: Side) -> int:
    return side // _POINT % _SCORES


def spendings(side: Side) -> list[tuple[Special, Side]]:
    """Each kind of special that it holds, and the side after spending one."""
    return [(kind, side - one) for kind, one in _kinds(side // _FIRST_SPECIAL)]


@cache  # A side has three brothers at most.
def _ranks(bits: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(len(DECK)) if bits >> rank & 1)


@cache
def _kinds(counts: int) -> list[tuple[Special, Side]]:
    return [(kind, one) for kind, one in _ONE.items() if counts * _FIRST_SPECIAL // one % _COUNTS]
