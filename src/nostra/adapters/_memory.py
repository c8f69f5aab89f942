"""This module turns the history of an OpenSpiel game into one viewer's information state.

The history is a linked list, which we call the game's memory. Each link holds one move and its
events.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from attrs import astuple

from .._game.history import NO_HISTORY, History
from .._rulebook.knowledge import seen_by
from .._values.enums import Player
from .._values.events import Event
from .._values.moves import Move


class Turn(NamedTuple):
    player: Player | None  # This is None for a move of chance.
    move: Move


Memory: TypeAlias = History[Turn]


def own_moves(link: Memory, viewer: Player | None) -> list[Move]:
    """`link` is one node of the history's linked list. If the viewer made the move that it stores,
    return a list with just that move. Otherwise return an empty list."""
    return [move for player, move in link.moves if player is not None and player is viewer]


def without_secrets(memory: Memory, until: Memory) -> Memory:
    """Return a copy of the history whose early part reveals no hidden card.

    Up to the link `until`, the copy has no moves, and has only the events that a spectator saw. The
    later links are unchanged.
    """
    copy: Memory = NO_HISTORY
    for link in memory.oldest_first():
        if link.move_count <= until.move_count:
            copy = copy.extended((), [seen_by(None, event) for event in link.events])
        else:
            copy = copy.extended(link.moves, link.events)
    return copy


class Transcripts:
    """This class builds OpenSpiel's information state strings, and caches the most recent string
    for each viewer.

    A new string is usually the cached string plus a few more lines, so only those lines have to be
    built. All clones of a state share the same `Transcripts` object, so cloning does not copy any
    strings.
    """

    def __init__(self) -> None:
        self.latest: dict[Player | None, tuple[Memory, str]] = {}

    def of(self, memory: Memory, viewer: Player | None) -> str:
        beginning = str(viewer or "spectator")
        latest_link, latest_text = self.latest.get(viewer, (NO_HISTORY, beginning))
        backwards: list[str] = []
        for link in memory.newest_first():
            if link is latest_link:
                beginning = latest_text
                break
            backwards += [_line(event, viewer) for event in reversed(link.events)]
            backwards += [f"\n{move}" for move in own_moves(link, viewer)]
        text = beginning + "".join(reversed(backwards))
        self.latest[viewer] = memory, text
        return text

    def __deepcopy__(self, memo: object) -> "Transcripts":
        return self

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Transcripts, ()


@lru_cache(8192)
def _line(event: Event, viewer: Player | None) -> str:
    fields = astuple(seen_by(viewer, event), recurse=False)
    return f"\n{type(event).__name__} {' '.join(map(str, fields))}"
