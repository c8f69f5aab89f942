"""Nostra as a PettingZoo AEC environment. It needs ``pip install ".[pettingzoo]"``."""

from random import Random
from typing import Any, ClassVar, SupportsIndex

from .._api.game import Game
from .._values.checks import instance, one_of, shown
from .._values.enums import PLAYERS, A, Player
from .._values.errors import InvalidValueError
from .._values.extras import needs_extra
from .._values.rules import Rules
from ..bots._match import UNATTENDED
from ..text import render
from ._encoding import NUMBERS, SIZE, action_of, encode, rewards

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

_AGENTS = ("player_0", "player_1")


def env(*, rules: Rules = UNATTENDED, render_mode: str | None = None) -> AECEnv:
    """A new environment. The agents ``player_0`` and ``player_1`` are A and B.

    :param rules: by default the standard with ``max_rounds=200``. Keep a limit in your own.
    :param render_mode: ``"ansi"`` returns a spectator's table as text, and ``"human"`` prints it.
    :return: an AEC environment, to be ``reset`` first.
    """
    return OrderEnforcingWrapper(_Environment(rules, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "nostra_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    game: Game

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        modes = self.metadata["render_modes"]
        if render_mode is not None and instance("render_mode", render_mode, str) not in modes:
            raise InvalidValueError(
                f"render_mode must be {one_of(modes)}, not {shown(render_mode)}"
            )
        self._rules, self.render_mode = instance("rules", rules, Rules), render_mode
        self._seeds = Random()
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(NUMBERS)) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(NUMBERS),), np.int8),
            )
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        # As in Gymnasium, one seed also settles the unseeded games that follow it.
        chosen = self._seeds.getrandbits(128) if seed is None else seed
        self.game = Game.new(seed=chosen, rules=self._rules)
        if seed is not None:
            self._seeds.seed(self.game.seed)
        self.agents = list(_AGENTS)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.truncations = dict.fromkeys(_AGENTS, False)  # A round limit gives a result.
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._follow_game()

    def step(self, action: Any) -> None:
        if self.game.to_act is None:
            self._was_dead_step(action)
        else:
            self.game = self.game.play(self.game.to_act, action_of(action))
            self._follow_game()

    def _follow_game(self) -> None:
        self.agent_selection = _AGENTS[self.game.to_act or A]
        self.terminations = dict.fromkeys(_AGENTS, self.game.is_over)
        self.rewards = dict(zip(_AGENTS, rewards(self.game.result), strict=True))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.game.view(_player(agent))
        mask = np.zeros(len(NUMBERS), np.int8)
        mask[[NUMBERS[action] for action in view.legal_actions]] = 1
        return {"observation": np.array(encode(view), np.float32), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode is None:
            logger.warn("render() needs a render_mode")
        elif self.render_mode == "ansi":
            return render(self.game.view(None))
        else:
            print(render(self.game.view(None)))
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""


def _player(agent: str) -> Player:
    if agent not in _AGENTS:
        raise InvalidValueError(f"agent must be {one_of(_AGENTS)}, not {shown(str(agent))}")
    return PLAYERS[_AGENTS.index(agent)]
