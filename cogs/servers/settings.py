"""This module handles `/president server`, and has the one handler that changes any declared setting."""

import discord

from bot.servers.declarations import Control, Needs, Page
from bot.servers.settings import MOST_CHANNELS, SETTINGS, ServerSettings
from bot.text.locales import N_, _
from bot.text.phrases import lines
from bot.text.refusals import UserError
from bot.text.settings_changes import damage_warning
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, pressed, slash
from cogs.core.components import Colour, Screen, button, panel, row, text, unboxed
from cogs.core.context import Context
from cogs.core.fitted_rows import fitted_rows
from cogs.core.permissions import require_bot, require_manager
from cogs.core.posting import require_may_post_in
from cogs.core.server_settings import (
    EMPTY_CHOICE,
    SettingsPlace,
    change_settings,
    end_season_button,
    setting_controls,
)
from cogs.core.time_zone_menu import zone_button
from cogs.servers import ids
from cogs.servers.roles import role_refusal

_PAGES = {
    Page.SERVER: shared_ids.server,
    Page.CHANNELS: ids.server_channels,
    Page.ROLES: ids.server_roles,
    Page.DAILY: shared_ids.daily_settings,
    Page.ACTIVITY: ids.activity,
}


def server_screen(ctx: SettingsPlace, settings: ServerSettings, season: int) -> Screen:
    """Draw the first page of server settings, with only those that work in this server or DM."""
    title = _("Settings for this chat") if ctx.in_dm else _("Server settings")
    box = panel(
        Colour.FELT,
        text(lines(f"### {title}", damage_warning(settings))),
        *setting_controls(ctx, settings, Page.SERVER),
    )
    other_pages = [
        button(_("Activity"), ids.activity()),
        button(_("House rules"), shared_ids.command("decrees")),
        button(_("Orders"), ids.order_list()) if settings.teasing else None,
        None if ctx.in_dm else button(_("Channels"), ids.server_channels()),
        button(_("Roles"), ids.server_roles()) if ctx.has_bot else None,
        button(_("Seasons"), shared_ids.monthly_seasons()) if ctx.has_bot else end_season_button(season),
        button(_("Daily deal"), shared_ids.daily_settings()),
        zone_button(settings.time_zone, shared_ids.server()),
    ]
    return unboxed(*box.components, *fitted_rows(other_pages))


def channels_screen(ctx: SettingsPlace, settings: ServerSettings) -> Screen:
    return panel(
        Colour.FELT,
        text(f"### {_('Where tables open')}"),
        *setting_controls(ctx, settings, Page.CHANNELS),
        row(button(_("Back"), shared_ids.server())),
    )


class Server(BaseCog):
    @slash("server", N_("Where tables open, and other settings for managers"))
    async def server_command(self, ctx: Context) -> None:
        await self.server(ctx)

    @pressed(shared_ids.server)
    async def server(self, ctx: Context) -> None:
        require_manager(ctx)
        settings, season = await self.settings(ctx), await self.store.boards.season(ctx.guild_id)
        await ctx.show(lambda render: server_screen(ctx, settings, season))

    @pressed(ids.server_channels)
    async def server_channels(self, ctx: Context) -> None:
        require_manager(ctx)
        settings = await self.settings(ctx)
        await ctx.show(lambda render: channels_screen(ctx, settings))

    @pressed(shared_ids.pick_setting)
    async def pick_setting(self, ctx: Context, name: str) -> None:
        await self._change(ctx, name)

    @pressed(shared_ids.switch_setting)
    async def switch_setting(self, ctx: Context, name: str, on: int) -> None:
        """Turn a switch on or off. For any other kind of setting, such as a channel, clear it."""
        is_switch = name in SETTINGS and SETTINGS[name].control is Control.SWITCH
        await self._change(ctx, name, on if is_switch else 0)

    async def _change(self, ctx: Context, name: str, pressed_value: int | None = None) -> None:
        require_manager(ctx)
        setting = SETTINGS.get(name)
        if setting is None or setting.control is None or setting.page is None:
            await self.server(ctx)
            return
        if setting.needs is Needs.BOT:
            require_bot(ctx)

        def edit(old: ServerSettings) -> ServerSettings:
            return old.checked(name, _picked(ctx, old, name) if pressed_value is None else pressed_value)

        try:
            await change_settings(self, ctx, edit)
        except UserError:
            # The page is drawn again first, or its menu would go on showing the refused choice.
            await self.router.forward(ctx, _PAGES[setting.page]())
            raise
        await self.router.forward(ctx, _PAGES[setting.page]())


def _picked(ctx: Context, old: ServerSettings, name: str) -> object:
    """Read what was picked in a setting's menu, and refuse a role or channel that may not be chosen."""
    control = SETTINGS[name].control
    if control is Control.CHANNELS:
        added, removed = ctx.menu_changes()
        kept = [channel for channel in getattr(old, name) if str(channel) not in removed]
        return tuple(dict.fromkeys([*kept, *map(int, added)]))[-MOST_CHANNELS:]
    if not ctx.values:
        return 0
    value, manager = ctx.values[0], ctx.interaction.user
    if control is Control.POSTING_CHANNEL:
        require_may_post_in(ctx.interaction, int(value))
    elif control in (Control.ROLE, Control.PRIZE_ROLE):
        assert isinstance(manager, discord.Member)
        if refusal := role_refusal(ctx.interaction.client, manager, name, int(value)):
            raise UserError(refusal)
    return "" if value == EMPTY_CHOICE else value
