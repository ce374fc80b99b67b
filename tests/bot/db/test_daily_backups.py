"""The automatic backups, and what the owner hears when they fail."""

import asyncio
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from bot.config import Settings
from bot.db.backup_folder import BACKUP_DAYS, BACKUPS_KEPT, BackupFolder
from bot.runtime.daily_backups import SETTLING_SECONDS
from tests.club import empty_database, open_club

HOUR, DAY, MB = 3600, 86400, 1_000_000
ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def disk(monkeypatch):
    """The room on every disk, which a test may change."""
    room = {"free": 10_000 * MB}
    usage = shutil.disk_usage
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage(path)._replace(**room))
    return room


@pytest.fixture
async def club(tmp_path):
    assert Settings.model_fields["backups"].default
    async with open_club(tmp_path / "president.db", backups=True) as opened:
        yield opened


def backups(club):
    return [each.path for each in BackupFolder(club.settings.database, club.settings.backup_folder).backups()]


def give_to(club, owner=None):
    """Have a person own the application, until a restart. SimCord's is owned by its own bot."""
    owner = owner or club.member("Olga")
    club.env.bot.application.owner = owner
    return owner


def owners_inbox(club):
    return club.env.backend.get_dm_channel(club.env.bot.application_owner_id).id


def told(club):
    return [message.content for message in club.env.backend.messages.get(owners_inbox(club), {}).values()]


def is_sound(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_backup_taken_under_play_is_restored_and_its_tables_carry_on(club):
    other = club.elsewhere()
    tables = {club: await club.dealt("Ann", computers=2, rounds=1)}
    tables[other] = await other.dealt("Ben", computers=2, rounds=1)
    while not backups(club):
        for place, members in tables.items():
            await place.step(members)
        saved = club.query("SELECT state FROM matches")
        await club.wait(SETTLING_SECONDS / 3)
    await club.step(tables[club])
    assert club.query("SELECT state FROM matches") != saved

    restored = Path(shutil.copy(*backups(club), club.settings.database.with_name("restored.db")))
    club.settings = club.settings.model_copy(update={"database": restored})
    await club.restart()
    assert club.query("SELECT state FROM matches") == saved
    for place, members in tables.items():
        await members[0].slash("hand")
        await place.play_match(members)
    assert club.query("SELECT count(*) FROM rounds") == [(2,)]


async def test_there_is_one_private_backup_a_day_and_the_newest_are_kept(club):
    give_to(club)
    await club.wait(SETTLING_SECONDS)
    (first,) = backups(club)
    assert [path.stat().st_mode & 0o777 for path in (first.parent, first)] == [0o700, 0o600]
    await club.restart()
    await club.wait(DAY - HOUR)
    assert backups(club) == [first]
    await club.wait(HOUR + (BACKUPS_KEPT - 2) * DAY)
    week = backups(club)
    assert (len(week), week[0]) == (BACKUPS_KEPT, first)
    await club.wait(DAY)
    assert backups(club)[:-1] == week[1:]
    assert sorted(first.parent.iterdir()) == backups(club)
    assert told(club) == []


async def test_the_last_backup_goes_in_the_policys_time_even_if_no_other_can_be_made(club, disk):
    give_to(club)
    assert f"daily backups within {BACKUP_DAYS} days" in (ROOT / "docs/privacy-policy.md").read_text("utf-8")
    await club.wait(SETTLING_SECONDS)
    (last,) = backups(club)
    disk["free"] = 10 * MB
    await club.wait(BACKUP_DAYS * DAY - 60)
    assert backups(club) == [last]
    await club.wait(60)
    assert backups(club) == []
    assert sum("could not back up" in message for message in told(club)) == 5  # That is one a week.


async def test_a_failure_is_told_once_with_its_cure_even_across_restarts(tmp_path):
    blocked = tmp_path / "elsewhere"
    blocked.write_text("a file")
    async with open_club(tmp_path / "president.db", backups=True, backup_folder=blocked) as club:
        owner = give_to(club)
        await club.wait(3 * HOUR)
        await club.restart()
        give_to(club, owner)
        await club.wait(3 * HOUR)
        (message,) = told(club)
        assert "elsewhere cannot be written: it is not a folder" in message
        assert "PRESIDENT_BACKUP_FOLDER" in message

        blocked.unlink()
        await club.wait(HOUR)
        assert [path.parent for path in backups(club)] == [blocked]
        shutil.rmtree(blocked)
        blocked.write_text("a file again")
        await club.wait(HOUR)
        assert told(club) == [message, message]


async def test_a_nearly_full_disk_is_told_once_while_the_database_cannot_be_written(club, disk):
    give_to(club)
    await club.wait(SETTLING_SECONDS)
    tables = club.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    for (table,) in tables:
        club.query(
            f"CREATE TRIGGER no_{table} BEFORE INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
    for free in (150, 250, 150):
        disk["free"] = free * MB
        await club.wait(HOUR)
    (message,) = told(club)
    assert "has only 150 MB free" in message
    assert "Free some space" in message


async def test_a_message_that_discord_refuses_is_tried_again(club, disk):
    give_to(club)
    disk["free"] = 150 * MB
    club.env.inject_error("POST", f"/channels/{owners_inbox(club)}/messages", status=403, code=50007)
    await club.wait(SETTLING_SECONDS)
    assert told(club) == []
    await club.wait(3 * HOUR)
    assert len(told(club)) == 1


async def test_backups_go_on_when_the_clock_is_put_back_under_a_running_bot(club):
    await club.wait(SETTLING_SECONDS)
    club.env.backend.clock._epoch -= timedelta(days=365)
    await club.wait(DAY + 3 * HOUR)
    assert len(backups(club)) == 2


async def test_with_backups_off_none_is_made(tmp_path):
    async with open_club(tmp_path / "president.db", backups=False) as club:
        await club.wait(HOUR)
        assert backups(club) == []


@pytest.mark.parametrize(("shard", "made"), [(0, 1), (1, 0)])
async def test_of_several_processes_only_one_makes_backups(tmp_path, monkeypatch, shard, made):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 51, 3))
    async with open_club(tmp_path / "president.db", backups=True, shard_count=2, shard_ids=(shard,)) as club:
        await club.wait(SETTLING_SECONDS)
        assert len(backups(club)) == made


