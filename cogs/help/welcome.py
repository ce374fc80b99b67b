"""The one message that greets a server which has just added the bot."""

import logging
from datetime import datetime, timedelta

import discord
from discord.ext import commands

from bot.servers.settings import ServerSettings
from bot.text.locales import language_for
from cogs.core.cog import BaseCog, Services
from cogs.core.errors import REQUEST_ERRORS, describe
from cogs.core.posting import bot_lacks_in
from cogs.delivery.single_post import post_single
from cogs.help.cog import welcome_screen

log = logging.getLogger(__name__)

_JUST_ADDED = timedelta(minutes=5)


class Welcome(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._greeted: dict[int, datetime] = {}
        """When the bot joined each server that it has lately greeted."""

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """discord.py can take a server that is back from an outage for a new one, so the date decides."""
        joined, since = guild.me and guild.me.joined_at, discord.utils.utcnow() - _JUST_ADDED
        self._greeted = {guild_id: at for guild_id, at in self._greeted.items() if at > since}
        if joined and joined > since and guild.id not in self._greeted:
            self._greeted[guild.id] = joined
            self.publisher.services.background.run(self._greet(guild))

    async def _greet(self, guild: discord.Guild) -> None:
        settings = await self.store.servers.settings(guild.id)
        language = settings.language or language_for(guild.preferred_locale.value)
        if channel := _best_channel(guild, settings):
            try:
                await post_single(
                    self.publisher.services,
                    channel.id,
                    lambda render: welcome_screen(),
                    language,
                    f"w{guild.id}",
                )
            except REQUEST_ERRORS as error:
                log.warning("Server %d's welcome was not posted (%s)", guild.id, describe(error))


def _best_channel(guild: discord.Guild, settings: ServerSettings) -> discord.TextChannel | None:
    """One where everyone could use its button, or failing that the server's channel for such notices."""
    usable = [
        channel
        for channel in sorted(guild.text_channels, key=lambda channel: channel != guild.system_channel)
        if not bot_lacks_in(channel) and (not settings.channels or channel.id in settings.channels)
    ]
    open_to_all = (channel for channel in usable if channel.permissions_for(guild.default_role).send_messages)
    return next(open_to_all, guild.system_channel if guild.system_channel in usable else None)
