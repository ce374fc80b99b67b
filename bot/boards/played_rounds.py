"""This module reads one person's finished rounds, both public and practice."""

import json
from typing import Any, NamedTuple

from bot.db.database import Database, Row


class PlayedRound(NamedTuple):
    """This is one person's part in a finished round, public or practice. Its record holds every hand."""

    match_id: int
    number: int
    person_id: int
    seat: int
    place: int
    finished_at: int
    record: dict[str, Any]
    preset: str
    rules_name: str
    policy: str
    level: str
    """This is the level of the table's computers."""


_COLUMNS = """match_id, number, person_id, seat, place, finished_at, record, json_extract(state, '$.preset'),
    json_extract(state, '$.rules_name'), coalesce(json_extract(state, '$.policy'), 'casual'),
    coalesce(json_extract(state, '$.level'), 'normal')"""
_PRACTICE = "practice_rounds JOIN practice_tables USING (match_id) JOIN matches ON matches.id = match_id"
_PUBLIC = "rounds JOIN placings ON round_id = rounds.id JOIN matches ON matches.id = match_id"
_THEIRS = """match_id = ?3 AND json_valid(state) AND status != 'unreadable'
    AND person_id = (SELECT id FROM people WHERE guild_id = ?1 AND user_id = ?2)"""


def _played_round(row: Row) -> PlayedRound:
    return PlayedRound._make((*row[:6], json.loads(row[6]), *row[7:]))


def _of_both(columns: str, condition: str) -> str:
    return " UNION ALL ".join(
        f"SELECT {columns} FROM {kind} WHERE {condition}" for kind in (_PUBLIC, _PRACTICE)
    )


class Practised(NamedTuple):
    """This counts a person's recent practice rounds, and how many of them they won."""

    rounds: int = 0
    won: int = 0


class PlayedRounds:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, guild_id: int, user_id: int, match_id: int, number: int) -> PlayedRound | None:
        sql = _of_both(_COLUMNS, f"{_THEIRS} AND number = ?4")
        rows = await self._database.read(sql, guild_id, user_id, match_id, number)
        return _played_round(rows[0]) if rows else None

    async def last_to_review(self, guild_id: int, user_id: int) -> tuple[int, int] | None:
        """Return the match and number of a user's last round, unless it has been reviewed.

        It passes over second tries, and a daily deal or a ladder match that they have not finished.
        """
        rounds = _of_both(
            "match_id, number, person_id, finished_at",
            """person_id = (SELECT id FROM people WHERE guild_id = ?1 AND user_id = ?2)
               AND status != 'unreadable'
               AND NOT EXISTS (SELECT 1 FROM practice_tables AS own WHERE own.match_id = matches.id
                               AND (own.policy = 'retry'
                                    OR (own.policy IN ('daily', 'ladder') AND status = 'open')))""",
        )
        rows = await self._database.read(
            f"""SELECT match_id, number
                FROM ({rounds} ORDER BY finished_at DESC, match_id DESC, number DESC LIMIT 1)
                LEFT JOIN reviews USING (match_id, person_id, number) WHERE review IS NULL""",
            *(guild_id, user_id),
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def practised(self, person_id: int) -> Practised:
        """Count a person's finished rounds at the practice tables that are still kept."""
        sql = """SELECT count(*), total(place = 0) FROM practice_rounds JOIN practice_tables USING (match_id)
                 WHERE person_id = ?"""
        ((rounds, won),) = await self._database.read(sql, person_id)
        return Practised(rounds, int(won))

    async def places(self, guild_id: int, user_id: int, match_id: int) -> dict[int, int]:
        """Return a user's finishing place, counted from 0, in each round of a match."""
        rows = await self._database.read(_of_both("number, place", _THEIRS), guild_id, user_id, match_id)
        return {row[0]: row[1] for row in rows}

    async def at_practice_table(self, table_id: int) -> list[PlayedRound]:
        sql = f"SELECT {_COLUMNS} FROM {_PRACTICE} WHERE match_id = ? AND json_valid(state) ORDER BY number"
        return list(map(_played_round, await self._database.read(sql, table_id)))
