"""A batch plays the core's game."""

import copy
import os
import pickle
import shutil
from collections import Counter

import attrs
import numpy as np
import pytest

pytest.importorskip("numba", reason='needs pip install ".[batch]"')

from hypothesis import given, settings
from hypothesis import strategies as st

import nostra
from nostra import IllegalMoveError, InvalidValueError, Rules, testing
from nostra.batch import Batch, _threads
from nostra.bots import play_game, random_bot

from ..support import POSIX, ROOT, puzzle, python, states_of
from . import tie

SMALL = Rules(brothers=7, hand_size=2, die_faces=4)


@settings(max_examples=settings().max_examples // 2)
@given(testing.rules(), st.integers(0, 99))
def test_every_step_is_one_that_the_core_can_make(rules, seed):
    assert tie.check_games(rules, size=4, steps=50, seed=seed)["follow"]


@pytest.mark.parametrize("window", ["open", "sealed"])
def test_every_step_is_the_cores_also_in_games_with_many_specials(window):
    rules = Rules(brothers=8, plus_cards=4, minus_cards=4, swap_cards=4, special_window=window)
    met = tie.check_games(rules, size=24, steps=60)
    assert min(met["special"], 10 * met["end"]) > 200


def turns_of_a_game(rules, seed):
    game = play_game([random_bot] * 2, seed=seed, rules=rules)
    return [state for state in states_of(game) if state.to_act is not None]


@settings(max_examples=settings().max_examples // 2)
@given(testing.rules(), st.integers(0, 99))
def test_from_any_turn_of_a_game_every_step_is_one_that_the_core_can_make(rules, seed):
    start = turns_of_a_game(rules, seed)[-60:]
    assert tie.check_games(start[0].rules, len(start) + 1, steps=3, seed=seed, start=start)


@pytest.mark.parametrize("window", ["open", "sealed"])
def test_a_start_may_lie_anywhere_among_many_specials(window):
    rules = Rules(plus_cards=4, minus_cards=4, swap_cards=4, special_window=window, max_rounds=200)
    start = [state for seed in range(12) for state in turns_of_a_game(rules, seed)]
    assert any(seat.special and seat.known_specials for state in start for seat in state.seats)
    met = tie.check_games(rules, len(start), steps=2, start=start)
    assert min(met["special"], 20 * met["end"]) > 200


@given(testing.states().filter(lambda state: state.to_act is not None))
def test_a_start_is_kept_as_play_game_would_keep_it(state):
    assert Batch(2, start=state).state(1) == play_game([random_bot] * 2, start=state).start


def test_a_row_that_begins_again_has_new_luck_also_in_a_copy():
    start = puzzle(rules={"max_rounds": 2})
    batch, second_rounds, ends = pickle.loads(pickle.dumps(Batch(1, start=start, seed=7))), set(), 0
    for _ in range(200):
        _, (done,) = batch.step(batch.random_actions())
        assert (batch.state(0) == start) == done
        ends += done
        second_rounds.add(batch.state(0))
    assert min(ends, len(second_rounds)) > 30


def test_a_missing_round_limit_counts_from_the_latest_start():
    batch = Batch(3, start=[puzzle(round=7), puzzle(round=500), puzzle()])
    assert batch.state(0).rules == attrs.evolve(puzzle().rules, max_rounds=699)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"start": [puzzle()] * 3}, InvalidValueError, "from 1 to 2 states, not 3"),
        ({"start": []}, InvalidValueError, "from 1 to 2 states, not 0"),
        (
            {"start": [puzzle(), nostra.initial_state()]},
            InvalidValueError,
            r"start\[1\]: no player",
        ),
        ({"start": [puzzle(), puzzle(rules={"die_faces": 4})]}, InvalidValueError, "rules differ"),
        ({"start": puzzle(), "rules": SMALL}, InvalidValueError, "leave out the rules"),
        ({"start": nostra.Game.new()}, TypeError, "start must be a State or a sequence"),
        ({"start": [nostra.Game.new()]}, TypeError, "each state of start"),
    ],
)
def test_an_impossible_start_is_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        Batch(2, **arguments)


