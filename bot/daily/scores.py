"""This module defines the daily deal's days and entries, and works out points, streaks and ratings."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from bot.servers.calendar import Day

DEALS_A_DAY = 3
FIRST_RATING, PAR_RATING = 1000, 1500
_FIRST_WEIGHT, _MOST_WEIGHT = 15, 45
"""Each deal moves a rating by one part in this many, so a new rating moves faster than an old one."""


class DailyBoard(StrEnum):
    """These are the daily deal's boards. Their values are used in `custom_id`s."""

    DAY = "day"
    WEEK = "week"
    RATING = "rating"


class Line(NamedTuple):
    """A line is one way of playing a deal: its moves, and the place in which the player finished."""

    place: int
    """The place is counted from 0."""
    moves: tuple[str, ...]
    """These are the moves of every seat, in record form."""


@dataclass(frozen=True, slots=True, repr=False)
class DealtDay:
    guild_id: int
    day: Day
    preset: str
    rules_name: str
    deals: tuple[dict[str, Any], ...]
    """Each deal is a round record with no moves."""
    par: tuple[Line, ...] = ()
    """Par is empty until the expert has played every deal."""

    @property
    def seats(self) -> int:
        return len(self.deals[0]["hands"])

    @property
    def pars(self) -> tuple[int, ...]:
        return tuple(line.place for line in self.par)


class Entry(NamedTuple):
    """An entry is one person's try at one day's deals."""

    day: int
    seats: int
    places: tuple[int, ...]
    """The places are empty until the entry has ended. If time ran out, only the deals seen have one."""
    pars: tuple[int, ...]
    ended: bool
    finished: bool


class DailyStanding(NamedTuple):
    rank: int
    """People with equal scores share a rank."""
    person_id: int
    name: str
    score: int
    among: int
    """This is how many people are on the board."""
    is_shared: bool = False
    """This is true if someone else has the same score."""


def points(places: Iterable[int], seats: int) -> int:
    """Return the points for these places: one for each computer that finished behind the player."""
    return sum(seats - 1 - place for place in places)


def streak(finished: Collection[int], day: int, days_off: Collection[int] = ()) -> int:
    """Count the days in a row that a person finished, up to `day`, which they may still have to play.

    Nobody could play on the `days_off`, so those neither count nor break the streak.
    """
    length = int(day in finished)
    day -= 1
    while day in finished or day in days_off:
        length += day in finished
        day -= 1
    return length


def solo_rating(entries: Sequence[Entry]) -> int | None:
    """Return a daily rating, which is a running mean of each deal's place against par.

    It is None until some deal has both a place and a par.
    """
    rating, deals = float(FIRST_RATING), 0
    for entry in entries:
        for place, par in zip(entry.places, entry.pars, strict=False):
            performance = PAR_RATING * (1 + (par - place) / (entry.seats - 1))
            rating += (performance - rating) / min(_FIRST_WEIGHT + deals, _MOST_WEIGHT)
            deals += 1
    return round(rating) if deals else None
