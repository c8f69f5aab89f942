"""This module lists the possible outcomes of each duel, with each special or with none.

A duel is the two brothers played in a round, with their claims. The outcomes are computed with A as
the leader, so the variable `mine` is A's brother and `theirs` is B's. The verdict does not depend
on who leads, so callers can use the same outcomes for either player.
"""

from collections.abc import Iterator
from itertools import permutations, product
from typing import TypeAlias

import nostra
from nostra import STANDARD, Card, Claim, Pass, Play, Player, PlaySpecial, RoundEnded, Special

A, B = Player
AGES = tuple(card.age for card in STANDARD.deck)
BROTHERS, CLAIMS, KINDS = len(STANDARD.deck), len(Claim), len(Special)
# A case is an index that says which special takes effect in a round. Case 0 (`PLAIN`) means that
# none does. The cases from 1 (`WITH_SPECIAL`) to 3 are A's plus, minus and swap, and the cases from
# 4 to 6 are B's.
PLAIN, WITH_SPECIAL, CASES = 0, 1, 1 + 2 * KINDS
# A duel is a pair of plays: one player's brother and claim against the other's. This is the shape
# of an array that has one item for each combination of a duel and a case.
DUELS = BROTHERS, CLAIMS, BROTHERS, CLAIMS, CASES

Endings: TypeAlias = list[tuple[RoundEnded, float]]


def all_duels() -> Iterator[tuple[tuple[int, ...], Endings]]:
    """Yield `(index, endings)` for every way to play a round: each player's brother and claim, and
    which special takes effect, if any.

    `index` locates that combination in an array of the shape `DUELS`. `endings` lists the round's
    possible outcomes with their probabilities.
    """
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