def test_the_deal_and_the_first_leader_have_the_cores_odds():
    tie.check_deal()


def test_every_other_kind_of_chance_has_the_cores_odds():
    tie.check_odds_of_steps(SMALL)


def test_random_actions_are_uniform_and_change_no_card():
    asked, unasked = Batch(1, seed=7), Batch(1, seed=7)
    seen = Counter(int(asked.random_actions()[0]) for _ in range(3000))
    tie.assert_odds(seen, dict.fromkeys(np.flatnonzero(asked.masks()), 1 / 6))
    for _ in range(60):
        for batch in asked, unasked:
            batch.step(batch.masks().argmax(1))
    assert asked.state(0) == unasked.state(0) == pickle.loads(pickle.dumps(asked)).state(0)
    assert Batch(1).state(0) != Batch(1).state(0)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda a: a[:2], InvalidValueError, r"shape \(3,\), not \(2,\)"),
        (lambda a: a[:, None], InvalidValueError, r"not \(3, 1\)"),
        (lambda a: [1, [2], 3], InvalidValueError, "ragged"),
        (lambda a: a * 1.0, TypeError, "integers, not float64"),
        (lambda a: a > 0, TypeError, "integers, not bool"),
        (lambda a: None, TypeError, "integers, not object"),
        (lambda a: [*a[:2], -1], InvalidValueError, r"actions\[2\]: action must be from 0 to 51"),
        (lambda a: [*a[:2], a[2] + 64], InvalidValueError, r"actions\[2\]"),
        (lambda a: np.full(3, 2**63, np.uint64), InvalidValueError, r"actions\[0\]"),
        (lambda a: [*a[:2], 51], IllegalMoveError, r"actions\[2\]: pass cannot be played"),
    ],
)
def test_a_bad_step_moves_no_game(change, error, message):
    batch = Batch(3, seed=7)
    before = batch.observations()
    with pytest.raises(error, match=message):
        batch.step(change(batch.random_actions()))
    assert np.array_equal(batch.observations(), before)


def test_rules_without_a_round_limit_get_one():
    assert Batch(1).state(0).rules == Rules(max_rounds=200)
    assert Batch(1, rules=Rules(brothers=2)).state(0).rules == Rules(brothers=2, max_rounds=200)


def test_an_impossible_size_seed_or_index_is_refused():
    for call in lambda: Batch(0), lambda: Batch(1, seed=-1), lambda: Batch(2).state(2):
        with pytest.raises(nostra.InvalidValueError):
            call()


@pytest.mark.parametrize("sight", [Batch.observations, Batch.unseen])
def test_each_game_can_have_its_own_viewer(sight):
    batch = Batch(2, seed=7)
    assert np.array_equal(sight(batch, [1, 0]), [sight(batch, 1)[0], sight(batch, 0)[1]])
    assert np.array_equal(sight(batch), sight(batch, batch.to_act))


@pytest.mark.parametrize(
    ("player", "error", "message"),
    [
        (2, InvalidValueError, "player must be"),
        ([0, -1], InvalidValueError, "for each game"),
        ([0], InvalidValueError, r"shape \(2,\)"),
        (True, TypeError, "player must be"),
        ("A", TypeError, "player must be integers"),
    ],
)
def test_a_viewer_who_is_no_player_is_refused(player, error, message):
    with pytest.raises(error, match=message):
        Batch(2).observations(player)


COUNTING_THREADS = """
import threading
started, start = [], threading.Thread.start
threading.Thread.start = lambda thread: started.append(thread) or start(thread)
"""
A_LARGE_BATCH = """
def play():
    import hashlib
    from nostra.batch import Batch
    batch = Batch(30_001, seed=7)
    for _ in range(50):
        rewards, _ = batch.step(batch.random_actions())
    print(hashlib.sha256(batch.observations().tobytes() + rewards.tobytes()).hexdigest())
"""
THREE_THREADS = {"NUMBA_NUM_THREADS": "3"}


