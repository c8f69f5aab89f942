"""This module offers Nostra as a PettingZoo environment. It needs ``pip install
".[pettingzoo]"``."""

from operator import attrgetter
from random import Random
from typing import Any, ClassVar, SupportsIndex, TypeAlias

from .._encoding import NUMBERS, SIZE, action_of, rewards
from .._game.game import Game
from .._values.checks import one_of, shown
from .._values.enums import PLAYERS, A, Player
from .._values.errors import InvalidValueError
from .._values.extras import needs_extra
from .._values.rules import UNATTENDED, Rules, with_round_limit

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._arrays import RENDER_MODES, checked_mode, mask_of, observation_of, rendered

__all__ = ["env", "raw_env"]

_AGENTS = ("player_0", "player_1")
_Observation: TypeAlias = dict[str, NDArray[Any]]


def env(
    *, rules: Rules = UNATTENDED, render_mode: str | None = None
) -> "AECEnv[str, _Observation, Any]":
    """Create a turn-based (AEC) environment, whose agents ``player_0`` and ``player_1`` are A and
    B.

    :param rules: the house rules. If they have no ``max_rounds``, the limit is 200 rounds.
    :param render_mode: ``"ansi"`` to return a spectator's view as text, or ``"human"`` to print it.
    :return: the environment. Call its ``reset`` first.
    """
    return _InOrder(raw_env(rules=rules, render_mode=render_mode))


def raw_env(
    *, rules: Rules = UNATTENDED, render_mode: str | None = None
) -> "AECEnv[str, _Observation, Any]":
    """Create an environment like :func:`env`, but without the wrapper that checks the order of
    calls.

    :param rules: as for :func:`env`.
    :param render_mode: as for :func:`env`.
    :return: the unwrapped environment.
    """
    return _Environment(rules, render_mode)


def _forwarded(name: str) -> property:
    return property(attrgetter(f"env.{name}"), lambda self, value: setattr(self.env, name, value))


class _InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    """This is PettingZoo's wrapper, with its most used attributes forwarded directly. The original
    spends a third of each step in `__getattr__`."""

    agents, agent_selection = _forwarded("agents"), _forwarded("agent_selection")

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class _Environment(AECEnv[str, _Observation, Any]):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "nostra_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }
    game: Game

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        self._rules, self.render_mode = with_round_limit(rules), checked_mode(render_mode)
        # `reset` creates this random number generator, and only when it is given a seed. If we
        # created the generator in the constructor, every copy of the environment would get the same
        # generator state, and so would play the same games.
        self._seeds: Random | None = None
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(NUMBERS)) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(NUMBERS),), np.int8),
            )
            for agent in _AGENTS
        }
        self.state_space = spaces.Box(0, 1, (2 * SIZE,), np.float32)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        # As in Gymnasium, once `reset` has been given a seed, later calls without a seed derive
        # their seeds from it. The whole series of games is then reproducible.
        if seed is None and self._seeds is not None:
            self.game = Game.new(seed=self._seeds.getrandbits(128), rules=self._rules)
        else:
            self.game = Game.new(seed=seed, rules=self._rules)
        if seed is not None:
            self._seeds = Random(self.game.seed)
        self.agents = list(_AGENTS)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        # A game that reaches the round limit has a result, so it is terminated and never truncated.
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._follow_game()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        else:
            self.game = self.game.play(_player(agent), action_of(action))
            self._follow_game()

    def _follow_game(self) -> None:
        self.agent_selection = _AGENTS[self.game.to_act or A]
        if self.game.is_over:
            self.terminations = dict.fromkeys(_AGENTS, True)
            self.rewards = dict(zip(_AGENTS, rewards(self.game.result), strict=True))
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> _Observation:
        view = self.game.view(_player(agent))
        return {"observation": observation_of(view), "action_mask": mask_of(view)}

    def state(self) -> NDArray[np.float32]:
        """Return both players' observations, as a centralized critic needs them. They include both
        hands."""
        return np.concatenate([observation_of(self.game.view(player)) for player in PLAYERS])

    def render(self) -> str | None:
        return rendered(self.game.view(None), self.render_mode)

    def close(self) -> None:
        """Do nothing. PettingZoo requires this method of any environment that has `render`."""


def _player(agent: str) -> Player:
    if agent not in _AGENTS:
        raise InvalidValueError(f"agent must be {one_of(_AGENTS)}, not {shown(str(agent))}")
    return PLAYERS[_AGENTS.index(agent)]
