"""This module lets each package declare what it stores about people, to be exported, forgotten and purged.

Each package lists its facts as `FACTS` in its own `personal_data.py`, and `bot.privacy` goes through them.
"""

import json
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeAlias

from bot.db import guild_ids
from bot.db.database import Connection, Row
from bot.durations import DAY

Item: TypeAlias = dict[str, Any]
Step: TypeAlias = str | Callable[[Connection, int], Awaitable[None]]
"""A step of forgetting is a statement that may use `:user` and `:now`, or a function that takes the user."""

KEPT_SECONDS = 30 * DAY
"""This is how long anything is kept after a server or a user has left."""
THEM = "(SELECT id FROM people WHERE user_id = :user)"
DELETE = f"DELETE FROM {{table}} WHERE person_id IN {THEM}"
BY_PERSON = ("DELETE FROM {table} WHERE person_id IN (SELECT id FROM people WHERE guild_id = :guild)",)
BY_SERVER = ("DELETE FROM {table} WHERE guild_id = :guild",)


class Section(NamedTuple):
    """A section of the export has a name, a query that takes the user's id, and a formatter for each row."""

    name: str
    query: str
    tell: Callable[[Row], Item]


class Fact(NamedTuple):
    """A fact says how one SQL table is exported, forgotten and purged.

    The defaults suit a table with a `person_id` column: all of a user's rows are exported under the table's
    name, and deleted when the user is forgotten or their server is purged. `{table}` in a statement stands
    for the table's name.
    """

    table: str
    export: Sequence[Section] | None = None
    forget: Sequence[Step] = (DELETE,)
    purge: Sequence[str] = BY_PERSON


def about_nobody(*tables: str) -> list[Fact]:
    """Declare tables that have a `guild_id` and no link to a person, so that only the purge touches them."""
    return [Fact(table, export=[], forget=[], purge=BY_SERVER) for table in tables]


def time_text(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} UTC"


def place_text(guild_id: int) -> str:
    """Describe a server, a DM or a group for the `server` field of an export."""
    if guild_ids.is_dm(guild_id):
        return f"DM {-guild_id}"
    return (
        f"guest in {guild_ids.server_id(guild_id)}" if guild_ids.is_dm_or_guest(guild_id) else str(guild_id)
    )


def json_object(stored: str | bytes | None) -> Item:
    """Parse a stored JSON object, or return an empty one, so that a damaged row cannot fail an export."""
    try:
        found = json.loads(stored or "{}")
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}
