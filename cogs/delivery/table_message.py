"""The writer of a table's public message: one a round, edited in place and kept in sight."""

import asyncio
from collections.abc import Callable
from datetime import timedelta

import discord

from bot.tables.states import Phase
from bot.tables.views import TableView
from bot.text.locales import speaking
from bot.text.render_options import RenderOptions
from cogs.art.charts import line_chart
from cogs.core import payloads
from cogs.core.components import Screen
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS, Failure, failure_of
from cogs.delivery.channel import TableChannel
from cogs.delivery.leftovers import Leftovers
from cogs.delivery.plain_fallback import PlainFallback
from cogs.delivery.public_writer import PublicWriter
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.routes import TokenRoute
from cogs.delivery.services import DeliveryServices
from cogs.table_screens.podium import charted_totals, closing_screen
from cogs.table_screens.results import has_result
from cogs.table_screens.table import table_screen

BURIED_AFTER = 8
MOST_REPOSTS = 3
"""A round's table comes back this often. Whoever deletes it once more must mean it."""
_EDITABLE_FOR = timedelta(minutes=55)
"""Discord limits edits harder once a message is an hour old."""
_GAP_UNDER_PRESSURE_SECONDS = 2
"""The longest gap between edits under pressure, which leaves a second for the way within a lag of three."""


