"""The PettingZoo environment keeps that library's contract, and our secrets."""

import copy
import pickle
from random import Random

import attrs
import numpy as np
import pytest

pytest.importorskip("pettingzoo", reason='needs pip install ".[pettingzoo]"')

from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test

import nostra
from nostra import ACTIONS, Game, Rules, testing
from nostra.adapters import encode
from nostra.adapters.pettingzoo import env, raw_env

from ..support import VIEWERS, A, B

AGENTS = {A: "player_0", B: "player_1"}


def started(seed=7, **arguments):
    environment = env(**arguments)
    environment.reset(seed=seed, options={"anything": 1})
    return environment


def seen(environment, player):
    return {key: value.tolist() for key, value in environment.observe(AGENTS[player]).items()}


# It warns of any observation with an action mask, bar those of its own games.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    "rules", [Rules(max_rounds=200), Rules(special_window="sealed", brothers=4)]
)
def test_it_passes_the_tests_of_pettingzoo(rules):
    api_test(env(rules=rules), num_cycles=300)
    seed_test(lambda: env(rules=rules))
    render_test(lambda render_mode=None: env(rules=rules, render_mode=render_mode))


@given(testing.rules(), st.integers(0, 99))
def test_it_plays_the_game_of_its_seed_and_rewards_the_result(rules, seed):
    environment = started(np.int64(seed), rules=rules)
    game = Game.new(seed=seed, rules=attrs.evolve(rules, max_rounds=rules.max_rounds or 200))
    rng, paid = Random(seed), {}
    assert environment.agents == environment.possible_agents == list(AGENTS.values())
    for agent in environment.agent_iter():
        observation, paid[agent], terminated, truncated, info = environment.last()
        assert terminated == game.is_over
        assert truncated is False
        assert info == {}
        assert environment.observation_space(agent).contains(observation)
        assert observation["action_mask"].dtype == np.int8
        for player in A, B:
            view = game.view(player)
            assert seen(environment, player) == {
                "observation": np.float32(encode(view)).tolist(),
                "action_mask": [action in view.legal_actions for action in ACTIONS],
            }
        if terminated:
            environment.step(None)
        else:
            assert agent == AGENTS[game.to_act]
            assert paid[agent] == 0
            number = rng.choice(np.flatnonzero(observation["action_mask"]))
            environment.step(number if seed % 2 else np.array(number))
            game = game.play(game.to_act, ACTIONS[number])
    winner = game.result.winner
    assert paid == {AGENTS[p]: (p is winner) - (p.other is winner) for p in (A, B)}


def test_games_that_differ_in_the_other_players_secrets_look_the_same():
    one, other = started(render_mode="ansi"), started(render_mode="ansi")
    state = one.unwrapped.game.state
    twin = nostra.sample_state(nostra.view_of(state, B), Random(0))
    other.unwrapped.game = Game.new(start=twin)
    assert seen(one, A) != seen(other, A)
    for environment in one, other:
        environment.step(seen(environment, A)["action_mask"].index(1))
    assert one.unwrapped.game.state.seats[A].card != other.unwrapped.game.state.seats[A].card
    assert seen(one, B) == seen(other, B)
    assert one.render() == other.render()
    assert one.infos == other.infos


@given(testing.games(rules=Rules(max_rounds=30), finished=True))
def test_the_encoding_loses_nothing_of_a_view(game):
    replays = (
        Game.replay(game.moves[:n], seed=0, start=game.start, rules=game.rules)
        for n in range(0, len(game.moves), 3)
    )
    views = {replay.view(viewer) for replay in replays for viewer in VIEWERS}
    assert len({tuple(encode(view)) for view in views}) == len(views)


def test_unseeded_resets_follow_the_last_seed():
    def seeds(environment):
        return [environment.reset() or environment.unwrapped.game.seed for _ in range(3)]

    assert seeds(started()) == seeds(started())
    assert len({*seeds(started()), *seeds(started(8)), *seeds(env()), *seeds(env())}) == 12


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_plays_on_alone(duplicate):
    original = started()
    twin, before = duplicate(original), seen(original, A)
    twin.step(before["action_mask"].index(1))
    assert seen(original, A) == before
    original.step(before["action_mask"].index(1))
    assert seen(original, B) == seen(twin, B)
    twin.close()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_deal_different_games_until_a_seed_is_given(duplicate):
    def next_seeds(original):
        twins = [duplicate(original) for _ in range(3)]
        return {twin.reset() or twin.unwrapped.game.seed for twin in twins}

    assert len(next_seeds(env())) == 3
    assert len(next_seeds(started(seed=None))) == 3
    assert len(next_seeds(started(seed=7))) == 1


def test_bad_input_is_refused_and_changes_nothing():
    environment = started()
    before = environment.unwrapped.game
    assert before.rules == Rules(max_rounds=200)
    for action, error in (
        (51, nostra.IllegalMoveError),
        (-1, nostra.InvalidValueError),
        (None, TypeError),
    ):
        with pytest.raises(error):
            environment.step(action)
    assert environment.unwrapped.game == before
    with pytest.raises(nostra.InvalidValueError, match="'ansi' or 'human', not 'rgb_array'"):
        env(render_mode="rgb_array")
    with pytest.raises(nostra.InvalidValueError, match="'player_0' or 'player_1', not 'A'"):
        environment.observe("A")
    with pytest.warns(UserWarning, match="render_mode"):
        environment.render()


def test_it_takes_the_last_steps_when_a_wrapper_truncates():
    table = started()
    table.step(seen(table, A)["action_mask"].index(1))
    table.unwrapped.truncations.update(dict.fromkeys(table.agents, True))
    for _ in table.agent_iter():
        assert table.last()[3]
        table.step(None)
    assert table.agents == []


def test_the_raw_environment_has_a_state_of_both_observations():
    table = raw_env()
    table.reset(seed=7)
    assert table.state().tolist() == seen(table, A)["observation"] + seen(table, B)["observation"]
    assert table.state_space.contains(table.state())
    assert table.unwrapped is table
