"""Two bots play a match, and a bot that fails loses only that game."""

import _thread
import pickle
import re
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import fmean

import pytest

import nostra
from nostra import EndReason, Game, IllegalMoveError, InvalidValueError, Pass, Rules
from nostra.bots import Failure, Program, _match, heuristic_bot, match, play_game, random_bot
from nostra.bots._match import interval_of
from nostra.json import to_data

from ..support import POSIX, A, B, always_wrong, calls_noted_in, entrant, have_ended

SHORT = Rules(brothers=2)


def passes(view, rng):
    return Pass()


def raises_as_b(view, rng):
    if view.viewer is B:
        raise KeyError("\x1b" + "x" * 5000)
    return random_bot(view, rng)


def test_each_deal_is_played_from_both_seats():
    def first(view, rng):
        return view.legal_actions[0]

    def last(view, rng):
        return view.legal_actions[-1]

    games = match((first, last), deals=3, seed=7).games
    assert len({game.seed for game in games}) == 3
    assert list(games) == [
        play_game(bots, seed=game.seed)
        for game in games[::2]
        for bots in [(first, last), (last, first)]
    ]


def test_a_bot_that_plays_against_itself_repeats_no_game():
    games = match((random_bot, random_bot), deals=3, seed=7).games
    assert len({game.moves for game in games}) == 6


def test_the_score_is_the_first_bots_share_with_a_draw_as_half():
    outcome = match((heuristic_bot, random_bot), deals=30, seed=7, rules=SHORT)
    shares = [
        {seat: 1, None: 0.5, seat.other: 0}[game.result.winner]
        for seat, game in zip([A, B] * 30, outcome.games, strict=True)
    ]
    assert set(shares) == {0, 0.5, 1}
    assert 0.5 < outcome.score == pytest.approx(fmean(shares))
    assert outcome.interval[0] < outcome.score < outcome.interval[1]
    assert pickle.loads(pickle.dumps(outcome)) == outcome


def test_matches_share_no_deal_unless_they_have_the_same_seed():
    matches = [match([random_bot] * 2, deals=2, seed=seed) for seed in (None, None, 0, 1)]
    seeds = sorted({game.seed for each in matches for game in each.games})
    assert len(seeds) == 8
    assert min(b - a for a, b in zip([0, *seeds], seeds, strict=False)) > 2**64
    assert match([random_bot] * 2, deals=2, seed=0) == matches[2]


def test_rules_without_a_round_limit_get_one():
    games = match((always_wrong, always_wrong), deals=1, rules=Rules(brothers=1)).games
    assert [game.state.round for game in games] == [200, 200]


