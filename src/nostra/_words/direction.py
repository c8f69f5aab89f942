"""Text that runs from right to left, and keeping it from reordering what stands around it.

Unicode's bidirectional algorithm (UAX #9) orders what lies between an isolate and its end on its
own, and then treats the whole as one neutral character.
"""

import unicodedata

LEFT_TO_RIGHT, RIGHT_TO_LEFT, AS_IT_STARTS, END = ISOLATES = "\u2066", "\u2067", "\u2068", "\u2069"
# Invisible, and so never typed on purpose.
MARKS = *ISOLATES, "\u200e", "\u200f", "\u061c"
# A letter that this Python does not know yet has no class, and may be of such a script.
_LEFTWARD_CLASSES = {"R", "AL", "AN", ""}


def runs_leftward(text: str) -> bool:
    """Whether any of it does."""
    return not _LEFTWARD_CLASSES.isdisjoint(map(unicodedata.bidirectional, text))


def isolated(text: str, start: str = AS_IT_STARTS) -> str:
    return f"{start}{text}{END}"


def balanced(text: str) -> str:
    """With an end for each isolate, and an isolate for each end."""
    unstarted = unended = 0
    for letter in text:
        if letter == END and unended:
            unended -= 1
        elif letter == END:
            unstarted += 1
        elif letter in ISOLATES:
            unended += 1
    return AS_IT_STARTS * unstarted + text + END * unended
