"""A slow table reminds its players once before each deadline, and tells them once that the match is over."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.tables.states import Ending, Phase
from bot.tables.views import TableView
from cogs.delivery.channel import TableChannel
from cogs.delivery.outbox import Notice, Outbox
from cogs.table_screens.notices import direct_screen, match_over_screen

SHARE_LEFT = 1 / 4
"""This much of a wait is left at its reminder."""
_END_TOLD_WITHIN_SECONDS = 24 * 60 * 60


class Reminders:
    def __init__(self, outbox: Outbox, channel: TableChannel, mention: Callable[[list[int]], None]) -> None:
        """`mention` takes those who get no direct message, since a table keeps one mention at a time."""
        self._outbox, self._channel, self._mention = outbox, channel, mention
        self._scheduler = channel.services.scheduler

    def changed(self) -> None:
        table, now = self._channel.live.view(), self._scheduler.now()
        key = "reminder at table", table.id
        if not _recipients(table):
            self._scheduler.cancel(key)
        elif table.phase is Phase.CLOSED:
            self._channel.owed.add("end")
            self._scheduler.soon(key, partial(self._tell_the_end, table, now + _END_TOLD_WITHIN_SECONDS))
        elif table.deadline:
            remind_at = table.deadline - table.turn_seconds * SHARE_LEFT
            self._scheduler.at(remind_at, key, partial(self._remind, table, table.deadline))

    async def _remind(self, table: TableView, deadline: float) -> None:
        await self._outbox.tell(self._notice(table, f"reminder {table.decision}", deadline), self._mention)

    async def _tell_the_end(self, table: TableView, until: float) -> None:
        if self._channel.is_open:
            await self._outbox.tell(self._notice(table, "end", until))
            self._channel.delivered("end")

    def _notice(self, table: TableView, about: str, until: float) -> Notice:
        """Any change to the table drops this notice, and `changed` then schedules one that is up to date."""
        channel = self._channel
        return Notice(
            *(table.guild_id, table.channel_id, f"table {table.id} {about}", table.language),
            user_ids=_recipients(table),
            draw_direct=partial(direct_screen, table),
            draw_mention=lambda user_ids, _render: match_over_screen(user_ids),
            until=until,
            wanted=lambda: channel.is_open and channel.live.view() is table,
        )


def _recipients(table: TableView) -> Sequence[int]:
    members = [player for player in table.dealt_in if player.is_member]
    if len(members) < 2 or table.ending is Ending.CHANNEL_GONE:
        return []
    if table.phase is not Phase.CLOSED:
        members = list(table.waiting_for) if table.deadline else []
    return [player.user_id for player in members if player.user_id]
