"""This module offers Nostra as a Gymnasium environment. It needs ``pip install ".[gymnasium]"``.

Importing it registers the id ``Nostra-v0``, which takes the same arguments as :func:`env`.
"""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, SupportsIndex

from .._api.view import why_illegal
from .._encoding import NUMBERS, SIZE, action_of, rewards
from .._game.game import Game
from .._values.checks import one_of, shown, wrong_type
from .._values.enums import PLAYERS, Player
from .._values.errors import InvalidValueError
from .._values.extras import needs_extra
from .._values.rules import UNATTENDED, Rules, changed_rules, with_round_limit
from ..bots import LEVELS, Bot, heuristic_bot

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec
    from numpy.typing import NDArray

from ._arrays import RENDER_MODES, checked_mode, mask_of, observation_of, rendered

__all__ = ["env"]

_ID = "Nostra-v0"
# Gymnasium reports this as `np_random_seed` after a caller has set `np_random` themselves.
_OWN_GENERATOR = -1


class _Actions(gymnasium.spaces.Discrete):
    """This action space also accepts a mask of booleans, as `action_masks` returns. Gymnasium's own
    accepts only `int8`."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if isinstance(mask, np.ndarray) and mask.dtype == np.bool_:
            mask = mask.view(np.int8)
        return super().sample(mask, probability)


class _Environment(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    game: Game
    player: Player

    def __init__(self, opponent: Bot, rules: Rules, render_mode: str | None) -> None:
        self._opponent, self._rules = opponent, rules
        self._is_seeded = False
        self.render_mode = render_mode
        self.action_space = _Actions(len(NUMBERS))
        self.observation_space = gymnasium.spaces.Box(0, 1, (SIZE,), np.float32)
        self.spec = gymnasium.spec(_ID)

    @property
    def spec(self) -> "EnvSpec | None":
        return self._spec

    @spec.setter
    def spec(self, spec: "EnvSpec | None") -> None:
        """Store a copy of the spec whose `kwargs` are this environment's constructor arguments.

        If the opponent is a built-in bot, we store its name instead of the bot itself, so that
        `EnvSpec.to_json` can serialize the spec.
        """
        levels = (level for level, bot in LEVELS.items() if bot == self._opponent)
        arguments = {
            "opponent": next(levels, self._opponent),
            "rules": changed_rules(self._rules),
            "render_mode": self.render_mode,
        }
        self._spec = spec and replace(spec, kwargs=arguments)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if seed is not None or self.np_random_seed == _OWN_GENERATOR:
            self._is_seeded = True
        # Until the caller gives a seed, each game gets fresh randomness. Otherwise all copies of
        # the environment would deal the same cards.
        super().reset(seed=seed if self._is_seeded else secrets.randbits(128))
        self.player = PLAYERS[self.np_random.integers(2)]
        self._rng = Random(self.np_random.bytes(16))
        self.game = Game.new(seed=int.from_bytes(self.np_random.bytes(16)), rules=self._rules)
        return self._go_on(self.game)

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        game, move = self._started(), action_of(action)
        # Gymnasium allows an agent to pick any action of the space, so an illegal action loses the
        # game instead of raising an error.
        if not game.is_over and (reason := why_illegal(self._view, move)):
            observation, info = self._go_on(game.forfeit(self.player))
            info["illegal_action"] = str(reason)
        else:
            observation, info = self._go_on(game.play(self.player, move))
        return observation, rewards(self.game.result)[self.player], self.game.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        self._started()
        return mask_of(self._view).view(np.bool_)

    def render(self) -> Any:
        return rendered(self._started().view(self.player), self.render_mode)

    def _started(self) -> Game:
        if not hasattr(self, "game"):
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self.game

    def _go_on(self, game: Game) -> tuple[NDArray[np.float32], dict[str, Any]]:
        rival = self.player.other
        while game.to_act is rival:
            game = game.play(rival, self._opponent(game.view(rival), self._rng))
        self.game, self._view = game, game.view(self.player)
        if self.render_mode == "human":
            self.render()
        return observation_of(self._view), {"action_mask": mask_of(self._view)}


def env(
    *,
    opponent: Bot | str = heuristic_bot,
    rules: Rules | Mapping[str, Any] = UNATTENDED,
    render_mode: str | None = None,
) -> _Environment:
    """Create an environment in which one agent plays against a bot, from a random seat.

    ``action_masks()`` and ``info["action_mask"]`` say which actions are legal. An illegal action
    loses the game, and ``info["illegal_action"]`` then gives the reason.

    :param opponent: the bot in the other seat, or its name in :data:`~nostra.bots.LEVELS`.
    :param rules: the house rules, or a mapping of their fields. If they have no ``max_rounds``, the
        limit is 200 rounds.
    :param render_mode: ``"ansi"`` to return the agent's view as text, or ``"human"`` to print it.
    :return: a ``gymnasium.Env``. Call its ``reset`` first.
    """
    house_rules = Rules(**rules) if isinstance(rules, Mapping) else rules
    return _Environment(_bot(opponent), with_round_limit(house_rules), checked_mode(render_mode))


def _bot(opponent: Bot | str) -> Bot:
    if callable(opponent):
        return opponent
    if not isinstance(opponent, str):
        raise wrong_type("opponent", "a callable (view, rng) -> Action, or a level", opponent)
    if opponent not in LEVELS:
        raise InvalidValueError(f"opponent must be {one_of(LEVELS)}, not {shown(opponent)}")
    return LEVELS[opponent]


# We turn off Gymnasium's wrappers, because they would hide `action_masks`. The environment checks
# the order of calls itself.
gymnasium.register(_ID, f"{__name__}:env", order_enforce=False, disable_env_checker=True)
