"""This module limits how much work the solver may spend on one piece of advice.

We count work instead of measuring time, and each solution starts with empty caches. So whether an
endgame is too large depends only on the endgame, and the same view always gets the same advice.
"""

# This allows about 1,600 times as long as the medium bot's mean move. The command
# `python -m tests.benchmarks.strength hardest` measures that.
_MOST_WORK = 1_600_000

# These costs of the solver's steps were fitted to measured times.
WORK_OF_A_POSITION = 4
WORK_OF_A_CASE = 1.8  # A case is one pair of plays, with one kind of special or with none.
WORK_OF_A_CURVE, WORK_OF_A_CURVES_VALUE = 15, 0.25
WORK_OF_A_STALLS_ENTRY = 4
# These two depend on the number of entries in the round's matrix games.
WORK_OF_A_LAP = {4: 20, 16: 28, 36: 40}
WORK_OF_A_ROUND = {4: 4, 16: 8, 36: 38}


class TooLargeError(Exception):
    """The endgame needs more work than the budget allows."""


class WorkBudget:
    def __init__(self) -> None:
        self.left: float = _MOST_WORK

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLargeError
