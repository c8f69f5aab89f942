"""This module lets a command clean up when it is told to stop, as in a cancelled CI job."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

# Windows has no SIGHUP.
_STOPPING = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def exiting_cleanly() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `SystemExit`, so that each `with` block can end its work.

    By default these signals end Python at once, which would leave a child process running.
    """
    # A signal that is being ignored, as under `nohup`, must stay ignored.
    heeded = [each for each in _STOPPING if signal.getsignal(each) is signal.SIG_DFL]
    for each in heeded:
        signal.signal(each, _exit)
    try:
        yield
    finally:
        for each in heeded:
            signal.signal(each, signal.SIG_DFL)


def _exit(number: int, _: object) -> NoReturn:
    # Shells report this exit status for a process that the signal has ended.
    raise SystemExit(128 + number)
