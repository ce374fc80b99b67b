"""The times at which the bot was off for long enough to miss a whole day."""

from bot.model.daily_calendar import SHORTEST_DAY_SECONDS, TurnOfDay
from bot.storage.database import Database

HEARTBEAT_SECONDS = 3 * 60 * 60


class Outages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def heartbeat(self, shards: str, now: float) -> None:
        """Note that the process with these shards can hear Discord, and any long gap since it last could."""
        async with self._database.transaction() as writer:
            await writer.execute(
                "INSERT INTO outages SELECT at, ?2 FROM heartbeats WHERE shards = ?1 AND at <= ?2 - ?3",
                (shards, int(now), SHORTEST_DAY_SECONDS),
            )
            await writer.execute("REPLACE INTO heartbeats VALUES (?, ?)", (shards, int(now)))

    async def days_off(self, turn: TurnOfDay) -> set[int]:
        """The days that began and ended while the bot was off."""
        outages = await self._database.read("SELECT began_at, ended_at FROM outages")
        return {day for began, ended in outages for day in range(turn.day_at(began) + 1, turn.day_at(ended))}
