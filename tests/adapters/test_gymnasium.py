"""The Gymnasium environment keeps that library's contract, and our secrets."""

from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import nostra
from nostra import ACTIONS
from nostra.adapters import encode
from nostra.adapters.gymnasium import env
from nostra.bots import random_bot


def test_it_passes_check_env():
    check_env(env())


def test_the_agent_sees_just_its_view_from_either_seat_and_is_paid_the_result():
    asked, seats, rng = set(), set(), Random(0)

    def opponent(view, rng):
        asked.add(view.viewer is table.player)
        return random_bot(view, rng)

    table = env(opponent=opponent, render_mode="ansi")
    for seed in range(10):
        (observation, info), over = table.reset(seed=seed), False
        seats.add(table.player)
        while not over:
            view = table.game.view(table.player)
            assert observation.tolist() == np.float32(encode(view)).tolist()
            mask = [action in view.legal_actions for action in ACTIONS]
            assert (list(info), info["action_mask"].tolist()) == (["action_mask"], mask)
            assert (table.action_masks().tolist(), table.render()) == (
                mask,
                nostra.text.render(view),
            )
            observation, reward, over, _, info = table.step(rng.choice(np.flatnonzero(mask)))
        winner = table.game.result.winner
        assert reward == (winner is table.player) - (winner is table.player.other)
    assert (asked, len(seats)) == ({False}, 2)


def test_an_illegal_action_loses_and_a_wrong_call_raises():
    table = env()
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(0)
    table.reset(seed=7)
    with pytest.raises(nostra.InvalidValueError):
        table.step(52)
    _, reward, over, _, info = table.step(51)
    assert (reward, over, info["illegal_action"]) == (-1, True, "wrong_phase")
    with pytest.raises(nostra.IllegalMoveError, match="is over"):
        table.step(0)


def test_only_a_view_is_encoded():
    with pytest.raises(TypeError, match="view must be a View, not State"):
        encode(nostra.initial_state())
