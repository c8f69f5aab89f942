"""From text, however it was saved, to plain data of a bounded size."""

import json
import re
from typing import Any, NoReturn, SupportsIndex

from .._checks import between, shown, wrong_type
from .._errors import ParseError

MAX_BYTES = 4 * 2**20
MAX_DEPTH = 32  # Our own documents need 5.
MAX_DIGITS = 100  # A seed needs 78.

# The second is the first, read by a program that took the file for Windows-1252.
_BYTE_ORDER_MARKS = re.compile("^(?:\ufeff|ï»¿)+")
# Strings are matched only to be skipped. Nothing here can backtrack.
_TOKENS = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|(?P<open>[\[{])|(?P<close>[]}])|(?P<digits>[0-9]++)')


def parse(text: str | bytes, max_bytes: SupportsIndex) -> Any:
    decoded = _BYTE_ORDER_MARKS.sub("", _decode(text, between("max_bytes", max_bytes, 0)))
    if not decoded.strip():
        raise ParseError("the text is empty")
    try:
        _check_limits(decoded)
        return json.loads(decoded, object_pairs_hook=_unique, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        why = error.msg.removesuffix(" at").removesuffix(" starting")
        if why.startswith("Unterminated") or not decoded[error.pos :].strip():
            why = "The JSON is cut off"
        where = f"line {error.lineno}, column {error.colno}"
        raise ParseError(f"{where}: {why[0].lower()}{why[1:]}") from None


def _decode(text: str | bytes, max_bytes: int) -> str:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "a str or bytes", text)
    if len(text) > max_bytes or (
        isinstance(text, str) and len(text.encode(errors="replace")) > max_bytes
    ):
        raise ParseError(f"the text is longer than max_bytes, which is {max_bytes}")
    try:
        return text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        raise ParseError(
            f"byte {error.start}: not {error.encoding} text ({error.reason})"
        ) from None


def _check_limits(text: str) -> None:
    # Python's parser recurses into brackets, and takes quadratic time over a number.
    depth = 0
    for token in _TOKENS.finditer(text):
        if kind := token.lastgroup:
            depth += (kind == "open") - (kind == "close")
            if depth > MAX_DEPTH:
                raise json.JSONDecodeError(f"nested deeper than {MAX_DEPTH}", text, token.start())
            if depth < 0:
                return  # The parser stops here too.
            if len(token[0]) > MAX_DIGITS:
                why = f"a number of more than {MAX_DIGITS} digits"
                raise json.JSONDecodeError(why, text, token.start())


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise ParseError(f"duplicate key {shown(key)}")
        found[key] = value
    return found


def _no_constant(word: str) -> NoReturn:
    raise ParseError(f"{word} is not a JSON number")
