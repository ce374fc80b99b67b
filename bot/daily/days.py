"""This module stores each server's daily deals, with their replies and par."""

import json
from collections.abc import Mapping, Sequence

from bot.daily.entries import rate_entrants
from bot.daily.scores import DealtDay, Line
from bot.db.database import Connection, Database
from bot.servers.calendar import Day, TurnOfDay, today
from bot.servers.settings import ServerSettings
from bot.servers.store import Author

_KNOWN_DAY = "SELECT day, ends_at FROM daily_calendars WHERE guild_id = ?"
_FIX_DAY = "UPDATE daily_calendars SET day = ?2, ends_at = ?3 WHERE guild_id = ?1 AND day < ?2"
_DROP_REPLIES = """DELETE FROM daily_replies WHERE guild_id = ?1 AND day = ?2 AND
                   (SELECT closed AND pars IS NOT NULL FROM daily_days WHERE guild_id = ?1 AND day = ?2)"""


class DailyDays:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def today(self, guild_id: int, turn: TurnOfDay, now: float) -> Day:
        rows = await self._database.read(_KNOWN_DAY, guild_id)
        return today(now, turn, Day(*rows[0]) if rows else None)

    async def secret(self, guild_id: int, day: Day, fresh: str) -> str:
        """Return the server's secret for shuffling, storing `fresh` if it has none.

        This also fixes when the day ends.
        """
        async with self._database.transaction() as writer:
            sql = "INSERT OR IGNORE INTO daily_calendars VALUES (?, ?, ?, ?)"
            await writer.execute(sql, (guild_id, fresh, *day))
            await writer.execute(_FIX_DAY, (guild_id, *day))
            sql = "SELECT secret FROM daily_calendars WHERE guild_id = ?"
            ((secret,),) = await writer.execute_fetchall(sql, (guild_id,))
        return str(secret)

    async def find(self, guild_id: int, day: int) -> DealtDay | None:
        sql = """SELECT ends_at, preset, rules_name, deals, coalesce(pars, '[]'), coalesce(par_moves, '[]')
                 FROM daily_days WHERE guild_id = ? AND day = ?"""
        for ends_at, preset, name, deals, pars, moves in await self._database.read(sql, guild_id, day):
            par = tuple(map(Line, json.loads(pars), map(tuple, json.loads(moves))))
            return DealtDay(guild_id, Day(day, ends_at), preset, name, tuple(json.loads(deals)), par)
        return None

    async def add(self, dealt: DealtDay) -> None:
        await self._database.write(
            "INSERT OR IGNORE INTO daily_days VALUES (?, ?, ?, 0, ?, NULL, ?, ?, ?, NULL)",
            *(dealt.guild_id, *dealt.day, dealt.seats, dealt.preset, dealt.rules_name),
            json.dumps(dealt.deals),
        )

    async def reply(self, guild_id: int, day: int, position: int) -> str | None:
        sql = "SELECT move FROM daily_replies WHERE guild_id = ? AND day = ? AND position = ?"
        rows = await self._database.read(sql, guild_id, day, position)
        return rows[0][0] if rows else None

    async def add_replies(self, guild_id: int, day: int, replies: Mapping[int, str]) -> None:
        await self._database.write(
            "INSERT OR IGNORE INTO daily_replies SELECT ?, ?, CAST(key AS INTEGER), value FROM json_each(?)",
            *(guild_id, day, json.dumps(replies)),
        )

    async def without_par(self) -> list[tuple[int, int]]:
        """Return the server and day of each daily deal that has no par yet, oldest first."""
        sql = "SELECT guild_id, day FROM daily_days WHERE pars IS NULL ORDER BY ends_at"
        return [(guild_id, day) for guild_id, day in await self._database.read(sql)]

    async def set_par(self, guild_id: int, day: int, par: Sequence[Line]) -> None:
        """Store a day's par, and in the same transaction rate everyone who had already finished that day."""
        pars, moves = map(json.dumps, zip(*par, strict=True))
        async with self._database.transaction() as writer:
            await writer.execute(
                """UPDATE daily_days SET pars = ?, par_moves = ?
                   WHERE guild_id = ? AND day = ? AND pars IS NULL""",
                (pars, moves, guild_id, day),
            )
            await rate_entrants(writer, guild_id, day)
            await writer.execute(_DROP_REPLIES, (guild_id, day))

    async def still_open(self) -> list[tuple[int, Day]]:
        """Return the server and day of each daily deal that has not been closed, oldest first."""
        sql = "SELECT guild_id, day, ends_at FROM daily_days WHERE NOT closed ORDER BY ends_at"
        return [(row[0], Day(*row[1:])) for row in await self._database.read(sql)]

    async def close(self, guild_id: int, day: int) -> None:
        async with self._database.transaction() as writer:
            for sql in (
                "UPDATE daily_days SET closed = 1 WHERE guild_id = ? AND day = ?",
                "DELETE FROM daily_marks WHERE guild_id = ? AND day = ?",
                _DROP_REPLIES,
            ):
                await writer.execute(sql, (guild_id, day))


async def fix_today(
    writer: Connection, author: Author, before: ServerSettings, after: ServerSettings
) -> None:
    """Store the current day's end when a server changes its daily hour or zone, so that the day keeps it."""
    if before.turn_of_day != after.turn_of_day:
        for known in await writer.execute_fetchall(_KNOWN_DAY, (author.guild_id,)):
            await writer.execute(
                _FIX_DAY, (author.guild_id, *today(author.at, before.turn_of_day, Day(*known)))
            )
