"""This module is the base of the cogs that keep public messages in step with the gateway's events."""

from abc import abstractmethod

import discord
from discord.ext import commands

from cogs.core.cog import BaseCog


class GatewayListener(BaseCog):
    """This cog turns the several events that mean a deletion or a change of permissions into one call."""

    @abstractmethod
    def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        """Take in that some of a channel's messages have been deleted, whoever wrote them."""

    @abstractmethod
    def permissions_changed(self, guild_id: int) -> None:
        """Take in that the bot's permissions in a server may have changed."""

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.messages_deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.messages_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.permissions_changed(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_change(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, _after: object = None
    ) -> None:
        """Hear of a change to a channel, a role or a member. Member updates arrive only for the bot."""
        self.permissions_changed(changed.guild.id)
