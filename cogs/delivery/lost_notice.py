"""The writer that clears up after a table that could not be brought back."""

import json
import secrets
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.tables.states import Venue
from bot.tables.store import Posted, SavedTable
from bot.text.locales import ENGLISH, language_for, speaking
from cogs.core import payloads
from cogs.core.errors import Failure
from cogs.core.posting import bot_lacks_in
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.delivery.writer import Writer
from cogs.table_screens.notices import lost_screen

_POSTED_AGAIN = (Failure.MESSAGE_TOO_OLD, Failure.THREAD_ARCHIVED, Failure.NOT_AUTHOR)


class LostNotice(Writer):
    """Puts a notice in place of the table's message, and deletes its mention."""

    def __init__(self, services: DeliveryServices, saved: SavedTable, posted: Posted) -> None:
        super().__init__(services)
        self._place = services.client.get_partial_messageable(saved.channel_id, guild_id=saved.guild_id)
        self._message_id = posted.message_id or 0
        self._nonce = secrets.token_hex(8)
        with speaking(_language_of(saved)):
            self._screen = lost_screen()
        self._requests: deque[Callable[[], Awaitable[None]]] = deque()
        if saved.venue != Venue.CHANNEL:
            return  # No token outlasts a restart.
        if self._message_id:
            self._requests.append(self._edit)
        if posted.mention_id:
            self._requests.append(partial(self._delete, posted.mention_id))

    def due(self) -> Priority | None:
        return Priority.EDIT if self._requests and self._may_write() else None

    async def write(self) -> None:
        await self._requests[0]()
        self._requests.popleft()

    def recover(self, failure: Failure) -> bool:
        if failure.passes:
            return False
        failed = self._requests.popleft()
        if failure in _POSTED_AGAIN and failed == self._edit:
            self._requests.extendleft([partial(self._delete, self._message_id), self._post])
        elif failure is not Failure.MESSAGE_GONE:
            self._requests.clear()
        return True

    def _may_write(self) -> bool:
        if not self.services.knows(self._place.guild_id or 0):
            return False
        cached = self.services.client.get_channel(self._place.id)
        channel = cached.parent if isinstance(cached, discord.Thread) else cached
        if not isinstance(channel, discord.abc.GuildChannel):
            return True
        return not bot_lacks_in(channel, in_thread=channel is not cached)

    async def _edit(self) -> None:
        message = self._place.get_partial_message(self._message_id)
        await message.edit(**payloads.arguments(self._screen, editing=True))

    async def _post(self) -> None:
        await self._place.send(nonce=self._nonce, **payloads.arguments(self._screen, editing=False))

    async def _delete(self, message_id: int) -> None:
        await self._place.get_partial_message(message_id).delete()


def _language_of(saved: SavedTable) -> str:
    """The table's language, if that much of it can be read."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return language_for(str(json.loads(saved.state)["language"]))
    return ENGLISH
