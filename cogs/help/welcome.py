"""This module posts one welcome message in a server that has just added the bot."""

import discord
from discord.ext import commands

from bot.servers.settings import ServerSettings
from bot.text.locales import _
from bot.text.phrases import lines
from cogs.core.cog import BaseCog, server_language
from cogs.core.components import Colour, Screen, panel, row, text
from cogs.core.posting import bot_lacks_in
from cogs.delivery.outbox import Post
from cogs.help.cog import command_button

_JUST_ADDED_SECONDS = 5 * 60


def welcome_screen() -> Screen:
    wording = lines(
        "### " + _("President and Daifugo"),
        _("Be the first to empty your hand."),
        _("Play with friends or computers, here or with `/president start`."),
    )
    buttons = command_button("start", _("Open a table")), command_button("help", _("How to play"))
    return panel(Colour.FELT, text(wording), row(*buttons))


class Welcome(BaseCog):
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Welcome a server if the bot has only just joined it. This event can also follow an outage."""
        settings = await self.store.servers.settings(guild.id)
        language = server_language(guild, settings)
        if guild.me and guild.me.joined_at and (channel := _best_channel(guild, settings)):
            until = guild.me.joined_at.timestamp() + _JUST_ADDED_SECONDS
            key = f"welcome {until:.0f}"
            self.outbox.offer(
                Post(guild.id, channel.id, key, language, lambda render: welcome_screen(), until=until)
            )


def _best_channel(guild: discord.Guild, settings: ServerSettings) -> discord.TextChannel | None:
    """Choose a channel for the welcome: one where everyone may write, or else the system channel."""
    usable = [
        channel
        for channel in sorted(guild.text_channels, key=lambda channel: channel != guild.system_channel)
        if not bot_lacks_in(channel) and (not settings.channels or channel.id in settings.channels)
    ]
    open_to_all = (channel for channel in usable if channel.permissions_for(guild.default_role).send_messages)
    return next(open_to_all, guild.system_channel if guild.system_channel in usable else None)
