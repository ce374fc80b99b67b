"""A table has one live message for each round, and one more for its podium."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

import discord

from bot.tables.states import Phase
from bot.tables.views import PlayerView, TableView
from bot.text.computers import nickname
from bot.text.locales import speaking
from bot.text.render_options import RenderOptions
from cogs.art.drawing_thread import drawn
from cogs.art.podium_art import Figure, draw_podium
from cogs.core.components import Draw, Screen, in_language
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS, Failure, failure_of
from cogs.core.plain_fallback import PlainFallback
from cogs.delivery.channel import TableChannel
from cogs.delivery.live_message import Leftovers, LiveMessage
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.routes import TokenRoute
from cogs.table_screens.podium import closing_screen, pictured
from cogs.table_screens.results import has_result, past_screen
from cogs.table_screens.table import table_screen

_EDITABLE_FOR = timedelta(minutes=55)
"""Discord limits edits harder once a message is an hour old."""
_GAP_UNDER_PRESSURE_SECONDS = 2
"""This is the longest gap between edits under pressure. It keeps the table's lag within three seconds."""


class TableMessage(LiveMessage[TableView]):
    channel: TableChannel

    def __init__(self, channel: TableChannel, leftovers: Leftovers, on_new_round: Callable[[], None]) -> None:
        super().__init__(channel, leftovers, channel.live.view())
        self._on_new_round = on_new_round
        self._last_round: tuple[int, Draw | None] | None = None
        """This holds the last round's message and its result, until this round's has been posted."""
        self._opening = self._attaching = self._picture_refused = False
        self._picture: bytes | None = None
        self._is_finished = self.has_podium

    @property
    def message_id(self) -> int | None:
        return self.channel.posted.message_id

    @property
    def has_podium(self) -> bool:
        """Say whether the podium is out already. After a restart it could be drawn only without avatars."""
        view = self.view
        is_own_message = view.phase is Phase.CLOSED and view.match.rounds_played > 0
        return is_own_message and self.channel.posted.message_round == _round_of(view)

    def owns(self, message_id: int) -> bool:
        return message_id in (self.message_id, self._last_round and self._last_round[0])

    async def open(self, ctx: Context, tokens: TokenRoute) -> Failure | None:
        """Post the lobby in answer to whoever opened it, or give the reason why that failed."""

        async def post(render: RenderOptions) -> None:
            view = self.view
            screen = await self.draw(view, render)
            handle = await ctx.post(screen)
            tokens.adopt(handle)
            self._written, self._shown = view, screen.digest
            await self._posted(handle.message_id, view)

        self._opening = True
        try:
            await self._plain.send(post, self.channel.render_options())
        except REQUEST_ERRORS as error:
            return failure_of(error)
        finally:
            self._opening = False
            self.wake()
        return None

    def changed(self) -> None:
        before, self.view = self.view, self.channel.live.view()
        table, posted = self.view, self.channel.posted
        if posted.message_id and posted.message_round < _round_of(table):
            last = _with_last_decree(table, before) if table.phase is Phase.CLOSED else before
            result = partial(in_language, last.language, partial(past_screen, last))
            self._last_round = posted.message_id, result if has_result(last) else None
            self.forget_message()
        if _round_of(before) != _round_of(table):
            self.bring_back()
            self._plain = PlainFallback()
        self._must_move |= self.is_buried and table.phase is not Phase.CLOSED
        # The gap between edits is for a run of quick moves, which a person's turn or a round's end is not.
        humans_turn = table.awaited and table.computer_moved_last
        if self.healthy and (humans_turn or table.phase is not Phase.PLAYING):
            self.hurry()
        else:
            self.wake()

    def count_message(self) -> None:
        super().count_message()
        # A table that nobody is playing at just now waits for its next move, and stays out of the chat.
        if self.is_buried and not self.view.paused and not self.view.is_slow:
            self._must_move = True
            self.wake()

    def move_down(self) -> None:
        self._must_move = True
        self.bring_back()
        self.hurry()

    def due(self) -> Priority | None:
        return None if self._opening or self._is_finished else super().due()

    async def write(self) -> None:
        if self._last_round and self.due() is Priority.EDIT:
            message_id, self._last_round = self._last_round[0], None
            self._remember(message_id, self.view)
        await super().write()

    def recover(self, failure: Failure) -> bool:
        if self._attaching and failure is Failure.NO_ACCESS:
            self._picture_refused = True  # The podium goes without its picture if Attach Files is lacking.
            return True
        return super().recover(failure)

    def forget_message(self) -> None:
        self.channel.posted = self.channel.posted._replace(message_id=None)

    async def remember_message(self, message_id: int, view: TableView) -> None:
        earlier_round = self.channel.posted.message_round
        self._remember(message_id, view)
        if self._last_round:
            self._leftovers.add(*self._last_round)
            self._last_round = None
        if 0 < earlier_round < _round_of(view) and view.phase is not Phase.CLOSED:
            self._on_new_round()
        if self.view is not view:
            self.changed()

    async def draw(self, view: TableView, render: RenderOptions) -> Screen:
        if view.phase is Phase.CLOSED and view.match.rounds_played and not view.awards.totals:
            # A start has brought the table back for its podium.
            view = replace(view, awards=await self.services.store.matches.awards(view.id))
        refused = self._picture_refused or render.plain
        self._attaching = bool(view.winner) and not refused and self.channel.route.may_attach()
        if self._attaching and self._picture is None:
            self._picture = await self._draw_picture(view)
        with speaking(view.language):
            if self._attaching:
                return closing_screen(view, render, self._picture)
            return table_screen(view, render)

    async def _draw_picture(self, view: TableView) -> bytes:
        steps, loser = pictured(view)
        figures = await asyncio.gather(*map(self._figure, [*steps, loser] if loser else steps))
        return await drawn(draw_podium, figures[: len(steps)], figures[-1] if loser else None)

    async def _figure(self, player: PlayerView) -> Figure:
        if not player.is_human:
            return Figure(nickname(player.nickname), is_computer=True)
        return Figure(player.name, await self.services.avatars.fetch(player.user_id))

    def _remember(self, message_id: int, view: TableView) -> None:
        channel = self.channel
        channel.remember(channel.posted._replace(message_id=message_id, message_round=_round_of(view)))

    def _editable_id(self) -> int | None:
        """If nobody's token may post, this round takes over the last one's message."""
        return self.message_id or (self._last_round[0] if self._last_round else None)

    def _is_too_old(self, message_id: int) -> bool:
        table, tokens = self.view, self.channel.tokens
        if table.phase is Phase.CLOSED:
            return False
        if tokens and not table.paused and not tokens.until_handed_on(message_id):
            return True
        return self._written is not table and age_of(message_id) > _EDITABLE_FOR

    def _gap_after(self, view: TableView) -> float:
        if view.phase is not Phase.PLAYING or view.paused:
            return 0
        gap = self.services.edit_gap
        return min(gap, _GAP_UNDER_PRESSURE_SECONDS) if self.services.rate_limiter.pressure.high else gap

    def _on_shown(self, view: TableView) -> None:
        self.channel.live.shown(view.decision)
        if view.phase is Phase.CLOSED:
            self.channel.delivered("table")


def _with_last_decree(closed: TableView, before: TableView) -> TableView:
    """A closed table stores no decree, but its last result quotes one unless the author is forgotten."""
    decree = before.decree
    return replace(closed, decree=decree) if decree and closed.player(decree.by).user_id else closed


def age_of(message_id: int) -> timedelta:
    return discord.utils.utcnow() - discord.utils.snowflake_time(message_id)


def _round_of(table: TableView) -> int:
    """Give the number of the message that shows a view. The lobby's message becomes that of round 1."""
    has_podium = table.phase is Phase.CLOSED and table.match.rounds_played > 0
    return max(table.round_number, 1) + (1 if has_podium else 0)
