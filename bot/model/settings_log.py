"""A change to a server's settings, and who made it."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from bot.model.server_settings import ServerSettings

Edit: TypeAlias = Callable[[ServerSettings], ServerSettings]


class Change(NamedTuple):
    name: str
    at: int
    before: ServerSettings
    after: ServerSettings
    is_undo: bool
    is_repair: bool
    """Damaged settings were saved again, and `before` is what was found. Stored as an undo that is undone."""

    def localised(self, locale_language: str) -> "Change":
        before, after = self.before.localised(locale_language), self.after.localised(locale_language)
        return self._replace(before=before, after=after)


class Author(NamedTuple):
    guild_id: int
    person_id: int
    at: float
