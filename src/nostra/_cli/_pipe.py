"""The engine on standard input and output."""

import errno
import os
import sys

from nostra.engine import MAX_LINE, Engine


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL  # As Windows says it.


def silence() -> None:
    """Python flushes once more as it exits, which must not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def serve() -> None:
    if not sys.stdin or not sys.stdout:
        return
    engine, read, out = Engine(), sys.stdin.buffer.readline, sys.stdout.buffer
    try:
        while line := read(MAX_LINE + 1):
            rest = line
            while len(rest) > MAX_LINE and not rest.endswith(b"\n"):
                rest = read(MAX_LINE + 1)  # The head of a long line is enough to refuse it.
            if (answer := engine.handle(line)) is not None:
                out.write(f"{answer}\n".encode())
                out.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        silence()  # The client has left, which is no fault.
