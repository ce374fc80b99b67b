"""Tells President's database from any other file, before anything is written to it."""

import sqlite3
from pathlib import Path

from bot.storage.copying import reading

_COLUMNS = {
    "people": {"guild_id", "user_id", "name"},
    "matches": {"guild_id", "channel_id", "status", "state"},
    "rounds": {"match_id", "number", "record"},
    "placings": {"round_id", "seat", "person_id", "place"},
}
"""Every format has these. Other programs use `user_version` too, so that proves nothing."""


def format_of(path: Path, newest: int) -> int:
    """How many migrations it has had: 0 if it is missing or empty. Raises `sqlite3.Error` if not ours."""
    if not path.exists():
        return 0
    if not path.is_file():
        raise sqlite3.DatabaseError("it is not a file")
    # An ordinary connection would roll back what another program left half done.
    with reading(path, as_it_lies=Path(f"{path.resolve()}-journal").exists()) as database:
        database.execute("BEGIN")
        version, application, objects = database.execute(
            """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
               FROM pragma_user_version, pragma_application_id"""
        ).fetchone()
        if not (version or application or objects):
            return 0
        if version > 0 and not application and _has_our_tables(database):
            return int(version)
    newer = ", or a newer President's" if version > newest else ""
    raise sqlite3.DatabaseError(f"it is another program's database{newer}, and has not been touched")


def _has_our_tables(database: sqlite3.Connection) -> bool:
    return all(
        columns <= {name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", (table,))}
        for table, columns in _COLUMNS.items()
    )
