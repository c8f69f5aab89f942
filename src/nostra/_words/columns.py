"""This module lines up text in a terminal."""

import unicodedata


def width(text: str) -> int:
    """Return how many columns the text takes up in a terminal."""
    wide = [letter for letter in text if unicodedata.east_asian_width(letter) in ("W", "F")]
    return len(text) + len(wide) - sum(map(takes_no_room, text))


def takes_no_room(letter: str) -> bool:
    """Return whether the character has no width, like a combining accent or a direction mark."""
    return unicodedata.category(letter) in ("Mn", "Cf")


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))
