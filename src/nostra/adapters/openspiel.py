"""Importing this registers ``"nostra"`` with OpenSpiel. It needs ``pip install ".[openspiel]"``.

The game's parameters are the fields of :class:`~nostra.Rules`, with ``max_rounds=200`` by default.
"""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

from attrs import astuple, fields_dict

from .._api.sampling import sample_state
from .._api.transitions import apply_and_tell, chance_outcomes, initial_state, legal_actions
from .._api.view import view_of
from .._rulebook.knowledge import seen_by
from .._values.checks import as_player, between
from .._values.enums import PLAYERS, Player
from .._values.errors import InvalidValueError
from .._values.events import Event
from .._values.extras import needs_extra
from .._values.moves import ACTIONS, CHANCES, Move
from .._values.rules import Rules
from ..bots._match import UNATTENDED
from ..text import render
from ._encoding import NUMBERS, SIZE, action_of, encode, rewards

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel

__all__: list[str] = []

_CHANCE_NUMBERS = {move: number for number, move in enumerate(CHANCES)}
_LONGEST_GAME = 10**8  # OpenSpiel counts a game's moves in 32 bits.
_TYPE = pyspiel.GameType(
    short_name="nostra",
    long_name="Nostra",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={
        name: str(value) if isinstance(value, str) else value
        for name, value in zip(fields_dict(Rules), astuple(UNATTENDED), strict=True)
    },
)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        parameters = _TYPE.parameter_specification | (parameters or {})
        rules = Rules(**parameters)
        rounds = between("max_rounds", parameters["max_rounds"], 1, _LONGEST_GAME)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=len(CHANCES),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            # Five actions a round. The same bound must serve for chance, so set-up is added.
            max_game_length=5 * rounds + 3 * rules.brothers + 1,
        )
        super().__init__(_TYPE, info, parameters)
        self._start = initial_state(rules)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # OpenSpiel's own way would skip __init__.
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def make_py_observer(self, kind: Any = None, parameters: object = None) -> "_Observer":
        if isinstance(kind, dict):  # OpenSpiel passes the parameters first if there is no kind.
            kind, parameters = None, kind
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if (
            parameters
            or not kind.public_info
            or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS
        ):
            raise InvalidValueError("an observer is a player or a spectator, and has no parameters")
        return _Observer(kind.perfect_recall, kind.private_info == pyspiel.PrivateInfoType.NONE)


class _State(pyspiel.State):  # type: ignore[misc]
    """Its attributes are immutable, so a clone shares them."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.position = game._start
        # All that each has seen and done.
        self._memories: tuple[str, ...] = ("A", "B", "spectator")

    def current_player(self) -> int:
        if self.position.to_act is not None:
            return int(self.position.to_act)
        return int(pyspiel.PlayerId.TERMINAL if self.is_terminal() else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.position.is_over

    def returns(self) -> list[float]:
        return rewards(self.position.result)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(_CHANCE_NUMBERS[move], float(p)) for move, p in chance_outcomes(self.position)]

    def _legal_actions(self, player: int) -> list[int]:
        return [NUMBERS[action] for action in legal_actions(self.position)]

    def _action_to_string(self, player: int, number: int) -> str:
        return str(_move(player, number))

    def _apply_action(self, number: int) -> None:
        mover, move = self.position.to_act, _move(self.current_player(), number)
        position, log = apply_and_tell(self.position, move)
        memories = list(self._memories)
        if mover is not None:
            memories[mover] += f"\n{move}"  # A sealed choice makes no event.
        for event in log:
            for index, line in enumerate(_lines(event)):
                memories[index] += line
        self.position, self._memories = position, tuple(memories)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state that the player cannot tell from this one. It has no history of actions."""
        me, twin = as_player(player), _State(self.get_game())
        twin.position = sample_state(view_of(self.position, me), Random(sampler()))
        # The opponent's true memory would give away their cards.
        public, seat = self._memories[-1], twin.position.seats[me.other]
        guessed = f"{me.other}: {public}\n{seat.hand} {seat.specials} {seat.card} {seat.special}"
        a, b = (self._memories[me] if each is me else guessed for each in PLAYERS)
        twin._memories = a, b, public
        return twin

    def __str__(self) -> str:
        return "\n".join(map(repr, (self.position, *self.position.seats)))


class _Observer:
    def __init__(self, perfect_recall: bool, spectator: bool) -> None:
        self._perfect_recall, self._spectator = perfect_recall, spectator
        self.tensor = None if perfect_recall else np.zeros(SIZE, np.float32)
        self.dict = {} if perfect_recall else {"observation": self.tensor}

    def _viewer(self, player: int) -> Player | None:
        return None if self._spectator else as_player(player)

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = encode(view_of(state.position, self._viewer(player)))

    def string_from(self, state: _State, player: int) -> str:
        viewer = self._viewer(player)
        if self._perfect_recall:
            return state._memories[-1 if viewer is None else viewer]
        return f"{viewer or 'Spectator'}\n{render(view_of(state.position, viewer))}"


def _move(player: int, number: int) -> Move:
    if player == pyspiel.PlayerId.CHANCE:
        return CHANCES[between("a chance outcome", number, 0, len(CHANCES) - 1)]
    return action_of(number)


@lru_cache(4096)
def _lines(event: Event) -> tuple[str, ...]:
    """The event as A, B and a spectator remember it."""
    seen = (astuple(seen_by(viewer, event), recurse=False) for viewer in (*PLAYERS, None))
    return tuple(f"\n{type(event).__name__} {' '.join(map(str, fields))}" for fields in seen)


pyspiel.register_game(_TYPE, _Game)
