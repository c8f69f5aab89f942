"""Lining up text in a terminal."""

import unicodedata


def width(text: str) -> int:
    """How many columns a terminal gives the text."""
    wide = [letter for letter in text if unicodedata.east_asian_width(letter) in ("W", "F")]
    accents = [letter for letter in text if unicodedata.category(letter) == "Mn"]
    return len(text) + len(wide) - len(accents)


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))
