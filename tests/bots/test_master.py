"""The master: its networks, and its advice under any rules."""

import itertools
from importlib.resources import files
from random import Random

import pytest
from hypothesis import given

import nostra
from nostra import Game, Rules, testing
from nostra.bots import Basis, evaluate, heuristic_bot, hint, master_bot
from nostra.bots._master import network

from ..support import A, python, score_of


@given(testing.games())
def test_advice_covers_the_legal_actions_under_any_rules(game):
    if game.is_over:
        with pytest.raises(nostra.IllegalMoveError):
            evaluate(game.view(A))
        return
    view = game.view(game.to_act)
    advice = evaluate(view)
    assert tuple(each.action for each in advice) == view.legal_actions
    assert advice == evaluate(view)
    assert sum(each.frequency for each in advice) == pytest.approx(1)
    assert all(0 <= each.chance <= 1 for each in advice)
    assert all(0 < each.chance < 1 for each in advice if each.basis is not Basis.EXACT)
    assert hint(view) in advice
    assert hint(view).frequency == max(each.frequency for each in advice)
    if view.clinched:
        assert {each.chance for each in advice} == {view.clinched is view.viewer}


def test_frequency_is_how_often_the_master_plays_it():
    views = (game.view(game.to_act) for game in (Game.new(seed=n) for n in itertools.count()))
    view = next(view for view in views if max(each.frequency for each in evaluate(view)) < 0.7)
    rng = Random(0)
    played = [master_bot(view, rng) for _ in range(400)]
    for each in evaluate(view):
        assert played.count(each.action) / 400 == pytest.approx(each.frequency, abs=0.08)


def first_view(**house):
    game = Game.new(seed=7, rules=Rules(**house))
    return game.view(game.to_act)


UNKNOWN = [
    *({name: 4} for name in ("hand_size", "brothers", "die_faces")),
    *({f"{kind}_cards": 1} for kind in nostra.Special),
    {"max_rounds": 11},
]
KNOWN = [
    {},
    {"special_window": "sealed"},
    {"dead_heat": "printed_age", "clamp_ages": True},
    {"swap_changes_owner": False},
    {"end_at_majority": True, "max_rounds": 12},
]


@pytest.mark.parametrize("house", UNKNOWN, ids=str)
def test_under_rules_that_it_does_not_know_the_advice_is_rough_and_the_heuristics(house):
    view = first_view(**house)
    assert {each.basis for each in evaluate(view)} == {Basis.ROUGH}
    assert all(master_bot(view, Random(n)) == heuristic_bot(view, Random(n)) for n in range(20))


@pytest.mark.parametrize("house", KNOWN, ids=str)
def test_under_rules_that_it_knows_the_advice_is_the_masters(house):
    assert {each.basis for each in evaluate(first_view(**house))} == {Basis.MASTER}


def test_the_weights_are_small_and_load_on_first_use():
    assert len(files("nostra.bots._master").joinpath("master.weights").read_bytes()) < 400_000
    script = "import nostra.bots as b, sys; loaded = b._master.network.networks.cache_info().misses"
    script += "; print(loaded, 'numpy' in sys.modules)"
    assert python("-c", script).stdout == "0 False\n"


def test_a_network_is_its_layers_with_a_rectifier_between():
    layers = [[(1.0, -1.0), (2.0, -1.0), (0.5, 0.0)], [(2.0,), (5.0,), (-9.0,)]]
    assert network.Network(layers).run([1.0, 1.0]) == [-2.0]
    assert network.Network(layers).run([0.0, 0.0]) == [-8.0]
    assert network.Network(layers).run([-1.5, 0.0]) == [-1.5]


@pytest.mark.slow
def test_the_master_beats_the_heuristic():
    assert score_of(master_bot, heuristic_bot, deals=100) > 0.6
