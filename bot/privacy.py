"""This module exports a user's data, forgets a user, and purges the data of servers that have gone."""

import asyncio
from collections.abc import Collection
from importlib import import_module
from typing import TypeAlias

from bot.db.database import Database, StorageError
from bot.db.personal_data import Fact, Item, Section, place_text

PersonalData: TypeAlias = dict[str, list[Item]]

_SUBJECTS = (
    "activity",
    "tournaments",
    "daily",
    "reviews",
    "tables",
    "moderation",
    "boards",
    "outbox",
    "servers",
    "people",
)
"""These packages store personal data. Each comes before those that its rows refer to."""
FACTS: list[Fact] = [fact for name in _SUBJECTS for fact in import_module(f"bot.{name}.personal_data").FACTS]
_MATCHES_AT_ONCE = 50
"""A purge deletes this many matches at a time, so that moves can be saved in between."""


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def export(self, user_id: int) -> PersonalData:
        """Return everything that is stored about a user, in every server."""
        sections: list[Section] = []
        for fact in reversed(FACTS):
            sections += [await self._every_column(fact.table)] if fact.export is None else fact.export
        rows = [await self._database.read(section.query, user_id) for section in sections]
        # Formatting years of rounds could hold up a table, so it runs in a thread.
        return await asyncio.to_thread(
            lambda: {s.name: list(map(s.tell, found)) for s, found in zip(sections, rows, strict=True)}
        )

    async def forget(self, user_id: int, now: float) -> None:
        """Unlink a user from all that is stored. The privacy policy lists what stays, and for how long."""
        async with self._database.transaction() as writer:
            for fact in FACTS:
                for step in fact.forget:
                    if isinstance(step, str):
                        await writer.execute(
                            step.format(table=fact.table), {"user": user_id, "now": int(now)}
                        )
                    else:
                        await step(writer, user_id)

    async def purge(self, guild_id: int) -> None:
        """Delete all that is stored about a server."""
        # Deleting its request stops any recount that is running.
        await self._database.write("DELETE FROM recounts WHERE guild_id = ?", guild_id)
        some = """DELETE FROM matches WHERE id IN
                  (SELECT id FROM matches WHERE guild_id = ? LIMIT ?) RETURNING id"""
        while await self._database.write(some, guild_id, _MATCHES_AT_ONCE):
            pass
        async with self._database.transaction() as writer:
            for fact in FACTS:
                for statement in fact.purge:
                    await writer.execute(statement.format(table=fact.table), {"guild": guild_id})

    async def erase_old_copies(self) -> bool:
        """Erase deleted data from SQLite's write-ahead log.

        Return False if a reader or an error prevents it.
        """
        try:
            return await self._database.empty_log()
        except StorageError:
            return False

    async def servers(self) -> set[int]:
        """Return the id of every server about which anything is stored."""
        sql = "SELECT guild_id FROM people UNION SELECT guild_id FROM servers"
        return {guild_id for (guild_id,) in await self._database.read(sql)}

    async def departures(self) -> dict[int, int]:
        return {row[0]: row[1] for row in await self._database.read("SELECT * FROM departures")}

    async def departed(self, guild_ids: Collection[int], at: float) -> None:
        sql = "INSERT OR IGNORE INTO departures SELECT value, ? FROM json_each(?)"
        await self._database.write(sql, int(at), str(list(guild_ids)))

    async def returned(self, guild_id: int) -> None:
        await self._database.write("DELETE FROM departures WHERE guild_id = ?", guild_id)

    async def _every_column(self, table: str) -> Section:
        found = await self._database.read("SELECT name FROM pragma_table_info(?)", table)
        columns = [name for (name,) in found if name not in ("person_id", "guild_id")]
        return Section(
            table,
            f"""SELECT people.guild_id, {", ".join(f"{table}.{name}" for name in columns)}
                FROM people JOIN {table} ON person_id = people.id WHERE people.user_id = ?""",
            lambda row: {"server": place_text(row[0]), **dict(zip(columns, row[1:], strict=True))},
        )
