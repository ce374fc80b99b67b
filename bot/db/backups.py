"""This module checks a database and backs it up for its operator, without changing it."""

import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from bot.db.database import StorageError, format_of, migrations
from bot.db.files import SQLITE_ENDINGS, copy, reading


@dataclass(frozen=True)
class Condition:
    version: int
    set_aside: int
    """This counts the saved tables that could not be restored."""


def examine(path: Path, newest: int) -> Condition:
    """Check a database, and raise `StorageError` if it is damaged or belongs to another program.

    One in a newer format is not checked.
    """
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
    """Raise `StorageError` unless a database exists here, for commands that must not create one."""
    advice = "Go to the bot's folder, or set PRESIDENT_DATABASE."
    try:
        if not path.is_file():
            raise StorageError(f"There is no database at {path}. {advice}")
        if not format_of(path, len(migrations())):
            raise StorageError(f"{path} is empty, so it is not the bot's database. {advice}")
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot use {path}: {error}. {advice}") from error


def back_up(database: Path, target: Path) -> None:
    require_data(database)
    try:
        if str(target.resolve()) in (f"{database.resolve()}{ending}" for ending in SQLITE_ENDINGS):
            raise StorageError(f"{target} is the database itself. Name another file.")
        if target.is_dir():
            raise StorageError(f"{target} is a folder. Name a file in it, such as {target / 'backup.db'}.")
        if os.path.lexists(target):
            raise StorageError(f"{target} already exists. Name a new file, or delete that one first.")
        copy(database, target)
    except OSError as error:
        raise StorageError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        raise StorageError(f"Cannot copy {database} to {target}: {error}.", code) from error
