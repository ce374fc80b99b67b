"""This module handles choosing the server's time zone, from a menu or by typing a city."""

import asyncio

from bot.servers.settings import ServerSettings
from bot.servers.store import Author
from bot.text.locales import _
from bot.text.time_zones import find_zone
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed
from cogs.core.context import Context
from cogs.core.forms import Field, open_form, retry_on_refusal
from cogs.core.permissions import may_organise, require_manager
from cogs.core.server_settings import follow_settings
from cogs.core.time_zone_menu import zone_screen
from cogs.servers import ids


class TimeZone(BaseCog):
    @pressed(shared_ids.time_zone)
    async def time_zone(self, ctx: Context, then: str) -> None:
        settings, back = await self._require_may_choose(ctx), then.replace(".", ":")
        await ctx.show(lambda render: zone_screen(settings.time_zone, then, back, self.scheduler.now()))

    @pressed(shared_ids.pick_time_zone)
    async def pick_time_zone(self, ctx: Context, then: str) -> None:
        await self._choose(ctx, ctx.values[0], then)

    @pressed(shared_ids.type_time_zone)
    async def type_time_zone(self, ctx: Context, then: str) -> None:
        await self._require_may_choose(ctx)
        about = _("Its main city, such as London, New York or Tokyo. Clock changes are followed.")
        await open_form(
            ctx, ids.time_zone_typed(then), _("Time zone"), Field(_("Time zone"), about, longest=64)
        )

    @pressed(ids.time_zone_typed)
    async def time_zone_typed(self, ctx: Context, then: str) -> None:
        async with retry_on_refusal(ctx, shared_ids.type_time_zone(then)):
            zone = await asyncio.to_thread(find_zone, ctx.typed)
            await self._choose(ctx, zone, then)

    async def _require_may_choose(self, ctx: Context) -> ServerSettings:
        """Refuse unless the user may set the time zone. An organiser may set the first, and a manager any."""
        settings = await self.settings(ctx)
        if settings.time_zone or not may_organise(ctx, settings):
            require_manager(ctx)
        return settings

    async def _choose(self, ctx: Context, zone: str, then: str) -> None:
        await self._require_may_choose(ctx)
        author = Author(ctx.guild_id, (await self.person(ctx)).id, self.scheduler.now())
        await self.store.servers.change(author, lambda old: old.but(time_zone=zone))
        await follow_settings(self, ctx)
        await self.router.forward(ctx, then.replace(".", ":"))
