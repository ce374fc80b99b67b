"""What state a database is in, found without changing it."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from bot.storage.copying import reading
from bot.storage.database import StorageError


@dataclass(frozen=True)
class Condition:
    version: int
    set_aside: int
    """How many tables could not be brought back."""


def examine(path: Path, newest: int) -> Condition:
    """Raises `StorageError` if it is damaged or is another program's. A newer format is not looked into."""
    try:
        with reading(path) as database:
            database.execute("BEGIN")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > newest:
                return Condition(version, 0)
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise StorageError("it fails SQLite's integrity check")
            if database.execute("PRAGMA foreign_key_check").fetchone():
                raise StorageError("some rows refer to others that are missing")
            if version == 0:
                if database.execute("SELECT 1 FROM sqlite_schema").fetchone():
                    raise StorageError("it is another program's database")
                return Condition(0, 0)
            (set_aside,) = database.execute(
                "SELECT count(*) FROM matches WHERE status = 'unreadable'"
            ).fetchone()
            return Condition(version, set_aside)
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error
