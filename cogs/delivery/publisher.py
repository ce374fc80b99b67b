"""The publisher hears of each saved change to a table, and wakes the writers of its messages."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from bot.refusals import Reason, Refusal
from bot.tables.events import TableSubscriber
from bot.tables.states import Phase, Venue
from bot.tables.store import Posted, SavedTable
from bot.tables.views import ShownTable
from bot.text.locales import ENGLISH, language_for, speaking
from bot.text.render_options import RenderOptions
from cogs.core.components import Screen
from cogs.core.context import Context
from cogs.delivery.channel import Channel
from cogs.delivery.hand_message import HandMessage
from cogs.delivery.live_message import Leftovers, LiveMessage
from cogs.delivery.outbox import Outbox
from cogs.delivery.practice_message import PracticeMessage, PracticeMessages
from cogs.delivery.services import DeliveryServices
from cogs.delivery.table_messages import TableMessages
from cogs.delivery.writer import Writer
from cogs.table_screens.notices import lost_screen


class LostNotice(LiveMessage[SavedTable]):
    """This puts a notice in place of the message of a table that could not be brought back."""

    def __init__(self, leftovers: Leftovers, saved: SavedTable, message_id: int | None) -> None:
        super().__init__(leftovers.channel, leftovers, saved)
        self._message_id = message_id
        self._reposts_left = -1  # A message that is gone misleads nobody, and so needs no notice.

    @property
    def message_id(self) -> int | None:
        return self._message_id

    def forget_message(self) -> None:
        self._message_id = None

    async def remember_message(self, message_id: int, view: SavedTable) -> None:
        self._message_id = message_id

    async def draw(self, view: SavedTable, render: RenderOptions) -> Screen:
        language = ENGLISH
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            language = language_for(str(json.loads(view.state)["language"]))
        with speaking(language):
            return lost_screen()


class TablePublisher(TableSubscriber):
    def __init__(self, services: DeliveryServices, outbox: Outbox) -> None:
        self._services = services
        self._outbox = outbox
        self.practice = PracticeMessages(services.background)
        self._messages: dict[int, TableMessages] = {}
        self._in_channel: dict[int, TableMessages] = {}
        self._in_guild: defaultdict[int, set[TableMessages]] = defaultdict(set)
        """This holds the open tables, and the closed ones whose podiums wait for the gateway."""
        self._posted: dict[int, Posted] = {}
        """These are the messages of the tables that are about to be brought back."""
        self._lost: list[Writer] = []

    async def start(self) -> None:
        self._posted = await self._services.store.messages.of_unfinished()

    def in_channel(self, channel_id: int) -> TableMessages | None:
        """Give the messages of the channel's public table."""
        return self._in_channel.get(channel_id)

    @contextmanager
    def attending(self, ctx: Context) -> Iterator[None]:
        """Surround the answer to any interaction, and then offer its token to the channel's table."""
        before = self.in_channel(ctx.channel_id)
        with before.attending(ctx) if before else nullcontext():
            try:
                yield
            finally:
                # The interaction may have opened a table, or closed one that has its podium still to post.
                if messages := self.in_channel(ctx.channel_id) or before:
                    messages.take_token(ctx)

    def of(self, live: ShownTable) -> TableMessages:
        if messages := self._messages.get(live.view().id):
            return messages
        raise Refusal(Reason.TABLE_CLOSED)

    def hand(self, live: ShownTable, user_id: int) -> HandMessage | PracticeMessage:
        if live.view().venue is Venue.PRIVATE:
            return PracticeMessage(self.practice, live)
        return self.of(live).hand(user_id)

    def table_opened(self, live: ShownTable) -> None:
        table = live.view()
        if table.venue is Venue.PRIVATE:
            return
        messages = TableMessages(self._services, self._outbox, live, self._posted.pop(table.id, Posted()))
        if table.phase is not Phase.CLOSED:
            self._messages[table.id] = self._in_channel[table.channel_id] = messages
        elif table.venue is Venue.TOKENS:
            messages.channel.finish()  # No token outlasts a restart. The next press on it shows its end.
            return
        self._in_guild[table.guild_id].add(messages)
        messages.changed()
        if messages.table.has_podium:
            messages.channel.delivered("table")
        if self._services.knows(table.guild_id):
            self._follow_gateway(messages)

    def permissions_changed(self, guild_id: int | None = None) -> None:
        """Take in the gateway's news of a server's channels or roles, or with no id of every server's."""
        for known in list(self._in_guild) if guild_id is None else [guild_id]:
            for messages in list(self._in_guild.get(known, ())):
                self._follow_gateway(messages)
        for writer in self._lost:
            writer.wake()

    def table_changed(self, live: ShownTable) -> None:
        if live.view().venue is not Venue.PRIVATE:
            self.of(live).changed()

    def match_closed(self, live: ShownTable) -> None:
        """Let go of a closed table, whose writers finish by themselves."""
        table = live.view()
        if table.venue is not Venue.PRIVATE:
            del self._in_channel[table.channel_id]
            messages = self._messages.pop(table.id)
            if messages.channel.is_open:
                self._release(messages)
            # Just after a start, the podium waits for the gateway to tell of the bot's permissions.
            elif self._services.knows(table.guild_id):
                self._follow_gateway(messages)

    def table_lost(self, saved: SavedTable) -> None:
        posted = self._posted.pop(saved.id, Posted())
        if saved.venue == Venue.CHANNEL:  # No token outlasts a restart.
            leftovers = Leftovers(Channel(self._services, saved.guild_id, saved.channel_id))
            if posted.mention_id:
                leftovers.add(posted.mention_id)
            self._lost += leftovers, LostNotice(leftovers, saved, posted.message_id)
            self._lost[-1].wake()

    def redraw(self) -> None:
        """Draw every table and hand again, as is needed when emojis have come into use."""
        for messages in self._messages.values():
            messages.redraw()

    def close(self) -> None:
        self._services.rate_limiter.close()
        self._services.monitor.close()
        self.practice.close()
        for writer in self._lost:
            writer.close()
        for messages in self._messages.values():
            messages.close()

    def _follow_gateway(self, messages: TableMessages) -> None:
        messages.channel.follow_gateway()
        if messages.channel.live.view().phase is Phase.CLOSED:
            self._release(messages)

    def _release(self, messages: TableMessages) -> None:
        guild_id = messages.channel.live.view().guild_id
        self._in_guild[guild_id].discard(messages)
        if not self._in_guild[guild_id]:
            del self._in_guild[guild_id]
