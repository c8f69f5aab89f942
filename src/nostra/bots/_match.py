"""This module lets two bots play many games, and measures which of them is the stronger.

Each deal is played twice, and the bots change seats for the second game. That cancels much of the
luck of the cards. A deal depends only on its own seed, so the deals can be played in any process.
"""

import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from hashlib import sha256
from math import sqrt
from statistics import fmean, pvariance
from typing import SupportsIndex, TypeAlias, final

from attrs import field, frozen

from .._game.game import Game
from .._game.seeds import as_seed
from .._system.children import ChildError, NoAnswerError
from .._system.waiting import result_of
from .._values.checks import between, wrong_type
from .._values.enums import Pair
from .._values.errors import IllegalMoveError
from .._values.rules import UNATTENDED, Rules, with_round_limit
from .._words.language import as_text
from .._words.voice import shortened
from ._bot import Bot
from ._master.results import SHARE_OF_A
from ._playing import play_until_failure, two_bots

MAX_CAUSE = 1000
# An executor gets at most this many deals in advance, so that a long match starts at once.
_DEALS_AHEAD = 1000


@final
@frozen
class Failure:
    """A failure says why a bot forfeited one game of a match."""

    game: int
    """This is the index of the game in :attr:`Match.games`."""
    bot: int
    """This is 0 for the first bot of the match, and 1 for the second, whichever seat it had."""
    cause: str
    """This says in one line of English what the bot did wrong."""


@final
@frozen
class Match:
    """This is the outcome of a :func:`match` between two bots."""

    games: tuple[Game, ...] = field(repr=False)
    """These are the finished games, two for each deal. The first bot is player A in the games with
    an even index, and player B in the others."""
    score: float
    """This is the share of the games that the first bot won, from 0 to 1. A drawn game counts as
    half a win."""
    interval: tuple[float, float]
    """These are the ends of the score's 95% confidence interval. If 0.5 lies between them, the
    match has not shown which bot is the stronger."""
    failures: tuple[Failure, ...]
    """This lists each game that a bot lost by failing."""


_Played: TypeAlias = tuple[Game, Failure | None]


def match(
    bots: Iterable[Bot],
    *,
    deals: SupportsIndex,
    seed: SupportsIndex | None = None,
    rules: Rules = UNATTENDED,
    executor: Executor | None = None,
    on_game: Callable[[Game, Failure | None], object] | None = None,
) -> Match:
    """Let two bots play a number of deals, each from both seats.

    A bot that raises an exception or chooses an illegal action forfeits that game, and the match
    goes on. So does a :class:`Program` that does not answer with an action in time.

    :param bots: the first bot and the second bot.
    :param deals: the number of deals. The match has twice as many games.
    :param seed: the seed for all the deals and for the bots' random numbers. Leave it out in a
        competition, because a bot could guess a small seed from its hand.
    :param rules: the house rules. If they have no ``max_rounds``, the limit is 200 rounds.
    :param executor: a :class:`concurrent.futures.Executor` that plays several deals at once. It
        does not change the result, unless a bot runs out of time or keeps state of its own.
    :param on_game: a function that is called with each game and its failure, or ``None``. The calls
        come in the order of the games, once both games of a deal are over.
    :return: the games, the first bot's score and the failures.
    :raises InvalidValueError: if ``deals`` is less than 1, or the seed is out of range.
    :raises OSError: if a :class:`Program` cannot start.

    >>> match((heuristic_bot, random_bot), deals=5, seed=7).score
    1.0
    """
    count = between("deals", deals, 1)
    secret = secrets.randbits(128) if seed is None else as_seed(seed)
    play_deal = partial(_play_deal, two_bots(bots), with_round_limit(rules), secret)
    if executor is not None and not isinstance(executor, Executor):
        raise wrong_type("executor", "a concurrent.futures.Executor or None", executor)
    if on_game is not None and not callable(on_game):
        raise wrong_type("on_game", "a function or None", on_game)

    games, failures = list[Game](), list[Failure]()
    with closing(_in_order(play_deal, count, executor)) as finished:
        for deal in finished:
            for game, failure in deal:
                games.append(game)
                if failure is not None:
                    failures.append(failure)
                if on_game is not None:
                    on_game(game, failure)
    scores = list(map(_score_of_deal, games[0::2], games[1::2]))
    return Match(tuple(games), fmean(scores), interval_of(scores), tuple(failures))


