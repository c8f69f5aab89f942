"""This package is the ``nostra`` command.

It plays games only through the public API, but takes its texts from the private package `_words`.
"""

import codecs
import io
import sys
import unicodedata
from collections.abc import Sequence

from nostra._words.columns import takes_no_room

from ._arguments import FlagError, parse_arguments
from ._commands import run
from ._files import FileError
from ._pipe import is_closed_pipe, silence

_BAD_FLAGS = 2  # This is also argparse's exit status for bad flags.
_INTERRUPTED, _CLOSED_PIPE = 130, 141  # Shells report these exit statuses for SIGINT and SIGPIPE.
_IN_ASCII = {
    "ä": "ae",
    "ö": "oe",
    "ü": "ue",
    "Ä": "Ae",
    "Ö": "Oe",
    "Ü": "Ue",
    "ß": "ss",
    "„": '"',
    "“": '"',
}


def main(arguments: Sequence[str] | None = None) -> int:
    _tolerate_any_encoding()
    try:
        try:
            run(parse_arguments(arguments))
        finally:
            print(end="", flush=True)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except FlagError as error:
        print(f"nostra: {error}", file=sys.stderr)
        return _BAD_FLAGS
    except FileError as error:
        raise SystemExit(f"nostra: {error}") from None
    except OSError as error:
        silence()
        if is_closed_pipe(error):
            return _CLOSED_PIPE
        raise SystemExit(f"nostra: {error.strerror}") from None
    return 0


def _tolerate_any_encoding() -> None:
    codecs.register_error("nostra-spell-out", _spell_out)
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "nostra-spell-out"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    unprintable = error.object[error.start : error.end]
    return "".join(map(_in_ascii, unprintable)), error.end


def _in_ascii(letter: str) -> str:
    if takes_no_room(letter):
        return ""
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _IN_ASCII.get(letter, bare or "?")
