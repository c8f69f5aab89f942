"""This module opens the SQLite file. It creates the schema, or migrates an older one.

The SQL is in the folder `sql/`. All our queries run on SQLite 3.34, which Debian 11 has.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from .table import loaded

# This is the fourth schema. Releases 0.1 to 0.3 had the first three, but did not number them, so
# their files all have the `user_version` 0.
VERSION = 4
# A request waits at most this many seconds for the store's lock, and as long again for SQLite's
# file lock.
PATIENCE = 3
_SQL = Path(__file__).with_name("sql")


def open_database(path: str) -> sqlite3.Connection:
    if str(path) not in ("", ":memory:"):
        _make_private(Path(path))
    db = sqlite3.connect(path, timeout=PATIENCE, check_same_thread=False)
    try:
        # SQLite's write-ahead log would keep recent changes in a second file. Without it, a backup
        # of the database file alone always has the latest moves.
        db.execute("PRAGMA journal_mode = DELETE")
        _bring_up_to_date(db)
    except sqlite3.Error:
        db.close()
        raise
    db.execute("PRAGMA foreign_keys = ON")
    db.row_factory = sqlite3.Row
    return db


def _make_private(path: Path) -> None:
    """Let only its owner read the file, because it holds secrets. SQLite gives its journal the same
    mode."""
    path.touch(0o600)
    if path.is_file():
        # `chmod` may fail on a file system that has no Unix permissions.
        with suppress(OSError):
            path.chmod(0o600)


def _bring_up_to_date(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version == VERSION:
        return
    if version != 0:
        raise sqlite3.DatabaseError("it comes from a later release of the web table")
    is_empty = not db.execute("SELECT name FROM sqlite_master").fetchall()
    steps = ["schema"] if is_empty else ["set_aside", "schema", "copy_over"]
    script = "".join((_SQL / f"{step}.sql").read_text("utf-8") for step in steps)
    db.create_function("is_over", 1, lambda game: loaded(game).is_over)
    # This is one transaction, so a crash leaves either the old database or the new one.
    db.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {VERSION}; COMMIT;")
