"""A channel holds what the writers of some public messages share: a route, and whether they may write."""

import logging
import time
from collections.abc import Awaitable, Callable, Sequence

import discord

from bot.db.database import StorageError
from bot.runtime.timers import poll_until
from bot.tables.states import Phase, Venue
from bot.tables.store import Posted
from bot.tables.views import ShownTable
from bot.text.render_options import RenderOptions
from cogs.core.errors import Failure
from cogs.core.posting import bot_lacks_in
from cogs.delivery.routes import ChannelRoute, Route, TokenRoute
from cogs.delivery.services import DeliveryServices

log = logging.getLogger(__name__)

FIRST_POST_SECONDS = 6
"""A host waits this long to hear whether their lobby could be posted."""
RETRY_SECONDS = 10
"""After a refusal with no known cause, no press tries again for this long. Each counts towards a ban."""


class Channel:
    """This is open while the bot has its permissions there, and until Discord refuses a request."""

    def __init__(
        self, services: DeliveryServices, guild_id: int, channel_id: int, route: Route | None = None
    ) -> None:
        self.services = services
        self.route: Route = route or ChannelRoute(services, guild_id, channel_id)
        self.refused = False
        self._guild_id, self._channel_id = guild_id, channel_id

    @property
    def is_open(self) -> bool:
        return not self.refused and self.services.may_post(self._guild_id, self._channel_id)

    def render_options(self) -> RenderOptions:
        return self.services.render_options(self._cached())

    def recover(self, failure: Failure) -> bool:
        """Take in a failure, and say whether it was about the channel and not about one message."""
        if failure not in (Failure.CHANNEL_GONE, Failure.THREAD_LOCKED, Failure.NO_ACCESS):
            return False
        self._refuse(failure)
        return True

    def _refuse(self, failure: Failure) -> None:
        self.refused = True

    def _cached(self) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self.services.client.get_guild(self._guild_id)
        return guild.get_channel_or_thread(self._channel_id) if guild else None


class TableChannel(Channel):
    """A table's channel also learns from presses, and keeps its table paused while it is not open."""

    def __init__(
        self, services: DeliveryServices, live: ShownTable, posted: Posted, on_change: Callable[[], None]
    ) -> None:
        """`on_change` is called when the writers may have more or less to do than before."""
        table = live.view()
        self.tokens = TokenRoute() if table.venue is Venue.TOKENS else None
        super().__init__(services, table.guild_id, table.channel_id, self.tokens)
        self.live = live
        self.posted = posted
        self.owed = {"table"}
        """These kinds of message must go out before a closed table is finished with."""
        self._is_open = False
        self._on_change = on_change
        self._parent_id: int | None = None
        self._is_gone = False
        self._retry_at = 0.0
        self._first_post_failed = False
        self._first_refusal: Failure | None = None

    @property
    def is_open(self) -> bool:
        """It is not open until the gateway or a press has shown the bot's permissions."""
        return self._is_open

    def follow_press(self, lacking: Sequence[str], channel: object) -> None:
        """Go by the permissions that an interaction shows. The gateway may not tell of a private thread."""
        if isinstance(channel, discord.Thread):
            self._parent_id = channel.parent_id
        if lacking or time.monotonic() >= self._retry_at:
            self._set_lacking(tuple(lacking) or None)

    def follow_gateway(self) -> None:
        """Go by the permissions that the gateway has told of, since Discord refuses no edit and no token."""
        cached, known = self._cached(), self.live.view().lacking
        parent_id = cached.parent_id if isinstance(cached, discord.Thread) else self._parent_id
        channel = self.services.client.get_channel(parent_id) if parent_id else cached
        if not isinstance(channel, discord.abc.GuildChannel):
            self._set_lacking(known)
        elif lacking := bot_lacks_in(channel, in_thread=parent_id is not None):
            self._set_lacking(tuple(lacking))
        elif known != ():
            self._set_lacking(None)

    async def first_refusal(self) -> Failure | None:
        """Wait a little for a new lobby's first post. If that was refused, the table has closed."""
        given_up_at = time.monotonic() + FIRST_POST_SECONDS
        await poll_until(
            lambda: self.posted.message_round or self._first_post_failed or time.monotonic() >= given_up_at
        )
        return self._first_refusal

    def remember(self, posted: Posted) -> None:
        self.posted = posted
        self._note(lambda: self.services.store.messages.remember(self.live.view().id, self.posted))

    def delivered(self, kind: str) -> None:
        """Note that one of a closed table's last messages is out. A start sends any that are still owed."""
        if kind in self.owed:
            self.owed.remove(kind)
            if not self.owed:
                self.finish()

    def finish(self) -> None:
        """Note that no start needs to bring the closed table back."""
        self._note(lambda: self.services.store.matches.mark_announced(self.live.view().id))

    def recover(self, failure: Failure) -> bool:
        if failure.spends_token or failure is Failure.FOLLOW_UPS_LIMITED:
            self._on_change()
            return True
        self._first_post_failed |= failure.is_transient
        return super().recover(failure)

    def gone(self) -> None:
        """Close a table that can never be shown again."""
        self._is_open, self._is_gone = False, True
        self.services.background.run(self.close_unseen())

    async def close_unseen(self) -> None:
        """Close a table with no last message, so that it does not hold its channel."""
        self._is_open, self._is_gone = False, True
        try:
            await self.live.close_unshown()
            self.finish()
        finally:
            self._first_post_failed = True

    def _refuse(self, failure: Failure) -> None:
        if self.live.view().phase is Phase.LOBBY and not self.posted.message_round:
            self._first_refusal = failure
            self.gone()
        elif failure is Failure.CHANNEL_GONE:
            self.gone()
        elif self.is_open:
            self._retry_at = time.monotonic() + RETRY_SECONDS
            self._set_lacking(())

    def _set_lacking(self, lacking: tuple[str, ...] | None) -> None:
        if self._is_gone or (lacking, lacking is None) == (self.live.view().lacking, self.is_open):
            return
        self._is_open = lacking is None
        if lacking:
            self._retry_at = 0
        self.live.set_lacking(lacking)
        if lacking is not None and self.live.view().phase is Phase.CLOSED:
            self.finish()
        self._on_change()

    def _note(self, write: Callable[[], Awaitable[None]]) -> None:
        async def note() -> None:
            try:
                await write()
            except StorageError as error:
                log.warning("Table %d may be posted twice after a restart: %s", self.live.view().id, error)

        self.services.background.run(note())