@pytest.fixture(scope="module")
def on_one_thread():
    """What `A_LARGE_BATCH` prints."""
    script = f"{COUNTING_THREADS}{A_LARGE_BATCH}play(); assert not started"
    run = python("-c", script, env={"NUMBA_NUM_THREADS": "1"})
    assert run.stderr == ""
    return run.stdout


def test_a_seed_gives_the_same_games_on_any_number_of_threads(on_one_thread):
    script = f"{COUNTING_THREADS}{A_LARGE_BATCH}play(); assert started"
    run = python("-c", script, env=THREE_THREADS)
    assert (run.stdout, run.stderr) == (on_one_thread, "")


def test_a_large_batch_works_in_a_thread_that_outlives_the_main_thread(on_one_thread):
    script = f"""{A_LARGE_BATCH}
import threading
threading.Thread(target=lambda: threading.main_thread().join() or play()).start()"""
    run = python("-c", script, env=THREE_THREADS)
    assert (run.stdout, run.stderr) == (on_one_thread, "")


def test_a_large_batch_works_where_no_thread_can_be_started(on_one_thread):
    script = f"""{A_LARGE_BATCH}
import threading
def refuse(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
play()"""
    assert python("-c", script, env=THREE_THREADS).stdout == on_one_thread


def test_an_error_in_another_thread_reaches_the_caller():
    def work(share):
        if share == "second":
            raise MemoryError(share)

    with pytest.raises(MemoryError, match="second"):
        _threads._in_threads(work, [("first",), ("second",)])


def test_a_large_batch_obeys_set_num_threads_and_runs_on_after_a_fork():
    script = f"""{COUNTING_THREADS}
import os, numba
from nostra.batch import Batch
numba.set_num_threads(1)
batch = Batch(30_001, seed=7)
print(len(started), flush=True)
numba.set_num_threads(2)
batch.masks()
if hasattr(os, "fork") and os.fork():
    os._exit(os.wait()[1])
batch.masks()
print(len(started))"""
    assert python("-c", script, env=THREE_THREADS).stdout == "0\n2\n"


@POSIX
def test_a_large_batch_leaves_the_process_as_it_was():
    script = """
import multiprocessing, os, threading, numba
from nostra.batch import Batch
batch = Batch(30_001)
batch.step(batch.random_actions())
print(threading.active_count(), flush=True)
multiprocessing.set_start_method("spawn")
if os.fork():
    os._exit(os.wait()[1])
@numba.njit(parallel=True)
def total(n):
    result = 0
    for i in numba.prange(n):
        result += i
    return result
print(total(100))"""
    run = python("-c", script, env=THREE_THREADS)
    assert (run.stdout, run.stderr) == ("1\n4950\n", "")


def test_without_the_compiler_it_plays_the_same_games():
    script = """
from nostra import Rules
from nostra.batch import Batch
for rules in Rules(), Rules(special_window="sealed", end_at_majority=True, brothers=5):
    batch = Batch(4, rules=rules, seed=7)
    for _ in range(100):
        print(*(array.tolist() for array in batch.step(batch.random_actions())))
        print(batch.observations().tolist(), batch.masks().tolist(), batch.state(0))"""
    compiled, plain = (
        python("-W", "error", "-c", script, env={"NUMBA_DISABLE_JIT": flag}) for flag in "01"
    )
    assert plain.stderr == ""
    assert plain.stdout == compiled.stdout


def test_an_unpickled_batch_owns_its_arrays():
    buffers = []
    data = pickle.dumps(batch := Batch(3, seed=7), 5, buffer_callback=buffers.append)
    read_only = [bytes(buffer.raw()) for buffer in buffers]
    before = [bytearray(each) for each in read_only]
    twin = pickle.loads(data, buffers=read_only)
    for each in batch, twin:
        each.step(each.random_actions())
    assert before
    assert read_only == before
    assert twin.state(0) == batch.state(0)


def test_a_shallow_copy_plays_on_alone():
    twin = copy.copy(batch := Batch(1, seed=7))
    twin.step(twin.random_actions())
    assert batch.state(0) == Batch(1, seed=7).state(0)


