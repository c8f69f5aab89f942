"""This module decodes a file's content to text, whichever Unicode encoding it was saved in."""

import json

from .checks import wrong_type
from .errors import ParseError


def decoded(text: str | bytes, max_bytes: int, limit: str) -> str:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "a str or bytes", text)
    # Each character takes at least one byte, so the first test refuses a huge text without encoding
    # it.
    if len(text) > max_bytes or _size_in_bytes(text) > max_bytes:
        raise ParseError(f"the text is longer than {limit}, which is {max_bytes}")
    try:
        whole = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        raise ParseError(
            f"byte {error.start}: not {error.encoding} text ({error.reason})"
        ) from None
    # A text that the caller got from `Path.read_text` may still start with a byte-order mark.
    return whole.removeprefix("\ufeff")


def _size_in_bytes(text: str | bytes) -> int:
    return len(text.encode(errors="replace") if isinstance(text, str) else text)
