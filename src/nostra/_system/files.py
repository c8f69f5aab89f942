"""This module replaces a file atomically, so that a crash leaves either the old text or the new
one.

The text goes into a temporary "spare" file beside the target, and is synced to the disk. The spare
file is then renamed to the target. Finally the folder is synced, because it stores the new name.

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
    """Write the text to the path, or to the file that a link there points to.

    Only its owner can read a secret file. Any other file keeps the mode that it has.
    """
    target = Path(os.path.realpath(path))
    try:
        _check_writable(target)
        mode = _OWNER_ONLY if is_secret else _mode_of(target)
        _replace(target, text.encode(), mode)
        _sync_folder(target.parent)
    except OSError as error:
        # The error would name the spare file, which the caller has never heard of.
        raise OSError(error.errno, error.strerror, str(path)) from None


def _check_writable(target: Path) -> None:
    """Raise an error for a device, a loop of links or a read-only file. A rename would replace any
    of them without complaint."""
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
    """Give the spare file the target's name. Return False if another writer has deleted the spare
    file."""
    try:
        for pause in _PAUSES_IN_SECONDS:
            with suppress(PermissionError):
                spare.replace(target)
                return True
            time.sleep(pause)
        spare.replace(target)
    except FileNotFoundError:
        if spare.exists():  # Windows raises this error for a target whose path is too long.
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
