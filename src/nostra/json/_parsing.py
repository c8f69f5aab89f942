"""From text, however it was saved, to plain data of a bounded size."""

import json
import re
from typing import Any, SupportsIndex

from .._values.checks import between, shown, wrong_type
from .._values.errors import ParseError

MAX_BYTES = 4 * 2**20
MAX_DEPTH = 32  # Our own documents need 5.
MAX_DIGITS = 100  # A seed needs 78.

# The second is the first, read by a program that took the file for Windows-1252.
_BYTE_ORDER_MARKS = re.compile("^(?:\ufeff|ï»¿)+")
# Strings are matched so that nothing in them counts. Nothing here can backtrack.
_TOKENS = re.compile(
    r'"(?:[^"\\]++|\\.?)*+"?(?P<key>\s*+:)?'
    r"|(?P<open>[\[{])|(?P<close>[]}])|(?P<digits>[0-9]++)|(?P<word>NaN|Infinity)"
)
_DECODER = json.JSONDecoder()


def parse(text: str | bytes, max_bytes: SupportsIndex) -> Any:
    decoded = _BYTE_ORDER_MARKS.sub("", _decode(text, between("max_bytes", max_bytes, 0)))
    if not decoded.strip():
        raise ParseError("the text is empty")
    if fault := _first_excess(decoded):
        raise _located(*fault, decoded)
    try:
        return _DECODER.decode(decoded)
    except json.JSONDecodeError as error:
        rest = decoded[error.pos :].strip()
        if not rest or error.msg.startswith("Unterminated"):
            raise _located("the JSON is cut off", error.pos, decoded) from None
        why = f"{error.msg.removesuffix(' at').lower()} at {shown(rest.splitlines()[0])}"
        raise _located(f"not JSON: {why}", error.pos, decoded) from None


def _located(why: str, index: int, text: str) -> ParseError:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return ParseError(f"line {line}, column {column}: {why}")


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


def _first_excess(text: str) -> tuple[str, int] | None:
    """What Python's parser would let through, recurse into or take quadratic time over."""
    keys: list[set[str]] = []  # For each bracket that is open.
    for token in _TOKENS.finditer(text):
        match token.lastgroup:
            case "open" if len(keys) == MAX_DEPTH:
                return f"nested deeper than {MAX_DEPTH}", token.start()
            case "open":
                keys.append(set())
            case "close" | "key" if not keys:
                break  # The parser stops here too.
            case "close":
                keys.pop()
            case "key":
                try:
                    key, _ = _DECODER.raw_decode(token[0])
                except json.JSONDecodeError:
                    break
                if key in keys[-1]:
                    return f"duplicate key {shown(key)}", token.start()
                keys[-1].add(key)
            case "digits" if len(token[0]) > MAX_DIGITS:
                return f"a number of more than {MAX_DIGITS} digits", token.start()
            case "word":
                return f"{token[0]} is not a JSON number", token.start()
    return None
