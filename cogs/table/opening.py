"""This module opens a new table in the channel or in a new thread, and drops one that cannot be posted."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.db import guild_ids
from bot.people.people import Person
from bot.refusals import Reason, Refusal
from bot.servers.settings import ServerSettings
from bot.tables import lobby
from bot.tables.live_table import LiveTable
from bot.tables.states import Venue
from bot.tables.store import Place
from bot.tables.table import SLOW_TURN_SECONDS
from bot.tables.views import TableView
from bot.tables.waits import can_be_replaced
from bot.text.escaping import one_line
from bot.text.locales import _, speaking
from bot.text.refusals import UserError, explain_permissions, explain_refusal
from bot.text.render_options import RenderOptions
from bot.text.rule_texts import PRESET_TEXTS
from bot.text.settings_changes import where_tables_open
from cogs.core.cog import Services
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS, Failure, failure_of
from cogs.core.plain_fallback import PlainFallback
from cogs.core.posting import forced_private_refusal, require_may_post, require_may_talk
from cogs.core.table_pings import count_to_ping
from cogs.delivery.hand_message import DrawHand, drawn_hand
from cogs.table.host_choices import Panel, drawing, last_rules
from cogs.table_screens.host_panel import quick_setup_screen, thread_setup_screen


def refusal_for(failure: Failure) -> UserError:
    """Return the refusal to show when Discord would not post a new lobby."""
    if failure is Failure.THREAD_LOCKED:
        return UserError(_("This thread is locked. Ask a moderator to unlock it, or play elsewhere."))
    if failure in (Failure.NO_ACCESS, Failure.CHANNEL_GONE):
        return UserError(
            _("Discord will not let me post here. Ask a manager to check my permissions, or play elsewhere.")
        )
    return UserError(_("Discord did not take that post. Please try again in a moment."))


def explain_threads_need_bot() -> str:
    return _("A thread needs a server that has the bot. Leave `thread` out to play here.")


def explain_no_threads_here(is_taken: bool) -> str:
    if is_taken:
        return _(
            "A thread can only be opened from a text channel, and there is a table here. Play elsewhere."
        )
    return _("A thread can only be opened from a text channel. Leave `thread` out to play here.")


def explain_may_not_make_threads(is_taken: bool) -> str:
    if is_taken:
        return _("You need **Create Public Threads** for that, and there is a table here. Play elsewhere.")
    return _("You need **Create Public Threads** for that. Leave `thread` out to play here.")


def explain_threads_forbidden(in_forum: bool) -> str:
    if in_forum:
        return _("This server does not allow tables in threads, and a forum post is one. Use a text channel.")
    return _("This server does not allow tables in threads.")


def explain_thread_failed(may_play_here: bool) -> str:
    if may_play_here:
        return _("Discord would not make the thread. Try again, or play in this channel.")
    return _("Discord would not make the thread. Try again, or start in a thread that is already there.")


def explain_taken() -> str:
    """Say that the channel already has a table, without suggesting a thread."""
    return _(
        "This channel already has a table. `/president table` brings it to the bottom. "
        "To open another, use another channel."
    )


_LONGEST_PART = 40


def thread_name(host: str, preset: str, rules_name: str = "") -> str:
    game = one_line(rules_name, _LONGEST_PART) or _(PRESET_TEXTS[preset][0])
    # Translators: a thread's name, such as "Ann's Daifugo table".
    return _("{host}'s {game} table").format(host=one_line(host, _LONGEST_PART), game=game)


def corrected_name(name: str, table: TableView, settings: ServerSettings) -> str:
    """Return the thread's name for the table's current host and rules, unless a person renamed it."""
    games = [(preset, "") for preset in PRESET_TEXTS] + [
        (saved.preset, saved.name) for saved in settings.named
    ]
    ours = {thread_name(p.name, *game) for p in table.players + table.departed for game in games}
    if table.host is None or name not in ours:
        return name
    return thread_name(table.player(table.host).name, table.preset, table.rules_name)


def may_open_thread(ctx: Context, settings: ServerSettings) -> bool:
    in_text_channel = ctx.has_bot and isinstance(ctx.interaction.channel, discord.TextChannel)
    if not in_text_channel or settings.threads == "never":
        return False
    return settings.threads == "always" or ctx.interaction.permissions.create_public_threads


class Opener:
    def __init__(self, services: Services) -> None:
        self._registry = services.registry
        self._publisher = services.publisher
        self._delivery = services.delivery
        self._making_thread: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Each server has a lock, so that its last free table is not taken while a thread is being made."""

    async def open(
        self, ctx: Context, settings: ServerSettings, host: Person, setup: lobby.Setup, new_thread: bool
    ) -> LiveTable:
        if new_thread and not ctx.has_bot:
            raise UserError(explain_threads_need_bot())
        for guild_id in guild_ids.bound_by(ctx.guild_id):
            self._require_allowed(ctx, await self._delivery.store.servers.settings(guild_id), new_thread)
        channel, in_thread = ctx.interaction.channel, new_thread or settings.threads == "always"
        # A voice channel's chat has no threads, so a table opens in it even if the server always wants
        # threads.
        if in_thread and ctx.has_bot and isinstance(channel, discord.TextChannel):
            return await self._open_in_thread(ctx, channel, settings, host, setup)
        return await self._open_here(ctx, host, setup, settings)

    def rename_thread(self, ctx: Context, table: TableView, settings: ServerSettings) -> None:
        """Rename the table's thread.

        This is done at the deal, as Discord allows two renames in ten minutes.
        """
        thread = ctx.interaction.channel
        if isinstance(thread, discord.Thread) and table.venue is Venue.CHANNEL:
            with speaking(table.language):
                name = corrected_name(thread.name, table, settings)
            if name != thread.name:
                self._delivery.background.run(self._rename(thread, name))

    async def _rename(self, thread: discord.Thread, name: str) -> None:
        with suppress(*REQUEST_ERRORS):
            async with self._delivery.monitor.deadline():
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
                raise UserError(explain_threads_forbidden(in_forum and not settings.channels))
        if new_thread and not may_open_thread(ctx, settings):
            if isinstance(channel, discord.TextChannel):
                raise UserError(explain_may_not_make_threads(self._is_taken(ctx)))
            raise UserError(explain_no_threads_here(self._is_taken(ctx)))

    async def _open_here(
        self, ctx: Context, host: Person, setup: lobby.Setup, settings: ServerSettings
    ) -> LiveTable:
        require_may_post(ctx.interaction)
        venue = self._venue_for(ctx, setup)
        opened = await self._post_here(ctx, host, replace(setup, venue=venue), settings)
        channel = ctx.interaction.channel
        # Only a failed post reveals that the bot is not in a private thread. The table then uses tokens.
        in_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
        if venue is Venue.CHANNEL and opened is Failure.NO_ACCESS and in_private_thread:
            opened = await self._post_here(ctx, host, replace(setup, venue=Venue.TOKENS), settings)
        elif opened is Failure.FORCED_PRIVATE and ctx.has_bot:
            opened = await self._post_here(ctx, host, replace(setup, venue=Venue.CHANNEL), settings)
        if opened is Failure.FORCED_PRIVATE:
            raise forced_private_refusal(ctx.interaction)
        if isinstance(opened, Failure):
            raise refusal_for(opened)
        return opened

    def _venue_for(self, ctx: Context, setup: lobby.Setup) -> Venue:
        """Choose whether a new table is written through its channel or through interaction tokens.

        Tokens spare the rate limit when the bot is busy. A slow game uses its channel anyway, because it
        outlasts any token.
        """
        spares_limit = self._delivery.rate_limiter.pressure.high and setup.turn_seconds < SLOW_TURN_SECONDS
        return Venue.TOKENS if spares_limit or not ctx.has_bot else Venue.CHANNEL

    async def _post_here(
        self, ctx: Context, host: Person, setup: lobby.Setup, settings: ServerSettings
    ) -> LiveTable | Failure:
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
            panel = await self._panel(ctx, live, settings, quick_setup_screen)
            await hand.answer(ctx, panel, fresh=True, choosing=True)
        return live

    async def _panel(self, ctx: Context, live: LiveTable, settings: ServerSettings, panel: Panel) -> DrawHand:
        store, registry = self._delivery.store, self._registry
        last = await last_rules(ctx, store, registry, settings)
        to_ping = await count_to_ping(store, registry, live, self._delivery.scheduler.now())
        return drawing(ctx, panel, settings, last, to_ping)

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
        # A trial table is built first, so that a refusal does not leave an empty thread behind.
        lobby.new_table(ctx.guild_id, parent.id, host, setup)
        await ctx.defer()
        thread = None
        try:
            async with self._making_thread.setdefault(ctx.guild_id, asyncio.Lock()):
                self._registry.require_room(ctx.guild_id, host)
                thread = await self._make_thread(ctx, parent, settings, host, setup)
                live = await self._registry.open(Place(ctx.guild_id, thread.id, parent.id), host, setup)
            if failure := await self._publisher.of(live).open(ctx):
                raise refusal_for(failure)
        except Exception:
            if thread:
                self._delivery.background.run(self._remove(thread))
            raise
        panel = await self._panel(ctx, live, settings, thread_setup_screen)
        await ctx.send(partial(drawn_hand, live, ctx.user_id, panel))
        return live

    async def _make_thread(
        self,
        ctx: Context,
        parent: discord.TextChannel,
        settings: ServerSettings,
        host: Person,
        setup: lobby.Setup,
    ) -> discord.Thread:
        async def create(render: RenderOptions) -> discord.Thread:
            with speaking(setup.language):
                name = (
                    _("President table")
                    if render.plain
                    else thread_name(host.name, setup.preset, setup.rules_name)
                )
            kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
            return await parent.create_thread(name=name, type=kind)

        try:
            async with self._delivery.monitor.deadline():
                return await PlainFallback().send(create, RenderOptions())
        except REQUEST_ERRORS as error:
            if (failure := failure_of(error)) in (Failure.NO_ACCESS, Failure.CHANNEL_GONE):
                raise refusal_for(failure) from None
            may_play_here = settings.threads != "always" and not self._is_taken(ctx)
            raise UserError(explain_thread_failed(may_play_here)) from None

    async def _remove(self, thread: discord.Thread) -> None:
        with suppress(*REQUEST_ERRORS):
            async with self._delivery.monitor.deadline():
                try:
                    await thread.delete()
                except discord.Forbidden:  # Deleting takes Manage Threads, but its maker may archive it.
                    await thread.edit(archived=True)

    def _is_taken(self, ctx: Context) -> bool:
        live = self._registry.in_channel(ctx.channel_id)
        return live is not None and not can_be_replaced(live.table)
