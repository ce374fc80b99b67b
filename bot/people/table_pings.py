"""This module stores who wants a ping when a table opens, and limits how often they get one."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.db.database import Database
from bot.people.lobby_calls import Call, may_be_called, record

WAIT_SECONDS = 30
"""A lobby that is dealt or closed sooner than this pings nobody."""
COOLDOWN_SECONDS = 60 * 60
"""At least this long passes between two pings of one member in a server."""
HOST_COOLDOWN_SECONDS = 6 * 60 * 60
"""If a host's ping led to no round with another person, their tables ping nobody for this long."""
_FRESH_SECONDS = 10 * 60
"""A lobby older than this pings nobody, as when it is restored after an outage."""

_CHANNEL = f"""SELECT coalesce(parent_id, channel_id) FROM matches
    WHERE id = ?1 AND NOT private AND opened_at > ?3 - {_FRESH_SECONDS}
    AND EXISTS (SELECT 1 FROM table_pings WHERE channel_id = coalesce(parent_id, matches.channel_id))
    AND NOT EXISTS (SELECT 1 FROM pinged_tables WHERE match_id = ?1)
    AND NOT EXISTS (
        SELECT 1 FROM pinged_tables AS last WHERE person_id = ?2 AND at > ?3 - {HOST_COOLDOWN_SECONDS}
        AND NOT EXISTS (SELECT 1 FROM rounds JOIN placings ON round_id = rounds.id
                        WHERE match_id = last.match_id AND person_id != ?2))"""
_ASKERS = f"""SELECT id, user_id FROM table_pings JOIN people ON id = person_id
    WHERE channel_id = ?1 AND id NOT IN (SELECT value FROM json_each(?2))
    AND NOT EXISTS (SELECT 1 FROM table_pings WHERE person_id = id AND pinged_at > ?3 - {COOLDOWN_SECONDS})
    AND id NOT IN (SELECT person_id FROM sanctioned WHERE kind = 'bar')
    AND {may_be_called("people.user_id", "?5", "?3")}
    ORDER BY pinged_at, id LIMIT ?4"""


class Ping(NamedTuple):
    channel_id: int
    """This is the table's channel or, for a table in a thread, the thread's parent channel."""
    user_ids: list[int]


class TablePings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def ask(self, channel_id: int, person_id: int) -> None:
        await self._database.write(
            "INSERT OR IGNORE INTO table_pings VALUES (?, ?, 0)", channel_id, person_id
        )

    async def stop(self, channel_id: int, person_id: int) -> None:
        sql = "DELETE FROM table_pings WHERE channel_id = ? AND person_id = ?"
        await self._database.write(sql, channel_id, person_id)

    async def has_asked(self, channel_id: int, user_id: int) -> bool:
        sql = "SELECT 1 FROM table_pings JOIN people ON id = person_id WHERE channel_id = ? AND user_id = ?"
        return bool(await self._database.read(sql, channel_id, user_id))

    async def count(self, call: Call, opener_id: int, busy: Callable[[], Collection[int]], most: int) -> int:
        """Count whom `claim` would choose for a lobby that has yet to wait for its ping."""
        sql = f"{_CHANNEL} AND opened_at + {WAIT_SECONDS} >= ?3"
        for (channel_id,) in await self._database.read(sql, call.match_id, opener_id, call.at):
            values = channel_id, str(list(busy())), call.at, most, call.match_id
            return len(await self._database.read(_ASKERS, *values))
        return 0

    async def claim(self, call: Call, opener_id: int, busy: Collection[int], most: int) -> Ping | None:
        """Choose whom to ping for a table, longest unpinged first, and record that they were pinged."""
        match_id, now = call.match_id, call.at
        if not await self._database.read(_CHANNEL, match_id, opener_id, now):
            return None  # Most tables have nobody to ping, and this check spares them a write.
        async with self._database.transaction() as writer:
            channels = [row[0] for row in await writer.execute_fetchall(_CHANNEL, (match_id, opener_id, now))]
            values = (next(iter(channels), 0), str(list(busy)), now, most, match_id)
            askers = list(await writer.execute_fetchall(_ASKERS, values))
            if not askers:
                return None
            ping = Ping(channels[0], [row[1] for row in askers])
            await record(writer, call, ping.user_ids)
            await writer.executemany(
                "UPDATE table_pings SET pinged_at = ? WHERE person_id = ?", [(now, row[0]) for row in askers]
            )
            await writer.execute("DELETE FROM pinged_tables WHERE at < ?", (now - HOST_COOLDOWN_SECONDS,))
            await writer.execute("INSERT INTO pinged_tables VALUES (?, ?, ?)", (match_id, opener_id, now))
        return ping
