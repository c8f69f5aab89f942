"""``nostra engine`` runs the engine on standard input and output."""

import errno
import os
import sys

from nostra.engine import MAX_LINE, Engine


def is_closed_pipe(error: OSError) -> bool:
    # Windows reports a closed pipe as EINVAL.
    return isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL


def silence() -> None:
    """Redirect standard output to the null device, after writing to it has failed.

    Python flushes standard output when it exits, and that would raise the same error again.
    """
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def serve() -> None:
    if not sys.stdin or not sys.stdout:
        return
    engine, read, out = Engine(), sys.stdin.buffer.readline, sys.stdout.buffer
    try:
        while line := read(MAX_LINE + 1):
            rest = line
            while len(rest) > MAX_LINE and not rest.endswith(b"\n"):
                # We skip the rest of a line that is too long. The engine needs only its start to
                # refuse it.
                rest = read(MAX_LINE + 1)
            if (answer := engine.handle(line)) is not None:
                out.write(f"{answer}\n".encode())
                out.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        silence()  # The client has closed the pipe, which is a normal way to stop.
