"""`Game`: seeds, turns, history, and games of any length."""

import copy
import itertools
import pickle
import re
import sys
from enum import Enum
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.pretty import pretty_repr
from rich.traceback import Traceback

import nostra
from nostra import Game, IllegalMoveError, Reason, Rules, testing
from nostra._game.history import NO_HISTORY
from nostra.bots import play_game, random_bot

from ..support import VIEWERS, A, B, after, moves, moves_at, puzzle, python, stalled, states_of

GAME = Game.new(seed=7)
LEAD = GAME.view(A).legal_actions[0]


@pytest.mark.parametrize(
    ("game", "player", "move", "step", "reason", "message"),
    [
        (GAME.forfeit(A), B, LEAD, 5, Reason.GAME_OVER, "the game is over"),
        (GAME, B, LEAD, 1, Reason.STALE, "N1:older was meant for another step of the game"),
        (
            GAME.play(A, LEAD),
            A,
            LEAD,
            0,
            Reason.STALE,
            "N1:older was meant for another step of the game",
        ),
        (GAME, B, nostra.Pass(), 0, Reason.NOT_YOUR_TURN, "it is A's turn"),
        (
            GAME,
            A,
            nostra.Forfeit(B),
            0,
            Reason.WRONG_PHASE,
            "forfeit:B is not an action: call Game.forfeit",
        ),
        (GAME, A, nostra.Roll(1), 0, Reason.WRONG_PHASE, "roll:1 cannot be played in phase lead"),
    ],
)
def test_play_gives_the_first_reason_that_fits(game, player, move, step, reason, message):
    with pytest.raises(IllegalMoveError) as caught:
        game.play(player, move, step=step)
    assert caught.value.reason == reason
    assert str(caught.value) == message


def test_a_step_of_none_is_refused_and_only_leaving_it_out_skips_the_check():
    with pytest.raises(TypeError, match="step must be an integer, not None"):
        GAME.play(A, LEAD, step=None)
    with pytest.raises(TypeError, match="step must be an integer, not None"):
        GAME.forfeit(A, step=None)
    assert GAME.play(A, LEAD).step == 1


def test_since_past_the_end_of_the_log_is_refused():
    told = len(GAME.events(A))
    with pytest.raises(nostra.InvalidValueError, match=f"since must be from 0 to {told}"):
        GAME.events(A, since=told + 1)
    with pytest.raises(nostra.InvalidValueError, match=f"since must be from 0 to {told}"):
        GAME.open_events(since=told + 1)


def test_replay_says_which_move_is_illegal():
    with pytest.raises(IllegalMoveError, match=r"^moves\[1\]: N2 is not in B's hand$") as caught:
        Game.replay(moves("N1:older N2:older"), start=puzzle())
    assert caught.value.reason is Reason.CARD_NOT_IN_HAND


def test_replay_lets_the_seed_settle_the_chance_that_is_due():
    assert Game.replay(iter(GAME.moves[:5]), seed=7) == GAME


def test_the_default_seed_is_large_and_new_each_time():
    seeds = {Game.new().seed for _ in range(40)}
    assert len(seeds) == 40
    assert max(seeds).bit_length() == 128
    assert Game.new(seed=2**256 - 1).seed == 2**256 - 1


def test_a_start_position_brings_its_rules_and_opens_the_log():
    start = puzzle(round=5, leader=B)
    game = Game.new(start=start, rules=start.rules)
    assert game.start == start
    assert game.state == start
    assert game.rules == start.rules
    assert game.moves == ()
    assert game.events(None) == (nostra.RoundStarted(5, B),)
    assert GAME.start is None


def test_a_start_that_could_not_be_saved_is_refused():
    beyond = after(puzzle(round=10**15), "N1:older K1:younger draw:N1 draw:K1")
    with pytest.raises(nostra.InvalidValueError, match="round of start"):
        Game.new(start=beyond)


def test_games_differ_by_seed_start_and_moves():
    one, other = (moves(way) for way in ("deal:N1 deal:K9", "deal:K9 deal:N1"))
    assert Game.replay(one, seed=1).state == Game.replay(other, seed=1).state
    assert Game.replay(one, seed=1) != Game.replay(other, seed=1)
    assert Game.replay(GAME.moves, seed=8) != GAME != GAME.state
    assert Game.new(seed=1, start=puzzle()) != Game.new(seed=1, start=puzzle(round=2))


@given(testing.games(), st.sampled_from(VIEWERS))
def test_the_log_is_the_events_of_the_moves_from_any_point(game, viewer):
    states = states_of(game)
    log = [nostra.RoundStarted(game.start.round, game.start.leader)] if game.start else []
    for state, move in zip(states, game.moves, strict=False):
        log += nostra.events_of(state, move, viewer)
    for since in range(len(log) + 1):
        assert game.events(viewer, since=since) == tuple(log[since:])
    assert game.state == states[-1]
    assert game.result == states[-1].result
    assert game.step == sum(isinstance(move, nostra.Action) for move in game.moves)


