"""The writer of a table's public message: one a round, edited in place and kept in sight."""

import asyncio
from collections import deque
from collections.abc import Callable
from datetime import timedelta

import discord

from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text.locales import speaking
from bot.text.render_options import PLAIN, RenderOptions
from cogs.core.charts import line_chart
from cogs.core.components import Screen
from cogs.core.errors import Failure
from cogs.delivery.channel import TableChannel
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.delivery.writer import Writer
from cogs.table_screens.podium import charted_totals, closing_screen
from cogs.table_screens.results import has_result, past_screen
from cogs.table_screens.table import table_screen

BURIED_AFTER = 8
MOST_REPOSTS = 3
"""A round's table comes back this often. Whoever deletes it once more must mean it."""
_EDITABLE_FOR = timedelta(minutes=55)
"""Discord limits edits harder once a message is an hour old."""


class TableMessage(Writer):
    def __init__(
        self, services: DeliveryServices, channel: TableChannel, on_new_round: Callable[[], None]
    ) -> None:
        super().__init__(services)
        self._channel = channel
        self._on_new_round = on_new_round
        self._view = channel.live.view()
        self._written: TableView | None = None
        self._shown: int | None = None
        self._leftovers: deque[tuple[int, TableView | None]] = deque(maxlen=8)
        """Earlier messages: each to be left as its round's result, or else deleted."""
        self._tidying = self._tidy_plainly = False
        self._since = 0
        self._move = False
        self._reposts = 0
        self._plain = False
        self._charting = self._chart_refused = False

    def changed(self) -> None:
        before, self._view = self._view, self._channel.live.view()
        posted = self._channel.posted
        if posted.message_id and posted.message_round < _round_of(self._view):
            last = self._view if self._view.phase is Phase.CLOSED else before
            self._leftovers.append((posted.message_id, last if has_result(last) else None))
            self._channel.posted = posted._replace(message_id=None)
        if _round_of(before) != _round_of(self._view):
            self._reposts, self._plain = 0, False
        self._move |= self._since >= BURIED_AFTER and self._view.phase is not Phase.CLOSED
        table = self._view
        # The gap saves edits during a run of quick moves. These two end one.
        humans_turn = self._view.awaited and table.computer_moved_last
        if self.healthy and (humans_turn or table.phase is not Phase.PLAYING):
            self.hurry()
        else:
            self.wake()

    def redraw(self) -> None:
        self._written = None
        self.wake()

    def count_message(self) -> None:
        self._since += 1
        table = self._view
        # A table that nobody is playing at just now waits for its next move, and stays out of the chat.
        if self._since >= BURIED_AFTER and not table.paused and not table.is_slow:
            self._move = True
            self.wake()

    def move_down(self) -> None:
        self._move, self._reposts = True, 0
        self.hurry()

    def deleted(self) -> None:
        self._channel.posted = self._channel.posted._replace(message_id=None)
        self._reposts += 1
        self.wake()

    def due(self) -> Priority | None:
        if self._channel.blocked:
            return None
        if self._needs_posting():
            return Priority.POST
        if self._channel.posted.message_id and self._written is not self._view:
            return Priority.EDIT
        return Priority.DELETE if self._leftovers else None

    async def write(self) -> None:
        with speaking(self._view.language):
            await self._write()

    async def _write(self) -> None:
        priority, view = self.due(), self._view
        # A busy table always has an edit due, so its leftovers take every other turn.
        self._tidying = bool(self._leftovers) and (
            priority is Priority.DELETE or (priority is Priority.EDIT and not self._tidying)
        )
        if self._tidying:
            await self._tidy()
        elif priority is not None:
            totals = charted_totals(view)
            self._charting = (
                bool(totals) and self._channel.may_attach() and not (self._chart_refused or self._plain)
            )
            if self._charting:
                screen = closing_screen(
                    view, self._render_options(), await asyncio.to_thread(line_chart, totals)
                )
            else:
                screen = table_screen(view, self._render_options())
            if priority is Priority.POST:
                if not await self._post(view, screen):
                    self._written = self._shown = None
                    return
            elif (message_id := self._channel.posted.message_id) and screen.digest != self._shown:
                self._shown = None
                await self._channel.edit(message_id, screen)
                self.rest(self.services.edit_gap if view.phase is Phase.PLAYING else 0)
            self._written, self._shown = view, screen.digest
            self._channel.refusals = 0
            self._channel.live.shown(view.decision)
            if view.phase is Phase.CLOSED:
                self._channel.finish()

    def recover(self, failure: Failure) -> bool:
        if self._charting and not self._tidying and failure is Failure.NO_ACCESS:
            self._chart_refused = True  # Without Attach Files, the text still goes.
            return True
        if self._channel.recover(failure):
            return True
        if failure.passes:
            return False
        if self._tidying:
            self._tidy_plainly = failure is Failure.REJECTED and not self._tidy_plainly
            if not self._tidy_plainly:
                self._leftovers.popleft()
        elif failure is Failure.MESSAGE_GONE:
            if self._channel.posted.message_id:
                self.deleted()
        elif failure in (Failure.MESSAGE_TOO_OLD, Failure.THREAD_ARCHIVED):
            self._move = True
        elif failure is Failure.REJECTED and not self._plain:
            self._plain = True
        else:
            return False
        return True

    def _render_options(self) -> RenderOptions:
        return PLAIN if self._plain else self._channel.render_options()

    def _needs_posting(self) -> bool:
        message_id = self._channel.posted.message_id
        if message_id is None:
            return self._reposts <= MOST_REPOSTS
        aged = discord.utils.utcnow() - discord.utils.snowflake_time(message_id) > _EDITABLE_FOR
        closed = self._view.phase is Phase.CLOSED
        return self._move or (aged and not closed and self._written is not self._view)

    async def _post(self, view: TableView, screen: Screen) -> bool:
        """False if the message has yet to be edited to show this screen."""
        message_id, is_current = await self._channel.post("table", screen)
        before = self._channel.posted
        if before.message_id:
            self._leftovers.append((before.message_id, None))
        self._channel.remember(before._replace(message_id=message_id, message_round=_round_of(view)))
        self._since, self._move = 0, False
        if 0 < before.message_round < _round_of(view) and view.phase is not Phase.CLOSED:
            self._on_new_round()
        self.changed()
        return is_current

    async def _tidy(self) -> None:
        message_id, view = self._leftovers[0]
        if view:
            render = PLAIN if self._tidy_plainly else self._render_options()
            await self._channel.edit(message_id, past_screen(view, render))
        else:
            await self._channel.delete(message_id)
        self._leftovers.popleft()
        self._tidy_plainly = False


def _round_of(table: TableView) -> int:
    """Which message shows this. The lobby's becomes round 1's, and the podium has one of its own."""
    return max(table.round_number, 1) + (table.phase is Phase.CLOSED and table.match.rounds_played > 0)
