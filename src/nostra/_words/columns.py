"""Lining up text in a terminal."""

import unicodedata


def width(text: str) -> int:
    """How many columns a terminal gives the text."""
    wide = [letter for letter in text if unicodedata.east_asian_width(letter) in ("W", "F")]
    return len(text) + len(wide) - sum(map(takes_no_room, text))


def takes_no_room(letter: str) -> bool:
    """An accent, or a mark such as one of direction."""
    return unicodedata.category(letter) in ("Mn", "Cf")


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))
