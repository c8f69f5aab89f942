"""Tables in SQLite. Nothing lives only in memory, so a restart loses nothing."""

import secrets
import sqlite3
from functools import lru_cache
from pathlib import Path
from threading import RLock

from nostra import Game, Player
from nostra.json import load_game, save_game

from .table import Table

SCHEMA = """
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
"""
BY_LINK = """SELECT * FROM tables LEFT JOIN rematches USING (link_watch)
WHERE link_a = ? OR link_b = ? OR link_watch = ?"""
_loaded = lru_cache(256)(load_game)  # Every open page asks for the same game.


def new_link() -> str:
    return secrets.token_urlsafe(24)


class Store:
    """Any thread may call it. Reading has its own connection, so it never waits for a write."""

    def __init__(self, path: str) -> None:
        on_disk = str(path) not in ("", ":memory:")
        if on_disk:
            # It holds seeds and seat links. SQLite gives its other files the same mode.
            Path(path).touch(0o600)
            if Path(path).is_file():
                Path(path).chmod(0o600)
        self.db, self._writing = _connect(path), RLock()
        # With a write-ahead log, another program's reading holds up no move.
        self.db.executescript(f"PRAGMA journal_mode = WAL; {SCHEMA}")
        self._reader, self._reading = (
            (_connect(path), RLock()) if on_disk else (self.db, self._writing)
        )

    def close(self) -> None:
        self._reader.close()
        self.db.close()

    def _row(self, query: str, *values: str) -> sqlite3.Row | None:
        with self._reading:
            rows: list[sqlite3.Row] = self._reader.execute(query, values).fetchall()
        return rows[0] if rows else None

    def _write(self, query: str, *values: str | None) -> bool:
        with self._writing, self.db:
            return self.db.execute(query, values).rowcount == 1

    def create(self, game: Game, name: str, bot: str | None) -> str:
        link = new_link()
        self._write(
            "INSERT INTO tables (link_a, link_watch, invitation, name_a, bot, game)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            *(link, new_link(), None if bot else new_link(), name, bot, save_game(game)),
        )
        return link

    def invited(self, invitation: str) -> sqlite3.Row | None:
        return self._row("SELECT * FROM tables WHERE invitation = ?", invitation)

    def join(self, invitation: str, link: str, name: str) -> None:
        """Take B's seat, if it is still free."""
        self._write(
            "UPDATE tables SET link_b = ?, name_b = ?, version = version + 1"
            " WHERE invitation = ? AND link_b IS NULL",
            *(link, name, invitation),
        )

    def version(self, link: str) -> int | None:
        row = self._row(BY_LINK, link, link, link)
        return None if row is None else int(row["version"])

    def find(self, link: str) -> Table | None:
        if (row := self._row(BY_LINK, link, link, link)) is None:
            return None
        viewer = {row["link_a"]: Player.A, row["link_b"]: Player.B}.get(link)
        return Table(
            game=_loaded(row["game"]),
            viewer=viewer,
            names=(row["name_a"], row["name_b"]),
            bot=row["bot"],
            version=row["version"],
            link=link,
            link_watch=row["link_watch"],
            invitation=row["invitation"] if viewer is Player.A and not row["link_b"] else None,
            rematch=row["next_watch"],
        )

    def advance(self, table: Table, game: Game) -> bool:
        """Keep the game, unless another request has moved it on since the table was read."""
        return self._write(
            "UPDATE tables SET game = ?, version = version + 1 WHERE link_watch = ? AND game = ?",
            *(save_game(game), table.link_watch, save_game(table.game)),
        )

    def rematch(self, table: Table, game: Game) -> str:
        """The viewer's link at the next table. Whoever asks first sets it up, with new links."""
        links = {"old": table.link_watch, "game": save_game(game)}
        links |= {name: new_link() for name in ("a", "b", "watch", "invitation")}
        with self._writing, self.db:
            if self.db.execute(
                "INSERT OR IGNORE INTO rematches VALUES (:old, :watch)", links
            ).rowcount:
                self.db.execute(
                    "UPDATE tables SET version = version + 1 WHERE link_watch = :old", links
                )
                self.db.execute(
                    "INSERT INTO tables SELECT :a, CASE WHEN link_b NOTNULL THEN :b END, :watch,"
                    " CASE WHEN bot ISNULL THEN :invitation END, name_a, name_b, bot, :game, 0"
                    " FROM tables WHERE link_watch = :old",
                    links,
                )
            query = "SELECT t.link_a, t.link_b, t.link_watch FROM tables t JOIN rematches r"
            query += " ON t.link_watch = r.next_watch WHERE r.link_watch = :old"
            (seats,) = self.db.execute(query, links).fetchall()
        return str(seats["link_watch" if table.viewer is None else table.viewer.value])


def _connect(path: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=3, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection
