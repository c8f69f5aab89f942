"""A review judges each action, and a report adds that up."""

import itertools
from statistics import fmean

import attrs
import pytest
from hypothesis import given, settings

import nostra
from nostra import Game, Rules, testing
from nostra.bots import (
    Advice,
    Basis,
    Remark,
    Report,
    evaluate,
    heuristic_bot,
    hint,
    master_bot,
    play_game,
    random_bot,
    report,
    review,
)
from nostra.json import dumps, from_data, loads
from nostra.text import describe

from ..support import A, B, puzzle

GAME = play_game((random_bot, master_bot), seed=7)
FEWER = settings(max_examples=settings().max_examples // 4)


def test_a_review_ranks_the_bots():
    def remarks_on(bot):
        games = [play_game((bot, heuristic_bot), seed=seed) for seed in range(8)]
        return [remark for game in games for remark in review(game) if remark.player is A]

    remarks = [remarks_on(bot) for bot in (random_bot, heuristic_bot, master_bot)]
    worst, middling, best = (fmean(each.loss for each in some) for some in remarks)
    assert worst > middling > best
    assert [any(each.is_mistake for each in some) for some in remarks] == [True, True, False]


def test_a_review_judges_by_the_view():
    game = GAME.at(9).forfeit(B)
    for step, remark in itertools.zip_longest(range(9), review(game)):
        view = game.at(step).view(remark.player)
        assert (remark.step, remark.advice, remark.hint) == (step, evaluate(view), hint(view))
        assert game.actions[step] == (remark.player, remark.action)


@FEWER
@given(testing.rules())
def test_a_hint_that_is_followed_is_no_mistake(rules):
    limited = attrs.evolve(rules, max_rounds=min(rules.max_rounds or 30, 30))
    game = play_game([lambda view, _: hint(view).action] * 2, seed=7, rules=limited)
    assert report(game).mistakes == ((), ())


@pytest.mark.parametrize(
    ("basis", "chance", "is_mistake"),
    [
        ("exact", 0.48, False),
        ("exact", 0.46, True),
        ("master", 0.46, False),
        ("master", 0.44, True),
    ],
)
def test_an_estimate_needs_a_wider_gap_to_name_a_mistake(monkeypatch, basis, chance, is_mistake):
    game = GAME.at(1)
    ((_, taken),) = game.actions
    advice = Advice(taken, chance, 0.0, basis), Advice(nostra.Pass(), 0.5, 1.0, basis)
    monkeypatch.setattr("nostra.bots._review.evaluate", lambda _: advice)
    assert review(game)[0].is_mistake is is_mistake


def test_a_rough_guess_names_no_mistake():
    remarks = review(play_game((random_bot, random_bot), seed=7, rules=Rules(hand_size=4)).at(12))
    assert max(remark.loss for remark in remarks) > 0.1
    assert not any(remark.is_mistake for remark in remarks)


def test_a_report_has_the_remarks_of_the_review():
    assert report(GAME).remarks == review(GAME)


@pytest.mark.parametrize("game", [GAME, GAME.at(5), GAME.at(0), GAME.at(5).forfeit(A)], ids=repr)
def test_there_is_a_chance_before_each_action_and_at_the_end(game):
    chances = report(game).chances
    assert len(chances) == game.step + 1
    assert chances[:-1] == report(GAME).chances[: game.step]
    assert chances[-1] == (
        game.result.winner is A if game.is_over else report(GAME).chances[game.step]
    )


def test_the_chances_are_those_of_a():
    judged = report(GAME)
    remark = next(each for each in judged.remarks if each.player is B)
    assert judged.chances[remark.step] == 1 - max(each.chance for each in remark.advice)


@pytest.mark.parametrize("player", nostra.Player)
def test_errors_and_luck_lead_from_even_chances_to_the_result(player):
    judged = report(GAME)
    own = [remark.loss for remark in judged.remarks if remark.player is player]
    gain = judged.luck[player] - judged.errors[player] + judged.errors[player.other]
    assert judged.errors[player] == pytest.approx(sum(own))
    assert 0.5 + gain == pytest.approx(float(GAME.result.winner is player))


def test_a_position_to_start_from_is_no_luck():
    start = puzzle(rules={"hand_size": 3}, hands=("N1 K1 N2", "K2 N3 K3"), draw_piles=("", ""))
    judged = report(play_game((master_bot, master_bot), seed=7, start=start))
    gain = judged.luck[A] - judged.errors[A] + judged.errors[B]
    assert judged.chances[0] + gain == pytest.approx(judged.chances[-1])


def test_giving_up_is_neither_error_nor_luck():
    by_a, by_b = (report(GAME.at(9).forfeit(player)) for player in (A, B))
    assert (by_a.errors, by_a.luck) == (by_b.errors, by_b.luck)


def test_the_mistakes_are_each_players_and_the_worst_is_first():
    judged = report(GAME)
    mistakes = [remark for remark in judged.remarks if remark.is_mistake]
    assert len(mistakes) > 1
    assert judged.mistakes == (tuple(sorted(mistakes, key=lambda each: -each.loss)), ())


def test_progress_is_told_after_each_action():
    told = []
    report(GAME.at(4), progress=told.append)
    assert told == [1, 2, 3, 4]


def test_a_report_checks_its_arguments():
    with pytest.raises(TypeError, match="game must be a Game"):
        report(GAME.state)
    with pytest.raises(TypeError, match="progress must be a function"):
        report(GAME, progress=True)


def test_a_report_shows_no_card_in_a_log():
    assert repr(report(GAME.at(4))) == "<Report on 4 actions>"


@FEWER
@given(testing.games())
def test_advice_and_reports_read_back_from_json(game):
    judged = report(game.at(min(game.step, 3)))
    assert loads(dumps(judged), Report) == judged
    assert loads(dumps(judged.remarks), tuple[Remark, ...]) == judged.remarks
    for remark in judged.remarks:
        assert loads(dumps(remark), Remark) == remark
        assert loads(dumps(remark.advice), tuple[Advice, ...]) == remark.advice
        assert loads(dumps(remark.hint), Advice).basis is remark.hint.basis


def test_advice_of_an_earlier_release_has_no_basis():
    data = {"action": "pass", "chance": 0.5, "frequency": 1}
    assert from_data(data, Advice) == Advice(nostra.Pass(), 0.5, 1.0, Basis.MASTER)


@pytest.mark.parametrize("chance", [1.5, -1, True, "0.5", None, float("nan"), 10**400])
def test_a_chance_in_json_is_a_number_from_0_to_1(chance):
    with pytest.raises(nostra.ParseError, match="chance: expected a number"):
        from_data({"action": "pass", "chance": chance, "frequency": 1}, Advice)


@pytest.mark.parametrize(
    ("chance", "basis", "told"),
    [
        (1, "exact", "Pass (wins 100% with best play; play it 25% of the time)"),
        (0.996, "exact", "Pass (wins 99% with best play; play it 25% of the time)"),
        (0.001, "master", "Pass (wins about 1%; the master plays it 25% of the time)"),
        (
            0.5,
            "rough",
            "Pass (may win 50%, at a rough guess; the medium bot plays it 25% of the time)",
        ),
    ],
)
def test_advice_is_told_with_its_basis_and_only_the_certain_as_0_or_100(chance, basis, told):
    assert describe(Advice(nostra.Pass(), chance, 0.25, basis)) == told


@pytest.mark.parametrize(("language", "master"), [("en", "master"), ("de", "Meister")])
def test_the_heuristic_is_never_called_the_master(language, master):
    game = Game.new(seed=7, rules=Rules(hand_size=4))
    assert master not in describe(hint(game.view(game.to_act)), language=language)
