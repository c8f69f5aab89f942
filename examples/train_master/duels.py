"""This module lists how each duel can end, with each special or with none.

A duel is a pair of brothers with their claims. The lists are computed with A as the leader, and
"mine" means A's. The verdict does not depend on who leads, so callers can use them for either
player.
"""

from collections.abc import Iterator
from itertools import permutations, product
from typing import TypeAlias

import nostra
from nostra import STANDARD, Card, Claim, Pass, Play, Player, PlaySpecial, RoundEnded, Special

A, B = Player
AGES = tuple(card.age for card in STANDARD.deck)
BROTHERS, CLAIMS, KINDS = len(STANDARD.deck), len(Claim), len(Special)
# A case says which special counts: none, one of my three kinds, or one of the opponent's three.
PLAIN, WITH_SPECIAL, CASES = 0, 1, 1 + 2 * KINDS
# This is the shape of an array with an item for each duel and case.
DUELS = BROTHERS, CLAIMS, BROTHERS, CLAIMS, CASES

Endings: TypeAlias = list[tuple[RoundEnded, float]]


def all_duels() -> Iterator[tuple[tuple[int, ...], Endings]]:
    """For every pair of plays and every special, yield an index into an array of the shape `DUELS`,
    and the round's possible outcomes."""
    for (rank, mine), (other, theirs) in permutations(enumerate(STANDARD.deck), 2):
        start = _holding(mine, theirs)
        for (said, claim), (heard, answer) in product(enumerate(Claim), repeat=2):
            my_turn = nostra.apply(nostra.apply(start, Play(mine, claim)), Play(theirs, answer))
            views = nostra.view_of(my_turn, A), nostra.view_of(nostra.apply(my_turn, Pass()), B)
            forecasts = [
                nostra.forecast(views[A], Pass()),
                *[nostra.forecast(view, PlaySpecial(kind)) for view in views for kind in Special],
            ]
            for case, forecast in enumerate(forecasts):
                endings = [(ended, float(chance)) for ended, chance in forecast]
                yield (rank, said, other, heard, case), endings


def _holding(mine: Card, theirs: Card) -> nostra.State:
    """Return a state in which the players hold these two brothers, and each holds every kind of
    special."""
    rest = [card for card in STANDARD.deck if card not in (mine, theirs)]
    return nostra.position(
        hands=([mine, *rest[:2]], [theirs, *rest[2:4]]),
        draw_piles=(rest[4::2], rest[5::2]),
        won=("", ""),
        specials=(Special, Special),
        leader=A,
    )
