"""Backups, restoring them, and the one that an upgrade takes."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.db.database import Database, StorageError, migrations
from tests.club import open_club


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def first_format(path):
    with closing(sqlite3.connect(path)) as old:
        old.executescript(
            f"{migrations()[0]}; PRAGMA user_version = 1;"
            "INSERT INTO people (guild_id, user_id, name) VALUES (1, 2, 'Ann')"
        )
    return path


async def test_a_backup_taken_in_play_is_restored_and_played_on(command, folder):
    async with open_club(folder / "president.db") as club:
        members = await club.dealt("Ann", computers=2, rounds=1)
        await club.step(members)
        saved = club.query("SELECT state FROM matches")
        assert command("backup", "copy.db").exit_code == 0
        assert [path.name for path in folder.glob("copy*")] == ["copy.db"]
        await club.step(members)
        assert club.query("SELECT state FROM matches") != saved

        restored = shutil.copy(folder / "copy.db", folder / "restored.db")
        club.settings = club.settings.model_copy(update={"database": restored})
        await club.restart()
        assert club.query("SELECT state FROM matches") == saved
        await members[0].slash("hand")
        await club.play_match(members)
        assert club.query("SELECT count(*) FROM rounds") == [(1,)]


async def test_a_backup_holds_no_half_of_a_transaction(command, folder):
    database = Database(folder / "president.db")
    await database.open()
    await database.write("INSERT INTO servers VALUES (1, '{}')")
    async with database.transaction() as writer:
        await writer.execute("INSERT INTO servers VALUES (2, '{}')")
        assert (await asyncio.to_thread(command, "backup", "copy.db")).exit_code == 0
    await database.close()
    assert query("copy.db", "SELECT guild_id FROM servers") == [(1,)]


@pytest.mark.parametrize(
    ("database", "target", "told"),
    [
        ("nothing.db", "copy.db", "There is no database at nothing.db"),
        ("president.db", "./president.db", "is the database itself"),
        ("president.db", "president.db-wal", "is the database itself"),
        ("president.db", "notes.txt", "notes.txt already exists"),
        ("president.db", ".", "is a folder"),
        ("president.db", "nowhere/copy.db", "Cannot write nowhere/copy.db: No such file"),
        ("notes.txt", "copy.db", "file is not a database"),
    ],
)
def test_a_refused_backup_says_why_and_changes_nothing(command, folder, database, target, told):
    first_format(folder / "president.db")
    (folder / "notes.txt").write_text("shopping list" * 100)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    done = command("backup", target, PRESIDENT_DATABASE=database)
    assert done.exit_code == 1
    assert told in done.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


async def test_only_an_upgrade_takes_a_backup(tmp_path):
    for path in (tmp_path / "new.db", first_format(tmp_path / "old.db"), tmp_path / "old.db"):
        database = Database(path)
        await database.open()
        await database.close()
        assert query(path, "PRAGMA user_version") == [(len(migrations()),)]
    (backup,) = tmp_path.glob("*.bak")
    assert backup.name == "old.db.format-1.bak"
    assert query(backup, "SELECT name, user_version FROM people, pragma_user_version") == [("Ann", 1)]


async def test_there_is_no_upgrade_without_its_backup(tmp_path):
    path = first_format(tmp_path / "old.db")
    (tmp_path / "old.db.format-1.bak").mkdir()
    with pytest.raises(StorageError, match=r"the backup to .* failed"):
        await Database(path).open()
    assert query(path, "PRAGMA user_version") == [(1,)]
