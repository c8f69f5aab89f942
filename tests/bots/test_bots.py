"""Bots play legally and repeatably, from their view alone."""

from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nostra
from nostra import Game, Rules, testing
from nostra.bots import SearchBot, heuristic_bot, master_bot, play_game, random_bot

from ..benchmarks.baseline import baseline_bot, honest
from ..support import A, B, after, puzzle, python, score_of

THINKERS = {"heuristic": heuristic_bot, "search": SearchBot(iterations=8), "master": master_bot}
BOTS = pytest.mark.parametrize("bot", [random_bot, *THINKERS.values()], ids=["random", *THINKERS])
THINKING_BOTS = pytest.mark.parametrize("bot", THINKERS.values(), ids=THINKERS)


@BOTS
@given(testing.games(), st.integers(0, 99))
def test_a_bot_plays_legally_and_repeatably_under_any_rules(bot, game, seed):
    for player in A, B, None:
        view = game.view(player)
        if view.legal_actions:
            assert bot(view, Random(seed)) == bot(view, Random(seed)) in view.legal_actions
        else:
            with pytest.raises(nostra.IllegalMoveError, match="player who is to act"):
                bot(view, Random(seed))


@BOTS
def test_a_bot_checks_its_arguments(bot):
    game = Game.new(seed=7)
    with pytest.raises(TypeError, match="view must be a View"):
        bot(game.state, Random())
    with pytest.raises(TypeError, match="rng must be"):
        bot(game.view(A), 7)
    with pytest.raises(nostra.InvalidValueError, match="no legal action"):
        bot(attrs.evolve(game.view(A), legal_actions=()), Random())


def test_random_bot_tries_every_action():
    view, rng = Game.new(seed=7).view(A), Random(0)
    assert {random_bot(view, rng) for _ in range(99)} == set(view.legal_actions)


def test_play_game_follows_the_seed_and_gives_each_bot_its_own_view_and_numbers():
    seen = {}

    def spy(seat):
        def bot(view, rng):
            seen.setdefault((seat, view.viewer), rng.getstate())
            return random_bot(view, rng)

        return bot

    game = play_game((spy(A), spy(B)), seed=7)
    assert game == play_game((random_bot, random_bot), seed=7)
    assert game.is_over is True
    assert game.rules == Rules(max_rounds=200)
    assert game.moves[:19] == Game.new(seed=7).moves
    assert set(seen) == {(A, A), (B, B)}
    assert len({*seen.values(), Random(7).getstate()}) == 3


@given(testing.rules(), st.integers(0, 99))
def test_the_bots_finish_a_game_under_any_rules(rules, seed):
    limited = attrs.evolve(rules, max_rounds=rules.max_rounds or 40)
    assert play_game((heuristic_bot, SearchBot(iterations=1)), seed=seed, rules=limited).is_over


def last_round(specials, leader, **rules):
    """A holds N2 and B holds K3. A needs both."""
    return nostra.position(
        hands=("N2", "K3"),
        draw_piles=("", ""),
        won=("N1 K1", "K2 N3"),
        specials=specials,
        leader=leader,
        rules=Rules(brothers=3, **rules),
    )


@THINKING_BOTS
@pytest.mark.parametrize(
    ("specials", "played", "rules", "right"),
    [
        (("", ""), "K3:younger", {}, "N2:younger"),
        (("swap", ""), "K3:younger", {}, "N2:younger"),
        (("swap", ""), "K3:older", {}, "N2:older"),
        (("plus minus swap", ""), "K3:older N2:older", {}, "swap"),
        (("plus minus", ""), "K3:older N2:older", {"special_window": "sealed"}, "plus"),
        (("plus swap", ""), "K3:younger N2:younger", {}, "pass"),
        (("minus", "swap"), "K3:younger N2:younger swap", {}, "minus"),
    ],
    ids=["call a bluff", "win now", "plan a swap", "swap", "plus", "keep a win", "force a contest"],
)
def test_a_bot_finds_the_one_right_move(bot, specials, played, rules, right):
    view = nostra.view_of(after(last_round(specials, B, **rules), played), A)
    assert {str(bot(view, Random(seed))) for seed in range(10)} == {right}


def test_the_heuristic_bluffs_and_varies_its_play():
    views = [game.view(game.to_act) for game in (Game.new(seed=seed) for seed in range(100))]
    leads = [heuristic_bot(view, Random(0)) for view in views]
    assert any(lead.card.age <= 3 and lead.claim == "older" for lead in leads)
    assert leads != [heuristic_bot(view, Random(1)) for view in views]


@pytest.mark.parametrize(
    ("bot", "rival", "at_least"),
    [
        (heuristic_bot, random_bot, 0.9),
        (heuristic_bot, baseline_bot, 0.8),
        pytest.param(SearchBot(iterations=20), heuristic_bot, 0.55, marks=pytest.mark.slow),
    ],
    ids=["random", "baseline", "heuristic"],
)
def test_each_bot_beats_the_one_below(bot, rival, at_least):
    assert score_of(bot, rival, deals=30) >= at_least


def test_bots_choose_the_same_in_another_process():
    script = """
from nostra.bots import *
print(*play_game((heuristic_bot, SearchBot(iterations=5)), seed=3).moves)"""
    (game,) = {python("-c", script, env={"PYTHONHASHSEED": seed}).stdout for seed in "12"}
    assert game.startswith("deal:")


def test_a_search_follows_past_the_last_round_that_a_position_takes():
    state = after(puzzle(round=10**15), "K2:older K1:younger draw:N3 draw:N2 K3:older")
    view = nostra.view_of(state, A)
    assert SearchBot(iterations=1)(view, Random(0)) in view.legal_actions


def test_a_search_needs_an_iteration():
    with pytest.raises(nostra.InvalidValueError, match="iterations must be 1 or more, not 0"):
        SearchBot(iterations=0)


@pytest.mark.parametrize(
    ("house", "rival", "at_least"),
    [
        ({"max_rounds": 1}, random_bot, 0.75),
        ({"max_rounds": 2}, honest, 0.53),
        ({"max_rounds": 4}, honest, 0.65),
        ({"max_rounds": 1, "brothers": 7}, honest, 0.55),
    ],
)
def test_the_heuristic_plays_well_near_a_round_limit(house, rival, at_least):
    assert score_of(heuristic_bot, rival, deals=150, rules=Rules(**house)) >= at_least


@THINKING_BOTS
def test_t11_a_bot_ends_a_game_that_it_has_clinched_and_any_endless_stall(bot):
    for seed in range(12):
        game, rng, clinched_in = Game.new(seed=seed), Random(seed), None
        while (player := game.to_act) is not None:
            view = game.view(player)
            action = view.legal_actions[0] if player is A else bot(view, rng)
            if view.clinched is player is B and view.phase == "follow":
                clinched_in = clinched_in or view.round
                assert action.claim is view.seats[A].claim
            game = game.play(player, action)
            assert view.round <= (clinched_in or (201 if bot is master_bot else 41)) + 36
