"""This module stores each person's name in each server, and their preferences."""

from collections.abc import Collection
from dataclasses import astuple, dataclass, replace

from bot.db.database import Database, Row


@dataclass(frozen=True, slots=True)
class Preferences:
    auto_pass: bool = False
    mentions: bool = True
    text_cards: bool = False
    teasing: bool = True
    """If this is false, the person is the target of no order and no joke."""


@dataclass(frozen=True, slots=True)
class DirectMessageChoice:
    """This is a user's request to be reminded by direct message."""

    language: str
    """This is the language that the user's Discord was set to when they asked."""
    refused: bool
    """This is true if Discord refused a direct message, so that none is sent until the user asks again."""


@dataclass(frozen=True, slots=True)
class Person:
    """A person is a Discord user as one server knows them. A user is a different person in each server."""

    id: int
    user_id: int | None
    """This is the person's Discord id, or None once they have been forgotten."""
    name: str
    preferences: Preferences = Preferences()


_SELECT = """
    SELECT id, user_id, name, auto_pass, mentions, text_cards, teasing
    FROM people LEFT JOIN preferences USING (user_id)
"""
_TAKEN = "EXISTS (SELECT 1 FROM people WHERE guild_id = ?1 AND name = ?3 COLLATE NOCASE AND user_id != ?2)"


def _preferences(row: Row) -> Preferences:
    return Preferences() if row[0] is None else Preferences(*map(bool, row))


def _person(row: Row) -> Person:
    return Person(row[0], row[1], row[2], _preferences(row[3:]))


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, guild_id: int, user_id: int) -> Person | None:
        rows = await self._database.read(f"{_SELECT} WHERE user_id = ? AND guild_id = ?", user_id, guild_id)
        return _person(rows[0]) if rows else None

    async def meet(self, guild_id: int, user_id: int, name: str, namesake: str | None = None) -> Person:
        """Find or create the person for a server's member, and update their name.

        If someone else in the server has that name, they go by `namesake` instead.
        """
        ((taken,),) = await self._database.read(f"SELECT {_TAKEN}", guild_id, user_id, name)
        known = await self.find(guild_id, user_id)
        if known and known.name == (namesake if taken and namesake else name):
            return known
        ((person_id, name),) = await self._database.write(
            f"""INSERT INTO people (guild_id, user_id, name) VALUES (?1, ?2, iif({_TAKEN}, ?4, ?3))
                ON CONFLICT DO UPDATE SET name = excluded.name RETURNING id, name""",
            *(guild_id, user_id, name, namesake or name),
        )
        return Person(person_id, user_id, name, await self.preferences(user_id))

    async def by_id(self, ids: Collection[int]) -> dict[int, Person]:
        rows = await self._database.read(
            f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?))", str(list(ids))
        )
        return {row[0]: _person(row) for row in rows}

    async def preferences(self, user_id: int) -> Preferences:
        rows = await self._database.read(
            "SELECT auto_pass, mentions, text_cards, teasing FROM preferences WHERE user_id = ?", user_id
        )
        return _preferences(rows[0]) if rows else Preferences()

    async def prefer(self, user_id: int, key: str, on: bool) -> Preferences:
        """Change one preference alone, so that two changes made at once are both kept."""
        first = replace(Preferences(), **{key: on})  # This refuses any key that is not a column.
        (row,) = await self._database.write(
            f"""INSERT INTO preferences VALUES (?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET {key} = excluded.{key}
                RETURNING auto_pass, mentions, text_cards, teasing""",
            *(user_id, *astuple(first)),
        )
        return _preferences(row)


class DirectMessages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user_id: int) -> DirectMessageChoice | None:
        sql = "SELECT language, refused FROM direct_messages WHERE user_id = ?"
        rows = await self._database.read(sql, user_id)
        return DirectMessageChoice(rows[0][0], bool(rows[0][1])) if rows else None

    async def ask(self, user_id: int, language: str) -> None:
        await self._database.write("REPLACE INTO direct_messages VALUES (?, ?, 0)", user_id, language)

    async def stop(self, user_id: int) -> None:
        await self._database.write("DELETE FROM direct_messages WHERE user_id = ?", user_id)

    async def refused(self, user_id: int) -> None:
        await self._database.write("UPDATE direct_messages SET refused = 1 WHERE user_id = ?", user_id)
