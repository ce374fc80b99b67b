"""Where a new table goes: this channel or a new thread. One that cannot be posted there is not kept."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.model import guild_ids
from bot.model.people import Person
from bot.model.server_settings import ServerSettings
from bot.storage.matches import Place
from bot.tables import lobby
from bot.tables.live_table import LiveTable
from bot.tables.refusals import Reason, Refusal
from bot.tables.registry import TableRegistry
from bot.tables.states import Venue
from bot.tables.table import SLOW_TURN_SECONDS
from bot.tables.views import TableView
from bot.tables.waits import gives_way
from bot.text.locales import _, speaking
from bot.text.refusals import UserError, explain_permissions, explain_refusal
from bot.text.settings_changes import where_tables_open
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS, Failure, failure_of
from cogs.core.posting import forced_private_refusal, require_may_post, require_may_talk
from cogs.delivery.publisher import TablePublisher
from cogs.lobby import opening_refusals
from cogs.lobby.thread_names import corrected_name, thread_name


def may_open_thread(ctx: Context, settings: ServerSettings) -> bool:
    in_text_channel = ctx.has_bot and isinstance(ctx.interaction.channel, discord.TextChannel)
    if not in_text_channel or settings.threads == "never":
        return False
    return settings.threads == "always" or ctx.interaction.permissions.create_public_threads


class Opener:
    def __init__(self, registry: TableRegistry, publisher: TablePublisher) -> None:
        self._registry = registry
        self._publisher = publisher
        self._services = publisher.services
        self._making_thread: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """By server, so that the room that a thread was made for is still there."""

    async def open(
        self, ctx: Context, settings: ServerSettings, host: Person, setup: lobby.Setup, new_thread: bool
    ) -> LiveTable:
        if new_thread and not ctx.has_bot:
            raise UserError(opening_refusals.explain_threads_need_bot())
        for guild_id in guild_ids.bound_by(ctx.guild_id):
            self._require_allowed(ctx, await self._services.store.servers.settings(guild_id), new_thread)
        channel, in_thread = ctx.interaction.channel, new_thread or settings.threads == "always"
        # Voice chat has no threads, so a server that wants them for every table cannot have one there.
        if in_thread and ctx.has_bot and isinstance(channel, discord.TextChannel):
            return await self._open_in_thread(ctx, channel, settings, host, setup)
        return await self._open_here(ctx, host, setup)

    def rename_thread(self, ctx: Context, table: TableView, settings: ServerSettings) -> None:
        """For the deal, and not for each change before it: Discord allows two renames in ten minutes."""
        thread = ctx.interaction.channel
        if isinstance(thread, discord.Thread) and table.venue is Venue.CHANNEL:
            with speaking(table.language):
                name = corrected_name(thread.name, table, settings)
            if name != thread.name:
                self._services.background.run(self._rename(thread, name))

    async def _rename(self, thread: discord.Thread, name: str) -> None:
        with suppress(*REQUEST_ERRORS):
            async with self._services.monitor.deadline():
                await thread.edit(name=name)

    def _require_allowed(self, ctx: Context, settings: ServerSettings, new_thread: bool) -> None:
        channel = ctx.interaction.channel
        thread = channel if isinstance(channel, discord.Thread) else None
        if settings.channels and ctx.parent_id not in settings.channels:
            raise UserError(where_tables_open(settings.channels))
        if settings.threads == "never":
            in_forum = thread is not None and isinstance(thread.parent, discord.ForumChannel)
            # A forum has nothing but posts, so a manager who chose one meant its posts.
            if new_thread or (thread and not (in_forum and settings.channels)):
                raise UserError(
                    opening_refusals.explain_threads_forbidden(in_forum and not settings.channels)
                )
        if new_thread and not may_open_thread(ctx, settings):
            if isinstance(channel, discord.TextChannel):
                raise UserError(opening_refusals.explain_may_not_make_threads(self._is_taken(ctx)))
            raise UserError(opening_refusals.explain_no_threads_here(self._is_taken(ctx)))

    async def _open_here(self, ctx: Context, host: Person, setup: lobby.Setup) -> LiveTable:
        require_may_post(ctx.interaction)
        venue = self._venue_for(ctx, setup)
        opened = await self._post_here(ctx, host, replace(setup, venue=venue))
        channel = ctx.interaction.channel
        # Only a post shows that the bot is not in a private thread: an interaction's permissions do not.
        in_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
        if venue is Venue.CHANNEL and opened is Failure.NO_ACCESS and in_private_thread:
            opened = await self._post_here(ctx, host, replace(setup, venue=Venue.TOKENS))
        elif opened is Failure.FORCED_PRIVATE and ctx.has_bot:
            opened = await self._post_here(ctx, host, replace(setup, venue=Venue.CHANNEL))
        if opened is Failure.FORCED_PRIVATE:
            raise forced_private_refusal(ctx.interaction)
        if isinstance(opened, Failure):
            raise opening_refusals.refusal_for(opened)
        return opened

    def _venue_for(self, ctx: Context, setup: lobby.Setup) -> Venue:
        """A slow game opens in its channel even under pressure: it asks little, and outlasts any token."""
        spares_limit = self._services.rate_limiter.pressure.high and setup.turn_seconds < SLOW_TURN_SECONDS
        return Venue.TOKENS if spares_limit or not ctx.has_bot else Venue.CHANNEL

    async def _post_here(self, ctx: Context, host: Person, setup: lobby.Setup) -> LiveTable | Failure:
        place, channel = Place(ctx.guild_id, ctx.channel_id), ctx.interaction.channel
        if isinstance(channel, discord.Thread):
            place = place._replace(parent_id=channel.parent_id, private=channel.is_private())
        live = await self._registry.open(place, host, setup)
        messages = self._publisher.of(live)
        hand = messages.hand(ctx.user_id)
        with hand.answering():
            if failure := await messages.open(ctx):
                return failure
            if setup.venue is Venue.TOKENS and setup.turn_seconds >= SLOW_TURN_SECONDS:
                await ctx.say(explain_refusal(Refusal(Reason.NO_SLOW_GAME)))
            await hand.answer(ctx, fresh=True)
        return live

    async def _open_in_thread(
        self,
        ctx: Context,
        parent: discord.TextChannel,
        settings: ServerSettings,
        host: Person,
        setup: lobby.Setup,
    ) -> LiveTable:
        if missing := ctx.lacking("create_public_threads", "send_messages_in_threads"):
            raise UserError(explain_permissions(missing))
        require_may_talk(ctx.interaction, also_in_threads=True)
        # Whatever would refuse the table must do so before there is an empty thread to show for it.
        lobby.new_table(ctx.guild_id, parent.id, host, setup)
        await ctx.defer()
        thread = None
        try:
            async with self._making_thread.setdefault(ctx.guild_id, asyncio.Lock()):
                self._registry.require_room(ctx.guild_id, host)
                thread = await self._make_thread(ctx, parent, settings, host, setup)
                live = await self._registry.open(Place(ctx.guild_id, thread.id, parent.id), host, setup)
            if failure := await self._publisher.of(live).open(ctx):
                raise opening_refusals.refusal_for(failure)
        except Exception:
            if thread:
                self._services.background.run(self._remove(thread))
            raise
        await ctx.say(_("Your table is open in {thread}.").format(thread=thread.mention))
        return live

    async def _make_thread(
        self,
        ctx: Context,
        parent: discord.TextChannel,
        settings: ServerSettings,
        host: Person,
        setup: lobby.Setup,
    ) -> discord.Thread:
        with speaking(setup.language):
            name, plain_name = thread_name(host.name, setup.preset, setup.rules_name), _("President table")
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        try:
            async with self._services.monitor.deadline():
                try:
                    return await parent.create_thread(name=name, type=kind)
                except discord.HTTPException as error:
                    if failure_of(error) is not Failure.REJECTED:
                        raise
                    return await parent.create_thread(name=plain_name, type=kind)  # AutoMod reads names too.
        except REQUEST_ERRORS as error:
            if (failure := failure_of(error)) in (Failure.NO_ACCESS, Failure.CHANNEL_GONE):
                raise opening_refusals.refusal_for(failure) from None
            may_play_here = settings.threads != "always" and not self._is_taken(ctx)
            raise UserError(opening_refusals.explain_thread_failed(may_play_here)) from None

    async def _remove(self, thread: discord.Thread) -> None:
        with suppress(*REQUEST_ERRORS):
            async with self._services.monitor.deadline():
                try:
                    await thread.delete()
                except discord.Forbidden:  # Deleting takes Manage Threads, but its maker may archive it.
                    await thread.edit(archived=True)

    def _is_taken(self, ctx: Context) -> bool:
        live = self._registry.in_channel(ctx.channel_id)
        return live is not None and not gives_way(live.table)
