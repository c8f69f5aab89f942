"""Thousands of games at once, for training. It needs ``pip install ".[batch]"``."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import SupportsIndex, final

from .._api.encoding import SIZE, action_of
from .._api.game import as_seed
from .._api.sides import state_of
from .._api.state import State
from .._api.transitions import apply
from .._values.cards import DECK, Card
from .._values.checks import between
from .._values.enums import PLAYERS, SPECIALS, Player, Special
from .._values.errors import IllegalMoveError, InvalidValueError
from .._values.extras import needs_extra
from .._values.moves import ACTIONS, PLAYS
from .._values.rules import UNATTENDED, Rules, with_round_limit
from .._values.views import Seat

with needs_extra("batch"):
    import numba
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

from ._layout import GAME, NO_PLAY, NO_SPECIAL, Array, Record, written_rules
from ._observing import observe_all
from ._rules import deal_all, first_illegal, mask_all, pick_all, step_all

__all__ = ["Batch"]

MAX_SIZE = 2**24
_GAMES_FOR_A_THREAD = 8192  # For fewer, waking it costs more than it saves.


@final
class Batch:
    """Many games, each resting where a player is to act. Unlike all else here, it is mutable.

    Each array has a row for each game, and is the caller's to keep. Use a batch from one thread at
    a time; a large one uses ``numba.get_num_threads()`` threads, which changes no game.

    :param size: the number of games, 1 to 2²⁴.
    :param rules: the house rules of them all. With no ``max_rounds`` they get 200.
    :param seed: 0 to 2²⁵⁶ − 1, or ``None`` for a random one. The cards are not those of a
        :class:`~nostra.Game` with that seed, and the generator is not fit to keep secrets.
    """

    def __init__(
        self, size: SupportsIndex, *, rules: Rules = UNATTENDED, seed: SupportsIndex | None = None
    ) -> None:
        self._games = games = np.zeros(between("size", size, 1, MAX_SIZE), GAME)
        self._rules = with_round_limit(rules)
        self._written = written_rules(self._rules)
        seeds = np.random.SeedSequence(None if seed is None else as_seed(seed))
        games["luck"], games["whim"] = (
            seeds.generate_state(2 * len(games), np.uint64).reshape(-1, 2).T
        )
        self._for_all(deal_all)

    def __getstate__(self) -> tuple[Rules, Array]:
        return self._rules, self._games

    def __setstate__(self, state: tuple[Rules, Array]) -> None:
        self._rules, games = state
        self._written = written_rules(self._rules)
        self._games = games.astype(GAME)  # A copy: the array may be another's, or read-only.

    @property
    def to_act(self) -> NDArray[np.int64]:
        """The player to act in each game: 0 for A, 1 for B."""
        return self._games["to_act"].astype(np.int64)

    def masks(self) -> NDArray[np.bool_]:
        """What each player to act may do.

        :return: 52 flags a game, in the order of :data:`~nostra.ACTIONS`.
        """
        masks = np.empty((len(self._games), len(ACTIONS)), np.bool_)
        self._for_all(mask_all, masks)
        return masks

    def observations(self) -> NDArray[np.float32]:
        """What each player to act sees.

        :return: for each game, :func:`~nostra.adapters.encode` of that player's view.
        """
        rows = np.zeros((len(self._games), SIZE), np.float32)
        self._for_all(observe_all, rows)
        return rows

    def random_actions(self) -> NDArray[np.int64]:
        """Pick actions, without playing them. Asking changes no card to come.

        :return: for each game the number of a legal action, each equally likely.
        """
        actions = np.empty(len(self._games), np.int64)
        self._for_all(pick_all, actions)
        return actions

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Take an action in each game, and deal anew those that end. After an error none has moved.

        :param actions: an integer for each game, an index into :data:`~nostra.ACTIONS`.
        :return: the rewards, of shape ``(size, 2)``: 1 for a winner, −1 for a loser and else 0; and
            for each game whether it has ended.
        :raises InvalidValueError: for a wrong shape, or a number that is no action's.
        :raises IllegalMoveError: for an action that is not legal, with the index of its game.

        >>> batch = Batch(1000, seed=7)
        >>> rewards, done = batch.step(batch.random_actions())
        >>> rewards.shape, done.shape
        ((1000, 2), (1000,))
        """
        size = len(self._games)
        try:
            given = np.asarray(actions)
        except ValueError:
            raise InvalidValueError(
                f"actions must have shape ({size},), and not be ragged"
            ) from None
        if given.size and given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if given.shape != (size,):
            raise InvalidValueError(f"actions must have shape ({size},), not {given.shape}")
        numbers = given.astype(np.int64)  # A copy, so that what is checked is what is played.
        if (index := first_illegal(self._games, numbers)) < size:
            try:
                apply(self.state(index), action_of(given[index]))  # The core says why.
            except IllegalMoveError as error:
                raise IllegalMoveError(f"actions[{index}]: {error}", error.reason) from None
            except InvalidValueError as error:
                raise InvalidValueError(f"actions[{index}]: {error}") from None
        rewards, done = np.empty((size, 2), np.float32), np.empty(size, np.bool_)
        self._for_all(step_all, numbers, rewards, done)
        return rewards, done

    def state(self, index: SupportsIndex) -> State:
        """One game, as the core has it.

        :param index: 0 to ``size`` − 1.
        :return: its state, with all its secrets.
        """
        g = self._games[between("index", index, 0, len(self._games) - 1)]
        a, b = (_seat(g, player) for player in PLAYERS)
        leader, to_act, spent = PLAYERS[g["leader"]], PLAYERS[g["to_act"]], g["special_discard"]
        return state_of(
            self._rules, int(g["round_number"]), leader, to_act, (a, b), _specials(spent)
        )

    def _for_all(self, kernel: Callable[..., None], *arrays: Array) -> None:
        arrays = self._games, *arrays
        threads = _threads_for(len(self._games))
        if threads < 2:
            return kernel(self._written, *arrays)
        own, *others = zip(*(np.array_split(array, threads) for array in arrays), strict=True)
        tasks = [_pool(os.getpid()).submit(kernel, self._written, *share) for share in others]
        kernel(self._written, *own)
        for task in tasks:
            task.result()
        return None


def _threads_for(games: int) -> int:
    useful = games // _GAMES_FOR_A_THREAD
    # Asking Numba starts its threading layer, which a small batch can do without.
    return min(useful, int(numba.get_num_threads())) if useful > 1 else 1


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork. Nor do Numba's own."""
    return ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS)


def _seat(g: Record, player: Player) -> Seat:
    number, kind = int(g["play"][player]), g["special"][player]
    play = None if number == NO_PLAY else PLAYS[number // 2][number % 2]
    hand, draw_pile = _cards(g["hand"][player]), _cards(g["draw_pile"][player])
    own = (*hand, *draw_pile, play and play.card)
    return Seat(
        hand=hand,
        draw_pile=draw_pile,
        won=_cards(g["won"][player]),
        score=int(g["score"][player]),
        specials=_specials(g["specials"][player]),
        known_cards=tuple(card for card in _cards(g["known"]) if card in own),
        known_specials=_specials(g["known_specials"][player]),
        card=play and play.card,
        claim=play and play.claim,
        special=None if kind == NO_SPECIAL else SPECIALS[kind],
    )


def _cards(bits: np.int32) -> tuple[Card, ...]:
    ranks = int(bits)
    return tuple([card for rank, card in enumerate(DECK) if ranks >> rank & 1])


def _specials(counts: Array) -> tuple[Special, ...]:
    return tuple([kind for kind, n in zip(SPECIALS, counts, strict=True) for _ in range(n)])
