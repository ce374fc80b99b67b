"""Hears of each saved change to a table, and wakes the writers of its messages."""

from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakMethod

from bot.storage.matches import Posted, SavedTable
from bot.tables.live import LiveTable
from bot.tables.refusals import Reason, Refusal
from bot.tables.table import Phase
from cogs.delivery.channel import Channel
from cogs.delivery.emojis import EmojiUploader
from cogs.delivery.hand_message import HandMessage
from cogs.delivery.lost_notice import LostNotice
from cogs.delivery.mention import Mention
from cogs.delivery.table_message import TableMessage
from cogs.delivery.writer import Outlet


def _weakly(method: Callable[..., Any]) -> Callable[..., Any]:
    """A call back that makes no cycle, so a closed table is freed at once. After that it does nothing."""
    held = WeakMethod(method)
    return lambda *values: (alive := held()) and alive(*values)


class Messages:
    """All the messages of one table."""

    def __init__(self, outlet: Outlet, live: LiveTable, posted: Posted) -> None:
        self._outlet = outlet
        self._hands: dict[int, HandMessage] = {}
        self.channel = Channel(outlet, live, posted)
        self.table = TableMessage(outlet, self.channel, _weakly(self._sink_hands))
        self._mention = Mention(outlet, self.channel, _weakly(self._has_hand))
        self._on_lost = _weakly(self._lost)

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(
                self._outlet, self.channel, user_id, partial(self._on_lost, user_id)
            )
        return self._hands[user_id]

    def changed(self) -> None:
        for hand in self._hands.values():
            hand.wake()
        self._mention.changed()
        self.table.changed()

    def redraw(self) -> None:
        for hand in self._hands.values():
            hand.redraw()
        self.table.redraw()

    def count_message(self) -> None:
        for hand in self._hands.values():
            hand.count_message()
        self.table.count_message()

    def unblock(self) -> None:
        self.channel.blocked = False
        self.changed()

    def close(self) -> None:
        for writer in (self.table, self._mention, *self._hands.values()):
            writer.close()

    def _has_hand(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].is_live

    def _lost(self, user_id: int) -> None:
        if not self._has_hand(user_id):
            self._hands.pop(user_id, None)
            self._mention.wake()

    def _sink_hands(self) -> None:
        table = self.channel.live.table
        for user_id, hand in self._hands.items():
            if (player := table.find(user_id)) and player.is_member:
                hand.sink()


class Courier:
    """The tables' listener."""

    def __init__(self, outlet: Outlet) -> None:
        self.outlet = outlet
        self._messages: dict[int, Messages] = {}
        self._emojis = EmojiUploader(outlet, self._redraw)
        self._lost: list[LostNotice] = []

    def start(self) -> None:
        self._emojis.wake()

    def find(self, channel_id: int) -> Messages | None:
        return self._messages.get(channel_id)

    def of(self, live: LiveTable) -> Messages:
        messages = self.find(live.table.channel_id)
        if messages is None or messages.channel.live is not live:
            raise Refusal(Reason.TABLE_CLOSED)
        return messages

    def opened(self, live: LiveTable, posted: Posted) -> None:
        messages = Messages(self.outlet, live, posted)
        if live.table.phase is not Phase.CLOSED:
            self._messages[live.table.channel_id] = messages
        messages.changed()

    def lost(self, saved: SavedTable) -> None:
        self._lost.append(LostNotice(self.outlet, saved))
        self._lost[-1].wake()

    def changed(self, live: LiveTable) -> None:
        messages = self.of(live)
        if live.table.phase is Phase.CLOSED:
            # Its writers finish by themselves.
            del self._messages[live.table.channel_id]
        messages.changed()

    def close(self) -> None:
        self.outlet.pacer.close()
        self.outlet.traffic.close()
        for writer in (self._emojis, *self._lost):
            writer.close()
        for messages in self._messages.values():
            messages.close()

    def _redraw(self) -> None:
        for messages in self._messages.values():
            messages.redraw()
