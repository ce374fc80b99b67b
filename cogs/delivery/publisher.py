"""Hears of each saved change to a table, and wakes the writers of its messages."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from bot.refusals import Reason, Refusal
from bot.tables.events import TableSubscriber
from bot.tables.states import Phase, Venue
from bot.tables.store import Posted, SavedTable
from bot.tables.views import ShownTable
from cogs.core.context import Context
from cogs.delivery.emojis import EmojiUploader
from cogs.delivery.hand_message import HandMessage
from cogs.delivery.lost_notice import LostNotice
from cogs.delivery.practice_message import PracticeMessage, PracticeMessages
from cogs.delivery.services import DeliveryServices
from cogs.delivery.table_messages import TableMessages


class TablePublisher(TableSubscriber):
    def __init__(self, services: DeliveryServices) -> None:
        self.services = services
        self.practice = PracticeMessages(services.background)
        self._messages: dict[int, TableMessages] = {}
        self._in_channel: dict[int, TableMessages] = {}
        self._in_guild: defaultdict[int, set[TableMessages]] = defaultdict(set)
        """The open tables, and the closed ones that a start has brought back to post their podiums."""
        self._posted: dict[int, Posted] = {}
        """The messages of the tables that are about to be brought back."""
        self._emojis = EmojiUploader(services, self._redraw)
        self._lost: list[LostNotice] = []

    async def start(self) -> None:
        self._posted = await self.services.store.messages.of_unfinished()
        self._emojis.wake()

    def in_channel(self, channel_id: int) -> TableMessages | None:
        """The messages of the channel's public table."""
        return self._in_channel.get(channel_id)

    @contextmanager
    def attending(self, ctx: Context) -> Iterator[None]:
        """Surrounds the answer to any interaction, and then offers its token to the channel's table."""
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
        messages = TableMessages(self.services, live, self._posted.pop(table.id, Posted()))
        if table.phase is not Phase.CLOSED:
            self._messages[table.id] = self._in_channel[table.channel_id] = messages
        elif table.venue is Venue.TOKENS:
            messages.channel.finish()  # No token outlasts a restart. The next press on it shows its end.
            return
        self._in_guild[table.guild_id].add(messages)
        messages.changed()
        if messages.table.has_podium:
            messages.channel.delivered("table")
        if self.services.knows(table.guild_id):
            self._follow_gateway(messages)

    def permissions_changed(self, guild_id: int | None = None) -> None:
        """The gateway has news of a server's channels or roles. With no id, it has told of every server."""
        for known in list(self._in_guild) if guild_id is None else [guild_id]:
            for messages in list(self._in_guild.get(known, ())):
                self._follow_gateway(messages)
        for notice in self._lost:
            notice.wake()

    def table_changed(self, live: ShownTable) -> None:
        if live.view().venue is not Venue.PRIVATE:
            self.of(live).changed()

    def match_closed(self, live: ShownTable) -> None:
        """Its writers finish by themselves."""
        table = live.view()
        if table.venue is not Venue.PRIVATE:
            del self._in_channel[table.channel_id]
            self._release(self._messages.pop(table.id))

    def table_lost(self, saved: SavedTable) -> None:
        self._lost.append(LostNotice(self.services, saved, self._posted.pop(saved.id, Posted())))
        self._lost[-1].wake()

    def close(self) -> None:
        self.services.rate_limiter.close()
        self.services.monitor.close()
        self.practice.close()
        for writer in (self._emojis, *self._lost):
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

    def _redraw(self) -> None:
        for messages in self._messages.values():
            messages.redraw()
