"""The database file."""

import re
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest

from bot.db.database import Database, StorageError, migrations


async def test_a_new_database_is_strict_and_versioned(tmp_path):
    database = Database(tmp_path / "a" / "b.db")
    await database.open()
    assert await database.read("PRAGMA user_version") == [(len(migrations()),)]
    lax = (
        "SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT strict AND name NOT LIKE 'sqlite_%'"
    )
    assert await database.read(lax) == []
    await database.close()


async def test_a_failed_transaction_leaves_nothing(tmp_path):
    database = Database(tmp_path / "a.db")
    await database.open()

    async def write_twice():
        async with database.transaction() as writer:
            for _ in range(2):
                await writer.execute("INSERT INTO people (guild_id, user_id, name) VALUES (1, 2, 'Ann')")

    with pytest.raises(StorageError, match="UNIQUE"):
        await write_twice()
    assert await database.read("SELECT * FROM people") == []
    await database.close()


async def test_a_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / "a.db"
    with closing(sqlite3.connect(path)) as newer:
        newer.executescript("CREATE TABLE future (x); PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer President"):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_named(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("shopping list" * 100)
    with pytest.raises(StorageError, match=r"notes\.txt: file is not a database"):
        await Database(path).open()


def test_no_migration_takes_json_straight_from_a_subquery():
    """In newer versions of SQLite it arrives as a string, unless `json()` is put around the subquery."""
    for migration in (files("bot.db") / "migrations").iterdir():
        assert not re.search(
            r"(?<!json\()\(\s*SELECT json_(group|array|object|set)", migration.read_text("utf-8")
        )
