"""Bots play legally and repeatably, from their view alone."""

from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nostra
from nostra import Game, Rules, testing
from nostra.bots import play_game, random_bot

from .support import A, B

BOTS = pytest.mark.parametrize("bot", [random_bot])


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
    assert (game.is_over, game.rules, game.moves[:19]) == (
        True,
        Rules(max_rounds=200),
        Game.new(seed=7).moves,
    )
    assert set(seen) == {(A, A), (B, B)}
    assert len({*seen.values(), Random(7).getstate()}) == 3
