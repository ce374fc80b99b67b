"""`/president server`: what managers set that is not a rule."""

from bot.model.boards import RATING, Cursor
from bot.model.server_settings import ServerSettings
from bot.model.settings_log import Edit
from bot.text.locales import N_, _, languages, speaking
from bot.text.refusals import UserError
from cogs.core.cog import BaseCog, public_language
from cogs.core.components import MOST_OPTIONS
from cogs.core.context import Context
from cogs.core.decorators import pressed, slash
from cogs.core.permissions import require_manager
from cogs.leaderboard.board_screens import podium_screen, season_screen
from cogs.server.screens import server_screen


class Server(BaseCog):
    @slash("server", N_("Where tables open, and other settings for managers"))
    async def server_command(self, ctx: Context) -> None:
        await self.server(ctx)

    @pressed
    async def server(self, ctx: Context) -> None:
        require_manager(ctx)
        settings, season = await self.settings(ctx), await self.store.boards.season(ctx.guild_id)
        await ctx.show(lambda render: server_screen(settings, season))

    @pressed
    async def ask_to_end_season(self, ctx: Context, season: int) -> None:
        require_manager(ctx)
        await ctx.show(lambda render: season_screen(season))

    @pressed
    async def end_season(self, ctx: Context, season: int) -> None:
        if not await self.store.boards.end_season(ctx.guild_id, season, (await self.author(ctx)).at):
            raise UserError(_("That season has already ended."))
        await self.server(ctx)
        podium = await self.store.boards.page(ctx.guild_id, season, RATING, Cursor())
        with speaking(public_language(ctx, await self.settings(ctx))):
            await ctx.announce(lambda render: podium_screen(season, podium, render))

    @pressed
    async def pick_channels(self, ctx: Context) -> None:
        added, removed = ctx.ticks()

        def edit(old: ServerSettings) -> ServerSettings:
            kept = [channel for channel in old.channels if str(channel) not in removed]
            return old.but(channels=tuple(dict.fromkeys([*kept, *map(int, added)]))[-MOST_OPTIONS:])

        await self._change(ctx, edit)

    @pressed
    async def pick_threads(self, ctx: Context) -> None:
        await self._change(ctx, lambda old: old.but(threads=ctx.values[0]))

    @pressed
    async def pick_turn_time(self, ctx: Context) -> None:
        await self._change(ctx, lambda old: old.but(turn_seconds=int(ctx.values[0])))

    @pressed
    async def allow_hints(self, ctx: Context, on: int) -> None:
        await self._change(ctx, lambda old: old.but(hints=bool(on)))

    @pressed
    async def pick_language(self, ctx: Context) -> None:
        await self._change(ctx, lambda old: old.but(language=ctx.values[0] * (ctx.values[0] in languages())))

    async def _change(self, ctx: Context, edit: Edit) -> None:
        await self.change_settings(ctx, edit)
        await self.server(ctx)
