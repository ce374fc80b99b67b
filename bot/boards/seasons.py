"""This module stores each server's seasons, and ends one on request or at the end of a month."""

from bot.boards.boards import CURRENT_SEASON, RATING, Standing
from bot.boards.ratings import PROVISIONAL_ROUNDS
from bot.boards.scores import BARRED_AT
from bot.db.database import Connection, Database, Row, Statements
from bot.durations import DAY
from bot.servers.calendar import next_month_start
from bot.servers.settings import ServerSettings
from bot.servers.store import Author

_BOARD = f"(SELECT id FROM boards WHERE guild_id = ?1 AND season = ?2 AND name = '{RATING}')"
_ENDED_AT = "(SELECT ended_at FROM seasons WHERE guild_id = ?1 AND number = ?2)"
_PODIUM = f"""
    WITH barred AS (SELECT person_id, moderator_id FROM acts
                    WHERE guild_id = ?1 AND {BARRED_AT.format(_ENDED_AT)}),
    put_out AS (SELECT * FROM barred UNION SELECT person_id, moderator_id FROM acts
                WHERE guild_id = ?1 AND kind = 'hide' AND state = 'in force'),
    rivals AS MATERIALIZED (
        SELECT moderator_id, score FROM put_out JOIN
        (SELECT * FROM scores UNION ALL SELECT * FROM hidden_scores) USING (person_id)
        WHERE board_id = {_BOARD} AND rounds >= {PROVISIONAL_ROUNDS})
    SELECT * FROM (
        SELECT rank() OVER (ORDER BY rounds < {PROVISIONAL_ROUNDS}, score DESC) AS rank,
               person_id, name, score, rounds, rounds < {PROVISIONAL_ROUNDS}
        FROM scores JOIN people ON id = person_id
        WHERE board_id = {_BOARD} AND person_id NOT IN (SELECT person_id FROM barred)
        AND NOT EXISTS (SELECT 1 FROM rivals WHERE moderator_id = person_id AND rivals.score >= scores.score))
    WHERE rank <= 3 ORDER BY rank, person_id DESC"""
"""This query gives the top three of an ended season.

It leaves out anyone who was barred at the season's end, and any moderator who barred or hid someone ahead of
them.
"""


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def end(self, guild_id: int, season: int, at: float) -> bool:
        """End a season, or return False if it has ended already."""
        async with self._database.transaction() as writer:
            if season != await current_season(writer, guild_id):
                return False
            await _end(writer, guild_id, season, at)
        return True

    async def podium(self, guild_id: int, season: int) -> list[Standing]:
        return [Standing._make(row) for row in await self._database.read(_PODIUM, guild_id, season)]

    async def ends_at(self, guild_id: int) -> int | None:
        """Return when a server's season ends automatically, or None if its seasons are not monthly."""
        rows = await self._database.read("SELECT ends_at FROM monthly_seasons WHERE guild_id = ?", guild_id)
        return rows[0][0] if rows else None

    async def next_end(self, after: float) -> int | None:
        """Return the next time after this at which any server's monthly season ends."""
        sql = "SELECT min(ends_at) FROM monthly_seasons WHERE ends_at > ?"
        ((ends_at,),) = await self._database.read(sql, after)
        return int(ends_at) if ends_at else None

    async def due(self, now: float) -> list[int]:
        """Return the servers whose monthly season is over, or whose podium has yet to be posted.

        A server that is waiting for a recount is left until that is done.
        """
        sql = """SELECT guild_id FROM monthly_seasons WHERE (ends_at <= ? OR unposted)
                 AND guild_id NOT IN (SELECT guild_id FROM recounts)"""
        return [guild_id for (guild_id,) in await self._database.read(sql, now)]

    async def end_month(self, guild_id: int, now: float, zone: str) -> None:
        """End a server's monthly season if its month is over.

        A season in which nobody has played carries on.
        """
        async with self._database.transaction() as writer:
            sql = "UPDATE monthly_seasons SET ends_at = ? WHERE guild_id = ? AND ends_at <= ? RETURNING 1"
            if not await writer.execute_fetchall(sql, (next_month_start(now + DAY, zone), guild_id, now)):
                return
            season = await current_season(writer, guild_id)
            sql = "SELECT 1 FROM boards WHERE guild_id = ? AND season = ?"
            if await writer.execute_fetchall(sql, (guild_id, season)):
                await _end(writer, guild_id, season, now)
                sql = "UPDATE monthly_seasons SET unposted = ? WHERE guild_id = ?"
                await writer.execute(sql, (season, guild_id))

    async def unposted(self, guild_id: int) -> int | None:
        rows = await self._database.read("SELECT unposted FROM monthly_seasons WHERE guild_id = ?", guild_id)
        return rows[0][0] if rows else None

    async def posted(self, guild_id: int, season: int) -> None:
        sql = "UPDATE monthly_seasons SET unposted = NULL WHERE guild_id = ? AND unposted = ?"
        await self._database.write(sql, guild_id, season)


async def current_season(connection: Statements, guild_id: int) -> int:
    ((season,),) = await connection.execute_fetchall(CURRENT_SEASON, (guild_id,))
    return int(season)


async def reigning_champions(writer: Connection, guild_id: int) -> list[Row]:
    """Return the champions of the latest season that has any, each with the time at which it ended."""
    sql = "SELECT number, ended_at FROM seasons WHERE guild_id = ? ORDER BY number DESC"
    for season, ended_at in await writer.execute_fetchall(sql, (guild_id,)):
        podium = map(Standing._make, await writer.execute_fetchall(_PODIUM, (guild_id, season)))
        if champions := [each for each in podium if each.rank == 1 and not each.provisional]:
            return [(champion.person_id, ended_at) for champion in champions]
    return []


async def schedule_seasons(
    writer: Connection, author: Author, _before: ServerSettings, settings: ServerSettings
) -> None:
    """Schedule or cancel the end of a server's monthly season when its settings change.

    A newly monthly season ends with the current month, however old it is. A change of time zone moves the end
    to the same month's end in the new zone.
    """
    guild_id = author.guild_id
    if not settings.season_channel:
        await writer.execute("DELETE FROM monthly_seasons WHERE guild_id = ?", (guild_id,))
        return
    known = await writer.execute_fetchall(
        "SELECT ends_at FROM monthly_seasons WHERE guild_id = ?", (guild_id,)
    )
    after = next((ends_at - 2 * DAY for (ends_at,) in known), author.at)
    await writer.execute(
        "INSERT INTO monthly_seasons VALUES (?1, ?2, NULL) ON CONFLICT DO UPDATE SET ends_at = ?2",
        (guild_id, next_month_start(after, settings.time_zone)),
    )


async def _end(writer: Connection, guild_id: int, season: int, at: float) -> None:
    await writer.execute("INSERT INTO seasons VALUES (?, ?, ?)", (guild_id, season, int(at)))
