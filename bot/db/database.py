"""This module opens and migrates the SQLite database, and runs its reads and writes."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import aiosqlite

from bot.db.files import copy, keep_private, reading, upgrade_copy, why_unwritable

log = logging.getLogger(__name__)


_COLUMNS = {
    "people": {"guild_id", "user_id", "name"},
    "matches": {"guild_id", "channel_id", "status", "state"},
    "rounds": {"match_id", "number", "record"},
    "placings": {"round_id", "seat", "person_id", "place"},
}
"""Every version of our database has these columns.

They identify it, since other programs use `user_version` too.
"""


def format_of(path: Path, newest: int) -> int:
    """Return how many migrations a database has had, or 0 if it is missing or empty.

    Raises `sqlite3.Error` if it belongs to another program.
    """
    if not path.exists():
        return 0
    if not path.is_file():
        raise sqlite3.DatabaseError("it is not a file")
    # An ordinary connection would roll back what another program left half done.
    with reading(path, immutable=Path(f"{path.resolve()}-journal").exists()) as database:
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


Row: TypeAlias = Sequence[Any]
Connection: TypeAlias = aiosqlite.Connection

_BUSY_SECONDS = 1.0
_CHECKPOINT_MILLISECONDS = 50
"""Emptying the write-ahead log waits this long for readers. It is short, because every move waits too."""
_STRICT_TABLES_SINCE = (3, 37)


class Statements(Protocol):
    """These are the methods for running SQL that both ordinary and short transactions offer."""

    def execute(self, sql: str, values: Sequence[Any], /) -> Awaitable[object]: ...
    def executemany(self, sql: str, rows: Iterable[Row], /) -> Awaitable[object]: ...
    def execute_fetchall(self, sql: str, values: Sequence[Any], /) -> Awaitable[Iterable[Row]]: ...


class _OnTheLoop:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def execute(self, sql: str, values: Sequence[Any]) -> None:
        self._connection.execute(sql, values)

    async def executemany(self, sql: str, rows: Iterable[Row]) -> None:
        self._connection.executemany(sql, rows)

    async def execute_fetchall(self, sql: str, values: Sequence[Any]) -> list[Row]:
        return self._connection.execute(sql, values).fetchall()


class StorageError(Exception):
    """This is raised when the database could not be read or written. Nothing in it has changed."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.full = code.startswith("SQLITE_FULL")
        self.locked = code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def migrations() -> list[str]:
    """Return the migration scripts in order. A database's version is how many of them it has had."""
    scripts = (path for path in (files("bot.db") / "migrations").iterdir() if path.name.endswith(".sql"))
    return [path.read_text(encoding="utf-8") for path in sorted(scripts, key=lambda path: path.name)]


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < _STRICT_TABLES_SINCE:
        raise StorageError(f"SQLite 3.37 or later is needed, and this Python has {sqlite3.sqlite_version}")


def require_known(path: Path) -> int:
    """Return a database's version. Raise `sqlite3.Error` if it is a newer release's or not ours."""
    newest = len(migrations())
    version = format_of(path, newest)
    if version > newest:
        raise sqlite3.DatabaseError(
            f"a newer President wrote it (format {version}; this one reads up to {newest}). "
            "It has not been touched. Upgrade the bot, or restore a backup."
        )
    return version


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(str(error), getattr(error, "sqlite_errorname", "")) from error


