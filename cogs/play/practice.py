"""What only a practice table has: its menu, letting a four go by, and being swept once it is long unused."""

from bot.tables import practice
from bot.timers import Timer
from cogs.core.cog import BaseCog, Services
from cogs.core.context import Context
from cogs.core.decorators import pressed
from cogs.table_screens import table_ids
from cogs.table_screens.practice_menu import end_screen, menu_screen

_FIRST_SWEEP_SECONDS, _SWEEP_SECONDS = 10 * 60, 6 * 60 * 60


class PracticePlay(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._timer = Timer()

    @pressed(table_ids.decline)
    async def decline(self, ctx: Context, table_id: int, decision: int) -> None:
        live = await self.table_at(ctx, table_id)
        await self.act_and_show_hand(ctx, live, lambda table: practice.decline(table, decision))

    @pressed(table_ids.practice_menu)
    async def menu(self, ctx: Context, table_id: int) -> None:
        await self.publisher.hand(await self.table_at(ctx, table_id), ctx.user_id).answer(ctx, menu_screen)

    @pressed(table_ids.ask_to_end_practice)
    async def ask_to_end(self, ctx: Context, table_id: int) -> None:
        await self.publisher.hand(await self.table_at(ctx, table_id), ctx.user_id).answer(ctx, end_screen)

    @pressed(table_ids.end_practice)
    async def end(self, ctx: Context, table_id: int) -> None:
        await self.act_and_show_hand(ctx, await self.table_at(ctx, table_id), practice.stop)

    async def cog_load(self) -> None:
        self._sweep_later(_FIRST_SWEEP_SECONDS)

    async def cog_unload(self) -> None:
        self._timer.cancel()

    def _sweep_later(self, seconds: float) -> None:
        self._timer.set(seconds, lambda: self.publisher.services.background.run(self._sweep()))

    async def _sweep(self) -> None:
        self._sweep_later(_SWEEP_SECONDS)
        await self.registry.practice.sweep()
