"""A tournament has a live message, and announces its sign-up, each table's points and its champion."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.db.database import StorageError
from bot.refusals import Refusal
from bot.text.locales import _, speaking
from bot.text.render_options import RenderOptions
from bot.tournaments.bracket import Cancellation, Progress, Status
from bot.tournaments.views import Next, TableState, TournamentView
from cogs.core import payloads
from cogs.core.cog import Services
from cogs.core.components import Draw, Screen
from cogs.core.errors import Failure
from cogs.core.prize_roles import explain_problem, hand_over
from cogs.delivery.channel import Channel
from cogs.delivery.live_message import Leftovers, LiveMessage
from cogs.delivery.outbox import Post
from cogs.tournaments import notices
from cogs.tournaments.live_screens import live_screen
from cogs.tournaments.reminders import Announcement, Reminders

log = logging.getLogger(__name__)

_A_DAY = 24 * 60 * 60
_NOBODY = 0


class TournamentChannel(Channel):
    """This holds the newest view of a tournament, and what has been posted of it."""

    def __init__(self, services: Services, view: TournamentView, on_closed: Callable[[], None]) -> None:
        super().__init__(services.delivery, view.plan.guild_id, view.plan.channel_id)
        self.view = view
        self.posted = view.posted
        """This is ahead of the view's own, which follows once it has been saved."""
        self.gone = False
        self._director, self._on_closed = services.director, on_closed

    async def remember(self, **changes: Any) -> None:
        self.posted = replace(self.posted, **changes)
        try:
            await self._director.note(self.view.plan.guild_id, self.view.id, lambda _: self.posted)
        except (StorageError, Refusal) as error:
            log.warning("Tournament %d may be posted twice after a restart: %s", self.view.id, error)

    def close(self) -> None:
        """Call the tournament off, because its channel is gone."""

        async def cancel() -> None:
            with suppress(Refusal):
                await self._director.cancel(self.view.plan.guild_id, self.view.id, Cancellation.CHANNEL_GONE)
            self._on_closed()

        self.refused = self.gone = True
        self.services.scheduler.soon(("channel of tournament gone", self.view.id), cancel)

    def _refuse(self, failure: Failure) -> None:
        super()._refuse(failure)
        if failure is Failure.CHANNEL_GONE:
            self.close()


class TournamentMessage(LiveMessage[TournamentView]):
    """It keeps its place during the sign-up, so that pins hold. If buried, it moves down at each stage."""

    channel: TournamentChannel

    def __init__(self, channel: TournamentChannel, leftovers: Leftovers) -> None:
        super().__init__(channel, leftovers, channel.view)
        self._stage = channel.view.stage, channel.view.over

    @property
    def message_id(self) -> int | None:
        return self.channel.posted.message_id

    def changed(self) -> None:
        view = self.view = self.channel.view
        # Discord notes each new thread in the channel, so a stage's message moves once they are all made.
        opening = not view.over and any(table.state is TableState.OPENING for table in view.tables)
        if (view.stage, view.over) != self._stage and not opening:
            self._stage = view.stage, view.over
            self._must_move |= self.is_buried
            self.bring_back()
        self.wake()

    def forget_message(self) -> None:
        self.channel.posted = replace(self.channel.posted, message_id=None)

    async def remember_message(self, message_id: int, view: TournamentView) -> None:
        await self.channel.remember(message_id=message_id)

    async def draw(self, view: TournamentView, render: RenderOptions) -> Screen:
        with speaking(view.plan.language):
            return live_screen(view, render)


