"""Looking back at a game, and ahead to the verdict."""

from collections import Counter

import pytest
from hypothesis import given

import nostra
from nostra import Game, IllegalMoveError, InvalidValueError, Phase, RoundEnded, testing
from nostra.json import dumps, load_game, loads, save_game
from nostra.text import describe

from ..support import VIEWERS, A, B, after, moves, puzzle, states_of


@given(testing.games())
def test_at_gives_each_step_as_it_was(game):
    resting = [state for state in states_of(game) if state.to_act or state.is_over]
    for step in range(game.step + 1):
        then = game.at(step)
        assert then.step == step
        assert then.seed == game.seed
        assert then.state == resting[step]
        assert then.open_events() == game.open_events()[: len(then.events(None))]
    with pytest.raises(InvalidValueError, match=f"step must be from 0 to {game.step}"):
        game.at(game.step + 1)


@given(testing.games())
def test_undo_gives_the_game_of_that_step_with_another_seed(game):
    for step in 0, game.step // 2, game.step:
        undone, then = game.undo(step), game.at(step)
        assert Game.replay(undone.moves, seed=game.seed, rules=game.rules, start=game.start) == then
        assert undone.state == then.state
        assert undone.seed != game.seed
    with pytest.raises(InvalidValueError, match=f"step must be from 0 to {game.step}"):
        game.undo(game.step + 1)


@given(testing.games())
def test_the_actions_play_the_game_again(game):
    assert len(game.actions) == game.step
    for step, (player, action) in enumerate(game.actions):
        then = game.at(step)
        assert then.to_act is player
        assert game.moves[len(then.moves)] == action


@given(testing.states())
def test_the_unseen_are_what_lies_hidden_and_is_not_remembered(state):
    for viewer in VIEWERS:
        view = nostra.view_of(state, viewer)
        cards, specials = Counter(state.undealt), Counter(state.special_pile)
        for player, seat, seen in zip((A, B), state.seats, view.seats, strict=True):
            cards.update(seat.draw_pile)
            if player is not viewer:
                cards.update(seat.hand)
                specials.update(seat.specials)
            if seat.card and not seen.card:
                cards[seat.card] += 1
            if seat.special and not seen.special:
                specials[seat.special] += 1
            cards -= Counter(seen.known_cards)
            if player is not viewer:
                specials -= Counter(seen.known_specials)
        assert nostra.unseen_cards(view) == tuple(sorted(cards.elements()))
        in_order = sorted(specials.elements(), key=list(nostra.Special).index)
        assert nostra.unseen_specials(view) == tuple(in_order)


@pytest.mark.parametrize("unseen", [nostra.unseen_cards, nostra.unseen_specials])
def test_only_a_view_has_unseen_cards(unseen):
    with pytest.raises(TypeError, match="view must be a View"):
        unseen(puzzle())


def test_after_an_undo_other_cards_come():
    def played_on(game):
        for _ in range(2):
            game = game.play(game.to_act, game.view(game.to_act).legal_actions[0])
        return game

    game = played_on(Game.new(seed=7))
    assert len({played_on(game.undo(0)).view(A).hand for _ in range(40)}) > 1


def test_at_keeps_the_chance_that_fell_whatever_the_seed():
    game = Game.replay(
        moves("N1:older K1:older draw:swap draw:N3 draw:N2 K3:older"), start=puzzle()
    )
    assert game.at(2).moves == game.moves[:5]


@given(testing.games())
def test_the_open_log_is_what_either_player_saw(game):
    for opened, *seen in zip(game.open_events(), game.events(A), game.events(B), strict=True):
        assert opened == seen[getattr(opened, "player", A)]
    assert game.open_events(since=1) == game.open_events()[1:]


@given(testing.states())
def test_an_open_view_has_every_card_and_reads_back(state):
    for viewer in VIEWERS:
        opened = nostra.open_view(state, viewer)
        assert opened.view == nostra.view_of(state, viewer)
        assert opened.seats == state.seats
        assert opened.special_pile == state.special_pile
        assert loads(dumps(opened), nostra.OpenView) == opened
        assert repr(opened) == repr(state).replace("State", "OpenView")


