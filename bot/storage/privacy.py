"""Handing people their data, forgetting them, and purging servers that removed the bot."""

from collections.abc import Collection
from typing import Any

from bot.storage.database import Database
from bot.storage.ledger import clear_boards, forget_scores

KEPT_SECONDS = 30 * 24 * 60 * 60
_MATCHES_AT_ONCE = 50
"""A purge lets moves be saved between its batches."""

_THEIRS = "person_id IN (SELECT id FROM people WHERE user_id = ?)"
_EXPORTS = {
    "people": ("id, guild_id, user_id, name", "people WHERE user_id = ?"),
    "preferences": ("auto_pass, mentions, text_cards", "preferences WHERE user_id = ?"),
    "careers": ("person_id, career", f"careers WHERE {_THEIRS}"),
    "scores": (
        "person_id, season, name, score, rounds",
        f"scores JOIN boards ON id = board_id WHERE {_THEIRS}",
    ),
    "skills": ("person_id, season, mu, sigma", f"skills WHERE {_THEIRS}"),
    "ratings": ("person_id, round_id, rating, change", f"rating_history WHERE {_THEIRS}"),
    "rounds": (
        "person_id, round_id, match_id, number, finished_at, seat, place, points, absent, feats",
        f"placings JOIN rounds ON id = round_id WHERE {_THEIRS}",
    ),
    "changes_to_settings": ("guild_id, at, is_undo", f"changes WHERE {_THEIRS}"),
}


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def export(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        """Everything stored about a user, in every server."""
        exported = {}
        for name, (columns, source) in _EXPORTS.items():
            rows = await self._database.read(f"SELECT {columns} FROM {source}", user_id)
            exported[name] = [dict(zip(columns.split(", "), row, strict=True)) for row in rows]
        return exported

    async def forget(self, user_id: int) -> None:
        """Their seats in old rounds stay, with no name or id, so that everyone else's results are whole."""
        async with self._database.transaction() as writer:
            await forget_scores(writer, user_id)
            for table in ("careers", "rating_history"):
                await writer.execute(f"DELETE FROM {table} WHERE {_THEIRS}", (user_id,))
            await writer.execute(f"UPDATE changes SET person_id = NULL WHERE {_THEIRS}", (user_id,))
            await writer.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
            await writer.execute("UPDATE people SET user_id = NULL, name = '' WHERE user_id = ?", (user_id,))
        # The log holds old copies of pages until it is emptied.
        await self._database.write("PRAGMA wal_checkpoint(TRUNCATE)")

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
        batch = (
            "DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE guild_id = ? LIMIT ?) RETURNING id"
        )
        while await self._database.write(batch, guild_id, _MATCHES_AT_ONCE):
            pass
        async with self._database.transaction() as writer:
            await clear_boards(writer, guild_id)
            await writer.execute(
                """DELETE FROM preferences WHERE user_id IN (SELECT user_id FROM people WHERE guild_id = ?1)
                   AND NOT EXISTS
                   (SELECT 1 FROM people WHERE user_id = preferences.user_id AND guild_id != ?1)""",
                (guild_id,),
            )
            for table in ("changes", "seasons", "servers", "people", "departures"):
                await writer.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
