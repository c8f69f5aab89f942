"""Nostra as a Gymnasium environment. It needs ``pip install ".[gymnasium]"``."""

from random import Random
from typing import Any, SupportsIndex, cast

from .._api.encoding import NUMBERS, SIZE, action_of, rewards
from .._api.game import Game
from .._api.view import why_illegal
from .._values.checks import instance, wrong_type
from .._values.enums import PLAYERS, Player
from .._values.extras import needs_extra
from .._values.rules import UNATTENDED, Rules
from ..bots import Bot, heuristic_bot

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec
    from numpy.typing import NDArray

from ._arrays import RENDER_MODES, checked_mode, mask_of, observation_of, rendered

__all__ = ["env"]


class _Environment(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    game: Game
    player: Player

    def __init__(self, opponent: Bot, rules: Rules, render_mode: str | None = None) -> None:
        if not callable(opponent):
            raise wrong_type("opponent", "a callable (view, rng) -> Action", opponent)
        self._opponent, self._rules = opponent, instance("rules", rules, Rules)
        self.render_mode = checked_mode(render_mode)
        self.action_space = cast("Any", gymnasium.spaces.Discrete(len(NUMBERS)))
        self.observation_space = gymnasium.spaces.Box(0, 1, (SIZE,), np.float32)
        arguments = {"opponent": opponent, "rules": rules, "render_mode": render_mode}
        self.spec = EnvSpec("Nostra-v0", f"{__name__}:env", kwargs=arguments)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self.player, self._rng = (
            PLAYERS[self.np_random.integers(2)],
            Random(self.np_random.bytes(16)),
        )
        self.game = Game.new(seed=int.from_bytes(self.np_random.bytes(16)), rules=self._rules)
        return self._go_on(self.game)

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        game, move = self._started(), action_of(action)
        # Gymnasium's contract lets an agent pick any action of the space, so a refusal is a loss.
        illegal = not game.is_over and why_illegal(self._view, move)
        observation, info = self._go_on(
            game.forfeit(self.player) if illegal else game.play(self.player, move)
        )
        info |= {"illegal_action": str(illegal)} if illegal else {}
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
        while game.to_act is (rival := self.player.other):
            game = game.play(rival, self._opponent(game.view(rival), self._rng))
        self.game, self._view = game, game.view(self.player)
        if self.render_mode == "human":
            self.render()
        return observation_of(self._view), {"action_mask": mask_of(self._view)}


def env(
    *, opponent: Bot = heuristic_bot, rules: Rules = UNATTENDED, render_mode: str | None = None
) -> _Environment:
    """One agent against a bot, from a random seat.

    ``action_masks()`` and ``info["action_mask"]`` say what is legal. An illegal action forfeits the
    game, and ``info["illegal_action"]`` gives the reason.

    :param opponent: the bot in the other seat.
    :param rules: keep a round limit in your own.
    :param render_mode: ``"ansi"`` returns the agent's table as text, and ``"human"`` prints it.
    :return: a ``gymnasium.Env``, to be ``reset`` first.
    """
    return _Environment(opponent, rules, render_mode)
