"""What the master thinks of an action, and of a game. JSON and the texts take them too."""

from enum import auto
from typing import final

from attrs import frozen

from .enums import Player, Word
from .fields import as_declared
from .moves import Action
from .numbers import Share
from .secret import Secret


class Basis(Word):
    """Where a chance comes from."""

    EXACT = auto()
    """From the rules, with best play by both from there on."""
    MASTER = auto()
    """The master's estimate, if both play on as it does."""
    ROUGH = auto()
    """The heuristic's guess, under rules that the master does not know."""


@final
@frozen(field_transformer=as_declared)
class Advice:
    """What one action is worth."""

    action: Action
    chance: Share
    """Of winning, where a drawn game counts half. It is 0 or 1 only if the basis is ``EXACT``."""
    frequency: Share
    """How often :func:`master_bot` plays it here."""
    basis: Basis = Basis.MASTER
    """Where the chance comes from."""


def favourite(advice: tuple[Advice, ...]) -> Advice:
    return max(advice, key=lambda each: (each.frequency, each.chance))


@final
@frozen(field_transformer=as_declared)
class Remark:
    """One action of a game, judged by what its player could know."""

    step: int
    """How many actions came before: ``game.at(step)`` is where it was taken."""
    player: Player
    action: Action
    advice: tuple[Advice, ...]
    """What :func:`evaluate` gives for that player's view."""
    loss: Share
    """The best chance among the advice, less that of the action."""
    is_mistake: bool
    """Whether the master would never play it, and it is clearly worse than the hint: by 3 points
    of chance or more, or by 5 if either is an estimate. A rough guess names no mistake."""

    @property
    def hint(self) -> Advice:
        """What :func:`hint` gives for that player's view."""
        return favourite(self.advice)


@final
@frozen(repr=False, field_transformer=as_declared)
class Report(Secret):
    """A game, judged as a whole. It names both players' cards."""

    remarks: tuple[Remark, ...]
    """As :func:`review` gives them."""
    chances: tuple[Share, ...]
    """A's before each action, as the player to act could judge it, and at the end."""
    errors: tuple[float, float]
    """The sum of each player's losses."""
    luck: tuple[float, float]
    """What each player's chance gained that neither's errors explain: by cards, dice and guesses.
    A deal is luck, but a position to start from is not, and nor is a forfeit."""
    mistakes: tuple[tuple[Remark, ...], tuple[Remark, ...]]
    """Each player's, the worst first."""

    def _gist(self) -> str:
        return f"on {len(self.remarks)} actions"
