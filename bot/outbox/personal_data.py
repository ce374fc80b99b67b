"""This module exports, forgets and purges the record of the notices that a user has lately been sent."""

from bot.db.database import Row
from bot.db.personal_data import BY_SERVER, Fact, Item, Section, place_text, time_text


def _notice(row: Row) -> Item:
    server, key, message_id, kept_until = row
    return {
        "server": place_text(server),
        "about": key,
        "sent": message_id is not None,
        "kept_until": time_text(kept_until),
    }


FACTS = (
    Fact(
        "outbox",
        export=[
            Section(
                "notices_to_you",
                """SELECT people.guild_id, key, message_id, kept_until FROM people
                   JOIN outbox ON outbox.guild_id = people.guild_id AND person_id = id WHERE user_id = ?""",
                _notice,
            )
        ],
        purge=BY_SERVER,
    ),
)
