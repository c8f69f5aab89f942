"""This module gives ``nostra match`` worker processes that leave nothing running when it stops.

A worker's children are the programs that play, and only the worker can end them. So a worker must
not simply be killed. It ignores Ctrl-C and SIGTERM, and instead watches a pipe to the main process,
which we call the lifeline. That pipe closes however the main process ends. The worker then kills
its children, and exits.
"""

import os
import signal
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread

from nostra._system.children import end_all_children

# A terminal sends such signals to the workers too. Windows has only the first two.
_IGNORED = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"


@contextmanager
def workers(count: int) -> Iterator[Executor]:
    # A forked worker would inherit our end of the lifeline, and so keep it open.
    context = get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, initializer=_start_worker, initargs=(theirs,))
    try:
        _launch(pool, count)
        yield pool
    finally:
        ours.close()
        pool.shutdown(cancel_futures=True)


def _launch(pool: Executor, count: int) -> None:
    """Start all the workers now, and ignore Ctrl-C meanwhile. A worker inherits that setting, so
    Ctrl-C cannot make it print a traceback while it is still importing its modules."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(count):
            # The pool starts a worker for each task that finds none idle.
            pool.submit(os.getpid)
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(lifeline: Connection) -> None:
    for each in signal.Signals:
        if each.name in _IGNORED:
            # Unlike `SIG_IGN`, a handler that does nothing is not passed on to the children.
            signal.signal(each, lambda *_: None)
    Thread(target=_watch, args=[lifeline], daemon=True).start()


def _watch(lifeline: Connection) -> None:
    with suppress(EOFError):
        lifeline.recv()
    end_all_children()
    # The pool needs a moment to drop its cancelled work. Before Python 3.11.5, it prints a
    # traceback if a worker exits earlier.
    time.sleep(0.2)
    os._exit(0)
