"""This module runs the proof's tasks in parallel processes, which Ctrl-C stops."""

import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children

from nostra._prover.solving import stop_at_ctrl_c

INTERRUPTED = 130  # This is what shells report for Ctrl-C.


@contextmanager
def workers(context=None):
    """Provide a process pool that drops its queued and running tasks at Ctrl-C."""
    with ProcessPoolExecutor(mp_context=context, initializer=stop_at_ctrl_c) as pool:
        try:
            yield pool
        except KeyboardInterrupt:
            for process in active_children():
                process.kill()
            sys.exit(INTERRUPTED)
