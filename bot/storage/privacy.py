"""Handing people their data, forgetting them, and purging the places that are gone."""

from collections.abc import Collection

from bot.storage.daily_entries import mark_latest_days
from bot.storage.database import Database, StorageError
from bot.storage.personal_data import PersonalData, personal_data
from bot.storage.scores import clear_boards, forget_scores

KEPT_SECONDS = 30 * 24 * 60 * 60
_MATCHES_AT_ONCE = 50
"""A purge lets moves be saved between its batches."""

_BY_USER = ("preferences", "direct_messages")
"""The tables that follow a user to every server."""
_DAILY_RESULTS = ("daily_entries", "daily_ratings")
_DAILY_DAYS = ("daily_marks", "daily_replies", "daily_days", "daily_calendars", "daily_posts")
_DELETED_WHEN_FORGOTTEN = (
    *_DAILY_RESULTS,
    *("reviews", "accuracies", "careers", "rating_history", "role_holders", "table_pings", "pinged_tables"),
)
_THEIRS = "person_id IN (SELECT id FROM people WHERE user_id = ?)"


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def export(self, user_id: int) -> PersonalData:
        """Everything stored about a user, in every server."""
        return await personal_data(self._database, user_id)

    async def forget(self, user_id: int, now: float) -> None:
        """Their seats in old rounds stay, with no name or id, so that everyone else's results are whole.

        A sanction keeps their id and its reason until it ends, and a prize role keeps their id until it has
        been taken back. A mark against a second try at today's deals stays until that day closes.
        """
        async with self._database.transaction() as writer:
            await forget_scores(writer, user_id)
            await mark_latest_days(writer, user_id)
            await writer.execute(
                f"""REPLACE INTO roles_to_take SELECT guild_id, role_id, ?, ? FROM role_holders
                    WHERE {_THEIRS}""",
                (user_id, int(now) + KEPT_SECONDS, user_id),
            )
            for table in _DELETED_WHEN_FORGOTTEN:
                await writer.execute(f"DELETE FROM {table} WHERE {_THEIRS}", (user_id,))
            # That makes their practice tables due for `Practice.sweep`.
            await writer.execute(f"UPDATE practice_tables SET touched_at = 0 WHERE {_THEIRS}", (user_id,))
            await writer.execute(
                f"""DELETE FROM practice_rounds
                    WHERE match_id IN (SELECT match_id FROM practice_tables WHERE {_THEIRS})""",
                (user_id,),
            )
            await writer.execute(f"UPDATE changes SET person_id = NULL WHERE {_THEIRS}", (user_id,))
            await writer.execute(
                f"""UPDATE acts SET reason = '' WHERE {_THEIRS}
                    AND id NOT IN (SELECT act_id FROM sanctioned)""",
                (user_id,),
            )
            await writer.execute(
                """UPDATE acts SET moderator_id = NULL
                   WHERE moderator_id IN (SELECT id FROM people WHERE user_id = ?)""",
                (user_id,),
            )
            await writer.execute(
                """UPDATE visits SET manager_id = NULL, manager_seen_at = 0
                   WHERE manager_id IN (SELECT id FROM people WHERE user_id = ?)""",
                (user_id,),
            )
            for table in _BY_USER:
                await writer.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
            await writer.execute("UPDATE people SET user_id = NULL, name = '' WHERE user_id = ?", (user_id,))

    async def erase_old_copies(self) -> bool:
        """What was deleted stays in SQLite's files until this succeeds, which an open reader prevents."""
        try:
            return await self._database.empty_log()
        except StorageError:
            return False

    async def servers(self) -> set[int]:
        """Every server of which anything is stored."""
        sql = "SELECT guild_id FROM people UNION SELECT guild_id FROM servers"
        return {guild_id for (guild_id,) in await self._database.read(sql)}

    async def departures(self) -> dict[int, int]:
        return {row[0]: row[1] for row in await self._database.read("SELECT * FROM departures")}

    async def departed(self, guild_ids: Collection[int], at: float) -> None:
        sql = "INSERT OR IGNORE INTO departures SELECT value, ? FROM json_each(?)"
        await self._database.write(sql, int(at), str(list(guild_ids)))

    async def returned(self, guild_id: int) -> None:
        await self._database.write("DELETE FROM departures WHERE guild_id = ?", guild_id)

    async def purge(self, guild_id: int) -> None:
        await self._database.write("DELETE FROM recounts WHERE guild_id = ?", guild_id)
        batch = (
            "DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE guild_id = ? LIMIT ?) RETURNING id"
        )
        while await self._database.write(batch, guild_id, _MATCHES_AT_ONCE):
            pass
        async with self._database.transaction() as writer:
            await clear_boards(writer, guild_id)
            for table in _BY_USER:
                await writer.execute(
                    f"""DELETE FROM {table} WHERE user_id IN (SELECT user_id FROM people WHERE guild_id = ?1)
                        AND NOT EXISTS
                        (SELECT 1 FROM people WHERE user_id = {table}.user_id AND guild_id != ?1)""",
                    (guild_id,),
                )
            for table in (
                *_DAILY_RESULTS,
                *_DAILY_DAYS,
                "tournaments",
                "roles_to_take",
                "acts",
                "changes",
                "seasons",
                "monthly_seasons",
                "servers",
                "visits",
                "people",
                "departures",
            ):
                await writer.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
