"""This is the SQL behind `cogs.delivery.outbox`. It stores each message's key, and never its text."""

from collections.abc import Collection
from typing import NamedTuple

from bot.db.database import Database

EVERYONE = 0
"""This stands in place of a person's id when a message is for a whole channel."""


class Attempt(NamedTuple):
    """An attempt is what is known of the latest try to post a message."""

    channel_id: int = 0
    message_id: int | None = None
    """This is None until the message is out. It is 0 for one that is out and whose id is not known."""
    unanswered_at: float | None = None
    """This is the time of a request to which no answer came, so that the message may be out."""


class Recipient(NamedTuple):
    """A recipient is a person for whom a notice is meant, with their choices and what has been tried."""

    person_id: int
    user_id: int
    takes_mentions: bool
    direct_language: str | None
    """This is the language of their direct messages, or None if they are not to get any."""
    direct_failures: int
    attempt: Attempt


class OutboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def attempt(self, guild_id: int, key: str) -> Attempt:
        """Give what is known of a message for a whole channel."""
        rows = await self._database.read(
            """SELECT channel_id, message_id, unanswered_at FROM outbox
               WHERE guild_id = ? AND key = ? AND person_id = ?""",
            *(guild_id, key, EVERYONE),
        )
        return Attempt(*rows[0]) if rows else Attempt()

    async def untold(self, guild_id: int, key: str, user_ids: Collection[int]) -> list[Recipient]:
        """Give those users who have not had a notice, in their order. The server must know each of them."""
        rows = await self._database.read(
            """SELECT people.id, user_id, ifnull(mentions, 1), iif(refused, NULL, language),
                      ifnull(failures, 0), ifnull(channel_id, 0), message_id, unanswered_at
               FROM json_each(?3) AS given JOIN people ON user_id = given.value AND people.guild_id = ?1
               LEFT JOIN preferences USING (user_id) LEFT JOIN direct_messages USING (user_id)
               LEFT JOIN outbox ON outbox.guild_id = ?1 AND outbox.key = ?2 AND person_id = people.id
               WHERE message_id IS NULL ORDER BY given.key""",
            *(guild_id, key, str(list(user_ids))),
        )
        return [Recipient(row[0], row[1], bool(row[2]), row[3], row[4], Attempt(*row[5:])) for row in rows]

    async def reached(self, guild_id: int, key: str) -> set[int]:
        """Give the people whom a notice is known to have reached. One that is in doubt does not count."""
        sql = "SELECT person_id FROM outbox WHERE guild_id = ? AND key = ? AND message_id > 0"
        return {person_id for (person_id,) in await self._database.read(sql, guild_id, key)}

    async def note(
        self, guild_id: int, key: str, kept_until: float, person_ids: Collection[int], attempt: Attempt
    ) -> None:
        await self._database.write(
            """INSERT INTO outbox SELECT ?1, ?2, value, ?4, ?5, ?6, 0, ?7 FROM json_each(?3) WHERE true
               ON CONFLICT DO UPDATE SET (channel_id, message_id, unanswered_at) = (?4, ?5, ?6)""",
            *(guild_id, key, str(list(person_ids)), *attempt, int(kept_until)),
        )

    async def note_direct_failures(
        self, guild_id: int, key: str, kept_until: float, person_id: int, failures: int
    ) -> None:
        await self._database.write(
            """INSERT INTO outbox VALUES (?1, ?2, ?3, 0, NULL, NULL, ?4, ?5)
               ON CONFLICT DO UPDATE SET failures = ?4""",
            *(guild_id, key, person_id, failures, int(kept_until)),
        )

    async def prune(self, now: float) -> None:
        await self._database.write("DELETE FROM outbox WHERE kept_until < ?", now)
