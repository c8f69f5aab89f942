"""This module reads and writes saved games and other files. Any failure raises a `FileError`, which
ends the command with a one-line message."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nostra import Game, InvalidValueError, ParseError
from nostra._system.files import append_to_secret_file, check_writable, replace_file
from nostra.json import load_game, load_tags, save_game, write_game

MAX_BYTES = 4 * 2**20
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
            self.tags = load_tags(self._expected, max_bytes=MAX_BYTES)
            return load_game(self._expected, max_bytes=MAX_BYTES)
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


class GrowingFile:
    """This is a new file that only its owner can read, and to which text is added bit by bit.

    An old file of the same name is replaced only when the first text arrives. So a command that
    fails before then destroys nothing.
    """

    def __init__(self, path: Path, *, overwrite: bool) -> None:
        self.path, self._overwrite, self._is_begun = path, overwrite, False
        with _writing(path):
            _check_replaceable(path, overwrite=overwrite)
            check_writable(path)

    def append(self, text: str) -> None:
        with _writing(self.path):
            if self._is_begun:
                append_to_secret_file(self.path, text)
            else:
                _check_replaceable(self.path, overwrite=self._overwrite)
                replace_file(self.path, text, is_secret=True)
        self._is_begun = True


def write_text(path: Path, text: str, *, overwrite: bool, keep: Path | None = None) -> None:
    """Write a file atomically. It never replaces `keep`, the saved game that the text is about."""
    target = Path(os.path.realpath(path))
    with _writing(path):
        if keep and target.is_file() and target.samefile(keep):
            raise OSError("it is the saved game, which the page would overwrite")
        _check_replaceable(path, overwrite=overwrite)
        replace_file(target, text, is_secret=False)


def _check_replaceable(path: Path, *, overwrite: bool) -> None:
    if Path(os.path.realpath(path)).is_file() and not overwrite:
        raise OSError(_EXISTS)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError("write", path, error) from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError("create the folder", path, error) from None


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _in_words(cause: Exception | str) -> str:
    return getattr(cause, "strerror", None) or str(cause)
