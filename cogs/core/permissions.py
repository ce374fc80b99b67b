"""This module decides who is a manager, a moderator or an organiser, and which channels they can see."""

import discord

from bot.boards.history import Visibility
from bot.runtime.client import invite_link
from bot.servers.settings import ServerSettings
from bot.text.locales import _
from bot.text.refusals import UserError
from cogs.core.context import Context
from cogs.core.posting import bot_lacks_in
from cogs.core.where import Where


def is_manager(ctx: Context) -> bool:
    if ctx.where is Where.GROUP:
        return ctx.visit.manager_user_id == ctx.user_id
    return ctx.where is Where.BOT_DM or ctx.interaction.permissions.manage_guild


def require_manager(ctx: Context) -> None:
    if is_manager(ctx):
        return
    if not ctx.in_dm:
        raise UserError(_("Only a member with **Manage Server** can do that."))
    if ctx.visit.manager_user_id is None:
        raise UserError(_("Only this chat's manager can do that. Whoever opens the next table becomes it."))
    wording = _("Only {name}, who manages the game in this chat, can do that.")
    raise UserError(wording.format(name=ctx.render.person(ctx.visit.manager_name, 0)))


def may_edit(ctx: Context, settings: ServerSettings) -> bool:
    return settings.hosts_may_edit or is_manager(ctx)


def is_moderator(ctx: Context) -> bool:
    """Return whether the user may remove players and stop the match in this channel. A manager may."""
    return is_manager(ctx) or (not ctx.in_dm and ctx.interaction.permissions.manage_messages)


def may_organise(ctx: Context, settings: ServerSettings) -> bool:
    member, permissions = ctx.interaction.user, ctx.interaction.permissions
    has_role = isinstance(member, discord.Member) and member.get_role(settings.organiser_role) is not None
    return ctx.has_bot and (permissions.manage_guild or permissions.manage_events or has_role)


def moderates_server(ctx: Context) -> bool:
    """Return whether the user moderates the whole server, and not only this channel.

    Without the bot, server-wide permissions are unknown, so only a manager counts.
    """
    member = ctx.interaction.user
    if not (ctx.has_bot and isinstance(member, discord.Member)):
        return is_manager(ctx)
    return member.guild_permissions.manage_messages or member.guild_permissions.manage_guild


def require_moderator(ctx: Context) -> None:
    if not ctx.has_bot:
        require_manager(ctx)
    elif not moderates_server(ctx):
        raise UserError(_("Only a member with **Manage Messages** for the whole server can do that."))


def require_bot(ctx: Context) -> None:
    """Refuse unless the bot is a member of this server, as it must be to post by channel or use roles."""
    if ctx.in_dm:
        raise UserError(_("That works only in a server that has the bot, and not in a DM."))
    if not ctx.has_bot:
        wording = _("That works only once a manager [adds the bot to this server](<{link}>).")
        raise UserError(wording.format(link=invite_link(ctx.interaction.application_id)))


def posting_problem(guild: discord.Guild | None, channel_id: int) -> str:
    """Explain why the bot cannot post in a channel, or return "" if no problem is known."""
    channel = guild.get_channel(channel_id) if guild else None
    if channel is None:
        return _("I cannot find the chosen channel. Choose another.")
    if bot_lacks_in(channel):
        wording = _("I cannot post in {channel}. I need **View Channel** and **Send Messages** there.")
        return wording.format(channel=channel.mention)
    return ""


def sees_channel(ctx: Context, channel_id: int) -> bool:
    return channel_id == ctx.parent_id or channel_id in visibility(ctx).channels


def visibility(ctx: Context) -> Visibility:
    guild, member = ctx.interaction.guild, ctx.interaction.user
    channels = [ctx.parent_id]  # Without the bot, nothing is known of the others.
    if ctx.has_bot and guild and isinstance(member, discord.Member):
        channels = [channel.id for channel in guild.channels if channel.permissions_for(member).view_channel]
    return Visibility(ctx.guild_id, channels, ctx.channel_id)


def is_hidden_from_nobody(channel: discord.abc.GuildChannel) -> bool:
    everyone = channel.permissions_for(channel.guild.default_role)
    return everyone.view_channel and False not in _who_may_view(channel).values()


def visible_to_readers(channel: discord.abc.GuildChannel) -> Visibility:
    """Return the channels that every reader of this one is sure to see.

    They are those hidden from nobody, and those that let in and shut out the same roles and members. An
    age-restricted channel counts only if this one is age-restricted too.
    """
    readers, is_restricted = _who_may_view(channel), getattr(channel, "nsfw", False)
    seen = [
        other.id
        for other in channel.guild.channels
        if (is_hidden_from_nobody(other) or _who_may_view(other) == readers)
        and (is_restricted or not getattr(other, "nsfw", False))
    ]
    return Visibility(channel.guild.id, seen, channel.id)


def _who_may_view(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """Return the roles and members whom a channel lets in or shuts out."""
    allowed = {target.id: overwrite.view_channel for target, overwrite in channel.overwrites.items()}
    return {target_id: may for target_id, may in allowed.items() if may is not None}
