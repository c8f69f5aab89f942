"""From a file's content, however it was saved, to text."""

import json

from .checks import wrong_type
from .errors import ParseError


def decoded(text: str | bytes, max_bytes: int, limit: str) -> str:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "a str or bytes", text)
    # A letter takes a byte or more, so a huge text is refused before it is encoded.
    if len(text) > max_bytes or _size_in_bytes(text) > max_bytes:
        raise ParseError(f"the text is longer than {limit}, which is {max_bytes}")
    try:
        whole = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        raise ParseError(
            f"byte {error.start}: not {error.encoding} text ({error.reason})"
        ) from None
    return whole.removeprefix("\ufeff")  # `read_text` leaves a byte-order mark in.


def _size_in_bytes(text: str | bytes) -> int:
    return len(text.encode(errors="replace") if isinstance(text, str) else text)
