"""Saved games on disk. Any fault ends the command with one line."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import NoReturn

from nostra import Game, ParseError
from nostra.json import load_game, save_game

_MAX_BYTES = 4 * 2**20


def load(path: Path) -> Game:
    try:
        with path.open("rb") as file:
            return load_game(file.read(_MAX_BYTES + 1), max_bytes=_MAX_BYTES)
    except (OSError, ParseError) as error:
        _fail("read", path, _cause(error))


def claim(path: Path, game: Game, *, overwrite: bool, source: Path | None = None) -> None:
    """Write the first save. Nothing has been played yet, so a fault loses nothing."""
    try:
        if path.exists():
            if not path.is_file():
                _fail("write", path, "it is not a regular file")
            if not overwrite and not (source and path.samefile(source)):
                _fail("write", path, "it exists; add --overwrite to replace it")
        _write(path, game)
    except OSError as error:
        _fail("write", path, _cause(error))


def keep(path: Path, game: Game) -> None:
    """Save a game in progress. If the file fails, the game goes somewhere else."""
    try:
        _write(path, game)
    except OSError as error:
        _fail("write", path, f"{_cause(error)}; {_rescue(game)}")


def _write(path: Path, game: Game) -> None:
    target = Path(os.path.realpath(path))  # A link stays a link.
    if target.exists():
        target.open("ab").close()  # Replacing would ignore that a file is read-only.
    spare = _new_file(game, target.parent, ".nostra-", ".tmp")
    try:
        if target.exists():
            shutil.copymode(target, spare)
        spare.replace(target)  # Atomic: a kill leaves the old game or the new one.
    finally:
        spare.unlink(missing_ok=True)


def _new_file(game: Game, folder: Path | None, prefix: str, suffix: str) -> Path:
    """A file that only its owner can read, since it holds the seed."""
    descriptor, name = tempfile.mkstemp(suffix, prefix, folder)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(save_game(game) + "\n")
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        Path(name).unlink()
        raise
    return Path(name)


def _rescue(game: Game) -> str:
    try:
        return f"the game is in {_new_file(game, None, 'nostra-', '.json')} instead"
    except OSError:
        print(save_game(game))
        return "copy the JSON above into a file to resume"


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _fail(verb: str, path: Path, cause: str) -> NoReturn:
    name = str(path) if str(path).isprintable() else ascii(str(path))
    raise SystemExit(f"nostra: cannot {verb} {name}: {cause}")
