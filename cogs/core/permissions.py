"""Who is a manager, who is a moderator, and what follows from that."""

import discord

from bot.model.history import Visibility
from bot.model.server_settings import ServerSettings
from bot.text.locales import _
from bot.text.refusals import UserError
from cogs.core.context import Context


def require_manager(ctx: Context) -> None:
    if not ctx.interaction.permissions.manage_guild:
        raise UserError(_("Only a member with **Manage Server** can do that."))


def may_edit(ctx: Context, settings: ServerSettings) -> bool:
    return settings.hosts_may_edit or ctx.interaction.permissions.manage_guild


def is_moderator(ctx: Context) -> bool:
    return ctx.interaction.permissions.manage_messages


def moderates_server(ctx: Context) -> bool:
    """Manage Messages in one channel gives no say over the rest."""
    member = ctx.interaction.user
    return isinstance(member, discord.Member) and (
        member.guild_permissions.manage_messages or member.guild_permissions.manage_guild
    )


def require_moderator(ctx: Context) -> None:
    if not moderates_server(ctx):
        raise UserError(_("Only a member with **Manage Messages** for the whole server can do that."))


def posting_problem(guild: discord.Guild | None, channel_id: int) -> str:
    """Why the bot could not post in a channel that a manager chose, if that is known."""
    channel = guild.get_channel(channel_id) if guild else None
    if channel is None:
        return _("I cannot find the chosen channel. Choose another.")
    if not channel.permissions_for(channel.guild.me).send_messages:
        told = _("I cannot post in {channel}. I need **View Channel** and **Send Messages** there.")
        return told.format(channel=channel.mention)
    return ""


def visibility(ctx: Context) -> Visibility:
    guild, member = ctx.interaction.guild, ctx.interaction.user
    channels = []
    if guild and isinstance(member, discord.Member):
        channels = [channel.id for channel in guild.channels if channel.permissions_for(member).view_channel]
    return Visibility(ctx.guild_id, channels, ctx.channel_id)
