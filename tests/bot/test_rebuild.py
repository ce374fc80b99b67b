"""`president rebuild`, and the files that no command may write to."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.config import Settings
from bot.db.database import Database, StorageError, migrations
from bot.db.process_locks import claim
from tests.club import open_club


@pytest.mark.parametrize("shards", [{}, {"shard_count": 4, "shard_ids": (2,)}])
async def test_a_rebuild_is_refused_while_a_bot_runs(command, folder, shards):
    with claim(folder / "president.db", *Settings(**shards).shards):
        database = Database(folder / "president.db")
        await database.open()
        await database.close()
        done = await asyncio.to_thread(command, "rebuild")
    assert (done.exit_code, done.stderr) == (
        1,
        "President is running on president.db. Stop it, then rebuild.\n",
    )
    assert (await asyncio.to_thread(command, "rebuild")).exit_code == 0


async def test_a_rebuild_mends_a_wrong_score(command, folder):
    async with open_club(folder / "president.db") as club:
        await club.play_match(await club.dealt("Ann", computers=2, rounds=1))
        assert "is running" in (await asyncio.to_thread(command, "rebuild")).stderr
    scores = "SELECT season, name, score, rounds FROM scores JOIN boards ON id = board_id ORDER BY 1, 2"
    right = club.query(scores)
    club.query("UPDATE scores SET score = 99")
    assert club.query(scores) != right
    assert "1 server in" in (await asyncio.to_thread(command, "rebuild")).stdout
    assert club.query(scores) == right


@pytest.mark.parametrize("words", ["rebuild", "backup copy.db"])
def test_a_missing_or_empty_database_is_refused(command, folder, words):
    done = command(*words.split())
    assert (done.exit_code, list(folder.iterdir())) == (1, [])
    assert "There is no database at president.db" in done.stderr

    (folder / "president.db").touch()
    done = command(*words.split())
    assert done.exit_code == 1
    assert "president.db is empty" in done.stderr
    assert [(path.name, path.stat().st_size) for path in folder.iterdir()] == [("president.db", 0)]


@pytest.mark.parametrize("version", [-1, 0, 1, len(migrations()), 999])
@pytest.mark.parametrize("left", ["closed", "with a log", "with a journal"])
def test_another_programs_database_is_never_written_to(command, folder, version, left):
    theirs = folder / "theirs"
    theirs.mkdir()
    with closing(sqlite3.connect(theirs / "president.db", isolation_level=None)) as other:
        other.execute(f"PRAGMA journal_mode = {'WAL' if left == 'with a log' else 'DELETE'}")
        other.executescript(
            f"CREATE TABLE people (name); CREATE TABLE matches (x); PRAGMA user_version = {version}"
        )
        if left == "with a journal":
            other.executescript("PRAGMA cache_size = 1; BEGIN; INSERT INTO people VALUES (zeroblob(200000))")
        for path in theirs.iterdir():  # As a crash would leave them.
            shutil.copy(path, folder)

    def files():
        return {path.name: path.read_bytes() for path in folder.glob("*.db*") if "shm" not in path.name}

    before = files()
    assert len(before) == (1 if left == "closed" else 2)
    for words in ("rebuild", "backup copy.db"):
        done = command(*words.split())
        assert done.exit_code == 1
        assert "another program's database" in done.stderr
    assert "another program's database" in command("doctor").stdout
    with pytest.raises(StorageError, match="another program's database"):
        asyncio.run(Database(folder / "president.db").open())
    assert files() == before
