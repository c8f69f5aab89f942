"""This module limits how much work the solver may spend on one piece of advice.

We count work instead of measuring time, and each solution starts with empty caches. So whether an
endgame is too large depends only on the endgame, and the same view always gets the same advice.
"""

# The costs of the solver's steps were measured, and one unit is a little under a thousandth of the time
# that the medium bot takes for a move. The benchmark `strength hardest` checks the total.
_MOST_WORK = 1_600_000


class TooLargeError(Exception):
    """The endgame needs more work than the budget allows."""


class Budget:
    def __init__(self) -> None:
        self.left: float = _MOST_WORK

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLargeError
