"""What has been seen and done in an OpenSpiel game, and one viewer's string of it."""

from functools import lru_cache
from typing import Any
from weakref import ref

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
    # For each viewer, the link that was last asked for its string, and that string. All the links
    # of a game share this one dictionary, so memory does not grow with the number of questions.
    strings: "dict[Player | None, tuple[ref[Memory], str]]"

    def is_move_of(self, viewer: Player | None) -> bool:
        """A spectator makes no move, and chance is nobody."""
        return viewer is not None and self.mover is viewer

    def __deepcopy__(self, memo: object) -> "Memory":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickling the chain would recurse once per move.
        return _chained, ([(link.mover, link.move, link.told) for link in links_of(self)],)


def extended(
    earlier: Memory | None, mover: Player | None, move: Move, told: tuple[Event, ...]
) -> Memory:
    return Memory(earlier, mover, move, told, earlier.strings if earlier else {})


def _chained(steps: list[tuple[Player | None, Move, tuple[Event, ...]]]) -> Memory | None:
    memory = None
    for step in steps:
        memory = extended(memory, *step)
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
    """Return the viewer's information state. It continues their last string if it can."""
    heading = str(viewer or "spectator")
    if memory is None:
        return heading
    asked_before, its_string = memory.strings.get(viewer, (lambda: None, heading))
    lines, known = [], asked_before()
    link: Memory | None = memory
    while link is not None and link is not known:
        lines += [_line(event, viewer) for event in reversed(link.told)]
        if link.is_move_of(viewer):
            lines.append(f"\n{link.move}")  # A sealed choice makes no event.
        link = link.earlier
    text = (its_string if link else heading) + "".join(reversed(lines))
    memory.strings[viewer] = ref(memory), text
    return text


@lru_cache(8192)
def _line(event: Event, viewer: Player | None) -> str:
    fields = astuple(seen_by(viewer, event), recurse=False)
    return f"\n{type(event).__name__} {' '.join(map(str, fields))}"
