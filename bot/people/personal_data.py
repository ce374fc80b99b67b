"""This module exports, forgets and purges a user's names, preferences and choices about notifications."""

from bot.db.database import Row
from bot.db.personal_data import (
    BY_SERVER,
    Fact,
    Item,
    Section,
    about_nobody,
    json_object,
    place_text,
    time_text,
)
from bot.people.lobby_calls import MODULUS


def _table_ping(row: Row) -> Item:
    server, channel, at = row
    return {
        "server": place_text(server),
        "channel": str(channel),
        "last_pinged": time_text(at) if at else None,
    }


def _pinged_table(row: Row) -> Item:
    server, match, at = row
    return {"server": place_text(server), "match": match, "pinged": time_text(at)}


def _lobby_call(row: Row) -> Item:
    """Format a call to a lobby, naming neither the inviter nor the member to the other."""
    server, match, at = row
    return {"server": place_text(server), "match": match, "made": time_text(at)}


def _preferences(row: Row) -> Item:
    return dict(zip(("automatic_passing", "mentions", "text_cards", "teasing"), map(bool, row), strict=True))


def _direct_messages(row: Row) -> Item:
    language, refused = row
    return {"language": language, "refused_by_discord": bool(refused)}


def _person(row: Row) -> Item:
    server, user, name, career = row
    return {"name": name, "discord_id": str(user), "server": place_text(server), "stats": json_object(career)}


def _unless_known_elsewhere(table: str) -> str:
    """Return SQL that purges a user's preferences only along with the last server that knows them."""
    return f"""DELETE FROM {table} WHERE user_id IN (SELECT user_id FROM people WHERE guild_id = :guild)
               AND NOT EXISTS (SELECT 1 FROM people WHERE user_id = {table}.user_id AND guild_id != :guild)"""


_CALLS = "SELECT guild_id, match_id, at FROM lobby_calls"

FACTS = (
    *about_nobody("invitations"),
    # These rows hold no id, and stay for their hour so that being forgotten lifts no limit.
    Fact(
        "lobby_calls",
        export=[
            Section("lobbies_that_called_you", f"{_CALLS} WHERE member = ? % {MODULUS}", _lobby_call),
            Section("your_invitations", f"{_CALLS} WHERE inviter = ? % {MODULUS}", _lobby_call),
        ],
        forget=[],
        purge=BY_SERVER,
    ),
    Fact(
        "table_pings",
        export=[
            Section(
                "table_pings",
                """SELECT guild_id, channel_id, pinged_at FROM people JOIN table_pings ON person_id = id
           WHERE user_id = ?""",
                _table_ping,
            )
        ],
    ),
    Fact(
        "pinged_tables",
        export=[
            Section(
                "your_tables_that_pinged_others",
                """SELECT guild_id, match_id, at FROM people JOIN pinged_tables ON person_id = id
           WHERE user_id = ?""",
                _pinged_table,
            )
        ],
    ),
    Fact(
        "preferences",
        export=[
            Section(
                "preferences",
                "SELECT auto_pass, mentions, text_cards, teasing FROM preferences WHERE user_id = ?",
                _preferences,
            )
        ],
        forget=["DELETE FROM preferences WHERE user_id = :user"],
        purge=[_unless_known_elsewhere("preferences")],
    ),
    Fact(
        "direct_messages",
        export=[
            Section(
                "direct_messages",
                "SELECT language, refused FROM direct_messages WHERE user_id = ?",
                _direct_messages,
            )
        ],
        forget=["DELETE FROM direct_messages WHERE user_id = :user"],
        purge=[_unless_known_elsewhere("direct_messages")],
    ),
    # This comes last, because every other fact finds a user's rows through it.
    Fact(
        "people",
        export=[
            Section(
                "people",
                """SELECT guild_id, user_id, name, career FROM people LEFT JOIN careers ON person_id = id
           WHERE user_id = ?""",
                _person,
            )
        ],
        forget=["UPDATE people SET user_id = NULL, name = '' WHERE user_id = :user"],
        purge=BY_SERVER,
    ),
)
