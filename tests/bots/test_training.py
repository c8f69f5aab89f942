"""The trainer teaches the networks what the master will ask them."""

import sys
from importlib.resources import files
from itertools import islice
from random import Random

import pytest

import nostra
from nostra.bots import evaluate
from nostra.bots._master import lookahead, network

from ..support import ROOT, python

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _extra():
    pytest.importorskip("optax", reason='needs pip install ".[train]"')


def test_training_sees_the_features_that_the_bot_sees():
    from examples.train_master.tables import Tables

    tables, rng = Tables(20, seed=0), Random(0)
    for _ in range(50):
        look = tables.look()
        for index, state in enumerate(map(tables.batch.state, range(20))):
            view = nostra.view_of(state, state.to_act)
            features = list(map(float, network.features_of(view)))
            assert look.features[index, : len(features)] == pytest.approx(features, abs=1e-5)
            assert view.phase == "special" or not look.features[index, len(features) :].any()
            numbers = tables.actions[index][look.legal[index]]
            assert tuple(nostra.ACTIONS[number] for number in numbers) == view.legal_actions
        tables.step([rng.choice(legal.nonzero()[0].tolist()) for legal in look.legal])


def test_training_sees_what_the_look_ahead_sees_between_rounds(monkeypatch):
    from examples.train_master.tables import Tables

    looked_at, checked = [], 0
    monkeypatch.setattr(lookahead, "chance_between_rounds", lambda v: looked_at.append(v) or 0.5)
    tables, rng = Tables(20, seed=0), Random(0)
    look = tables.look()
    for _ in range(25):
        before = [tables.batch.state(index) for index in range(20)]
        tables.step([rng.choice(legal.nonzero()[0].tolist()) for legal in look.legal])
        look = tables.look()
        games, features = tables.between_rounds()
        for row, state in enumerate(before[index] for index in games):
            if state.phase == "special" and not state.seats[state.to_act.other].special:
                looked_at.clear()
                evaluate(nostra.view_of(state, state.to_act))
                seen = pytest.approx(features[state.to_act, row].tolist(), abs=1e-5)
                assert seen in map(network.features_of, looked_at)
                checked += 1
    assert checked > 20


def test_the_compiled_solver_agrees_with_the_masters():
    from examples.train_master import endgames, weights

    policy, rng = weights.read(weights.SHIPPED.read_bytes())["policy"], Random(0)
    chances = set()
    for state in islice(endgames.endgames_of(policy, seed=0), 100):
        solved = endgames.Endgames(state)
        brothers, leader = rng.sample(solved.brothers, len(solved.brothers)), state.leader.other
        hands, spent = (
            (brothers[::2], brothers[1::2]),
            [rng.random() < 0.3 for _ in solved.specials],
        )
        held, discard = solved.specials_after(spent)
        variant = nostra.position(
            hands=hands,
            draw_piles=("", ""),
            won=[seat.won for seat in state.seats],
            leader=leader,
            specials=held,
            special_discard=[*state.special_discard, *discard],
        )
        best = max(evaluate(nostra.view_of(variant, leader)), key=lambda each: each.chance)
        if best.basis == "exact":
            compiled = solved.chance_of_leader(leader, hands[1], spent)
            assert compiled == pytest.approx(best.chance, abs=0.015)
            chances.add(best.chance)
    assert len(chances) > 30


def test_training_runs_resumes_and_makes_weights_that_can_be_exploited(
    tmp_path, monkeypatch, capsys
):
    from examples.train_master.__main__ import main

    shipped = files("nostra.bots._master").joinpath("master.weights")
    before, weights = shipped.read_bytes(), tmp_path / "build/master.weights"
    flags = ["--millions", "0.15", "--hidden", "16", "--endgames", "2"]
    monkeypatch.chdir(tmp_path)
    first = python("-m", "examples.train_master", *flags, env={"PYTHONPATH": str(ROOT)})
    assert first.returncode == 0, first.stderr
    trained = weights.read_bytes()

    # The later runs share this process, so that Numba compiles the trainer only once for them.
    def train(*more):
        monkeypatch.setattr(sys, "argv", ["train_master", *flags, *more])
        main()
        return capsys.readouterr().out, weights.read_bytes()

    assert train() == (first.stdout, trained)
    assert shipped.read_bytes() == before
    assert list(network.read_layers(trained)) == ["policy", "advice", "value"]
    _, kept = train("--keep-policy")
    assert network.read_layers(kept)["policy"] == network.read_layers(before)["policy"]
    assert len(list(tmp_path.glob("build/checkpoints/chances-*"))) == 2
    told, _ = train("--exploit", "--weights", str(weights))
    assert "Trained, in further games: the exploiter scores" in told