class Announcements:
    """This gives the outbox whatever a tournament's view says should have been announced."""

    def __init__(self, services: Services, channel: TournamentChannel, on_sent: Callable[[], None]) -> None:
        self.unsent: set[str] = set()
        self._services, self._channel, self._on_sent = services, channel, on_sent
        self._offered: set[str] = set()
        self._reminders = Reminders(services, lambda: channel.view)

    def changed(self) -> None:
        earlier, self._offered = self._offered, set()
        scheduler = self._services.scheduler
        for name, send, delay in (*self._wanted(self._channel.view), *self._reminders.wanted()):
            self._offered.add(name)
            if name not in earlier:
                self.unsent.add(name)
                scheduler.at(scheduler.now() + delay, self._key(name), partial(self._announce, name, send))
        for name in self.unsent - self._offered:
            scheduler.cancel(self._key(name))
            self.unsent.discard(name)

    def try_again(self) -> None:
        """Have the next change offer whatever is still unsent, without waiting for its next try."""
        self._offered -= self.unsent

    def _key(self, name: str) -> tuple[str, int, str]:
        return "announcement", self._channel.view.id, name

    def _wanted(self, view: TournamentView) -> Iterator[Announcement]:
        posted = self._channel.posted
        if view.progress is Progress.SIGN_UP and view.plan.ping_role_id and posted.message_id:
            yield Announcement("ping", self._ping)
        champion = view.podium[0].person_id if view.podium else _NOBODY
        if champion != (posted.champions[-1] if posted.champions else _NOBODY):
            yield Announcement(f"champion {champion} {len(posted.champions)}", self._champion)
        # Once the stage's time is up, it is only a moment until there is a next stage to tell of.
        if view.progress is not Progress.CANCELLED and view.next is not Next.RESULTS:
            for table in view.tables:
                if table.state is TableState.FINISHED and table.channel_id:
                    # The table's own podium, which takes a moment to draw, should come first.
                    name = f"table {view.stage} {table.number} {table.replays}"
                    send = partial(self._table_result, table.number)
                    yield Announcement(name, send, self._services.delivery.edit_gap)

    async def _announce(self, name: str, send: Callable[[str], Awaitable[None]]) -> None:
        await self._services.delivery.client.wait_until_ready()
        if name in self._offered:
            await send(name)
        self.unsent.discard(name)
        self._on_sent()

    def _post(self, name: str, channel_id: int, draw: Draw, **options: Any) -> Post:
        plan, key = self._channel.view.plan, f"tournament {self._channel.view.id} {name}"
        return Post(plan.guild_id, channel_id, key, plan.language, draw, **options)

    async def _ping(self, name: str) -> None:
        view = self._channel.view
        role = discord.Object(view.plan.ping_role_id or 0)
        mentions = discord.AllowedMentions(everyone=False, users=False, roles=[role])
        draw = partial(notices.ping_screen, view)
        await self._services.outbox.send(self._post(name, view.plan.channel_id, draw, mentions=mentions))

    async def _table_result(self, number: int, name: str) -> None:
        view = self._channel.view
        table, until = view.tables[number], view.ended_at + _A_DAY if view.ended_at else None
        draw = partial(notices.table_result_screen, view, table)
        await self._services.outbox.send(self._post(name, table.channel_id or 0, draw, until=until))

    async def _champion(self, name: str) -> None:
        services, view = self._services, replace(self._channel.view, posted=self._channel.posted)
        plan, champion = view.plan, next(iter(view.podium), None)
        role_id = (await services.store.servers.settings(plan.guild_id)).champion_role
        problem = (await hand_over(services.delivery, plan.guild_id)).get(role_id)

        def draw(render: RenderOptions) -> Screen:
            news = _("The prize is the <@&{role}> role.").format(role=role_id) if role_id else ""
            return notices.champion_screen(
                view, explain_problem(services.delivery.client, problem, role_id) or news, render
            )

        mentions = payloads.notifying(filter(None, [champion and champion.user_id]))
        await services.outbox.send(self._post(name, plan.channel_id, draw, mentions=mentions))
        await self._channel.remember(
            champions=(*self._channel.posted.champions, champion.person_id if champion else _NOBODY),
            disqualified=tuple(e.person_id for e in view.standings if e.status is Status.DISQUALIFIED),
        )
