"""This module stores the moderation log, and puts its acts into force."""

from collections.abc import Callable

from bot.boards.scores import BARRED_AT, ask_for_recount, set_hidden
from bot.db.database import Connection, Database, Row
from bot.moderation.acts import Act, Kind, LoggedAct, Rulings, State

_SELECT = """SELECT acts.*, coalesce(moderator.name, ''), coalesce(person.name, '') FROM acts
             LEFT JOIN people AS moderator ON moderator.id = moderator_id
             LEFT JOIN people AS person ON person.id = person_id"""


_NOT_REPEATED = (Kind.BAR, Kind.HIDE, Kind.VOID, Kind.DISQUALIFY)


def _logged(row: Row) -> LoggedAct:
    act = Act(*row[1:-2])
    return LoggedAct(row[0], act._replace(kind=Kind(act.kind), state=State(act.state)), row[-2], row[-1])


class Moderation:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def record(self, act: Act, user_id: int | None = None) -> int | None:
        """Log an act, put it in force and return its id. Return None if it is in force already.

        An act against a person needs their `user_id`, which is kept for as long as the act keeps them out.
        """
        async with self._database.transaction() as writer:
            if act.kind in _NOT_REPEATED and await _is_in_force(writer, act, user_id):
                return None
            act_id = await _insert(writer, act)
            if user_id and not await _is_about_the_past(writer, act):
                await writer.execute("INSERT INTO sanctions VALUES (?, ?)", (act_id, user_id))
            await _take_effect(writer, act_id, act, in_force=True)
        return act_id

    async def give_reason(self, act_id: int, moderator_id: int, reason: str) -> bool:
        """Add a reason to an act. Return False unless the act is that moderator's and has no reason yet."""
        sql = """UPDATE acts SET reason = ? WHERE id = ? AND moderator_id = ? AND reason = ''
                 AND NOT EXISTS (SELECT 1 FROM people WHERE id = person_id AND user_id IS NULL)
                 RETURNING id"""
        return bool(await self._database.write(sql, reason, act_id, moderator_id))

    async def undo(self, act_id: int, undo: Act) -> int | None:
        """Undo an act, and return the id of the entry that logs that, or None if it has already ended."""
        async with self._database.transaction() as writer:
            return await _insert(writer, undo) if await _end(writer, act_id, State.UNDONE) else None

    async def end_due(self, now: float, serves: Callable[[int], bool]) -> tuple[set[int], float | None]:
        """End the bars and hidings that have expired. Return their servers, and the next expiry."""
        servers: set[int] = set()
        for logged in await self._read("state = 'in force' AND until IS NOT NULL ORDER BY until"):
            act = logged.act
            if act.until and serves(act.guild_id):
                if act.until > now:
                    return servers, act.until
                async with self._database.transaction() as writer:
                    await _end(writer, logged.id, State.OVER)
                servers.add(act.guild_id)
        return servers, None

    async def act(self, guild_id: int, act_id: int) -> LoggedAct | None:
        return await self._one("acts.guild_id = ? AND acts.id = ?", guild_id, act_id)

    async def log(self, guild_id: int, limit: int, skip: int) -> list[LoggedAct]:
        """Return a page of a server's moderation log, newest first."""
        return await self._read(
            "acts.guild_id = ? ORDER BY acts.id DESC LIMIT ? OFFSET ?", guild_id, limit, skip
        )

    async def about(self, guild_id: int, match_id: int, tournament_id: int) -> list[LoggedAct]:
        """Return the acts about a match or a tournament, which its players may read, newest first."""
        where = "acts.guild_id = ? AND (match_id = ? OR tournament_id = ?) ORDER BY acts.id DESC"
        return await self._read(where, guild_id, match_id, tournament_id)

    async def sanction(self, kind: Kind, guild_id: int, user_id: int, scope: int = 0) -> LoggedAct | None:
        """Return the act of this kind that is in force against a user, even a forgotten one.

        `scope` is the match of a removal, or the tournament of a disqualification.
        """
        return await self._one(
            """acts.id IN (SELECT act_id FROM sanctions WHERE user_id = ?) AND kind = ? AND acts.guild_id = ?
               AND coalesce(match_id, tournament_id, 0) = ?""",
            *(user_id, kind, guild_id, scope),
        )

    async def bar(self, guild_id: int, user_id: int) -> LoggedAct | None:
        return await self.sanction(Kind.BAR, guild_id, user_id)

    async def bars(self) -> dict[tuple[int, int], int]:
        """Map the server and user of each bar in force to its moderator's id, or 0 if they were forgotten."""
        sql = """SELECT guild_id, user_id, moderator_id FROM sanctions JOIN acts ON id = act_id
                 WHERE kind = 'bar'"""
        return {(row[0], row[1]): row[2] or 0 for row in await self._database.read(sql)}

    async def hiding(self, person_id: int) -> LoggedAct | None:
        where = "acts.id IN (SELECT act_id FROM sanctioned WHERE person_id = ? AND kind = 'hide')"
        return await self._one(where, person_id)

    async def disqualification(self, tournament_id: int, person_id: int) -> LoggedAct | None:
        where = "tournament_id = ? AND person_id = ? AND kind = 'disqualify' AND state = 'in force'"
        return await self._one(where, tournament_id, person_id)

    async def rulings(self, tournament_id: int, at: float) -> Rulings:
        """Sum up the log's rulings on a tournament.

        `at` is its end, or else now, and a bar counts if it held then.
        """
        acts = [logged.act for logged in await self._read("tournament_id = ?", tournament_id)]
        bars = await self._database.read(
            f"""SELECT person_id, iif(played, moderator_id, NULL) FROM entrants JOIN acts USING (person_id)
                WHERE entrants.tournament_id = ?1 AND {BARRED_AT.format("?2")}""",
            *(tournament_id, at),
        )
        void = await self._database.read(
            """SELECT stage, number, replays FROM fixtures JOIN acts USING (match_id)
               WHERE fixtures.tournament_id = ? AND kind = 'void' AND state = 'in force'""",
            tournament_id,
        )
        out = (act.person_id for act in acts if (act.kind, act.state) == (Kind.DISQUALIFY, State.IN_FORCE))
        # Undoing an act only restores what was played, so whoever undoes it can still win.
        users = [act.moderator_id for act in acts if act.state is not State.UNDO] + [row[1] for row in bars]
        return Rulings(
            len(acts),
            frozenset(filter(None, out)),
            frozenset(row[0] for row in bars),
            frozenset(filter(None, users)),
            frozenset((row[0], row[1], row[2]) for row in void),
        )

    async def _one(self, where: str, *values: object) -> LoggedAct | None:
        return next(iter(await self._read(where, *values)), None)

    async def _read(self, where: str, *values: object) -> list[LoggedAct]:
        return [_logged(row) for row in await self._database.read(f"{_SELECT} WHERE {where}", *values)]


