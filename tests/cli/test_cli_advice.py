"""Hints in `nostra play`, and `nostra review`."""

import itertools

import pytest

from nostra import Game, Rules
from nostra.bots import hint, master_bot, play_game, random_bot, report
from nostra.json import save_game
from nostra.text import describe

from ..support import A, command, stalled


def test_a_hint_lists_each_action_and_names_one():
    told = command("play --seed 7", typed="hint\n").stdout
    assert "3  King 4: older  " in told
    assert told.count("the master plays it") == 6
    assert f"Hint: {describe(hint(Game.new(seed=7).view(A)).action)}\n" in told


def test_a_hint_under_unknown_rules_is_a_rough_guess():
    told = command("play --seed 7 --rule hand_size=4", typed="hint\n").stdout
    assert told.count("rough guess") == 8
    assert "master" not in told


@pytest.mark.parametrize(("rule", "times"), [("hand_size=4", 1), ("special_window=sealed", 0)])
def test_a_person_is_told_once_if_the_master_has_a_stand_in(rule, times):
    told = command("play --seed 7 --level master --rule", rule, typed="1\n" * 4).stdout
    assert told.count("The master does not know these rules") == times


def saved(game, folder, **tags):
    (file := folder / "game").write_text(save_game(game, tags=tags))
    return file


def test_a_review_gives_the_report_and_a_page(tmp_path):
    games = (play_game((random_bot, master_bot), seed=seed) for seed in itertools.count())
    game = next(game for game in games if len(report(game).mistakes[A]) > 3)
    file = saved(game, tmp_path, A="<b>Ann")
    run = command("review", file, "--html", page := tmp_path / "page.html")
    errors, luck = (round(100 * each[A]) for each in (report(game).errors, report(game).luck))
    assert f"<b>Ann: errors {errors}, luck {luck:+}." in run.stdout
    assert run.stdout.count("Better was") == 3
    assert run.stdout.endswith("No clear mistakes.\n")
    assert run.stderr == ""
    html = page.read_text("utf-8")
    assert html.count('<figure id="step') == html.count("data-step") == 3
    assert "<b>" not in html
    assert "src=" not in html
    assert "add --overwrite" in command("review", file, "--html", page).stderr
    assert "the saved game" in command("review", file, "--overwrite", "--html", file).stderr
    assert "Besser war" in command("review --language de", file).stdout


@pytest.mark.parametrize(("house", "times"), [({}, 0), ({"hand_size": 4}, 1)])
def test_a_review_says_if_its_chances_are_rough(house, times, tmp_path):
    file = saved(play_game((random_bot, random_bot), seed=7, rules=Rules(**house)), tmp_path)
    told = command("review", file, "--html", page := tmp_path / "page.html").stdout
    assert told.count("rough guesses") == page.read_text("utf-8").count("rough guesses") == times


def test_a_long_review_shows_its_progress(tmp_path):
    game = Game.replay(stalled(150), rules=Rules(brothers=1))
    lines = command("review --open", saved(game, tmp_path)).stderr.splitlines()
    assert lines == [f"Judging move {done} of 300" for done in range(30, 301, 30)]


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
