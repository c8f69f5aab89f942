"""Before the endgame: the window is judged by what it leads to, and what is certain reads so."""

from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nostra
from nostra import Rules, testing
from nostra._rulebook.specials import Effect
from nostra.bots import Basis, evaluate, master_bot, play_game, random_bot
from nostra.bots._master import lookahead
from nostra.bots._master.endgame import is_endgame
from nostra.bots._master.network import features_of

from ..support import A, B, after, states_of


def windows(game):
    """Each last decision of a window, and the state before the next brother is drawn."""
    states = states_of(game)
    for index, state in enumerate(states):
        if state.phase == "special" and states[index + 1].phase != "special":
            later = states[index + 1 :]
            yield state, next(each for each in later if each.phase in ("draw", "lead", "over"))


@pytest.mark.parametrize("window", nostra.SpecialWindow)
def test_the_view_that_the_core_gives_after_a_round_is_among_those_looked_at(window, monkeypatch):
    looked_at, checked = [], 0
    monkeypatch.setattr(
        lookahead, "chance_between_rounds", lambda view: looked_at.append(view) or 0.5
    )
    for seed in range(15):
        game = play_game((random_bot, random_bot), seed=seed, rules=Rules(special_window=window))
        for state, then in windows(game):
            is_contest = state.seats[state.to_act.other].special is not None
            if then.phase == "draw" and then.round < 9 and not then.clinched and not is_contest:
                looked_at.clear()
                evaluate(nostra.view_of(state, state.to_act))
                right = features_of(nostra.view_of(then, state.to_act))
                assert right in map(features_of, looked_at)
                checked += 1
    assert checked > 30


def test_a_special_that_loses_the_contest_goes_back_and_is_known():
    state = after(late(("plus", "swap")), "N12:older N11:older pass swap")
    view = nostra.view_of(state, A)
    (foreseen,) = lookahead.views_after(view, Effect(A, nostra.Special.PLUS, 1))
    assert foreseen == nostra.view_of(after(state, "plus rolloff:2-1 roll:1 draw:minus"), A)


def late(specials, **house):
    """Five brothers each are left, and A needs 21 more points."""
    return nostra.position(
        hands=("N1 N7 N12", "K1 K7 N11"),
        draw_piles=("K11 N6", "K12 K6"),
        won=("N8 K8 N9 K9 N10 K10 N2 K2", "N3 K3 N4 K4 N5 K5"),
        specials=specials,
        leader=A,
        round=8,
        rules=Rules(**house),
    )


def advice_at(state):
    return {str(each.action): each for each in evaluate(nostra.view_of(state, state.to_act))}


HOUSES = [{}, {"special_window": "sealed"}, {"swap_cards": 3}]


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_a_pass_that_clinches_the_game_reads_1(house):
    advice = advice_at(after(late(("swap", ""), **house), "N12:older N11:older"))
    assert (advice["pass"].chance, advice["pass"].basis) == (1, Basis.EXACT)
    assert 0 < advice["swap"].chance < 1
    assert advice["pass"].frequency == 1


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_a_pass_that_loses_the_game_reads_0(house):
    advice = advice_at(after(late(("", "swap"), **house), "N12:older N11:older"))
    assert (advice["pass"].chance, advice["pass"].frequency) == (0, 0)


def test_a_special_that_the_opponent_may_hold_leaves_a_doubt():
    advice = advice_at(after(late(("minus", "minus")), "N12:older N11:older"))
    assert 0 < advice["pass"].chance < 1


def test_a_play_that_wins_against_every_brother_reads_1():
    state = late(("", ""), max_rounds=8)
    assert {each.chance for each in advice_at(state).values()} == {1}


@given(testing.rules(), st.integers(0, 999))
def test_in_a_last_round_what_reads_1_or_0_is_so_whatever_is_hidden(rules, seed):
    rng = Random(seed)
    rules = attrs.evolve(rules, max_rounds=rng.randint(1, 6))
    for state in states_of(play_game((random_bot, random_bot), seed=seed, rules=rules)):
        if state.to_act is None or state.round < rules.max_rounds:
            continue
        view = nostra.view_of(state, state.to_act)
        for advice in evaluate(view):
            if advice.chance in (0, 1) and not is_endgame(view):
                end = nostra.advance(nostra.sample_state(view, rng), advice.action, rng)
                if not end.is_over:
                    end = play_game((master_bot, master_bot), seed=seed, start=end).state
                assert end.result.winner is (view.viewer if advice.chance else view.viewer.other)


def test_a_special_is_worth_its_outcomes_and_the_chance_after_each(monkeypatch):
    def by_the_lead(view):
        return 0.5 + (view.seats[A].score - view.seats[B].score) / 100

    monkeypatch.setattr(lookahead, "chance_between_rounds", by_the_lead)
    hands = "N3 N9 N10", "K5 K9 K10"
    rest = [card for card in nostra.STANDARD.deck if str(card) not in " ".join(hands).split()]
    start = nostra.position(
        hands=hands,
        draw_piles=(rest[::2], rest[1::2]),
        won=("", ""),
        specials=("plus", ""),
        leader=A,
    )
    advice = advice_at(after(start, "N3:older K5:older"))
    assert advice["pass"].chance == pytest.approx(0.42)
    assert advice["plus"].chance == pytest.approx(4 / 6 * 0.58 + 2 / 6 * 0.42)
    assert advice["plus"].frequency == 1
