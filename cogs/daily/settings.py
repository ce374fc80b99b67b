"""This module draws the daily deal's page of `/president server`."""

from bot.servers.declarations import Page
from bot.servers.settings import ServerSettings
from bot.text.locales import _
from bot.text.phrases import countdown, lines, small
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed
from cogs.core.components import Colour, Screen, button, panel, row, text
from cogs.core.context import Context
from cogs.core.permissions import require_manager
from cogs.core.server_settings import SettingsPlace, setting_controls
from cogs.core.time_zone_menu import zone_button


def settings_screen(ctx: SettingsPlace, settings: ServerSettings, ends_at: int) -> Screen:
    kept = _("Today's rounds end {time}. A day under way is not changed.")
    stop = button(_("Stop posting"), shared_ids.switch_setting("daily_channel", 0))
    return panel(
        Colour.FELT,
        text(lines(f"### {_('Daily deal')}", small(kept.format(time=countdown(ends_at))))),
        *setting_controls(ctx, settings, Page.DAILY),
        row(
            zone_button(settings.time_zone, shared_ids.daily_settings()),
            stop if settings.daily_channel else None,
        ),
        row(button(_("Back"), shared_ids.server())),
    )


class DailySettings(BaseCog):
    @pressed(shared_ids.daily_settings)
    async def daily_settings(self, ctx: Context) -> None:
        require_manager(ctx)
        settings = await self.settings(ctx)
        today = await self.dailies.today(ctx.guild_id, settings)
        await ctx.show(lambda render: settings_screen(ctx, settings, today.ends_at))
