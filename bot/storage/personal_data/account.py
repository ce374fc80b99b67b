"""Who a user is in each server, and how they have asked to be told of things."""

from bot.storage.database import Row
from bot.storage.personal_data.items import Item, Sections, json_object, place_text, time_text


def _person(row: Row) -> Item:
    server, user, name, career = row
    return {"name": name, "discord_id": str(user), "server": place_text(server), "stats": json_object(career)}


def _preferences(row: Row) -> Item:
    return dict(zip(("automatic_passing", "mentions", "text_cards"), map(bool, row), strict=True))


def _direct_messages(row: Row) -> Item:
    language, refused = row
    return {"language": language, "refused_by_discord": bool(refused)}


def _prize_role(row: Row) -> Item:
    server, prize, role, at, state = row
    return {
        "server": place_text(server),
        "prize": prize,
        "role": str(role),
        "won": time_text(at) if at else None,
        "state": state,
    }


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


SECTIONS: Sections = {
    "people": (
        """SELECT guild_id, user_id, name, career FROM people LEFT JOIN careers ON person_id = id
           WHERE user_id = ?""",
        _person,
    ),
    "preferences": (
        "SELECT auto_pass, mentions, text_cards FROM preferences WHERE user_id = ?",
        _preferences,
    ),
    "direct_messages": ("SELECT language, refused FROM direct_messages WHERE user_id = ?", _direct_messages),
    "prize_roles": (
        """SELECT people.guild_id, prize, role_id, won_at, state FROM people
           JOIN role_holders ON person_id = id WHERE user_id = ?1
           UNION ALL SELECT guild_id, '', role_id, NULL, 'to take' FROM roles_to_take WHERE user_id = ?1""",
        _prize_role,
    ),
    "table_pings": (
        """SELECT guild_id, channel_id, pinged_at FROM people JOIN table_pings ON person_id = id
           WHERE user_id = ?""",
        _table_ping,
    ),
    "your_tables_that_pinged_others": (
        "SELECT guild_id, match_id, at FROM people JOIN pinged_tables ON person_id = id WHERE user_id = ?",
        _pinged_table,
    ),
}
