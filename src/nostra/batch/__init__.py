"""This module plays thousands of games at once, for training. It needs ``pip install
".[batch]"``."""

from collections.abc import Callable, Iterable
from typing import SupportsIndex, final

from .._api.state import State
from .._api.transitions import apply
from .._encoding import BROTHERS, KINDS, SIZE, action_of
from .._game.seeds import as_seed
from .._game.unattended import unattended_game
from .._values.checks import as_player, between, instance, items
from .._values.enums import PLAYERS
from .._values.errors import IllegalMoveError, InvalidValueError
from .._values.extras import needs_extra
from .._values.moves import ACTIONS
from .._values.rules import UNATTENDED, Rules

with needs_extra("batch"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ._layout import GAME, Array, written_rules
    from ._observing import count_unseen_all, observe_all
    from ._rules import deal_all, first_illegal, mask_all, pick_all, restart_all, step_all
    from ._states import as_games, as_state
    from ._threads import for_all

__all__ = ["Batch"]

MAX_SIZE = 2**24


@final
class Batch:
    """A batch is a vectorized simulator of many games. It makes all draws and rolls itself.

    Unlike a ``Game``, a batch is mutable, so use it from one thread at a time. Each array that it
    returns has one row for each game, and is a new array that you may keep or change.

    A large batch shares the work of each call among as many threads as Numba is set to use. The
    number of threads does not affect the games, and the threads end with the call.

    :param size: the number of games.
    :param rules: the house rules. If they have no ``max_rounds``, the limit is 200 rounds.
    :param seed: a number from 0 to 2²⁵⁶ − 1, or ``None`` for a random seed. The same seed gives
        different deals in a batch and in a :class:`~nostra.Game`. A batch's random numbers are
        predictable, so do not use it for games between people.
    :param start: a state or a sequence of states to play on from, in place of a deal. Game ``i``
        begins at ``start[i % len(start)]``, and begins there again whenever it ends. The states
        bring their own rules. If those have no ``max_rounds``, the games may last 200 rounds from
        the latest of the states.
    :raises InvalidValueError: if no player is to act in one of the states, if their rules differ
        from each other or from the ``rules`` that you pass, or if there are more states than games.
    """

    def __init__(
        self,
        size: SupportsIndex,
        *,
        rules: Rules = UNATTENDED,
        seed: SupportsIndex | None = None,
        start: State | Iterable[State] | None = None,
    ) -> None:
        self._games = games = np.zeros(between("size", size, 1, MAX_SIZE), GAME)
        states = [] if start is None else _states_in(start, len(games))
        latest = max(states, key=lambda state: state.round, default=None)
        self._rules = unattended_game(None, rules, latest).rules
        self._written, self._starts = written_rules(self._rules), as_games(states)
        seeds = np.random.SeedSequence(None if seed is None else as_seed(seed))
        generators = seeds.generate_state(2 * len(games), np.uint64)
        games["luck"], games["whim"] = generators[0::2], generators[1::2]
        if states:
            restart_all(games, self._starts, np.ones(len(games), np.bool_))
        else:
            self._for_all(deal_all)

    def __getstate__(self) -> tuple[Rules, Array, Array]:
        return self._rules, self._games, self._starts

    def __setstate__(self, state: tuple[Rules, Array, Array]) -> None:
        self._rules, games, starts = state
        self._written = written_rules(self._rules)
        # This makes copies, because an array may be read-only or belong to another batch.
        self._games, self._starts = games.astype(GAME), starts.astype(GAME)

    @property
    def to_act(self) -> NDArray[np.int64]:
        """This is the player to act in each game: 0 for A, 1 for B."""
        return self._games["to_act"].astype(np.int64)

    def masks(self) -> NDArray[np.bool_]:
        """Return each game's action mask, which says what the player to act may do.

        :return: 52 flags for each game, in the order of :data:`~nostra.ACTIONS`.
        """
        masks = np.empty((len(self._games), len(ACTIONS)), np.bool_)
        self._for_all(mask_all, masks)
        return masks

    def observations(self, player: ArrayLike | None = None) -> NDArray[np.float32]:
        """Return each game's observation for one of its players.

        :param player: one player for all games, or an array with a player for each game. The
            default is the player to act.
        :return: for each game, the numbers that :func:`~nostra.adapters.encode` gives for that
            player's view.
        """
        rows = np.zeros((len(self._games), SIZE), np.float32)
        self._for_all(observe_all, self._viewers(player), rows)
        return rows

    def unseen(self, player: ArrayLike | None = None) -> NDArray[np.int8]:
        """Count, for one player of each game, the cards whose place they do not know (rule K3).

        :param player: as for :meth:`observations`.
        :return: 27 counts for each game. The first 24 are for the brothers from ``N1`` to ``K12``,
            as in :func:`~nostra.unseen_cards`. The last 3 are for plus, minus and swap, as in
            :func:`~nostra.unseen_specials`.
        """
        rows = np.zeros((len(self._games), BROTHERS + KINDS), np.int8)
        self._for_all(count_unseen_all, self._viewers(player), rows)
        return rows

    def random_actions(self) -> NDArray[np.int64]:
        """Pick a random legal action in each game, without playing it.

        Calling this does not affect the cards and rolls to come.

        :return: the index of an action for each game.
        """
        actions = np.empty(len(self._games), np.int64)
        self._for_all(pick_all, actions)
        return actions

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play one action in each game, and begin a new game in place of each one that ends.

        If this raises an error, none of the games has moved.

        :param actions: an index into :data:`~nostra.ACTIONS` for each game.
        :return: the rewards, and a flag for each game that has ended. The rewards have the shape
            ``(size, 2)``. They are 1 for a winner, −1 for a loser, and otherwise 0.
        :raises InvalidValueError: if the array has the wrong shape, or a number is not the index of
            an action.
        :raises IllegalMoveError: if an action is illegal. The message gives the index of its game.

        >>> batch = Batch(1000, seed=7)
        >>> rewards, done = batch.step(batch.random_actions())
        >>> rewards.shape, done.shape
        ((1000, 2), (1000,))
        """
        size = len(self._games)
        given = self._one_for_each("actions", actions)
        # This makes a copy, so that the actions cannot change between being checked and being
        # played.
        numbers = given.astype(np.int64)
        if (index := first_illegal(self._games, numbers)) < size:
            try:
                # We make the illegal move on an ordinary state, to get the error that explains it.
                apply(self.state(index), action_of(given[index]))
            except IllegalMoveError as error:
                raise IllegalMoveError(f"actions[{index}]: {error}", error.reason) from None
            except InvalidValueError as error:
                raise InvalidValueError(f"actions[{index}]: {error}") from None
        rewards, done = np.empty((size, 2), np.float32), np.empty(size, np.bool_)
        self._for_all(step_all, numbers, rewards, done)
        if len(self._starts):
            restart_all(self._games, self._starts, done)
        return rewards, done

    def state(self, index: SupportsIndex) -> State:
        """Return one of the games as an ordinary :class:`~nostra.State`.

        :param index: the game's row, from 0 to ``size`` − 1.
        :return: its state, including the hidden cards.
        """
        return as_state(self._games[between("index", index, 0, len(self._games) - 1)], self._rules)

    def _viewers(self, player: ArrayLike | None) -> Array:
        if player is None:
            return self.to_act
        if isinstance(player, int | np.integer):
            return np.full(len(self._games), as_player(player), np.int64)
        viewers = self._one_for_each("player", player)
        if not np.isin(viewers, PLAYERS).all():
            raise InvalidValueError("player must be Player.A (0) or Player.B (1) for each game")
        return viewers.astype(np.int64)

    def _one_for_each(self, name: str, numbers: ArrayLike) -> Array:
        shape = (len(self._games),)
        try:
            given = np.asarray(numbers)
        except ValueError:
            raise InvalidValueError(f"{name} must have shape {shape}, and not be ragged") from None
        if given.size and given.dtype.kind not in "iu":
            raise TypeError(f"{name} must be integers, not {given.dtype}")
        if given.shape != shape:
            raise InvalidValueError(f"{name} must have shape {shape}, not {given.shape}")
        return given

    def _for_all(self, kernel: Callable[..., None], *arrays: Array) -> None:
        for_all(kernel, self._written, self._games, *arrays)


def _states_in(start: State | Iterable[State], size: int) -> list[State]:
    given = [start] if isinstance(start, State) else items("start", start, "a State or a sequence")
    states = [instance("each state of start", state, State) for state in given]
    if not 1 <= len(states) <= size:
        raise InvalidValueError(f"start must have from 1 to {size} states, not {len(states)}")
    for index, state in enumerate(states):
        if state.to_act is None:
            raise InvalidValueError(f"start[{index}]: no player is to act in phase {state.phase}")
        if state.rules != states[0].rules:
            raise InvalidValueError(f"start[{index}]: its rules differ from those of start[0]")
    return states