class Database:
    """This is the open database.

    It writes on one connection and reads on another, so that a query never holds up a move.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[Connection] = []
        self._on_the_loop: _OnTheLoop
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        require_sqlite()
        try:
            version = await asyncio.to_thread(self._prepare_file)
            await self._connect()
            await self._migrate(version)
            await self._connect()
        except (OSError, sqlite3.Error, StorageError) as error:
            await self.close()
            raise StorageError(f"Cannot open the database {self.path}: {error}") from error

    async def close(self) -> None:
        async with self._turn:
            while self._connections:
                await self._connections.pop().close()

    async def ping(self) -> None:
        await self.read("SELECT 1 FROM matches LIMIT 1")

    async def read(self, sql: str, *values: object) -> list[Row]:
        with _storage_errors():
            return list(await self._connection(1).execute_fetchall(sql, values))

    async def write(self, sql: str, *values: object) -> list[Row]:
        """Run one statement as its own transaction."""
        async with self._turn:
            with _storage_errors():
                return list(await self._connection(0).execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self._turn:
            writer = self._connection(0)
            with _storage_errors():
                try:
                    await writer.execute("BEGIN IMMEDIATE")
                    yield writer
                    await writer.commit()
                except BaseException:
                    await writer.rollback()
                    raise

    @asynccontextmanager
    async def short_transaction(self) -> AsyncIterator[Statements]:
        """Open a transaction whose statements run on the event loop, for a few rows found by key.

        Only its start and its commit go to the writer's thread. That is faster under load, when the thread
        has to wait for the busy event loop at each row.
        """
        async with self.transaction():
            yield self._on_the_loop

    async def yield_to_writers(self) -> None:
        """Let other tasks run and their writes finish, since a busy event loop starves the writer."""
        await asyncio.sleep(0)
        async with self._turn:
            pass

    async def empty_log(self) -> bool:
        """Empty the `-wal` file, which holds old copies of pages. Return False if a reader needs them."""
        async with self._turn:
            writer = self._connection(0)
            with _storage_errors():
                await writer.execute_fetchall(f"PRAGMA busy_timeout = {_CHECKPOINT_MILLISECONDS}")
                try:
                    ((busy, _, _),) = await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await writer.execute_fetchall(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
        return not busy

    def _prepare_file(self) -> int:
        """Create the file if need be, and return its version.

        It is not changed until it is known to be ours.
        """
        if cause := why_unwritable(self.path):
            raise StorageError(f"{cause}. Mend that, or change PRESIDENT_DATABASE.")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        version = require_known(self.path)
        keep_private(self.path)
        return version

    def _connection(self, index: int) -> Connection:
        if len(self._connections) <= index:
            raise StorageError("the database is closed")
        return self._connections[index]

    async def _connect(self) -> None:
        def connect() -> sqlite3.Connection:
            made = sqlite3.connect(
                self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            if not self._connections:
                self._on_the_loop = _OnTheLoop(made)
            return made

        self._connections.append(await aiosqlite.Connection(connect, iter_chunk_size=64))

    async def _migrate(self, version: int) -> None:
        writer, scripts = self._connection(0), migrations()
        if 0 < version < len(scripts):
            await self._back_up(version)
        # FULL makes an acknowledged move outlast a power cut, and not only a crash.
        await writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        for number, script in enumerate(scripts[version:], version + 1):
            await writer.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")

    async def _back_up(self, version: int) -> None:
        """Copy the database before an upgrade.

        There is one copy for each version, so that a migration that keeps failing cannot fill the disk.
        """
        backup = upgrade_copy(self.path, version)
        try:
            await asyncio.to_thread(copy, self.path, backup)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"it needs upgrading, and the backup to {backup} failed: {error}") from error
        log.info("Upgrading the database from format %d. Its backup is %s", version, backup)


@dataclass(slots=True)
class _Batch:
    rows: dict[int, tuple[object, ...]]
    committed: asyncio.Task[None]


class BatchedUpdate:
    """This gathers updates of the same columns, by row id, into one all-or-nothing statement."""

    def __init__(self, database: Database, table: str, *columns: str) -> None:
        changes = ", ".join(f"{column} = column{number}" for number, column in enumerate(columns, 2))
        self._sql = f"UPDATE {table} SET {changes} FROM (VALUES {{}}) WHERE id = column1"
        self._row = f"(?{', ?' * len(columns)})"
        self._database = database
        self._open: _Batch | None = None
        self._one_at_a_time = asyncio.Lock()

    async def write(self, row_id: int, *values: object) -> None:
        if self._open is None:
            rows: dict[int, tuple[object, ...]] = {}
            self._open = _Batch(rows, asyncio.create_task(self._commit(rows)))
        self._open.rows[row_id] = (row_id, *values)
        await asyncio.shield(self._open.committed)

    async def _commit(self, rows: dict[int, tuple[object, ...]]) -> None:
        async with self._one_at_a_time:
            self._open = None
            sql = self._sql.format(", ".join([self._row] * len(rows)))
            await self._database.write(sql, *(value for row in rows.values() for value in row))
