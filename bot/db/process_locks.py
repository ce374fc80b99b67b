"""This module lets processes share one database: it locks their shards and checks SQLite's version."""

import glob
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.db.database import StorageError
from bot.db.files import OWNER_ONLY

HOW_TO_MEND = (
    "Use the Docker image, or a Python with SQLite 3.51.3 or later (docs/several-processes.md says how). "
    "Until then run one process, without PRESIDENT_SHARD_IDS."
)
_FIXED_IN = (3, 51, 3)
_BACKPORTED_TO = ((3, 44, 6), (3, 50, 7))


def sqlite_version() -> str:
    return sqlite3.sqlite_version


def wal_fault() -> str | None:
    """Return the reason that this SQLite version is unsafe for several processes, or None if it is safe."""
    version = sqlite3.sqlite_version_info
    if version >= _FIXED_IN or any(version[:2] == fix[:2] and version >= fix for fix in _BACKPORTED_TO):
        return None
    return f"SQLite {sqlite_version()} has a WAL fault that can corrupt a database that processes share"


_SHARD = re.compile(r"\.shard-(\d+)-of-(\d+)\.lock$")


@contextmanager
def starting(database: Path) -> Iterator[None]:
    """Hold a lock that lets only one process at a time claim shards and migrate the database."""
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{database.resolve()}.start.lock", mode=OWNER_ONLY):
            yield
    except OSError as error:
        raise StorageError(f"Cannot write beside the database {database}: {error.strerror}") from error


def shares_database(shard_ids: Sequence[int], shard_count: int) -> bool:
    """Return whether a process with these shards leaves some shards for another process."""
    return len(set(shard_ids)) < shard_count


def claim(database: Path, shard_ids: Sequence[int], shard_count: int) -> ExitStack:
    """Lock a file for each shard until the result is closed. The system frees them if the process dies."""
    base = database.resolve()
    with ExitStack() as held:
        try:
            # Under another count the same servers have other shard numbers, so any such process overlaps.
            for path in base.parent.glob(f"{glob.escape(base.name)}.shard-*.lock"):
                if (name := _SHARD.search(path.name)) and int(name[2]) != shard_count:
                    with FileLock(path, timeout=0, mode=OWNER_ONLY):
                        pass
            for shard in shard_ids:
                own = f"{base}.shard-{shard}-of-{shard_count}.lock"
                held.enter_context(FileLock(own, timeout=0, mode=OWNER_ONLY))
        except Timeout:
            raise StorageError(
                f"Another President is already running on {database} with the same shards. Stop it first, or "
                "give each process its own PRESIDENT_SHARD_IDS under one PRESIDENT_SHARD_COUNT."
            ) from None
        return held.pop_all()