def _in_order(
    play_deal: Callable[[int], list[_Played]], count: int, executor: Executor | None
) -> Generator[list[_Played], None, None]:
    if executor is None:
        yield from map(play_deal, range(count))
        return
    ahead: deque[Future[list[_Played]]] = deque()
    try:
        for index in range(count):
            ahead.append(executor.submit(play_deal, index))
            if len(ahead) == _DEALS_AHEAD:
                yield result_of(ahead.popleft())
        while ahead:
            yield result_of(ahead.popleft())
    finally:
        for future in ahead:
            future.cancel()


def _play_deal(bots: Pair[Bot], rules: Rules, secret: int, index: int) -> list[_Played]:
    dealt = Game.new(seed=_derived(secret, f"deal {index}"), rules=rules)
    played: list[_Played] = []
    for number, seats in (2 * index, (0, 1)), (2 * index + 1, (1, 0)):
        bot_of_a, bot_of_b = (bots[each] for each in seats)
        # The bots get new random numbers in each game. Otherwise a bot that played against itself
        # would play the same game twice.
        for_the_bots = _derived(secret, f"game {number}")
        game, error = play_until_failure((bot_of_a, bot_of_b), dealt, for_the_bots)
        player = game.to_act
        if error is None or player is None:
            played.append((game, None))
        else:
            lost = game.forfeit(player, timeout=isinstance(error, NoAnswerError))
            played.append((lost, Failure(number, seats[player], _in_words(error))))
    return played


def _derived(secret: int, purpose: str) -> int:
    """Return a seed that reveals nothing about the match's other seeds, even if it is published."""
    return int.from_bytes(sha256(f"nostra-match:{secret}:{purpose}".encode()).digest()[:16])


def _in_words(error: Exception) -> str:
    if isinstance(error, ChildError):
        cause = str(error)
    elif isinstance(error, IllegalMoveError):
        cause = f"A move was refused, because {error}."
    else:
        cause = f"The bot failed with {error!r}."
    return as_text(shortened(cause, MAX_CAUSE))


def _score_of_deal(as_a: Game, as_b: Game) -> float:
    """Return the first bot's score in the two games of one deal."""
    first, second = (SHARE_OF_A[game.result and game.result.winner] for game in (as_a, as_b))
    return (first + 1 - second) / 2


def interval_of(scores: list[float]) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for the mean of these scores, one for each deal."""
    mean, games, z = fmean(scores), _independent_games(scores), 1.96
    middle = (mean + z**2 / (2 * games)) / (1 + z**2 / games)
    margin = z * sqrt(mean * (1 - mean) / games + z**2 / (4 * games**2)) / (1 + z**2 / games)
    # At a mean of 0 or 1, rounding errors could otherwise move an end just past the mean.
    return (middle - margin if mean > 0 else 0.0), (middle + margin if mean < 1 else 1.0)


def _independent_games(scores: list[float]) -> float:
    """Return how many independent games would measure the score as precisely as these deals do.

    The two games of a deal are not independent, so we go by the variance of the deals' scores. We
    add two imaginary wins and two imaginary losses. Otherwise a few deals that happen to end alike
    would seem to leave no doubt.
    """
    padded = [*scores, 1, 1, 0, 0]
    variance_of_a_game = fmean(padded) * (1 - fmean(padded))
    return len(scores) * variance_of_a_game / pvariance(padded)
