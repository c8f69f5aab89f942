"""This module runs the proof's tasks in parallel processes, which Ctrl-C stops."""

import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, forkserver, get_all_start_methods, get_context

from nostra._prover.solving import stop_at_ctrl_c

INTERRUPTED = 130  # This is what shells report for Ctrl-C.


@contextmanager
def workers(**options):
    """Provide a process pool that drops its queued and running tasks at Ctrl-C."""
    with ProcessPoolExecutor(initializer=stop_at_ctrl_c, **options) as pool:
        try:
            yield pool
        except KeyboardInterrupt:
            for process in active_children():
                process.kill()
            sys.exit(INTERRUPTED)


def fresh_workers():
    """Provide such a pool, in which every task gets a new process.

    Faulty code may keep something from one call to the next. A task's verdict would then depend on
    the tasks that had run before it in the same process.
    """
    if "forkserver" not in get_all_start_methods():
        return workers(max_tasks_per_child=1)
    forkserver.set_forkserver_preload(["tests.proof.warm"])
    # The server inherits this setting, so a process that is only just starting ignores Ctrl-C
    # instead of printing a traceback.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    forkserver.ensure_running()
    signal.signal(signal.SIGINT, before)
    return workers(mp_context=get_context("forkserver"), max_tasks_per_child=1)
