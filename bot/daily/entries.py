"""This module stores people's entries in the daily deal, and the boards and ratings that come of them."""

import hashlib
import hmac
import json
from collections.abc import Iterable, Sequence

from bot.daily.scores import DEALS_A_DAY, DailyBoard, DailyStanding, Entry, points, solo_rating
from bot.db.database import Connection, Database, Row
from bot.servers.calendar import weekday

_ENTRIES = """SELECT day, seats, places, coalesce(pars, '[]'), ended_at IS NOT NULL, finished
              FROM daily_entries JOIN daily_days USING (guild_id, day) WHERE person_id = ? ORDER BY day"""
_SCORES = {
    DailyBoard.DAY: """SELECT person_id, points AS score, ended_at AS since FROM daily_entries
                       WHERE guild_id = ?1 AND day = ?2 AND finished""",
    DailyBoard.WEEK: """SELECT person_id, sum(points) AS score, max(ended_at) AS since FROM daily_entries
                        WHERE guild_id = ?1 AND day BETWEEN ?2 AND ?2 + 6 AND ended_at GROUP BY person_id""",
    DailyBoard.RATING: "SELECT person_id, rating AS score, 0 AS since FROM daily_ratings WHERE guild_id = ?1",
}
_RANKED = """SELECT rank() OVER (ORDER BY score DESC) AS rank, count(*) OVER () AS among,
                    count(*) OVER (ORDER BY score DESC RANGE CURRENT ROW) > 1 AS is_shared, *
             FROM ({}) WHERE person_id NOT IN
             (SELECT person_id FROM sanctioned WHERE guild_id = ?1 AND kind = 'hide')"""


class DailyEntries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, person_id: int) -> list[Entry]:
        """Return a person's daily entries, oldest first."""
        return _entries(await self._database.read(_ENTRIES, person_id))

    async def enter(self, guild_id: int, day: int, person_id: int, user_id: int) -> bool:
        """Record a person's entry before they see a card. Return False if they have had that day's try."""
        sql = """INSERT INTO daily_entries SELECT id, ?, ?, '[]', 0, NULL, 0 FROM people
                 WHERE id = ? AND user_id = ?
                 ON CONFLICT DO UPDATE SET day = day WHERE ended_at IS NULL RETURNING 1"""
        marked = await self.is_marked(guild_id, day, user_id)
        return not marked and bool(await self._database.write(sql, guild_id, day, person_id, user_id))

    async def is_marked(self, guild_id: int, day: int, user_id: int) -> bool:
        """Return whether a user began this day's deals and was then forgotten."""
        sql = """SELECT secret, mark FROM daily_marks JOIN daily_calendars USING (guild_id)
                 WHERE guild_id = ? AND daily_marks.day = ?"""
        rows = await self._database.read(sql, guild_id, day)
        return any(mark == _mark(secret, day, user_id) for secret, mark in rows)

    async def unended(self, guild_id: int, day: int) -> list[int]:
        sql = "SELECT person_id FROM daily_entries WHERE guild_id = ? AND day = ? AND ended_at IS NULL"
        return [person_id for (person_id,) in await self._database.read(sql, guild_id, day)]

    async def end(self, person_id: int, day: int, places: Sequence[int], gave_up: bool, at: float) -> None:
        """Store an entry's result once, and update the rating.

        A deal that the player `gave_up` counts as last.
        """
        sql = """SELECT seats FROM daily_entries JOIN daily_days USING (guild_id, day)
                 WHERE person_id = ? AND day = ? AND ended_at IS NULL"""
        async with self._database.transaction() as writer:
            for (seats,) in await writer.execute_fetchall(sql, (person_id, day)):
                counted = [*places, seats - 1] if gave_up else list(places)
                result = (json.dumps(counted), points(counted, seats), int(at), len(places) == DEALS_A_DAY)
                await writer.execute(
                    """UPDATE daily_entries SET places = ?, points = ?, ended_at = ?, finished = ?
                       WHERE person_id = ? AND day = ?""",
                    (*result, person_id, day),
                )
                await _rate(writer, person_id)

    async def board(
        self, guild_id: int, board: DailyBoard, day: int, limit: int, skip: int = 0
    ) -> list[DailyStanding]:
        """Return a page of a daily board, without hidden members. Among equals, the earliest is first."""
        return await self._ranked(
            guild_id, board, day, "ORDER BY rank, since, person_id LIMIT ?3 OFFSET ?4", limit, skip
        )

    async def standing(
        self, guild_id: int, board: DailyBoard, day: int, person_id: int
    ) -> DailyStanding | None:
        return next(iter(await self._ranked(guild_id, board, day, "WHERE person_id = ?3", person_id)), None)

    async def _ranked(
        self, guild_id: int, board: DailyBoard, day: int, which: str, *values: int
    ) -> list[DailyStanding]:
        sql = f"""SELECT rank, person_id, name, score, among, is_shared
                  FROM ({_RANKED.format(_SCORES[board])}) JOIN people ON id = person_id {which}"""
        first = day - weekday(day) if board is DailyBoard.WEEK else day
        return [DailyStanding(*row) for row in await self._database.read(sql, guild_id, first, *values)]


def _entries(rows: Iterable[Row]) -> list[Entry]:
    return [
        Entry(day, seats, tuple(json.loads(places)), tuple(json.loads(pars)), bool(ended), bool(finished))
        for day, seats, places, pars, ended, finished in rows
    ]


async def _rate(writer: Connection, person_id: int) -> None:
    """Recalculate a person's daily rating from all their entries, since results can arrive in any order."""
    rating = solo_rating(_entries(await writer.execute_fetchall(_ENTRIES, (person_id,))))
    if rating is not None:
        sql = "REPLACE INTO daily_ratings SELECT id, guild_id, ? FROM people WHERE id = ?"
        await writer.execute(sql, (rating, person_id))


async def rate_entrants(writer: Connection, guild_id: int, day: int) -> None:
    sql = "SELECT person_id FROM daily_entries WHERE guild_id = ? AND day = ? AND ended_at"
    for (person_id,) in await writer.execute_fetchall(sql, (guild_id, day)):
        await _rate(writer, person_id)


def _mark(secret: str, day: int, user_id: int) -> int:
    digest = hmac.digest(secret.encode(), f"mark {day} {user_id}".encode(), hashlib.sha256)
    return int.from_bytes(digest[:8], signed=True)


async def mark_latest_days(writer: Connection, user_id: int) -> None:
    """Mark the current days that a user has begun, so that being forgotten gives them no second try.

    Only a server's latest day needs a mark, since nobody new can begin an earlier one.
    """
    begun = await writer.execute_fetchall(
        """SELECT guild_id, day, secret FROM people JOIN daily_calendars USING (guild_id)
           JOIN daily_days USING (guild_id, day) JOIN daily_entries USING (guild_id, day)
           WHERE user_id = ? AND person_id = people.id AND NOT closed""",
        (user_id,),
    )
    marks = [(guild_id, day, _mark(secret, day, user_id)) for guild_id, day, secret in begun]
    await writer.executemany("INSERT OR IGNORE INTO daily_marks VALUES (?, ?, ?)", marks)
