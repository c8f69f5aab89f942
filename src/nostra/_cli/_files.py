"""This module reads and writes saved games and other files. Any failure raises a `FileError`, which
ends the command with a one-line message."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nostra import Game, InvalidValueError, ParseError
from nostra._system.files import replace_file
from nostra.json import load_game, load_tags, save_game, write_game

_MAX_BYTES = 4 * 2**20
_EXISTS = "it exists; add --overwrite to replace it"


class FileError(Exception):
    def __init__(self, verb: str, path: Path, cause: Exception | str) -> None:
        name = str(path) if str(path).isprintable() else ascii(str(path))
        super().__init__(f"cannot {verb} {name}: {_in_words(cause)}")


class SaveFile:
    """This class saves a game to a file, unless another program has changed that file in the
    meantime."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # We resolve links once, so that every check and write uses the same file.
        self.target = Path(os.path.realpath(path))
        self.tags: dict[str, str] = {}
        self._expected: bytes | None = None

    def load(self) -> Game:
        try:
            self._expected = _read(self.path)
            self.tags = load_tags(self._expected, max_bytes=_MAX_BYTES)
            return load_game(self._expected, max_bytes=_MAX_BYTES)
        except (OSError, ParseError) as error:
            raise FileError("read", self.path, error) from None

    def claim(self, game: Game, *, overwrite: bool) -> None:
        """Save the game to this file for the first time. Raise a `FileError` if the file already
        exists, unless we loaded the game from it or `overwrite` is true."""
        try:
            if self.target.is_file():
                if overwrite:
                    self._expected = _read(self.target)
                elif self._expected is None:
                    raise OSError(_EXISTS)
            self._write(game)
        except (OSError, InvalidValueError) as error:
            raise FileError("write", self.path, error) from None

    def keep(self, game: Game) -> None:
        """Save a game in progress. If that fails, save the game somewhere else before raising the
        error."""
        try:
            self._write(game)
        except InvalidValueError as error:
            raise FileError("write", self.path, f"{error}; it keeps all but this move") from None
        except OSError as error:
            cause = f"{_in_words(error)}; {self._rescue(game)}"
            raise FileError("write", self.path, cause) from None

    def _write(self, game: Game) -> None:
        if self.target.is_file() and _read(self.target) != self._expected:
            raise OSError("another program has changed it")
        write_game(game, self.target, tags=self.tags)
        self._expected = f"{save_game(game, tags=self.tags)}\n".encode()

    def _rescue(self, game: Game) -> str:
        name = f"nostra-{secrets.token_hex(4)}.json"
        for folder in self._folders_for_a_rescue():
            with suppress(OSError):
                path = folder / name
                write_game(game, path, tags=self.tags)
                return f"the game is in {path} instead"
        print(save_game(game, tags=self.tags))
        return "copy the JSON above into a file to resume"

    def _folders_for_a_rescue(self) -> Iterator[Path]:
        yield self.target.parent
        with suppress(OSError):  # There may be no usable temporary folder.
            yield Path(tempfile.gettempdir())


def write_text(path: Path, text: str, *, overwrite: bool, keep: SaveFile | None = None) -> None:
    """Write a file atomically. It never replaces `keep`, the game that the text is about."""
    target = Path(os.path.realpath(path))
    try:
        if target.is_file():
            if keep and target.samefile(keep.path):
                raise OSError("it is the saved game, which the page would overwrite")
            if not overwrite:
                raise OSError(_EXISTS)
        replace_file(target, text, is_secret=False)
    except OSError as error:
        raise FileError("write", path, error) from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError("create the folder", path, error) from None


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MAX_BYTES + 1)


def _in_words(cause: Exception | str) -> str:
    return getattr(cause, "strerror", None) or str(cause)