@pytest.mark.parametrize(
    "executor",
    [lambda: ThreadPoolExecutor(3), lambda: ProcessPoolExecutor(2, get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_an_executor_changes_neither_the_result_nor_the_order(executor, monkeypatch):
    monkeypatch.setattr(_match, "_DEALS_AHEAD", 4)
    bots, seen = (raises_as_b, Program(entrant("plays"))), []
    with executor() as pool:
        outcome = match(
            bots, deals=6, seed=7, rules=SHORT, executor=pool, on_game=lambda *a: seen.append(a)
        )
    assert outcome == match(bots, deals=6, seed=7, rules=SHORT)
    assert [game for game, _ in seen] == list(outcome.games)
    assert [failure for _, failure in seen[0::2]] == [None] * 6
    assert [failure for _, failure in seen[1::2]] == list(outcome.failures)


def test_a_game_is_reported_only_once_both_games_of_its_deal_are_over():
    log = []

    def noting(view, rng):
        log.append("move")
        return random_bot(view, rng)

    match((noting, random_bot), deals=1, on_game=lambda *_: log.append("game"))
    assert log[-3:] == ["move", "game", "game"]


def test_a_match_that_is_stopped_drops_its_waiting_deals():
    played, stopped = [], threading.Event()

    def noting(view, rng):
        played.append(view)
        if len(played) > 2:
            assert stopped.wait(60)
        return Pass()

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(ZeroDivisionError):
            match([noting] * 2, deals=10**9, executor=pool, on_game=lambda *_: 1 / 0)
        stopped.set()
    assert len(played) <= 4


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (passes, "player [AB] chose an illegal action: pass cannot be played"),
        (lambda view, rng: None, "TypeError.*not None"),
        (lambda view, rng: nostra.Forfeit(view.viewer.other), "illegal action"),
        (lambda view, rng: 1 / 0, "ZeroDivisionError"),
    ],
    ids=["illegal", "no action", "the other's forfeit", "raises"],
)
@pytest.mark.parametrize("index", [0, 1])
def test_a_bot_that_fails_forfeits_each_such_game(bot, cause, index):
    outcome = match((random_bot, bot) if index else (bot, random_bot), deals=2, seed=7)
    assert outcome.score == index
    assert {game.result.reason for game in outcome.games} == {EndReason.FORFEIT}
    assert [(each.game, each.bot) for each in outcome.failures] == [(n, index) for n in range(4)]
    assert all(re.search(cause, each.cause) for each in outcome.failures)


def test_a_cause_is_one_short_line():
    (failure,) = match((raises_as_b, random_bot), deals=1).failures
    assert failure == Failure(1, 0, failure.cause)
    assert (len(failure.cause), failure.cause.isprintable()) == (1000, True)


def test_ctrl_c_in_a_bot_is_no_forfeit():
    with pytest.raises(KeyboardInterrupt):
        match((lambda *_: signal.raise_signal(signal.SIGINT), random_bot), deals=1)


# `interrupt_main` marks a signal as pending, but wakes nobody. So does a real signal that arrives
# just before a wait begins.
def test_a_pending_signal_ends_the_wait_for_an_executor():
    has_stopped, was_in_time = threading.Event(), []

    def slow_bot(view, rng):
        if not was_in_time:
            time.sleep(0.2)
            _thread.interrupt_main()
            was_in_time.append(has_stopped.wait(60))
        return random_bot(view, rng)

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            match((slow_bot, random_bot), deals=1, executor=pool)
        has_stopped.set()
    assert was_in_time == [True]


def test_a_pending_signal_ends_the_wait_for_a_program(tmp_path):
    def interrupt_after_the_call():
        while not (tmp_path / "calls").exists():
            time.sleep(0.01)
        _thread.interrupt_main()

    threading.Thread(target=interrupt_after_the_call, daemon=True).start()
    program, deadline = Program(entrant("hangs", tmp_path / "calls"), seconds=60), time.time() + 60
    with pytest.raises(KeyboardInterrupt):
        match((program, random_bot), deals=1)
    assert time.time() < deadline


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"deals": 0}, InvalidValueError, "deals must be 1 or more"),
        ({"seed": -1}, InvalidValueError, "seed"),
        ({"bots": [random_bot]}, InvalidValueError, "pair"),
        ({"bots": ["easy", "hard"]}, TypeError, "each bot"),
        ({"rules": None}, TypeError, "rules"),
        ({"executor": 4}, TypeError, "executor"),
        ({"on_game": []}, TypeError, "on_game"),
    ],
)
def test_a_bad_argument_is_an_error_and_no_forfeit(arguments, error, words):
    with pytest.raises(error, match=words):
        match(**{"bots": [random_bot] * 2, "deals": 1} | arguments)


@pytest.mark.parametrize("player", [A, B])
def test_play_game_names_the_player_whose_action_is_illegal(player):
    with pytest.raises(IllegalMoveError, match=f"^player {player} chose") as caught:
        play_game((passes, random_bot) if player is A else (random_bot, passes))
    assert caught.value.reason is nostra.Reason.WRONG_PHASE


def test_play_game_raises_a_bots_own_error_with_a_note():
    with pytest.raises(KeyError) as caught:
        play_game((raises_as_b, raises_as_b))
    assert "player B" in caught.value.__notes__[0]


def test_the_interval_is_wilsons_if_both_games_of_each_deal_end_alike():
    assert interval_of([1.0] * 810 + [0.0] * 190) == pytest.approx((0.7845, 0.8331), abs=1e-4)
    assert interval_of([1.0] * 20) == (pytest.approx(0.8389, abs=1e-4), 1)
    assert interval_of([0.0] * 20) == (0, pytest.approx(0.1611, abs=1e-4))


@pytest.mark.parametrize("deals", [1, 2, 5, 20, 100])
@pytest.mark.parametrize("weights", [(1, 2, 1), (1, 18, 1), (0, 49, 1), (1, 5, 60)], ids=str)
def test_the_interval_usually_holds_the_true_score(weights, deals):
    rng, truth = Random(0), fmean([0, 0.5, 1], weights)
    intervals = [interval_of(rng.choices([0, 0.5, 1], weights, k=deals)) for _ in range(400)]
    assert fmean(low <= truth <= high for low, high in intervals) >= (0.93 if deals > 1 else 0.88)


# The remaining tests are about bots that are programs.


def test_a_program_gets_only_its_views_and_seeds_in_one_process_for_each_seat(tmp_path):
    program = Program(entrant("plays", tmp_path / "calls"))
    outcome = match((program, program), deals=1, seed=7, rules=SHORT)
    calls = calls_noted_in(tmp_path / "calls")
    views = [
        to_data(game.at(step).view(player))
        for game in outcome.games
        for step, (player, _) in enumerate(game.actions)
    ]
    assert outcome.failures == ()
    assert [call["params"]["view"] for call in calls] == views
    assert {(*call, *call["params"]) for call in calls} == {
        ("pid", "jsonrpc", "id", "method", "params", "view", "seed")
    }
    assert {(call["method"], type(call["params"]["seed"])) for call in calls} == {("act", str)}
    assert len({call["params"]["seed"] for call in calls}) == len(calls)
    assert len({call["pid"] for call in calls}) == 4


