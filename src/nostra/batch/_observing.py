"""What `encode` gives for the view of each game's player to act."""

from .._api.encoding import (
    CARD,
    CLAIM,
    DISCARD,
    HAND,
    HELD,
    KNOWN,
    KNOWN_SPECIALS,
    LEADER,
    MAX_SPECIALS,
    OTHER,
    OWN,
    PHASE,
    PILE,
    PLAYED,
    ROUND,
    SIZES,
    TO_ACT,
    VIEWER,
    WON,
)
from .._values.cards import MAX_AGE
from .._values.rules import MAX_COPIES
from ._compiling import compiled, count
from ._layout import FOLLOW, KINDS, NO_PLAY, NO_SPECIAL, Array
from ._rules import held


@compiled
def observe_all(rules: Array, games: Array, rows: Array) -> None:
    """The rows start at zero."""
    r = rules[0]
    for index in range(len(games)):
        g, row = games[index], rows[index]
        me = g.to_act
        row[VIEWER + me] = row[PHASE + g.phase] = row[LEADER + (g.leader != me)] = row[TO_ACT] = 1
        row[ROUND] = g.round_number / r.max_rounds if r.max_rounds else 0
        row[PILE] = held(g.special_pile) / MAX_SPECIALS
        _brothers(row, HAND, g.hand[me])
        _specials(row, HELD, g.specials[me])
        _specials(row, DISCARD, g.special_discard)
        for player in range(2):
            seat, play, special = OWN if player == me else OTHER, g.play[player], g.special[player]
            # K2: the player to act has no secret on the table, but the other may.
            face_down = 1 << (play >> 1) if play != NO_PLAY and g.phase == FOLLOW else 0
            sealed = special != NO_SPECIAL and r.special_window != 0
            row[seat + SIZES] = count(g.hand[player]) / MAX_AGE
            row[seat + SIZES + 1] = count(g.draw_pile[player]) / MAX_AGE
            row[seat + SIZES + 2] = (held(g.specials[player]) + sealed) / MAX_SPECIALS
            row[seat + SIZES + 3] = g.score[player] / r.total_points
            _brothers(row, seat + WON, g.won[player])
            _brothers(
                row, seat + KNOWN, g.known & (g.hand[player] | g.draw_pile[player] | face_down)
            )
            _specials(row, seat + KNOWN_SPECIALS, g.known_specials[player])
            if play != NO_PLAY:
                row[seat + CLAIM + (play & 1)] = 1
                row[seat + CARD + (play >> 1)] = not face_down
            if special != NO_SPECIAL:
                row[seat + PLAYED + special] = not sealed


@compiled
def _brothers(row: Array, start: int, bits: int) -> None:
    while bits:
        row[start + count((bits & -bits) - 1)] = 1
        bits &= bits - 1


@compiled
def _specials(row: Array, start: int, counts: Array) -> None:
    for kind in range(KINDS):
        row[start + kind] = counts[kind] / MAX_COPIES
