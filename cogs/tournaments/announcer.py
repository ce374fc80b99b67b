"""The writer of what a tournament says once: its ping, each table's points, and its champion."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

import discord

from bot.text.locales import _
from bot.text.render_options import RenderOptions
from bot.tournaments.bracket import Progress
from bot.tournaments.views import FixtureView, Next, TableState, TournamentView
from cogs.core import payloads
from cogs.core.components import Screen
from cogs.core.errors import Failure
from cogs.delivery.prize_roles import explain_problem, hand_over
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices
from cogs.delivery.writer import Writer
from cogs.tournaments import notices
from cogs.tournaments.channel import TournamentChannel, post

_TABLE = "table"


class Announcer(Writer):
    """Each announcement has a key, which is saved once it is made, so that a restart repeats none."""

    def __init__(self, services: DeliveryServices, channel: TournamentChannel) -> None:
        super().__init__(services)
        self._channel = channel
        self._trying = ""
        self._refused: set[str] = set()
        self._seen: set[str] = set()

    def due(self) -> Priority | None:
        return Priority.POST if self._next() else None

    async def write(self) -> None:
        if found := self._next():
            key, announce = found
            if key.startswith(_TABLE) and key not in self._seen:
                # The table's own podium, which takes a moment to draw, should come first.
                self._seen = set(dict(self._wanted()))
                self.rest(self.services.edit_gap)
                return
            self._trying = key
            await announce(key)
            # Only this stage's tables, and only the present champion, can come up again.
            wanted = dict(self._wanted())
            kept = (done for done in self._channel.posted.done if done in wanted or done == "ping")
            await self._channel.remember(done=(*kept, key))
        self._channel.on_written()

    def recover(self, failure: Failure) -> bool:
        if failure.passes:
            return False
        if self._trying.startswith(_TABLE) or not self._channel.recover(failure):
            self._refused.add(self._trying)
        self._channel.on_written()
        return True

    def _next(self) -> tuple[str, Callable[[str], Awaitable[None]]] | None:
        done = self._refused.union(self._channel.posted.done)
        return next(
            ((key, announce) for key, announce in self._wanted() if key not in done and self._may(key)), None
        )

    def _may(self, key: str) -> bool:
        if key.startswith(_TABLE):
            # Once the stage's time is up, it is only a moment until there is a next stage to tell of.
            return self._channel.view.next is not Next.RESULTS
        return not self._channel.blocked

    def _wanted(self) -> Iterator[tuple[str, Callable[[str], Awaitable[None]]]]:
        view = self._channel.view
        if view.progress is Progress.SIGN_UP and view.plan.ping_role_id and self._channel.posted.message_id:
            yield "ping", partial(self._ping, view)
        if view.podium:
            yield f"champion {view.podium[0].person_id}", partial(self._champion, view)
        for table in view.tables if view.progress is not Progress.CANCELLED else ():
            if table.state is TableState.FINISHED and table.channel_id:
                key = f"{_TABLE} {view.stage} {table.number} {table.replays}"
                yield key, partial(self._table_result, view, table)

    async def _ping(self, view: TournamentView, key: str) -> None:
        role = discord.AllowedMentions(
            everyone=False, users=False, roles=[discord.Object(view.plan.ping_role_id or 0)]
        )
        await post(self.services, view, view.plan.channel_id, key, partial(notices.ping_screen, view), role)

    async def _table_result(self, view: TournamentView, table: FixtureView, key: str) -> None:
        draw = partial(notices.table_result_screen, view, table)
        await post(self.services, view, table.channel_id or 0, key, draw)

    async def _champion(self, view: TournamentView, key: str) -> None:
        plan, champion = view.plan, view.podium[0]
        role_id = (await self.services.store.servers.settings(plan.guild_id)).champion_role
        problem = (await hand_over(self.services, plan.guild_id)).get(role_id)

        def draw(render: RenderOptions) -> Screen:
            news = _("The prize is the <@&{role}> role.").format(role=role_id) if role_id else ""
            return notices.champion_screen(
                view, explain_problem(self.services.client, problem, role_id) or news, render
            )

        mentions = payloads.notifying(filter(None, [champion.user_id]))
        await post(self.services, view, plan.channel_id, key, draw, mentions)
