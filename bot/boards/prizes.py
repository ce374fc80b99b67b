"""This module stores who holds each prize role, and which role changes have yet to be sent to Discord.

The holders are always worked out from the stored results, so a role moves whenever a result changes.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.boards.scores import VOIDED
from bot.boards.seasons import reigning_champions
from bot.db.database import Database, Row


class Prize(StrEnum):
    TOURNAMENT = "tournament"
    SEASON = "season"
    PRESIDENT = "president"
    SCUMBAG = "scumbag"


class RoleChange(NamedTuple):
    """This is a prize role that the bot still has to give to a member, or take from them."""

    guild_id: int
    role_id: int
    user_id: int
    give: bool


class RoleProblem(Enum):
    GONE = auto()
    EVERYONE = auto()
    MANAGED = auto()
    ABOVE_BOT = auto()
    NO_PERMISSION = auto()
    MEMBER_LEFT = auto()
    REFUSED = auto()
    NO_ANSWER = auto()


_REIGNING = """SELECT person_id, ended_at FROM entrants JOIN tournaments ON id = tournament_id
               WHERE guild_id = ? AND trophy = 0 ORDER BY ended_at DESC, id DESC LIMIT 1"""
_LAST_MATCH = f"""SELECT winner_id, loser_id, reign_from FROM matches
    WHERE guild_id = ? AND reign_from IS NOT NULL AND NOT private AND NOT {VOIDED}
    ORDER BY reign_from DESC, id DESC LIMIT 1"""
_NOT_HIDDEN = "NOT IN (SELECT person_id FROM sanctioned WHERE kind = 'hide' AND person_id IS NOT NULL)"
_PRESIDENT = f"""SELECT people.id, reign_from FROM ({_LAST_MATCH}) JOIN people ON people.id = winner_id
    WHERE people.id {_NOT_HIDDEN}"""
_SCUMBAG = f"""SELECT people.id, reign_from FROM ({_LAST_MATCH}) JOIN people ON people.id = loser_id
    LEFT JOIN preferences USING (user_id) WHERE people.id {_NOT_HIDDEN} AND ifnull(teasing, 1)"""
_HOLDERS = """SELECT held.guild_id, role_id, user_id, state
              FROM role_holders AS held JOIN people ON people.id = person_id WHERE user_id IS NOT NULL
              UNION ALL SELECT guild_id, role_id, user_id, 'to take' FROM roles_to_take"""
_BARRED = "(SELECT person_id FROM sanctioned WHERE kind = 'bar')"
_THEIRS = "guild_id = ?1 AND role_id = ?2 AND person_id IN (SELECT id FROM people WHERE user_id = ?3)"


class RoleHolders:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def follow_results(self, guild_id: int, role_ids: Mapping[Prize, int], now: float) -> None:
        """Record that each prize role should go to the current champions, and to nobody else.

        The current champions are those of the latest tournament or season that has any. The President and the
        Scumbag are those of the latest match that decides a reign. If one of them may not hold the role, it
        stays vacant, so that nobody can push it back onto the holder from an earlier match.
        """
        async with self._database.transaction() as writer:
            await writer.execute("DELETE FROM roles_to_take WHERE until <= ?", (now,))
            reigning: dict[Prize, Sequence[Row]] = {
                Prize.TOURNAMENT: list(await writer.execute_fetchall(_REIGNING, (guild_id,))),
                Prize.SEASON: await reigning_champions(writer, guild_id) if role_ids[Prize.SEASON] else [],
                Prize.PRESIDENT: list(await writer.execute_fetchall(_PRESIDENT, (guild_id,))),
                Prize.SCUMBAG: list(await writer.execute_fetchall(_SCUMBAG, (guild_id,))),
            }
            for prize, role_id in role_ids.items():
                await writer.execute(
                    f"""UPDATE role_holders SET state = 'to take' WHERE guild_id = ? AND prize = ? AND NOT
                        (role_id = ? AND person_id IN (SELECT value FROM json_each(?))
                         AND person_id NOT IN {_BARRED})""",
                    (guild_id, prize, role_id, str([row[0] for row in reigning[prize]])),
                )
                await writer.executemany(
                    f"""INSERT INTO role_holders SELECT ?1, ?2, ?3, id, ?5, 'to give' FROM people
                       WHERE id = ?4 AND user_id IS NOT NULL AND id NOT IN {_BARRED}
                       ON CONFLICT DO UPDATE SET won_at = ?5, state = 'to give'
                       WHERE won_at < ?5 OR state = 'to take'""",
                    [(guild_id, prize, role_id, *row) for row in reigning[prize] if role_id],
                )

    async def owed(self, guild_id: int) -> list[tuple[RoleChange, bool]]:
        """Return each pending role change, and whether it needs a request to Discord.

        One role may be the prize for two things, and is not taken from someone who still holds the other.
        """
        rows = await self._database.read(
            f"""SELECT guild_id, role_id, user_id, max(state = 'to give'), min(state = 'to take')
                FROM ({_HOLDERS}) WHERE guild_id = ? GROUP BY role_id, user_id HAVING max(state != 'held')""",
            guild_id,
        )
        return [(RoleChange(row[0], row[1], row[2], bool(row[3])), bool(row[3] or row[4])) for row in rows]

    async def servers(self) -> list[int]:
        """Return the servers in which someone holds a prize role, or has one that is to be taken back."""
        sql = "SELECT guild_id FROM role_holders UNION SELECT guild_id FROM roles_to_take"
        return [guild_id for (guild_id,) in await self._database.read(sql)]

    async def to_take_from(self, user_id: int) -> set[int]:
        """Return the servers in which a forgotten user still has a prize role."""
        rows = await self._database.read("SELECT guild_id FROM roles_to_take WHERE user_id = ?", user_id)
        return {guild_id for (guild_id,) in rows}

    async def scumbag_in(self, user_id: int) -> set[int]:
        """Return the servers in which a user has lost a match that decides a reign."""
        rows = await self._database.read(
            """SELECT DISTINCT matches.guild_id FROM people JOIN matches ON loser_id = people.id
               WHERE user_id = ? AND reign_from IS NOT NULL""",
            user_id,
        )
        return {guild_id for (guild_id,) in rows}

    async def made(self, change: RoleChange) -> None:
        async with self._database.transaction() as writer:
            ids = change[:3]
            if change.give:
                await writer.execute(
                    f"UPDATE role_holders SET state = 'held' WHERE {_THEIRS} AND state = 'to give'", ids
                )
            else:
                await writer.execute(f"DELETE FROM role_holders WHERE {_THEIRS} AND state = 'to take'", ids)
                await writer.execute(
                    "DELETE FROM roles_to_take WHERE guild_id = ? AND role_id = ? AND user_id = ?", ids
                )
