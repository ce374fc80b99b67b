"""Reading a server's boards and a person's stats, and ending a season."""

from bot.model.boards import (
    ALL_TIME,
    BEYOND_ANY_SCORE,
    LAST_PLACES,
    PRESIDENCIES,
    RATING,
    WINS,
    Cursor,
    Page,
    Standing,
    Stats,
)
from bot.model.careers import Career
from bot.storage.database import Database
from bot.storage.seasons import CURRENT_SEASON, current_season

PAGE = 10
CHARTED_ROUNDS = 200
_COUNTS = (WINS, PRESIDENCIES, LAST_PLACES)
"""Boards that list only those with something to count."""


_BOARD = "(SELECT id FROM boards WHERE guild_id = ? AND season = ? AND name = ?)"
_RANK = """1 + (SELECT total(people) FROM score_counts AS above
                 WHERE above.board_id = scores.board_id AND above.score > scores.score)"""


class Boards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def season(self, guild_id: int) -> int:
        ((season,),) = await self._database.read(CURRENT_SEASON, guild_id)
        return int(season)

    async def end_season(self, guild_id: int, season: int, at: float) -> bool:
        """False if that season had ended already."""
        async with self._database.transaction() as writer:
            if season != await current_season(writer, guild_id):
                return False
            await writer.execute("INSERT INTO seasons VALUES (?, ?, ?)", (guild_id, season, int(at)))
        return True

    async def names(self, guild_id: int, season: int) -> dict[str, int]:
        """The boards that have been played on, oldest first, with their ids."""
        sql = "SELECT name, id FROM boards WHERE guild_id = ? AND season = ? ORDER BY id"
        return {row[0]: row[1] for row in await self._database.read(sql, guild_id, season)}

    async def page(self, guild_id: int, season: int, board: str, cursor: Cursor) -> Page:
        beyond, order = (">", "ASC") if cursor.back else ("<", "DESC")
        rows = await self._database.read(
            f"""SELECT person_id, name, score, rounds, score_counts.people
                FROM scores JOIN score_counts USING (board_id, score) JOIN people ON people.id = person_id
                WHERE board_id = {_BOARD} AND (score, person_id) {beyond} (?, ?) AND score > ?
                ORDER BY score {order}, person_id {order} LIMIT {PAGE + 1}""",
            *(
                guild_id,
                season,
                board,
                cursor.score,
                cursor.person_id,
                0 if board in _COUNTS else -BEYOND_ANY_SCORE,
            ),
        )
        more, rows = len(rows) > PAGE, rows[:PAGE][:: -1 if cursor.back else 1]
        first = await self.standing(guild_id, season, board, rows[0][0]) if rows else None
        if first is None:
            return Page([], has_before=cursor != Cursor())
        standings, rank, above = [], first.rank, rows[0]
        for row in rows:
            rank += above[4] if row[2] != above[2] else 0
            standings.append(Standing(rank, *row[:4]))
            above = row
        return Page(standings, *((more, True) if cursor.back else (cursor != Cursor(), more)))

    async def standing(self, guild_id: int, season: int, board: str, person_id: int) -> Standing | None:
        rows = await self._database.read(
            f"""SELECT CAST({_RANK} AS INTEGER), person_id, name, score, rounds
                FROM scores JOIN people ON people.id = person_id
                WHERE board_id = {_BOARD} AND person_id = ?""",
            *(guild_id, season, board, person_id),
        )
        return Standing(*rows[0]) if rows else None

    async def stats(self, guild_id: int, person_id: int) -> Stats | None:
        careers = await self._database.read("SELECT career FROM careers WHERE person_id = ?", person_id)
        if not careers:
            return None
        history = await self._database.read(
            "SELECT rating, change FROM rating_history WHERE person_id = ? ORDER BY round_id DESC LIMIT ?",
            *(person_id, CHARTED_ROUNDS),
        )
        ratings = [rating - change for rating, change in history[-1:]] + [
            rating for rating, _ in history[::-1]
        ]
        rating, wins = [await self.standing(guild_id, ALL_TIME, board, person_id) for board in (RATING, WINS)]
        season = await self.season(guild_id)
        season_rating = await self.standing(guild_id, season, RATING, person_id)
        career = Career.model_validate_json(careers[0][0])
        return Stats(career, rating, season, season_rating, wins.score if wins else 0, ratings)
