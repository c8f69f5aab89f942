"""The OpenSpiel game keeps that library's contract, and our secrets."""

import pickle
from random import Random

import numpy as np
import pytest

pytest.importorskip("pyspiel", reason='needs pip install ".[openspiel]"')

import pyspiel
from open_spiel.python import observation
from open_spiel.python.algorithms import evaluate_bots, generate_playthrough, ismcts, mcts

import nostra
import nostra.adapters.openspiel
from nostra import ACTIONS, Rules
from nostra.adapters import encode
from nostra.adapters.openspiel import as_bot
from nostra.bots import heuristic_bot, random_bot

from ..support import A, B, stalled

SEALED = "nostra(brothers=3,hand_size=2,special_window=sealed,max_rounds=4,clamp_ages=True)"
# After these, both hold a special and it is A who leads.
OPENING = (
    "deal:N1 deal:N2 deal:N3 draw:N1 draw:N2 draw:K1 draw:K2 rolloff:2-1 N1:older K1:older"
    " draw:plus draw:N3 draw:K3 K2:older N3:older pass draw:swap"
)


def played(name, tokens):
    state = pyspiel.load_game(name).new_initial_state()
    for token in tokens.split():
        state.apply_action(state.string_to_action(token))
    return state


def seen(state, player):
    return (
        state.information_state_string(player),
        state.observation_string(player),
        state.observation_tensor(player),
        state.information_state_tensor(player),
        state.legal_actions(player),
    )


def observed(observer, state, player):
    observer.set_from(state, player)
    return observer.string_from(state, player), observer.tensor.tolist()


def random_states(name, rng):
    state = pyspiel.load_game(name).new_initial_state()
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()))
    yield state


@pytest.mark.parametrize(
    "name", ["nostra", SEALED, "nostra(max_rounds=1,hand_size=12)", "nostra(max_rounds=1000)"]
)
def test_it_passes_the_tests_of_openspiel(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=3, serialize=True, verbose=False)


def test_parameters_are_house_rules():
    assert played("nostra", "").position.rules == Rules(max_rounds=200)
    assert played(SEALED, "").position.rules.special_window == "sealed"
    with pytest.raises(nostra.InvalidValueError, match="brothers must be from 1 to 12"):
        pyspiel.load_game("nostra", {"brothers": 13})


def test_its_odds_actions_observations_and_returns_are_the_cores():
    for state in random_states("nostra", Random(0)):
        position = state.position
        if state.is_chance_node():
            odds = [(state.action_to_string(n), p) for n, p in state.chance_outcomes()]
            assert odds == [(str(move), float(p)) for move, p in nostra.chance_outcomes(position)]
        else:
            assert tuple(ACTIONS[n] for n in state.legal_actions()) == nostra.legal_actions(
                position
            )
        for player in A, B:
            expected = np.float32(encode(nostra.view_of(position, player)))
            assert state.observation_tensor(player) == expected.tolist()
            assert pyspiel.State.observation_tensor(state, player) == expected.tolist()
            assert state.legal_actions(player) == pyspiel.State.legal_actions(state, player)
    winner = position.result.winner
    assert state.returns()[winner] == 1
    assert sum(state.returns()) == 0


@pytest.mark.parametrize(
    ("one", "other", "owner"),
    [
        ("deal:N1 deal:N2 deal:N3 draw:N1", "deal:K3 deal:N2 deal:N3 draw:K3", A),
        (f"{OPENING} N2:older", f"{OPENING} N2:older".replace("draw:swap", "draw:minus"), B),
        (f"{OPENING} N2:older K3:older plus", f"{OPENING} N2:older K3:older pass", A),
        (OPENING.partition(":older")[0] + ":older", OPENING.partition(" N1:")[0] + " N2:older", A),
    ],
    ids=["hand", "special", "sealed choice", "face-down brother"],
)
def test_only_its_owner_can_tell_a_secret(one, other, owner):
    one, other = played(SEALED, one), played(SEALED, other)
    assert seen(one, owner.other) == seen(other, owner.other)
    assert all(x != y for x, y in zip(seen(one, owner)[:4], seen(other, owner), strict=False))
    for recall in True, False:
        kind = pyspiel.IIGObservationType(True, recall, pyspiel.PrivateInfoType.NONE)
        public = observation.make_observation(one.get_game(), kind)
        assert observed(public, one, owner) == observed(public, other, owner)
    kind = pyspiel.IIGObservationType(False, False, pyspiel.PrivateInfoType.SINGLE_PLAYER)
    private = observation.make_observation(one.get_game(), kind)
    assert observed(private, one, owner.other) == observed(private, other, owner.other)
    assert observed(private, one, owner) != observed(private, other, owner)


