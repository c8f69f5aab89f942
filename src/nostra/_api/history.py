"""A game's moves and events, as a chain that later games share with earlier ones.

Adding to it costs the same however long it is, and nothing here recurses.
"""

from collections.abc import Callable

from attrs import define

from .._values.events import Event
from .._values.moves import Move
from .._values.secret import Secret
from .transitions import carry_out
from .watching import WatchedTable


@define(eq=False, repr=False, weakref_slot=False)
class History(Secret):
    """The latest moves and their events, secrets included, and all that came before."""

    earlier: "History | None"
    moves: tuple[Move, ...]
    events: tuple[Event, ...]
    move_count: int
    event_count: int
    # The table after these moves, with just their movements. It is made when first asked for.
    watched: WatchedTable | None = None

    def extended(self, moves: list[Move], events: list[Event]) -> "History":
        move_count, event_count = self.move_count + len(moves), self.event_count + len(events)
        return History(self, tuple(moves), tuple(events), move_count, event_count)

    def all_moves(self) -> tuple[Move, ...]:
        backwards: list[Move] = []
        link: History | None = self
        while link is not None:
            backwards += reversed(link.moves)
            link = link.earlier
        return tuple(reversed(backwards))

    def events_since(self, skipped: int) -> list[Event]:
        wanted = self.event_count - skipped
        backwards: list[Event] = []
        link: History | None = self
        while link is not None and len(backwards) < wanted:
            backwards += reversed(link.events)
            link = link.earlier
        return list(reversed(backwards[:wanted]))

    def watch(self, first_table: Callable[[], WatchedTable]) -> list[WatchedTable]:
        """Return the watched table of each link, the oldest first.

        Each link keeps its table, so a move is watched only once, however many games share it.
        """
        links: list[History] = []
        link = self
        while link.earlier is not None:
            links.append(link)
            link = link.earlier
        tables: list[WatchedTable] = []
        for link in reversed(links):
            if link.watched is None:
                table = tables[-1].continued() if tables else first_table()
                for move in link.moves:
                    carry_out(table, move)
                # Nothing writes to the table from here on, so threads can at worst do this twice.
                link.watched = table
            tables.append(link.watched)
        return tables


NO_HISTORY = History(None, (), (), 0, 0)
