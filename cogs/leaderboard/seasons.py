"""Ending a season, by hand or at the turn of the month."""

import asyncio

import discord
from discord.ext import commands

from bot.model.seasons import turn_of_month
from bot.text.locales import _, speaking
from bot.text.refusals import UserError
from bot.timers import Timer
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, Services, public_language
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import posting_problem, require_bot, require_manager
from cogs.core.posting import require_may_post_in
from cogs.leaderboard import ids
from cogs.leaderboard.podiums import award_season, post_podium
from cogs.leaderboard.season_screens import end_season_screen, monthly_screen

_RETRY_SECONDS = 60 * 60
_IDLE_SECONDS = 24 * 60 * 60
"""Timers drift from the calendar, so none is set for a whole month."""


class Seasons(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._serves = services.config.serves
        self._delivery = services.publisher.services
        self._timer = Timer()
        self._posting = asyncio.Lock()

    @pressed(shared_ids.ask_to_end_season)
    async def ask_to_end_season(self, ctx: Context, season: int) -> None:
        require_manager(ctx)
        await ctx.show(lambda render: end_season_screen(season))

    @pressed(ids.end_season)
    async def end_season(self, ctx: Context, season: int) -> None:
        author, settings = await self.author(ctx), await self.settings(ctx)
        if ctx.guild_id in await self.store.recounts.due():
            raise UserError(_("The boards are being recounted after a void. Try again in a few minutes."))
        if not await self.store.seasons.end(ctx.guild_id, season, author.at, settings.season_role):
            raise UserError(_("That season has already ended."))
        await self.router.forward(ctx, shared_ids.server())
        podium = await award_season(self._delivery, ctx.guild_id, season, settings.season_role)
        with speaking(public_language(ctx, settings)):
            posted = await ctx.announce(podium)
        if not posted:
            await ctx.send(podium)

    @pressed(shared_ids.monthly_seasons)
    async def monthly_seasons(self, ctx: Context) -> None:
        require_manager(ctx)
        require_bot(ctx)
        guild, channel_id = ctx.interaction.guild, (await self.settings(ctx)).season_channel
        season = await self.store.boards.season(ctx.guild_id)
        ends_at = turn_of_month(discord.utils.utcnow().timestamp()) if channel_id else None
        warning = posting_problem(guild, channel_id) if channel_id else ""
        shown = channel_id if guild and guild.get_channel(channel_id) else 0
        await ctx.show(lambda render: monthly_screen(season, ends_at, shown, warning))

    @pressed(ids.pick_season_channel)
    async def pick_season_channel(self, ctx: Context) -> None:
        require_bot(ctx)
        channel_id = int(ctx.values[0]) if ctx.values else 0
        if channel_id:
            require_manager(ctx)
            require_may_post_in(ctx.interaction, channel_id)
        await self.change_settings(ctx, lambda old: old.but(season_channel=channel_id))
        await self.monthly_seasons(ctx)
        self._delivery.background.run(self._post(ctx.guild_id))

    @pressed(ids.stop_monthly_seasons)
    async def stop_monthly_seasons(self, ctx: Context) -> None:
        await self.change_settings(ctx, lambda old: old.but(season_channel=0))
        await self.monthly_seasons(ctx)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._end_months()

    async def cog_unload(self) -> None:
        self._timer.cancel()

    async def _end_months(self) -> None:
        now = discord.utils.utcnow().timestamp()
        self._look_again(now, _RETRY_SECONDS)
        due = list(filter(self._serves, await self.store.seasons.due(now)))
        if not due:
            self._look_again(now, _IDLE_SECONDS)
        # Every season ends before any podium is posted, since the posts are slow.
        for guild_id in due:
            role_id = (await self.store.servers.settings(guild_id)).season_role
            await self.store.seasons.end_month(guild_id, now, role_id)
        for guild_id in due:
            await self._post(guild_id)

    def _look_again(self, now: float, within: int) -> None:
        wait = min(within, turn_of_month(now) - now + 1)
        self._timer.set(wait, lambda: self._delivery.background.run(self._end_months()))

    async def _post(self, guild_id: int) -> None:
        async with self._posting:
            guild = self._delivery.client.get_guild(guild_id)
            if guild and not guild.unavailable:
                await post_podium(self._delivery, guild, await self.store.servers.settings(guild_id))
