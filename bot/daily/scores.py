"""A day's deals, what people made of them, and the sums that follow: points, streaks and the solo rating."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from bot.servers.calendar import Day

DEALS_A_DAY = 3
FIRST_RATING, PAR_RATING = 1000, 1500
_FIRST_WEIGHT, _MOST_WEIGHT = 15, 45
"""A deal moves a rating by one part in so many: more at first, and then the last few weeks count most."""


class DailyBoard(StrEnum):
    """These values are in `custom_id`s."""

    DAY = "day"
    WEEK = "week"
    RATING = "rating"


class Line(NamedTuple):
    """One way through a deal."""

    place: int
    """From 0."""
    moves: tuple[str, ...]
    """Every seat's, in record form."""


@dataclass(frozen=True, slots=True, repr=False)
class DealtDay:
    guild_id: int
    day: Day
    preset: str
    rules_name: str
    deals: tuple[dict[str, Any], ...]
    """Records with no moves."""
    par: tuple[Line, ...] = ()
    """Empty until the expert has played every deal."""

    @property
    def seats(self) -> int:
        return len(self.deals[0]["hands"])

    @property
    def pars(self) -> tuple[int, ...]:
        return tuple(line.place for line in self.par)


class Entry(NamedTuple):
    """One person's try at one day."""

    day: int
    seats: int
    places: tuple[int, ...]
    """Empty until it has ended. One that ran out of time has a place only for each deal that was seen."""
    pars: tuple[int, ...]
    ended: bool
    finished: bool


class DailyStanding(NamedTuple):
    rank: int
    """Equal scores share one."""
    person_id: int
    name: str
    score: int
    among: int
    """How many are on the board."""


def points(places: Iterable[int], seats: int) -> int:
    """One for each computer that finished behind."""
    return sum(seats - 1 - place for place in places)


def streak(finished: Collection[int], day: int, days_off: Collection[int] = ()) -> int:
    """How many days in a row were finished, up to `day`. That day itself may be still to play.

    Nobody could play on the `days_off`, so they neither count nor break it.
    """
    length = int(day in finished)
    day -= 1
    while day in finished or day in days_off:
        length += day in finished
        day -= 1
    return length


def solo_rating(entries: Sequence[Entry]) -> int | None:
    """A running mean of each deal's place against par, oldest first. None until a deal has both."""
    rating, deals = float(FIRST_RATING), 0
    for entry in entries:
        for place, par in zip(entry.places, entry.pars, strict=False):
            performance = PAR_RATING * (1 + (par - place) / (entry.seats - 1))
            rating += (performance - rating) / min(_FIRST_WEIGHT + deals, _MOST_WEIGHT)
            deals += 1
    return round(rating) if deals else None
