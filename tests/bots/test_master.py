"""The master, its advice and the review."""

import itertools
from importlib.resources import files
from random import Random
from statistics import fmean

import pytest
from hypothesis import given

import nostra
from examples.tournament import play_deal
from nostra import Game, Rules, testing
from nostra.bots import _network, evaluate, heuristic_bot, master_bot, play_game, random_bot, review
from nostra.json import save_game

from ..support import ROOT, A, B, command, python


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
    if view.clinched:
        assert {each.chance for each in advice} == {view.clinched is view.viewer}


def test_frequency_is_how_often_the_master_plays_it():
    views = (game.view(game.to_act) for game in (Game.new(seed=n) for n in itertools.count()))
    view = next(view for view in views if max(each.frequency for each in evaluate(view)) < 0.7)
    rng = Random(0)
    played = [master_bot(view, rng) for _ in range(400)]
    for each in evaluate(view):
        assert played.count(each.action) / 400 == pytest.approx(each.frequency, abs=0.08)


@pytest.mark.parametrize(
    "house", [{"hand_size": 2}, {"max_rounds": 3}, {"special_window": "sealed"}]
)
def test_under_rules_that_it_does_not_know_it_is_the_heuristic(house):
    games = [
        play_game((bot, bot), seed=7, rules=Rules(**house)) for bot in (master_bot, heuristic_bot)
    ]
    assert games[0] == games[1]


def test_the_weights_are_small_and_load_on_first_use():
    assert len(files("nostra.bots").joinpath("master.weights").read_bytes()) < 400_000
    script = "import nostra.bots as b, sys; loaded = b._network.networks.cache_info().misses"
    script += "; print(loaded, 'numpy' in sys.modules)"
    assert python("-c", script).stdout == "0 False\n"


def test_a_network_is_its_layers_with_a_rectifier_between():
    layers = [[(1.0, 2.0, 0.5), (-1.0, -1.0, 0.0)], [(2.0, 5.0, -9.0)]]
    assert _network.run(layers, [1.0, 1.0]) == [-2.0]
    assert _network.run(layers, [0.0, 0.0]) == [-8.0]


def test_a_review_judges_by_the_view_and_ranks_the_bots():
    def losses(bot):
        games = [play_game((bot, heuristic_bot), seed=seed) for seed in range(8)]
        return [remark for game in games for remark in review(game) if remark.player is A]

    remarks = {bot: losses(bot) for bot in (random_bot, heuristic_bot, master_bot)}
    worst, middling, best = (fmean(each.loss for each in some) for some in remarks.values())
    assert worst > middling > best
    assert [any(each.is_mistake for each in some) for some in remarks.values()] == [
        True,
        True,
        False,
    ]
    game = play_game((random_bot, random_bot), seed=7).at(9).forfeit(B)
    for step, remark in itertools.zip_longest(range(9), review(game)):
        before = game.at(step)
        assert remark.step == step
        assert remark.advice == evaluate(before.view(remark.player))
        assert game.at(step + 1).moves[len(before.moves)] == remark.action


@pytest.mark.slow
def test_the_master_beats_the_heuristic():
    assert fmean(play_deal(master_bot, heuristic_bot, seed) for seed in range(200)) > 0.6


def test_the_command_gives_hints_and_reviews_a_game(tmp_path):
    assert "3  King 4: older  " in command("play --seed 7 --level master", typed="hint\n").stdout
    assert command("play --seed 7", typed="hint\n").stdout.count("the master plays it") == 6
    games = (play_game((random_bot, master_bot), seed=seed) for seed in itertools.count())
    game = next(game for game in games if sum(r.is_mistake for r in review(game)) > 3)
    (file := tmp_path / "game").write_text(save_game(game, tags={"A": "<b>Ann"}))
    run = command("review", file, "--html", page := tmp_path / "page.html")
    errors = round(100 * sum(remark.loss for remark in review(game) if remark.player is A))
    assert f"<b>Ann: errors {errors}, luck " in run.stdout
    assert run.stdout.count("Better was") == 3
    assert run.stdout.endswith("No mistakes.\n")
    html = page.read_text("utf-8")
    assert html.count('<figure id="step') == 3
    assert "<b>" not in html
    assert "src=" not in html
    assert "add --overwrite" in command("review", file, "--html", page).stderr
    assert "the saved game" in command("review", file, "--overwrite", "--html", file).stderr
    assert "Besser war" in command("review --language de", file).stdout


def test_a_running_game_is_reviewed_only_with_open(tmp_path):
    game, page = tmp_path / "game", tmp_path / "page.html"
    command("play --seed 7 --save", game, typed="1\n" * 6)
    for more in [], ["--html", page]:
        run = command("review", game, *more)
        assert run.returncode == 1
        assert run.stdout == ""
        assert "the game is not over" in run.stderr
        assert "add --open" in run.stderr
    assert not page.exists()
    assert "Bot: errors" in command("review --open", game).stdout


@pytest.mark.parametrize("game", [Game.new(), Game.new().forfeit(A)], ids=["new", "given up"])
def test_a_game_with_no_action_has_a_review(game, tmp_path):
    (file := tmp_path / "game").write_text(save_game(game))
    run = command("review --open", file, "--html", tmp_path / "page.html")
    assert run.stderr == ""
    assert run.stdout.count("errors 0, luck +0") == 2


@pytest.mark.slow
def test_training_sees_the_features_that_the_bot_sees():
    pytest.importorskip("numba")
    from examples.train_master.tables import Tables
    from nostra.bots import _master

    tables, rng = Tables(20, seed=0), Random(0)
    for _ in range(50):
        look = tables.look()
        for index, state in enumerate(map(tables.batch.state, range(20))):
            view = nostra.view_of(state, state.to_act)
            features = list(map(float, _master._features(view)))
            assert look.features[index].tolist() == pytest.approx(features, abs=1e-5)
            numbers = tables.actions[index][look.legal[index]]
            assert tuple(nostra.ACTIONS[number] for number in numbers) == view.legal_actions
        tables.step([rng.choice(legal.nonzero()[0].tolist()) for legal in look.legal])


@pytest.mark.slow
def test_training_runs_resumes_and_makes_weights_that_can_be_exploited(tmp_path):
    pytest.importorskip("optax", reason='needs pip install ".[train]"')
    weights = tmp_path / "weights"
    flags = ["--millions", 0.15, "--hidden", 16, "--weights", weights, "--checkpoints", tmp_path]

    def train(*more):
        run = python("-m", "examples.train_master", *flags, *more, cwd=ROOT)
        assert run.returncode == 0, run.stderr
        return run.stdout, weights.read_bytes()

    assert train() == train()
    assert list(_network.read_networks(weights.read_bytes())) == ["policy", "advice"]
    assert "Trained, in further games: the exploiter scores" in train("--exploit")[0]
