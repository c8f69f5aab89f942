"""This module computes the same numbers as `encode` and `count_unseen`, for every game of a
batch."""

from .. import _encoding as at
from .._encoding import BROTHERS, KINDS
from .._values.cards import MAX_AGE
from .._values.rules import MAX_COPIES, MAX_SPECIALS
from ._compiling import compiled, count
from ._layout import FOLLOW, NO_PLAY, NO_SPECIAL, A, Array, B, Record
from ._rules import claim_in, everyone, held, index_of, other_than, rank_in


@compiled
def observe_all(rules: Array, games: Array, viewers: Array, rows: Array) -> None:
    """Write each viewer's observation into `rows`. The caller must zero the array first."""
    r = rules[0]
    for index in range(len(games)):
        g, me, row = games[index], viewers[index], rows[index]
        row[at.VIEWER + me] = 1
        row[at.PHASE + g.phase] = 1
        row[at.LEADER + (at.THE_VIEWER if g.leader == me else at.THE_OPPONENT)] = 1
        row[at.TO_ACT + (at.THE_VIEWER if g.to_act == me else at.THE_OPPONENT)] = 1
        row[at.ROUND] = g.round_number / r.max_rounds
        _brothers(row, at.HAND, g.hand[me])
        _specials(row, at.SPECIALS, g.specials[me])
        row[at.SPECIAL_PILE_SIZE] = held(g.special_pile) / MAX_SPECIALS
        _specials(row, at.SPECIAL_DISCARD, g.special_discard)
        for player in range(2):
            is_own = player == me
            seat = at.OWN_SEAT if is_own else at.OTHER_SEAT
            play, special = g.play[player], g.special[player]
            sealed_count = 1 if special != NO_SPECIAL and r.is_sealed else 0
            row[seat + at.HAND_SIZE] = count(g.hand[player]) / MAX_AGE
            row[seat + at.DRAW_PILE_SIZE] = count(g.draw_pile[player]) / MAX_AGE
            row[seat + at.SPECIAL_COUNT] = (held(g.specials[player]) + sealed_count) / MAX_SPECIALS
            row[seat + at.SCORE] = g.score[player] / r.total_points
            _brothers(row, seat + at.WON, g.won[player])
            _brothers(row, seat + at.KNOWN_CARDS, g.known & _brothers_of(g, player))
            _specials(row, seat + at.KNOWN_SPECIALS, g.known_specials[player])
            if play != NO_PLAY:
                row[seat + at.CLAIM + claim_in(play)] = 1
            if _sees_card(g, player, me):
                row[seat + at.CARD + rank_in(play)] = 1
            if _sees_special(g, r, player, me):
                row[seat + at.SPECIAL + special] = 1


@compiled
def count_unseen_all(rules: Array, games: Array, viewers: Array, rows: Array) -> None:
    """Write the counts of each viewer's unseen cards into `rows`. The caller must zero the array
    first."""
    r = rules[0]
    for index in range(len(games)):
        g, me, row = games[index], viewers[index], rows[index]
        # K3: the viewer knows where a card is if they can see it, or if a player took it back after
        # it was shown to everybody. All other cards count as unseen.
        placed = g.hand[me] | g.won[A] | g.won[B] | g.known
        for kind in range(KINDS):
            specials = g.specials[me, kind] + g.known_specials[other_than(me), kind]
            row[BROTHERS + kind] = r.copies[kind] - specials - g.special_discard[kind]
        for player in range(2):
            if _sees_card(g, player, me):
                placed |= 1 << rank_in(g.play[player])
            if _sees_special(g, r, player, me):
                row[BROTHERS + g.special[player]] -= 1
        _brothers(row, 0, everyone(r) & ~placed)


@compiled
def _sees_card(g: Record, player: int, me: int) -> bool:
    # K2: only its owner sees a brother who lies face down.
    face_down = g.phase == FOLLOW
    return bool(g.play[player] != NO_PLAY and (player == me or not face_down))


@compiled
def _sees_special(g: Record, r: Record, player: int, me: int) -> bool:
    # K2: only its owner sees a sealed special.
    return bool(g.special[player] != NO_SPECIAL and (player == me or not r.is_sealed))


@compiled
def _brothers_of(g: Record, player: int) -> int:
    """Return the brothers that the player has in their hand, in their draw pile or on the table."""
    on_the_table = 0 if g.play[player] == NO_PLAY else 1 << rank_in(g.play[player])
    return int(g.hand[player] | g.draw_pile[player] | on_the_table)


@compiled
def _brothers(row: Array, start: int, bits: int) -> None:
    while bits:
        lowest = bits & -bits
        row[start + index_of(lowest)] = 1
        bits &= bits - 1  # This clears the lowest bit.


@compiled
def _specials(row: Array, start: int, counts: Array) -> None:
    for kind in range(KINDS):
        row[start + kind] = counts[kind] / MAX_COPIES
