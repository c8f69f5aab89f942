"""This is the batch's own copy of the rules, which Numba compiles. Tests check it against
`_rulebook`.

In every function, `g` is one game and `r` holds its house rules. Draws and rolls are made at once,
so a game only ever waits for a player. A function that makes a move returns whether the game has
ended.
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

# These helpers make random numbers and work with bits.


@compiled
def _next(state: np.uint64) -> tuple[np.uint64, int]:
    """Advance a SplitMix64 generator. Return its new state and a random 32-bit number."""
    z = state = state + np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return state, np.int64(z >> np.uint64(32))  # type: ignore[return-value]


@compiled
def _below(g: Record, limit: int) -> int:
    g.luck, bits = _next(g.luck)
    # Multiplying and shifting favours some numbers, but by less than one part in 10⁸.
    return bits * limit >> 32


@compiled
def _nth(bits: int, n: int) -> int:
    """Return a mask with only one of these bits: the nth lowest, counted from 0."""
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
    """Return the mask of all the brothers in the game."""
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


# These functions set up a game and draw cards.


@compiled
def deal(g: Record, r: Record) -> None:
    # S1: we pick random sets of brothers until one has exactly half of them, and give that to A.
    dealt = 0
    while count(dealt) != r.brothers:
        dealt = _below(g, everyone(r) + 1)
    g.draw_pile[A], g.draw_pile[B] = dealt, everyone(r) & ~dealt
    # S2: all the specials start in the special pile.
    for kind in range(KINDS):
        g.special_pile[kind], g.special_discard[kind] = r.copies[kind], 0
    for player in range(2):
        g.hand[player] = g.won[player] = g.score[player] = 0
        g.play[player], g.special[player] = NO_PLAY, NO_SPECIAL
        for kind in range(KINDS):
            g.specials[player, kind] = g.known_specials[player, kind] = 0
    # M3, S4: each player is equally likely to win the roll-off and lead first.
    g.known, g.round_number, g.leader = 0, 1, _below(g, 2)
    _start_round(g, r)


@compiled
def _start_round(g: Record, r: Record) -> None:
    # S3, V4: both players fill their hands.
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


# This function plays a brother, for the leader or the follower.


@compiled
def _play(g: Record, r: Record, action: int) -> bool:
    # R1, R2: the player puts a brother face down, with a claim.
    g.hand[g.to_act] ^= 1 << rank_in(action)
    g.play[g.to_act] = action
    if g.phase == LEAD:
        g.phase, g.to_act = FOLLOW, other_than(g.leader)
        return False
    # R3, K4: both brothers are turned up. `g.known` marks the brothers that were shuffled back,
    # since everybody knows who has them. These two are now face up, so we clear their bits.
    g.known &= ~(1 << rank_in(g.play[A]) | 1 << rank_in(g.play[B]))
    # R4: the leader is asked for a special first. A player without one is never asked.
    for player in (np.int64(g.leader), other_than(g.leader)):
        if held(g.specials[player]):
            g.phase, g.to_act = SPECIAL, player
            return False
    return _end_round(g, r)


# These functions handle the playing of specials.


@compiled
def _answer(g: Record, r: Record, kind: int) -> bool:
    player, other, sealed = g.to_act, other_than(g.to_act), r.is_sealed
    if kind != NO_SPECIAL:
        g.specials[player, kind] -= 1
        g.special[player] = kind
    if not sealed:
        _show(g, player)
    # R4: the leader chooses first whether to play a special, and then the follower. If the follower
    # plays one face up, a leader who passed gets another chance to play one.
    may_be_answered = player == g.leader or (kind != NO_SPECIAL and not sealed)
    if may_be_answered and held(g.specials[other]) and g.special[other] == NO_SPECIAL:
        g.to_act = other
        return False
    if sealed:
        _show(g, A)
        _show(g, B)
    # R5, K4: if both played a special, the loser of a roll-off takes theirs back as a known card.
    if g.special[A] != NO_SPECIAL and g.special[B] != NO_SPECIAL:
        loser = _below(g, 2)
        g.specials[loser, g.special[loser]] += 1
        g.known_specials[loser, g.special[loser]] += 1
        g.special[loser] = NO_SPECIAL
    return _end_round(g, r)


@compiled
def _show(g: Record, player: int) -> None:
    # K4: the player shows the special that they played. If they were publicly known to hold this
    # kind, the played card may be that known copy, so we reduce the count of known copies by one.
    if g.special[player] != NO_SPECIAL and g.known_specials[player, g.special[player]]:
        g.known_specials[player, g.special[player]] -= 1


# This function judges a round, and starts the next one unless the game is over.


@compiled
def _end_round(g: Record, r: Record) -> bool:
    # At most one special is left on the table, and `by` is its player. If there is none, we look up
    # the verdict with `by` set to A.
    by = A if g.special[B] == NO_SPECIAL else B
    kind, pips = g.special[by], 0
    if kind != NO_SPECIAL:
        # R6, R7: the special is discarded, and a plus or minus gets a roll.
        g.special_discard[kind] += 1
        pips = 1 + _below(g, r.die_faces) if r.rolls[kind] else 0
    # R8, R9, R10, V1, V2, V3: we look up the verdict, which `written_rules` has computed in
    # advance.
    verdict = r.verdicts[by, kind, pips, g.play[A], g.play[B]]
    for player in range(2):
        rank = rank_in(g.play[player])
        fate = verdict if player == A else verdict >> FATE_BITS
        owner = B if fate & TO_B else A
        if fate & SHUFFLED_BACK:
            g.draw_pile[owner] |= 1 << rank
            g.known |= 1 << rank  # K4: everybody has seen who took this brother.
        else:
            g.won[owner] |= 1 << rank
            g.score[owner] += _age_of(rank)  # E2: the printed age counts towards the score.
        g.play[player], g.special[player] = NO_PLAY, NO_SPECIAL
    # E1: the game ends when all brothers are won, or earlier by a house rule.
    clinched = r.end_at_majority and 2 * max(g.score[A], g.score[B]) > r.total_points
    all_are_won = not g.hand[A] and not g.draw_pile[A]
    if all_are_won or clinched or g.round_number == r.max_rounds:
        return True
    # V4, V2: the lead changes, and the loser draws a special if one is left.
    g.round_number, g.leader = g.round_number + 1, other_than(g.leader)
    loser = verdict >> LOSER_BITS
    if loser != NO_LOSER and held(g.special_pile):
        _draw_special(g, loser)
    _start_round(g, r)
    return False


@compiled
def legal(g: Record) -> int:
    """Return the legal actions as a mask, with one bit for each index of `ACTIONS`."""
    if g.phase == SPECIAL:
        bits = 1 << PASS
        for kind in range(KINDS):
            if g.specials[g.to_act, kind]:
                bits |= 1 << (FIRST_SPECIAL + kind)
        return int(bits)
    # These steps move bit n of the hand to bit 2n. The last line copies it to bit 2n + 1, for the
    # second claim.
    hand: int = g.hand[g.to_act]
    bits = (hand | hand << 16) & 0x0000FFFF0000FFFF
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FF
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F
    bits = (bits | bits << 2) & 0x3333333333333333
    bits = (bits | bits << 1) & 0x5555555555555555
    return bits | bits << 1


# These functions work on every game of an array.


@compiled
def deal_all(rules: Array, games: Array) -> None:
    for g in games:
        deal(g, rules[0])


@compiled
def first_illegal(games: Array, actions: Array) -> int:
    """Return the index of the first game whose action is illegal, or the number of games if none
    is."""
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
        kind = action - FIRST_SPECIAL  # For a pass, this gives NO_SPECIAL.
        over = _answer(g, r, kind) if g.phase == SPECIAL else _play(g, r, action)
        # E2, E3: the higher score wins, and equal scores are a drawn game.
        won = np.sign(g.score[A] - g.score[B]) if over else 0
        rewards[index, A], rewards[index, B], done[index] = won, -won, over
        if over:
            deal(g, r)


@compiled
def restart_all(games: Array, starts: Array, done: Array) -> None:
    """Put each game that is done back to its start. It keeps its own random number generators."""
    for index in range(len(games)):
        if done[index]:
            luck, whim = games[index].luck, games[index].whim
            games[index] = starts[index % len(starts)]
            games[index].luck, games[index].whim = luck, whim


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
