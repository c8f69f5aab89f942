"""A player's share of a result: 1 for a win, and half for a drawn game."""

from ..._rulebook.ending import who_has_clinched, who_is_ahead
from ..._values.enums import A, B, Pair
from ..._values.rules import Rules

EVEN = 0.5
SHARE_OF_A = {A: 1.0, B: 0.0, None: EVEN}  # By the winner.
_LEAST_DOUBT = 0.001


def share_on_points(scores: Pair[int]) -> float:
    """Of the player whose score is the first."""
    return SHARE_OF_A[who_is_ahead(*scores)]


def share_if_decided(rules: Rules, scores: Pair[int], *, is_over: bool) -> float | None:
    # T9, T11: who has clinched the game can bring it to its end, and wins it.
    if is_over or who_has_clinched(rules, *scores) or sum(scores) == rules.total_points:
        return share_on_points(scores)
    return None


def as_a_guess(chance: float) -> float:
    """Only what is certain is 0 or 1."""
    return min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
