"""This module says what a bot is, and holds what all the built-in bots share."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from .._rulebook.legal import out_of_turn
from .._values.checks import check_rng, instance
from .._values.errors import IllegalMoveError, InvalidValueError
from .._values.moves import Action, Play
from .._values.views import View

Bot: TypeAlias = Callable[[View, Random], Action]

# Without a round limit, a game could go on for ever, because no cards are won while both bots are
# wrong. So after this many rounds, the medium and hard bots make the same claim as the leader
# whenever they are the follower. That guarantees that the game ends (theorem T11).
PATIENCE = 40


def choices(view: View, rng: Random) -> tuple[Action, ...]:
    """Check a bot's arguments, and return its legal actions."""
    check_rng(rng)
    return legal_for_a_bot(view)


def legal_for_a_bot(view: View) -> tuple[Action, ...]:
    instance("view", view, View)
    if reason := out_of_turn(view.phase, view.to_act, view.viewer):
        raise IllegalMoveError("a bot needs the view of the player who is to act", reason)
    if not view.legal_actions:
        raise InvalidValueError("the view has no legal action")
    return view.legal_actions


def stalls(view: View, action: Action, patience: int = PATIENCE) -> bool:
    """Return whether this action could drag out a game that the bot should finish.

    The bot should finish a game that a player has clinched, and a game with no round limit that has
    lasted more than `patience` rounds. In such a game, a follower stalls by making a claim that
    differs from the leader's.
    """
    is_endless = view.rules.max_rounds is None and view.round > patience
    if not (view.clinched or is_endless) or not isinstance(action, Play) or view.leader is None:
        return False
    # T11: the game is sure to end if the follower always makes the same claim as the leader.
    heard = view.seats[view.leader].claim
    return heard is not None and action.claim is not heard


def random_bot(view: View, rng: Random) -> Action:
    """Choose an action as the easy bot, which picks any legal action with equal probability.

    :param view: the view of the player who is to act.
    :param rng: the bot's only source of random numbers.
    :return: one of the view's legal actions.
    :raises IllegalMoveError: if the viewer is not to act.
    """
    actions = choices(view, rng)
    return rng.choice(actions)
