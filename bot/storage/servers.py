"""Each server's settings, and the log of changes to them."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from bot.storage.database import Connection, Database
from bot.storage.house import ServerSettings

Edit: TypeAlias = Callable[[ServerSettings], ServerSettings]

KEPT_CHANGES = 100

_SELECT = "SELECT settings FROM servers WHERE guild_id = ?"
_UNDOABLE = """SELECT id, before FROM changes WHERE guild_id = ? AND NOT undone AND NOT is_undo
               ORDER BY id DESC LIMIT 1"""
_read = ServerSettings.model_validate_json


class Change(NamedTuple):
    name: str
    at: int
    before: ServerSettings
    after: ServerSettings
    is_undo: bool


class Author(NamedTuple):
    guild_id: int
    person_id: int
    at: float


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, guild_id: int) -> ServerSettings:
        rows = await self._database.read(_SELECT, guild_id)
        return _read(rows[0][0]) if rows else ServerSettings()

    async def change(self, author: Author, edit: Edit) -> ServerSettings:
        """Edit the settings as they stand now, so that two managers never lose each other's work."""
        async with self._database.transaction() as writer:
            return await _change(writer, author, edit, is_undo=False)

    async def undoable(self, guild_id: int) -> int | None:
        """The id of the change that would be undone next."""
        rows = await self._database.read(_UNDOABLE, guild_id)
        return rows[0][0] if rows else None

    async def undo(self, author: Author, change_id: int) -> bool:
        """Undo a change, unless there has been another since: that one's author would lose it unseen."""
        async with self._database.transaction() as writer:
            rows = list(await writer.execute_fetchall(_UNDOABLE, (author.guild_id,)))
            if not rows or rows[0][0] != change_id:
                return False
            await writer.execute("UPDATE changes SET undone = 1 WHERE id = ?", (change_id,))
            # Ids are never reused, so an old editor cannot reach a different rule set.
            await _change(
                writer, author, lambda now: _read(rows[0][1]).but(next_id=now.next_id), is_undo=True
            )
        return True

    async def changes(self, guild_id: int, limit: int, skip: int) -> list[Change]:
        """The newest changes first."""
        rows = await self._database.read(
            """SELECT coalesce(name, ''), at, before, after, is_undo
               FROM changes LEFT JOIN people ON people.id = person_id
               WHERE changes.guild_id = ? ORDER BY changes.id DESC LIMIT ? OFFSET ?""",
            guild_id,
            limit,
            skip,
        )
        return [
            Change(name, at, _read(before), _read(after), bool(undo))
            for name, at, before, after, undo in rows
        ]


async def _change(writer: Connection, author: Author, edit: Edit, is_undo: bool) -> ServerSettings:
    guild_id = author.guild_id
    rows = list(await writer.execute_fetchall(_SELECT, (guild_id,)))
    before = _read(rows[0][0]) if rows else ServerSettings()
    after = edit(before)
    if after != before:
        await writer.execute("REPLACE INTO servers VALUES (?, ?)", (guild_id, after.model_dump_json()))
        await writer.execute(
            "INSERT INTO changes (guild_id, person_id, at, before, after, is_undo) VALUES (?, ?, ?, ?, ?, ?)",
            (
                guild_id,
                author.person_id,
                int(author.at),
                before.model_dump_json(),
                after.model_dump_json(),
                is_undo,
            ),
        )
        await writer.execute(
            """DELETE FROM changes WHERE guild_id = ?1
               AND id <= (SELECT id FROM changes WHERE guild_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)""",
            (guild_id, KEPT_CHANGES),
        )
    return after
