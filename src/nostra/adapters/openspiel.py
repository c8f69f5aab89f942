"""Importing this module registers the game ``"nostra"`` with OpenSpiel.

It needs ``pip install ".[openspiel]"``. The game's parameters are the fields of
:class:`~nostra.Rules`, with ``max_rounds=200`` by default.
"""

from array import array
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, SupportsIndex

from attrs import astuple, fields_dict

from .. import _encoding as at
from .._api.transitions import apply_and_tell, chance_outcomes, initial_state, legal_actions
from .._api.view import view_of
from .._encoding import NUMBERS, SIZE, action_of, encode, fill, rewards
from .._game.history import NO_HISTORY
from .._game.seeds import as_seed
from .._positions.sampling import sample_state
from .._values.checks import as_player, between, wrong_type
from .._values.enums import Phase, Player
from .._values.errors import InvalidValueError
from .._values.extras import needs_extra
from .._values.moves import ACTIONS, CHANCES, Move
from .._values.rules import UNATTENDED, Rules
from .._values.views import View
from ..bots import Bot
from ..text import render

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel

from ._memory import Memory, Transcripts, Turn, without_secrets
from ._recall import tensor_size, write_tensor

__all__ = ["as_bot"]

_CHANCE_NUMBERS = {move: number for number, move in enumerate(CHANCES)}
_BLANK = array("f", [0.0] * SIZE).tobytes()
# A round has at most this many actions of players, and at most this many moves of chance.
_MOVES_IN_A_ROUND = 5
_PRIVATE_PARTS = [
    (at.HAND, at.BROTHERS),
    (at.SPECIALS, at.KINDS),
    (at.OWN_SEAT + at.CARD, at.BROTHERS),
    (at.OWN_SEAT + at.SPECIAL, at.KINDS),
]
# This is the highest `max_rounds` that we accept, because OpenSpiel counts a game's moves in 32
# bits.
_LONGEST_GAME = 10**8
# The size of an information state tensor grows with `max_rounds`, so we offer the tensor only if
# `max_rounds` is at most this number.
MAX_RECALLED_ROUNDS = 200


def _game_type(*, has_tensor: bool) -> Any:
    return pyspiel.GameType(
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
        provides_information_state_tensor=has_tensor,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            name: str(value) if isinstance(value, str) else value
            for name, value in zip(fields_dict(Rules), astuple(UNATTENDED), strict=True)
        },
    )


_TYPE = _game_type(has_tensor=True)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        parameters = _TYPE.parameter_specification | (parameters or {})
        rules = Rules(**parameters)
        rounds = between("max_rounds", parameters["max_rounds"], 1, _LONGEST_GAME)
        # `max_game_length` must also count chance moves. Setting up a game takes one chance move
        # for each brother who is dealt to A (B gets the rest), at most one draw for each brother in
        # the deck, and one roll-off to choose the first leader.
        set_up = rules.brothers + len(rules.deck) + 1
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=len(CHANCES),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_MOVES_IN_A_ROUND * rounds + set_up,
        )
        super().__init__(_game_type(has_tensor=rounds <= MAX_RECALLED_ROUNDS), info, parameters)
        self._start = initial_state(rules)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # OpenSpiel's own pickling would not call `__init__`.
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> "_Observer":
        # If the caller gives no observation type, OpenSpiel passes the parameters in its place.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise InvalidValueError(
                "an observer takes no parameters, and cannot see both players' private cards"
            )
        if kind.perfect_recall and not kind.public_info:
            raise InvalidValueError("an observer with perfect recall needs the public information")
        return _Observer(self._start.rules, kind)


class _Guess(NamedTuple):
    """A guess records what `resample_from_infostate` has made up in a state."""

    player: Player  # This player's hidden cards are made up.
    past: Memory  # This is the history at the time of the guess.
    # This text lists the made-up cards. We insert it into that player's information state string.
    cards: str


