"""This module limits how often anyone is called to a lobby: by Invite, a table ping, Rematch or Play on.

The limit belongs to whoever is called, so more lobbies, servers or accounts gain a troll nothing. People are
stored as a checksum of their Discord id. That lets the limit outlast forget-me, and cover someone who has
never played, without keeping their id.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.db.database import Connection, Database

MOST_CALLS = 2
"""A member is called to this many lobbies at most in any hour."""
MOST_INVITED = 15
"""One member invites this many others at most in any hour."""
SENT_WITHIN_SECONDS = 10 * 60
"""A call that is not out after this long is dropped."""
COUNTED_SECONDS = 60 * 60 + SENT_WITHIN_SECONDS
"""A call counts until an hour after the last moment at which it could have gone out."""
MODULUS = 2**32 - 5


def checksum(user_id: int) -> int:
    return user_id % MODULUS


def may_be_called(user_id: str, match_id: str, now: str) -> str:
    """Return the SQL condition that a user may be called to a lobby. Each argument is an SQL expression."""
    return f"""(SELECT count(*) < {MOST_CALLS} AND NOT total(lobby_calls.match_id = {match_id})
        FROM lobby_calls WHERE member = {user_id} % {MODULUS} AND at > {now} - {COUNTED_SECONDS})"""


class Call(NamedTuple):
    """A call asks members to come to one lobby, at a Unix time."""

    guild_id: int
    match_id: int
    at: int


class Invitation(NamedTuple):
    """An invitation is a message that Invite has made, and that has not been deleted yet."""

    id: int
    guild_id: int
    channel_id: int
    match_id: int

    @property
    def key(self) -> str:
        """Return its key in the outbox."""
        return f"table {self.match_id} invitation {self.id}"


async def _within_limit(writer: Connection, call: Call, user_ids: Sequence[int]) -> list[int]:
    sql = f"SELECT value FROM json_each(?1) WHERE {may_be_called('value', '?2', '?3')} ORDER BY key"
    values = str(list(dict.fromkeys(user_ids))), call.match_id, call.at
    return [user_id for (user_id,) in await writer.execute_fetchall(sql, values)]


async def record(
    writer: Connection,
    call: Call,
    user_ids: Sequence[int],
    inviter: int | None = None,
    invitation_id: int | None = None,
) -> None:
    """Count a call against each of these users."""
    rows = [(checksum(user_id), *call, inviter, invitation_id) for user_id in user_ids]
    await writer.executemany("INSERT INTO lobby_calls VALUES (?, ?, ?, ?, ?, ?)", rows)


_INVITED_LATELY = f"SELECT count(*) FROM lobby_calls WHERE inviter = ? AND at > ? - {COUNTED_SECONDS}"


class LobbyCalls:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, call: Call, user_ids: Sequence[int]) -> list[int]:
        """Return those of the users who may be called, and count the call against them."""
        async with self._database.transaction() as writer:
            called = await _within_limit(writer, call, user_ids)
            await record(writer, call, called)
        return called

    async def invitations_left(self, inviter_id: int, now: int) -> int:
        ((invited,),) = await self._database.read(_INVITED_LATELY, checksum(inviter_id), now)
        return max(MOST_INVITED - int(invited), 0)

    async def invite(
        self, call: Call, channel_id: int, inviter_id: int, user_ids: Sequence[int]
    ) -> tuple[Invitation, list[int]] | None:
        """Store an invitation and return it with those whom it may name, or return None if that is nobody."""
        inviter = checksum(inviter_id)
        async with self._database.transaction() as writer:
            ((invited,),) = await writer.execute_fetchall(_INVITED_LATELY, (inviter, call.at))
            called = (await _within_limit(writer, call, user_ids))[: max(MOST_INVITED - invited, 0)]
            if not called:
                return None
            (row,) = await writer.execute_fetchall(
                "INSERT INTO invitations VALUES (NULL, ?, ?, ?) RETURNING *",
                (call.guild_id, channel_id, call.match_id),
            )
            invitation = Invitation(*row)
            await record(writer, call, called, inviter, invitation.id)
        return invitation, called

    async def invitations(self, match_id: int | None = None) -> list[Invitation]:
        """Return a table's invitations or, with no id, every table's."""
        sql = "SELECT * FROM invitations WHERE ?1 IS NULL OR match_id = ?1"
        return [Invitation(*row) for row in await self._database.read(sql, match_id)]

    async def awaits_anyone(self, invitation: Invitation, seated: Sequence[int]) -> bool:
        """Return whether an invitation that still counts names anyone but these users."""
        sql = """SELECT 1 FROM lobby_calls WHERE inviter IS NOT NULL AND invitation_id = ?
                 AND member NOT IN (SELECT value FROM json_each(?))"""
        return bool(await self._database.read(sql, invitation.id, str(list(map(checksum, seated)))))

    async def remove(self, invitation: Invitation) -> None:
        await self._database.write("DELETE FROM invitations WHERE id = ?", invitation.id)

    async def prune(self, now: float) -> None:
        """Delete the calls that count no more."""
        stale = f"FROM lobby_calls WHERE at <= ? - {COUNTED_SECONDS}"
        if await self._database.read(f"SELECT 1 {stale} LIMIT 1", now):
            await self._database.write(f"DELETE {stale}", now)
