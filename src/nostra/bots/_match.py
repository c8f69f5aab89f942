"""This module says what a bot is, and lets two bots play a game."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from random import Random
from typing import SupportsIndex, TypeAlias

from .._api.state import State
from .._game.game import Game
from .._positions.start import under
from .._rulebook.legal import out_of_turn
from .._values.checks import check_rng, instance, pair, wrong_type
from .._values.enums import Player
from .._values.errors import IllegalMoveError, InvalidValueError
from .._values.moves import Action, Play
from .._values.rules import UNATTENDED, Rules, with_round_limit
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


def play_game(
    bots: Iterable[Bot],
    *,
    seed: SupportsIndex | None = None,
    rules: Rules = UNATTENDED,
    start: State | None = None,
) -> Game:
    """Let two bots play a game to its end.

    :param bots: the bot for A and the bot for B.
    :param seed: the seed for the cards and for the bots' random numbers.
    :param rules: the house rules. If they have no ``max_rounds``, the limit is 200 rounds.
    :param start: a state to play on from, under that state's own rules. If they have no
        ``max_rounds``, the game may last 200 rounds from there.
    :return: the finished game.
    :raises InvalidValueError: if no player is to act in ``start``, or if you pass both ``start``
        and different ``rules``.
    :raises IllegalMoveError: if a bot returns an illegal action.

    >>> play_game((random_bot, random_bot), seed=7).is_over
    True
    """
    players = pair("bots", bots)
    for bot in players:
        if not callable(bot):
            raise wrong_type("each bot", "a callable (view, rng) -> Action", bot)
    game = _unattended_game(seed, rules, start)
    # A bot could work out its generator's seed from the generator's state. So that seed is a hash,
    # which does not reveal the seed of the deal.
    rngs = [
        Random(sha256(f"nostra-bot:{game.seed}:{player}".encode()).digest()) for player in Player
    ]
    while (player := game.to_act) is not None:
        game = game.play(player, players[player](game.view(player), rngs[player]))
    return game


def _unattended_game(seed: SupportsIndex | None, rules: Rules, start: State | None) -> Game:
    if start is None:
        return Game.new(seed=seed, rules=with_round_limit(rules))
    # This call only checks the arguments. It raises an error for a bad start, or for rules that are
    # neither the default nor the start's own.
    Game.new(rules=None if rules == UNATTENDED else rules, start=start)
    limited = with_round_limit(start.rules, first_round=start.round)
    return Game.new(seed=seed, start=under(limited, start))
