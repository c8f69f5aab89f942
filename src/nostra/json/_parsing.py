"""From text, however it was saved, to plain data of a bounded size."""

import json
import re
from typing import Any, SupportsIndex

from .._values.checks import between, shown
from .._values.decoding import decoded
from .._values.errors import ParseError

MAX_BYTES = 4 * 2**20
MAX_DEPTH = 32  # Our own documents need 5.
MAX_DIGITS = 100  # A seed needs 78.

# Strings are matched so that nothing in them counts. Nothing here can backtrack.
_TOKENS = re.compile(
    r'"(?:[^"\\]++|\\.?)*+"?(?P<key>\s*+:)?'
    r"|(?P<open>[\[{])|(?P<close>[]}])|(?P<digits>[0-9]++)|(?P<word>NaN|Infinity)"
)
_DECODER = json.JSONDecoder()


def parse(text: str | bytes, max_bytes: SupportsIndex) -> Any:
    text = decoded(text, between("max_bytes", max_bytes, 0), "max_bytes")
    if not text.strip():
        raise ParseError("the text is empty")
    if fault := _first_excess(text):
        raise _located(*fault, text)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        if not rest or error.msg.startswith("Unterminated"):
            raise _located("the JSON is cut off", error.pos, text) from None
        why = f"{error.msg.removesuffix(' at').lower()} at {shown(rest.splitlines()[0])}"
        raise _located(f"not JSON: {why}", error.pos, text) from None


def _located(why: str, index: int, text: str) -> ParseError:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return ParseError(f"line {line}, column {column}: {why}")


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
