"""This module stores practice tables and their rounds, apart from those that boards and history read."""

import json
from typing import NamedTuple

from bot.db.database import Database, Row
from bot.durations import DAY
from bot.people.people import People
from bot.tables import ladder_store
from bot.tables.store import SAVE, Matches, Place, Save, insert_match

KEPT_DAYS = 30
KEPT_CLOSED = 50
"""This many of each person's closed practice tables are kept, not counting those with a tag."""
_AT_ONCE = 50
"""A sweep deletes this many tables in each batch, so that moves can be saved between batches."""

_FROM = "FROM practice_tables JOIN matches ON id = match_id"
_SELECT = f"SELECT id, policy, tag, status = 'open', touched_at {_FROM}"


class PracticeRow(NamedTuple):
    id: int
    policy: str
    tag: str
    is_open: bool
    touched_at: float


class Owner(NamedTuple):
    """This identifies a practice table by its player, its policy and its tag."""

    person_id: int
    policy: str
    tag: str


def _practice_row(row: Row) -> PracticeRow:
    return PracticeRow(row[0], row[1], row[2], bool(row[3]), row[4])


class Practice:
    def __init__(self, database: Database, matches: Matches) -> None:
        self._database = database
        self._matches = matches

    async def create(
        self, place: Place, owner: Owner, version: int, state: str, at: float, rung: int = 0
    ) -> int:
        """Store a new practice table, and count it as a match against `rung` of the ladder if that is given.

        Its owner's closed tables are deleted if they have no finished round, or are older than the newest
        `KEPT_CLOSED`.
        """
        async with self._database.transaction() as writer:
            await writer.execute(
                f"""WITH closed AS (
                        SELECT id, EXISTS (SELECT 1 FROM practice_rounds WHERE match_id = id) AS played
                        {_FROM} WHERE person_id = ? AND tag = '' AND status = 'closed')
                    DELETE FROM matches WHERE id IN (SELECT id FROM closed)
                    AND id NOT IN (SELECT id FROM closed WHERE played ORDER BY id DESC LIMIT ?)""",
                (owner.person_id, KEPT_CLOSED),
            )
            table_id = await insert_match(writer, place, version, state, at, "private")
            await writer.execute("INSERT INTO practice_tables VALUES (?, ?, ?, ?, ?)", (table_id, *owner, at))
            if rung:
                await ladder_store.count_match(writer, owner.person_id, rung)
        return table_id

    async def save(self, save: Save, rung: int = 0) -> None:
        """Store a change to a table, in one transaction with any finished round or win over `rung`."""
        if not save.finished and not save.closed:
            await self._matches.save(save)
            return
        async with self._database.transaction() as writer:
            await writer.execute(SAVE, (save.version, save.state, save.table_id))
            if finished := save.finished:
                own = next(placing for placing in finished.placings if placing.person_id)
                await writer.execute(
                    # This inserts nothing if another process has just forgotten the player.
                    """INSERT INTO practice_rounds SELECT match_id, ?, ?, ?, ?, ? FROM practice_tables
                       WHERE match_id = ?""",
                    (
                        *(finished.number, int(save.at), own.seat, own.place),
                        *(json.dumps(finished.record), save.table_id),
                    ),
                )
            if rung and save.winner_id:
                await ladder_store.count_win(writer, save.winner_id, rung, save.at)
            if save.closed:
                await writer.execute("UPDATE matches SET status = 'closed' WHERE id = ?", (save.table_id,))

    async def touch(self, table_id: int, at: float) -> None:
        sql = "UPDATE practice_tables SET touched_at = ? WHERE match_id = ? AND touched_at"
        await self._database.write(sql, at, table_id)

    async def open_of(self, guild_id: int, user_id: int) -> list[PracticeRow]:
        """Return a member's open practice tables, the most recently used first."""
        rows = await self._database.read(
            f"""{_SELECT} WHERE person_id = (SELECT id FROM people WHERE guild_id = ? AND user_id = ?)
                AND status = 'open' ORDER BY touched_at DESC, id DESC""",
            *(guild_id, user_id),
        )
        return list(map(_practice_row, rows))

    async def tagged(self, person_id: int, tag: str) -> PracticeRow | None:
        rows = await self._database.read(f"{_SELECT} WHERE person_id = ? AND tag = ?", person_id, tag)
        return _practice_row(rows[0]) if rows else None

    async def sweep(self, now: float) -> None:
        """Delete the tables that nobody has used for `KEPT_DAYS`, and those of people who were forgotten."""
        sql = """DELETE FROM matches WHERE id IN
                 (SELECT match_id FROM practice_tables WHERE touched_at < ? LIMIT ?) RETURNING id"""
        while await self._database.write(sql, now - KEPT_DAYS * DAY, _AT_ONCE):
            pass


class TableStores:
    """This groups the stores that the table registry reads and writes."""

    def __init__(self, database: Database) -> None:
        self.matches = Matches(database)
        self.practice = Practice(database, self.matches)
        self.people = People(database)