@given(testing.games())
def test_a_copy_or_pickle_plays_on_the_same(game):
    clones = [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    while True:
        assert {(clone, clone.step, clone.events(A)) for clone in clones} == {
            (game, game.step, game.events(A))
        }
        if game.is_over:
            break
        action = game.view(game.to_act).legal_actions[0]
        game, *clones = (each.play(each.to_act, action) for each in (game, *clones))


def test_another_process_plays_the_same_game_and_finds_a_pickle_in_a_set(tmp_path):
    game = play_game([random_bot] * 2, seed=7)
    assert len({game, game.state, game.view(A)}) == 3
    (tmp_path / "game").write_bytes(pickle.dumps([game, game.state, game.view(A)]))
    program = """if True:
        import pickle
        from nostra.bots import play_game, random_bot
        game = play_game([random_bot] * 2, seed=7)
        print({game, game.state, game.view(0)} == set(pickle.load(open("game", "rb"))))"""
    for hash_seed in "1", "2":
        assert (
            python("-c", program, env={"PYTHONHASHSEED": hash_seed}, cwd=tmp_path).stdout
            == "True\n"
        )


def lines_run(function):
    """A measure of cost that no busy machine can disturb."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        function()
    finally:
        sys.settrace(previous)
    return count


@pytest.mark.no_cover
@pytest.mark.slow
def test_a_stall_of_100000_rounds_stays_quick_and_compares_copies_pickles_and_frees():
    def cost(game):
        told = len(game.events(A))
        return lines_run(lambda: hash(game.play(A, actions[0]).events(A, since=told)) + hash(game))

    rules, actions = Rules(brothers=1), moves("N1:older K1:younger")
    game = Game.replay(stalled(2), seed=0, rules=rules)
    early = cost(game)
    while game.state.round <= 100_000:
        for player in A, B, B, A:
            game = game.play(player, actions[player])
    assert cost(game) == early
    clone = pickle.loads(pickle.dumps(game))
    assert clone == copy.deepcopy(game)
    assert hash(clone) == hash(game)
    del game, clone


def test_replay_stops_at_the_first_bad_move_of_an_endless_iterable():
    with pytest.raises(TypeError, match=r"moves\[0\] must be a move"):
        Game.replay(range(10**12))
    with pytest.raises(IllegalMoveError, match=r"moves\[1\]"):
        Game.replay(itertools.repeat(nostra.parse_move("deal:N1")))


def test_rich_shows_what_repr_shows():
    game = Game.new(seed=123456789)
    for secret in game, game.state:
        assert pretty_repr([secret]) == repr([secret])
    with pytest.raises(IllegalMoveError) as caught:
        game.play(game.to_act, nostra.Pass())
    frames = Traceback.extract(caught.type, caught.value, caught.tb, show_locals=True).stacks[0]
    shown = " ".join(str(node) for frame in frames.frames for node in frame.locals.values())
    assert "<Game step 0" in shown
    assert not re.search(r"123456789|[NK][0-9]|hands", shown)


def parts_of(value):
    yield value
    if attrs.has(type(value)):
        value = tuple(getattr(value, f.name) for f in attrs.fields(type(value)) if f.name[0] != "_")
    for part in value if isinstance(value, tuple) else ():
        yield from parts_of(part)


@given(testing.games(finished=True))
def test_nothing_that_two_holders_share_can_be_written_to(game):
    for part in parts_of((game, game.state, game.state.seats, game.view(A), game.events(A))):
        if not isinstance(part, Enum):
            assert not hasattr(part, "__dict__"), part
            with pytest.raises(AttributeError):
                part.round = 0


@given(testing.states(), st.integers(0, 99))
def test_advance_is_apply_and_then_all_the_chance_that_is_due(state, seed):
    for move in [None, *moves_at(state)[:2]]:
        rng, slow = Random(seed), nostra.apply(state, move) if move else state
        while nostra.chance_outcomes(slow):
            slow = nostra.apply(slow, nostra.sample_chance(slow, rng))
        assert nostra.advance(state, move, Random(seed)) == slow


def test_advance_checks_its_arguments():
    state = nostra.initial_state()
    with pytest.raises(IllegalMoveError, match="in phase deal"):
        nostra.advance(state, nostra.Pass(), Random())
    with pytest.raises(TypeError, match="rng must be"):
        nostra.advance(state, None, 7)
    with pytest.raises(TypeError, match="state must be"):
        nostra.advance(None, None, Random())


def test_a_long_history_is_pickled_without_recursion():
    history = NO_HISTORY
    for move in stalled(1000):
        history = history.extended([move], [nostra.Dealt()])
    again = pickle.loads(pickle.dumps(history))
    assert again.all_moves() == tuple(stalled(1000))
    assert again.events_since(0) == history.events_since(0)


def test_a_copy_of_a_history_shares_its_links():
    history = NO_HISTORY.extended(stalled(0), [])
    assert copy.deepcopy(history) is history
