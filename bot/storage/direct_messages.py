"""Who has asked for direct messages."""

from bot.model.people import DirectMessageChoice
from bot.storage.database import Database


class DirectMessages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user_id: int) -> DirectMessageChoice | None:
        sql = "SELECT language, refused FROM direct_messages WHERE user_id = ?"
        rows = await self._database.read(sql, user_id)
        return DirectMessageChoice(rows[0][0], bool(rows[0][1])) if rows else None

    async def ask(self, user_id: int, language: str) -> None:
        await self._database.write("REPLACE INTO direct_messages VALUES (?, ?, 0)", user_id, language)

    async def stop(self, user_id: int) -> None:
        await self._database.write("DELETE FROM direct_messages WHERE user_id = ?", user_id)

    async def refused(self, user_id: int) -> None:
        await self._database.write("UPDATE direct_messages SET refused = 1 WHERE user_id = ?", user_id)
