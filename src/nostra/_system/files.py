"""This module replaces a file, or adds to one, so that a failed write loses nothing.

Replacing a file is atomic, so a crash leaves either the old text or the new one. The text goes into
a temporary "spare" file beside the target, and is synced to the disk. The spare file is then
renamed to the target. Finally the folder is synced, because it stores the new name.

A process that is killed leaves its spare file behind, so each write first deletes the spare files
of its target. If one of them belongs to a writer that is still running, that writer notices and
starts again.
"""

import errno
import os
import secrets
import stat
import time
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

_OWNER_ONLY = 0o600
_EVERYBODY = 0o666  # The umask narrows this, as it does for any new file.
_MAX_STARTS = 1000
# A virus scanner can lock a file for a moment, so a failed rename is tried again after each of
# these pauses.
_PAUSES_IN_SECONDS = (0.02, 0.05, 0.15, 0.4)
# Windows cannot open a folder, and some network file systems cannot sync one.
_CANNOT_SYNC_A_FOLDER = errno.EACCES, errno.EINVAL, errno.ENOTSUP


def replace_file(path: Path, text: str, *, is_secret: bool) -> None:
    """Atomically replace the file's contents with the text.

    If the path is a symbolic link, replace the file that it points to. If `is_secret` is true, make
    the file readable only by its owner. Otherwise an existing file keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    try:
        check_writable(target)
        mode = _OWNER_ONLY if is_secret else _mode_of(target)
        _replace(target, text.encode(), mode)
        _sync_folder(target.parent)
    except OSError as error:
        # The original error may name our temporary file, which means nothing to the caller. So we
        # raise it again with the caller's path.
        raise OSError(error.errno, error.strerror, str(path)) from None


def append_to_secret_file(path: Path, text: str) -> None:
    """Add all of the text to the end of a file, or none of it. If the file is new, only its owner
    can read it."""
    file = open(path, "ab", opener=partial(os.open, mode=_OWNER_ONLY))  # noqa: SIM115
    size = file.tell()
    try:
        with file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        os.truncate(path, size)
        raise


def check_writable(target: Path) -> None:
    """Raise an error if the folder is missing. Do the same for a device, a loop of links or a
    read-only file, since a rename would replace any of them without complaint."""
    target.parent.stat()
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(target.stat().st_mode):
            raise OSError(errno.EINVAL, "it is not a regular file")
        target.open("r+b").close()


def _mode_of(target: Path) -> int | None:
    return stat.S_IMODE(target.stat().st_mode) if target.exists() else None


def _replace(target: Path, content: bytes, mode: int | None) -> None:
    prefix = f".nostra-{sha256(os.fsencode(target.name)).hexdigest()[:12]}-"
    for leftover in target.parent.glob(f"{prefix}*.tmp"):
        with suppress(OSError):
            leftover.unlink()
    for _ in range(_MAX_STARTS):
        spare = target.with_name(f"{prefix}{secrets.token_hex(8)}.tmp")
        try:
            _write_new(spare, content, mode)
            if _rename(spare, target):
                return
        finally:
            with suppress(OSError):
                spare.unlink()
    raise OSError(errno.EBUSY, "another program keeps deleting the temporary file")


def _write_new(spare: Path, content: bytes, mode: int | None) -> None:
    # We avoid `mkstemp`, which can loop for ever in a protected folder on Windows (CPython
    # gh-66305).
    opener = partial(os.open, mode=_EVERYBODY if mode is None else mode)
    with open(spare, "xb", opener=opener) as file:
        if mode is not None:
            # The umask may have narrowed the mode, so we set it again. A network share may refuse
            # that.
            with suppress(OSError):
                spare.chmod(mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _rename(spare: Path, target: Path) -> bool:
    """Rename the temporary file `spare` to `target`, replacing any existing file. Return False if
    another writer has deleted the temporary file, and otherwise True."""
    try:
        for pause in _PAUSES_IN_SECONDS:
            with suppress(PermissionError):
                spare.replace(target)
                return True
            time.sleep(pause)
        spare.replace(target)
    except FileNotFoundError:
        # If the spare file still exists, the error has another cause, so we re-raise it. For
        # example, Windows also raises `FileNotFoundError` if the target's path is too long.
        if spare.exists():
            raise
        return False
    return True


def _sync_folder(folder: Path) -> None:
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC_A_FOLDER:
            raise
