"""A typed day and time of day, and the moment that they mean in a time zone."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from bot.text.locales import _
from bot.text.refusals import UserError

JUST_NOW_SECONDS = 60
"""A time that passed while it was being typed means now."""

Week = Literal["", "this", "next", "next_week"]


class ClockTime(NamedTuple):
    """A time as a clock shows it. With no day at all, it is the next time that the clock shows this."""

    clock: time
    day: date | None = None
    weekday: int | None = None
    days_ahead: int | None = None
    zone: str = ""
    """The IANA name of the zone that the typist named, or empty if they named none."""
    week: Week = ""
    """The word that came with the weekday, as in "next Friday"."""

    def in_zone(self, zone: tzinfo, now: float) -> int:
        """The moment in Unix time, in the typist's own zone if they named one, and otherwise in `zone`.

        The moment may have passed. Raises UserError if the words could mean two days there, or if a
        clock change skips or repeats the time.
        """
        zone = ZoneInfo(self.zone) if self.zone else zone
        for day in self.days(datetime.fromtimestamp(now, zone).date()):
            local = datetime.combine(day, self.clock, zone)
            before_change, after_change = (int(local.replace(fold=fold).timestamp()) for fold in (0, 1))
            ahead = {moment for moment in (before_change, after_change) if moment > now - JUST_NOW_SECONDS}
            if ahead:
                break
        if ahead and before_change > after_change:
            told = _("The clocks go forward that night, so there is no {clock}. Choose another time.")
        elif len(ahead) > 1:
            told = _("The clocks go back that night, so {clock} comes twice. Choose another time.")
        else:
            return after_change
        raise UserError(told.format(clock=f"{self.clock:%H:%M}"))

    def days(self, today: date) -> list[date]:
        """The days to try in turn, until the time is still to come on one. Raises UserError as `in_zone`."""
        if self.day:
            return [self.day]
        if self.days_ahead is not None:
            return [today + timedelta(self.days_ahead)]
        if self.weekday is None:
            return [today, today + timedelta(1)]
        coming = (self.weekday - today.weekday()) % 7
        if not self.week:
            return [today + timedelta(coming), today + timedelta(coming + 7)]
        meant = sorted(today + timedelta(ahead) for ahead in self._readings(self.weekday, today.weekday()))
        if len(meant) > 1:
            told = _("Which day do you mean? Write `{first}` or `{second}`.")
            first, second = (f"{day} {self.clock:%H:%M}" for day in meant[:2])
            raise UserError(told.format(first=first, second=second))
        return meant

    def _readings(self, weekday: int, today: int) -> set[int]:
        """How many days ahead different people would take this weekday and its word to be."""
        coming = (weekday - today) % 7
        in_next_week = 7 + weekday - today
        if self.week == "this":
            return {coming}
        if self.week == "next_week":  # For some people a week begins on Sunday.
            return {in_next_week, 7 + (weekday + 1) % 7 - (today + 1) % 7}
        return {1, 8} if coming == 1 else {coming or 7, in_next_week}
