"""This module stores the games and their seats, so a restart of the server loses nothing.

`sql/schema.sql` describes the database's tables.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Lock

from nostra import Game, Player

from .database import PATIENCE, open_database
from .links import address_of, new_link, parts_of
from .table import Seat, Table, is_on, loaded, saved

THE_SEAT = "link = ? AND player = ?"


class Store:
    """A store wraps the database. It is safe to use from several threads."""

    def __init__(self, path: str) -> None:
        self._db, self._lock = open_database(path), Lock()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        if not self._lock.acquire(timeout=PATIENCE):
            raise sqlite3.OperationalError("database is locked")
        try:
            with self._db:
                yield self._db
        finally:
            self._lock.release()

    def _rows(self, query: str, *values: str) -> list[sqlite3.Row]:
        with self._transaction() as db:
            return db.execute(query, values).fetchall()

    # These methods handle games.

    def create(
        self, link: str, game: Game, seats: list[Seat], browser: str, from_round: int | None = None
    ) -> str:
        """Create a table unless one with this link exists, and return the address of the creator's
        seat. Pass `from_round` for a game that is played on from a review."""
        creator = Player.B if seats[Player.A].bot else Player.A
        with self._transaction() as db:
            if not _seats_at(db, link):
                _add_table(db, link, game, seats, not seats[creator.other].bot, from_round)
                _sit(db, link, creator, browser)
        return address_of(link, creator)

    def find(self, address: str, browser: str) -> Table | None:
        link, player = parts_of(address)
        with self._transaction() as db:
            row = db.execute("SELECT * FROM tables WHERE link = ?", [link]).fetchone()
            if row is None:
                return None
            query = f"SELECT has_left FROM holders WHERE {THE_SEAT} AND browser = ?"
            holder = db.execute(query, (link, player, browser)).fetchone()
            opposite_seat = None if player is None else _held(db, link, player.other, browser)
            seats, rematch_seats = _seats_at(db, link), _seats_at(db, row["rematch"])
        return Table(
            game=loaded(row["game"]),
            viewer=player if holder and not holder["has_left"] else None,
            seats=seats,
            version=row["version"],
            address=address_of(link, player),
            link=link,
            has_left=bool(holder and holder["has_left"]),
            opposite_seat=opposite_seat,
            started=row["started"],
            played_on_from=row["played_on_from"],
            invitation=row["invitation"],
            rematch=row["rematch"],
            rematch_seats=rematch_seats,
        )

    def advance(self, table: Table, game: Game) -> bool:
        """Save the game and return True, unless another request has changed the table since it was
        read."""
        with self._transaction() as db:
            query = (
                "UPDATE tables SET game = ?, version = version + 1 WHERE link = ? AND version = ?"
            )
            if not db.execute(query, (saved(game), table.link, table.version)).rowcount:
                return False
            if game.is_over:
                db.execute("UPDATE holders SET handover_ends = NULL WHERE link = ?", [table.link])
        return True

    def rematch(self, table: Table, player: Player, game: Game, browser: str) -> str:
        """Return the address of the player's seat in the next game. The first player who asks
        creates that game."""
        with self._transaction() as db:
            link = _rematch_of(db, table.link)
            if link is None:
                link, seats = new_link(), [Seat(seat.name, seat.bot) for seat in table.seats]
                _add_table(db, link, game, seats, table.seats[Player.B].state == "free")
                db.execute("UPDATE tables SET rematch = ? WHERE link = ?", (link, table.link))
            if not db.execute(f"SELECT 1 FROM holders WHERE {THE_SEAT}", (link, player)).fetchall():
                _sit(db, link, player, browser)
                # An unused handover link for the old game would now move this new seat too. The
                # player did not make it for that, so it stops working.
                query = f"UPDATE holders SET handover_ends = NULL WHERE {THE_SEAT}"
                db.execute(query, (table.link, player))
        return address_of(link, player)

    def call_off(self, link: str, player: Player) -> bool:
        """Cancel or decline a game and return True, unless both players have come. The table stays,
        so that its pages can say what has happened."""
        with self._transaction() as db:
            states = [seat.state for seat in _seats_at(db, link)]
            if set(states) != {"free", "taken"}:
                return False
            state = "declined" if states[player] == "free" else "cancelled"
            db.execute(f"UPDATE seats SET state = ? WHERE {THE_SEAT}", (state, link, player))
            _touch(db, link)
        return True

    def invited_to(self, invitation: str) -> str | None:
        rows = self._rows("SELECT link FROM tables WHERE invitation = ?", invitation)
        return rows[0]["link"] if rows else None

    def join(self, link: str, name: str, browser: str) -> None:
        """Take B's seat, if it is still free."""
        with self._transaction() as db:
            if [seat.state for seat in _seats_at(db, link)] == ["taken", "free"]:
                db.execute(f"UPDATE seats SET name = ? WHERE {THE_SEAT}", (name, link, Player.B))
                _sit(db, link, Player.B, browser)

    # These methods record which browser holds each seat.

    def seats_of(self, browser: str) -> list[str]:
        """Return the addresses of this browser's seats, with the latest first."""
        query = "SELECT * FROM holders WHERE browser = ? AND NOT has_left ORDER BY rowid DESC"
        return [_address_in(row) for row in self._rows(query, browser)]

    def last_name(self, browser: str) -> str:
        """Return the name that this browser's player used in their latest game."""
        query = "SELECT name FROM holders NATURAL JOIN seats WHERE browser = ?"
        rows = self._rows(f"{query} ORDER BY holders.rowid DESC LIMIT 1", browser)
        return rows[0]["name"] if rows else ""

    def take_old_link(self, old_link: str, browser: str) -> str | None:
        """If this link once stood for a seat, give the browser that seat and return its address."""
        with self._transaction() as db:
            row = db.execute("SELECT * FROM old_links WHERE old_link = ?", [old_link]).fetchone()
            if row is None:
                return None
            query = "INSERT OR IGNORE INTO holders (link, player, browser) VALUES (?, ?, ?)"
            db.execute(query, (row["link"], row["player"], browser))
        return _address_in(row)

    def offer_seat(self, link: str, player: Player, browser: str) -> str:
        """Return a token that moves the seat to another browser. It works once, for an hour at
        most, and replaces any earlier one."""
        handover = new_link()
        with self._transaction() as db:
            db.execute(
                "UPDATE holders SET handover = ?, handover_ends = datetime('now', '+1 hour')"
                f" WHERE {THE_SEAT} AND browser = ? AND NOT has_left",
                (handover, link, player, browser),
            )
        return handover

    def offered_seat(self, handover: str) -> tuple[str, Player, bool] | None:
        """Return the table's link and the player, and whether the token still works."""
        with self._transaction() as db:
            offer = _offer(db, handover)
        return (offer["link"], Player(offer["player"]), bool(offer["works"])) if offer else None

    def take_seat(self, handover: str, browser: str) -> None:
        """If the token still works, move its seat to this browser. If the previous browser has a
        seat in the rematch, that seat moves too."""
        with self._transaction() as db:
            if not (offer := _offer(db, handover)) or not offer["works"]:
                return
            player = Player(offer["player"])
            for link in filter(None, (offer["link"], _rematch_of(db, offer["link"]))):
                query = f"SELECT 1 FROM holders WHERE {THE_SEAT} AND browser = ? AND NOT has_left"
                if db.execute(query, (link, player, offer["browser"])).fetchall():
                    _move_seat(db, link, player, browser)


