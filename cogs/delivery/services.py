"""What all writers of messages share, and how a single request takes its turn under the global limit."""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord

from bot.db.guild_ids import shard_of
from bot.runtime.scheduler import Scheduler
from bot.runtime.timers import BackgroundTasks
from bot.store import Store
from bot.text.render_options import RenderOptions
from cogs.core.tokens import FollowUpLimit
from cogs.delivery.edit_queue import EditQueue
from cogs.delivery.rate_limiter import Priority, RateLimiter
from cogs.delivery.request_monitor import RequestMonitor
from engine.cards import Card

MOST_AVATARS = 20_000


class Avatars:
    def __init__(self) -> None:
        self.urls: OrderedDict[int, str] = OrderedDict()

    def note(self, user: discord.User | discord.Member) -> None:
        # The account's own, since one that was set for a server must not show in another.
        self.urls[user.id] = (user.avatar or user.default_avatar).url
        self.urls.move_to_end(user.id)
        if len(self.urls) > MOST_AVATARS:
            self.urls.popitem(last=False)


_RESTRICTABLE = (discord.TextChannel, discord.VoiceChannel, discord.Thread)


@dataclass
class DeliveryServices:
    client: discord.Client
    rate_limiter: RateLimiter
    background: BackgroundTasks
    scheduler: Scheduler
    store: Store
    edit_gap: float
    """The least time between two edits of a table. Hands are live, so moves can share an edit."""
    drinking_words: bool
    emojis: Mapping[Card, str] = field(default_factory=dict)
    icons: Mapping[str, str] = field(default_factory=dict)
    avatars: Avatars = field(default_factory=Avatars)
    edit_queue: EditQueue = field(default_factory=EditQueue)
    follow_up_limit: FollowUpLimit = field(default_factory=FollowUpLimit)
    shards_down: set[int] = field(default_factory=set)
    role_locks: defaultdict[int, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    """By server, so that a role is never given and taken at once."""
    monitor: RequestMonitor = field(init=False)

    def __post_init__(self) -> None:
        self.monitor = RequestMonitor(self.client, self.rate_limiter)

    @property
    def under_pressure(self) -> bool:
        """Whether requests that nobody is waiting for should be spared."""
        return self.edit_queue.strained or self.rate_limiter.pressure.high

    def hears(self, guild_id: int) -> bool:
        """Whether the gateway is connected for a server."""
        return (
            self.client.is_ready()
            and shard_of(guild_id, self.client.shard_count or 1) not in self.shards_down
        )

    def knows(self, guild_id: int) -> bool:
        """Whether the gateway has told of a server's channels and permissions, or is not going to."""
        guild = self.client.get_guild(guild_id)
        return self.client.is_ready() or (guild is not None and not guild.unavailable)

    def render_options(self, channel: object) -> RenderOptions:
        """How to draw for a channel. One that is not known to be age-restricted is taken not to be."""
        restricted = isinstance(channel, _RESTRICTABLE) and channel.is_nsfw()
        return RenderOptions(
            self.emojis,
            drinks=self.drinking_words and restricted,
            icons=self.icons,
            avatars=self.avatars.urls,
            lagging=self.under_pressure,
        )


@asynccontextmanager
async def paced_request(services: DeliveryServices, priority: Priority) -> AsyncIterator[None]:
    """Waits for room in the rate limiter, and then times the one request that is made inside."""
    turn = asyncio.Event()
    services.rate_limiter.submit(priority, turn.set)
    try:
        await turn.wait()
        async with services.monitor.deadline():
            yield
    finally:
        services.rate_limiter.finished(turn.set)
