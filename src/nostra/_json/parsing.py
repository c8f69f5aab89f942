"""This module parses JSON text into lists and dictionaries, within limits of size and depth."""

import json
from typing import Any, NoReturn, SupportsIndex

from .._values.checks import between, shown
from .._values.decoding import decoded
from .._values.errors import ParseError

MAX_BYTES = 4 * 2**20
MAX_DEPTH = 32  # Our own documents are less than 10 levels deep.
MAX_DIGITS = 100  # The largest seed has 78 digits.

_CONTAINERS = list, dict
_TOO_DEEP = f"the JSON is nested deeper than {MAX_DEPTH}"


def parse(text: str | bytes, max_bytes: SupportsIndex) -> Any:
    text = decoded(text, between("max_bytes", max_bytes, 0), "max_bytes")
    if not text.strip():
        raise ParseError("the text is empty")
    try:
        data = json.loads(
            text, object_pairs_hook=_object, parse_int=_integer, parse_constant=_refuse_constant
        )
    except json.JSONDecodeError as error:
        raise ParseError(f"line {error.lineno}, column {error.colno}: {_cause(error)}") from None
    except RecursionError:
        raise ParseError(_TOO_DEEP) from None
    _check_depth(data)
    return data


def _cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "the JSON is cut off"
    return f"not JSON: {error.msg.removesuffix(' at').lower()} at {shown(rest.splitlines()[0])}"


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise ParseError(f"duplicate key {shown(key)}")
        members[key] = value
    return members


def _integer(digits: str) -> int:
    # Converting a very long integer takes quadratic time in Python.
    if len(digits.removeprefix("-")) > MAX_DIGITS:
        raise ParseError(f"an integer of more than {MAX_DIGITS} digits")
    return int(digits)


def _refuse_constant(word: str) -> NoReturn:
    raise ParseError(f"{word} is not a JSON number")


def _check_depth(data: object) -> None:
    """Raise an error if the data is nested too deeply. Going level by level is faster than
    recursion."""
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        containers = [part for part in level if isinstance(part, _CONTAINERS)]
        if not containers:
            return
        level = []
        for container in containers:
            level += container.values() if isinstance(container, dict) else container
    raise ParseError(_TOO_DEEP)
