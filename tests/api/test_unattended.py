"""A game between bots gets a round limit, so that it must end."""

import attrs
import pytest
from hypothesis import given

import nostra
from nostra import Rules, testing
from nostra.bots import UNATTENDED, play_game, random_bot

from ..support import A, always_wrong, puzzle


@pytest.mark.parametrize(("limit", "rounds"), [(None, 200), (3, 3), (250, 250)])
def test_two_bots_that_stall_are_stopped_under_any_rules(limit, rounds):
    rules = Rules(brothers=1, special_window="sealed", max_rounds=limit)
    game = play_game((always_wrong, always_wrong), rules=rules)
    assert game.result.reason == "round_limit"
    assert game.state.round == rounds


def test_play_game_does_not_take_none_for_rules_without_a_limit():
    with pytest.raises(TypeError, match="rules must be a Rules, not None"):
        play_game((random_bot, random_bot), rules=None)


def test_the_unattended_rules_are_those_of_play_game():
    assert play_game((random_bot, random_bot)).rules == UNATTENDED


@given(testing.states().filter(lambda state: state.to_act is not None))
def test_play_game_plays_on_from_any_state_under_its_rules(start):
    game = play_game((random_bot, random_bot), seed=7, start=start)
    limit = start.rules.max_rounds or start.round + 199
    assert game.is_over
    assert game.rules == attrs.evolve(start.rules, max_rounds=limit)
    assert game.start.seats == start.seats
    assert game.start.to_act is start.to_act


def test_two_bots_that_stall_from_a_late_round_play_200_rounds():
    start = nostra.position(
        hands=("N1", "K1"),
        draw_piles=("", ""),
        won=("", ""),
        leader=A,
        round=500,
        rules=Rules(brothers=1),
    )
    assert play_game((always_wrong, always_wrong), start=start).state.round == 699


def test_a_start_brings_its_own_rules():
    equal_to_the_default = Rules(max_rounds=200)
    game = play_game((random_bot, random_bot), rules=equal_to_the_default, start=puzzle())
    assert game.rules.brothers == 3
    with pytest.raises(nostra.InvalidValueError, match="rules"):
        play_game((random_bot, random_bot), rules=Rules(brothers=5), start=puzzle())
