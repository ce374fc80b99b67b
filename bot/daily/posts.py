"""Which servers are owed the day's post. A try is noted before it is made, so that no kill doubles it."""

from typing import NamedTuple

from bot.db.database import Connection, Database
from bot.servers.settings import ServerSettings
from bot.servers.store import Author


class DuePost(NamedTuple):
    guild_id: int
    due_at: int
    day: int
    """The latest that was posted, or may have been."""
    tried_at: int | None
    """Set while it is not known whether that post arrived."""


class DailyPosts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, by: float) -> list[DuePost]:
        """The soonest first."""
        sql = "SELECT * FROM daily_posts WHERE due_at <= ? ORDER BY due_at"
        return [DuePost(*row) for row in await self._database.read(sql, by)]

    async def save(self, post: DuePost) -> None:
        """It stays off if a manager has turned it off meanwhile."""
        sql = """UPDATE daily_posts SET due_at = iif(due_at IS NULL, NULL, ?2), day = ?3, tried_at = ?4
                 WHERE guild_id = ?1"""
        await self._database.write(sql, *post)


async def schedule_posts(
    writer: Connection, author: Author, before: ServerSettings, after: ServerSettings
) -> None:
    """What has been posted is remembered, so turning them off and on repeats nothing."""
    sql = "INSERT INTO daily_posts VALUES (?, ?, 0, NULL) ON CONFLICT DO UPDATE SET due_at = excluded.due_at"
    if before.daily_channel or after.daily_channel:
        await writer.execute(sql, (author.guild_id, 0 if after.daily_channel else None))