def test_a_late_timer_forfeits_nobody():
    game = Game.new(seed=7)
    later = game.play(A, game.view(A).legal_actions[0])
    with pytest.raises(IllegalMoveError, match="another step") as caught:
        later.forfeit(A, step=game.step, timeout=True)
    assert caught.value.reason == "stale"
    over = later.forfeit(B, step=later.step, timeout=True)
    assert repr(over.moves[-1]) == "Forfeit(Player.B, timeout=True)"
    assert str(over.moves[-1]) == "timeout:B"
    assert repr(over.result).endswith("reason=EndReason.FORFEIT, timed_out=True)")
    assert over.state.seats == later.forfeit(B).state.seats
    assert later.forfeit(B).result.timed_out is False
    assert describe(over.result, language="de").startswith("B hat die Zeit überschritten.")
    assert load_game(save_game(over)) == over
    assert loads(dumps(over.result), nostra.Result) == over.result
    with pytest.raises(IllegalMoveError, match="is over"):
        over.forfeit(A, step=0)


def walked(state, move, chance=1):
    """Each verdict after the move, when all who are asked pass."""
    for event in nostra.events_of(state, move, None):
        if isinstance(event, RoundEnded):
            return Counter({event: chance})
    state = nostra.apply(state, move)
    onward = nostra.chance_outcomes(state) or [(nostra.Pass(), 1)]
    return sum((walked(state, each, chance * p) for each, p in onward), Counter())


@given(testing.games(finished=True))
def test_a_forecast_has_the_odds_of_walking_the_chance_moves(game):
    for state in [state for state in states_of(game) if state.phase is Phase.SPECIAL][-3:]:
        me, other = state.to_act, state.to_act.other
        view = nostra.view_of(state, me)
        if view.seats[other].special != state.seats[other].special:
            continue
        for action in view.legal_actions:
            odds = nostra.forecast(view, action)
            assert dict(odds) == walked(state, action)
            assert len(odds) == len(dict(odds))
        for viewer in VIEWERS:
            assert dict(nostra.forecast(nostra.view_of(state, viewer))) == walked(
                state, nostra.Pass()
            )


@given(testing.games(finished=True))
def test_the_opponent_may_answer_just_if_the_rules_let_them_use_a_special_too(game):
    for state in states_of(game):
        if state.phase is Phase.SPECIAL:
            view, other = nostra.view_of(state, state.to_act), state.to_act.other
            has_chosen_in_secret = state.rules.special_window == "sealed" and other is state.leader
            could_have_played = has_chosen_in_secret and view.seats[other].special_count > 0
            for action in view.legal_actions:
                is_asked = nostra.apply(state, action).phase is Phase.SPECIAL
                assert nostra.opponent_may_answer(view, action) == (is_asked or could_have_played)


def test_only_a_legal_choice_in_the_window_can_be_answered():
    window = after(puzzle(("plus", "swap")), "N1:older K1:older")
    with pytest.raises(IllegalMoveError, match="not_your_turn"):
        nostra.opponent_may_answer(nostra.view_of(window, B), nostra.Pass())
    with pytest.raises(InvalidValueError, match="phase special, not lead"):
        nostra.opponent_may_answer(nostra.view_of(puzzle(), A), nostra.Pass())


def test_a_forecast_leaves_out_a_sealed_choice_and_refuses_what_cannot_be():
    shown = after(puzzle(("plus", "swap"), rules={"special_window": "sealed"}), "N1:older K1:older")
    sealed, passed = (nostra.view_of(after(shown, choice), B) for choice in ("plus", "pass"))
    assert nostra.forecast(sealed) == nostra.forecast(passed)
    assert len(nostra.forecast(nostra.view_of(after(shown, "plus"), A))) == 6
    with pytest.raises(IllegalMoveError, match="special_not_held"):
        nostra.forecast(sealed, nostra.PlaySpecial("plus"))
    with pytest.raises(InvalidValueError, match="phase special, not lead"):
        nostra.forecast(nostra.view_of(puzzle(), A))
