"""A server's leaderboard."""

from typing import NamedTuple

from bot.storage.database import Database


class Standing(NamedTuple):
    user_id: int | None
    name: str
    wins: int
    presidencies: int
    rounds: int


class Boards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leaders(self, guild_id: int, limit: int) -> list[Standing]:
        rows = await self._database.read(
            """SELECT user_id, name,
                      (SELECT count(*) FROM matches WHERE guild_id = ?1 AND winner_id = people.id) AS wins,
                      sum(place = 0) AS presidencies, count(*) AS played
               FROM people JOIN placings ON person_id = people.id
               WHERE guild_id = ?1 GROUP BY people.id
               ORDER BY wins DESC, presidencies DESC, played, people.id LIMIT ?2""",
            guild_id,
            limit,
        )
        return [Standing(*row) for row in rows]
