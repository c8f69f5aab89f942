"""This module talks to the port, which is the implementation of the rules that is being checked.

The port is a child process that may crash, hang or print anything.
"""

import json
import os
import shutil
import signal
import sys
from contextlib import suppress
from itertools import chain, islice
from queue import Empty, Queue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import IO, Any, Self, cast

from nostra.engine import MAX_LINE

_LONGEST = 200  # We quote at most this many characters of the port's output.


class PortError(Exception):
    """The port, which is the other implementation of Nostra that we are testing, has misbehaved.
    The message is meant for the port's author."""


class Port:
    def __init__(self, command: list[str], timeout: float, *, quiet: bool = False) -> None:
        self.timeout, self._lines = timeout, Queue[bytes](maxsize=1)
        # On Windows, `Popen` alone would not find a command such as `npx`, whose file is `npx.cmd`.
        program = shutil.which(command[0]) or command[0]
        try:
            self._process = Popen(
                [program, *command[1:]],
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL if quiet else None,
                start_new_session=True,
            )
        except OSError as error:
            raise PortError(f"Cannot start {shown(command[0])}: {error.strerror}.") from None
        self._input = cast("IO[bytes]", self._process.stdin)
        self._output = cast("IO[bytes]", self._process.stdout)
        Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # We also kill the port's children, because a command such as `cargo run` starts the real
        # program as a child.
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._input.close()

    def ask(self, line: str) -> dict[str, Any]:
        # The write fails if the program under test has exited. We report that below, when we try to
        # read its answer.
        with suppress(OSError):
            os.write(self._input.fileno(), f"{line}\n".encode())
        try:
            answer = self._lines.get(timeout=self.timeout)
        except Empty:
            raise PortError(
                f"The program gave no answer within {self.timeout:g} s. Does it end each answer "
                "with a line break, and flush it? If it needs longer, give --timeout."
            ) from None
        if not answer:
            raise PortError(f"The program {self._ending()}, and gave no answer.")
        return _as_object(answer)

    def _listen(self) -> None:
        with self._output:
            while line := self._output.readline(MAX_LINE):
                self._lines.put(line)
        self._lines.put(b"")

    def _ending(self) -> str:
        try:
            status = self._process.wait(timeout=1)
        except TimeoutExpired:
            return "closed its output"
        return f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"


def _as_object(line: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(line), dict):
            return message
    text = line.decode(errors="replace").rstrip("\r\n")
    raise PortError(
        f"The program printed {shown(text)}, which is not a JSON object on one line. "
        "Anything but answers must go to standard error."
    )


def shown(value: object) -> str:
    """Format a value as JSON, shortened and with its control characters escaped."""
    text = "".join(islice(chain.from_iterable(json.JSONEncoder().iterencode(value)), _LONGEST + 1))
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
