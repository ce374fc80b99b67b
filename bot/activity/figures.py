"""This module counts a server's players, matches and daily deals by week, and its rounds by hour.

It reads two small tables that triggers keep up to date, so its time does not grow with the number of rounds.
"""

import json
from bisect import bisect_right
from datetime import datetime
from typing import NamedTuple

from bot.db.database import Database
from bot.durations import WEEK
from bot.servers.calendar import Week, week_at, zone_named

WEEKS = 8
_PLAYERS = f"""SELECT
    (SELECT json_group_array(person_id) FROM player_weeks
     WHERE guild_id = ?1 AND week = ?2 / {WEEK} AND last_at >= ?2),
    (SELECT json_group_array(person_id) FROM player_weeks
     WHERE guild_id = ?1 AND week = ?3 / {WEEK} AND first_at < ?3),
    (SELECT json_group_array(person_id) FROM daily_entries
     WHERE guild_id = ?1 AND day BETWEEN ?4 AND ?4 + 6)"""


class WeekFigures(NamedTuple):
    monday: int
    players: int
    came_back: int
    """This counts the week's players who had also played in the week before."""
    matches: int
    daily_deals: int


class Figures(NamedTuple):
    weeks: list[WeekFigures]
    """These are the latest weeks, oldest first. The last one is still running."""
    rounds_by_hour: list[int]
    """This counts the rounds of those weeks by the hour of the server's day in which they ended."""


class ActivityFigures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, guild_id: int, now: float, zone: str) -> Figures:
        this = week_at(now, zone)
        weeks = [this.plus(-ago) for ago in reversed(range(WEEKS))]
        matches, by_hour = await self._matches_and_hours(guild_id, weeks)
        figures = []
        before, _deals = await self._players_and_deals(guild_id, this.plus(-WEEKS))
        for week, count in zip(weeks, matches, strict=True):
            players, deals = await self._players_and_deals(guild_id, week)
            figures.append(WeekFigures(week.monday, len(players), len(players & before), count, deals))
            before = players
        return Figures(figures, by_hour)

    async def _players_and_deals(self, guild_id: int, week: Week) -> tuple[set[int], int]:
        (row,) = await self._database.read(_PLAYERS, guild_id, week.begins_at, week.ends_at, week.monday)
        early, late, daily = map(json.loads, row)
        return {*early, *late, *daily}, len(daily)

    async def _matches_and_hours(self, guild_id: int, weeks: list[Week]) -> tuple[list[int], list[int]]:
        starts, zone = [week.begins_at for week in weeks], zone_named(weeks[0].zone)
        # One row of JSON is read faster than thousands of rows, each of which waits for the event loop.
        ((quarters,),) = await self._database.read(
            """SELECT json_group_array(json_array(began_at, rounds, matches)) FROM quarter_hours
               WHERE guild_id = ? AND began_at >= ? AND began_at < ?""",
            *(guild_id, starts[0], weeks[-1].ends_at),
        )
        by_week, by_hour = [0] * len(weeks), [0] * 24
        for began_at, rounds, matches in json.loads(quarters):
            by_week[bisect_right(starts, began_at) - 1] += matches
            by_hour[datetime.fromtimestamp(began_at, zone).hour] += rounds
        return by_week, by_hour
