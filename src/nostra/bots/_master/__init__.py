"""The strongest bot and its advice: exact where the position is small, and estimated elsewhere.

`advice` picks the part that judges a view, and says which it was.

In an endgame both players can count every card. `endgame` turns the view into a `position`, whose
worth the `solver` works out from smaller ones, with a `matrix` game for each claim. A round that
can come again is one of the `stalls`, and `margins` has the tolerances of all this.

Before that, a lead or follow comes from `network`, which is shown the view's `features`: one
network gives the master's mix, and one the chances. In the special window both brothers lie open,
so `lookahead` weighs the outcomes that the core gives by the worth of the position after each.
That is a result, or else the solver's chance, or else the estimate of a third network.

Under rules that the networks do not know, the heuristic stands in. Whoever guessed, `certainty`
overrules it for an action that decides the game at once.
"""

from .advice import evaluate, hint, master_bot

__all__ = ["evaluate", "hint", "master_bot"]
