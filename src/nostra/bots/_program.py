"""This module lets another program play as a bot."""

import json
import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import IO, TypeAlias, final

from attrs import field, frozen

from .._system.children import MAX_SECONDS, Child, ChildError, discard, quoted
from .._values.checks import duration, instance, items
from .._values.errors import InvalidValueError, ParseError
from .._values.moves import Action
from .._values.views import View
from .._words.language import as_text
from ._bot import Bot, choices

MAX_ERROR_OUTPUT = 10_000
# A number of this many bits is exact in a floating-point variable too, as JavaScript needs.
_SEED_BITS = 53

_Word: TypeAlias = str | os.PathLike[str]


def _words(command: _Word | Iterable[_Word]) -> tuple[str, ...]:
    if isinstance(command, os.PathLike):
        command = [command]
    elif isinstance(command, str):
        try:
            command = shlex.split(command)
        except ValueError as error:
            raise ParseError(f"cannot split the command into words: {error}") from None
    given = items("command", command, "a string or a list of words")
    words = tuple(instance("each word of command", os.fspath(word), str) for word in given)
    if not words:
        raise InvalidValueError("command must name a program")
    return words


def _seconds(value: float) -> float:
    return duration("seconds", value, MAX_SECONDS)


@final
@frozen
class Program:
    """This is a bot that is another program, written in any language.

    For each move, the program is sent its view, and must answer with an action. :doc:`The guide to
    matches <../how-to/matches>` describes these messages. :func:`match` and :func:`play_game` start
    the program once for each seat of each game, and kill it when that game ends. If you call this
    bot in any other way, the program is started anew for each move.

    This is no sandbox. The program runs with your rights, and can read and write your files.
    """

    command: tuple[str, ...] = field(converter=_words)
    """These are the program and its arguments. You may also pass a path, or one string, which is
    split into words as a Unix shell would split it. No shell is run."""
    seconds: float = field(default=10, converter=_seconds, kw_only=True)
    """This is the time limit for each move. The time that the program needs to start counts towards
    its first move."""

    def __call__(self, view: View, rng: Random) -> Action:
        choices(view, rng)
        with running(self) as bot:
            return bot(view, rng)


@contextmanager
def running(program: Program) -> Iterator[Bot]:
    """Start the program, and give a bot that asks this one process for all its moves."""
    ids = count(1)
    with Child(program.command, program.seconds, _show_errors) as child:
        yield lambda view, rng: _ask(child, next(ids), view, rng)


def _ask(child: Child, id: int, view: View, rng: Random) -> Action:
    # We import this only now, because the other bots do not need its dependency cattrs.
    from ..json import from_data, to_data

    params = {"view": to_data(view), "seed": str(rng.getrandbits(_SEED_BITS))}
    answer = child.ask(json.dumps({"jsonrpc": "2.0", "id": id, "method": "act", "params": params}))
    match answer:
        case {"result": {"action": token}} if answer.get("id") == id:
            try:
                return from_data(token, Action)
            except ParseError as error:
                raise ChildError(f"The program's action cannot be read: {error}.") from None
    expected = {"jsonrpc": "2.0", "id": id, "result": {"action": "..."}}
    raise ChildError(f"The program answered {quoted(answer)}, instead of {quoted(expected)}.")


def _show_errors(stream: IO[bytes]) -> None:
    """Copy the start of a program's standard error to ours. If the program wrote there directly, it
    could flood a log, or send control characters to the terminal."""
    room = MAX_ERROR_OUTPUT
    while line := stream.readline(room):
        room -= len(line)
        print(as_text(line.decode(errors="replace").rstrip().expandtabs()), file=sys.stderr)
    discard(stream)