class _State(pyspiel.State):  # type: ignore[misc]
    """This is OpenSpiel's form of our state. Cloning it is cheap, because clones share its
    attributes."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.position = game._start
        self._memory: Memory = NO_HISTORY
        self._transcripts = Transcripts()
        self._guess: _Guess | None = None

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
        self.position, self._memory = position, self._memory.extended([Turn(mover, move)], log)

    # We override the next three methods for speed. OpenSpiel's own versions call through C++, and
    # compute each observation twice.

    def is_chance_node(self) -> bool:
        return self.position.to_act is None and not self.position.is_over

    def legal_actions(self, player: int | None = None) -> list[int]:
        if self.position.to_act is not None and player in (None, self.position.to_act):
            return self._legal_actions(self.position.to_act)
        actions: list[int] = (
            super().legal_actions() if player is None else super().legal_actions(player)
        )
        return actions

    def observation_tensor(self, player: int | None = None) -> list[float]:
        viewer = as_player(self.current_player() if player is None else player)
        row: Any = array("f", _BLANK)
        fill(row, view_of(self.position, viewer))
        numbers: list[float] = row.tolist()
        return numbers

    # We override the next two methods because OpenSpiel's own versions use the list of past
    # actions, which a resampled state lacks.

    def is_initial_state(self) -> bool:
        return self._memory.move_count == 0

    def is_initial_non_chance_state(self) -> bool:
        return self.position.round == 1 and self.position.phase is Phase.LEAD

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """Return a random state that the player cannot distinguish from this one. Its `history()`
        is empty."""
        me, twin = as_player(player), _State(self.get_game())
        twin.position = sample_state(view_of(self.position, me), Random(sampler()))
        seat = twin.position.seats[me.other]
        cards = f"{seat.hand} {seat.specials} {seat.card} {seat.special}"
        twin._memory, twin._guess = self._memory, _Guess(me.other, self._memory, cards)
        twin._transcripts = self._transcripts
        return twin

    def __str__(self) -> str:
        return "\n".join(map(repr, (self.position, *self.position.seats)))


class _Observer:
    def __init__(self, rules: Rules, kind: Any) -> None:
        self._recall, self._public = kind.perfect_recall, kind.public_info
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._fits = not self._recall or (rules.max_rounds or 0) <= MAX_RECALLED_ROUNDS
        # OpenSpiel also uses this observer to get strings, which must work even if the tensor would
        # be too large. So we do not raise an error here. `set_from` raises it when the tensor is
        # requested.
        size = tensor_size(rules) if self._recall and self._fits else SIZE
        self.tensor = np.zeros(size, np.float32)
        self.dict = {"info_state" if self._recall else "observation": self.tensor}

    def _viewer(self, player: int) -> Player | None:
        return as_player(player) if self._private else None

    def set_from(self, state: _State, player: int) -> None:
        if not self._fits:
            why = f"needs max_rounds of at most {MAX_RECALLED_ROUNDS}"
            raise InvalidValueError(f"an information-state tensor {why}")
        view = view_of(state.position, self._viewer(player))
        row: Any = self.tensor.data
        self.tensor.fill(0)
        if self._recall:
            write_tensor(row, _memory_of(state, view.viewer), view)
        elif self._public:
            fill(row, view)
        else:
            self.tensor[:] = _private_part(view)

    def string_from(self, state: _State, player: int) -> str:
        viewer = self._viewer(player)
        if self._recall:
            return _information(state, viewer)
        view = view_of(state.position, viewer)
        if self._public:
            return f"{viewer or 'Spectator'}\n{render(view)}"
        own = [view.seats[viewer].card, view.seats[viewer].special] if viewer else []
        return " ".join(str(card) for card in (*view.hand, *view.specials, *own) if card)


def _memory_of(state: _State, viewer: Player | None) -> Memory:
    """Return the history to show this viewer.

    If `resample_from_infostate` has replaced this viewer's cards, we hide their earlier draws and
    plays. Those would reveal their real cards.
    """
    guess = state._guess
    if guess and guess.player is viewer:
        return without_secrets(state._memory, until=guess.past)
    return state._memory


def _information(state: _State, viewer: Player | None) -> str:
    guess, transcripts = state._guess, state._transcripts
    whole = transcripts.of(state._memory, viewer)
    if guess and guess.player is viewer:
        since = whole.removeprefix(transcripts.of(guess.past, viewer))
        return f"{viewer}: {transcripts.of(guess.past, None)}\n{guess.cards}{since}"
    return whole


def _private_part(view: View) -> list[float]:
    """Return the observation with everything set to zero except the viewer's own cards."""
    whole, row = encode(view), [0.0] * SIZE
    if view.viewer is not None:
        for start, size in _PRIVATE_PARTS:
            row[start : start + size] = whole[start : start + size]
    return row


class _Bot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, bot: Bot, rng: Random | None) -> None:
        super().__init__()
        self._bot, self._rng = bot, rng

    def restart_at(self, state: _State) -> None:
        """Do nothing, because our bots remember nothing between moves."""

    def step(self, state: _State) -> int:
        view = view_of(state.position, state.position.to_act)
        # Without a seed we make a new generator for each move, so that forked processes play
        # differently.
        return NUMBERS[self._bot(view, self._rng or Random())]


def as_bot(bot: Bot, *, seed: SupportsIndex | None = None) -> pyspiel.Bot:
    """Turn one of our bots into an OpenSpiel bot. It sees only the view of the player to act.

    :param bot: any :data:`~nostra.bots.Bot`.
    :param seed: the seed for the bot's random numbers.
    :return: an OpenSpiel bot that can play either seat.
    """
    if not callable(bot):
        raise wrong_type("bot", "a callable (view, rng) -> Action", bot)
    return _Bot(bot, None if seed is None else Random(as_seed(seed)))


def _move(player: int, number: int) -> Move:
    if player == pyspiel.PlayerId.CHANCE:
        return CHANCES[between("a chance outcome", number, 0, len(CHANCES) - 1)]
    return action_of(number)


pyspiel.register_game(_TYPE, _Game)