@pytest.fixture
def kept(tmp_path):
    (tmp_path / "president.db").write_bytes(empty_database())
    return BackupFolder(tmp_path / "president.db")


def test_no_file_that_the_bot_did_not_make_is_deleted(kept):
    now = time.time()
    assert kept.make(now) is None
    ((_, ours, *_),) = kept.backups()
    names = (f"{ours.name}.keep", f"keep {ours.name}", "president.db", "president.db.2020-01-01.bak")
    theirs = {Path(shutil.copy(ours, kept.path / name)) for name in names}
    assert kept.delete_old(now + 365 * DAY) is None
    assert set(kept.path.iterdir()) == theirs


def test_two_bots_share_a_folder_and_backups_left_behind_still_expire(kept, tmp_path):
    now = time.time()
    (tmp_path / "twin").mkdir()
    twin = BackupFolder(Path(shutil.copy(kept.database, tmp_path / "twin")), kept.path)
    kept.make(now)
    for day in range(BACKUPS_KEPT + 1):
        twin.make(now + day * DAY)
        twin.delete_old(now + day * DAY)
    assert (len(kept.backups()), len(twin.backups())) == (1, BACKUPS_KEPT)
    BackupFolder(kept.database, tmp_path / "new").delete_old(now + 2 * BACKUP_DAYS * DAY)
    assert list(kept.path.iterdir()) == []


def test_a_clock_that_is_put_back_makes_no_backup_last_longer(kept):
    now = time.time()
    kept.make(now + 365 * DAY)
    kept.delete_old(now)
    assert len(kept.backups()) == 1
    kept.delete_old(now + BACKUP_DAYS * DAY + 1)
    assert kept.backups() == []


def test_a_damaged_database_makes_no_backup_and_pushes_out_none(kept):
    now = time.time()
    kept.make(now)
    before = list(kept.path.iterdir())
    with kept.database.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    assert "restore a backup" in kept.make(now + DAY).cure
    assert list(kept.path.iterdir()) == before


def test_under_systemd_the_cure_for_an_unwritable_folder_names_the_sandbox(kept, monkeypatch):
    kept.path.write_text("a file")
    monkeypatch.delenv("INVOCATION_ID", raising=False)
    assert "ReadWritePaths" not in kept.obstacle().cure
    monkeypatch.setenv("INVOCATION_ID", "1")
    assert "ReadWritePaths" in kept.obstacle().cure


