"""Reading and copying a database that another connection may be writing."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def reading(path: Path, *, as_it_lies: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection that changes nothing and leaves no file behind. `as_it_lies` ignores logs and locks."""
    path = path.resolve()
    # Read-only would leave new -wal and -shm files; read-write would fold in a log that is already there.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    if as_it_lies:
        mode = "ro&immutable=1"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)) as connection:
        connection.execute("PRAGMA query_only = ON")
        yield connection


def copy(source: Path, target: Path) -> None:
    """One moment's contents, as one file that only its owner can read. It appears whole or not at all."""
    handle, name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".partial", dir=target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        with closing(sqlite3.connect(draft)) as written:
            with reading(source) as original:
                original.backup(written)
            written.execute("PRAGMA journal_mode = DELETE")
            if written.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
