"""This module draws the controls for a server's settings, saves changes and applies them to open games."""

import discord

from bot.servers.settings import ServerSettings
from bot.servers.store import Author, Edit
from bot.tables.lobby import following
from cogs.core.cog import BaseCog, locale_language, public_language
from cogs.core.context import Context
from cogs.core.permissions import require_manager


async def author_of(cog: BaseCog, ctx: Context) -> Author:
    """Return the user as the author of a change to the settings, or refuse if they are not a manager."""
    require_manager(ctx)
    return Author(ctx.guild_id, (await cog.person(ctx)).id, discord.utils.utcnow().timestamp())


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
        ctx.guild_id, lambda table: following(table, settings, language or table.language)
    )
    await cog.director.follow_settings(ctx.guild_id, settings)
    cog.client.dispatch("settings_changed", ctx.guild_id)
