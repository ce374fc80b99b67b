"""What kind of place an interaction comes from."""

from enum import Enum, auto

import discord

from bot.db import guild_ids
from bot.runtime.discord_internals import by_user_install_alone


class Where(Enum):
    SERVER = auto()
    """A server that has the bot. A user install changes nothing there."""
    COMMANDS_ONLY = auto()
    """A server that added the commands without the bot."""
    GUEST = auto()
    """A server that has not added the app, reached by a user install."""
    BOT_DM = auto()
    GROUP = auto()
    """A group DM, or a DM between two people."""


def locate(interaction: discord.Interaction) -> tuple[Where, int]:
    """Where it is, and the id that the boards and settings of that place are kept under.

    The interaction's own `guild` proves nothing: discord.py makes one up.
    """
    server_id, client = interaction.guild_id, interaction.client
    if server_id is None:
        where = Where.BOT_DM if interaction.context.dm_channel else Where.GROUP
        return where, guild_ids.of_dm(interaction.channel_id or 0)
    if client.get_guild(server_id):
        return Where.SERVER, server_id
    if by_user_install_alone(interaction):
        return Where.GUEST, guild_ids.of_guests(server_id)
    # Until the client is ready, it may just not have heard of the server. Only a bot that is there can view.
    has_bot = not client.is_ready() and interaction.app_permissions.view_channel
    return (Where.SERVER if has_bot else Where.COMMANDS_ONLY), server_id
