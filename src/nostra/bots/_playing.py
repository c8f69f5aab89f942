"""This module lets two bots play one game."""

from collections.abc import Iterable
from contextlib import ExitStack
from hashlib import sha256
from random import Random
from typing import SupportsIndex

from .._api.state import State
from .._game.game import Game
from .._game.unattended import unattended_game
from .._values.checks import pair, wrong_type
from .._values.enums import Pair, Player
from .._values.errors import IllegalMoveError
from .._values.moves import Action
from .._values.rules import UNATTENDED, Rules
from ._bot import Bot
from ._program import Program, running


def play_game(
    bots: Iterable[Bot],
    *,
    seed: SupportsIndex | None = None,
    rules: Rules = UNATTENDED,
    start: State | None = None,
) -> Game:
    """Let two bots play a game to its end.

    If a bot fails, this raises the error. In :func:`match`, that bot loses the game instead.

    :param bots: the bot for A and the bot for B.
    :param seed: the seed for the cards and for the bots' random numbers.
    :param rules: the house rules. If they have no ``max_rounds``, the limit is 200 rounds.
    :param start: a state to play on from, under that state's own rules. If they have no
        ``max_rounds``, the game may last 200 rounds from there.
    :return: the finished game.
    :raises InvalidValueError: if no player is to act in ``start``, or if you pass both ``start``
        and different ``rules``.
    :raises IllegalMoveError: if a bot returns an illegal action. The message names the player.
    :raises NostraError: if a :class:`Program` does not answer with an action in time.
    :raises OSError: if a :class:`Program` cannot start.

    >>> play_game((random_bot, random_bot), seed=7).is_over
    True
    """
    both, begun = two_bots(bots), unattended_game(seed, rules, start)
    game, error = play_until_failure(both, begun, secret=begun.seed)
    if error is not None:
        error.add_note(f"The bot that failed is player {game.to_act}, in {game!r}.")
        raise error
    return game


def two_bots(bots: Iterable[Bot]) -> Pair[Bot]:
    both = pair("bots", bots)
    for bot in both:
        if not callable(bot):
            raise wrong_type("each bot", "a callable (view, rng) -> Action", bot)
    return both


def play_until_failure(bots: Pair[Bot], game: Game, secret: int) -> tuple[Game, Exception | None]:
    """Play the game as far as the bots get. If one fails, return its error too. It is then that
    bot's turn in the returned game. The bots' random numbers are derived from `secret`."""
    # A bot could work out its generator's seed from the generator's state. So that seed is a hash,
    # which does not reveal the secret.
    rngs = [Random(sha256(f"nostra-bot:{secret}:{player}".encode()).digest()) for player in Player]
    with ExitStack() as processes:
        seated = [
            processes.enter_context(running(bot)) if isinstance(bot, Program) else bot
            for bot in bots
        ]
        while (player := game.to_act) is not None:
            try:
                game = _after(game, player, seated[player](game.view(player), rngs[player]))
            except Exception as error:
                return game, error
    return game, None


def _after(game: Game, player: Player, action: Action) -> Game:
    try:
        return game.play(player, action)
    except IllegalMoveError as error:
        message = f"player {player} chose an illegal action: {error}"
        raise IllegalMoveError(message, error.reason) from None
