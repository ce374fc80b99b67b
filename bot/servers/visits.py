"""This module tracks the DMs, groups and servers in which people play without the bot being a member.

It records when each was last used, and who manages a group.
"""

from collections.abc import Collection
from typing import NamedTuple

from bot.db.database import Database
from bot.db.guild_ids import is_dm
from bot.durations import DAY

UNUSED_SECONDS = 180 * DAY
MANAGER_GONE_SECONDS = 30 * DAY


class Visit(NamedTuple):
    used_at: int = 0
    manager_user_id: int | None = None
    manager_name: str = ""
    manager_seen_at: int = 0

    def is_news(self, user_id: int, now: float) -> bool:
        """Return whether this use should be recorded, which it is at most once a day."""
        return now - (self.manager_seen_at if user_id == self.manager_user_id else self.used_at) >= DAY


class Visits:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, guild_id: int) -> Visit:
        rows = await self._database.read(
            """SELECT used_at, user_id, coalesce(name, ''), manager_seen_at
               FROM visits LEFT JOIN people ON id = manager_id WHERE visits.guild_id = ?""",
            guild_id,
        )
        return Visit(*rows[0]) if rows else Visit()

    async def note(self, guild_id: int, user_id: int, now: float) -> None:
        """Record that a place was used, unless nobody's data is stored for it."""
        await self._database.write(
            """INSERT INTO visits (guild_id, used_at)
               SELECT guild_id, ?3 FROM people WHERE guild_id = ?1 LIMIT 1
               ON CONFLICT DO UPDATE SET used_at = ?3, manager_seen_at =
                   iif(manager_id IN (SELECT id FROM people WHERE user_id = ?2), ?3, manager_seen_at)""",
            *(guild_id, user_id, int(now)),
        )

    async def claim(self, guild_id: int, person_id: int, now: float) -> None:
        """Make someone a group's manager, unless it has a manager who has been seen recently."""
        await self._database.write(
            """INSERT INTO visits VALUES (?1, ?3, ?2, ?3)
               ON CONFLICT DO UPDATE SET used_at = ?3, manager_id = ?2, manager_seen_at = ?3
               WHERE manager_id IS NULL OR manager_seen_at <= ?3 - ?4""",
            *(guild_id, person_id, int(now), MANAGER_GONE_SECONDS),
        )

    async def begin(self, guild_ids: Collection[int], now: float) -> None:
        """Record a first use of any of these places that has none, as happens if the process was killed."""
        sql = "INSERT OR IGNORE INTO visits (guild_id, used_at) SELECT value, ? FROM json_each(?)"
        await self._database.write(sql, int(now), str(list(guild_ids)))

    async def end(self, guild_id: int) -> None:
        """Stop tracking a server that the bot has joined or left, since it is now purged as servers are."""
        await self._database.write("DELETE FROM visits WHERE guild_id = ?", guild_id)

    async def due(self, now: float) -> dict[int, bool]:
        """Return whether each tracked place is due to be purged.

        It is if it has long been unused, or is a DM whose people have all been forgotten.
        """
        rows = await self._database.read(
            """SELECT guild_id, used_at, EXISTS
                   (SELECT 1 FROM people WHERE guild_id = visits.guild_id AND user_id IS NOT NULL)
               FROM visits"""
        )
        return {
            guild_id: now - used_at >= UNUSED_SECONDS or (is_dm(guild_id) and not has_people)
            for guild_id, used_at, has_people in rows
        }
