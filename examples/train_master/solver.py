"""This is a compiled version of the master's endgame solver, because training needs so many
endgames.

`nostra.bots._master.solver` explains the method, and a test checks that both agree. This version
knows only the standard game with no round limit.

A position is one small integer. From the lowest bit up, it holds the leader, a flag for each
special that has been spent, and the place of each remaining brother. A place says whether A or B
has him, and whether he is still held or already won.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, TypeAlias

import numba
import numpy as np

from nostra import STANDARD, Card, Player, RoundEnded, Special, State

from .arrays import Array
from .duels import AGES, CLAIMS, DUELS, KINDS, PLAIN, WITH_SPECIAL, A, B, all_duels
from .matrix import value_of_round

HELD_BY_A, HELD_BY_B, WON_BY_A, WON_BY_B = range(4)  # A brother is in one of these places.
MOST_BROTHERS, MOST_SPECIALS, MOST_OUTCOMES, PLACE_BITS = 6, 6, 3, 2
LEADER, FIRST_SPENT, FIRST_PLACE = 1, 1 << 1, 1 << (1 + MOST_SPECIALS)
UNKNOWN, EVEN = -1.0, 0.5
# If both players are wrong twice in a row, the same position can return, so we find its win
# probability by fixed-point iteration. Each iteration covers those two rounds. We stop after `LAPS`
# iterations, or as soon as one changes the probability by less than `SETTLED`.
LAPS, SETTLED = 200, 1e-4

# The solver's functions share their data in one NumPy record of this type. If we passed a tuple of
# arrays instead, Numba would update each array's reference count at every call, which is slow.
TABLE = np.dtype(
    [
        ("brothers", np.int64),  # This is the number of remaining brothers.
        # These are the ranks of the remaining brothers. A brother's rank is his index in the sorted
        # deck.
        ("ranks", np.int64, MOST_BROTHERS),
        # This is A's score minus B's score, before any of the remaining brothers is won.
        ("lead", np.int64),
        ("specials", np.int64),
        ("owners", np.int64, MOST_SPECIALS),
        ("kinds", np.int64, MOST_SPECIALS),
        # This caches the value of each position.
        ("known", np.float32, FIRST_PLACE << (PLACE_BITS * MOST_BROTHERS)),
    ]
)
Table: TypeAlias = Any


class Endgames:
    """This class solves a family of endgames that share one cache.

    They all have the scores, remaining brothers and specials of the given state. They differ in who
    leads, who holds which brother, and which specials have been spent.
    """

    def __init__(self, state: State) -> None:
        self.brothers = [card for seat in state.seats for card in seat.hand]
        self.specials = [(each, kind) for each in Player for kind in state.seats[each].specials]
        self.table = table = np.zeros(1, TABLE)[0]
        table["brothers"], table["specials"] = len(self.brothers), len(self.specials)
        table["lead"], table["known"] = state.seats[A].score - state.seats[B].score, UNKNOWN
        for index, card in enumerate(self.brothers):
            table["ranks"][index] = STANDARD.deck.index(card)
        for index, (owner, kind) in enumerate(self.specials):
            table["owners"][index], table["kinds"][index] = owner, [*Special].index(kind)

    def specials_after(self, spent: list[bool]) -> tuple[list[list[Special]], list[Special]]:
        """Return the specials that each player still holds, and those that are gone. `spent` has a
        flag for each of `self.specials`."""
        held: list[list[Special]] = [[], []]
        gone: list[Special] = []
        for (owner, kind), is_spent in zip(self.specials, spent, strict=True):
            (gone if is_spent else held[owner]).append(kind)
        return held, gone

    def chance_of_leader(self, leader: Player, of_b: Collection[Card], spent: list[bool]) -> float:
        """Return the leader's win probability, if B holds these brothers and A holds the rest."""
        position = leader + sum(FIRST_SPENT << index for index, gone in enumerate(spent) if gone)
        for index, card in enumerate(self.brothers):
            position = _placed(position, index, HELD_BY_B if card in of_b else HELD_BY_A)
        return float(_chance(self.table, position))


def _all_outcomes() -> Array:
    """For each pair of plays and each special, list where the two brothers can end up, with the
    odds. A is the leader."""
    outcome = np.dtype([("odds", np.float32), ("mine", np.int16), ("theirs", np.int16)])
    outcomes = np.zeros((*DUELS, MOST_OUTCOMES), outcome)
    for duel, endings in all_duels():
        rank, _, other, _, _ = duel
        odds: dict[tuple[int, int], float] = defaultdict(float)
        for ended, chance in endings:
            odds[_place_after(ended, rank), _place_after(ended, other)] += chance
        outcomes[duel][: len(odds)] = [(chance, *places) for places, chance in odds.items()]
    return outcomes


def _place_after(ended: RoundEnded, rank: int) -> int:
    return [STANDARD.deck[rank] in cards for cards in (*ended.returned, *ended.won)].index(True)


