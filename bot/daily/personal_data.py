"""This module exports, forgets and purges a user's entries in the daily deal."""

import json
from datetime import date

from bot.daily.entries import mark_latest_days
from bot.db.database import Row
from bot.db.personal_data import DELETE, Fact, Item, Section, about_nobody, place_text, time_text


def _daily_entry(row: Row) -> Item:
    server, day, places, points, ended_at, finished = row
    return {
        "server": place_text(server),
        "day": date.fromordinal(day).isoformat(),
        "ended": time_text(ended_at) if ended_at else None,
        "finished": bool(finished),
        "places": [place + 1 for place in json.loads(places)],
        "points": points,
    }


def _solo_rating(row: Row) -> Item:
    server, rating = row
    return {"server": place_text(server), "rating": rating}


FACTS = (
    Fact(
        "daily_entries",
        export=[
            Section(
                "daily_deals",
                """SELECT people.guild_id, day, places, points, ended_at, finished FROM people
           JOIN daily_entries ON person_id = id WHERE user_id = ? ORDER BY day""",
                _daily_entry,
            )
        ],
        forget=[mark_latest_days, DELETE],
    ),
    Fact(
        "daily_ratings",
        export=[
            Section(
                "solo_ratings",
                """SELECT people.guild_id, rating FROM people JOIN daily_ratings ON person_id = id
           WHERE user_id = ?""",
                _solo_rating,
            )
        ],
    ),
    *about_nobody("daily_marks", "daily_replies", "daily_days", "daily_calendars"),
)
