"""All the writers of messages share these services."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord

from bot.db.guild_ids import shard_of
from bot.runtime.scheduler import Scheduler
from bot.runtime.timers import BackgroundTasks
from bot.store import Store
from bot.text.render_options import Face, RenderOptions
from cogs.core.posting import bot_lacks_in
from cogs.core.tokens import FollowUpLimit, PrivacyRecord
from cogs.delivery.avatars import Avatars
from cogs.delivery.edit_queue import EditQueue
from cogs.delivery.rate_limiter import Priority, RateLimiter
from cogs.delivery.request_monitor import RequestMonitor
from engine.cards import Card

_RESTRICTABLE = (discord.TextChannel, discord.VoiceChannel, discord.Thread)


@dataclass
class DeliveryServices:
    client: discord.Client
    rate_limiter: RateLimiter
    scheduler: Scheduler
    store: Store
    edit_gap: float
    """This is the least time between two edits of a live message, so that quick changes share an edit."""
    drinking_words: bool
    emojis: Mapping[Card, str] = field(default_factory=dict)
    icons: Mapping[str, str] = field(default_factory=dict)
    faces: Mapping[str, Face] = field(default_factory=dict)
    avatars: Avatars = field(default_factory=Avatars)
    edit_queue: EditQueue = field(default_factory=EditQueue)
    follow_up_limit: FollowUpLimit = field(default_factory=FollowUpLimit)
    privacy: PrivacyRecord = field(default_factory=PrivacyRecord)
    shards_down: set[int] = field(default_factory=set)
    background: BackgroundTasks = field(init=False)
    monitor: RequestMonitor = field(init=False)

    def __post_init__(self) -> None:
        self.background = self.scheduler.background
        self.monitor = RequestMonitor(self.client, self.rate_limiter)

    @property
    def under_pressure(self) -> bool:
        """Say whether requests that nobody is waiting for should be spared."""
        return self.edit_queue.strained or self.rate_limiter.pressure.high

    def hears(self, guild_id: int) -> bool:
        """Say whether the gateway is connected for a server."""
        return (
            self.client.is_ready()
            and shard_of(guild_id, self.client.shard_count or 1) not in self.shards_down
        )

    def knows(self, guild_id: int) -> bool:
        """Say whether the gateway has told of a server's channels and permissions, or is not going to."""
        guild = self.client.get_guild(guild_id)
        return self.client.is_ready() or (guild is not None and not guild.unavailable)

    def may_post(self, guild_id: int, channel_id: int) -> bool:
        """Say whether the gateway has told of a server, and of nothing that forbids a post in its channel."""
        guild = self.client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return False
        cached = guild.get_channel_or_thread(channel_id)
        channel = cached.parent if isinstance(cached, discord.Thread) else cached
        return channel is None or not bot_lacks_in(channel, in_thread=channel is not cached)

    def render_options(self, channel: object) -> RenderOptions:
        """Give the options for drawing in a channel. An unknown one counts as not age-restricted."""
        restricted = isinstance(channel, _RESTRICTABLE) and channel.is_nsfw()
        return RenderOptions(
            self.emojis,
            drinks=self.drinking_words and restricted,
            icons=self.icons,
            faces=self.faces,
            avatars=self.avatars.urls,
            lagging=self.under_pressure,
        )

    @asynccontextmanager
    async def paced_request(self, priority: Priority) -> AsyncIterator[None]:
        """Wait for room in the rate limiter, and then time the one request that is made inside."""
        async with self.rate_limiter.turn(priority), self.monitor.deadline():
            yield
