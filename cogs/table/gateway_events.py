"""This module tells tables of gateway events: chat, deletions, changed permissions and lost connections."""

import discord
from discord.ext import commands

from cogs.core.gateway_listener import GatewayListener


class GatewayEvents(GatewayListener):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Count a message that pushes the table up the channel. Its content is never read."""
        if (messages := self.publisher.in_channel(message.channel.id)) and message.author != self.client.user:
            messages.count_message()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._gone(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._gone(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Close the tables of a server that removed the bot. An outage does not fire this event."""
        for live in self.registry:
            if live.table.guild_id == guild.id:
                self.publisher.of(live).channel.gone()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.publisher.permissions_changed()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.delivery.shards_down.add(shard_id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self.delivery.shards_down.discard(shard_id)

    def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        messages = self.publisher.in_channel(channel_id)
        if messages and messages.channel.posted.message_id in message_ids:
            messages.table.deleted()

    def permissions_changed(self, guild_id: int) -> None:
        self.publisher.permissions_changed(guild_id)

    def _gone(self, channel_id: int) -> None:
        if messages := self.publisher.in_channel(channel_id):
            messages.channel.gone()
