"""This module turns a game's result into a number, which we call a player's share.

The share is 1 for a win, 0.5 for a drawn game, and 0 for a loss.
"""

from ..._rulebook.ending import who_has_clinched, who_is_ahead
from ..._values.enums import A, B, Pair
from ..._values.rules import Rules

EVEN = 0.5
# This maps the winner, or None for a drawn game, to A's payoff.
SHARE_OF_A = {A: 1.0, B: 0.0, None: EVEN}
_LEAST_DOUBT = 0.001


def share_on_points(scores: Pair[int]) -> float:
    """Return the result for the player who has `scores[0]`, if the game ends with these scores. The
    result is 1 for a win, 0.5 for a draw and 0 for a loss."""
    return SHARE_OF_A[who_is_ahead(*scores)]


def share_if_decided(rules: Rules, scores: Pair[int], *, is_over: bool) -> float | None:
    # By theorems T9 and T11, a player who has more than half of all points can force the game to
    # end, and then wins it. So we treat such a game as decided.
    if is_over or who_has_clinched(rules, *scores) or sum(scores) == rules.total_points:
        return share_on_points(scores)
    return None


def as_a_guess(chance: float) -> float:
    """Keep an estimate away from 0 and 1, which are reserved for results that are certain."""
    return min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