OUTCOMES = _all_outcomes()


@numba.njit  # type: ignore[untyped-decorator]
def _chance(table: Table, position: int) -> float:
    """Return the leader's win probability.

    The helpers that call this function again are inlined, because Numba cannot compile mutual
    recursion.
    """
    if table.known[position] == UNKNOWN:
        lead, left = table.lead, 0
        for brother in range(table.brothers):
            place, age = _place(position, brother), AGES[table.ranks[brother]]
            lead += age if place == WON_BY_A else -age if place == WON_BY_B else 0
            left += age if place < WON_BY_A else 0
        if abs(lead) > left or left == 0:
            table.known[position] = (1 + np.sign(-lead if position & LEADER else lead)) / 2
        else:
            table.known[position] = _undecided(table, position)
    return float(table.known[position])


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _undecided(table: Table, position: int) -> float:
    for special in range(table.specials):
        # A player who surely wins without a special also wins with it.
        poorer = position | FIRST_SPENT << special
        sure_win = 1.0 if table.owners[special] == position & LEADER else 0.0
        if poorer != position and _chance(table, poorer) == sure_win:
            return sure_win
    first = _windows(table, position)
    least: float = value_of_round(first, 0.0)
    # If both players are wrong and no special is spent, the round is repeated with the other player
    # leading. We are done if this round's value does not depend on the value of that repeated
    # round.
    if least in (1.0, value_of_round(first, 1.0)):
        return least
    second, chance = _windows(table, position ^ LEADER), EVEN
    for _ in range(LAPS):
        before, chance = chance, value_of_round(first, 1 - value_of_round(second, 1 - chance))
        if abs(chance - before) < SETTLED:
            break
    return chance


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _windows(table: Table, position: int) -> Array:
    """Return the leader's win probability after each pair of plays, if both players then use their
    specials optimally.

    The array is indexed by the leader's claim, the leader's brother and the follower's play. If
    both claims are wrong and no special is spent, the round is repeated, and we do not know the
    value of that position yet. So each item holds two bounds. The lower bound assumes that the
    leader loses after such a repeat, and the upper bound assumes that they win.
    """
    leader, brothers = position & LEADER, range(table.brothers)
    own = [each for each in brothers if _place(position, each) == leader]
    other = [each for each in brothers if _place(position, each) == 1 - leader]
    windows = np.empty((CLAIMS, len(own), len(other) * CLAIMS, 2))
    for claim, row, column in np.ndindex(windows.shape[:-1]):
        brother, rival, answer = own[row], other[column // CLAIMS], column % CLAIMS
        duel = OUTCOMES[table.ranks[brother], claim, table.ranks[rival], answer]
        mine, theirs = 0.0, 1.0
        for special in range(table.specials):
            poorer, is_theirs = position | FIRST_SPENT << special, table.owners[special] ^ leader
            if poorer != position:
                outcomes = duel[WITH_SPECIAL + is_theirs * KINDS + table.kinds[special]]
                chance = _chance_after(table, poorer, brother, rival, outcomes)
                if is_theirs:
                    theirs = min(theirs, chance)
                else:
                    mine = max(mine, chance)
        least, most = 0.0, 1.0
        if duel[PLAIN, 0].mine >= WON_BY_A:
            least = most = _chance_after(table, position, brother, rival, duel[PLAIN])
        windows[claim, row, column, 0] = _value_of_window(least, mine, theirs)
        windows[claim, row, column, 1] = _value_of_window(most, mine, theirs)
    return windows


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _chance_after(table: Table, position: int, brother: int, rival: int, outcomes: Array) -> float:
    leader, chance = position & LEADER, 1.0
    for outcome in outcomes:
        if outcome.odds:
            # The outcomes were computed with A as the leader. If B leads, `^ leader` turns
            # `HELD_BY_A` into `HELD_BY_B` and `WON_BY_A` into `WON_BY_B`, and the other way round.
            after = _placed(position ^ LEADER, brother, outcome.mine ^ leader)
            after = _placed(after, rival, outcome.theirs ^ leader)
            chance -= outcome.odds * _chance(table, after)
    return chance


@numba.njit  # type: ignore[untyped-decorator]
def _value_of_window(plain: float, mine: float, theirs: float) -> float:
    return (mine + theirs) / 2 if mine > theirs else min(max(plain, mine), theirs)


@numba.njit  # type: ignore[untyped-decorator]
def _place(position: int, brother: int) -> int:
    return (position // FIRST_PLACE >> PLACE_BITS * brother) % (1 << PLACE_BITS)


@numba.njit  # type: ignore[untyped-decorator]
def _placed(position: int, brother: int, place: int) -> int:
    change: int = place - _place(position, brother)
    return position + change * (FIRST_PLACE << PLACE_BITS * brother)
