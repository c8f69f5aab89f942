"""`apply` and the queries around it."""

import pickle
from fractions import Fraction
from random import Random

import attrs
import pytest
from hypothesis import given

import nostra
from nostra import Card, EndReason, IllegalMoveError, Phase, Reason, Rules, testing

from ..support import ALL_MOVES, VIEWERS, A, B, after, moves, moves_at, puzzle, tokens

SEALED = {"special_window": "sealed"}
SHARED_FIELDS = {field.name for field in attrs.fields(nostra.View)} & set(dir(nostra.State)) - {
    "seats"
}


def fault(function, *arguments):
    try:
        function(*arguments)
    except IllegalMoveError as error:
        return error.reason
    return None


def told(state, played):
    """The kinds of event that a spectator sees on the last of the moves, with their players."""
    *earlier, last = played.split()
    events = nostra.events_of(after(state, " ".join(earlier)), nostra.parse_move(last), None)
    return " ".join(f"{type(event).__name__}{getattr(event, 'player', '')}" for event in events)


@given(testing.states())
def test_apply_changes_nothing_it_is_given_and_takes_just_the_listed_moves(state):
    before = pickle.dumps(state)
    taken = [move for move in ALL_MOVES if fault(nostra.apply, state, move) is None]
    assert pickle.dumps(state) == before
    forfeits = moves("forfeit:A timeout:A forfeit:B timeout:B")
    assert taken == ([] if state.is_over else [*moves_at(state), *forfeits])


@given(testing.games())
def test_legal_actions_why_illegal_play_and_apply_agree(game):
    for player in A, B:
        view = game.view(player)
        for move in ALL_MOVES:
            reason = nostra.why_illegal(view, move)
            assert reason is fault(game.play, player, move)
            assert (reason is None) == (move in view.legal_actions)
            if player is game.to_act and not isinstance(move, nostra.Forfeit):
                assert reason is fault(nostra.apply, game.state, move)
    for_spectator = Reason.GAME_OVER if game.is_over else Reason.NOT_YOUR_TURN
    assert nostra.why_illegal(game.view(None), nostra.Pass()) is for_spectator


@given(testing.states())
def test_every_query_works_in_every_phase(state):
    assert repr(state).startswith(f"<State round {state.round}, {state.phase}")
    assert (state.result is not None) == state.is_over
    assert (state.drawer is not None) == (state.phase in {"deal", "draw", "draw_special"})
    assert bool(nostra.legal_actions(state)) == (state.phase in {"lead", "follow", "special"})
    for viewer in VIEWERS:
        view = nostra.view_of(state, viewer)
        for name in SHARED_FIELDS:
            assert getattr(view, name) == getattr(state, name)
        assert hash(view) == hash(pickle.loads(pickle.dumps(view)))
    if outcomes := dict(nostra.chance_outcomes(state)):
        assert nostra.sample_chance(state, Random(0)) in outcomes
    else:
        reason = Reason.GAME_OVER if state.is_over else Reason.WRONG_PHASE
        assert fault(nostra.sample_chance, state, Random(0)) is reason


@pytest.mark.parametrize(
    ("played", "reason", "message"),
    [
        ("N3:older", "card_not_in_hand", "N3 is not in A's hand"),
        ("pass", "wrong_phase", "pass cannot be played in phase lead"),
        ("N1:older K1:older swap", "special_not_held", "A holds no swap"),
        (
            "N1:older K1:older plus draw:N3",
            "wrong_phase",
            "draw:N3 cannot be played in phase age_roll",
        ),
        ("N1:older K1:older plus roll:4", "impossible_chance", "roll:4 cannot come up here"),
        ("forfeit:A forfeit:B", "game_over", "the game is over"),
    ],
)
def test_an_illegal_move_names_its_cause(played, reason, message):
    with pytest.raises(IllegalMoveError) as caught:
        after(puzzle(("plus", ""), rules={"die_faces": 3}), played)
    assert caught.value.reason == reason
    assert str(caught.value) == message


def test_s1_s2_s3_s4_set_up_deals_draws_and_rolls_off():
    state = nostra.initial_state(Rules(brothers=2, hand_size=1, die_faces=3))
    assert state.drawer == A
    assert tokens(state.undealt) == "N1 K1 N2 K2"
    assert len(state.special_pile) == 6
    assert told(state, "deal:K2 deal:N1") == "Dealt"
    state = after(state, "deal:K2 deal:N1")
    assert [tokens(seat.draw_pile) for seat in state.seats] == ["N1 K2", "K1 N2"]
    assert state.drawer == A
    assert after(state, "draw:N1").drawer == B
    state = after(state, "draw:N1 draw:N2")
    assert state.phase == Phase.OPENING_ROLL
    assert state.leader is None
    assert nostra.events_of(state, nostra.RollOff(1, 3), None) == (
        nostra.RolledOff(Phase.OPENING_ROLL, (1, 3), B),
        nostra.RoundStarted(1, B),
    )


def test_m3_a_roll_off_is_any_unequal_pair():
    state = after(puzzle(("plus", "swap"), rules={"die_faces": 3}), "N1:older K1:older plus swap")
    pairs = moves("rolloff:1-2 rolloff:1-3 rolloff:2-1 rolloff:2-3 rolloff:3-1 rolloff:3-2")
    assert nostra.chance_outcomes(state) == tuple((pair, Fraction(1, 6)) for pair in pairs)