@pytest.mark.parametrize("is_mistyped", [True, False])
def test_the_manuals_restore_replaces_the_database_only_with_a_backup_that_is_there(kept, is_mistyped):
    kept.make(time.time())
    ((_, backup, *_),) = kept.backups()
    kept.database.write_bytes(b"the present one")
    Path(f"{kept.database}-wal").write_bytes(b"its log")
    restoring = (ROOT / "docs/backups.md").read_text("utf-8").partition("## Restoring")[2]
    lines = re.search("```sh\n(.*?)```", restoring, re.DOTALL)[1].replace("president doctor", "")
    typed = lines.replace("COPY", f"president.db.backups/{backup.name}" + ("x" if is_mistyped else ""))
    subprocess.run(["sh", "-c", typed], cwd=kept.database.parent, check=False, capture_output=True)
    assert kept.database.read_bytes() == (b"the present one" if is_mistyped else backup.read_bytes())
    assert Path(f"{kept.database}-wal").exists() == is_mistyped


def test_the_manuals_own_copy_is_restored_before_there_is_a_daily_one(kept, command):
    page = (ROOT / "docs/backups.md").read_text("utf-8")
    making, restoring, *_ = re.findall("```sh\n(.*?)```", page, re.DOTALL)
    copy = kept.database.with_name("mine.db")
    _, *arguments = (str(copy) if word == "FILE" else word for word in making.split())
    assert command(*arguments, PRESIDENT_DATABASE=str(kept.database)).exit_code == 0
    kept.database.write_bytes(b"the present one")
    typed = restoring.replace("COPY", copy.name).replace("president doctor", "")
    done = subprocess.run(["sh", "-c", typed], cwd=kept.database.parent, check=True, capture_output=True)
    assert (done.stderr, kept.database.read_bytes()) == (b"", copy.read_bytes())
    assert is_sound(kept.database)


def test_writes_during_a_backup_neither_wait_nor_make_it_begin_again(kept, monkeypatch):
    with closing(sqlite3.connect(kept.database, timeout=0, isolation_level=None)) as live:
        live.execute("INSERT INTO servers VALUES (0, hex(zeroblob(4000000)))")
        steps = []

        def write(_file):
            steps.append(live.execute("INSERT INTO servers VALUES (?, '{}')", (len(steps) + 1,)))
            assert len(steps) < 10

        monkeypatch.setattr(os, "fsync", write)
        assert kept.make(time.time()) is None
    with closing(sqlite3.connect(kept.backups()[0].path)) as backup:
        assert backup.execute("SELECT guild_id FROM servers").fetchall() == [(0,)]
    assert len(steps) > 1


KILLED_MIDWAY = """
import os, signal, sqlite3, sys
from functools import partial
from pathlib import Path
from bot.db.backup_folder import BackupFolder

class Doomed(sqlite3.Connection):
    def backup(self, target, **_):
        super().backup(target, pages=20, progress=lambda *_: os.kill(os.getpid(), signal.SIGKILL))

sqlite3.connect = partial(sqlite3.connect, factory=Doomed)
BackupFolder(Path(sys.argv[1])).make(float(sys.argv[2]))
"""


async def test_a_kill_during_a_backup_leaves_the_older_ones_whole(kept):
    now = time.time()
    for age in range(BACKUPS_KEPT, 0, -1):
        kept.make(now - age * DAY)
    older = {each.path: each.path.read_bytes() for each in kept.backups()}
    arguments = ("-c", KILLED_MIDWAY, str(kept.database), str(now))
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, cwd=ROOT)
    assert await process.wait() == -9
    assert list(kept.path.glob("*.partial"))
    assert {each.path: each.path.read_bytes() for each in kept.backups()} == older
    kept.delete_old(now)
    assert set(kept.path.iterdir()) == set(older)
    assert all(map(is_sound, older))


def test_the_doctor_shows_the_last_backup_and_what_prevents_the_next(command, kept, disk):
    assert "note Backups: none yet" in command("doctor").output
    kept.make(1_700_000_000)
    assert "note Backups: none for over two days" in (output := command("doctor").output)
    assert "2023-11-14 at 22:13 UTC" in output
    kept.make(time.time())
    last = re.escape(str(kept.backups()[-1].path))
    assert re.search(f"ok   Backups: 2 kept.*{last}", command("doctor").output)
    disk["free"] = 10 * MB
    assert "FAIL Backups: The disk of" in (output := command("doctor").output)
    assert "FAIL Disk: " in output
