"""This module remembers where players' avatars are, and fetches them for the podium's picture."""

import asyncio
import logging
from collections import OrderedDict

import discord

from cogs.core.errors import REQUEST_ERRORS, describe

log = logging.getLogger(__name__)

MOST_AVATARS = 20_000
FETCH_SECONDS = 3
"""A podium waits this long for an avatar, and then goes without it."""
_SIDE = 256


class Avatars:
    """This holds the addresses of the avatars of those who have pressed most lately. It keeps no image."""

    def __init__(self) -> None:
        self.urls: OrderedDict[int, str] = OrderedDict()
        self._chosen: dict[int, discord.Asset] = {}
        """These are the avatars of those who have one of their own."""

    def note(self, user: discord.User | discord.Member) -> None:
        # It takes the account's own avatar, since one that was set for a server must not show in another.
        avatar = user.avatar
        self.urls[user.id] = (avatar or user.default_avatar).url
        self.urls.move_to_end(user.id)
        if avatar:
            self._chosen[user.id] = avatar
        else:
            self._chosen.pop(user.id, None)
        if len(self.urls) > MOST_AVATARS:
            self._chosen.pop(self.urls.popitem(last=False)[0], None)

    async def fetch(self, user_id: int | None) -> bytes | None:
        """Return a user's avatar as a PNG, or None if they have none, or it is too slow or too large."""
        if not (avatar := self._chosen.get(user_id or 0)):
            return None
        try:
            async with asyncio.timeout(FETCH_SECONDS):
                return await avatar.replace(size=_SIDE, format="png").read()
        except REQUEST_ERRORS as error:
            log.info("An avatar was not fetched (%s)", describe(error))
            return None
