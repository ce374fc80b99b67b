"""This module records when the bot was off, so that a day on which nobody could play breaks no streak."""

from bot.db.database import Database
from bot.durations import HOUR
from bot.servers.calendar import SHORTEST_DAY_SECONDS, TurnOfDay

HEARTBEAT_SECONDS = 3 * HOUR


class Outages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def heartbeat(self, shards: str, now: float) -> None:
        """Record that this process is connected to Discord, and any long outage since it last was."""
        async with self._database.transaction() as writer:
            await writer.execute(
                "INSERT INTO outages SELECT at, ?2 FROM heartbeats WHERE shards = ?1 AND at <= ?2 - ?3",
                (shards, int(now), SHORTEST_DAY_SECONDS),
            )
            await writer.execute("REPLACE INTO heartbeats VALUES (?, ?)", (shards, int(now)))

    async def days_off(self, turn: TurnOfDay) -> set[int]:
        """Return the days for the whole of which the bot was off."""
        outages = await self._database.read("SELECT began_at, ended_at FROM outages")
        return {day for began, ended in outages for day in range(turn.day_at(began) + 1, turn.day_at(ended))}
