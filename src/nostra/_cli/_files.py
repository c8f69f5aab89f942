"""Saved games on disk. Any fault ends the command with one line."""

import os
import shutil
import tempfile
import time
from hashlib import sha256
from pathlib import Path
from typing import NoReturn

from nostra import Game, NostraError, ParseError
from nostra.json import load_game, load_tags, save_game

_MAX_BYTES = 4 * 2**20
_EXISTS = "it exists; add --overwrite to replace it"
# Seconds to wait before each further try. A virus scanner can hold a file for a moment.
_PAUSES = (0.02, 0.05, 0.15, 0.4)


class SaveFile:
    """A file that is replaced only while it holds what this command last read or wrote."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Every check and write goes to this one spelling. A link stays a link.
        self.target = Path(os.path.realpath(path))
        self.tags: dict[str, str] = {}
        self._expected: bytes | None = None

    def load(self) -> Game:
        try:
            self._expected = _read(self.path)
            self.tags = load_tags(self._expected, max_bytes=_MAX_BYTES)
            return load_game(self._expected, max_bytes=_MAX_BYTES)
        except (OSError, ParseError) as error:
            _fail("read", self.path, _cause(error))

    def claim(self, game: Game, *, overwrite: bool) -> None:
        """Write the first save. Nothing has been played yet, so a fault loses nothing."""
        try:
            if self.target.exists():
                if not self.target.is_file():
                    raise OSError("it is not a regular file")
                if overwrite:
                    self._expected = _read(self.target)
                elif self._expected is None:
                    raise OSError(_EXISTS)
            self._write(save_game(game, tags=self.tags))
        except (OSError, NostraError) as error:
            _fail("write", self.path, _cause(error))

    def keep(self, game: Game) -> None:
        """Save a game in progress. If the file fails, the game goes somewhere else."""
        text = save_game(game, tags=self.tags)
        try:
            self._write(text)
        except OSError as error:
            _fail("write", self.path, f"{_cause(error)}; {self._rescue(text)}")

    def _write(self, text: str) -> None:
        for pause in _PAUSES:
            try:
                return self._replace(text)
            except _ChangedError:
                raise
            except OSError:
                time.sleep(pause)
        return self._replace(text)

    def _replace(self, text: str) -> None:
        # The name is the file's own, so what a kill leaves behind is found by the next save.
        stem = f".nostra-{sha256(os.fsencode(self.target.name)).hexdigest()[:12]}-"
        for leftover in self.target.parent.glob(f"{stem}*.tmp"):
            leftover.unlink(missing_ok=True)
        spare = _new_file(text, self.target.parent, stem, ".tmp")
        try:
            if self.target.exists():
                self.target.open("ab").close()  # Replacing would ignore that a file is read-only.
                shutil.copymode(self.target, spare)
                if _read(self.target) != self._expected:
                    raise _ChangedError("another program has changed it")
            spare.replace(self.target)  # Atomic: a kill leaves the old game or the new one.
            self._expected = _encoded(text)[: _MAX_BYTES + 1]
        finally:
            spare.unlink(missing_ok=True)

    def _rescue(self, text: str) -> str:
        for folder in self.target.parent, None:
            try:
                return f"the game is in {_new_file(text, folder, 'nostra-', '.json')} instead"
            except OSError:
                continue
        print(text)
        return "copy the JSON above into a file to resume"


def write_page(path: Path, text: str, *, overwrite: bool, keep: SaveFile) -> None:
    try:
        if path.exists() and path.samefile(keep.path):
            raise OSError("it is the saved game")
        with path.open("w" if overwrite else "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        _fail("write", path, _EXISTS)
    except OSError as error:
        _fail("write", path, _cause(error))


class _ChangedError(OSError):
    """No further try can help."""


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MAX_BYTES + 1)


def _encoded(text: str) -> bytes:
    return f"{text}\n".encode()


def _new_file(text: str, folder: Path | None, prefix: str, suffix: str) -> Path:
    """A file that only its owner can read, since it holds the seed."""
    descriptor, name = tempfile.mkstemp(suffix, prefix, folder)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(_encoded(text))
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        Path(name).unlink()
        raise
    return Path(name)


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _fail(verb: str, path: Path, cause: str) -> NoReturn:
    name = str(path) if str(path).isprintable() else ascii(str(path))
    raise SystemExit(f"nostra: cannot {verb} {name}: {cause}")
