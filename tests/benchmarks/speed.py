"""Speed and memory: ``python -m tests.benchmarks.speed [PART ...]``. It takes about a minute."""

import compileall
import gc
import platform
import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import partial, reduce
from itertools import accumulate
from pathlib import Path
from random import Random

import nostra
from nostra import Game, Rules
from nostra.bots import play_game, random_bot
from nostra.bots._master.packing import packed_seat, position_of
from nostra.bots._master.packing import repeated as repeated_position
from nostra.bots._window import value_of_window
from nostra.json import load_game, save_game

from ..support import after, moves, puzzle, stalled, states_of
from . import contenders as play

SLICES, SLICE_SECONDS = 41, 0.1
ALL_IN_HAND = {"hands": ("N1 K2 N3", "K1 K3 N2"), "draw_piles": ("", "")}


def seconds_each(work, duration):
    """CPU time for each unit of work. `work` returns how many units it did."""
    began, units = time.process_time(), 0
    while (spent := time.process_time() - began) < duration:
        units += work()
    return spent / units


def interleaved(works, slices=SLICES, duration=SLICE_SECONDS):
    """Short turns for each, so that all of them see the same machine."""
    rows = [[seconds_each(work, duration) for work in works.values()] for _ in range(slices + 1)]
    return dict(zip(works, zip(*rows[1:], strict=True), strict=True))  # The first warms up.


def microseconds(times):
    return f"{statistics.median(times) * 1e6:7.1f} µs"


def ratio(numerators, denominators):
    ratios = [a / b for a, b in zip(numerators, denominators, strict=True)]
    low, middle, high = statistics.quantiles(ratios)
    return f"{middle:.2f}× (quartiles {low:.2f} to {high:.2f})"


def repeated(call, times=50):
    def work():
        for _ in range(times):
            call()
        return times

    return work


def decisions():
    print("\nTime for a decision in random play")
    pairs = [
        (play.nostra_playouts, play.uno_game),
        (play.nostra_states, play.uno_game),
        (play.nostra_game, play.uno_environment),
        (play.nostra_playouts, play.python_chess),
        (play.nostra_playouts, play.goofspiel),
    ]
    times = interleaved({work: work for pair in pairs for work in pair})
    for ours, peer in pairs:
        print(
            f"  {ours.__name__:16}{microseconds(times[ours])}   {peer.__name__:16}"
            f"{microseconds(times[peer])}   our speed: {ratio(times[peer], times[ours])}"
        )


def operations():
    print("\nTime for one call, in the middle of a game")
    states = states_of(play_game((random_bot, random_bot), seed=7))
    state = next(state for state in states if state.round == 6 and state.to_act)
    action, view = nostra.legal_actions(state)[0], nostra.view_of(state, state.to_act)
    calls = {
        "apply, which is all that a branch needs": partial(nostra.apply, state, action),
        **play.copies(),
        "hash": partial(hash, state),
        "view_of": partial(nostra.view_of, state, state.to_act),
        "sample_state": partial(nostra.sample_state, view, Random(0)),
    }
    times = interleaved({name: repeated(call) for name, call in calls.items()}, 15, 0.05)
    for name in calls:
        print(f"  {name:40}{microseconds(times[name])}")


def long_games():
    print("\nTime for each move in games of 100, 1,000 and 10,000 rounds")
    rules, works = Rules(brothers=1), {}
    for rounds in 100, 1_000, 10_000:
        game = Game.new(seed=0, start=Game.replay(stalled(0), rules=rules).state)
        for action in stalled(rounds):
            if isinstance(action, nostra.Action):
                game = game.play(game.to_act, action)
        text, moves, told = save_game(game), len(game.moves), len(game.events(0))
        action = game.view(game.to_act).legal_actions[0]
        works["play", rounds] = repeated(partial(game.play, game.to_act, action))
        works["events(since=...)", rounds] = repeated(partial(game.events, 0, since=told - 5))
        works["save_game", rounds] = lambda game=game, moves=moves: save_game(game) and moves
        works["load_game", rounds] = lambda text=text, moves=moves: load_game(text) and moves
    times = interleaved(works, 15, 0.05)
    for name in dict.fromkeys(name for name, _ in works):
        row = [times[name, rounds] for rounds in (100, 1_000, 10_000)]
        print(
            f"  {name:18}{''.join(map(microseconds, row))}   last to first: {ratio(row[2], row[0])}"
        )


