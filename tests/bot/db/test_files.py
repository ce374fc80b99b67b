"""The database's file and those beside it: who can read them, who can write them, and what is deleted."""

import os
import shutil
import sqlite3
import subprocess
import sys

import pytest

from bot.db.database import Database, StorageError
from bot.db.files import UPGRADE_COPY_DAYS, delete_old_copies
from bot.runtime.login_limit import LoginLimit
from tests.bot.db.test_backup import first_format
from tests.bot.test_cli import COMMAND, ROOT, environment
from tests.club import empty_database, open_club

DAY = 86400
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has other permissions")


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}


@posix_only
@pytest.mark.usefixtures("usual_umask")
async def test_no_new_database_is_readable_by_all(tmp_path):
    async with open_club(tmp_path / "a.db", first_start=True):
        await LoginLimit(tmp_path / "a.db").count_one()
        found = modes(tmp_path)
    assert found.keys() >= {"a.db", "a.db-wal", "a.db-shm", "a.db.logins", "a.db.shard-0-of-1.lock"}
    assert set(found.values()) == {0o600}


@posix_only
@pytest.mark.usefixtures("usual_umask")
async def test_no_old_database_is_readable_by_all_and_other_files_are_left(tmp_path):
    path = first_format(tmp_path / "a.db")
    for name in ("a.db.logins", "a.db.start.lock", "a.db.shard-1-of-2.lock", "a.db.notes"):
        (tmp_path / name).touch()
    async with open_club(path):
        found = modes(tmp_path)
    assert found.pop("a.db.notes") == 0o644
    assert found.keys() >= {"a.db", "a.db-wal", "a.db.format-1.bak"}
    assert set(found.values()) == {0o600}


@posix_only
@pytest.mark.usefixtures("usual_umask")
async def test_another_programs_file_keeps_its_permissions(tmp_path):
    (tmp_path / "a.db").write_text("shopping list" * 100)
    with pytest.raises(StorageError):
        await Database(tmp_path / "a.db").open()
    assert modes(tmp_path) == {"a.db": 0o644}


@posix_only
@pytest.mark.parametrize("name", ["president.db", "president.db-wal"])
def test_run_refuses_a_read_only_database(tmp_path, name):
    # Root can write to anything, unless it gives up its powers.
    as_a_user = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    if as_a_user and not shutil.which("setpriv"):
        pytest.skip("needs setpriv, or a user other than root")
    (tmp_path / "president.db").write_bytes(empty_database())
    (tmp_path / name).touch()
    (tmp_path / name).chmod(0o444)
    settings = environment(DISCORD_TOKEN="made.up", DISCORD_API_URL="http://127.0.0.1:1")
    done = subprocess.run(
        [*as_a_user, *COMMAND, "run"], cwd=tmp_path, env=settings, capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert f"this user cannot write to {tmp_path / name}." in done.stderr


@posix_only
async def test_a_windows_path_makes_no_oddly_named_file_elsewhere(tmp_path):
    with pytest.raises(StorageError, match="is a Windows path"):
        await Database(tmp_path / r"C:\bots\a.db").open()
    assert modes(tmp_path) == {}


@pytest.mark.parametrize("restarted", [False, True])
async def test_no_upgrade_copy_keeps_forgotten_names(tmp_path, restarted):
    copy = tmp_path / "a.db.format-1.bak"
    async with open_club(first_format(tmp_path / "a.db")) as club:

        async def let_pass(days):
            club.env.backend.advance_clock(days * DAY)
            await (club.restart() if restarted else club.wait(DAY / 3))

        os.utime(copy, (club.env.now().timestamp(),) * 2)  # The file system is not on the test's clock.
        await club.restart()
        await let_pass(UPGRADE_COPY_DAYS - 1)
        assert b"Ann" in copy.read_bytes()
        await let_pass(1)
        assert not copy.exists()


def test_only_the_bots_own_old_copies_are_deleted(tmp_path):
    now = 1_800_000_000
    ages = {"a.db": 99, "a.db.bak": 99, "b.db.format-3.bak": 99, "a.db.format-3.bak.mine": 99}
    ages |= {"a.db.format-5.bak": 10, "a.db.format-6.bak": -500}
    old = {"a.db.format-3.bak": 30, "a.db.format-4.bak.x1_y.partial": 99}
    for name, days in (ages | old).items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (now - days * DAY,) * 2)
    assert delete_old_copies(tmp_path / "a.db", now) == now + 20 * DAY
    assert modes(tmp_path).keys() == ages.keys()
    assert delete_old_copies(tmp_path / "a.db", now + 30 * DAY) is None


def test_the_privacy_policy_names_the_period():
    policy = " ".join((ROOT / "docs/privacy-policy.md").read_text(encoding="utf-8").split())
    assert f"at an upgrade is deleted after {UPGRADE_COPY_DAYS} days" in policy


async def test_no_shared_database_on_faulty_sqlite_starts(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 51, 2))
    with pytest.raises(StorageError, match=r"3\.51\.3 or later"):
        async with open_club(tmp_path / "a.db", first_start=True, shard_count=2, shard_ids=(0,)):
            pass
    assert modes(tmp_path) == {}


@pytest.mark.parametrize(
    ("version", "shard_ids"), [((3, 51, 2), ()), ((3, 51, 2), (0, 1)), ((3, 51, 3), (0,))]
)
async def test_a_lone_process_or_a_mended_sqlite_starts(tmp_path, monkeypatch, version, shard_ids):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    async with open_club(tmp_path / "a.db", shard_count=2, shard_ids=shard_ids) as club:
        assert club.env.bot.is_ready()
