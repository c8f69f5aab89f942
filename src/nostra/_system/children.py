"""This module talks to a child process, which may crash, hang or print anything.

We send the child one line, and it answers with one line of JSON. Both writing to a pipe and reading
from one can block for ever, so a thread does that while the caller waits with a time limit. The
threads are daemons, because a process that has escaped from us may keep a pipe open.

The child gets a process group of its own, and we end it by killing that group. This also ends
whatever it has started: a command such as `cargo run` runs the real program as its own child.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, islice
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, Self, cast

from .._values.errors import NostraError
from .waiting import next_item

MAX_SECONDS = 86_400
MAX_LINE = 5 * 2**20
_LONGEST_QUOTE = 200

# `end_all_children` uses these two to find every child, and to keep new ones from starting.
_running: set["subprocess.Popen[bytes]"] = set()
_starting = Lock()


class ChildError(NostraError):
    """A child process has misbehaved. The message is meant for the author of its program."""


class CannotStartError(ChildError, OSError):
    """The operating system cannot run a command."""


class NoAnswerError(ChildError):
    """A child process has not answered in time."""


class Child:
    """A child process runs from the moment that this is created until the end of its `with` block.

    `seconds` is the time limit for each answer. The child shares our standard error, unless
    `read_errors` is given. That function is then run in a thread, and must read to the end of the
    stream that it gets.
    """

    def __init__(
        self,
        command: Sequence[str],
        seconds: float,
        read_errors: Callable[[IO[bytes]], None] | None = None,
    ) -> None:
        self._seconds = seconds
        self._questions, self._answers = SimpleQueue[bytes](), SimpleQueue[bytes]()
        self._process = _start(command, errors=subprocess.PIPE if read_errors else None)
        self._threads = [Thread(target=self._talk, daemon=True)]
        if read_errors:
            errors = self._process.stderr
            self._threads.append(Thread(target=read_errors, args=[errors], daemon=True))

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        _kill(self._process)
        self._questions.put(b"")
        for thread in self._threads:
            thread.join(timeout=1)

    def ask(self, line: str) -> dict[str, Any]:
        """Send a line and return the JSON object that answers it, or raise a `ChildError`."""
        self._questions.put(f"{line}\n".encode())
        try:
            answer = next_item(self._answers, self._seconds)
        except Empty:
            raise NoAnswerError(
                f"The program gave no answer within {self._seconds:g} s. "
                "Does it end each answer with a line break, and flush it?"
            ) from None
        if not answer:
            raise ChildError(f"The program {self._ending()}, and gave no answer.")
        return _as_object(answer)

    def _talk(self) -> None:
        to_child = cast("IO[bytes]", self._process.stdin)
        from_child = cast("IO[bytes]", self._process.stdout)
        # Writing fails if the child has exited, and so does closing what we could not write. `ask`
        # reports the exit when it finds no answer.
        with suppress(OSError), to_child, from_child:
            while question := self._questions.get():
                with suppress(OSError):
                    to_child.write(question)
                    to_child.flush()
                self._answers.put(from_child.readline(MAX_LINE))

    def _ending(self) -> str:
        try:
            status = self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"


def end_all_children() -> None:
    """Kill the children of all threads, and let no more start. Call this just before exiting."""
    _starting.acquire()
    for process in _running.copy():
        _kill(process)


def discard(stream: IO[bytes]) -> None:
    """Read a stream to its end, so that the process that writes to it is never blocked."""
    with stream:
        while stream.read(2**16):
            pass


def _start(command: Sequence[str], errors: int | None) -> "subprocess.Popen[bytes]":
    # On Windows, `Popen` alone would not find a command such as `npx`, whose file is `npx.cmd`.
    program = shutil.which(command[0]) or command[0]
    with _starting:
        try:
            process = subprocess.Popen(
                [program, *command[1:]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
        except OSError as error:
            message = f"Cannot start {quoted(command[0])}: {error.strerror}."
            raise CannotStartError(message) from None
        _running.add(process)
    return process


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    _running.discard(process)


def _as_object(line: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(line), dict):
            return message
    text = line.decode(errors="replace").rstrip("\r\n")
    raise ChildError(
        f"The program printed {quoted(text)}, which is not a JSON object on one line. "
        "Anything but answers must go to standard error."
    )


def quoted(value: object) -> str:
    """Format a value as JSON, shortened and with its control characters escaped."""
    letters = chain.from_iterable(json.JSONEncoder().iterencode(value))
    text = "".join(islice(letters, _LONGEST_QUOTE + 1))
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
