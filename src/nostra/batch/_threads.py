"""This module shares the games of a batch among threads.

The threads end with the call that started them, so a batch leaves nothing running in the process. A
thread pool would save a little time, but it would stop working after a fork, or after the main
thread has ended.
"""

from collections.abc import Callable
from threading import Thread

import numba
import numpy as np

from ._layout import Array

_GAMES_FOR_A_THREAD = 8192  # For fewer games, starting a thread costs more time than it saves.


def for_all(kernel: Callable[..., None], rules: Array, games: Array, *arrays: Array) -> None:
    """Run the kernel on all the games. Each of the arrays has a row for each game."""
    useful = len(games) // _GAMES_FOR_A_THREAD
    if useful <= 1:
        kernel(rules, games, *arrays)
        return
    count = min(useful, _threads_allowed())
    pieces = [np.array_split(array, count) for array in (games, *arrays)]
    _in_threads(lambda *share: kernel(rules, *share), list(zip(*pieces, strict=True)))


def _threads_allowed() -> int:
    """Return the number of threads that Numba is set to use, without starting its threading layer.

    Once that layer has started, the process can no longer set the start method of
    `multiprocessing`, and may not be able to fork. If the layer has not started, nobody can have
    called `numba.set_num_threads`, so the default number of threads still applies.
    """
    try:
        numba.threading_layer()
    except ValueError:
        return int(numba.config.NUMBA_NUM_THREADS)
    return int(numba.get_num_threads())


def _in_threads(work: Callable[..., None], shares: list[tuple[Array, ...]]) -> None:
    """Call `work` once for each chunk of the arrays in `shares`. The first chunk is processed in
    this thread, and each other chunk in a new thread."""
    errors: list[Exception] = []

    def attempt(*share: Array) -> None:
        try:
            work(*share)
        except Exception as error:
            errors.append(error)

    own, *others = shares
    started = []
    try:
        for share in others:
            thread = Thread(target=attempt, args=share)
            try:
                thread.start()
            except RuntimeError:  # Python is shutting down, or has no room for another thread.
                work(*share)
            else:
                started.append(thread)
        work(*own)
    finally:
        for thread in started:
            thread.join()
    if errors:
        raise errors[0]
