"""The writer of a tournament's live message."""

import secrets
from contextlib import suppress
from dataclasses import replace

import discord

from bot.text.locales import speaking
from bot.text.render_options import PLAIN, RenderOptions
from bot.tournaments.views import TableState, TournamentView
from cogs.core import payloads
from cogs.core.components import Screen
from cogs.core.errors import Failure
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.delivery.table_message import BURIED_AFTER, MOST_REPOSTS
from cogs.delivery.writer import Writer
from cogs.tournaments.channel import TournamentChannel, post
from cogs.tournaments.live_screens import live_screen


class LiveMessage(Writer):
    """It keeps its place during the sign-up, so that pins hold. If buried, it moves down at each stage."""

    def __init__(self, services: DeliveryServices, channel: TournamentChannel) -> None:
        super().__init__(services)
        self._channel = channel
        self._place = services.client.get_partial_messageable(
            channel.view.plan.channel_id, guild_id=channel.view.plan.guild_id
        )
        self._written: TournamentView | None = None
        self._shown: int | None = None
        self._leftover: int | None = None
        self._since = self._reposts = 0
        self._move = self._plain = False
        self._moment = _moment_of(channel.view)
        self._key = secrets.token_hex(8)

    def changed(self) -> None:
        view = self._channel.view
        # Discord notes each new thread in the channel, so a stage's message moves once they are all made.
        opening = not view.over and any(table.state is TableState.OPENING for table in view.tables)
        if _moment_of(view) != self._moment and not opening:
            self._moment, self._reposts = _moment_of(view), 0
            self._move |= self._since >= BURIED_AFTER
        self.wake()

    def count_message(self) -> None:
        self._since += 1

    def deleted(self) -> None:
        self._channel.posted = replace(self._channel.posted, message_id=None)
        self._reposts += 1
        self.wake()

    def bring_back(self) -> None:
        self._reposts = 0

    def due(self) -> Priority | None:
        if self._channel.blocked:
            return None
        if self._channel.posted.message_id is None:
            return Priority.POST if self._reposts <= MOST_REPOSTS else None
        if self._move:
            return Priority.POST
        if self._leftover:
            return Priority.DELETE
        return Priority.EDIT if self._written is not self._channel.view else None

    async def write(self) -> None:
        priority, view, message_id = self.due(), self._channel.view, self._channel.posted.message_id
        if priority is Priority.POST:
            await self._post(view)
        elif priority is Priority.DELETE and self._leftover:
            with suppress(discord.NotFound), self.services.monitor.writing():
                await self._place.get_partial_message(self._leftover).delete()
            self._leftover = None
        elif priority is Priority.EDIT and message_id:
            screen = self._draw(view, PLAIN if self._plain else self.services.render_options(None))
            if screen.digest != self._shown:
                self._shown = None
                with self.services.monitor.writing():
                    await self._place.get_partial_message(message_id).edit(
                        **payloads.arguments(screen, editing=True)
                    )
                self.rest(self.services.edit_gap)
            self._written, self._shown, self._plain = view, screen.digest, False
        self._channel.on_written()

    def recover(self, failure: Failure) -> bool:
        if self._channel.recover(failure):
            return True
        if failure is Failure.MESSAGE_GONE:
            if self._channel.posted.message_id:
                self.deleted()
        elif failure is Failure.MESSAGE_TOO_OLD:
            self._move = True
        elif failure is Failure.REJECTED and not self._plain:
            self._plain = True
        else:
            return False
        return True

    def _draw(self, view: TournamentView, render: RenderOptions) -> Screen:
        with speaking(view.plan.language):
            return live_screen(view, render)

    async def _post(self, view: TournamentView) -> None:
        def draw(render: RenderOptions) -> Screen:
            screen = self._draw(view, render)
            # A second try may be given the first one's message, which then needs an edit.
            self._shown = screen.digest if self.healthy else None
            return screen

        message_id = await post(self.services, view, view.plan.channel_id, self._key, draw)
        self._leftover, self._written = self._channel.posted.message_id, view if self._shown else None
        self._since, self._move, self._key = 0, False, secrets.token_hex(8)
        await self._channel.remember(message_id=message_id)


def _moment_of(view: TournamentView) -> tuple[int, bool]:
    return view.stage, view.over
