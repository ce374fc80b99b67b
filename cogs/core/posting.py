"""This module decides whether the bot may post in public, in this channel and for this member.

Discord lets an interaction's token post where the bot or the member has been denied, so the bot checks the
permissions itself.
"""

import discord

from bot.text.locales import _
from bot.text.refusals import UserError, explain_permissions
from cogs.core.where import Where, locate


class CannotBePublic(UserError):
    """This is raised when nothing may be posted in this channel for the member. They may still practise."""


def bot_lacks(interaction: discord.Interaction, *instead: str) -> list[str]:
    """Return the permissions that the bot needs to post here and does not have.

    `instead` replaces Send Messages. In a DM or a server without the bot, `app_permissions` has neither View
    Channel nor Send Messages, although nobody has denied them, so nothing is lacking there.
    """
    if locate(interaction)[0] is not Where.SERVER:
        return []
    return _lacking(interaction.app_permissions, _is_in_thread(interaction), *instead)


def bot_lacks_in(channel: discord.abc.GuildChannel, *, in_thread: bool = False) -> list[str]:
    """Return the permissions that the bot lacks for posting in a cached channel, or in a thread of it."""
    me = channel.guild.me
    return _lacking(channel.permissions_for(me), in_thread) if me else []


def may_talk(interaction: discord.Interaction) -> bool:
    """Return whether the member may send messages here. Discord lets a muted member press buttons."""
    if interaction.guild_id is None:
        return True
    may = interaction.permissions
    return getattr(may, _sending(_is_in_thread(interaction))) and not _is_timed_out(interaction)


def may_talk_in(interaction: discord.Interaction, channel_id: int) -> bool:
    """Return whether the member may send messages in another channel. An unknown channel gives False."""
    guild, member = interaction.guild, interaction.user
    channel = guild.get_channel(channel_id) if guild else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    return not _lacking(channel.permissions_for(member), in_thread=False)


def may_post(interaction: discord.Interaction) -> bool:
    """Return whether the bot may post here for this member."""
    return may_talk(interaction) and not bot_lacks(interaction) and not _lacks_external_apps(interaction)


def require_may_talk(interaction: discord.Interaction, *, also_in_threads: bool = False) -> None:
    """Refuse a member who may not send messages here, before their name goes on a public message."""
    if not may_talk(interaction) or (
        also_in_threads and not interaction.permissions.send_messages_in_threads
    ):
        raise CannotBePublic(_("You cannot send messages here, so I cannot show anything for you here."))


def require_may_post(interaction: discord.Interaction) -> None:
    """Refuse, with the reason, unless the bot may post here for this member."""
    require_may_talk(interaction)
    if missing := bot_lacks(interaction):
        raise CannotBePublic(explain_permissions(missing))
    if _lacks_external_apps(interaction):
        raise CannotBePublic(
            _(
                "Discord shows my answers here to you alone. "
                "A manager can give you **Use External Apps**, or add the bot."
            )
        )


def require_may_post_in(interaction: discord.Interaction, channel_id: int) -> None:
    """Refuse a manager who would have the bot post in a channel where they could not."""
    if not may_talk_in(interaction, channel_id):
        raise UserError(_("You cannot send messages in that channel. Choose another."))


def forced_private_refusal(interaction: discord.Interaction) -> CannotBePublic:
    """Return the refusal for a public post that Discord showed to the member alone."""
    if interaction.guild_id is None:
        return CannotBePublic(_("Discord showed that to you alone. Try again in a moment."))
    return CannotBePublic(
        _(
            "Discord showed that to you alone. Slow mode, AutoMod or the server's verification level "
            "can cause that. Try again in a moment."
        )
    )


def _is_in_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread)


def _is_timed_out(interaction: discord.Interaction) -> bool:
    member = interaction.user
    is_exempt = interaction.permissions.administrator
    return isinstance(member, discord.Member) and member.is_timed_out() and not is_exempt


def _lacks_external_apps(interaction: discord.Interaction) -> bool:
    return locate(interaction)[0] is Where.GUEST and not interaction.permissions.use_external_apps


def _sending(in_thread: bool) -> str:
    return "send_messages_in_threads" if in_thread else "send_messages"


def _lacking(held: discord.Permissions, in_thread: bool, *instead: str) -> list[str]:
    needed = ("view_channel", *(instead or [_sending(in_thread)]))
    return [name for name in needed if not getattr(held, name)]
