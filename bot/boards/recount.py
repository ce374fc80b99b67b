"""This module recalculates a server's boards after a match is voided, while its tables play on.

It works in slices of a few milliseconds, so it blocks neither the event loop nor other writes. Each write
sets a value and never adds to one, so an interrupted recount can simply start again.
"""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress

from bot.boards.scores import PLACINGS, VOIDED, ScoreTally, replace_tally, rounds_in
from bot.db.database import Connection, Database

_MATCHES_AT_ONCE, _ROUNDS_AT_ONCE, _PEOPLE_AT_ONCE = 200, 10, 10


class _Outdated(Exception):
    """This is raised when a later moderation act or a purge has made the running recount out of date."""


class Recounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self) -> dict[int, int]:
        """Return the servers whose boards need a recount, each with its latest request's serial number."""
        sql = "SELECT guild_id, serial FROM recounts"
        return {row[0]: row[1] for row in await self._database.read(sql)}

    async def run(self, guild_id: int, serial: int) -> None:
        """Recount a server's boards, giving up if a newer recount is requested. Run only one at a time."""
        with suppress(_Outdated):
            await _Recount(self._database, guild_id, serial).run()


class _Recount:
    def __init__(self, database: Database, guild_id: int, serial: int) -> None:
        self._database, self._guild_id, self._serial = database, guild_id, serial
        self._tally = ScoreTally()
        self._last_match = self._last_round = 0
        self._unfinished: list[int] = []
        """These matches, all up to `_last_match`, may still have rounds or a win to count."""
        self._unwritten: set[int] = set()
        """These people's stored rows may differ from the tally, and have yet to be written."""

    async def run(self) -> None:
        everyone = await self._database.read("SELECT id FROM people WHERE guild_id = ?", self._guild_id)
        self._unwritten = {person for (person,) in everyone}
        await self._catch_up()
        # A round that ends meanwhile is added to rows that may be wrong, so its players are written again.
        while self._unwritten:
            people, self._unwritten = sorted(self._unwritten), set()
            for some in _slices(people, _PEOPLE_AT_ONCE):
                async with self._transaction() as writer:
                    await replace_tally(writer, self._guild_id, self._tally, some)
            await self._catch_up()
        async with self._transaction() as writer:
            await self._drop_unplayed_boards(writer)
            await writer.execute("DELETE FROM recounts WHERE guild_id = ?", (self._guild_id,))

    async def _catch_up(self) -> None:
        """Count the rounds and the wins that the tally lacks."""
        # Rounds are rated in the order of their ids, so one that ends during the listing waits its turn.
        ((newest,),) = await self._database.read("SELECT coalesce(max(id), 0) FROM rounds")
        counted: list[int] = []
        voided: list[int] = []
        unfinished = []
        async for match_id, is_open, is_voided, season, winner, rounds in self._matches():
            ids = [int(round_id) for round_id in rounds.split(",")] if rounds else []
            (voided if is_voided else counted).extend(i for i in ids if self._last_round < i <= newest)
            if is_open or max(ids, default=0) > newest:
                unfinished.append(match_id)
            elif season is not None and not is_voided:
                self._tally.count_win(season, winner)
                self._unwritten.add(winner)
        self._unfinished, self._last_round = unfinished, max(counted, default=self._last_round)
        for some in _slices(voided, _ROUNDS_AT_ONCE):
            await self._unrate(some)
        for some in _slices(sorted(counted), _ROUNDS_AT_ONCE):
            await self._count(some)

    async def _matches(self) -> AsyncIterator[tuple[int, bool, bool, int | None, int, str | None]]:
        select = f"""SELECT id, status = 'open', {VOIDED}, won_in_season, winner_id,
                            (SELECT group_concat(id) FROM rounds WHERE match_id = matches.id) FROM matches"""
        known = f"{select} WHERE id IN (SELECT value FROM json_each(?))"
        later = f"{select} WHERE guild_id = ? AND id > ? ORDER BY id LIMIT {_MATCHES_AT_ONCE}"
        for row in await self._database.read(known, str(self._unfinished)):
            yield tuple(row)
        while rows := await self._database.read(later, self._guild_id, self._last_match):
            self._last_match = rows[-1][0]
            for row in rows:
                yield tuple(row)

    async def _unrate(self, rounds: Sequence[int]) -> None:
        async with self._transaction() as writer:
            await writer.execute(
                """DELETE FROM rating_history WHERE (person_id, round_id) IN
                   (SELECT person_id, round_id FROM placings
                    WHERE round_id IN (SELECT value FROM json_each(?)))""",
                (str(rounds),),
            )

    async def _count(self, rounds: Sequence[int]) -> None:
        sql = PLACINGS.format("rounds.id IN (SELECT value FROM json_each(?))")
        for round_ in rounds_in(await self._database.read(sql, str(rounds))):
            self._tally.count_round(*round_)
            self._unwritten.update(placing.person_id for placing in round_[3] if placing.person_id)
            await self._database.yield_to_writers()
        history, self._tally.history = self._tally.history, []
        async with self._transaction() as writer:
            # A row that is right is left alone, so the rounds before the void cost the disk nothing.
            await writer.executemany(
                """INSERT INTO rating_history SELECT id, ?2, ?3, ?4 FROM people
                   WHERE id = ?1 AND user_id IS NOT NULL
                   ON CONFLICT DO UPDATE SET rating = ?3, change = ?4 WHERE (rating, change) != (?3, ?4)""",
                history,
            )

    async def _drop_unplayed_boards(self, writer: Connection) -> None:
        empty = await writer.execute_fetchall(
            """SELECT id, season, name FROM boards WHERE guild_id = ?
               AND NOT EXISTS (SELECT 1 FROM scores WHERE board_id = boards.id)
               AND id NOT IN (SELECT board_id FROM hidden_scores)""",
            (self._guild_id,),
        )
        unplayed = [(board,) for board, season, name in empty if (season, name) not in self._tally.boards]
        await writer.executemany("DELETE FROM boards WHERE id = ?", unplayed)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Connection]:
        async with self._database.transaction() as writer:
            sql = "SELECT 1 FROM recounts WHERE guild_id = ? AND serial = ?"
            if not await writer.execute_fetchall(sql, (self._guild_id, self._serial)):
                raise _Outdated
            yield writer


def _slices(ids: Sequence[int], size: int) -> Iterator[Sequence[int]]:
    return (ids[start : start + size] for start in range(0, len(ids), size))
