"""This module waits for another thread or process, without missing Ctrl-C or another signal.

Python runs a signal's handler only between two of its own instructions. If the signal arrives just
before a wait begins, the handler therefore does not run until that wait is over. So we never wait
for long in one go.
"""

import time
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

_T = TypeVar("_T")
_LONGEST_WAIT_IN_SECONDS = 0.1


def next_item(queue: SimpleQueue[_T], seconds: float) -> _T:
    """Return the next item of the queue, or raise `Empty` if none comes in time."""
    deadline = time.monotonic() + seconds
    while time.monotonic() + _LONGEST_WAIT_IN_SECONDS < deadline:
        with suppress(Empty):
            return queue.get(timeout=_LONGEST_WAIT_IN_SECONDS)
    return queue.get(timeout=max(deadline - time.monotonic(), 0))


def result_of(future: Future[_T]) -> _T:
    while not future.done():
        wait([future], timeout=_LONGEST_WAIT_IN_SECONDS)
    return future.result()
