"""A thread for each of a tournament's tables, and the mention that calls its players there."""

import asyncio
import logging
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

import discord

from bot.refusals import Reason, Refusal
from bot.tables.registry import TableRegistry
from bot.tables.store import Place
from bot.text.locales import speaking
from bot.text.tournaments import thread_name
from bot.tournaments.tournament import Plan
from bot.tournaments.views import TournamentView
from cogs.core import payloads
from cogs.core.errors import REQUEST_ERRORS, Failure, describe, failure_of
from cogs.delivery.rate_limiter import Priority
from cogs.delivery.services import DeliveryServices, paced_request
from cogs.tournaments.channel import post
from cogs.tournaments.notices import call_screen, called

log = logging.getLogger(__name__)

PERMISSIONS = ("send_messages", "create_public_threads", "send_messages_in_threads")
_AT_ONCE = 4
"""The rest wait here, where no request's time limit is running."""
_TOO_MANY_THREADS = (160006, 160007)
_TROUBLES = {Failure.NO_ACCESS: Reason.NO_THREAD_PERMISSION, Failure.CHANNEL_GONE: Reason.CHANNEL_GONE}
_GATEWAY_WAITS = (0.01, 0.1, 1, 2, 4, 8, 15)
_AN_HOUR: Final = 60
_A_WEEK: Final = 10080


def lacking_for_threads(client: discord.Client, plan: Plan) -> list[str]:
    """The permissions that the bot is known to lack in a tournament's channel."""
    channel = client.get_channel(plan.channel_id)
    if not isinstance(channel, discord.TextChannel):
        return []
    held = channel.permissions_for(channel.guild.me)
    return [name for name in ("view_channel", *PERMISSIONS) if not getattr(held, name)]


class Threads:
    def __init__(self, services: DeliveryServices, registry: TableRegistry) -> None:
        self._services, self._registry = services, registry
        self._started_at = discord.utils.utcnow()
        self._making: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def make(self, tournament: TournamentView, number: int) -> Place:
        plan, parent = tournament.plan, await self._parent(tournament.plan)
        if lacking_for_threads(self._services.client, plan):
            raise Refusal(Reason.NO_THREAD_PERMISSION)
        with speaking(plan.language):
            name, plain = (
                thread_name(tournament, tournament.tables[number], plain) for plain in (False, True)
            )
        try:
            thread = self._left_by_a_kill(tournament, parent, name) or await self._create(
                plan, parent, name, plain
            )
        except REQUEST_ERRORS as error:
            log.warning("Tournament %d got no thread (%s)", tournament.id, describe(error))
            if getattr(error, "code", None) in _TOO_MANY_THREADS:
                raise Refusal(Reason.THREAD_LIMIT) from None
            raise Refusal(_TROUBLES.get(failure_of(error), Reason.DISCORD_UNREACHABLE)) from None
        return Place(plan.guild_id, thread.id, parent.id)

    async def announce(self, tournament: TournamentView, number: int, dealing: bool) -> None:
        table = tournament.tables[number]
        if not (table.channel_id and called(table)):
            return
        key = f"call {tournament.stage} {number} {table.replays} {dealing}"
        draw, mentions = partial(call_screen, tournament, table, dealing), payloads.notifying(called(table))
        for _try in range(2):
            try:
                async with paced_request(self._services, Priority.MENTION):
                    await post(self._services, tournament, table.channel_id, key, draw, mentions)
                return
            except REQUEST_ERRORS as error:
                log.warning("A table of tournament %d was not called (%s)", tournament.id, describe(error))
                if not failure_of(error).passes:
                    return

    async def _parent(self, plan: Plan) -> discord.TextChannel:
        # At a start, tournaments are brought back before the gateway has said which channels there are.
        for seconds in _GATEWAY_WAITS:
            if not self._services.client.is_ready():
                await asyncio.sleep(seconds)
        guild = self._services.client.get_guild(plan.guild_id)
        channel = guild.get_channel(plan.channel_id) if guild else None
        if isinstance(channel, discord.TextChannel):
            return channel
        is_known = guild is not None and not guild.unavailable and self._services.hears(plan.guild_id)
        raise Refusal(Reason.CHANNEL_GONE if is_known else Reason.DISCORD_UNREACHABLE)

    def _left_by_a_kill(
        self, view: TournamentView, parent: discord.TextChannel, name: str
    ) -> discord.Thread | None:
        for thread in parent.threads:
            made_at = discord.utils.snowflake_time(thread.id)
            if (
                (thread.name, thread.owner_id) == (name, parent.guild.me.id)
                and (view.began_at or 0) <= made_at.timestamp() < self._started_at.timestamp()
                and not (thread.locked or self._registry.in_channel(thread.id))
            ):
                return thread
        return None

    async def _create(self, plan: Plan, parent: discord.TextChannel, name: str, plain: str) -> discord.Thread:
        async def create(name: str) -> discord.Thread:
            kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
            async with paced_request(self._services, Priority.POST):
                return await parent.create_thread(
                    name=name, type=kind, auto_archive_duration=_A_WEEK if plan.is_league else _AN_HOUR
                )

        async with self._making.setdefault(parent.id, asyncio.Semaphore(_AT_ONCE)):
            try:
                return await create(name)
            except discord.HTTPException as error:
                if failure_of(error) is not Failure.REJECTED:
                    raise
                return await create(plain)  # AutoMod reads names too.
