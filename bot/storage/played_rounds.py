"""The finished rounds in which one person had a seat, at practice tables and public ones alike."""

import json

from bot.model.history import PlayedRound
from bot.storage.database import Database, Row

COLUMNS = """match_id, number, person_id, seat, place, finished_at, record, json_extract(state, '$.preset'),
    json_extract(state, '$.rules_name'), coalesce(json_extract(state, '$.policy'), 'casual'),
    coalesce(json_extract(state, '$.level'), 'normal')"""
PRACTICE = "practice_rounds JOIN practice_tables USING (match_id) JOIN matches ON matches.id = match_id"
_PUBLIC = "rounds JOIN placings ON round_id = rounds.id JOIN matches ON matches.id = match_id"
_THEIRS = """match_id = ?3 AND json_valid(state) AND status != 'unreadable'
    AND person_id = (SELECT id FROM people WHERE guild_id = ?1 AND user_id = ?2)"""


def played_round(row: Row) -> PlayedRound:
    return PlayedRound._make((*row[:6], json.loads(row[6]), *row[7:]))


def _of_both(columns: str, condition: str) -> str:
    return " UNION ALL ".join(
        f"SELECT {columns} FROM {kind} WHERE {condition}" for kind in (_PUBLIC, PRACTICE)
    )


class PlayedRounds:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, guild_id: int, user_id: int, match_id: int, number: int) -> PlayedRound | None:
        sql = _of_both(COLUMNS, f"{_THEIRS} AND number = ?4")
        rows = await self._database.read(sql, guild_id, user_id, match_id, number)
        return played_round(rows[0]) if rows else None

    async def places(self, guild_id: int, user_id: int, match_id: int) -> dict[int, int]:
        """Their place, from 0, by round."""
        rows = await self._database.read(_of_both("number, place", _THEIRS), guild_id, user_id, match_id)
        return {row[0]: row[1] for row in rows}
