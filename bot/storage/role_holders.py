"""Who holds each role that is a prize, and which changes Discord has yet to be asked for."""

from bot.model.prizes import Award, Prize, RoleChange
from bot.storage.database import Connection, Database, Row

_SELECT = """SELECT held.guild_id, prize, role_id, person_id, user_id, state = 'to give'
             FROM role_holders AS held JOIN people ON people.id = person_id WHERE user_id IS NOT NULL"""
_ONE = "guild_id = ? AND prize = ? AND role_id = ? AND person_id = ?"


class RoleHolders:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def award(self, award: Award) -> None:
        async with self._database.transaction() as writer:
            await record_award(writer, award)

    async def owed(self, guild_id: int) -> list[RoleChange]:
        """Roles to give come first, so that the same role is never taken from someone who is due it."""
        sql = f"{_SELECT} AND held.guild_id = ? AND state != 'held' ORDER BY state"
        return [_change(row) for row in await self._database.read(sql, guild_id)]

    async def servers_owed(self) -> list[int]:
        sql = "SELECT DISTINCT guild_id FROM role_holders WHERE state != 'held'"
        return [guild_id for (guild_id,) in await self._database.read(sql)]

    async def is_due(self, change: RoleChange) -> bool:
        """Whether that person should have that role, which may be the prize for two things."""
        sql = "SELECT 1 FROM role_holders WHERE person_id = ? AND role_id = ? AND state != 'to take'"
        return bool(await self._database.read(sql, change.person_id, change.role_id))

    async def made(self, change: RoleChange) -> None:
        if change.give:
            sql = f"UPDATE role_holders SET state = 'held' WHERE {_ONE} AND state = 'to give'"
        else:
            sql = f"DELETE FROM role_holders WHERE {_ONE} AND state = 'to take'"
        await self._database.write(sql, *change[:4])

    async def of_user(self, user_id: int) -> list[RoleChange]:
        """What it would take to leave a user with no prize, in any server."""
        rows = await self._database.read(f"{_SELECT} AND user_id = ?", user_id)
        return [_change(row)._replace(give=False) for row in rows]


async def record_award(writer: Connection, award: Award) -> None:
    """Without a role or a winner, the last champion reigns on."""
    guild_id, prize, role_id, person_ids, won_at = award
    newer = "SELECT 1 FROM role_holders WHERE guild_id = ? AND prize = ? AND won_at > ?"
    if not (role_id and person_ids) or await writer.execute_fetchall(newer, (guild_id, prize, won_at)):
        return
    values = (guild_id, prize, role_id, str(list(person_ids)), won_at)
    await writer.execute(
        """UPDATE role_holders SET state = 'to take' WHERE guild_id = ?1 AND prize = ?2
           AND NOT (role_id = ?3 AND person_id IN (SELECT value FROM json_each(?4)))""",
        values[:4],
    )
    await writer.execute(
        """INSERT INTO role_holders SELECT ?1, ?2, ?3, id, ?5, 'to give' FROM people
           WHERE id IN (SELECT value FROM json_each(?4)) AND user_id IS NOT NULL
           ON CONFLICT DO UPDATE SET won_at = ?5, state = 'to give' WHERE won_at < ?5 OR state = 'to take'""",
        values,
    )


def _change(row: Row) -> RoleChange:
    guild_id, prize, role_id, person_id, user_id, give = row
    return RoleChange(guild_id, Prize(prize), role_id, person_id, user_id, bool(give))
