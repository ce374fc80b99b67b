"""This module looks after the database's files: their permissions, copying them and deleting old copies."""

import glob
import logging
import os
import re
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.durations import DAY

log = logging.getLogger(__name__)

_PAGES_A_STEP = 500
"""A copy reaches the disk 2 MB at a time. A move that is saved meanwhile waits for whatever is on its way."""


@contextmanager
def reading(path: Path, *, immutable: bool = False) -> Iterator[sqlite3.Connection]:
    """Open a connection that changes nothing and leaves no file behind.

    With `immutable`, journals and locks are ignored.
    """
    path = path.resolve()
    # Read-only would leave new -wal and -shm files; read-write would fold in a log that is already there.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    if immutable:
        mode = "ro&immutable=1"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)) as connection:
        connection.execute("PRAGMA query_only = ON")
        yield connection


def copy(source: Path, target: Path) -> None:
    """Copy a snapshot of a database to one file that only its owner can read.

    The file appears whole or not at all.
    """
    handle, name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".partial", dir=target.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file, closing(sqlite3.connect(draft)) as written:
            with reading(source) as original:
                # Without one snapshot for all the steps, each move would make the copy begin again.
                original.execute("BEGIN")
                original.execute("SELECT count(*) FROM sqlite_schema").fetchall()
                original.backup(written, pages=_PAGES_A_STEP, progress=lambda *_: os.fsync(file))
            written.execute("PRAGMA journal_mode = DELETE")
            if written.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


OWNER_ONLY = 0o600
UPGRADE_COPY_DAYS = 30
"""A copy made before an upgrade is kept for this long.

The privacy policy names the period, because the copy holds people who have since been forgotten.
"""

SQLITE_ENDINGS = ("", "-wal", "-shm", "-journal")
_UPGRADE_COPY = r"\.format-\d+\.bak(\.\w+\.partial(-\w+)?)?"
"""This matches a copy made before an upgrade, including a partial one that an interruption left."""
_OURS = "|".join((*SQLITE_ENDINGS, _UPGRADE_COPY, r"\.logins(\.new)?", r"\.[\w-]+\.(lock|told)"))


def why_unwritable(database: Path) -> str | None:
    """Return the reason that the bot could not create or write this database, or None if it could."""
    real = Path(os.path.realpath(database))
    if os.name != "nt" and "\\" in str(database) and not os.access(real, os.F_OK):
        return "it is a Windows path, and this system is not Windows"
    folder = next((parent for parent in real.parents if os.access(parent, os.F_OK)), real.parent)
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        return f"this user cannot write in {folder}"
    for path in (f"{real}{ending}" for ending in SQLITE_ENDINGS):
        if os.access(path, os.F_OK) and not os.access(path, os.R_OK | os.W_OK):
            return f"this user cannot write to {path}"
    return None


def keep_private(database: Path) -> None:
    """Create the file if it is missing, and close it and the bot's files beside it to other users.

    SQLite gives each new `-wal` and `-shm` file the permissions of its database.
    """
    if not database.exists():  # Closing a file that SQLite has open would drop this process's locks on it.
        database.touch(OWNER_ONLY)
    if os.name == "nt":  # On Windows the folder decides who may read a file.
        return
    for path in _beside(database, _OURS):
        try:
            if (mode := stat.S_IMODE(path.stat().st_mode)) & ~stat.S_IRWXU:
                path.chmod(mode & stat.S_IRWXU)
        except FileNotFoundError:
            pass  # Another process has just removed it.
        except OSError as error:
            log.warning("Other users can read %s, and that cannot be changed: %s", path, error.strerror)


def upgrade_copy(database: Path, version: int) -> Path:
    """Return the path to which a database is copied before it is upgraded from this version."""
    return Path(f"{database}.format-{version}.bak")


def delete_old_copies(database: Path, now: float) -> float | None:
    """Delete the copies made before upgrades that have expired, and return when the next one expires."""
    due = []
    for path in _beside(database, _UPGRADE_COPY):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime > now:  # Putting the clock back must not make a copy last longer.
                os.utime(path, (now, now))
            if (expires := path.stat().st_mtime + UPGRADE_COPY_DAYS * DAY) > now:
                due.append(expires)
            else:
                path.unlink()
                log.info("Deleted %s, which was %d days old or more", path, UPGRADE_COPY_DAYS)
    return min(due, default=None)


def _beside(database: Path, endings: str) -> set[Path]:
    """Return the files named as the database plus one of these endings, beside it or a symlink to it."""
    return {
        path.parent.resolve() / path.name
        for base in (database, database.resolve())
        for path in base.parent.glob(f"{glob.escape(base.name)}*")
        if re.fullmatch(endings, path.name[len(base.name) :]) and path.is_file()
    }
