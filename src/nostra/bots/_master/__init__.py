"""The master is the strongest bot. It calculates the endgame exactly, and estimates before that.

`advice` chooses which of the following methods judges a view. `house_rules` says under which
rules each of them may be used.

In an endgame, each player has at most three brothers and can work out the other's cards. `endgame`
converts the view to a position for `solver`, which finds the best play. Start reading there. The
solver uses `packing` to store positions, `curves` to store their values, `matrix` to find mixed
strategies, and `stalls` for rounds that can repeat. `margins` holds its tolerances. If an endgame
needs more work than `budget` allows, `guessing` estimates it instead.

Before the endgame, the choice of a brother and claim comes from `network`, whose input is built by
`features`. One neural network gives the master's mixed strategy, and another gives the win
probabilities. Under house rules that the networks were not trained for, the medium bot gives the
estimates instead. `certainty` replaces such an estimate with 0 or 1 if the action decides the game
at once.

The choice of a special comes from `lookahead`, which values each position that can follow the
round. For that it uses the game's result, the solver, or a third network.
"""

from .advice import evaluate, hint, master_bot

__all__ = ["evaluate", "hint", "master_bot"]