def _add_table(
    db: sqlite3.Connection,
    link: str,
    game: Game,
    seats: list[Seat],
    needs_invitation: bool,
    played_on_from: int | None = None,
) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    db.execute(
        "INSERT INTO tables (link, game, started, played_on_from, invitation) VALUES (?,?,?,?,?)",
        (link, saved(game), now, played_on_from, new_link() if needs_invitation else None),
    )
    for player, seat in enumerate(seats):
        db.execute(
            "INSERT INTO seats (link, player, name, bot, state) VALUES (?, ?, ?, ?, ?)",
            (link, player, seat.name, seat.bot, "taken" if seat.bot else "free"),
        )


def _seats_at(db: sqlite3.Connection, link: str | None) -> tuple[Seat, ...]:
    rows = db.execute("SELECT name, bot, state FROM seats WHERE link = ? ORDER BY player", [link])
    return tuple(Seat(*row) for row in rows)


def _rematch_of(db: sqlite3.Connection, link: str) -> str | None:
    """Return the link of this table's rematch, unless it has none or that was called off."""
    (rematch,) = db.execute("SELECT rematch FROM tables WHERE link = ?", [link]).fetchone()
    return rematch if is_on(_seats_at(db, rematch)) else None


def _held(db: sqlite3.Connection, link: str, player: Player, browser: str) -> str | None:
    """Return the address of this player's seat, if the browser holds it. We also look at the game
    before, because the player may not have come to its rematch yet."""
    row = db.execute(
        "SELECT link, player FROM holders NATURAL JOIN tables WHERE ? IN (link, rematch)"
        " AND player = ? AND browser = ? AND NOT has_left ORDER BY tables.rowid DESC",
        (link, player, browser),
    ).fetchone()
    return _address_in(row) if row else None


def _offer(db: sqlite3.Connection, handover: str) -> sqlite3.Row | None:
    query = "SELECT *, handover_ends > datetime('now') AS works FROM holders WHERE handover = ?"
    offer: sqlite3.Row | None = db.execute(query, [handover]).fetchone()
    return offer


def _address_in(row: sqlite3.Row) -> str:
    return address_of(row["link"], Player(row["player"]))


def _sit(db: sqlite3.Connection, link: str, player: Player, browser: str) -> None:
    db.execute(f"UPDATE seats SET state = 'taken' WHERE {THE_SEAT}", (link, player))
    query = "INSERT OR REPLACE INTO holders (link, player, browser) VALUES (?, ?, ?)"
    db.execute(query, (link, player, browser))
    _touch(db, link)


def _move_seat(db: sqlite3.Connection, link: str, player: Player, browser: str) -> None:
    """Give the seat to this browser alone, and end every link that would take it back."""
    query = f"UPDATE holders SET has_left = TRUE, handover_ends = NULL WHERE {THE_SEAT}"
    db.execute(query, (link, player))
    db.execute(f"DELETE FROM old_links WHERE {THE_SEAT}", (link, player))
    _sit(db, link, player, browser)


def _touch(db: sqlite3.Connection, link: str) -> None:
    """Make the open pages of this table redraw it. The pages of the game before it redraw too,
    because they show whether a rematch is on offer."""
    query = "UPDATE tables SET version = version + 1 WHERE link = ? OR rematch = ?"
    db.execute(query, (link, link))
