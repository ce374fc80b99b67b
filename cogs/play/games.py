"""`/president games`: the tables at which someone plays."""

from bot.tables.table import Table
from bot.text.locales import N_
from cogs.core.cog import BaseCog
from cogs.core.context import Context
from cogs.core.decorators import slash
from cogs.play.games_screen import games_screen


class Games(BaseCog):
    @slash("games", N_("List your tables, and whose turn it is at each"))
    async def games(self, ctx: Context) -> None:
        tables = [live.view() for live in self.registry if _is_listed(live.table, ctx.user_id)]
        practice = [live.view() for live in await self.registry.practice.open_of(ctx.guild_id, ctx.user_id)]
        await ctx.send(lambda render: games_screen(tables, practice, ctx.user_id, render))


def _is_listed(table: Table, user_id: int) -> bool:
    player = table.find(table.person_id(user_id))
    return player is not None and player.is_member
