"""The places where the bot cannot write by channel id, each as a `Club` of its own."""

import discord
import simcord
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from tests.installs import GROUP_DM, Guest, Installs

USER_INSTALLED = ("group_dm", "server_without_bot")
TOKENS_ONLY = (*USER_INSTALLED, "commands_only_server", "private_thread")
"""Where several people can play, by the names of the methods that make such a place."""
PRIVATE_THREAD = discord.ChannelType.private_thread.value


class Places:
    """The part of `Club` that makes places, lets people into them and shuts the bot out."""

    @property
    def installs(self):
        backend = self.env.backend
        return getattr(backend, "installs", None) or Installs(backend, user_install=False)

    def bot_dm(self, user):
        """Its one member is `member(user.name, user)`."""
        return self.elsewhere(user.dm_channel)

    def group_dm(self):
        channel = self.env.backend.create_channel(None, "Friends", type=GROUP_DM)
        return self.elsewhere(simcord.ChannelHandle(self.env, None, channel))

    def dm_between(self, *users):
        """A DM of two people, which the bot is not in."""
        channel = self.env.backend.create_channel(None, None, type=discord.ChannelType.private.value)
        channel.recipient_ids += [user.id for user in users]
        return self.elsewhere(simcord.ChannelHandle(self.env, None, channel))

    def server_without_bot(self, external_apps=True):
        """Without Use External Apps, every answer there is forced private."""
        with self.installs.unheard():
            club = self.elsewhere()
        guild = self.env.backend.guilds[club.guild.id]
        del guild.members[self.env.backend.bot_user.id]
        everyone = discord.Permissions(guild.everyone_role.permissions)
        everyone.use_external_apps = external_apps
        guild.everyone_role.permissions = everyone.value
        return club

    def commands_only_server(self):
        club = self.server_without_bot()
        self.installs.commands_only.add(club.guild.id)
        return club

    def private_thread(self):
        """A thread of this server that the bot has not been added to."""
        backend = self.env.backend
        parent = self.elsewhere(self.guild.create_text_channel("threads"))
        parent.deny_bot(manage_threads=True)
        thread = backend.create_thread(
            parent.channel.id, "secret", self.guild.owner.id, type=PRIVATE_THREAD, broadcast=False
        )
        return self.elsewhere(simcord.ChannelHandle(self.env, self.guild, thread))

    def closed_channel(self):
        club = self.elsewhere(self.guild.create_text_channel("closed"))
        club.shut_out()
        return club

    def deny_bot(self, **permissions):
        """Take these permissions from the bot in this channel, and give back all others."""
        backend = self.env.backend
        channel, bot_id = backend.channels[self.channel.id], backend.bot_user.id
        denied = Overwrite(bot_id, 1, deny=discord.Permissions(**permissions).value)
        channel.overwrites = [*(o for o in channel.overwrites if o.target_id != bot_id), denied]
        backend.emit("CHANNEL_UPDATE", serializers.channel_payload(backend, channel))

    def shut_out(self):
        self.deny_bot(view_channel=True, send_messages=True)

    def let_in(self):
        self.deny_bot()

    def come_under_pressure(self):
        """For the next minute the bot is near Discord's limit of requests a second."""
        with self.env._bot_scope():  # On the bot's clock.
            self.env.bot.services.delivery.rate_limiter.pressure.rise()

    def mute(self, member, in_threads=True):
        """Deny a member Send Messages in this channel, and in its threads."""
        denied = discord.Permissions(send_messages=True, send_messages_in_threads=in_threads)
        backend = self.env.backend
        channel = backend.channels[self.channel.id]
        channel.overwrites.append(Overwrite(member.id, 1, deny=denied.value))
        backend.emit("CHANNEL_UPDATE", serializers.channel_payload(backend, channel))

    def time_out(self, member):
        """Time a member out throughout this server."""
        backend = self.env.backend
        backend.guilds[self.guild.id].members[member.id].timed_out_until = "2100-01-01T00:00:00+00:00"

    def channel_requests(self):
        """The bot's requests by this channel's id, whether they were taken or refused."""
        here = f"/channels/{self.channel.id}"
        return [sent for sent in self.env.backend.http_requests if sent.path.startswith(here)]

    def admit(self, user, roles):
        """The actor of a user who comes into this place."""
        backend = self.env.backend
        channel = backend.channels.get(self.channel.id)
        if self.guild is None:
            if channel.type == GROUP_DM and user.id not in channel.recipient_ids:
                channel.recipient_ids.append(user.id)
            return Guest(self.env, user)
        if channel and channel.type == PRIVATE_THREAD:
            channel.thread_members[user.id] = backend.now_iso()
        return self.guild.add_member(user, roles=roles)

    @property
    def needs_app(self):
        """Whether only those who have added the app see its commands here."""
        guild, installs = self.guild, self.installs
        return guild is None or not (installs.has_bot(guild.id) or guild.id in installs.commands_only)
