"""A server's calendar: its time zone, which day it is for the daily deal, and when a month ends."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

GRACE_SECONDS = 24 * 60 * 60
"""How long after a day ends whoever has begun its deals may finish them."""
SHORTEST_DAY_SECONDS = 12 * 60 * 60


class Day(NamedTuple):
    number: int
    ends_at: int

    @property
    def closes_at(self) -> int:
        return self.ends_at + GRACE_SECONDS


def clocks_of(zone: str) -> tzinfo:
    """The time zone of this name. It is UTC if none has been chosen, or if this machine lacks the zone."""
    try:
        return ZoneInfo(zone)
    except (LookupError, OSError, ValueError):
        return UTC


class TurnOfDay(NamedTuple):
    """An hour on the clocks of a named zone."""

    hour: int
    zone: str

    def start_of(self, day: int) -> int:
        """An hour that the clocks skip comes as they jump, and one that they repeat counts the first time."""
        return int(datetime.combine(date.fromordinal(day), time(self.hour), clocks_of(self.zone)).timestamp())

    def day_at(self, now: float) -> int:
        day = datetime.fromtimestamp(now, clocks_of(self.zone)).toordinal()
        return day - (now < self.start_of(day))


def today(now: float, turn: TurnOfDay, known: Day | None) -> Day:
    """A day that is `known` keeps its end, and the rest follow it one by one.

    So moving the turn of the day brings no day back for a second try, and skips none to break a streak.
    """
    if known is None:
        number = turn.day_at(now)
        return Day(number, turn.start_of(number + 1))
    day = known
    while day.ends_at <= now:
        day = Day(day.number + 1, max(turn.start_of(day.number + 2), day.ends_at + SHORTEST_DAY_SECONDS))
    return day


def weekday(day: int) -> int:
    """Monday is 0."""
    return date.fromordinal(day).weekday()


def turn_of_month(after: float, zone: str) -> int:
    """The next midnight that begins a month in a time zone."""
    now = datetime.fromtimestamp(after, clocks_of(zone))
    years, month = divmod(now.month, 12)
    return int(datetime(now.year + years, month + 1, 1, tzinfo=now.tzinfo).timestamp())
