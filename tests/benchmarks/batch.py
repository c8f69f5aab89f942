"""The batch and the adapters: ``python -m tests.benchmarks.batch``. It takes about a minute."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from random import Random

import jax
import numba
import numpy as np
import pgx
import pyspiel
from pgx.experimental import act_randomly, auto_reset

import nostra.adapters.openspiel
from nostra.adapters.pettingzoo import env, raw_env
from nostra.batch import Batch
from nostra.bots import UNATTENDED

from .contenders import GOOFSPIEL, nostra_game
from .speed import interleaved, ratio

SIZE = 4096
rng = Random(0)


def batch_of(size, *, observed=False):
    batch = Batch(size, seed=0)

    def work():
        if observed:
            batch.masks(), batch.observations()
        batch.step(batch.random_actions())
        return size

    return work


def positions_in_round(number, count=20):
    """Return states of random games, at the start of that round."""
    states = []
    while len(states) < count:
        state = nostra.advance(nostra.initial_state(UNATTENDED), None, rng)
        while not state.is_over and state.round < number:
            state = nostra.advance(state, rng.choice(nostra.legal_actions(state)), rng)
        states.append(state)
    return states


def playouts_with_advance(states):
    for state in states:
        while not state.is_over:
            state = nostra.advance(state, rng.choice(nostra.legal_actions(state)), rng)
    return len(states)


def playouts_in_batches(starts, *, first_only):
    """Make a batch for each start, and play until each of its rows has finished a game."""
    playouts = 0
    for start in starts:
        batch, finished = Batch(SIZE, start=start), np.zeros(SIZE, bool)
        while not finished.all():
            _, done = batch.step(batch.random_actions())
            playouts += np.count_nonzero(done & ~finished if first_only else done)
            finished |= done
    return playouts


def compare_playouts():
    states = positions_in_round(8)
    works = {
        "advance": partial(playouts_with_advance, states),
        "all results": partial(playouts_in_batches, states, first_only=False),
        "first results": partial(playouts_in_batches, states, first_only=True),
        "first results, 20 starts": partial(playouts_in_batches, [states], first_only=True),
    }
    times = interleaved(works, 15, 0.2)
    for name, each in times.items():
        print(f"Playouts, {name:25} {nanoseconds(each)}  {ratio(times['advance'], each)}")


def goofspiel_in_cpp():
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]

    def work():
        pyspiel.evaluate_bots(GOOFSPIEL.new_initial_state(), bots, rng.getrandbits(31))
        return decisions

    pyspiel.evaluate_bots(state := GOOFSPIEL.new_initial_state(), bots, 0)
    decisions = sum(step.player >= 0 for step in state.full_history())  # The same in every game.
    return work


def leduc_in_pgx():
    game = pgx.make("leduc_holdem")

    @jax.jit
    def step(state, key):
        key, pick, deal = jax.random.split(key, 3)
        actions = act_randomly(pick, state.legal_action_mask)
        return jax.vmap(auto_reset(game.step, game.init))(
            state, actions, jax.random.split(deal, SIZE)
        ), key

    carried = [jax.vmap(game.init)(jax.random.split(jax.random.key(0), SIZE)), jax.random.key(1)]

    def work():
        carried[:] = jax.block_until_ready(step(*carried))
        return SIZE

    return work


def pettingzoo(table):
    table.reset()
    for steps, _ in enumerate(table.agent_iter()):
        observation, _, over, _, _ = table.last()
        if over:
            return steps
        table.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
    raise AssertionError("the game did not end")


def openspiel(game):
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if not state.is_chance_node():
            state.observation_tensor()
            decisions += 1
        state.apply_action(rng.choice(state.legal_actions()))
    return decisions


def nanoseconds(times):
    return f"{sorted(times)[len(times) // 2] * 1e9:8.0f} ns"


def main():
    threads, numba.config.NUMBA_NUM_THREADS = numba.config.NUMBA_NUM_THREADS, 1
    works = {
        "random_actions, step": batch_of(SIZE),
        "Goofspiel in C++": goofspiel_in_cpp(),
        "with masks, observations": batch_of(SIZE, observed=True),
        "Leduc in Pgx": leduc_in_pgx(),
        **{f"size {n}": batch_of(n) for n in (SIZE // 10, SIZE * 10)},
        **{f"size {n}, observed": batch_of(n, observed=True) for n in (SIZE // 10, SIZE * 10)},
        "Game": nostra_game,
        "PettingZoo env": partial(pettingzoo, env()),
        "PettingZoo raw_env": partial(pettingzoo, raw_env()),
        "OpenSpiel": partial(openspiel, pyspiel.load_game("nostra")),
    }
    for work in works.values():
        work()  # Compiles.
    times = interleaved(works, 15, 0.1)
    print(
        "CPU time for a decision",
        *(f"  {n:28}{nanoseconds(t)}" for n, t in times.items()),
        sep="\n",
    )
    plain, goofspiel, observed, leduc, *_ = times.values()
    print(f"Our speed: {ratio(goofspiel, plain)} Goofspiel's, {ratio(leduc, observed)} Leduc's")
    compare_playouts()

    def by_the_clock(count):
        numba.config.NUMBA_NUM_THREADS, began = count, time.perf_counter()
        decisions = sum(large() for _ in range(20))
        return (time.perf_counter() - began) / decisions

    large = works[f"size {SIZE * 10}"]
    one, two = zip(
        *((by_the_clock(1), by_the_clock(min(threads, 2))) for _ in range(15)), strict=True
    )
    print(f"A second thread at size {SIZE * 10}: {ratio(one, two)}")
    print(f"A game takes {Batch(1)._games.itemsize} bytes")
    script = "from nostra.batch import Batch; b = Batch(1); b.step(b.random_actions())"
    script += "; b.masks(); b.observations()"
    with tempfile.TemporaryDirectory() as folder:
        for name in "The first use ever", "Later ones":
            began = time.perf_counter()
            subprocess.run(
                [sys.executable, "-c", script],
                env=os.environ | {"NUMBA_CACHE_DIR": folder},
                check=True,
            )
            print(f"{name}, with the import: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
