"""A game, judged move by move."""

from typing import final

from attrs import frozen

from .._api.game import Game
from .._api.transitions import initial_state, turns
from .._api.view import view_of
from .._values.advice import Advice
from .._values.checks import instance
from .._values.enums import Player
from .._values.fields import as_declared
from .._values.moves import Action
from ._master import evaluate

_LEAST_MISTAKE = 0.03


@final
@frozen(field_transformer=as_declared)
class Remark:
    """The master on one action of a game."""

    step: int
    """How many actions came before: ``game.at(step)`` is where it was taken."""
    player: Player
    action: Action
    advice: tuple[Advice, ...]
    """What :func:`evaluate` gives for that player's view."""
    loss: float
    """The best chance among the advice, less that of the action."""

    @property
    def is_mistake(self) -> bool:
        """Whether it lost 3 points of chance or more, and the master would never play it."""
        # The advice is only that exact, and a bluff that the master makes too is no mistake.
        frequency = next(each.frequency for each in self.advice if each.action == self.action)
        return self.loss >= _LEAST_MISTAKE and frequency == 0


def review(game: Game) -> tuple[Remark, ...]:
    """Judge each action by what its player could know, and never by the hidden cards.

    :param game: a game at any step. The remarks name both players' cards.
    :return: a remark for each action, in order.

    >>> game = play_game((random_bot, random_bot), seed=7)
    >>> len(review(game)) == game.step
    True
    """
    first = instance("game", game, Game).start or initial_state(game.rules)
    remarks = []
    for step, (state, player, action) in enumerate(turns(first, game.moves)):
        advice = evaluate(view_of(state, player))
        chances = {each.action: each.chance for each in advice}
        loss = max(chances.values()) - chances[action]
        remarks.append(Remark(step, player, action, advice, loss))
    return tuple(remarks)
