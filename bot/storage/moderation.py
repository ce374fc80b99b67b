"""The moderators' log, and the bars, hidings and voids in it that are in force."""

from collections.abc import Callable

from bot.model.moderation import Act, Kind, LoggedAct, State
from bot.storage.database import Connection, Database, Row
from bot.storage.scores import set_hidden

_SELECT = """SELECT acts.*, coalesce(moderator.name, ''), coalesce(person.name, '') FROM acts
             LEFT JOIN people AS moderator ON moderator.id = moderator_id
             LEFT JOIN people AS person ON person.id = person_id"""


def _logged(row: Row) -> LoggedAct:
    act = Act(*row[1:-2])
    return LoggedAct(row[0], act._replace(kind=Kind(act.kind), state=State(act.state)), row[-2], row[-1])


class Moderation:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def record(self, act: Act, user_id: int | None = None) -> int | None:
        """Log an act and put it in force. A bar needs the `user_id`. Gives its id, or None for a repeat."""
        async with self._database.transaction() as writer:
            if act.kind is not Kind.REMOVE and await _is_in_force(writer, act, user_id):
                return None
            act_id = await _insert(writer, act)
            if act.kind is Kind.BAR:
                await writer.execute("INSERT INTO bars VALUES (?, ?, ?)", (user_id, act.guild_id, act_id))
            await _update_boards(writer, act_id, act, in_force=True)
        return act_id

    async def give_reason(self, act_id: int, moderator_id: int, reason: str) -> bool:
        """False unless the act is that moderator's, and has no reason yet."""
        sql = """UPDATE acts SET reason = ? WHERE id = ? AND moderator_id = ? AND reason = ''
                 AND (SELECT user_id FROM people WHERE id = person_id) IS NOT NULL RETURNING id"""
        return bool(await self._database.write(sql, reason, act_id, moderator_id))

    async def undo(self, act_id: int, undo: Act) -> bool:
        """False if the act has ended already."""
        async with self._database.transaction() as writer:
            if not await _end(writer, act_id, State.UNDONE):
                return False
            await _update_boards(writer, await _insert(writer, undo), undo, in_force=False)
            await _erase_reasons(writer, undo.person_id)
        return True

    async def end_due(self, now: float, serves: Callable[[int], bool]) -> float | None:
        """End the bars and hidings whose time has run out. Gives the time at which the next one does."""
        for logged in await self._read("state = 'in force' AND until IS NOT NULL ORDER BY until"):
            act = logged.act
            if act.until and serves(act.guild_id):
                if act.until > now:
                    return act.until
                async with self._database.transaction() as writer:
                    if await _end(writer, logged.id, State.OVER):
                        await _update_boards(writer, logged.id, act, in_force=False)
                        await _erase_reasons(writer, act.person_id)
        return None

    async def act(self, guild_id: int, act_id: int) -> LoggedAct | None:
        return await self._one("acts.guild_id = ? AND acts.id = ?", guild_id, act_id)

    async def log(self, guild_id: int, limit: int, skip: int) -> list[LoggedAct]:
        """The newest first."""
        return await self._read(
            "acts.guild_id = ? ORDER BY acts.id DESC LIMIT ? OFFSET ?", guild_id, limit, skip
        )

    async def bar(self, guild_id: int, user_id: int) -> LoggedAct | None:
        return await self._one(
            "acts.id = (SELECT act_id FROM bars WHERE user_id = ? AND guild_id = ?)", user_id, guild_id
        )

    async def bars(self) -> dict[tuple[int, int], int]:
        """The moderator behind each bar, or 0 for one forgotten, by server and user."""
        sql = "SELECT bars.guild_id, user_id, moderator_id FROM bars JOIN acts ON id = act_id"
        return {(row[0], row[1]): row[2] or 0 for row in await self._database.read(sql)}

    async def hiding(self, person_id: int) -> LoggedAct | None:
        return await self._one("person_id = ? AND kind = 'hide' AND state = 'in force'", person_id)

    async def _one(self, where: str, *values: object) -> LoggedAct | None:
        return next(iter(await self._read(where, *values)), None)

    async def _read(self, where: str, *values: object) -> list[LoggedAct]:
        return [_logged(row) for row in await self._database.read(f"{_SELECT} WHERE {where}", *values)]


async def _is_in_force(writer: Connection, act: Act, user_id: int | None) -> bool:
    return bool(
        await writer.execute_fetchall(
            """SELECT 1 FROM acts LEFT JOIN bars ON act_id = id
               WHERE acts.guild_id = ? AND kind = ? AND state = 'in force'
               AND (person_id = ? OR match_id = ? OR user_id = ?)""",
            (act.guild_id, act.kind, act.person_id, act.match_id, user_id),
        )
    )


async def _insert(writer: Connection, act: Act) -> int:
    sql = f"INSERT INTO acts VALUES (NULL{', ?' * len(act)}) RETURNING id"
    ((act_id,),) = await writer.execute_fetchall(sql, act)
    return int(act_id)


async def _end(writer: Connection, act_id: int, state: State) -> bool:
    await writer.execute("DELETE FROM bars WHERE act_id = ?", (act_id,))
    sql = "UPDATE acts SET state = ? WHERE id = ? AND state = 'in force' RETURNING id"
    return bool(await writer.execute_fetchall(sql, (state, act_id)))


async def _update_boards(writer: Connection, act_id: int, act: Act, *, in_force: bool) -> None:
    if act.kind is Kind.HIDE and act.person_id:
        await set_hidden(writer, act.person_id, in_force)
    elif act.kind is Kind.VOID:
        await writer.execute("REPLACE INTO recounts VALUES (?, ?)", (act.guild_id, act_id))


async def _erase_reasons(writer: Connection, person_id: int | None) -> None:
    """What was written about someone forgotten is kept only as long as their bar."""
    await writer.execute(
        """UPDATE acts SET reason = '' WHERE id NOT IN (SELECT act_id FROM bars)
           AND person_id = (SELECT id FROM people WHERE id = ? AND user_id IS NULL)""",
        (person_id,),
    )
