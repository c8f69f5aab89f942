"""This module computes extra input features, which say how the round would end with each special.

The master chooses a special by looking ahead, which would be too slow for training. So during
training, the policy network makes that choice with the help of these features. They come after the
master's ordinary features in the input, and are all 0 when a player chooses a brother. The master
uses the policy network only to choose a brother, so it can leave them out.
"""

from math import sqrt, tanh

import numba
import numpy as np

from nostra import Verdict
from nostra.bots._master.features import own_play, stakes_in, their_play, their_special

from .arrays import Array
from .duels import AGES, BROTHERS, CASES, CLAIMS, DUELS, KINDS, A, B, Endings, all_duels

# These sentinel values stand for no card, no claim and no special. Each is one more than the last
# valid index of its kind.
NO_CARD, NO_CLAIM, NO_SPECIAL = BROTHERS, CLAIMS, KINDS
# The swing estimates how much the difference between the two scores can still change. It is
# `LEAST_SWING + SWING * sqrt(squares)`, where `squares` is the sum of the squared ages of the
# brothers that nobody has won yet.
SWING, LEAST_SWING = 0.8, 0.1

# A round can end in seven cases: no special takes effect, the viewer's plus, minus or swap takes
# effect, or the opponent's plus, minus or swap does. These constants are the offsets of the five
# features that describe each case.
I_AM_RIGHT, THEY_ARE_RIGHT, BOTH_ARE_RIGHT, GAIN, OUTLOOK = range(CASE_SIZE := 5)

IS_REVEALED = 0
MY_CLAIM = IS_REVEALED + 1
THEY_PLAYED = MY_CLAIM + CLAIMS
MY_AGE = THEY_PLAYED + KINDS
THEIR_AGE = MY_AGE + 1
ENDINGS = THEIR_AGE + 1
WINDOW = ENDINGS + CASES * CASE_SIZE


def all_odds() -> Array:
    odds = np.zeros((*DUELS, 4), np.float32)
    for duel, endings in all_duels():
        odds[duel] = odds_of(endings)
    return odds


def odds_of(endings: Endings) -> list[float]:
    """Return four numbers that describe a round from player A's point of view.

    The first three are the probabilities that only A is right, that only B is right, and that both
    are right. The fourth is how many more points A wins than B if both are right.
    """
    i_am_right = they_are_right = both_are_right = margin = 0.0
    for ended, chance in endings:
        if ended.winner is A:
            i_am_right += chance
        elif ended.winner is B:
            they_are_right += chance
        elif ended.verdict is Verdict.BOTH_RIGHT:
            both_are_right += chance
            margin = ended.scores[A] - ended.scores[B]
    return [i_am_right, they_are_right, both_are_right, margin]


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def write_window(seen: Array, odds: Array, x: Array) -> None:
    (mine, my_claim), (theirs, their_claim) = own_play(seen), their_play(seen)
    if theirs == NO_CARD:
        return
    x[IS_REVEALED] = x[MY_CLAIM + my_claim] = 1
    x[MY_AGE], x[THEIR_AGE] = AGES[mine] / 6, AGES[theirs] / 6
    kind = their_special(seen)
    if kind != NO_SPECIAL:
        x[THEY_PLAYED + kind] = 1

    stakes = stakes_in(seen)
    lead, both_ages = stakes.lead, AGES[mine] + AGES[theirs]
    squares_after = max(stakes.squares - AGES[mine] ** 2 - AGES[theirs] ** 2, 0.0)
    swing_now, swing_after = sqrt(stakes.squares), LEAST_SWING + SWING * sqrt(squares_after)
    start = ENDINGS
    for i_am_right, they_are_right, both, margin in odds[mine, my_claim, theirs, their_claim]:
        neither = 1 - i_am_right - they_are_right - both
        x[start + I_AM_RIGHT] = i_am_right
        x[start + THEY_ARE_RIGHT] = they_are_right
        x[start + BOTH_ARE_RIGHT] = both
        x[start + GAIN] = ((i_am_right - they_are_right) * both_ages + both * margin) / 12
        x[start + OUTLOOK] = 2 * (
            i_am_right * tanh((lead + both_ages) / swing_after)
            + they_are_right * tanh((lead - both_ages) / swing_after)
            + both * tanh((lead + margin) / swing_after)
            + neither * tanh(lead / swing_now)
        )
        start += CASE_SIZE