@pytest.mark.parametrize(
    ("habit", "cause"),
    [
        ("crashes", "The program ended with status 1, and gave no answer."),
        ("floods", "xxx..., which is not a JSON object"),
        ("floods_with_lines", 'instead of {"jsonrpc": "2.0", "id": 2,'),
        ("chats", r'The program printed "Thinking \u001b[2J..."'),
        ("answers_with_an_error", '"No idea"'),
        ("talks_nonsense", "not 'castle'"),
        ("resigns_for_its_opponent", "expected a player's action"),
        ("cheats", "chose an illegal action: swap"),
    ],
)
def test_a_program_that_misbehaves_forfeits_and_leaves_no_thread(habit, cause):
    threads = set(threading.enumerate())
    outcome = match((Program(entrant(habit)), random_bot), deals=1, seed=7)
    assert [cause in failure.cause for failure in outcome.failures] == [True, True]
    assert [game.result.timed_out for game in outcome.games] == [False, False]
    assert outcome.score == 0
    assert set(threading.enumerate()) <= threads


def test_a_program_that_hangs_loses_on_time():
    outcome = match((random_bot, Program(entrant("hangs"), seconds=0.2)), deals=1)
    assert [(game.result.winner, game.result.timed_out) for game in outcome.games] == [
        (A, True),
        (B, True),
    ]
    assert "no answer within 0.2 s" in outcome.failures[0].cause


def test_a_program_that_answers_without_reading_cannot_block_the_match():
    bots = Program(entrant("stops_reading"), seconds=2), always_wrong
    with pytest.raises(nostra.NostraError, match="no answer within 2 s"):
        play_game(bots, rules=Rules(brothers=1, max_rounds=5000))


@POSIX
def test_a_program_and_its_children_end_with_their_game(tmp_path):
    handlers = list(map(signal.getsignal, signal.valid_signals()))
    ended = []

    def check(*_):
        calls = calls_noted_in(tmp_path / "calls")
        ended.append(have_ended({call[key] for call in calls for key in ("pid", "child")}))
        assert list(map(signal.getsignal, signal.valid_signals())) == handlers

    program = Program(entrant("has_a_child", tmp_path / "calls"))
    match((program, random_bot), deals=2, rules=Rules(brothers=1, max_rounds=1), on_game=check)
    assert ended == [True] * 4


def test_only_the_start_of_a_programs_errors_is_shown(capfd):
    play_game((Program(entrant("floods_its_errors")), random_bot), rules=SHORT, seed=7)
    shown = capfd.readouterr().err
    assert shown.startswith("noise\nnoise\n")
    assert len(shown) <= 10_001


def test_a_programs_errors_cannot_control_the_terminal(capfd):
    match((Program(entrant("crashes")), random_bot), deals=1)
    assert capfd.readouterr().err == "Out of \ufffd[2Jideas\n" * 2


def test_a_program_may_write_a_byte_order_mark_and_crlf():
    assert play_game((Program(entrant("writes_as_windows_does")), random_bot), rules=SHORT).is_over


def test_a_program_can_be_called_like_any_bot():
    view = Game.new(seed=7).view(A)
    assert Program(entrant("plays"))(view, Random(0)) in view.legal_actions
    with pytest.raises(IllegalMoveError, match="the player who is to act"):
        Program(entrant("plays"))(Game.new(seed=7).view(B), Random(0))


def test_a_command_that_cannot_start_is_an_error_and_no_forfeit():
    threads = set(threading.enumerate())
    with pytest.raises(OSError, match='Cannot start "no-such-bot": '):
        match((Program(entrant("plays")), Program("no-such-bot --flag")), deals=1)
    assert set(threading.enumerate()) <= threads


def test_a_command_is_a_string_or_a_list_of_words(tmp_path):
    assert Program("node 'my bot.mjs'") == Program(["node", "my bot.mjs"], seconds=10)
    assert Program([sys.executable, tmp_path]).command == (sys.executable, str(tmp_path))
    assert Program(tmp_path / "my bot").command == (str(tmp_path / "my bot"),)


@pytest.mark.parametrize(
    ("command", "error"),
    [
        (" ", InvalidValueError),
        ("node 'bot", nostra.ParseError),
        (None, TypeError),
        (["node", 7], TypeError),
    ],
)
def test_an_impossible_program_is_refused(command, error):
    with pytest.raises(error):
        Program(command)
