"""A history is a linked list of moves and their events, from the newest link to the oldest.

Each action adds one link that points to the earlier ones, so it costs the same however long the
game is. If two games continue from one position, they share the links of their common past. Nothing
here recurses, because a history can be longer than Python's stack is deep.

A link also caches its card movements, which `watch` works out when they are first asked for. So
reading a game's movements changes links that other games and threads may share. That is safe for
two reasons. First, the movements depend only on the moves up to that link, so they are right for
every game that shares it. Second, they are stored with one assignment when they are complete, so
two threads can at worst do the same work twice.

For example, suppose that a game has ten links when its host asks for the movements. That call
replays all ten on a `WatchedTable`. After the next action, a second call finds those ten in the
cache, and replays only the new link.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from attrs import define

from .._api.transitions import carry_out
from .._values.events import Event
from .._values.moves import Move
from .._values.secret import Secret
from .watching import WatchedTable

# This is the type of a stored move. `Game` stores a plain `Move`, and the OpenSpiel adapter stores
# a move together with its player.
_Stored = TypeVar("_Stored")


@define(eq=False, repr=False, weakref_slot=False)
class History(Secret, Generic[_Stored]):
    """A history is a linked list, and each instance is one link of it. A link usually holds one
    player's action, the draws and rolls that follow that action, and the events that these moves
    caused."""

    earlier: "History[_Stored] | None"
    moves: tuple[_Stored, ...]
    events: tuple[Event, ...]
    # These two counts are running totals, which include the moves and events of all the earlier
    # links.
    move_count: int
    event_count: int
    # This caches the table after these moves, with the card movements that they caused.
    watched: WatchedTable | None = None

    def extended(self, moves: Sequence[_Stored], events: Sequence[Event]) -> "History[_Stored]":
        move_count, event_count = self.move_count + len(moves), self.event_count + len(events)
        return History(self, tuple(moves), tuple(events), move_count, event_count)

    def newest_first(self) -> Iterator["History[_Stored]"]:
        """Yield this link and each earlier one. The empty link `NO_HISTORY` is left out."""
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
        """Return a `WatchedTable` for each link of this linked list, oldest first.

        Each table records the card movements that its link's moves caused. If a link has no cached
        table yet, replay its moves to build one, and cache it.
        """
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
        # We pickle the linked list as a flat list. By default, pickle would recurse once for each
        # link, and a long history would exceed the recursion limit.
        return _linked, ([(link.moves, link.events) for link in self.oldest_first()],)


NO_HISTORY: History[Any] = History(None, (), (), 0, 0)


def _linked(links: list[tuple[Sequence[_Stored], Sequence[Event]]]) -> History[_Stored]:
    history = NO_HISTORY
    for moves, events in links:
        history = history.extended(moves, events)
    return history
