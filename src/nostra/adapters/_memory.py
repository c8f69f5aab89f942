"""What has been seen and done in an OpenSpiel game, and one viewer's string of it."""

from functools import lru_cache
from typing import Any

from attrs import astuple, frozen

from .._rulebook.knowledge import seen_by
from .._values.enums import Player
from .._values.events import Event
from .._values.moves import Move
from .._values.secret import Secret


@frozen(eq=False, repr=False)
class Memory(Secret):
    """A move and its events, and all that came before. Clones of a state share it."""

    earlier: "Memory | None"
    mover: Player | None
    move: Move
    told: tuple[Event, ...]
    # The strings of those viewers who have asked, and only at the last move at which they did.
    strings: dict[Player | None, str]

    def is_move_of(self, viewer: Player | None) -> bool:
        """A spectator makes no move, and chance is nobody."""
        return viewer is not None and self.mover is viewer

    def __deepcopy__(self, memo: object) -> "Memory":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickling the chain would recurse once per move.
        return _chained, ([(link.mover, link.move, link.told) for link in links_of(self)],)


def _chained(steps: list[tuple[Player | None, Move, tuple[Event, ...]]]) -> Memory | None:
    memory = None
    for step in steps:
        memory = Memory(memory, *step, {})
    return memory


def links_of(memory: Memory | None) -> list[Memory]:
    links = []
    while memory is not None:
        links.append(memory)
        memory = memory.earlier
    return links[::-1]


def without_secrets(memory: Memory | None, until: Memory | None) -> Memory | None:
    """The same memory, with only what a spectator saw up to that link."""
    links, public = links_of(memory), len(links_of(until))
    past = [(None, link.move, _as_public(link.told)) for link in links[:public]]
    since = [(link.mover, link.move, link.told) for link in links[public:]]
    return _chained([*past, *since])


def _as_public(told: tuple[Event, ...]) -> tuple[Event, ...]:
    return tuple(seen_by(None, event) for event in told)


def as_string(memory: Memory | None, viewer: Player | None) -> str:
    lines, link = [], memory
    while link is not None and viewer not in link.strings:
        lines += [_line(event, viewer) for event in reversed(link.told)]
        if link.is_move_of(viewer):
            lines.append(f"\n{link.move}")  # A sealed choice makes no event.
        link = link.earlier
    earlier = link.strings.pop(viewer) if link else str(viewer or "spectator")
    text = earlier + "".join(reversed(lines))
    if memory is not None:
        memory.strings[viewer] = text
    return text


@lru_cache(8192)
def _line(event: Event, viewer: Player | None) -> str:
    fields = astuple(seen_by(viewer, event), recurse=False)
    return f"\n{type(event).__name__} {' '.join(map(str, fields))}"
