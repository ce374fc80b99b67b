"""This module draws the controls for a server's settings, saves changes and applies them to open games."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Protocol

import discord

from bot.servers.declarations import Control, Needs, Page
from bot.servers.settings import SETTINGS, ServerSettings
from bot.servers.store import Author, Edit
from bot.tables.lobby import with_server_settings
from bot.text.locales import _, languages
from bot.text.phrases import lines, small
from bot.text.settings_changes import setting_text
from cogs.core import shared_ids
from cogs.core.cog import BaseCog, locale_language, public_language
from cogs.core.components import (
    Component,
    Option,
    beside,
    button,
    channel_select,
    role_select,
    select,
    switch,
    text,
    text_channel_select,
)
from cogs.core.context import Context
from cogs.core.permissions import posting_problem, require_manager
from cogs.core.prize_roles import role_warning
from cogs.table_screens.rule_menus import pace_menu


async def author_of(cog: BaseCog, ctx: Context) -> Author:
    """Return the user as the author of a change to the settings, or refuse if they are not a manager."""
    require_manager(ctx)
    return Author(ctx.guild_id, (await cog.person(ctx)).id, cog.scheduler.now())


async def change_settings(cog: BaseCog, ctx: Context, edit: Edit) -> ServerSettings:
    language = locale_language(ctx.interaction)
    settings = await cog.store.servers.change(
        await author_of(cog, ctx), lambda old: old.edited(edit, language)
    )
    await follow_settings(cog, ctx)
    return settings.localised(language)


async def follow_settings(cog: BaseCog, ctx: Context) -> None:
    """Read the server's settings again, and apply them to its open tables, sign-ups and prize roles."""
    settings = await cog.settings(ctx)
    # A table in a DM keeps its opener's language, unless one is chosen.
    language = settings.language if ctx.in_dm else public_language(ctx, settings)
    await cog.registry.throughout(
        ctx.guild_id, lambda table: with_server_settings(table, settings, language or table.language)
    )
    await cog.director.follow_settings(ctx.guild_id, settings)
    cog.client.dispatch("settings_changed", ctx.guild_id)


def end_season_button(season: int) -> Component:
    return button(_("End season {number}…").format(number=season), shared_ids.ask_to_end_season(season))


EMPTY_CHOICE = "auto"
"""This stands for an empty value in a menu, because Discord does not allow one."""


class SettingsPlace(Protocol):
    """This is what a page of settings needs of a `Context`. A sample of the page has no interaction."""

    @property
    def in_dm(self) -> bool: ...
    @property
    def has_bot(self) -> bool: ...
    @property
    def interaction(self) -> discord.Interaction | None: ...


def setting_controls(ctx: SettingsPlace, settings: ServerSettings, page: Page) -> Iterator[Component | None]:
    """Yield a label and a control for each of the page's settings that can work in this server or DM."""
    works = {Needs.NOTHING: True, Needs.SERVER: not ctx.in_dm, Needs.BOT: ctx.has_bot}
    for name, setting in SETTINGS.items():
        if setting.control is None or setting.page is not page or not works[setting.needs]:
            continue
        value = getattr(settings, name)
        warning = _warning(ctx, name, value)
        about = small(_(setting.about)) if setting.about else ""
        label = lines(f"**{_(setting.label)}**", about, f"⚠️ {warning}" if warning else "")
        if setting.control is Control.SWITCH:
            yield beside(label, switch(partial(shared_ids.switch_setting, name), value))
        else:
            yield text(label)
            yield _menu(ctx, settings, name)


def _warning(ctx: SettingsPlace, name: str, value: int) -> str:
    if ctx.interaction is None:
        return ""
    guild, control = ctx.interaction.guild, SETTINGS[name].control
    if control is Control.POSTING_CHANNEL and value:
        return posting_problem(guild, value)
    if control in (Control.ROLE, Control.PRIZE_ROLE) and value and guild:
        return role_warning(ctx.interaction.client, guild, name, value)
    return ""


def _menu(ctx: SettingsPlace, settings: ServerSettings, name: str) -> Component:
    """Build the menu for a setting. A deleted role or channel is left out, as Discord would refuse it."""
    setting, value, custom_id = SETTINGS[name], getattr(settings, name), shared_ids.pick_setting(name)
    guild = ctx.interaction.guild if ctx.interaction else None
    match setting.control:
        case Control.CHANNELS:
            return channel_select(custom_id, _("Any channel"), value)
        case Control.POSTING_CHANNEL:
            return text_channel_select(
                custom_id, _("No channel"), value if guild and guild.get_channel(value) else 0
            )
        case Control.ROLE | Control.PRIZE_ROLE:
            return role_select(custom_id, _("No role"), value if guild and guild.get_role(value) else 0)
        case Control.PACE:
            return pace_menu(custom_id, value, slow=ctx.has_bot)
    options = [
        Option(
            setting_text(settings.but(**{name: choice}), name, ctx.in_dm),
            str(choice) or EMPTY_CHOICE,
            chosen=choice == value,
        )
        for choice in _choices(name)
    ]
    return select(custom_id, _(setting.label), options)


def _choices(name: str) -> Sequence[object]:
    match SETTINGS[name].control:
        case Control.LANGUAGE:
            return ("", *languages())
        case Control.HOUR:
            return range(24)
    return tuple(SETTINGS[name].choices)
