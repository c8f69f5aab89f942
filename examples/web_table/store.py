"""Tables in SQLite. Nothing lives only in memory, so a restart loses nothing."""

import secrets
import sqlite3
from dataclasses import dataclass

from nostra import Game, Player
from nostra.json import load_game, save_game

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
)"""
BY_LINK = "FROM tables WHERE link_a = :link OR link_b = :link OR link_watch = :link"


@dataclass(frozen=True)
class Table:
    """A table as one link reaches it."""

    link: str
    viewer: Player | None
    game: Game
    names: tuple[str, str]
    bot: str | None  # The level of the bot in B's seat.
    invitation: str | None  # Only for A, and only while B's seat is free.
    link_watch: str
    version: int


def new_link() -> str:
    return secrets.token_urlsafe(24)


class Store:
    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.row_factory = sqlite3.Row
        self.db.execute(SCHEMA)

    def create(self, game: Game, name: str, bot: str | None) -> str:
        link = new_link()
        self.db.execute(
            "INSERT INTO tables (link_a, link_watch, invitation, name_a, bot, game)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (link, new_link(), None if bot else new_link(), name, bot, save_game(game)),
        )
        return link

    def invited(self, invitation: str) -> sqlite3.Row | None:
        query = "SELECT name_a, link_b FROM tables WHERE invitation = ?"
        row: sqlite3.Row | None = self.db.execute(query, (invitation,)).fetchone()
        return row

    def join(self, invitation: str, link: str, name: str) -> None:
        """Take B's seat, if it is still free."""
        self.db.execute(
            "UPDATE tables SET link_b = ?, name_b = ?, version = version + 1"
            " WHERE invitation = ? AND link_b IS NULL",
            (link, name, invitation),
        )

    def version(self, link: str) -> int | None:
        """Quick enough to ask several times a second."""
        row = self.db.execute(f"SELECT version {BY_LINK}", {"link": link}).fetchone()
        return None if row is None else int(row["version"])

    def find(self, link: str) -> Table | None:
        row = self.db.execute(f"SELECT * {BY_LINK}", {"link": link}).fetchone()
        if row is None:
            return None
        viewer = {row["link_a"]: Player.A, row["link_b"]: Player.B}.get(link)
        return Table(
            link=link,
            viewer=viewer,
            game=load_game(row["game"]),
            names=(row["name_a"], row["name_b"]),
            bot=row["bot"],
            invitation=row["invitation"] if viewer is Player.A and not row["link_b"] else None,
            link_watch=row["link_watch"],
            version=row["version"],
        )

    def advance(self, table: Table, game: Game) -> bool:
        """Keep the game, unless another request has moved it on since the table was read."""
        changed = self.db.execute(
            "UPDATE tables SET game = ?, version = version + 1 WHERE link_watch = ? AND game = ?",
            (save_game(game), table.link_watch, save_game(table.game)),
        )
        return changed.rowcount == 1
