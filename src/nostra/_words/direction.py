"""This module keeps right-to-left text from changing the order of the text around it.

It uses Unicode's isolates (UAX #9), which are invisible characters that work like brackets. Text
between an isolate and its end mark is ordered by itself, and counts as a single neutral character
for the text around it.
"""

import unicodedata

LEFT_TO_RIGHT, RIGHT_TO_LEFT, AS_IT_STARTS, END = ISOLATES = "\u2066", "\u2067", "\u2068", "\u2069"
# These are the isolates and the other invisible direction marks. We remove them from typed input.
MARKS = *ISOLATES, "\u200e", "\u200f", "\u061c"
# These are Unicode's classes for right-to-left text. The empty class is for characters that this
# version of Python does not know, which may be right-to-left too.
_LEFTWARD_CLASSES = {"R", "AL", "AN", ""}


def runs_leftward(text: str) -> bool:
    """Return whether any part of the text runs from right to left."""
    return not _LEFTWARD_CLASSES.isdisjoint(map(unicodedata.bidirectional, text))


def isolated(text: str, start: str = AS_IT_STARTS) -> str:
    return f"{start}{text}{END}"


def balanced(text: str) -> str:
    """Balance the Unicode bidirectional isolate characters in the text, which work like brackets.
    Missing opening characters are added at the start, and missing closing characters at the end."""
    unstarted = unended = 0
    for letter in text:
        if letter == END and unended:
            unended -= 1
        elif letter == END:
            unstarted += 1
        elif letter in ISOLATES:
            unended += 1
    return AS_IT_STARTS * unstarted + text + END * unended
