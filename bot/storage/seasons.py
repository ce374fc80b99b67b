"""Which season a server is in."""

from bot.storage.database import Connection

CURRENT_SEASON = "SELECT count(*) + 1 FROM seasons WHERE guild_id = ?"


async def current_season(connection: Connection, guild_id: int) -> int:
    ((season,),) = await connection.execute_fetchall(CURRENT_SEASON, (guild_id,))
    return int(season)
