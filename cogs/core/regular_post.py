"""This module is the base of the posts that a server can ask for at regular times."""

import asyncio
from abc import abstractmethod
from functools import partial

import discord
from discord.ext import commands

from cogs.core.cog import BaseCog, Services


class RegularPost(BaseCog):
    """This cog runs `post` for a server at each start, when its settings change, and when `post` asks."""

    channel_setting: str
    """This names the server setting that holds the post's channel."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.one_at_a_time = asyncio.Lock()
        """Servers take turns under this lock, so that the queries for their posts do not delay players."""

    @abstractmethod
    async def post(self, guild_id: int) -> float | None:
        """Make any post that is due, and return when to look again. None waits for a change of settings."""

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild_id in await self.store.servers.using(self.channel_setting):
            await self.on_settings_changed(guild_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_settings_changed(guild.id)

    @commands.Cog.listener()
    async def on_settings_changed(self, guild_id: int) -> None:
        self.scheduler.soon((self.qualified_name, guild_id), partial(self.post, guild_id))
