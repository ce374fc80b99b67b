"""What a server's managers have set."""

from collections.abc import Callable

from pydantic import BaseModel, ConfigDict

from bot.storage.database import Database

_SELECT = "SELECT settings FROM servers WHERE guild_id = ?"


class ServerSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    default_rules: str = "president"
    turn_seconds: int = 60


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, guild_id: int) -> ServerSettings:
        rows = await self._database.read(_SELECT, guild_id)
        return ServerSettings.model_validate_json(rows[0][0]) if rows else ServerSettings()

    async def change(self, guild_id: int, edit: Callable[[ServerSettings], ServerSettings]) -> ServerSettings:
        """Edit the settings as they stand now, so that two managers never undo each other."""
        async with self._database.transaction() as writer:
            rows = list(await writer.execute_fetchall(_SELECT, (guild_id,)))
            settings = edit(ServerSettings.model_validate_json(rows[0][0]) if rows else ServerSettings())
            await writer.execute("REPLACE INTO servers VALUES (?, ?)", (guild_id, settings.model_dump_json()))
        return settings