def copied(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "src/nostra", tmp_path / "nostra", ignore=ignored)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Numba's folder is elsewhere")
def test_compiled_code_is_cached_where_the_install_cannot_be_written(tmp_path):
    (copied(tmp_path) / "batch/__pycache__").write_text("")  # That stops even root.
    script = "import nostra.batch as b; b.Batch(1); print(len(b.deal_all.stats.cache_hits))"

    def hits(home):
        env = {"PYTHONPATH": str(tmp_path), "HOME": str(home), "XDG_CACHE_HOME": str(home)}
        return python("-c", script, env=env).stdout.strip()

    assert [hits(tmp_path), hits(tmp_path), hits(tmp_path / "nostra/py.typed")] == ["0", "1", "0"]


@pytest.mark.slow
def test_it_compiles_again_if_its_cache_is_cut_short_or_another_file_has_changed(tmp_path):
    folder = copied(tmp_path) / "batch"
    script = "import nostra.batch as b; b.Batch(1); print(len(b.deal_all.stats.cache_hits))"

    def hits():
        return python("-c", script, env={"PYTHONPATH": str(tmp_path)}).stdout.strip()

    assert [hits(), hits()] == ["0", "1"]
    for suffix in "nbi", "nbc":
        for path in folder.glob(f"__pycache__/*.{suffix}"):
            path.write_bytes(path.read_bytes()[:60])
        assert [hits(), hits()] == ["0", "1"]
    for path in folder / "_layout.py", folder.parent / "_encoding.py":
        path.write_text(path.read_text("utf-8") + "CHANGED = True\n", "utf-8")
        assert hits() == "0"


@pytest.mark.slow
@POSIX
def test_a_full_disk_is_harmless_and_old_code_never_runs(tmp_path):
    rules = copied(tmp_path) / "batch/_rules.py"
    script = "from nostra.batch import _rules; print(_rules.rank_in(6))"
    env = {"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}

    def answer(room=2**30):
        limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
        run = python("-c", f"{limit}; {script}", env=env)
        return run.stdout.strip() or run.stderr

    assert answer() == "3"
    source = rules.read_text("utf-8")
    rules.write_text(source.replace("return play >> 1", "return play >> 2"), "utf-8")
    # There is room for the index of the cache, but not for the compiled code.
    assert [answer(4096), answer(4096), answer()] == ["1"] * 3
    (index,) = rules.parent.glob("__pycache__/*.nbi")
    index.write_bytes(index.read_bytes()[:60])
    assert answer(0) == "1"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "right", "wrong", "check"),
    [
        ("_rules", "g.known |= 1 << rank", "pass", "check_games(Rules(), 8, 40)"),
        ("_rules", "= won, -won", "= -won, won", "check_games(Rules(brothers=2), 8, 40)"),
        ("_observing", "not face_down", "1", "check_games(Rules(), 8, 40)"),
        (
            "_rules",
            "loser = _below(g, 2)",
            "loser = min(_below(g, 3), 1)",
            f"check_odds_of_steps({SMALL})",
        ),
        ("_rules", "1 + _below(g, r.die_faces)", "1", f"check_odds_of_steps({SMALL})"),
        ("_rules", "0, 1, _below(g, 2)", "0, 1, min(_below(g, 3), 1)", "check_deal()"),
    ],
    ids=["memory", "rewards", "a leak", "contest", "roll", "first leader"],
)
def test_the_tie_notices_a_fault(file, right, wrong, check, tmp_path):
    source = (path := copied(tmp_path) / f"batch/{file}.py").read_text("utf-8")
    assert source.count(right) == 1
    path.write_text(source.replace(right, wrong), "utf-8")
    script = f"from nostra import Rules; from tests.batch import tie; tie.{check}"
    # Compiling the faulty copy would take much longer than running it as plain Python.
    run = python(
        "-c", script, cwd=ROOT, env={"PYTHONPATH": str(tmp_path), "NUMBA_DISABLE_JIT": "1"}
    )
    assert run.stderr.splitlines()[-1].startswith("AssertionError"), run.stderr
