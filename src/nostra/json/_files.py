"""Replacing a file, so that it holds the old text or the new one whatever goes wrong.

The text goes into a spare file beside the target, which then takes the target's name in one step.
"""

import errno
import os
import secrets
import shutil
import stat
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

_OWNER_ONLY = 0o600
# Seconds to wait before each further try. A virus scanner can hold a file for a moment.
_PAUSES = (0.02, 0.05, 0.15, 0.4)


def replace_file(path: Path, text: str) -> None:
    """A new file is its owner's alone, and an old one keeps its mode."""
    target = Path(os.path.realpath(path))  # A link stays a link.
    try:
        _check_writable(target)
        # The prefix is the target's own, so the next write finds what a kill has left behind.
        prefix = f".nostra-{sha256(os.fsencode(target.name)).hexdigest()[:12]}-"
        for leftover in target.parent.glob(f"{prefix}*.tmp"):
            with suppress(OSError):
                leftover.unlink()
        is_done = False
        while not is_done:
            spare = target.with_name(f"{prefix}{secrets.token_hex(8)}.tmp")
            is_done = _replace_by_way_of(spare, target, text.encode())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # Not the spare's name.


def _check_writable(target: Path) -> None:
    """Renaming would also replace a device, a loop of links, or a file that is read-only."""
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(target.stat().st_mode):
            raise OSError(errno.EINVAL, "it is not a regular file")
        target.open("r+b").close()


def _replace_by_way_of(spare: Path, target: Path, content: bytes) -> bool:
    """False if another writer took the spare file for a leftover."""
    # Not mkstemp, which on Windows can try a protected folder for ever (CPython gh-66305).
    file = open(spare, "xb", opener=_open_privately)  # noqa: SIM115
    try:
        with file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, spare)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _rename(spare, target)
    except FileNotFoundError:
        return False
    finally:
        spare.unlink(missing_ok=True)
    return True


def _open_privately(name: str, flags: int) -> int:
    return os.open(name, flags, _OWNER_ONLY)


def _rename(spare: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            spare.replace(target)
            return
        time.sleep(pause)
    spare.replace(target)
