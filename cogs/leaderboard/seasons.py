"""Ending a season."""

from bot.model.boards import RATING, Cursor
from bot.text.locales import _, speaking
from bot.text.refusals import UserError
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, public_language
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.core.permissions import require_manager
from cogs.leaderboard import ids
from cogs.leaderboard.board_screens import podium_screen, season_screen


class Seasons(BaseCog):
    @pressed(shared_ids.ask_to_end_season)
    async def ask_to_end_season(self, ctx: Context, season: int) -> None:
        require_manager(ctx)
        await ctx.show(lambda render: season_screen(season))

    @pressed(ids.end_season)
    async def end_season(self, ctx: Context, season: int) -> None:
        if not await self.store.boards.end_season(ctx.guild_id, season, (await self.author(ctx)).at):
            raise UserError(_("That season has already ended."))
        await self.router.forward(ctx, shared_ids.server())
        podium = await self.store.boards.page(ctx.guild_id, season, RATING, Cursor())
        with speaking(public_language(ctx, await self.settings(ctx))):
            await ctx.announce(lambda render: podium_screen(season, podium, render))
