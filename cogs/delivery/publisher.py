"""Hears of each saved change to a table, and wakes the writers of its messages."""

from bot.storage.matches import Posted, SavedTable
from bot.tables.live_table import LiveTable
from bot.tables.refusals import Reason, Refusal
from bot.tables.table import Phase
from cogs.delivery.emojis import EmojiUploader
from cogs.delivery.lost_notice import LostNotice
from cogs.delivery.services import DeliveryServices
from cogs.delivery.table_messages import TableMessages


class TablePublisher:
    """The tables' listener."""

    def __init__(self, services: DeliveryServices) -> None:
        self.services = services
        self._messages: dict[int, TableMessages] = {}
        self._emojis = EmojiUploader(services, self._redraw)
        self._lost: list[LostNotice] = []

    def start(self) -> None:
        self._emojis.wake()

    def find(self, channel_id: int) -> TableMessages | None:
        return self._messages.get(channel_id)

    def of(self, live: LiveTable) -> TableMessages:
        messages = self.find(live.table.channel_id)
        if messages is None or messages.channel.live is not live:
            raise Refusal(Reason.TABLE_CLOSED)
        return messages

    def opened(self, live: LiveTable, posted: Posted) -> None:
        messages = TableMessages(self.services, live, posted)
        if live.table.phase is not Phase.CLOSED:
            self._messages[live.table.channel_id] = messages
        messages.changed()

    def lost(self, saved: SavedTable) -> None:
        self._lost.append(LostNotice(self.services, saved))
        self._lost[-1].wake()

    def changed(self, live: LiveTable) -> None:
        messages = self.of(live)
        if live.table.phase is Phase.CLOSED:
            # Its writers finish by themselves.
            del self._messages[live.table.channel_id]
        messages.changed()

    def close(self) -> None:
        self.services.rate_limiter.close()
        self.services.monitor.close()
        for writer in (self._emojis, *self._lost):
            writer.close()
        for messages in self._messages.values():
            messages.close()

    def _redraw(self) -> None:
        for messages in self._messages.values():
            messages.redraw()
