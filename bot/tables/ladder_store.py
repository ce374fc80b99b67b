"""This module stores people's records on the ladder, and ranks a server by them."""

from bot.db.database import Connection, Database
from bot.tables.ladder import Climb, Climber, RungRecord
from bot.tables.states import Policy
from engine.players.rungs import RUNGS

_RANKED = """
    WITH climbers AS (
        SELECT person_id, name, max(rung) AS beaten, sum(first_win_match) AS took, max(first_win_at) AS since
        FROM people JOIN ladder_records ON person_id = id WHERE guild_id = ?1 AND wins AND id NOT IN
        (SELECT person_id FROM sanctioned WHERE guild_id = ?1 AND person_id IS NOT NULL) GROUP BY person_id)
    SELECT rank, person_id, name, beaten, took
    FROM (SELECT rank() OVER (ORDER BY beaten DESC, took) AS rank, * FROM climbers)"""


async def count_match(writer: Connection, person_id: int, rung: int) -> None:
    """Count a match as its table is stored, before its player sees a card."""
    await writer.execute(
        """INSERT INTO ladder_records SELECT id, ?, 1, 0, NULL, NULL FROM people
           WHERE id = ? AND user_id IS NOT NULL ON CONFLICT DO UPDATE SET matches = matches + 1""",
        (rung, person_id),
    )


async def count_win(writer: Connection, person_id: int, rung: int, at: float) -> None:
    """Count a win as its table is closed."""
    await writer.execute(
        """UPDATE ladder_records SET wins = wins + 1, first_win_match = coalesce(first_win_match, matches),
           first_win_at = coalesce(first_win_at, ?) WHERE person_id = ? AND rung = ?""",
        (int(at), person_id, rung),
    )


class Ladder:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def climb(self, person_id: int) -> Climb:
        rows = await self._database.read(
            """SELECT rung, wins, matches, EXISTS (
                   SELECT 1 FROM practice_tables JOIN matches ON id = match_id
                   WHERE person_id = ?1 AND policy = ?2 AND status = 'open' AND json_valid(state)
                   AND json_extract(state, '$.practice.rung') = rung)
               FROM ladder_records WHERE person_id = ?1""",
            *(person_id, Policy.LADDER),
        )
        records = {rung: RungRecord(wins, matches - wins - is_open) for rung, wins, matches, is_open in rows}
        playing = next((rung for rung, _wins, _matches, is_open in rows if is_open), 0)
        return Climb(tuple(records.get(rung.number, RungRecord()) for rung in RUNGS), playing)

    async def board(self, guild_id: int, limit: int, skip: int = 0) -> list[Climber]:
        """Return a page of the board, without hidden or barred members. The earlier of equals is first."""
        sql = f"{_RANKED} ORDER BY rank, since, person_id LIMIT ?2 OFFSET ?3"
        return [Climber(*row) for row in await self._database.read(sql, guild_id, limit, skip)]

    async def climber(self, guild_id: int, person_id: int) -> Climber | None:
        rows = await self._database.read(f"{_RANKED} WHERE person_id = ?2", guild_id, person_id)
        return Climber(*rows[0]) if rows else None
