"""These values hold the master bot's advice. They live here because the JSON and text modules use
them too."""

from enum import auto
from typing import final

from attrs import frozen

from .enums import Player, Word
from .fields import as_declared
from .moves import Action
from .numbers import Share
from .secret import Secret


class Basis(Word):
    """A basis says how the win probability in an :class:`Advice` was calculated or estimated."""

    EXACT = auto()
    """The probability is calculated from the rules to within one percentage point, assuming that
    both players play their best."""
    MASTER = auto()
    """The probability is the master's estimate, assuming that both players play about as the
    master does."""
    ROUGH = auto()
    """The probability is the medium bot's guess, under rules that the master was not trained
    for."""


@final
@frozen(field_transformer=as_declared)
class Advice:
    """A piece of advice says how good one legal action is."""

    action: Action
    """This is the action that is being judged."""
    chance: Share
    """This is the player's win probability after the action, with a drawn game counted as half a
    win. It is 0 or 1 only if the basis is ``EXACT``."""
    frequency: Share
    """This is the probability that :func:`master_bot` plays this action here."""
    basis: Basis = Basis.MASTER
    """This says where the win probability comes from."""


def favourite(advice: tuple[Advice, ...]) -> Advice:
    return max(advice, key=lambda each: (each.frequency, each.chance))


@final
@frozen(field_transformer=as_declared)
class Remark:
    """A remark judges one action of a game, by what its player could know at the time."""

    step: int
    """This is the number of earlier actions, so ``game.at(step)`` is the game just before this
    action."""
    player: Player
    """This is the player who took the action."""
    action: Action
    """This is the action that was taken."""
    advice: tuple[Advice, ...]
    """This holds the advice on every action that the player could have taken, as :func:`evaluate`
    returns it."""
    loss: Share
    """This says how much lower the action's win probability was than that of the best action."""
    is_mistake: bool
    """This says whether the action was a mistake. A mistake is an action that the master would
    never play, and that is clearly worse than the hint. It must be at least 3 percentage points
    worse if both probabilities are ``EXACT``, and otherwise at least 5. Advice that is ``ROUGH``
    never marks a mistake."""

    @property
    def hint(self) -> Advice:
        """This is the advice that :func:`hint` would have given the player."""
        return favourite(self.advice)


@final
@frozen(repr=False, field_transformer=as_declared)
class Report(Secret):
    """A report says how well both players played a whole game. It reveals both players' cards."""

    remarks: tuple[Remark, ...]
    """This holds one remark for each action, as :func:`review` returns them."""
    chances: tuple[Share, ...]
    """This holds A's win probability before each action, and at the end. The value before an action
    uses only the acting player's view, and assumes that they take their best action."""
    errors: tuple[float, float]
    """For each player, this is the total win probability that their actions gave up. It is the sum
    of :attr:`Remark.loss` over their actions."""
    luck: tuple[float, float]
    """For each player, this is the part of the change in their win probability that is not
    explained by either player's errors. It comes from the deal, the draws, the die and lucky
    guesses. It does not include the change caused by a forfeit, or any advantage that a player
    already had in a custom start position."""
    mistakes: tuple[tuple[Remark, ...], tuple[Remark, ...]]
    """This holds each player's mistakes, with the worst first."""

    def _gist(self) -> str:
        return f"on {len(self.remarks)} actions"
