"""This module updates the message of a table that closed when no interaction token could edit it.

The next press on that message brings a token, which is used to show how the match ended.
"""

import asyncio
from contextlib import suppress

from bot.tables.view_builders import table_view
from bot.text.locales import speaking
from cogs.core.cog import BaseCog, Services
from cogs.core.context import Context
from cogs.core.errors import REQUEST_ERRORS, REQUEST_SECONDS
from cogs.core.posting import may_talk
from cogs.delivery.table_messages import table_pressed
from cogs.table_screens.podium import closing_screen

_WRITING_SECONDS = 10
"""A press is ignored for this long after a table closes, while the podium may still be on its way."""


class ClosedTables(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.router.before_handling.append(self._show_the_end)

    async def _show_the_end(self, ctx: Context) -> None:
        table_id, message = table_pressed(ctx), ctx.interaction.message
        if not (table_id and message and message.flags.components_v2) or self.registry.get(table_id):
            return
        if ctx.lacking() or not may_talk(ctx.interaction):
            return
        if not await self.store.messages.is_last_by_token(table_id, message.id):
            return
        table = await self.registry.finished(ctx.guild_id, table_id)
        since = self.scheduler.now() - (table.waiting_since or 0)
        if table.channel_id != ctx.channel_id or since < _WRITING_SECONDS:
            return
        await ctx.defer()
        if handle := ctx.pressed_handle:
            awards = await self.store.matches.awards(table_id)
            with speaking(table.language):
                screen = closing_screen(table_view(table, awards=awards), ctx.render)
            with suppress(*REQUEST_ERRORS):  # The next press tries again.
                async with asyncio.timeout(REQUEST_SECONDS):
                    await handle.edit(screen)