def test_an_information_state_recalls_all_earlier_ones_and_the_actions_taken():
    rng, pasts, tensors = Random(0), {}, {}
    for _ in range(400):
        past, states = {A: (), B: ()}, list(random_states(SEALED, rng))
        for state, action in zip(states, states[-1].history(), strict=False):
            if state.is_player_node():
                player, key = state.current_player(), state.information_state_string()
                facts = past[player], nostra.view_of(state.position, player)
                assert pasts.setdefault(key, facts) == facts
                tensor = tuple(state.information_state_tensor())
                assert pasts.setdefault(tensor, key) == key
                assert tensors.setdefault(key, tensor) == tensor
                past[player] += (key, action)


@pytest.mark.parametrize("number", [51, 52, 999, -2])
def test_an_illegal_action_raises_and_changes_nothing(number):
    for state in played(SEALED, OPENING), played(SEALED, ""):
        history, sight = state.history(), seen(state, A)
        with pytest.raises(nostra.NostraError):
            state.apply_action(number)
        assert state.history() == history
        assert seen(state, A) == sight


def test_a_clone_shares_the_position_and_a_pickle_keeps_it():
    state = played(SEALED, OPENING)
    assert state.clone().position is state.position
    back = pickle.loads(pickle.dumps(state))
    assert back.position == state.position
    assert back.history() == state.history()
    assert seen(back, A) == seen(state, A)
    game = pickle.loads(pickle.dumps(state.get_game()))
    assert game.new_initial_state().position.rules == state.position.rules


def test_a_resampled_state_keeps_the_players_view_and_forgets_the_others_secrets():
    one, other = (played(SEALED, OPENING.replace("swap", kind)) for kind in ("swap", "minus"))
    twin, other_twin = (state.resample_from_infostate(A, lambda: 0.5) for state in (one, other))
    assert seen(twin, A) == seen(one, A)
    assert seen(twin, B) == seen(other_twin, B)


def test_the_python_ismcts_bot_plays_a_game():
    game, rng = pyspiel.load_game(SEALED), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 10, random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        chance = state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()) if chance else bot.step(state))
    assert state.position.is_over


def test_an_information_state_tensor_past_its_limit_is_an_error():
    state = played("nostra(max_rounds=201)", "deal:N1")
    assert state.information_state_string(0) == "A"
    with pytest.raises(nostra.InvalidValueError, match="max_rounds of at most 200"):
        state.information_state_tensor(0)


def test_it_gives_a_playthrough():
    text = generate_playthrough.playthrough("nostra(brothers=2,max_rounds=2)", None, seed=0)
    assert "PrivateObservationString(0)" in text
    assert "IsTerminal() = True" in text


def test_a_long_game_keeps_no_copy_of_its_past_for_each_move():
    tokens = " ".join(map(str, stalled(2000)))
    state = played("nostra(brothers=1,max_rounds=9999)", tokens)
    before = state._memory
    state.apply_action(state.legal_actions()[0])
    assert state._memory.earlier is before
    assert state._transcripts.latest == {}
    assert pickle.loads(pickle.dumps(state)).information_state_string(0).count("RoundEnded") == 2000


def test_states_that_are_asked_newest_first_keep_one_string_between_them():
    states = [played("nostra(brothers=1)", "")]
    for move in stalled(50):
        states.append(states[-1].child(states[-1].string_to_action(str(move))))
    forwards = [state.information_state_string(A) for state in states]
    assert [state.information_state_string(A) for state in reversed(states)] == forwards[::-1]
    assert len({text for state in states for _, text in state._transcripts.latest.values()}) == 1


def test_our_bots_play_in_openspiel():
    def results():
        bots = [as_bot(heuristic_bot, seed=1), as_bot(random_bot, seed=2)]
        states = [pyspiel.load_game("nostra").new_initial_state() for _ in range(4)]
        scores = [pyspiel.evaluate_bots(state, bots, 7) for state in states[:2]]
        scores += [
            evaluate_bots.evaluate_bots(s, bots, np.random.RandomState(7)) for s in states[2:]
        ]
        return scores, [state.history() for state in states]

    assert results() == results()
    assert results()[0] == [[1, -1]] * 4


def test_an_observer_takes_the_keywords_of_openspiels_own_games():
    kind = pyspiel.IIGObservationType(perfect_recall=True)
    observer = pyspiel.load_game(SEALED).make_py_observer(iig_obs_type=kind, params={})
    state = played(SEALED, OPENING)
    assert observer.string_from(state, A) == state.information_state_string(A)


def test_a_resampled_state_is_initial_just_when_its_original_is():
    for state in random_states(SEALED, Random(0)):
        twins = [state.resample_from_infostate(A, lambda: 0.5)] if state.is_player_node() else []
        for each in state, *twins:
            assert each.is_initial_state() == pyspiel.State.is_initial_state(state)
            is_first_decision = pyspiel.State.is_initial_non_chance_state(state)
            assert each.is_initial_non_chance_state() == is_first_decision
