"""This module stores the games and their seats in one SQLite file, so a restart of the server loses
nothing.

A "table" here is one game with its players' names. Each table has a random token for spectators,
which we call its link. It is the part of the URL after `/table/`. A seat's address is that link
with `.A` or `.B` added. The database records which browsers own a seat, and any other browser that
opens the seat's address can only watch.

The columns `link_a` and `link_b` hold secret links that give a seat to whoever opens them. No page
shows these links, but people still use them for games that an older release created. `link_b` is
NULL until B joins.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock

from nostra import Game, Player

from .table import Table, loaded, saved

# We do not use SQLite's write-ahead log, because it keeps recent changes in a second file. Without
# it, a backup of the database file alone always has the latest moves.
SCHEMA = """
PRAGMA journal_mode = DELETE;
CREATE TABLE IF NOT EXISTS tables (
    link_a TEXT PRIMARY KEY,
    link_b TEXT UNIQUE,
    link_watch TEXT UNIQUE NOT NULL,
    invitation TEXT UNIQUE,
    name_a TEXT NOT NULL,
    name_b TEXT NOT NULL DEFAULT '',
    bot TEXT,
    game TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS rematches (link_watch TEXT PRIMARY KEY, next_watch TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS rematches_by_table ON rematches (next_watch);
CREATE TABLE IF NOT EXISTS starts (link_watch TEXT PRIMARY KEY, started TEXT, bot_seat INTEGER);
CREATE TABLE IF NOT EXISTS seats (
    address TEXT NOT NULL,
    browser TEXT NOT NULL,
    handover TEXT UNIQUE,  -- The link that moves the seat away,
    came_by TEXT,          -- and the one that brought it here.
    PRIMARY KEY (address, browser)
);
CREATE INDEX IF NOT EXISTS seats_of_a_browser ON seats (browser);
"""
# A request waits at most this many seconds for `Store._lock`, and as long again for SQLite's file
# lock.
PATIENCE = 3


def new_link() -> str:
    return secrets.token_urlsafe(24)


def address_of(link_watch: str, player: Player | None) -> str:
    return link_watch if player is None else f"{link_watch}.{player}"


def _parts_of(address: str) -> tuple[str, Player | None]:
    link_watch, _, player = address.partition(".")
    return link_watch, Player.__members__.get(player)


class Store:
    """A store wraps the database. It is safe to use from several threads."""

    def __init__(self, path: str) -> None:
        if str(path) not in ("", ":memory:"):
            # The file holds secrets, so only its owner may read it. SQLite gives its journal the
            # same mode.
            Path(path).touch(0o600)
            if Path(path).is_file():
                # `chmod` may fail on a file system that has no Unix permissions.
                with suppress(OSError):
                    Path(path).chmod(0o600)
        self._db = sqlite3.connect(path, timeout=PATIENCE, check_same_thread=False)
        self._db.row_factory = sqlite3.Row
        self._db.executescript(SCHEMA)
        self._lock = Lock()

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
        self, watch: str, game: Game, seat: Player, name: str, bot: str | None, browser: str
    ) -> str:
        """Create a table unless one with this link exists, and return the address of the creator's
        seat."""
        names = [name if player is seat else "" for player in Player]
        with self._transaction() as db:
            if db.execute(
                "INSERT OR IGNORE INTO tables VALUES (?, NULL, ?, ?, ?, ?, ?, ?, 0)",
                (new_link(), watch, None if bot else new_link(), *names, bot, saved(game)),
            ).rowcount:
                _note_start(db, watch, seat.other)
                _sit(db, address_of(watch, seat), browser)
        return address_of(watch, seat)

    def find(self, link: str, browser: str) -> Table | None:
        own_address = self._address_for(link)
        address = own_address or link
        watch, player = _parts_of(address)
        rows = self._rows(
            "SELECT *, link_watch IN (SELECT next_watch FROM rematches) AS is_rematch FROM tables"
            " LEFT JOIN rematches USING (link_watch) LEFT JOIN starts USING (link_watch)"
            " WHERE link_watch = ?",
            watch,
        )
        if not rows:
            return None
        (row,) = rows
        viewer = player if own_address or self.is_seated(address, browser) else None
        invitation = row["invitation"] if viewer is Player.A and not row["link_b"] else None
        game, is_challenged = loaded(row["game"]), False
        if viewer is not None and not row["bot"]:
            is_challenged = bool(row["next_watch"]) and self._is_free(row["next_watch"], viewer)
        return Table(
            game=game,
            viewer=viewer,
            names=(row["name_a"], row["name_b"]),
            bot=row["bot"],
            version=row["version"],
            link=address,
            link_watch=watch,
            bot_seat=Player.A if row["bot_seat"] == Player.A else Player.B,
            started=row["started"],
            invitation=invitation,
            is_waiting=self._lacks_a_player(row) and not game.is_over,
            rematch=row["next_watch"],
            is_challenged=is_challenged,
        )

    def _lacks_a_player(self, row: sqlite3.Row) -> bool:
        """Return whether nobody has accepted the invitation yet, or a player has not joined the
        rematch."""
        if row["bot"]:
            return False
        if row["link_b"] is None:
            return True
        free_seats = (self._is_free(row["link_watch"], player) for player in Player)
        return bool(row["is_rematch"]) and any(free_seats)

    def _is_free(self, link_watch: str, player: Player) -> bool:
        """Return whether nobody has this seat.

        A table without a row in `starts` comes from an older release, which did not record its
        seats. So its seats never count as free.
        """
        query = "SELECT 1 FROM starts WHERE link_watch = ? AND ? NOT IN (SELECT address FROM seats)"
        return bool(self._rows(query, link_watch, address_of(link_watch, player)))

    def advance(self, table: Table, game: Game) -> bool:
        """Save the game and return True, unless another request has changed the table since it was
        read."""
        with self._transaction() as db:
            changed = db.execute(
                "UPDATE tables SET game = ?, version = version + 1"
                " WHERE link_watch = ? AND version = ?",
                (saved(game), table.link_watch, table.version),
            )
        return changed.rowcount == 1

    def rematch(self, table: Table, game: Game, browser: str) -> str:
        """Return the address of the viewer's seat in the next game. The first player who asks
        creates that game."""
        values = {"old": table.link_watch, "game": saved(game)}
        values |= {name: new_link() for name in ("a", "b", "watch", "invitation")}
        with self._transaction() as db:
            if db.execute("INSERT OR IGNORE INTO rematches VALUES (:old, :watch)", values).rowcount:
                db.execute(
                    "INSERT INTO tables SELECT :a, CASE WHEN link_b NOTNULL THEN :b END, :watch,"
                    " CASE WHEN bot ISNULL THEN :invitation END, name_a, name_b, bot, :game, 0"
                    " FROM tables WHERE link_watch = :old",
                    values,
                )
                _note_start(db, values["watch"], table.bot_seat)
            (watch,) = db.execute(
                "SELECT next_watch FROM rematches WHERE link_watch = :old", values
            ).fetchone()
            address = address_of(watch, table.viewer)
            is_taken = db.execute("SELECT 1 FROM seats WHERE address = ?", [address]).fetchall()
            if table.viewer is not None and not is_taken:
                _sit(db, address, browser)
                _touch(db, watch)
                _touch(db, table.link_watch)
        return address

    def cancel(self, table: Table) -> bool:
        """Delete the table and return True, unless it has changed since it was read."""
        watch = table.link_watch
        with self._transaction() as db:
            query = "DELETE FROM tables WHERE link_watch = ? AND version = ?"
            if not db.execute(query, (watch, table.version)).rowcount:
                return False
            db.execute("DELETE FROM starts WHERE link_watch = ?", [watch])
            db.execute("DELETE FROM seats WHERE address = ?", [table.link])
            query = "DELETE FROM rematches WHERE next_watch = ? RETURNING link_watch"
            for (earlier,) in db.execute(query, [watch]).fetchall():
                _touch(db, earlier)
        return True

    def invited(self, invitation: str) -> sqlite3.Row | None:
        rows = self._rows("SELECT * FROM tables WHERE invitation = ?", invitation)
        return rows[0] if rows else None

    def join(self, link_watch: str, name: str, browser: str) -> None:
        """Take B's seat, if it is still free."""
        with self._transaction() as db:
            if db.execute(
                "UPDATE tables SET link_b = ?, name_b = ?, version = version + 1"
                " WHERE link_watch = ? AND link_b IS NULL",
                (new_link(), name, link_watch),
            ).rowcount:
                _sit(db, address_of(link_watch, Player.B), browser)

    # The following methods record which browsers own each player's seat.

    def seats_of(self, browser: str) -> list[str]:
        """Return the addresses of this browser's seats, with the latest first."""
        rows = self._rows(
            "SELECT address FROM seats WHERE browser = ? ORDER BY rowid DESC", browser
        )
        return [row["address"] for row in rows]

    def is_seated(self, address: str, browser: str) -> bool:
        query = "SELECT 1 FROM seats WHERE address = ? AND browser = ?"
        return bool(self._rows(query, address, browser))

    def claim(self, link: str, browser: str) -> str | None:
        """If `link` is the secret link of a seat (from the column `link_a` or `link_b`), give that
        seat to this browser and return the seat's address. Otherwise return None."""
        if address := self._address_for(link):
            with self._transaction() as db:
                _sit(db, address, browser)
        return address

    def _address_for(self, link: str) -> str | None:
        rows = self._rows("SELECT * FROM tables WHERE link_a = ? OR link_b = ?", link, link)
        if not rows:
            return None
        (row,) = rows
        return address_of(row["link_watch"], Player.A if link == row["link_a"] else Player.B)

    def offer_seat(self, address: str, browser: str) -> str:
        """Return a link that moves the seat to another browser. Any earlier such link stops
        working."""
        handover = new_link()
        with self._transaction() as db:
            _sit(db, address, browser)
            db.execute(
                "UPDATE seats SET handover = ? WHERE address = ? AND browser = ?",
                (handover, address, browser),
            )
        return handover

    def offered_seat(self, handover: str) -> str | None:
        rows = self._rows("SELECT address FROM seats WHERE handover = ?", handover)
        return rows[0]["address"] if rows else None

    def take_seat(self, handover: str, browser: str) -> str | None:
        """Give the offered seat to this browser, and return its address.

        The previous browser loses the seat, and the seat's secret link is replaced.
        """
        with self._transaction() as db:
            # A handover link works only once. So that a double click does not fail, we also match a
            # seat that this browser has already taken through the same link, which `came_by`
            # records.
            row = db.execute(
                "SELECT address FROM seats WHERE handover = ? OR (came_by = ? AND browser = ?)",
                (handover, handover, browser),
            ).fetchone()
            if row is None:
                return None
            address: str = row["address"]
            watch, player = _parts_of(address)
            column = "link_a" if player is Player.A else "link_b"
            db.execute(f"UPDATE tables SET {column} = ? WHERE link_watch = ?", (new_link(), watch))
            db.execute("DELETE FROM seats WHERE address = ?", [address])
            db.execute("INSERT INTO seats VALUES (?, ?, NULL, ?)", (address, browser, handover))
            _touch(db, watch)
        return address


def _sit(db: sqlite3.Connection, address: str, browser: str) -> None:
    db.execute("INSERT OR IGNORE INTO seats (address, browser) VALUES (?, ?)", (address, browser))


def _note_start(db: sqlite3.Connection, link_watch: str, bot_seat: Player) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    db.execute("INSERT INTO starts VALUES (?, ?, ?)", (link_watch, now, int(bot_seat)))


def _touch(db: sqlite3.Connection, link_watch: str) -> None:
    """Raise the table's version, so that its open pages redraw it."""
    db.execute("UPDATE tables SET version = version + 1 WHERE link_watch = ?", [link_watch])
