"""This module stores tournaments, their entrants' places and each person's trophies."""

from collections.abc import Collection
from typing import NamedTuple

from bot.boards.scores import ask_for_recount
from bot.db.database import Connection, Database
from bot.tables.store import FixtureKey

_SELECT = "SELECT id, guild_id, version, CAST(state AS BLOB) FROM tournaments"


class SavedTournament(NamedTuple):
    id: int
    guild_id: int
    version: int
    state: bytes


class Entry(NamedTuple):
    """An entry is one entrant's stored result. Its fields are the columns of the `entrants` table."""

    person_id: int
    status: str
    place: int | None = None
    points: int | None = None
    trophy: int | None = None


class TournamentSave(NamedTuple):
    id: int
    guild_id: int
    organiser_id: int
    name: str
    format: str
    progress: str
    ended_at: int | None
    version: int
    state: str
    entries: tuple[Entry, ...] | None
    """These are the entrants' rows, or None if they have not changed."""
    struck_out: tuple[int, ...] = ()
    """These are the ids of the matches that this change annuls, because their tables are dealt again."""


class Trophies(NamedTuple):
    """This counts one person's podium places, and the finished tournaments in which they played."""

    first: int
    second: int
    third: int
    played: int


class PastTournament(NamedTuple):
    id: int
    name: str
    format: str
    ended_at: int
    entrants: int
    champion: str | None
    """This is the champion's name. It is empty if they have been forgotten, and None if nobody won."""


class Tournaments:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, save: TournamentSave) -> int:
        async with self._database.transaction() as writer:
            return await _create(writer, save)

    async def save(self, save: TournamentSave, following: TournamentSave | None = None) -> int | None:
        """Store a change to a tournament, and any successor for next week, whose id is then returned."""
        async with self._database.transaction() as writer:
            found = await writer.execute_fetchall(
                """UPDATE tournaments SET (name, format, progress, ended_at, version, state)
                   = (?, ?, ?, ?, ?, ?) WHERE id = ? RETURNING id""",
                (*save[3:9], save.id),
            )
            if not found:
                return None  # The tournament's server has been purged.
            if save.entries is not None:
                await writer.execute("DELETE FROM entrants WHERE tournament_id = ?", (save.id,))
                rows = [(save.id, *entry) for entry in save.entries]
                await writer.executemany("INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?)", rows)
            for match_id in save.struck_out:
                await writer.execute("UPDATE matches SET struck_out = 1 WHERE id = ?", (match_id,))
                await ask_for_recount(writer, save.guild_id)
            return await _create(writer, following) if following else None

    async def mark_announced(self, tournament_id: int) -> None:
        sql = "UPDATE tournaments SET announced = 1 WHERE id = ? AND ended_at IS NOT NULL"
        await self._database.write(sql, tournament_id)

    async def unannounced(self) -> list[SavedTournament]:
        """Return the tournaments that are open, and those whose end has not been announced."""
        return [SavedTournament(*row) for row in await self._database.read(f"{_SELECT} WHERE NOT announced")]

    async def unannounced_in(self, guild_id: int) -> list[int]:
        sql = "SELECT id FROM tournaments WHERE NOT announced AND guild_id = ?"
        return [tournament_id for (tournament_id,) in await self._database.read(sql, guild_id)]

    async def find(self, guild_id: int, tournament_id: int) -> SavedTournament | None:
        rows = await self._database.read(f"{_SELECT} WHERE id = ? AND guild_id = ?", tournament_id, guild_id)
        return SavedTournament(*rows[0]) if rows else None

    async def tables(self, tournament_id: int) -> dict[FixtureKey, int]:
        rows = await self._database.read("SELECT * FROM fixtures WHERE tournament_id = ?", tournament_id)
        return {FixtureKey(*row[:-1]): row[-1] for row in rows}

    async def trophies(self, person_id: int) -> Trophies:
        (row,) = await self._database.read(
            """SELECT total(trophy = 0), total(trophy = 1), total(trophy = 2), count(place)
               FROM entrants WHERE person_id = ?""",
            person_id,
        )
        return Trophies(*map(int, row))

    async def past(
        self, guild_id: int, limit: int, skip: int = 0, channels: Collection[int] | None = None
    ) -> list[PastTournament]:
        """Return a page of finished tournaments, latest first.

        With `channels`, return only those held there.
        """
        rows = await self._database.read(
            """SELECT id, name, format, ended_at,
                      (SELECT count(*) FROM entrants WHERE tournament_id = tournaments.id),
                      (SELECT people.name FROM entrants JOIN people ON people.id = person_id
                       WHERE tournament_id = tournaments.id AND trophy = 0)
               FROM tournaments WHERE guild_id = ?1 AND progress = 'finished'
               AND (?4 IS NULL OR iif(json_valid(state), json_extract(state, '$.plan.channel_id'), 0)
                                  IN (SELECT value FROM json_each(?4)))
               ORDER BY ended_at DESC, id DESC LIMIT ?2 OFFSET ?3""",
            *(guild_id, limit, skip, None if channels is None else str(list(channels))),
        )
        return [PastTournament(*row) for row in rows]


async def _create(writer: Connection, save: TournamentSave) -> int:
    ((tournament_id,),) = await writer.execute_fetchall(
        """INSERT INTO tournaments (guild_id, organiser_id, name, format, progress, ended_at, version, state)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        save[1:9],
    )
    return int(tournament_id)
