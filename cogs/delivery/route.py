"""The two ways to write a public message: by channel id, or by token. A table keeps one for life."""

from typing import NamedTuple, Protocol

import discord

from cogs.core.components import Screen


class Post(NamedTuple):
    message_id: int
    is_current: bool
    """False if it may show the screen of an earlier try, whose answer was lost."""


class Route(Protocol):
    """Each request raises one of `REQUEST_ERRORS` if it fails."""

    paced: bool
    """Whether its requests count against the global limit."""

    def until_post(self, spare: int = 0) -> float:
        """The seconds until it can post and keep `spare` posts for others. Infinity if that takes a press."""

    def reaches(self, message_id: int) -> bool:
        """Whether it can edit and delete a message."""

    def may_attach(self) -> bool:
        """False if Attach Files is known to be lacking."""

    async def post(self, kind: str, screen: Screen, mentions: discord.AllowedMentions) -> Post: ...

    async def edit(self, message_id: int, screen: Screen) -> None: ...

    async def delete(self, message_id: int) -> None: ...
