"""The daily deal's page of `/president server`."""

from discord.ext import commands

from cogs.core import shared_ids
from cogs.core.cog import BaseCog, Services
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import posting_problem, require_bot, require_manager
from cogs.core.posting import require_may_post_in
from cogs.daily import ids
from cogs.daily.poster import Poster
from cogs.daily.settings_screen import settings_screen


class DailySettings(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._poster = Poster(services)

    @pressed(shared_ids.daily_settings)
    async def daily_settings(self, ctx: Context) -> None:
        require_manager(ctx)
        guild, settings = ctx.interaction.guild, await self.settings(ctx)
        today, channel_id = await self.dailies.today(ctx.guild_id, settings), settings.daily_channel
        warning = posting_problem(guild, channel_id) if channel_id else ""
        shown = channel_id if guild and guild.get_channel(channel_id) else 0
        await ctx.show(lambda render: settings_screen(settings, today.ends_at, shown, warning, ctx.has_bot))

    @pressed(ids.pick_daily_hour)
    async def pick_daily_hour(self, ctx: Context) -> None:
        await self._change(ctx, daily_hour=int(ctx.values[0]))

    @pressed(ids.pick_daily_rules)
    async def pick_daily_rules(self, ctx: Context) -> None:
        await self._change(ctx, daily_rules=ctx.values[0])

    @pressed(ids.pick_daily_channel)
    async def pick_daily_channel(self, ctx: Context) -> None:
        require_bot(ctx)
        channel_id = int(ctx.values[0]) if ctx.values else 0
        if channel_id:
            require_manager(ctx)
            require_may_post_in(ctx.interaction, channel_id)
        await self._change(ctx, daily_channel=channel_id)

    @pressed(ids.stop_daily_posts)
    async def stop_daily_posts(self, ctx: Context) -> None:
        await self._change(ctx, daily_channel=0)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._poster.wake()

    async def cog_unload(self) -> None:
        self._poster.stop()

    async def _change(self, ctx: Context, **changes: object) -> None:
        await self.change_settings(ctx, lambda old: old.but(**changes))
        await self.daily_settings(ctx)
        self._poster.wake()
