"""Saved tables, and the rounds that were finished at them."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.storage.database import Database, Row

_SELECT = (
    "SELECT id, guild_id, channel_id, version, state, message_id, message_round, mention_id FROM matches"
)
_SAVE = "UPDATE matches SET version = ?, state = ? WHERE id = ?"


class Posted(NamedTuple):
    """A table's public messages, remembered so that a restart carries on with them."""

    message_id: int | None = None
    message_round: int = 0
    mention_id: int | None = None


class SavedTable(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    version: int
    state: str
    posted: Posted


class Placing(NamedTuple):
    """How one seat did in a finished round; the columns of `placings`."""

    seat: int
    player: int
    person_id: int | None
    level: str | None
    nickname: int
    place: int
    points: int
    total: int
    absent: bool


@dataclass(frozen=True, slots=True, repr=False)
class FinishedRound:
    number: int
    record: dict[str, Any]
    placings: tuple[Placing, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Save:
    """One change to a table: all of it is stored, or none."""

    table_id: int
    version: int
    state: str
    at: float
    finished: FinishedRound | None = None
    closed: bool = False
    winner_id: int | None = None


def _saved_table(row: Row) -> SavedTable:
    return SavedTable(row[0], row[1], row[2], row[3], row[4], Posted(*row[5:]))


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, guild_id: int, channel_id: int, version: int, state: str, at: float) -> int:
        ((table_id,),) = await self._database.write(
            """INSERT INTO matches (guild_id, channel_id, status, opened_at, version, state)
               VALUES (?, ?, 'open', ?, ?, ?) RETURNING id""",
            guild_id,
            channel_id,
            int(at),
            version,
            state,
        )
        return int(table_id)

    async def save(self, save: Save) -> None:
        if not save.finished and not save.closed:
            await self._database.write(_SAVE, save.version, save.state, save.table_id)
            return
        async with self._database.transaction() as writer:
            await writer.execute(_SAVE, (save.version, save.state, save.table_id))
            if finished := save.finished:
                cursor = await writer.execute(
                    "INSERT INTO rounds (match_id, number, finished_at, record) VALUES (?, ?, ?, ?)",
                    (save.table_id, finished.number, int(save.at), json.dumps(finished.record)),
                )
                await writer.executemany(
                    "INSERT INTO placings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [(cursor.lastrowid, *placing) for placing in finished.placings],
                )
            if save.closed:
                await writer.execute(
                    "UPDATE matches SET status = 'closed', winner_id = ? WHERE id = ?",
                    (save.winner_id, save.table_id),
                )

    async def remember(self, table_id: int, posted: Posted) -> None:
        await self._database.write(
            "UPDATE matches SET message_id = ?, message_round = ?, mention_id = ? WHERE id = ?",
            *posted,
            table_id,
        )

    async def set_aside(self, table_id: int) -> None:
        """Free a table's channel, and keep its row for whoever can mend it."""
        await self._database.write("UPDATE matches SET status = 'unreadable' WHERE id = ?", table_id)

    async def still_open(self) -> list[SavedTable]:
        return [_saved_table(row) for row in await self._database.read(f"{_SELECT} WHERE status = 'open'")]

    async def closed(self, guild_id: int, table_id: int) -> SavedTable | None:
        rows = await self._database.read(
            f"{_SELECT} WHERE id = ? AND guild_id = ? AND status = 'closed'", table_id, guild_id
        )
        return _saved_table(rows[0]) if rows else None
