"""This module tells what kind of place an interaction comes from, such as a server or a DM."""

from enum import Enum, auto

import discord

from bot.db import guild_ids
from bot.runtime.discord_internals import by_user_install_alone


class Where(Enum):
    SERVER = auto()
    """The place is a server that has the bot, whether or not the user has also installed the app."""
    COMMANDS_ONLY = auto()
    """The place is a server that added the commands without the bot."""
    GUEST = auto()
    """The place is a server that has not added the app. The user installed it on their own account."""
    BOT_DM = auto()
    GROUP = auto()
    """The place is a group DM, or a DM between two people."""


def locate(interaction: discord.Interaction) -> tuple[Where, int]:
    """Return the kind of place that an interaction comes from, and the key of its boards and settings.

    `interaction.guild` cannot tell, because discord.py makes one up for a server without the bot.
    """
    server_id, client = interaction.guild_id, interaction.client
    if server_id is None:
        where = Where.BOT_DM if interaction.context.dm_channel else Where.GROUP
        return where, guild_ids.of_dm(interaction.channel_id or 0)
    if client.get_guild(server_id):
        return Where.SERVER, server_id
    if by_user_install_alone(interaction):
        return Where.GUEST, guild_ids.of_guests(server_id)
    # Until the client is ready, the server may be missing from its cache. View Channel then shows that the
    # bot is a member.
    has_bot = not client.is_ready() and interaction.app_permissions.view_channel
    return (Where.SERVER if has_bot else Where.COMMANDS_ONLY), server_id
