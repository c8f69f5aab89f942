"""Lining up text in a terminal."""

import unicodedata


def width(text: str) -> int:
    """How many columns a terminal gives the text."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    accents = sum(unicodedata.category(letter) == "Mn" for letter in text)
    return len(text) + wide - accents


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))
