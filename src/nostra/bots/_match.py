"""What a bot is, and how two of them play a game."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from random import Random
from typing import SupportsIndex, TypeAlias

from .._checks import check_rng, instance, pair, wrong_type
from .._enums import Player
from .._errors import IllegalMoveError, InvalidValueError
from .._game import Game
from .._legality import turn_fault
from .._moves import Action
from .._rules import Rules
from .._view import View

Bot: TypeAlias = Callable[[View, Random], Action]

# Two bots can be wrong for ever.
UNATTENDED = Rules(max_rounds=200)


def choices(view: View, rng: Random) -> tuple[Action, ...]:
    """Check a bot's arguments, and give its legal actions."""
    instance("view", view, View)
    check_rng(rng)
    if reason := turn_fault(view.phase, view.to_act, view.viewer):
        raise IllegalMoveError("a bot needs the view of the player who is to act", reason)
    if not view.legal_actions:
        raise InvalidValueError("the view has no legal action")
    return view.legal_actions


def random_bot(view: View, rng: Random) -> Action:
    """Any legal action, each equally likely."""
    actions = choices(view, rng)
    return rng.choice(actions)


def play_game(
    bots: Iterable[Bot], *, seed: SupportsIndex | None = None, rules: Rules = UNATTENDED
) -> Game:
    """Let a pair of bots, A's and then B's, play a game to its end.

    The seed settles the cards and the bots' random numbers. The default rules are the standard
    with ``max_rounds=200``; keep a limit in your own, since a game need not end.
    """
    players = pair("bots", bots)
    for bot in players:
        if not callable(bot):
            raise wrong_type("each bot", "a callable (view, rng) -> Action", bot)
    game = Game.new(seed=seed, rules=instance("rules", rules, Rules))
    # A generator's state gives away what it was seeded with, so a bot gets only a hash.
    rngs = [
        Random(sha256(f"nostra-bot:{game.seed}:{player}".encode()).digest()) for player in Player
    ]
    while (player := game.to_act) is not None:
        game = game.play(player, players[player](game.view(player), rngs[player]))
    return game
