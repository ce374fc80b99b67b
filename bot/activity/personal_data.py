"""This module exports and purges the counts from which a server's activity is drawn."""

from bot.db.database import Row
from bot.db.personal_data import BY_SERVER, Fact, Item, Section, about_nobody, place_text, time_text


def _week(row: Row) -> Item:
    server, first, last = row
    return {"server": place_text(server), "first_round": time_text(first), "last_round": time_text(last)}


FACTS = (
    # A forgotten user's weeks stay with no name, as their seats in those rounds do, so past counts hold.
    Fact(
        "player_weeks",
        export=[
            Section(
                "weeks_played",
                """SELECT people.guild_id, first_at, last_at FROM people JOIN player_weeks ON person_id = id
           WHERE user_id = ? ORDER BY first_at""",
                _week,
            )
        ],
        forget=[],
        purge=BY_SERVER,
    ),
    *about_nobody("quarter_hours"),
)
