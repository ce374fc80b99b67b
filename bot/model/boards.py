"""A server's boards: their names, their rows, and a person's stats."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.model.careers import Career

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
        return Cursor(self.score + BELOW_ESTABLISHED * self.provisional, self.person_id, back)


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
