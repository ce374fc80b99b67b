"""Older SQLites can corrupt a WAL database that two processes write or checkpoint at once."""

import sqlite3

HOW_TO_MEND = (
    "Use the Docker image, or a Python with SQLite 3.51.3 or later (docs/hosting.md says how). "
    "Until then run one process, without PRESIDENT_SHARD_IDS."
)
_FIXED_IN = (3, 51, 3)
_BACKPORTED_TO = ((3, 44, 6), (3, 50, 7))


def sqlite_version() -> str:
    return sqlite3.sqlite_version


def wal_fault() -> str | None:
    """What is wrong with this Python's SQLite for several processes, if anything is."""
    version = sqlite3.sqlite_version_info
    if version >= _FIXED_IN or any(version[:2] == fix[:2] and version >= fix for fix in _BACKPORTED_TO):
        return None
    return f"SQLite {sqlite_version()} has a WAL fault that can corrupt a database that processes share"