def copied_rules():
    print("\nTime for what the bots work out themselves, and for asking the rulebook instead")
    start = puzzle(("plus swap", "minus swap"), rules={"hand_size": 3}, **ALL_IN_HAND)
    window = after(start, "N1:older K1:older")
    # To value a window, a bot would have to play out at least these ways through it.
    ways = [moves(way) for way in ("pass pass", "swap pass", "pass swap pass")]
    round_and_draws = moves("N1:older K1:younger pass pass draw:N1 draw:K1")
    packed = position_of(*(packed_seat(s.hand, s.won, s.specials) for s in start.seats), True)
    solver = {packed: 0.5}

    pairs = {
        "the value of a special window": (
            partial(value_of_window, 0.5, 0.6, 0.4),
            lambda: [reduce(nostra.apply, way, window) for way in ways],
        ),
        "the position after a round": (
            lambda: solver.get(repeated_position(packed)),
            lambda: solver.get(reduce(nostra.apply, round_and_draws, start)),
        ),
    }
    for name, (copy, asking) in pairs.items():
        times = interleaved({"copy": repeated(copy), "asking": repeated(asking, 1)}, 15, 0.05)
        both = microseconds(times["copy"]) + microseconds(times["asking"])
        print(f"  {name:32}{both}   the copy's speed: {ratio(times['asking'], times['copy'])}")


def traced(build):
    """The bytes that the result keeps, and the most that were in use."""
    gc.collect()
    tracemalloc.start()
    _result = build()
    sizes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return sizes


def memory():
    games = [play_game((random_bot, random_bot), seed=seed).moves for seed in range(100)]
    start = nostra.initial_state()
    kept, _ = traced(
        lambda: [list(accumulate(moves, nostra.apply, initial=start)) for moves in games]
    )
    print(f"\nA state, when all of a game's are kept: {kept / sum(map(len, games)):.0f} bytes")

    def packed(rounds):
        return save_game(Game.replay(stalled(rounds), rules=Rules(brothers=1))).replace(" ", "")

    text = packed((4 * 2**20 - 1000) * 1000 // (len(packed(2000)) - len(packed(1000)) + 2))
    seconds = seconds_each(lambda: bool(load_game(text)), 0.01)
    kept, peak = traced(lambda: load_game(text))
    print(
        f"Loading {len(text) / 2**20:.1f} MiB: {seconds:.1f} s, "
        f"{peak / 2**20:.0f} MiB at the peak, {kept / 2**20:.0f} MiB kept"
    )


def imports():
    # An installed package has its bytecode, even where Python is told to write none.
    compileall.compile_dir(Path(nostra.__file__).parent, quiet=1)
    script = "import time; t = time.perf_counter(); import {}; print(time.perf_counter() - t)"
    names = ["nostra", "attrs", "nostra.json", "chess", "rlcard"]
    rows = [
        [
            float(subprocess.check_output([sys.executable, "-c", script.format(name)]))
            for name in names
        ]
        for _ in range(7)
    ]
    medians = (statistics.median(times) * 1e3 for times in zip(*rows, strict=True))
    print(
        "Import:", ", ".join(f"{name} {ms:.0f} ms" for name, ms in zip(names, medians, strict=True))
    )


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.system()}, {platform.machine()}")
    for part in decisions, operations, long_games, copied_rules, memory, imports:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
