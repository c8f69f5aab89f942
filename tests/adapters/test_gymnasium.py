"""The Gymnasium environment keeps that library's contract, and our secrets."""

import copy
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import nostra
from nostra import ACTIONS
from nostra.adapters import encode
from nostra.adapters.gymnasium import env
from nostra.bots import random_bot

from ..support import python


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
            assert list(info) == ["action_mask"]
            assert info["action_mask"].tolist() == mask
            assert table.action_masks().tolist() == mask
            assert table.render() == nostra.text.render(view)
            observation, reward, over, _, info = table.step(rng.choice(np.flatnonzero(mask)))
        winner = table.game.result.winner
        assert reward == (winner is table.player) - (winner is table.player.other)
    assert asked == {False}
    assert len(seats) == 2


def test_an_illegal_action_loses_and_a_wrong_call_raises():
    table = env()
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(0)
    table.reset(seed=7)
    with pytest.raises(nostra.InvalidValueError):
        table.step(52)
    _, reward, over, _, info = table.step(51)
    assert reward == -1
    assert over is True
    assert info["illegal_action"] == "wrong_phase"
    with pytest.raises(nostra.IllegalMoveError, match="is over"):
        table.step(0)


def test_only_a_view_is_encoded():
    with pytest.raises(TypeError, match="view must be a View, not State"):
        encode(nostra.initial_state())


def test_make_finds_it_by_its_module_and_its_masks_can_be_sampled():
    script = """
import gymnasium
table = gymnasium.make("nostra.adapters.gymnasium:Nostra-v0")
table.reset()
masks = table.action_masks()
print(masks.dtype, all(masks[table.action_space.sample(mask=masks)] for _ in range(99)))"""
    run = python("-W", "error", "-c", script)
    assert run.stdout == "bool True\n"
    assert run.stderr == ""


SEALED = {"opponent": random_bot, "rules": nostra.Rules(special_window="sealed", brothers=4)}


@pytest.mark.parametrize(
    "make",
    [env, lambda: env(**SEALED), lambda: gymnasium.make("Nostra-v0", **SEALED)],
    ids=["plain", "with arguments", "made"],
)
def test_its_spec_goes_through_json_and_gives_the_same_games(make):
    table = make()
    twin = gymnasium.make(EnvSpec.from_json(table.spec.to_json()))
    for seed in range(6):
        table.reset(seed=seed)
        twin.reset(seed=seed)
        assert twin.game == table.game


def test_a_vector_of_them_plays():
    tables = gymnasium.make_vec("Nostra-v0", 2, opponent="easy")
    _, info = tables.reset(seed=7)
    _, rewards, *_ = tables.step(tables.action_space.sample(tuple(info["action_mask"])))
    assert rewards.tolist() == [0, 0]


def test_an_unknown_level_is_refused():
    with pytest.raises(nostra.InvalidValueError, match="'master', not 'best'"):
        env(opponent="best")


def test_rules_with_no_round_limit_get_one():
    (table := env(**SEALED)).reset()
    assert table.game.rules.max_rounds == 200


def test_copies_deal_different_games_until_a_seed_or_a_generator_is_given():
    def next_seeds(original):
        twins = [copy.deepcopy(original) for _ in range(3)]
        return {twin.reset() and twin.game.seed for twin in twins}

    (table := env()).reset()
    assert len(next_seeds(table)) == 3
    table.reset(seed=7)
    assert len(next_seeds(table)) == 1
    (table := env()).np_random = np.random.default_rng(7)
    assert len(next_seeds(table)) == 1
