"""What state a database is in, found without changing it."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from bot.storage.copying import reading
from bot.storage.database import StorageError, migrations
from bot.storage.identity import format_of


@dataclass(frozen=True)
class Condition:
    version: int
    set_aside: int
    """How many tables could not be brought back."""


def examine(path: Path, newest: int) -> Condition:
    """Raises `StorageError` if it is damaged or is another program's. A newer format is not looked into."""
    try:
        version = format_of(path, newest)
        if not 0 < version <= newest:
            return Condition(version, 0)
        with reading(path) as database:
            database.execute("BEGIN")
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise StorageError("it fails SQLite's integrity check")
            if database.execute("PRAGMA foreign_key_check").fetchone():
                raise StorageError("some rows refer to others that are missing")
            (set_aside,) = database.execute(
                "SELECT count(*) FROM matches WHERE status = 'unreadable'"
            ).fetchone()
            return Condition(version, set_aside)
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


def require_data(path: Path) -> None:
    """For commands that work on an existing database, and must not make one."""
    advice = "Go to the bot's folder, or set PRESIDENT_DATABASE."
    try:
        if not path.is_file():
            raise StorageError(f"There is no database at {path}. {advice}")
        if not format_of(path, len(migrations())):
            raise StorageError(f"{path} is empty, so it is not the bot's database. {advice}")
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot use {path}: {error}. {advice}") from error
