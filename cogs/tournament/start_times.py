"""Reading when a tournament starts."""

from typing import NamedTuple

from bot.model.daily_calendar import clocks_of
from bot.text.clock_times import ClockTime
from bot.text.typed_times import checked, read_time

SHORTEST_SIGN_UP_SECONDS = 120
"""Even a start that is now must leave time to sign up."""


class Start(NamedTuple):
    at: int | None
    zone: str
    """The zone that was named beside it, if one was."""


AT_BEGIN = Start(None, "")
"""This is the start of a tournament that waits for an organiser to press Begin."""


def read_start(typed: str, server_zone: str, now: float) -> Start | None:
    """None for a time of day that names no zone, in a server that has none. Raises `UserError`."""
    read, zone = read_time(typed, now), ""
    if isinstance(read, ClockTime):
        if not (read.zone or server_zone):
            return None
        zone, read = read.zone, read.in_zone(clocks_of(server_zone), now)
    return Start(max(checked(read, now), int(now) + SHORTEST_SIGN_UP_SECONDS), zone)
