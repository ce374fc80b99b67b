"""This module makes a thread for each of a tournament's tables, and calls its players there."""

import asyncio
import logging
from functools import partial
from typing import Final, Literal
from weakref import WeakValueDictionary

import discord

from bot.refusals import Reason, Refusal
from bot.runtime.scheduler import TryAgain
from bot.tables.store import Place
from bot.text.locales import speaking
from bot.text.render_options import RenderOptions
from bot.text.tournaments import thread_name
from bot.tournaments.tournament import Plan
from bot.tournaments.views import TableState, TournamentView
from cogs.core import payloads
from cogs.core.cog import Services
from cogs.core.errors import REQUEST_ERRORS, Failure, describe, failure_of
from cogs.core.permissions import is_hidden_from_nobody
from cogs.core.plain_fallback import PlainFallback
from cogs.delivery.outbox import Post
from cogs.delivery.rate_limiter import Priority
from cogs.tournaments.notices import call_screen, called

log = logging.getLogger(__name__)

PERMISSIONS = ("send_messages", "create_public_threads", "send_messages_in_threads")
_AT_ONCE = 4
"""This many threads are asked for at once. The rest wait here, where no request's time limit is running."""
_TOO_MANY_THREADS = (160006, 160007)
_REASONS = {Failure.NO_ACCESS: Reason.NO_THREAD_PERMISSION, Failure.CHANNEL_GONE: Reason.CHANNEL_GONE}
_CALL_SECONDS = 5 * 60
"""A call to a deal is dropped after this long, by when the table has mentioned its players itself."""
_AN_HOUR: Final = 60
_A_WEEK: Final = 10080


def lacking_for_threads(client: discord.Client, plan: Plan) -> list[str]:
    """List the permissions that the bot is known to lack in a tournament's channel."""
    channel = client.get_channel(plan.channel_id)
    if not isinstance(channel, discord.TextChannel):
        return []
    held = channel.permissions_for(channel.guild.me)
    return [name for name in ("view_channel", *PERMISSIONS) if not getattr(held, name)]


def is_open_to_all(client: discord.Client, plan: Plan) -> bool:
    """Say whether every member, of any age, can see a tournament's channel."""
    channel = client.get_channel(plan.channel_id)
    return isinstance(channel, discord.TextChannel) and is_hidden_from_nobody(channel) and not channel.nsfw


class Threads:
    def __init__(self, services: Services) -> None:
        self._delivery, self._outbox, self._director = services.delivery, services.outbox, services.director
        self._registry = services.registry
        self._started_at = services.scheduler.now()
        self._making: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._adopted: set[int] = set()

    async def make(self, tournament: TournamentView, number: int) -> Place:
        plan, parent = tournament.plan, await self._parent(tournament.plan)
        if lacking_for_threads(self._delivery.client, plan):
            raise Refusal(Reason.NO_THREAD_PERMISSION)
        left = self._left_by_a_kill(tournament, parent)

        async def request(render: RenderOptions) -> discord.Thread:
            with speaking(plan.language):
                name = thread_name(tournament, tournament.tables[number], render.plain)
            kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
            minutes: Literal[60, 10080] = _A_WEEK if plan.is_league else _AN_HOUR
            async with self._delivery.paced_request(Priority.POST):
                if left:
                    return await left.edit(name=name, auto_archive_duration=minutes)
                return await parent.create_thread(name=name, type=kind, auto_archive_duration=minutes)

        try:
            async with self._making.setdefault(parent.id, asyncio.Semaphore(_AT_ONCE)):
                thread = await PlainFallback().send(request, RenderOptions())
        except REQUEST_ERRORS as error:
            log.warning("Tournament %d got no thread (%s)", tournament.id, describe(error))
            if getattr(error, "code", None) in _TOO_MANY_THREADS:
                raise Refusal(Reason.THREAD_LIMIT) from None
            failure = failure_of(error)
            if left and failure is Failure.CHANNEL_GONE:  # It is only that thread that is gone.
                return await self.make(tournament, number)
            raise Refusal(_REASONS.get(failure, Reason.DISCORD_UNREACHABLE)) from None
        return Place(plan.guild_id, thread.id, parent.id)

    async def announce(self, tournament: TournamentView, number: int, dealing: bool) -> None:
        plan, table = tournament.plan, tournament.tables[number]
        if not (table.channel_id and called(table)):
            return
        about = f"{'call' if dealing else 'invitation'} {tournament.stage} {number} {table.replays}"

        def is_current() -> bool:
            now = self._director.view(tournament.id)
            if now is None or now.over or now.stage != tournament.stage:
                return False
            fixture = now.tables[number]
            return fixture.replays == table.replays and fixture.state is not TableState.FINISHED

        post = Post(
            *(plan.guild_id, table.channel_id, f"tournament {tournament.id} {about} in {table.channel_id}"),
            plan.language,
            partial(call_screen, tournament, table, dealing),
            payloads.notifying(called(table)),
            until=self._delivery.scheduler.now() + _CALL_SECONDS if dealing else None,
            wanted=is_current,
            priority=Priority.MENTION,
        )
        try:
            await self._outbox.send(post)
        except TryAgain:  # The deal waits for the first try alone.
            self._outbox.offer(post)

    async def _parent(self, plan: Plan) -> discord.TextChannel:
        # At a start, tournaments are brought back before the gateway has said which channels there are.
        await self._delivery.client.wait_until_ready()
        guild = self._delivery.client.get_guild(plan.guild_id)
        channel = guild.get_channel(plan.channel_id) if guild else None
        if isinstance(channel, discord.TextChannel):
            return channel
        is_known = guild is not None and not guild.unavailable and self._delivery.hears(plan.guild_id)
        raise Refusal(Reason.CHANNEL_GONE if is_known else Reason.DISCORD_UNREACHABLE)

    def _left_by_a_kill(self, view: TournamentView, parent: discord.TextChannel) -> discord.Thread | None:
        """Take an empty thread that the bot made before this start, and that no table has been given."""
        tables = (table for each in self._director.open_in(parent.guild.id) for table in each.tables)
        taken = self._adopted.union(table.channel_id for table in tables)
        for thread in parent.threads:
            made_at = discord.utils.snowflake_time(thread.id).timestamp()
            if (
                thread.owner_id == parent.guild.me.id
                and (view.began_at or 0) <= made_at < self._started_at
                and not (thread.last_message_id or thread.locked or thread.archived or thread.id in taken)
                and not self._registry.in_channel(thread.id)
            ):
                self._adopted.add(thread.id)
                return thread
        return None
