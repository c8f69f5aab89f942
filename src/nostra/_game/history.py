"""A history is a linked list of moves and their events, from the newest link to the oldest.

Each move adds one link that points to the earlier ones, so it costs the same however long the game
is. Links are shared: if two games continue from one position, both point to the same past. Nothing
here recurses, because a history can be longer than Python's stack is deep.

A link also caches its card movements, which `watch` works out when they are first asked for. That
is the only write to a link after it is made, so reading a game's movements changes a history that
other games and threads may share. It is safe for two reasons. The movements depend only on the
moves up to that link, so they are right for every game that shares it. And they are stored with one
assignment when they are complete, so two threads can at worst do the same work twice.

For example, suppose that a host asks for the movements after move 10, and again after move 11. The
first call replays ten links on a `WatchedTable`. The second finds those done, and replays only one.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from attrs import define

from .._api.transitions import carry_out
from .._values.events import Event
from .._values.moves import Move
from .._values.secret import Secret
from .watching import WatchedTable

# A `Game` stores plain moves, and the OpenSpiel adapter stores each move with its player.
_Stored = TypeVar("_Stored")


@define(eq=False, repr=False, weakref_slot=False)
class History(Secret, Generic[_Stored]):
    """This is one link. It holds the latest moves and their events, including the secrets."""

    earlier: "History[_Stored] | None"
    moves: tuple[_Stored, ...]
    events: tuple[Event, ...]
    # Both counts include all the earlier links.
    move_count: int
    event_count: int
    # This is the table after these moves. It holds the movements of this link alone.
    watched: WatchedTable | None = None

    def extended(self, moves: Sequence[_Stored], events: Sequence[Event]) -> "History[_Stored]":
        move_count, event_count = self.move_count + len(moves), self.event_count + len(events)
        return History(self, tuple(moves), tuple(events), move_count, event_count)

    def newest_first(self) -> Iterator["History[_Stored]"]:
        """Yield this link and each earlier one, except for the empty link that starts them all."""
        link = self
        while link.earlier is not None:
            yield link
            link = link.earlier

    def oldest_first(self) -> list["History[_Stored]"]:
        return list(self.newest_first())[::-1]

    def all_moves(self) -> tuple[_Stored, ...]:
        return tuple([move for link in self.oldest_first() for move in link.moves])

    def events_since(self, skipped: int) -> list[Event]:
        wanted = self.event_count - skipped
        backwards: list[Event] = []
        for link in self.newest_first():
            if len(backwards) >= wanted:
                break
            backwards += reversed(link.events)
        return list(reversed(backwards[:wanted]))

    def watch(self: "History[Move]", first_table: Callable[[], WatchedTable]) -> list[WatchedTable]:
        """Return the watched table of each link, oldest first. Build those that are missing."""
        tables: list[WatchedTable] = []
        for link in self.oldest_first():
            if link.watched is None:
                table = tables[-1].continued() if tables else first_table()
                for move in link.moves:
                    carry_out(table, move)
                link.watched = table
            tables.append(link.watched)
        return tables

    def __deepcopy__(self, memo: object) -> "History[_Stored]":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would otherwise recurse once for each link.
        return _linked, ([(link.moves, link.events) for link in self.oldest_first()],)


NO_HISTORY: History[Any] = History(None, (), (), 0, 0)


def _linked(links: list[tuple[Sequence[_Stored], Sequence[Event]]]) -> History[_Stored]:
    history = NO_HISTORY
    for moves, events in links:
        history = history.extended(moves, events)
    return history
