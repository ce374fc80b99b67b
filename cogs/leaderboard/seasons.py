"""Ending a season, by hand or at the turn of the month."""

from discord.ext import commands

from bot.model.seasons import turn_of_month
from bot.text.locales import _, speaking
from bot.text.refusals import UserError
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, Services, public_language
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import posting_problem, require_bot, require_manager
from cogs.core.posting import require_may_post_in
from cogs.leaderboard import ids
from cogs.leaderboard.podiums import award_season, post_podium
from cogs.leaderboard.season_screens import end_season_screen, monthly_screen

_RETRY_SECONDS, _A_DAY = 60 * 60, 24 * 60 * 60


class Seasons(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._serves = services.config.serves
        self._delivery = services.publisher.services

    @pressed(shared_ids.ask_to_end_season)
    async def ask_to_end_season(self, ctx: Context, season: int) -> None:
        require_manager(ctx)
        await ctx.show(lambda render: end_season_screen(season))

    @pressed(ids.end_season)
    async def end_season(self, ctx: Context, season: int) -> None:
        author, settings = await self.author(ctx), await self.settings(ctx)
        if ctx.guild_id in await self.store.recounts.due():
            raise UserError(_("The boards are being recounted after a void. Try again in a few minutes."))
        if not await self.store.seasons.end(ctx.guild_id, season, author.at):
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
        guild, settings = ctx.interaction.guild, await self.settings(ctx)
        channel_id = settings.season_channel
        season = await self.store.boards.season(ctx.guild_id)
        ends_at = await self.store.seasons.ends_at(ctx.guild_id)
        warning = posting_problem(guild, channel_id) if channel_id else ""
        shown = channel_id if guild and guild.get_channel(channel_id) else 0
        await ctx.show(lambda render: monthly_screen(season, ends_at, shown, warning, settings.time_zone))

    @pressed(ids.pick_season_channel)
    async def pick_season_channel(self, ctx: Context) -> None:
        require_bot(ctx)
        channel_id = int(ctx.values[0]) if ctx.values else 0
        if channel_id:
            require_manager(ctx)
            require_may_post_in(ctx.interaction, channel_id)
        settings = await self.change_settings(ctx, lambda old: old.but(season_channel=channel_id))
        self.scheduler.soon("monthly seasons", self._end_months)
        if channel_id and not settings.time_zone:
            await self.router.forward(ctx, shared_ids.time_zone(shared_ids.monthly_seasons()))
        else:
            await self.monthly_seasons(ctx)

    @pressed(ids.stop_monthly_seasons)
    async def stop_monthly_seasons(self, ctx: Context) -> None:
        await self.change_settings(ctx, lambda old: old.but(season_channel=0))
        await self.monthly_seasons(ctx)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.scheduler.soon("monthly seasons", self._end_months)

    async def _end_months(self) -> float:
        now = self.scheduler.now()
        due = list(filter(self._serves, await self.store.seasons.due(now)))
        # Every season ends before any podium is posted, since the posts are slow.
        for guild_id in due:
            zone = (await self.store.servers.settings(guild_id)).time_zone
            await self.store.seasons.end_month(guild_id, now, zone)
        for guild_id in due:
            await self._post(guild_id)
        # Around the turn of the month a change of zone, an undo or a recount can make another one due.
        opens_at = turn_of_month(now - _A_DAY, "UTC") - _A_DAY
        again_at = now + _RETRY_SECONDS if due or now >= opens_at else opens_at
        return min(again_at, await self.store.seasons.next_end(now) or again_at)

    async def _post(self, guild_id: int) -> None:
        guild = self._delivery.client.get_guild(guild_id)
        if guild and not guild.unavailable:
            await post_podium(self._delivery, guild, await self.store.servers.settings(guild_id))
