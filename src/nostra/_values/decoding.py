"""From a file's content, however it was saved, to text."""

import json

from .checks import wrong_type
from .errors import ParseError


def decoded(text: str | bytes, max_bytes: int, limit: str) -> str:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", "a str or bytes", text)
    if len(text) > max_bytes or (
        isinstance(text, str) and len(text.encode(errors="replace")) > max_bytes
    ):
        raise ParseError(f"the text is longer than {limit}, which is {max_bytes}")
    try:
        whole = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        raise ParseError(
            f"byte {error.start}: not {error.encoding} text ({error.reason})"
        ) from None
    return whole.removeprefix("\ufeff")  # `read_text` leaves a byte-order mark in.
