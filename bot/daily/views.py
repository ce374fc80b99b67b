"""What the daily deal's screens are given. Only `Comparison` holds cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.model.daily import DailyBoard, DailyStanding, Entry
from bot.model.daily_calendar import Day
from engine.round import Round


class Heading(NamedTuple):
    day: int
    preset: str
    rules_name: str


@dataclass(frozen=True)
class Invitation:
    """Today, for someone who has not finished it."""

    heading: Heading
    ends_at: int
    streak: int
    finishers: int
    deal: int
    """Which deal they have reached, from 1; or 0 if they have not begun."""
    used_up: bool
    """They have had their try, and it left no result."""
    yesterday: Entry | None


@dataclass(frozen=True)
class Result:
    heading: Heading
    today: Day
    entry: Entry
    table_id: int | None
    """None once the table is no longer kept."""
    standing: DailyStanding | None
    streak: int
    rating: int | None
    rating_change: int
    yesterday: Entry | None


@dataclass(frozen=True)
class BoardPage:
    board: DailyBoard
    day: int
    today: int
    number: int
    rows: Sequence[DailyStanding]
    has_more: bool
    own: DailyStanding | None
    par: int | None
    """In points, on a day's board."""


class Rival(NamedTuple):
    """Someone whose play can be looked at."""

    person_id: int
    """0 for par."""
    name: str
    points: int


@dataclass(frozen=True, repr=False)
class Comparison:
    """One deal with its hands open, and how one rival played it."""

    day: int
    number: int
    reader_id: int
    table_id: int
    """The reader's."""
    rivals: Sequence[Rival]
    shown: Rival
    place: int
    steps: Sequence[Round]
    """The deal, then the round after each move of that rival's line."""
    own_moves: Sequence[str]
