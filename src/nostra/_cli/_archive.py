"""This module reads a game from a file that holds one saved game, or one on each line."""

import json
from collections.abc import Iterator
from functools import partial
from io import StringIO, TextIOWrapper
from itertools import chain
from pathlib import Path

from nostra import Game, ParseError
from nostra.json import load_game, load_tags

from ._files import MAX_BYTES, FileError

# Files that have been joined may have a byte order mark on any line.
_BLANKS = " \t\n\ufeff"
_ONE_ON_EACH_LINE = "a file with several games must have one on each line"


def read_game(path: Path, number: int | None) -> tuple[Game, dict[str, str]]:
    """Return the game with this number, counted from 1, and its tags. The number may be None if the
    file holds only one game."""
    try:
        with path.open("rb") as raw, TextIOWrapper(raw, json.detect_encoding(raw.peek())) as file:
            text = _chosen(_games_in(file), number)
    except UnicodeDecodeError as error:
        raise FileError("read", path, f"not {error.encoding} text ({error.reason})") from None
    except (OSError, ParseError) as error:
        raise FileError("read", path, error) from None
    try:
        return load_game(text, max_bytes=MAX_BYTES), load_tags(text, max_bytes=MAX_BYTES)
    except ParseError as error:
        raise FileError(f"read game {number} of" if number else "read", path, error) from None


def _games_in(file: TextIOWrapper) -> Iterator[str]:
    """Yield the text of each game, without holding all of a long file in memory."""
    next_line = partial(file.readline, MAX_BYTES + 1)
    beginning = file.read(MAX_BYTES + 1) + next_line()
    if not _holds_several(beginning):
        yield beginning
        return
    for number, line in enumerate(chain(StringIO(beginning), iter(next_line, "")), start=1):
        if len(line.removesuffix("\n")) > MAX_BYTES:
            raise ParseError(f"line {number} is longer than {MAX_BYTES} bytes")
        text = line.strip(_BLANKS)
        if text.startswith("{"):
            yield text
        elif text:
            raise ParseError(f"line {number} is not a saved game; {_ONE_ON_EACH_LINE}")


def _holds_several(text: str) -> bool:
    # One game may be spread over many lines, but inside it an object begins only after a colon.
    first, _, rest = text.lstrip(_BLANKS).partition("\n")
    return rest.lstrip(_BLANKS).startswith("{") and not first.rstrip().endswith(":")


def _chosen(games: Iterator[str], number: int | None) -> str:
    count, text = 0, ""
    for count, text in enumerate(games, start=1):
        if count == number:
            return text
    if count > 1:
        raise ParseError(f"it holds {count} games; choose one with --game, from 1 to {count}")
    if number is not None:
        raise ParseError(f"it has no game {number}; {_ONE_ON_EACH_LINE}")
    return text
