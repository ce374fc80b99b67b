"""This module works out a server's dates in its time zone: the daily deal's day, weeks and months."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.durations import DAY

GRACE_SECONDS = DAY
"""Someone who has begun a day's deals may finish them for this long after the day ends."""
SHORTEST_DAY_SECONDS = 12 * 60 * 60


class Day(NamedTuple):
    number: int
    ends_at: int

    @property
    def closes_at(self) -> int:
        return self.ends_at + GRACE_SECONDS


def zone_named(zone: str) -> tzinfo:
    """Return the time zone of this name, or UTC if the name is empty or unknown on this machine."""
    try:
        return ZoneInfo(zone)
    except (LookupError, OSError, ValueError):
        return UTC


class TurnOfDay(NamedTuple):
    """This is the hour, in a named time zone, at which a server's daily deal moves on to a new day."""

    hour: int
    zone: str

    def start_of(self, day: int) -> int:
        """Return the Unix time at which a day begins.

        If a clock change skips the hour the day begins at the jump, and if it repeats the hour the first one
        counts.
        """
        return int(
            datetime.combine(date.fromordinal(day), time(self.hour), zone_named(self.zone)).timestamp()
        )

    def day_at(self, now: float) -> int:
        day = datetime.fromtimestamp(now, zone_named(self.zone)).toordinal()
        return day - 1 if now < self.start_of(day) else day


def today(now: float, turn: TurnOfDay, known: Day | None) -> Day:
    """Return the daily deal's current day, counting on from the last `known` day.

    The known day keeps its end, and later days follow it one by one. So changing the hour or the time zone
    never repeats a day or skips one, which would break streaks.
    """
    if known is None:
        number = turn.day_at(now)
        return Day(number, turn.start_of(number + 1))
    day = known
    while day.ends_at <= now:
        day = Day(day.number + 1, max(turn.start_of(day.number + 2), day.ends_at + SHORTEST_DAY_SECONDS))
    return day


def weekday(day: int) -> int:
    """Return the day of the week for a day's number, where Monday is 0."""
    return date.fromordinal(day).weekday()


def next_month_start(after: float, zone: str) -> int:
    """Return the Unix time of the next midnight that begins a month in a time zone."""
    now = datetime.fromtimestamp(after, zone_named(zone))
    years, month = divmod(now.month, 12)
    return int(datetime(now.year + years, month + 1, 1, tzinfo=now.tzinfo).timestamp())


class Week(NamedTuple):
    """A week runs from midnight on Monday in a named time zone."""

    monday: int
    zone: str

    @property
    def begins_at(self) -> int:
        return TurnOfDay(0, self.zone).start_of(self.monday)

    @property
    def ends_at(self) -> int:
        return self.plus(1).begins_at

    def plus(self, weeks: int) -> "Week":
        return Week(self.monday + 7 * weeks, self.zone)


def week_at(now: float, zone: str) -> Week:
    day = TurnOfDay(0, zone).day_at(now)
    return Week(day - weekday(day), zone)
