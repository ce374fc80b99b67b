"""This module reads a server's leaderboards and a person's stats from the database."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.boards.ratings import PROVISIONAL_ROUNDS
from bot.boards.results import Career
from bot.db.database import Database

ALL_TIME = 0
RATING, WINS, PRESIDENCIES, LAST_PLACES = "rating", "wins", "presidencies", "last"
POINTS, COMPUTERS = "points ", "computers "
"""These prefixes start the names of the boards for each way of scoring and each computer level."""


BEYOND_ANY_SCORE = 1 << 62
BELOW_ESTABLISHED = -(1 << 40)
"""A cursor adds this to a provisional rating, so that it sorts below every established rating."""


class Cursor(NamedTuple):
    """A cursor marks where a page of a board starts: just below this row or, going `back`, just above it."""

    score: int = BEYOND_ANY_SCORE
    person_id: int = 0
    back: bool = False


class Standing(NamedTuple):
    rank: int
    """People with equal scores share a rank."""
    person_id: int
    name: str
    """The name is empty if the person has been forgotten."""
    score: int
    rounds: int
    provisional: bool = False
    """A provisional rating comes from too few rounds. It ranks below all others, and wins nothing."""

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
    """This is the person's standing on the all-time rating board."""
    season: int
    season_rating: Standing | None
    wins: int
    ratings: list[int]
    """These are the person's ratings across their latest rated rounds, oldest first."""


CURRENT_SEASON = "SELECT count(*) + 1 FROM seasons WHERE guild_id = ?"
PAGE = 10
CHARTED_ROUNDS = 200
COUNTS = (WINS, PRESIDENCIES, LAST_PLACES)
"""These boards leave out anyone whose count is zero."""


_BOARD = "(SELECT id FROM boards WHERE guild_id = ? AND season = ? AND name = ?)"
_ESTABLISHED = f"(rounds >= {PROVISIONAL_ROUNDS})"


class _Tier(NamedTuple):
    """A tier is a section of a board that is sorted by score, described as SQL.

    The rating board has two: established ratings and then provisional ones.
    """

    rows: str
    """This SQL condition selects the rows of `scores` that are in the tier."""
    tied: str
    """This SQL expression counts the people in a row of `score_counts` who are in the tier."""
    higher: str = "0"
    """This SQL expression counts the people in a row of `score_counts` who are in a higher tier."""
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
        """Return the name and id of each board that has scores in a season, oldest first."""
        sql = "SELECT name, id FROM boards WHERE guild_id = ? AND season = ? ORDER BY id"
        return {row[0]: row[1] for row in await self._database.read(sql, guild_id, season)}

    async def page(self, guild_id: int, season: int, board: str, cursor: Cursor) -> Page:
        beyond, order, step = (">", "ASC", -1) if cursor.back else ("<", "DESC", 1)
        least = 0 if board in COUNTS else -BEYOND_ANY_SCORE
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
        ratings = [rating - change for rating, change in history[-1:]]
        ratings += [rating for rating, _ in reversed(history)]
        rating, wins = [await self.standing(guild_id, ALL_TIME, board, person_id) for board in (RATING, WINS)]
        season = await self.season(guild_id)
        season_rating = await self.standing(guild_id, season, RATING, person_id)
        career = Career.model_validate_json(careers[0][0])
        return Stats(career, rating, season, season_rating, wins.score if wins else 0, ratings)
