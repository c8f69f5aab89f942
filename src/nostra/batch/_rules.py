"""The second copy of the rules, in the rulebook's order. Tests tie it to the first.

`g` is one game and `r` its house rules. Chance moves at once, so a game rests only where a player
is to act. Each step says whether the game has ended.
"""

import numpy as np

from .._encoding import KINDS
from ._compiling import compiled, count
from ._layout import (
    FATE_BITS,
    FIRST_SPECIAL,
    FOLLOW,
    LEAD,
    LOSER_BITS,
    NO_LOSER,
    NO_PLAY,
    NO_SPECIAL,
    PASS,
    SHUFFLED_BACK,
    SPECIAL,
    TO_B,
    A,
    Array,
    B,
    Record,
)

# Chance


@compiled
def _next(state: np.uint64) -> tuple[np.uint64, int]:
    """SplitMix64: the next state, and 32 random bits."""
    z = state = state + np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return state, np.int64(z >> np.uint64(32))  # type: ignore[return-value]


@compiled
def _below(g: Record, limit: int) -> int:
    g.luck, bits = _next(g.luck)
    return bits * limit >> 32  # Uneven by less than one part in 10⁸.


@compiled
def _nth(bits: int, n: int) -> int:
    """The nth lowest bit that is set, alone."""
    for _ in range(n):
        bits &= bits - 1
    return bits & -bits


@compiled
def index_of(bit: int) -> int:
    return count(bit - 1)


@compiled
def other_than(player: int) -> int:
    return B if player == A else A


@compiled
def everyone(r: Record) -> int:
    """All the brothers in the game."""
    return int(1 << 2 * r.brothers) - 1


@compiled
def _age_of(rank: int) -> int:
    return 1 + rank // 2


@compiled
def rank_in(play: int) -> int:
    return play >> 1


@compiled
def claim_in(play: int) -> int:
    return play & 1


@compiled
def held(counts: Array) -> int:
    total = 0
    for kind in range(KINDS):
        total += counts[kind]
    return total


# Set-up and drawing


@compiled
def deal(g: Record, r: Record) -> None:
    # S1: each half of the brothers is equally likely to be A's.
    dealt = 0
    while count(dealt) != r.brothers:
        dealt = _below(g, everyone(r) + 1)
    g.draw_pile[A], g.draw_pile[B] = dealt, everyone(r) & ~dealt
    # S2
    for kind in range(KINDS):
        g.special_pile[kind], g.special_discard[kind] = r.copies[kind], 0
    for player in range(2):
        g.hand[player] = g.won[player] = g.score[player] = 0
        g.play[player], g.special[player] = NO_PLAY, NO_SPECIAL
        for kind in range(KINDS):
            g.specials[player, kind] = g.known_specials[player, kind] = 0
    # M3, S4: a roll-off is fair.
    g.known, g.round_number, g.leader = 0, 1, _below(g, 2)
    _start_round(g, r)


@compiled
def _start_round(g: Record, r: Record) -> None:
    # S3, V4
    for player in range(2):
        while g.draw_pile[player] and count(g.hand[player]) < r.hand_size:
            card = _nth(g.draw_pile[player], _below(g, count(g.draw_pile[player])))
            g.draw_pile[player] ^= card
            g.hand[player] |= card
    g.phase, g.to_act = LEAD, g.leader


@compiled
def _draw_special(g: Record, player: int) -> None:
    ticket, kind = _below(g, held(g.special_pile)), 0
    while ticket >= g.special_pile[kind]:
        ticket -= g.special_pile[kind]
        kind += 1
    g.special_pile[kind] -= 1
    g.specials[player, kind] += 1


# The two brothers


@compiled
def _play(g: Record, r: Record, action: int) -> bool:
    # R1, R2
    g.hand[g.to_act] ^= 1 << rank_in(action)
    g.play[g.to_act] = action
    if g.phase == LEAD:
        g.phase, g.to_act = FOLLOW, other_than(g.leader)
        return False
    # R3, K4
    g.known &= ~(1 << rank_in(g.play[A]) | 1 << rank_in(g.play[B]))
    # R4
    for player in (np.int64(g.leader), other_than(g.leader)):
        if held(g.specials[player]):
            g.phase, g.to_act = SPECIAL, player
            return False
    return _end_round(g, r)


# The special window


