"""This module handles the ladder's buttons. Its matches are played at practice tables."""

from functools import partial

from bot.tables import practice
from bot.tables.ladder import Climb
from cogs.core import shared_ids
from cogs.core.cog import pressed
from cogs.core.context import Context
from cogs.core.table_cog import TableCog, open_practice
from cogs.ladder import ids
from cogs.ladder.screens import PAGE, BoardPage, board_screen, ladder_screen


class Ladder(TableCog):
    @pressed(shared_ids.ladder)
    async def ladder(self, ctx: Context, rung: int) -> None:
        climb = await self._climb(ctx)
        shown = rung if 1 <= rung <= climb.highest_open else climb.playing or climb.highest_open
        await ctx.show(partial(ladder_screen, climb, shown))

    @pressed(ids.pick_rung)
    async def pick_rung(self, ctx: Context) -> None:
        await self.ladder(ctx, int(ctx.values[0]))

    @pressed(shared_ids.play_rung)
    async def play_rung(self, ctx: Context, rung: int) -> None:
        await self.replace_ladder_match(ctx, 0, rung)

    @pressed(ids.replace_ladder_match)
    async def replace_ladder_match(self, ctx: Context, open_id: int, rung: int) -> None:
        climb = await self._climb(ctx)
        if not 1 <= rung <= climb.highest_open:  # The button is from before its presser was forgotten.
            await self.ladder(ctx, 0)
            return
        await open_practice(
            self,
            ctx,
            practice.ladder_setup(rung, await self.settings(ctx)),
            confirm_id=lambda open_id: ids.replace_ladder_match(open_id, rung),
            replacing=open_id,
            resume=climb.playing == rung,
            in_place=True,
        )

    @pressed(ids.ladder_board)
    async def ladder_board(self, ctx: Context, page: int) -> None:
        person = await self.store.people.find(ctx.guild_id, ctx.user_id)
        own = await self.store.ladder.climber(ctx.guild_id, person.id) if person else None
        rows = await self.store.ladder.board(ctx.guild_id, PAGE + 1, page * PAGE)
        await ctx.show(partial(board_screen, BoardPage(page, rows[:PAGE], len(rows) > PAGE, own)))

    async def _climb(self, ctx: Context) -> Climb:
        person = await self.store.people.find(ctx.guild_id, ctx.user_id)
        return await self.store.ladder.climb(person.id) if person else Climb()