def test_m2_two_copies_of_a_special_are_two_tickets():
    state, rng = after(puzzle(special_discard="minus swap swap"), "N1:older K1:older"), Random(0)
    plus, minus = moves("draw:plus draw:minus")
    assert nostra.chance_outcomes(state) == ((plus, Fraction(2, 3)), (minus, Fraction(1, 3)))
    assert 550 < [nostra.sample_chance(state, rng) for _ in range(900)].count(plus) < 650


@pytest.mark.parametrize(
    ("rules", "answers", "events"),
    [
        ({}, "", "CardPlayedB Revealed"),
        ({}, "pass", "PassedA"),
        ({}, "pass swap", "SpecialPlayedB"),
        ({}, "pass swap pass", "PassedA SwappedB RoundEnded"),
        ({}, "plus swap rolloff:1-2", "RolledOff SpecialReturnedA SwappedB RoundEnded"),
        ({}, "plus swap rolloff:2-1", "RolledOff SpecialReturnedB"),
        ({}, "plus pass roll:1", "AgeChangedA RoundEnded"),
        ({"max_rounds": 1}, "pass pass", "PassedB RoundEnded GameEnded"),
        (SEALED, "plus", ""),
        (SEALED, "plus pass", "SpecialPlayedA PassedB"),
        (SEALED, "pass swap", "PassedA SpecialPlayedB SwappedB RoundEnded"),
    ],
)
def test_r3_r4_r5_the_window_tells_what_happens_in_order(rules, answers, events):
    assert told(puzzle(("plus", "swap"), rules=rules), f"N1:older K1:older {answers}") == events


def test_r4_a_sealed_window_tells_the_leader_first_and_only_those_who_were_asked():
    both, one = (puzzle((held, "swap"), leader=B, rules=SEALED) for held in ("plus", ""))
    assert told(both, "K1:older N1:older pass pass") == "PassedB PassedA RoundEnded"
    assert told(one, "K1:older N1:older pass") == "PassedB RoundEnded"


def test_the_verdict_event_tells_the_round_as_compared():
    state = after(puzzle(("", "minus"), round=4), "K2:older K3:younger minus")
    k2, k3 = Card.parse("K2"), Card.parse("K3")
    assert nostra.events_of(state, nostra.Roll(5), None) == (
        nostra.AgeChanged(B, "minus", 5, -2),
        nostra.RoundEnded(
            4,
            "both_right",
            None,
            (k2, k3),
            ("older", "younger"),
            (2, -2),
            A,
            ((k2,), (k3,)),
            ((), ()),
            (2, 3),
        ),
    )


@pytest.mark.parametrize("rules", [{}, SEALED])
@pytest.mark.parametrize(
    "played", ["", "N1:older", "N1:older K1:older plus", "N1:older K1:older plus swap"]
)
def test_e4_a_forfeit_puts_the_table_back_in_hand(rules, played):
    start = puzzle(("plus", "swap"), rules=rules)
    state = after(start, f"{played} forfeit:B")
    assert state.seats == start.seats
    assert state.result == nostra.Result(A, (0, 0), EndReason.FORFEIT)
    assert state.to_act is None
    assert told(start, f"{played} forfeit:B") == "GameEnded"


def test_e4_a_forfeit_loses_a_clinched_game_and_draws_nothing_more():
    state = after(puzzle(), "K2:older K3:older draw:plus draw:N3 draw:N2 N2:older N1:older pass")
    assert state.clinched == B
    assert state.drawer == A
    state = after(state, "forfeit:B")
    assert state.result.winner == A
    assert state.drawer is None
    assert state.seats[A].specials == ("plus",)


def test_several_endings_at_once_give_the_first_reason():
    def reason(state, played):
        return after(state, played).result.reason

    rules = {"end_at_majority": True, "max_rounds": 1}
    last = puzzle(hands=("N3", "K3"), draw_piles=("", ""), won=("N1 K1", "N2 K2"), rules=rules)
    assert reason(last, "N3:older K3:older") is EndReason.LAST_CARD
    early = puzzle(hands=("N1 N3", "K1 K3"), draw_piles=("", ""), won=("", "N2 K2"), rules=rules)
    assert reason(early, "N3:older K3:older") is EndReason.MAJORITY
    assert reason(early, "N1:older K1:older") is EndReason.ROUND_LIMIT


def test_two_ways_to_one_position_give_equal_states():
    one, other = (
        after(nostra.initial_state(), way) for way in ("deal:N1 deal:K9", "deal:K9 deal:N1")
    )
    assert len({one, other, after(one, "deal:N2")}) == 2
    start = puzzle(("plus", "swap"))
    assert after(start, "N1:older K1:older plus swap") == after(
        start, "N1:older K1:older pass swap plus"
    )


def test_it_is_not_a_spectators_turn_while_chance_moves():
    view = nostra.view_of(nostra.initial_state(), None)
    assert nostra.why_illegal(view, nostra.Pass()) is nostra.Reason.NOT_YOUR_TURN
