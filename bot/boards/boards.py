"""A server's boards and a person's stats, and how they are read."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.boards.ratings import PROVISIONAL_ROUNDS
from bot.boards.results import Career
from bot.db.database import Database

ALL_TIME = 0
RATING, WINS, PRESIDENCIES, LAST_PLACES = "rating", "wins", "presidencies", "last"
POINTS, COMPUTERS = "points ", "computers "
"""Prefixes, before a way of scoring and before a level."""


BEYOND_ANY_SCORE = 1 << 62
BELOW_ESTABLISHED = -(1 << 40)
"""Added to a provisional rating in a cursor, so that one number says where its row is."""


class Cursor(NamedTuple):
    """Where a page starts: just below this row, or going `back`, just above it."""

    score: int = BEYOND_ANY_SCORE
    person_id: int = 0
    back: bool = False


class Standing(NamedTuple):
    rank: int
    """Equal scores share one."""
    person_id: int
    name: str
    """Empty once they are forgotten."""
    score: int
    rounds: int
    provisional: bool = False
    """A rating from too few rounds. It ranks below every established one, and wins nothing."""

    def cursor(self, back: bool = False) -> Cursor:
        return Cursor(self.score + (BELOW_ESTABLISHED if self.provisional else 0), self.person_id, back)


@dataclass(frozen=True)
class Page:
    rows: list[Standing]
    has_before: bool = False
    has_after: bool = False


@dataclass(frozen=True)
class Stats:
    career: Career
    rating: Standing | None
    """Over all time."""
    season: int
    season_rating: Standing | None
    wins: int
    ratings: list[int]
    """The rating before and after each of their latest rated rounds."""


CURRENT_SEASON = "SELECT count(*) + 1 FROM seasons WHERE guild_id = ?"
PAGE = 10
CHARTED_ROUNDS = 200
_COUNTS = (WINS, PRESIDENCIES, LAST_PLACES)
"""Boards that list only those with something to count."""


_BOARD = "(SELECT id FROM boards WHERE guild_id = ? AND season = ? AND name = ?)"
_ESTABLISHED = f"(rounds >= {PROVISIONAL_ROUNDS})"


class _Tier(NamedTuple):
    """A part of a board that is in order of score, as SQL."""

    rows: str
    """Which rows of `scores` are in it."""
    tied: str
    """How many people in a row of `score_counts` are in it."""
    higher: str = "0"
    """How many are in a higher tier."""
    provisional: bool = False


_WHOLE = _Tier("TRUE", "people")
_RATING_TIERS = (
    _Tier(f"{_ESTABLISHED} = 1", "established"),
    _Tier(f"{_ESTABLISHED} = 0", "people - established", "established", provisional=True),
)


def _tiers(board: str) -> tuple[_Tier, ...]:
    return _RATING_TIERS if board == RATING else (_WHOLE,)


class Boards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def season(self, guild_id: int) -> int:
        ((season,),) = await self._database.read(CURRENT_SEASON, guild_id)
        return int(season)

    async def names(self, guild_id: int, season: int) -> dict[str, int]:
        """The boards that have been played on, oldest first, with their ids."""
        sql = "SELECT name, id FROM boards WHERE guild_id = ? AND season = ? ORDER BY id"
        return {row[0]: row[1] for row in await self._database.read(sql, guild_id, season)}

    async def page(self, guild_id: int, season: int, board: str, cursor: Cursor) -> Page:
        beyond, order, step = (">", "ASC", -1) if cursor.back else ("<", "DESC", 1)
        least = 0 if board in _COUNTS else -BEYOND_ANY_SCORE
        rows: list[tuple[Standing, int]] = []
        for tier in _tiers(board)[::step]:
            found = await self._database.read(
                f"""SELECT person_id, name, score, rounds, {tier.tied}
                    FROM scores JOIN score_counts USING (board_id, score) JOIN people ON people.id = person_id
                    WHERE board_id = {_BOARD} AND {tier.rows} AND (score, person_id) {beyond} (?, ?)
                    AND score > ? ORDER BY score {order}, person_id {order} LIMIT ?""",
                *(guild_id, season, board),
                *(cursor.score - (BELOW_ESTABLISHED if tier.provisional else 0), cursor.person_id),
                *(least, PAGE + 1 - len(rows)),
            )
            rows += [(Standing._make((0, *row[:4], tier.provisional)), row[4]) for row in found]
        more, rows = len(rows) > PAGE, rows[:PAGE][::step]
        first = await self.standing(guild_id, season, board, rows[0][0].person_id) if rows else None
        if first is None:
            return Page([], has_before=cursor != Cursor())
        standings, rank, (above, tied_above) = [], first.rank, rows[0]
        for row, tied in rows:
            rank += tied_above if row.cursor().score != above.cursor().score else 0
            standings.append(row._replace(rank=rank))
            above, tied_above = row, tied
        return Page(standings, *((more, True) if cursor.back else (cursor != Cursor(), more)))

    async def standing(self, guild_id: int, season: int, board: str, person_id: int) -> Standing | None:
        for tier in _tiers(board):
            rows = await self._database.read(
                f"""SELECT 1 + (SELECT sum({tier.higher} + iif(score > scores.score, {tier.tied}, 0))
                                FROM score_counts WHERE board_id = scores.board_id),
                           person_id, name, score, rounds
                    FROM scores JOIN people ON people.id = person_id
                    WHERE board_id = {_BOARD} AND person_id = ? AND {tier.rows}""",
                *(guild_id, season, board, person_id),
            )
            if rows:
                return Standing._make((*rows[0], tier.provisional))
        return None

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