@compiled
def _answer(g: Record, r: Record, kind: int) -> bool:
    player, other, sealed = g.to_act, other_than(g.to_act), r.is_sealed
    if kind != NO_SPECIAL:
        g.specials[player, kind] -= 1
        g.special[player] = kind
    if not sealed:
        _show(g, player)
    # R4
    may_be_answered = player == g.leader or (kind != NO_SPECIAL and not sealed)
    if may_be_answered and held(g.specials[other]) and g.special[other] == NO_SPECIAL:
        g.to_act = other
        return False
    if sealed:
        _show(g, A)
        _show(g, B)
    # R5, K4
    if g.special[A] != NO_SPECIAL and g.special[B] != NO_SPECIAL:
        loser = _below(g, 2)
        g.specials[loser, g.special[loser]] += 1
        g.known_specials[loser, g.special[loser]] += 1
        g.special[loser] = NO_SPECIAL
    return _end_round(g, r)


@compiled
def _show(g: Record, player: int) -> None:
    # K4
    if g.special[player] != NO_SPECIAL and g.known_specials[player, g.special[player]]:
        g.known_specials[player, g.special[player]] -= 1


# The verdict and the end


@compiled
def _end_round(g: Record, r: Record) -> bool:
    # One special at most is left on the table. With none, the verdicts are filed under A.
    by = A if g.special[B] == NO_SPECIAL else B
    kind, pips = g.special[by], 0
    if kind != NO_SPECIAL:
        # R6, R7
        g.special_discard[kind] += 1
        pips = 1 + _below(g, r.die_faces) if r.rolls[kind] else 0
    # R8, R9, R10, V1, V2, V3
    verdict = r.verdicts[by, kind, pips, g.play[A], g.play[B]]
    for player in range(2):
        rank = rank_in(g.play[player])
        fate = verdict if player == A else verdict >> FATE_BITS
        owner = B if fate & TO_B else A
        if fate & SHUFFLED_BACK:
            g.draw_pile[owner] |= 1 << rank
            g.known |= 1 << rank  # K4
        else:
            g.won[owner] |= 1 << rank
            g.score[owner] += _age_of(rank)  # E2
        g.play[player], g.special[player] = NO_PLAY, NO_SPECIAL
    # E1
    clinched = r.end_at_majority and 2 * max(g.score[A], g.score[B]) > r.total_points
    all_are_won = not g.hand[A] and not g.draw_pile[A]
    if all_are_won or clinched or g.round_number == r.max_rounds:
        return True
    # V4, V2
    g.round_number, g.leader = g.round_number + 1, other_than(g.leader)
    loser = verdict >> LOSER_BITS
    if loser != NO_LOSER and held(g.special_pile):
        _draw_special(g, loser)
    _start_round(g, r)
    return False


# What is legal


@compiled
def legal(g: Record) -> int:
    """One bit for each number in `ACTIONS`."""
    if g.phase == SPECIAL:
        bits = 1 << PASS
        for kind in range(KINDS):
            if g.specials[g.to_act, kind]:
                bits |= 1 << (FIRST_SPECIAL + kind)
        return int(bits)
    # Each brother's bit is spread out to make room, and doubled for the two claims.
    hand: int = g.hand[g.to_act]
    bits = (hand | hand << 16) & 0x0000FFFF0000FFFF
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FF
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F
    bits = (bits | bits << 2) & 0x3333333333333333
    bits = (bits | bits << 1) & 0x5555555555555555
    return bits | bits << 1


# For every game of an array


@compiled
def deal_all(rules: Array, games: Array) -> None:
    for g in games:
        deal(g, rules[0])


@compiled
def first_illegal(games: Array, actions: Array) -> int:
    """An index, or else the number of games."""
    for index in range(len(games)):
        action = actions[index]
        is_legal = 0 <= action <= PASS and legal(games[index]) >> action & 1
        if not is_legal:
            return index
    return len(games)


@compiled
def step_all(rules: Array, games: Array, actions: Array, rewards: Array, done: Array) -> None:
    r = rules[0]
    for index in range(len(games)):
        g, action = games[index], actions[index]
        kind = action - FIRST_SPECIAL  # A pass is NO_SPECIAL.
        over = _answer(g, r, kind) if g.phase == SPECIAL else _play(g, r, action)
        # E2, E3
        won = np.sign(g.score[A] - g.score[B]) if over else 0
        rewards[index, A], rewards[index, B], done[index] = won, -won, over
        if over:
            deal(g, r)


@compiled
def pick_all(_: Array, games: Array, actions: Array) -> None:
    for index in range(len(games)):
        g, bits = games[index], legal(games[index])
        g.whim, random = _next(g.whim)
        actions[index] = index_of(_nth(bits, random * count(bits) >> 32))


@compiled
def mask_all(_: Array, games: Array, masks: Array) -> None:
    for index in range(len(games)):
        bits = legal(games[index])
        for action in range(PASS + 1):
            masks[index, action] = bits >> action & 1