class TableMessage(PublicWriter):
    def __init__(
        self,
        services: DeliveryServices,
        channel: TableChannel,
        leftovers: Leftovers,
        on_new_round: Callable[[], None],
    ) -> None:
        super().__init__(services, channel)
        self._leftovers = leftovers
        self._on_new_round = on_new_round
        self._view = channel.live.view()
        self._written: TableView | None = None
        self._shown: int | None = None
        self._last_round: tuple[int, TableView | None] | None = None
        """The last round's message and its result, until this round's has been posted."""
        self._since = 0
        self._move = self._opening = False
        self._reposts = 0
        self._plain = PlainFallback()
        self._charting = self._chart_refused = False
        self._is_finished = self.has_podium

    @property
    def has_podium(self) -> bool:
        """Whether the podium is out already. After a restart it could be drawn only without its chart."""
        view = self._view
        is_own_message = view.phase is Phase.CLOSED and view.match.rounds_played > 0
        return is_own_message and self.channel.posted.message_round == _round_of(view)

    def owns(self, message_id: int) -> bool:
        return message_id in (self.channel.posted.message_id, self._last_round and self._last_round[0])

    async def open(self, ctx: Context, tokens: TokenRoute) -> Failure | None:
        """Post the lobby in answer to whoever opened it."""
        self._opening = True
        try:
            while True:
                view = self._view
                with speaking(view.language):
                    screen = table_screen(view, self._render_options())
                try:
                    handle = await ctx.post(screen)
                except REQUEST_ERRORS as error:
                    if failure_of(error) is not Failure.REJECTED or not self._plain.rejected():
                        return failure_of(error)
                else:
                    tokens.adopt(handle)
                    self._written, self._shown = view, screen.digest
                    self._plain.written()
                    self._posted(view, handle.message_id)
                    return None
        finally:
            self._opening = False
            self.wake()

    def changed(self) -> None:
        before, self._view = self._view, self.channel.live.view()
        table, posted = self._view, self.channel.posted
        if posted.message_id and posted.message_round < _round_of(table):
            last = table if table.phase is Phase.CLOSED else before
            self._last_round = posted.message_id, last if has_result(last) else None
            self.channel.posted = posted._replace(message_id=None)
        if _round_of(before) != _round_of(table):
            self._reposts, self._plain = 0, PlainFallback()
        self._move |= self._since >= BURIED_AFTER and table.phase is not Phase.CLOSED
        # The gap saves edits during a run of quick moves. These two end one.
        humans_turn = table.awaited and table.computer_moved_last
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
        self.channel.posted = self.channel.posted._replace(message_id=None)
        self._reposts += 1
        self.wake()

    def due(self) -> Priority | None:
        if self._opening or self._is_finished or not self.channel.is_open:
            return None
        # If nobody's token may post, this round takes over the last one's message.
        message_id = self.channel.posted.message_id or (self._last_round and self._last_round[0])
        outdated = self._written is not self._view
        can_edit = outdated and bool(message_id and self.channel.route.reaches(message_id))
        if self._needs_posting(unreachable=outdated and not can_edit) and self.can_post():
            return Priority.POST
        return Priority.EDIT if can_edit else None

    async def write(self) -> None:
        if (priority := self.due()) is None:
            return
        if priority is Priority.EDIT and self._last_round:
            self._take_over(self._last_round[0])
        view, message_id, route = self._view, self.channel.posted.message_id, self.channel.route
        with speaking(view.language):
            screen = await self._draw(view)
        if priority is Priority.POST:
            post = await route.post("table", screen, payloads.NO_MENTIONS)
            self._posted(view, post.message_id)
            if not post.is_current:
                self._written = self._shown = None
                return
        elif message_id and screen.digest != self._shown:
            self._shown = None
            await route.edit(message_id, screen)
            self.rest(self._gap() if view.phase is Phase.PLAYING and not view.paused else 0)
        self._written, self._shown = view, screen.digest
        self._plain.written()
        self.channel.live.shown(view.decision)
        if view.phase is Phase.CLOSED:
            self.channel.delivered("table")

    def recover(self, failure: Failure) -> bool:
        if self._charting and failure is Failure.NO_ACCESS:
            self._chart_refused = True  # Without Attach Files, the text still goes.
            return True
        if self.channel.recover(failure):
            return True
        if failure is Failure.MESSAGE_GONE:
            if self.channel.posted.message_id:
                self.deleted()
        elif failure in (Failure.MESSAGE_TOO_OLD, Failure.THREAD_ARCHIVED, Failure.NOT_AUTHOR):
            self._move = True
        else:
            return failure is Failure.REJECTED and self._plain.rejected()
        return True

    def _take_over(self, message_id: int) -> None:
        self._last_round = None
        self.channel.remember(
            self.channel.posted._replace(message_id=message_id, message_round=_round_of(self._view))
        )

    def _needs_posting(self, unreachable: bool) -> bool:
        table, message_id = self._view, self.channel.posted.message_id
        if message_id is None:
            return self._reposts <= MOST_REPOSTS
        if self._move or unreachable:
            return True
        if table.phase is Phase.CLOSED:
            return False
        tokens = self.channel.tokens
        if tokens and not table.paused and not tokens.until_handed_on(message_id):
            return True
        return self._written is not table and age_of(message_id) > _EDITABLE_FOR

    def _gap(self) -> float:
        gap = self.services.edit_gap
        return min(gap, _GAP_UNDER_PRESSURE_SECONDS) if self.services.rate_limiter.pressure.high else gap

    def _render_options(self) -> RenderOptions:
        return self._plain.render(self.channel.render_options())

    async def _draw(self, view: TableView) -> Screen:
        totals = charted_totals(view)
        refused = self._chart_refused or self._plain.is_on
        self._charting = bool(totals) and self.channel.route.may_attach() and not refused
        if self._charting:
            return closing_screen(view, self._render_options(), await asyncio.to_thread(line_chart, totals))
        return table_screen(view, self._render_options())

    def _posted(self, view: TableView, message_id: int) -> None:
        before = self.channel.posted
        self.channel.remember(before._replace(message_id=message_id, message_round=_round_of(view)))
        if before.message_id:
            self._leftovers.add(before.message_id)
        if self._last_round:
            self._leftovers.add(*self._last_round)
        self._since, self._move, self._last_round = 0, False, None
        if 0 < before.message_round < _round_of(view) and view.phase is not Phase.CLOSED:
            self._on_new_round()
        if self._view is not view:
            self.changed()


def age_of(message_id: int) -> timedelta:
    return discord.utils.utcnow() - discord.utils.snowflake_time(message_id)


def _round_of(table: TableView) -> int:
    """Which message shows this. The lobby's becomes round 1's, and the podium has one of its own."""
    return max(table.round_number, 1) + (table.phase is Phase.CLOSED and table.match.rounds_played > 0)
