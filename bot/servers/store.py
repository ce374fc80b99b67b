"""This module stores each server's settings, and the log of changes to them."""

import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeAlias

from bot.db.database import Connection, Database, Row
from bot.servers.damaged_settings import read_stored
from bot.servers.settings import ServerSettings

log = logging.getLogger(__name__)


Edit: TypeAlias = Callable[[ServerSettings], ServerSettings]


class Change(NamedTuple):
    name: str
    at: int
    before: ServerSettings
    after: ServerSettings
    is_undo: bool
    is_repair: bool
    """This is true if the change repaired damaged settings, in which case `before` is what could be read.

    It is stored with both `is_undo` and `undone` set.
    """

    def localised(self, locale_language: str) -> "Change":
        before, after = self.before.localised(locale_language), self.after.localised(locale_language)
        return self._replace(before=before, after=after)


class Author(NamedTuple):
    guild_id: int
    person_id: int
    at: float


Follower: TypeAlias = Callable[[Connection, Author, ServerSettings, ServerSettings], Awaitable[None]]
"""A follower lets another package act on a change to the settings, in the same transaction.

It is given the settings before and after.
"""
KEPT_CHANGES = 100

# The settings are read as bytes, since damaged text may not be UTF-8. The newest change holds a spare copy.
_SELECT = """SELECT CAST(settings AS BLOB),
                    (SELECT CAST(after AS BLOB) FROM changes WHERE guild_id = ?1 ORDER BY id DESC LIMIT 1)
             FROM servers WHERE guild_id = ?1"""
_UNDOABLE = """SELECT id, CAST(before AS BLOB) FROM changes WHERE guild_id = ? AND NOT undone AND NOT is_undo
               ORDER BY id DESC LIMIT 1"""
_LOG = """INSERT INTO changes (guild_id, person_id, at, before, after, is_undo, undone)
          VALUES (?, ?, ?, CAST(? AS TEXT), ?, ?, ?)"""


class Servers:
    """This store reads and changes each server's settings, and logs each change so that it can be undone."""

    def __init__(self, database: Database, followers: Sequence[Follower] = ()) -> None:
        self._followers = followers
        self._database = database

    async def settings(self, guild_id: int) -> ServerSettings:
        return _current(await self._database.read(_SELECT, guild_id))

    async def using(self, *names: str) -> list[int]:
        """Return the servers that have turned on any of these settings.

        One whose settings are damaged is included, since its spare copy may have them on.
        """
        rows = await self._database.read(
            """SELECT guild_id FROM servers WHERE iif(json_valid(settings), EXISTS
               (SELECT 1 FROM json_each(?) WHERE json_extract(settings, '$.' || value)), TRUE)""",
            json.dumps(names),
        )
        return [guild_id for (guild_id,) in rows]

    async def change(self, author: Author, edit: Edit) -> ServerSettings:
        """Edit the settings as they stand now, so that two managers never lose each other's work."""
        async with self._database.transaction() as writer:
            return await _change(writer, author, edit, self._followers, is_undo=False)

    async def undoable(self, guild_id: int) -> int | None:
        """Return the id of the change that would be undone next, or None if there is none."""
        rows = await self._database.read(_UNDOABLE, guild_id)
        return rows[0][0] if rows else None

    async def undone(self, guild_id: int, change_id: int) -> ServerSettings | None:
        """Give the settings as undoing a change would leave them, or None if it is not the next to undo."""
        rows = await self._database.read(_UNDOABLE, guild_id)
        if not rows or rows[0][0] != change_id:
            return None
        return read_stored(rows[0][1], await self.settings(guild_id))

    async def undo(self, author: Author, change_id: int) -> tuple[str, ...] | None:
        """Undo a change, and return the fields that could not be restored because its record is damaged.

        If there has been a later change, do nothing and return None, so that its author does not lose it.
        """
        async with self._database.transaction() as writer:
            rows = list(await writer.execute_fetchall(_UNDOABLE, (author.guild_id,)))
            if not rows or rows[0][0] != change_id:
                return None
            await writer.execute("UPDATE changes SET undone = 1 WHERE id = ?", (change_id,))
            # Ids are never reused, so an old editor cannot reach a different rule set.
            await _change(
                writer,
                author,
                lambda now: read_stored(rows[0][1], now).but(next_id=now.next_id),
                self._followers,
                is_undo=True,
            )
        return read_stored(rows[0][1]).damaged

    async def changes(self, guild_id: int, limit: int, skip: int) -> list[Change]:
        """Return a page of the log of changes, newest first."""
        rows = await self._database.read(
            """SELECT coalesce(name, ''), at, CAST(before AS BLOB), CAST(after AS BLOB), is_undo, undone
               FROM changes LEFT JOIN people ON people.id = person_id
               WHERE changes.guild_id = ? ORDER BY changes.id DESC LIMIT ? OFFSET ?""",
            guild_id,
            limit,
            skip,
        )
        return [
            Change(name, at, read_stored(before), read_stored(after), undo > undone, bool(undo and undone))
            for name, at, before, after, undo, undone in rows
        ]


def _current(rows: Sequence[Row]) -> ServerSettings:
    if not rows:
        return ServerSettings()
    ((stored, copy),) = rows
    settings = read_stored(stored)
    return read_stored(stored, read_stored(copy)) if settings.damaged and copy else settings


async def _change(
    writer: Connection, author: Author, edit: Edit, followers: Sequence[Follower], is_undo: bool
) -> ServerSettings:
    guild_id, by = author.guild_id, (author.guild_id, author.person_id, int(author.at))
    rows = list(await writer.execute_fetchall(_SELECT, (guild_id,)))
    found = _current(rows)
    before = found.but(damaged=())
    after = edit(before).but(damaged=())
    if found.damaged:
        log.warning("Repairing the settings of server %d: %s", guild_id, ", ".join(found.damaged))
        # The log keeps the damaged text, in case the operator can make more of it.
        await writer.execute(_LOG, (*by, rows[0][0], before.model_dump_json(), True, True))
    if after != before:
        await writer.execute(_LOG, (*by, before.model_dump_json(), after.model_dump_json(), is_undo, False))
    if after != found:
        await writer.execute("REPLACE INTO servers VALUES (?, ?)", (guild_id, after.model_dump_json()))
        for follow in followers:
            await follow(writer, author, before, after)
        await writer.execute(
            """DELETE FROM changes WHERE guild_id = ?1
               AND id <= (SELECT id FROM changes WHERE guild_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)""",
            (guild_id, KEPT_CHANGES),
        )
    return after