async def _is_in_force(writer: Connection, act: Act, user_id: int | None) -> bool:
    return bool(
        await writer.execute_fetchall(
            """SELECT 1 FROM acts LEFT JOIN sanctions ON act_id = id
               WHERE guild_id = ? AND kind = ? AND state = 'in force' AND tournament_id IS ?
               AND (person_id = ? OR match_id = ? OR user_id = ?)""",
            (act.guild_id, act.kind, act.tournament_id, act.person_id, act.match_id, user_id),
        )
    )


async def _is_about_the_past(writer: Connection, act: Act) -> bool:
    sql = "SELECT 1 FROM tournaments WHERE id = ? AND ended_at IS NOT NULL"
    return bool(await writer.execute_fetchall(sql, (act.tournament_id,)))


async def _insert(writer: Connection, act: Act) -> int:
    """Add an act to the log and return its id. Its reason is dropped if it is about a forgotten person."""
    forgotten = "SELECT 1 FROM people WHERE id = ? AND user_id IS NULL"
    if await writer.execute_fetchall(forgotten, (act.person_id,)):
        act = act._replace(reason="")
    sql = f"INSERT INTO acts VALUES (NULL{', ?' * len(act)}) RETURNING id"
    ((act_id,),) = await writer.execute_fetchall(sql, act)
    return int(act_id)


async def _end(writer: Connection, act_id: int, state: State) -> bool:
    """End an act that is in force, or return False if it has ended already."""
    found = await writer.execute_fetchall(f"{_SELECT} WHERE acts.id = ? AND state = 'in force'", (act_id,))
    for logged in map(_logged, found):
        await _take_effect(writer, act_id, logged.act, in_force=False)
        await writer.execute("DELETE FROM sanctions WHERE act_id = ?", (act_id,))
        # What was written about someone forgotten is kept only for as long as it holds against them.
        await writer.execute(
            """UPDATE acts SET state = ?,
               reason = iif(person_id IN (SELECT id FROM people WHERE user_id IS NULL), '', reason)
               WHERE id = ?""",
            (state, act_id),
        )
    return bool(found)


async def _take_effect(writer: Connection, act_id: int, act: Act, *, in_force: bool) -> None:
    """Change the boards as an act begins or ends, and mark the tournaments that have to follow it."""
    if act.kind is Kind.HIDE:
        sql = "SELECT person_id FROM sanctioned WHERE act_id = ?"
        for (person_id,) in await writer.execute_fetchall(sql, (act_id,)):
            await set_hidden(writer, person_id, in_force)
    elif act.kind is Kind.VOID:
        await ask_for_recount(writer, act.guild_id)
    await writer.execute(
        """UPDATE tournaments SET announced = 0 WHERE id = ? OR ended_at >= ? AND id IN
           (SELECT tournament_id FROM entrants WHERE person_id = ?)""",
        (act.tournament_id, act.at, act.person_id if act.kind is Kind.BAR else None),
    )
