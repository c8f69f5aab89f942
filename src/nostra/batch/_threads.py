"""Sharing the games of a batch among threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numba
import numpy as np

from ._layout import Array

_GAMES_FOR_A_THREAD = 8192  # For fewer, waking it costs more than it saves.


def for_all(kernel: Callable[..., None], rules: Array, games: Array, *arrays: Array) -> None:
    """Each of the arrays has a row for each game."""
    threads = _threads_for(len(games))
    if threads == 1:
        kernel(rules, games, *arrays)
        return
    pieces = [np.array_split(array, threads) for array in (games, *arrays)]
    own, *others = zip(*pieces, strict=True)
    tasks = [_pool(os.getpid()).submit(kernel, rules, *share) for share in others]
    kernel(rules, *own)
    for task in tasks:
        task.result()


def _threads_for(games: int) -> int:
    useful = games // _GAMES_FOR_A_THREAD
    # Asking Numba starts its threading layer, which a small batch can do without.
    return min(useful, int(numba.get_num_threads())) if useful > 1 else 1


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork. Nor do Numba's own."""
    return ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS)
